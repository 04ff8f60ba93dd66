//! The steady state of each program in `tests/benchmarks`, on .NET and on each JDK under test.

use anyhow::{Context, Result};
use cil2jvm_tests::case::{self, Case};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools::{self, Jdk};

pub fn compare(cases: &[Case]) -> Result<()> {
    println!("{:24} {:>9}  then ms and ratio for each of {:?}", "speed", ".NET ms", Jdk::under_test());
    let ratios: Vec<Vec<f64>> = cases.iter().map(compare_one).collect::<Result<_>>()?;
    print!("{:34}", "geometric mean");
    for jdk in 0..Jdk::under_test().len() {
        print!("{:>17.2}", (ratios.iter().map(|ratios| ratios[jdk].ln()).sum::<f64>() / ratios.len() as f64).exp());
    }
    println!("\n");
    Ok(())
}

pub fn name_of(case: &Case) -> String {
    case.path().file_stem().unwrap_or_default().display().to_string()
}

/// Each JDK's time over .NET's.
fn compare_one(case: &Case) -> Result<Vec<f64>> {
    let (program, cache) = (Program::build(case.path(), &[tools::fixture("Timing.cs")])?, tempfile::tempdir()?);
    let expected = program.run()?;
    let dotnet = reported_median(&expected)?;
    let (mut line, mut ratios) = (format!("{:24} {dotnet:>9.2}", name_of(case)), Vec::new());
    for jdk in Jdk::under_test() {
        let mut command = tools::cil2jvm(cache.path());
        let actual =
            command.arg("run").arg(&program.assembly).envs(jdk.home().map(|it| ("JAVA_HOME", it))).outcome()?;
        case::compare(&expected, &actual).context(name_of(case))?;
        let jvm = reported_median(&actual)?;
        line += &format!(" {jvm:>9.2} {:>6.2}", jvm / dotnet);
        ratios.push(jvm / dotnet);
    }
    println!("{line}");
    Ok(ratios)
}

fn reported_median(outcome: &Outcome) -> Result<f64> {
    let figure = outcome.stderr.lines().find_map(|line| line.strip_prefix("median_ms "));
    Ok(figure.with_context(|| format!("no median_ms line in {outcome}"))?.parse()?)
}
