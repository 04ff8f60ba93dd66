//! Times each program in `tests/benchmarks` on .NET and on the JVM, then cold and cached conversions.

use std::env;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cil2jvm_tests::case::{self, Case};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;

const CONVERSION_SAMPLES: usize = 9;

fn main() -> Result<()> {
    let filters: Vec<String> = env::args().skip(1).collect();
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let mut cases = Case::discover(&tools::root().join("tests/benchmarks"))?;
    cases.retain(|case| is_chosen(&name_of(case.path())));
    ensure!(!cases.is_empty() || is_chosen("conversion"), "no benchmark has such a name");

    if !cases.is_empty() {
        println!("{:28} {:>10} {:>10} {:>7}", "benchmark", ".NET ms", "JVM ms", "ratio");
        let ratios: Vec<f64> = cases.iter().map(compare_speed).collect::<Result<_>>()?;
        let geometric_mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{:50} {geometric_mean:>7.2}\n", "geometric mean");
    }
    if is_chosen("conversion") {
        println!("{:28} {:>10} {:>10} {:>7}", "conversion", "cold ms", "hit ms", "ratio");
        time_conversion(&tools::sdk("NuGet.Versioning.dll"))?;
    }
    Ok(())
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Returns the JVM's time over .NET's.
fn compare_speed(case: &Case) -> Result<f64> {
    let name = name_of(case.path());
    let program = Program::build(case.path(), &[tools::fixture("Timing.cs")])?;
    let cache = tempfile::tempdir()?;
    let expected = program.run()?;
    let actual = tools::cil2jvm(cache.path()).arg("run").arg(&program.assembly).outcome()?;
    case::compare(&expected, &actual).context(name.clone())?;
    let (dotnet, jvm) = (reported_median(&expected)?, reported_median(&actual)?);
    println!("{name:28} {dotnet:>10.2} {jvm:>10.2} {:>7.2}", jvm / dotnet);
    Ok(jvm / dotnet)
}

fn reported_median(outcome: &Outcome) -> Result<f64> {
    let figure = outcome.stderr.lines().find_map(|line| line.strip_prefix("median_ms "));
    Ok(figure.with_context(|| format!("no median_ms line in {outcome}"))?.parse()?)
}

/// Times whole processes, as a user sees them.
fn time_conversion(assembly: &Path) -> Result<()> {
    let (mut cold, mut hit) = (Vec::new(), Vec::new());
    let mut report = String::new();
    for _ in 0..CONVERSION_SAMPLES {
        let cache = tempfile::tempdir()?;
        for samples in [&mut cold, &mut hit] {
            let start = Instant::now();
            report = tools::cil2jvm(cache.path()).args(["convert", "--timings"]).arg(assembly).succeed()?.stderr;
            samples.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    let (cold, hit) = (median(cold), median(hit));
    let size = report.lines().find_map(|line| line.strip_prefix("cache hit: ")).context("the cache was not hit")?;
    println!("{:28} {cold:>10.1} {hit:>10.1} {:>7.2}  {size}", name_of(assembly), hit / cold);
    Ok(())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
