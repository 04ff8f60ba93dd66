//! Converts real libraries whole, and has the JVM verify every class. A few always run; `--include-ignored` adds the
//! whole top folder of the .NET SDK. Dependencies are trimmed, since each has a turn of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};
use libtest_mimic::{Arguments, Trial};

/// Neighbours by name need much the same of the framework, which they then convert once.
const LIBRARIES_AT_ONCE: usize = 8;
/// A real library gives no cause for these.
const FORBIDDEN: [&str; 2] = ["invalid-il", "jvm-limit"];

#[derive(Default)]
struct Totals {
    libraries: usize,
    classes: usize,
    methods: usize,
    warnings: BTreeMap<String, usize>,
}

static TOTALS: Mutex<Option<Totals>> = Mutex::new(None);

fn main() -> Result<ExitCode> {
    let mut folder: Vec<PathBuf> = fs::read_dir(tools::sdk(""))?.flatten().map(|entry| entry.path()).collect();
    folder.retain(|path| path.extension().is_some_and(|extension| extension == "dll"));
    folder.sort();
    let trial = |name: &str, libraries: Vec<PathBuf>| {
        Trial::test(name, move || check(&libraries).map_err(|error| format!("{error:#}").into()))
    };
    let mut trials = vec![
        trial("FSharp.Core", vec![tools::sdk("FSharp/FSharp.Core.dll")]),
        trial("Markdig", vec![tools::installed("powershell/Markdig.Signed.dll")]),
        trial("NuGet.Frameworks", vec![tools::sdk("NuGet.Frameworks.dll")]),
    ];
    for group in folder.chunks(LIBRARIES_AT_ONCE) {
        let name = format!("from {}", group[0].file_stem().unwrap_or_default().display());
        trials.push(trial(&name, group.to_vec()).with_ignored_flag(true));
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    if let Some(Totals { libraries, classes, methods, warnings }) = TOTALS.lock().expect("no trial panics").take() {
        println!("{libraries} libraries gave {classes} verified classes with {methods} methods");
        for (code, count) in warnings {
            println!("{count:>8} {code}: {:.3}% of the methods", 100.0 * count as f64 / methods as f64);
        }
    }
    Ok(conclusion.exit_code())
}

fn check(libraries: &[PathBuf]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut converter = tools::cil2jvm(&scratch.path().join("cache"));
    let converted = converter
        .args(["convert", "--trim", "--verify-ir", "--timings"])
        .args(tools::converter_switches())
        .args(libraries)
        .succeed()?;
    let mut classes = 0;
    for &jdk in Jdk::under_test() {
        classes = tools::verify_classes(jdk, Path::new(converted.stdout.trim_end()))?;
    }
    let methods =
        converted.stderr.split(" methods,").next().and_then(|before| before.rsplit(' ').next()?.parse::<usize>().ok());
    let mut totals = TOTALS.lock().expect("no trial panics");
    let totals = totals.get_or_insert_default();
    totals.libraries += libraries.len();
    totals.classes += classes;
    totals.methods += methods.context("the converter reports no count of methods")?;
    for (code, message) in converted.stderr.lines().filter_map(|line| line.strip_prefix("warning[")?.split_once(']')) {
        ensure!(!FORBIDDEN.contains(&code), "{code}{message}");
        *totals.warnings.entry(code.into()).or_default() += 1;
    }
    Ok(())
}
