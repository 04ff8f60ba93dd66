//! What the Gradle and Maven tests share: a copy of an example, and the output that it owes.

use std::fs;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, copy_tree};

/// Copies `dist/maven` and an example's `files` into the sandbox, so that the example finds the plugins there.
pub fn install(sandbox: &Sandbox, example: &str, files: &[&str]) {
    copy_tree(&tools::dist("maven"), &sandbox.path("dist/maven"));
    let original = tools::root().join(example);
    copy_tree(&original.join("src"), &sandbox.path(example).join("src"));
    for file in files {
        sandbox.write(&format!("{example}/{file}"), fs::read(original.join(file)).unwrap());
    }
    let library = fs::read(tools::sdk("NuGet.Versioning.dll")).unwrap();
    sandbox.write(&format!("{example}/libs/NuGet.Versioning.dll"), library);
}

/// What the examples' C# twin prints on .NET.
pub fn expected_output() -> String {
    let twin = tools::root().join("tests/cases/java/nuget-versioning/Oracle.cs");
    Program::build(&twin, &[]).unwrap().expected().unwrap().stdout
}

/// Runs an example with nothing but its own jar on the class path.
pub fn assert_jar_runs(sandbox: &Sandbox, jar: &str) {
    for jdk in Jdk::under_test() {
        let outcome = jdk.tool("java").arg("-cp").arg(sandbox.path(jar)).arg("example.Versions").succeed().unwrap();
        assert_eq!(outcome.stdout, expected_output());
    }
}
