//! Converts real libraries whole, and has the JVM verify every class. A few always run; `--include-ignored` adds the
//! rest of the .NET SDK's top folder. Dependencies are trimmed, since each has a turn of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};
use libtest_mimic::{Arguments, Trial};

const QUICK: [&str; 3] = ["FSharp.Core.dll", "Markdig.Signed.dll", "NuGet.Frameworks.dll"];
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
    let mut libraries: Vec<PathBuf> = fs::read_dir(tools::sdk(""))?.flatten().map(|entry| entry.path()).collect();
    libraries.retain(|path| path.extension().is_some_and(|extension| extension == "dll"));
    libraries.sort();
    libraries.extend([tools::sdk("FSharp/FSharp.Core.dll"), tools::installed("powershell/Markdig.Signed.dll")]);
    let trial = |library: PathBuf| {
        let name = library.file_name().unwrap_or_default().display().to_string();
        let is_quick = QUICK.contains(&name.as_str());
        Trial::test(name, move || check(&library).map_err(|error| format!("{error:#}").into()))
            .with_ignored_flag(!is_quick)
    };
    let conclusion = libtest_mimic::run(&Arguments::from_args(), libraries.into_iter().map(trial).collect());
    if let Some(Totals { libraries, classes, methods, warnings }) = TOTALS.lock().expect("no trial panics").take() {
        println!("{libraries} libraries gave {classes} verified classes with {methods} methods");
        for (code, count) in warnings {
            println!("{count:>8} {code}: {:.3}% of the methods", 100.0 * count as f64 / methods as f64);
        }
    }
    Ok(conclusion.exit_code())
}

fn check(library: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut converter = tools::cil2jvm(&scratch.path().join("cache"));
    let converted = converter
        .args(["convert", "--trim", "--verify-ir", "--timings"])
        .args(tools::converter_switches())
        .arg(library)
        .succeed()?;
    let mut classes = 0;
    for &jdk in Jdk::under_test() {
        classes = tools::verify_classes(jdk, Path::new(converted.stdout.trim_end()))?;
    }
    let methods =
        converted.stderr.split(" methods,").next().and_then(|before| before.rsplit(' ').next()?.parse::<usize>().ok());
    let mut totals = TOTALS.lock().expect("no trial panics");
    let totals = totals.get_or_insert_default();
    totals.libraries += 1;
    totals.classes += classes;
    totals.methods += methods.context("the converter reports no count of methods")?;
    for (code, message) in converted.stderr.lines().filter_map(|line| line.strip_prefix("warning[")?.split_once(']')) {
        ensure!(!FORBIDDEN.contains(&code), "{code}{message}");
        *totals.warnings.entry(code.into()).or_default() += 1;
    }
    Ok(())
}
