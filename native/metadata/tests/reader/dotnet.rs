//! The .NET SDK in `.tools/env`, which supplies real assemblies, a C# compiler and the oracle.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools/env/lib/dotnet");
    root.canonicalize().expect("these tests need the .NET SDK in .tools/env, which scripts/test installs")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn runtime() -> PathBuf {
    entries(&root().join("shared/Microsoft.NETCore.App")).pop().unwrap()
}

pub fn sdk() -> PathBuf {
    entries(&root().join("sdk")).pop().unwrap()
}

pub fn core_library() -> PathBuf {
    runtime().join("System.Private.CoreLib.dll")
}

pub fn assemblies(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "dll")).collect()
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Runs a program that must succeed, and returns its output.
pub fn run(program: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let output = Command::new(root().join("dotnet"))
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
        .args(["exec", "--runtimeconfig"])
        .arg(sdk().join("Roslyn/bincore/csc.runtimeconfig.json"))
        .arg(program)
        .args(arguments)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    text
}

pub fn compile(source: &Path, references: &[PathBuf], options: &[&str], out: &Path) {
    let fixed = ["-nologo", "-noconfig", "-nostdlib", "-unsafe", "-deterministic", "-nullable:enable", "-warnaserror"];
    let arguments = fixed
        .iter()
        .chain(options)
        .map(|option| option.to_string())
        .chain(references.iter().map(|reference| format!("-reference:{}", reference.display())))
        .chain([format!("-out:{}", out.display()), source.display().to_string()]);
    run(&sdk().join("Roslyn/bincore/csc.dll"), arguments);
}
