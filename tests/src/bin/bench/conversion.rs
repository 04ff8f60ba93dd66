//! Cold and cached conversions, and `mono --aot` on the same library. It needs Debian's `time`, `mono-runtime` and
//! `libnewtonsoft-json5.0-cil`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cil2jvm_tests::tools;

use crate::{median, time};

const DEBIAN_NEWTONSOFT: &str = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll";
const SAMPLES: usize = 3;
/// A conversion that takes this many milliseconds is measured once.
const LONG: f64 = 15_000.0;

pub fn compare() -> Result<()> {
    let debian = Path::new(DEBIAN_NEWTONSOFT);
    ensure!(debian.exists(), "install Debian's time, mono-runtime and libnewtonsoft-json5.0-cil");
    println!(
        "{:28} {:>8} {:>7} {:>8} {:>9} {:>7} {:>9}",
        "conversion", "cold ms", "hit ms", "methods", "methods/s", "peak MB", "kB/method"
    );
    let roslyn = tools::sdk("Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll");
    convert("NuGet.Versioning", &tools::sdk("NuGet.Versioning.dll"), &[])?;
    convert("Newtonsoft.Json", &tools::sdk("Newtonsoft.Json.dll"), &[])?;
    convert("Roslyn", &roslyn, &[])?;
    convert("Roslyn, one thread", &roslyn, &["--threads", "1"])?;
    convert("Debian's Newtonsoft.Json", debian, &[])?;
    compile_with_mono(debian)
}

fn convert(name: &str, assembly: &Path, options: &[&str]) -> Result<()> {
    let (mut cold, mut hit, mut report) = (Vec::new(), Vec::new(), String::new());
    for _ in 0..SAMPLES {
        let cache = tempfile::tempdir()?;
        let mut converter = tools::cil2jvm(cache.path());
        converter.args(["convert", "--timings"]).args(options).arg(assembly);
        let mut measured = Command::new("/usr/bin/time");
        measured.args(["--format", "peak %M kB"]).arg(converter.get_program()).args(converter.get_args());
        let (elapsed, outcome) = time(measured.envs(converter.get_envs().filter_map(|(name, it)| Some((name, it?)))))?;
        cold.push(elapsed);
        hit.push(time(&mut converter)?.0);
        report = outcome.stderr;
        if elapsed > LONG {
            break;
        }
    }
    let (cold, hit, methods, peak) =
        (median(cold), median(hit), before(&report, " methods,")?, before(&report, " kB\n")?);
    let size = report.lines().find_map(|line| line.strip_prefix("cache miss: ")).unwrap_or_default();
    let (speed, each) = (methods / cold * 1000.0, peak / methods);
    println!("{name:28} {cold:>8.0} {hit:>7.1} {methods:>8} {speed:>9.0} {:>7.0} {each:>9.1}  {size}", peak / 1000.0);
    Ok(())
}

fn compile_with_mono(assembly: &Path) -> Result<()> {
    let (scratch, mut samples, mut report) = (tempfile::tempdir()?, Vec::new(), String::new());
    for _ in 0..SAMPLES {
        let (elapsed, outcome) =
            time(Command::new("mono").current_dir(&scratch).arg("--aot=outfile=out.so,stats").arg(assembly))?;
        samples.push(elapsed);
        report = outcome.stdout;
    }
    let compiled = report.split("Compiled: ").nth(1).and_then(|rest| rest.split('/').next()?.parse::<f64>().ok());
    let (cold, methods) = (median(samples), compiled.context("mono does not say how many methods it compiled")?);
    println!("{:28} {cold:>8.0} {:>7} {methods:>8} {:>9.0}", "the same by mono --aot", "", methods / cold * 1000.0);
    Ok(())
}

/// The number that the last `unit` follows.
fn before(report: &str, unit: &str) -> Result<f64> {
    let number = report.rsplit_once(unit).and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
    number.with_context(|| format!("no number before{unit} in {report}"))
}
