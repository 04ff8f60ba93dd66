//! The cases that use threads must do the same 200 times in a row. Only `--include-ignored` runs them.

use std::process::ExitCode;

use anyhow::{Context, Result};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::{case, tools};
use libtest_mimic::{Arguments, Trial};

const CASES: [&str; 4] = ["async-and-threads", "pool-hand-offs", "synchronization", "unhandled-on-a-thread"];
const RUNS: usize = 200;

fn main() -> ExitCode {
    let trial = |name| Trial::test(name, move || check(name).map_err(|error| format!("{error:#}").into()));
    libtest_mimic::run(&Arguments::from_args(), CASES.map(|name| trial(name).with_ignored_flag(true)).into())
        .exit_code()
}

fn check(name: &str) -> Result<()> {
    let program = Program::build(&tools::root().join(format!("tests/cases/framework/{name}.cs")), &[])?;
    let (expected, cache) = (program.expected()?, tempfile::tempdir()?);
    (1..=RUNS).try_for_each(|run| {
        let actual = tools::cil2jvm(cache.path()).arg("run").arg(&program.assembly).outcome()?;
        case::compare(&expected, &actual).with_context(|| format!("run {run}"))
    })
}
