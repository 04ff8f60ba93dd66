//! Measures the product beside what it is compared with: .NET, plain Java and `mono --aot`.

mod conversion;
mod footprint;
mod speed;

use std::env;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use cil2jvm_tests::case::Case;
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;

type Section = fn() -> Result<()>;

const SECTIONS: [(&str, Section); 3] =
    [("heap", footprint::compare_heap), ("start", footprint::compare_start), ("conversion", conversion::compare)];

fn main() -> Result<()> {
    let filters: Vec<String> = env::args().skip(1).collect();
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let mut cases = Case::discover(&tools::root().join("tests/benchmarks"))?;
    cases.retain(|case| is_chosen(&format!("speed/{}", speed::name_of(case))));
    let sections: Vec<_> = SECTIONS.into_iter().filter(|(name, _)| is_chosen(name)).collect();
    ensure!(!cases.is_empty() || !sections.is_empty(), "no benchmark has such a name");
    if !cases.is_empty() {
        speed::compare(&cases)?;
    }
    sections.into_iter().try_for_each(|(_, section)| section())
}

/// The milliseconds from start to exit, as a user sees them.
fn time(command: &mut Command) -> Result<(f64, Outcome)> {
    let start = Instant::now();
    let outcome = command.succeed()?;
    Ok((start.elapsed().as_secs_f64() * 1000.0, outcome))
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
