//! What the Gradle and Maven tests share: a copy of an example, and the output that it owes.

use std::collections::HashSet;
use std::env;
use std::fs::{self, File};

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};
use zip::ZipArchive;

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

/// Runs an example with nothing but its own jar on the class path, in a locale that needs ICU4J.
pub fn assert_jar_runs(sandbox: &Sandbox, jar: &str) {
    for jdk in Jdk::under_test() {
        let outcome = jdk
            .tool("java")
            .args(["-Duser.language=de", "-Duser.country=DE", "-cp"])
            .arg(sandbox.path(jar))
            .arg("example.Versions")
            .succeed()
            .unwrap();
        assert_eq!(outcome.stdout, expected_output());
    }
}

/// Runs `Greet`, which needs a culture, on jars that must have no file in common but the manifest.
pub fn assert_jars_greet(sandbox: &Sandbox, jars: &[&str]) {
    let jars: Vec<_> = jars.iter().map(|jar| sandbox.path(jar)).collect();
    let mut seen = HashSet::new();
    for jar in &jars {
        let archive = ZipArchive::new(File::open(jar).unwrap()).unwrap();
        let mut files = archive.file_names().filter(|name| !name.ends_with('/') && *name != "META-INF/MANIFEST.MF");
        assert_eq!(files.find(|&name| name.starts_with("com/ibm") || !seen.insert(name.to_owned())), None);
    }
    let outcome = Jdk::Default.tool("java").arg("-cp").arg(env::join_paths(jars).unwrap()).arg("Greet").succeed();
    assert_eq!(outcome.unwrap().stdout, "acme.checksums.Signer\nHello, Java\n1.234,50\n");
}
