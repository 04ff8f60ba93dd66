//! Rewrites the table of `docs/compatibility.md` from what `cil2jvm check` says of each framework assembly.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

const HEADER: &str = "| Assembly | Public methods | With nothing unsupported in reach |\n|---|---:|---:|\n";

fn main() -> Result<()> {
    let (reports, page) = (tools::root().join("build/compatibility"), tools::root().join("docs/compatibility.md"));
    fs::create_dir_all(&reports)?;
    let files = fs::read_dir(tools::framework())?.flatten().map(|entry| entry.file_name().display().to_string());
    let mut names: Vec<_> = files.filter_map(|file| Some(file.strip_suffix(".dll")?.to_owned())).collect();
    names.sort();

    let (mut table, mut complete, mut totals) = (HEADER.to_owned(), (0, 0), (0, 0));
    for name in names {
        let mut check = tools::cil2jvm(&reports);
        let report = check.args(["check", "--framework", &name]).arg(tools::sdk("NuGet.Versioning.dll")).succeed()?;
        fs::write(reports.join(format!("{name}.txt")), &report.stdout)?;
        let (clean, all) = counts(&report.stdout).with_context(|| format!("no summary for {name}"))?;
        totals = (totals.0 + clean, totals.1 + all);
        if clean < all {
            writeln!(table, "| {name} | {all} | {} |", share(clean, all))?;
        } else if all > 0 {
            complete = (complete.0 + 1, complete.1 + all);
        }
    }
    writeln!(table, "| the other {} assemblies | {} | 100% |", complete.0, complete.1)?;
    writeln!(table, "| all | {} | {} |", totals.1, share(totals.0, totals.1))?;

    let text = fs::read_to_string(&page)?;
    let (before, rest) = text.split_once(HEADER).context("the page has no such table")?;
    let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    print!("{table}");
    Ok(fs::write(page, format!("{before}{table}{after}"))?)
}

/// From the last line, `7 of 9 public methods…`.
fn counts(report: &str) -> Option<(usize, usize)> {
    let mut words = report.lines().last()?.split(' ');
    Some((words.next()?.parse().ok()?, words.nth(1)?.parse().ok()?))
}

/// Rounded down, so that only the whole is 100%.
fn share(part: usize, whole: usize) -> String {
    format!("{:.1}%", (1000 * part / whole) as f64 / 10.0)
}
