//! One test for each case under `tests/cases`, or under the folder in `CIL2JVM_TEST_CASES`.

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use cil2jvm_tests::case::Case;
use cil2jvm_tests::tools;
use libtest_mimic::{Arguments, Trial};

fn main() -> Result<ExitCode> {
    let folder = tools::root().join(env::var_os("CIL2JVM_TEST_CASES").unwrap_or("tests/cases".into()));
    let mut trials = Vec::new();
    for case in Case::discover(&folder)? {
        let name = case.path().strip_prefix(&folder)?.display().to_string();
        trials.push(Trial::test(name, move || case.check().map_err(|error| format!("{error:#}").into())));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
