//! `cil2jvm batch`: a table, or JSON, with a row for each import.

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use cil2jvm_driver::{Batch, Converter, Report, Settings};
use serde_json::{Value, json};

use crate::progress::Progress;

/// An import's report and class path, or why it has none.
type Outcome = cil2jvm_driver::Result<(Report, std::ffi::OsString)>;

pub fn execute(file: &Path, settings: Settings, as_json: bool, timings: bool) -> Result<()> {
    let batch = Batch::load(file)?;
    let converter = crate::converter(&settings.or(batch.settings.clone()))?;
    let outcomes = batch.convert(&converter, &Progress::new());
    let outcomes: Vec<_> = outcomes.into_iter().map(|(name, it)| (name, with_class_path(it, &converter))).collect();
    for (name, outcome) in &outcomes {
        match outcome {
            Ok((report, _)) if timings || !report.summary.diagnostics.is_empty() => {
                eprintln!("import {name}:");
                crate::describe(report, timings);
            }
            Ok(_) => {}
            Err(error) => eprintln!("error: import {name}: {error}"),
        }
    }
    if as_json {
        let imports: Vec<_> = outcomes.iter().map(|(name, outcome)| to_json(name, outcome)).collect();
        writeln!(io::stdout(), "{:#}", json!({ "imports": imports }))?;
    } else {
        print_table(&outcomes)?;
    }
    let failed = outcomes.iter().filter(|(_, outcome)| outcome.is_err()).count();
    ensure!(failed == 0, "{failed} of {} imports failed", outcomes.len());
    Ok(())
}

fn with_class_path(outcome: cil2jvm_driver::Result<Report>, converter: &Converter) -> Outcome {
    let report = outcome?;
    converter.class_path(&report).map(|class_path| (report, class_path))
}

fn status(report: &Report) -> &'static str {
    if report.cache_hit { "cached" } else { "converted" }
}

fn milliseconds(report: &Report) -> u128 {
    report.timings.iter().map(|(_, time)| time).sum::<Duration>().as_millis()
}

fn print_table(outcomes: &[(String, Outcome)]) -> io::Result<()> {
    let width = outcomes.iter().map(|(name, _)| name.chars().count()).fold("import".len(), usize::max);
    writeln!(io::stdout(), "{:width$}  status     classes  warnings      ms  class path", "import")?;
    outcomes.iter().try_for_each(|(name, outcome)| match outcome {
        Ok((report, class_path)) => {
            let (classes, warnings) = (report.summary.classes, report.summary.diagnostics.len());
            let (status, time, class_path) = (status(report), milliseconds(report), class_path.display());
            writeln!(io::stdout(), "{name:width$}  {status:9}  {classes:7}  {warnings:8}  {time:6}  {class_path}")
        }
        Err(_) => writeln!(io::stdout(), "{name:width$}  failed"),
    })
}

fn to_json(name: &str, outcome: &Outcome) -> Value {
    match outcome {
        Ok((report, class_path)) => json!({
            "name": name,
            "status": status(report),
            "assemblies": report.summary.assemblies,
            "classPath": env::split_paths(class_path).map(|it| it.display().to_string()).collect::<Vec<_>>(),
            "mainClass": report.summary.main_class,
            "classes": report.summary.classes,
            "milliseconds": milliseconds(report),
            "warnings": report.summary.diagnostics,
        }),
        Err(error) => json!({ "name": name, "status": "failed", "error": error.to_string() }),
    }
}
