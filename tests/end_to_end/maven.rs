//! The Maven plugin, in real Maven.

use std::fs;
use std::process::Command;

use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;

use crate::example;
use crate::sandbox::{Sandbox, assert_mentions, fixture};

const PROJECT: &str = "examples/maven";
const LIBRARY: &str = "examples/maven/libs/NuGet.Versioning.dll";

#[track_caller]
fn build(sandbox: &Sandbox, phase: &str, status: i32) -> String {
    let mut command = Command::new(tools::installed("bin/mvn"));
    command.arg(format!("-Dmaven.repo.local={}", tools::root().join("build/maven-repository").display()));
    command.args(["--batch-mode", "--no-transfer-progress", phase]).env("CIL2JVM_CACHE_DIR", sandbox.path("cache"));
    let outcome: Outcome = command.current_dir(sandbox.path(PROJECT)).outcome().unwrap();
    assert_eq!(outcome.status, status, "{outcome}");
    outcome.stdout
}

#[test]
fn the_example_builds_tests_and_packages() {
    // Maven never fetches a release twice, and this one may have been rebuilt.
    for stale in ["dev/cil2jvm", ".cache/cil2jvm"] {
        let _ = fs::remove_dir_all(tools::root().join("build/maven-repository").join(stale));
    }
    let sandbox = Sandbox::new();
    example::install(&sandbox, PROJECT, &["pom.xml"]);
    sandbox.write("examples/maven/src/test/java/VersionsTest.java", fs::read(fixture("VersionsTest.java")).unwrap());

    assert_mentions(&build(&sandbox, "package", 0), &["classes, converted", "Tests run: 2, Failures: 0"]);
    example::assert_jar_runs(&sandbox, "examples/maven/target/versions.jar");
    assert_mentions(&build(&sandbox, "compile", 0), &["classes, from the cache", "Nothing to compile"]);

    sandbox.write(LIBRARY, &sandbox.read(LIBRARY)[..4000]);
    assert_mentions(&build(&sandbox, "compile", 1), &["NuGet.Versioning.dll: the file is truncated"]);
    assert_eq!(sandbox.cache_size(), 1);

    // The old classes go, and the Java that used them is compiled again.
    sandbox.write(LIBRARY, sandbox.read("libs/Checksums.dll"));
    let log = build(&sandbox, "compile", 1);
    assert_mentions(&log, &["warning[unsupported-pinvoke]", "package nuget.versioning does not exist"]);
}
