//! Random programs must do on the JVM what they do on .NET, with the optimiser and without it. The first batch always
//! runs; `--include-ignored` runs them all.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cil2jvm_tests::case::Case;
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::tools;
use libtest_mimic::{Arguments, Trial};

const PROGRAMS: usize = 2000;
/// The programs of a batch share one assembly.
const BATCH: usize = 40;

fn main() -> ExitCode {
    let trial = |first| {
        let name = format!("seeds-{first:04}-{:04}", first + BATCH - 1);
        Trial::test(name, move || check(first).map_err(|error| format!("{error:#}").into()))
            .with_ignored_flag(first > 0)
    };
    libtest_mimic::run(&Arguments::from_args(), (0..PROGRAMS).step_by(BATCH).map(trial).collect()).exit_code()
}

fn check(first: usize) -> Result<()> {
    let generator = Program::build(&tools::fixture("RandomPrograms.cs"), &[])?;
    let source = tools::root().join(format!("build/random/seeds-{first:04}.cs"));
    fs::create_dir_all(tools::root().join("build/random"))?;
    fs::write(&source, generator.run_with(&[first.to_string(), BATCH.to_string()])?.stdout)?;
    let case = Case::Program(source);
    case.check_with(&[])?;
    case.check_with(&["--no-optimize"]).context("without the optimiser")
}
