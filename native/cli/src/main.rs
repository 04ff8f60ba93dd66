//! The `cil2jvm` command. Results go to standard output, and everything else to standard error.

mod arguments;
mod batch;
mod cache;
mod check;
mod launch;
mod progress;

use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::panic;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cil2jvm_driver::{Cache, Converter, Import, Listing, Report, Settings};
use clap::{CommandFactory, Parser};
use indicatif::DecimalBytes;

use arguments::{Arguments, Command, Subject};
use progress::Progress;

/// The compiler makes and drops many small vectors, on which the C library's allocator spends a sixth of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match panic::catch_unwind(|| execute(Arguments::parse())) {
        Ok(Ok(status)) => return status,
        // The reader of our output, such as `head`, has all it wants.
        Ok(Err(error)) if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) => {}
        Ok(Err(error)) => eprintln!("error: {error:#}"),
        Err(_) => eprintln!("error: cil2jvm stopped on a bug of its own, described above"),
    }
    ExitCode::FAILURE
}

fn execute(Arguments { command, settings, timings }: Arguments) -> Result<ExitCode> {
    match command {
        Command::Convert { assemblies, import } => {
            let (_, class_path) = convert(&Import { assemblies, ..import }, &settings, timings)?;
            writeln!(io::stdout(), "{}", class_path.display())?;
        }
        Command::Run { program, import, arguments } => {
            let (report, class_path) =
                convert(&Import { assemblies: vec![program.clone()], ..import }, &settings, timings)?;
            let _lease = converter(&settings)?.hold(&report)?;
            let main_class = report.summary.main_class.with_context(|| {
                format!("{}: a library, with no entry point to run; use `cil2jvm convert`", program.display())
            })?;
            return launch::java(&program, &class_path, &main_class, report.summary.calls_native_code, &arguments);
        }
        Command::Check { assemblies, import, all, framework } => {
            let import = Import { assemblies, ..import };
            let survey = converter(&settings)?.check(&import, framework.as_deref(), &Progress::new())?;
            check::print(survey, all)?;
        }
        Command::Batch { file, json } => batch::execute(&file, settings, json, timings)?,
        Command::Inspect { subject, form } => inspect(subject, form.into(), &settings)?,
        Command::Why(subject) => inspect(subject, Listing::Reasons, &settings)?,
        Command::Cache(command) => cache::execute(&command, &Cache::locate(&settings)?)?,
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cil2jvm", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn convert(import: &Import, settings: &Settings, timings: bool) -> Result<(Report, OsString)> {
    let converter = converter(settings)?;
    let report = converter.convert(import, &Progress::new())?;
    describe(&report, timings);
    let class_path = converter.class_path(&report)?;
    Ok((report, class_path))
}

fn inspect(Subject { assembly, method, import }: Subject, listing: Listing, settings: &Settings) -> Result<()> {
    let import = Import { assemblies: vec![assembly], ..import };
    let text = converter(settings)?.inspect(&import, &method, listing, &Progress::new())?;
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

fn describe(Report { summary, cache_hit, timings, .. }: &Report, with_timings: bool) {
    for diagnostic in &summary.diagnostics {
        eprintln!("{diagnostic}");
    }
    if with_timings {
        let total: Duration = timings.iter().map(|(_, time)| time).sum();
        for (phase, time) in timings.iter().chain([&("total", total)]) {
            eprintln!("{:>9.1} ms  {phase}", time.as_secs_f64() * 1000.0);
        }
        let outcome = if *cache_hit { "hit" } else { "miss" };
        let (classes, methods, size) = (summary.classes, summary.methods, DecimalBytes(summary.bytes));
        eprintln!("cache {outcome}: {classes} classes, {methods} methods, {size}");
    }
}

fn converter(settings: &Settings) -> Result<Converter> {
    Ok(Converter::new(&pack_path()?, settings)?)
}

/// `CIL2JVM_PACK`, or else `lib/platform.pack` beside the `bin` folder that really holds this executable.
fn pack_path() -> Result<PathBuf> {
    if let Some(path) = env::var_os("CIL2JVM_PACK").filter(|path| !path.is_empty()) {
        return Ok(path.into());
    }
    let executable = env::current_exe().and_then(|path| path.canonicalize()).context("cannot locate cil2jvm itself")?;
    let path = executable.ancestors().nth(2).unwrap_or(Path::new("")).join("lib").join("platform.pack");
    ensure!(
        path.exists(),
        "the platform pack is not at {}; keep bin/ and lib/ together, or set CIL2JVM_PACK",
        path.display()
    );
    Ok(path)
}
