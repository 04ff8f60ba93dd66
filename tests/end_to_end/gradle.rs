//! The Gradle plugin, in real Gradle.

use std::fs;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;

use crate::example;
use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture};

/// The daemon of the tests' own Gradle home. It serves one test at a time, and stops after it.
struct Daemon<'a> {
    sandbox: &'a Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl<'a> Daemon<'a> {
    fn new(sandbox: &'a Sandbox) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // It would answer for builds that have to run.
        let _ = fs::remove_dir_all(tools::root().join("build/gradle-home/caches/build-cache-1"));
        Daemon { sandbox, _turn }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(tools::installed("bin/gradle"));
        command.env("GRADLE_USER_HOME", tools::root().join("build/gradle-home"));
        command.env("CIL2JVM_CACHE_DIR", self.sandbox.path("cache"));
        command
    }

    fn attempt(&self, project: &str, task: &str) -> Outcome {
        let mut command = self.command();
        command.args(["--offline", "--console=plain", "--warning-mode=fail", "--configuration-cache", "--build-cache"]);
        command.arg(task).current_dir(self.sandbox.path(project)).outcome().unwrap()
    }

    #[track_caller]
    fn build(&self, project: &str, task: &str) -> String {
        let outcome = self.attempt(project, task);
        assert_eq!(outcome.status, 0, "{outcome}");
        outcome.stdout
    }
}

impl Drop for Daemon<'_> {
    fn drop(&mut self) {
        let _ = self.command().arg("--stop").outcome();
    }
}

#[test]
fn the_example_runs_and_is_then_up_to_date() {
    const PROJECT: &str = "examples/gradle";
    let sandbox = Sandbox::new();
    example::install(&sandbox, PROJECT, &["settings.gradle.kts", "build.gradle.kts"]);
    copy_tree(&sandbox.path(PROJECT), &sandbox.path("examples/twin"));
    let daemon = Daemon::new(&sandbox);
    let expected = example::expected_output();

    assert_mentions(&daemon.build(PROJECT, "run"), &[":dotnetImport\n", &expected]);
    assert_mentions(
        &daemon.build(PROJECT, "run"),
        &["Reusing configuration cache", ":dotnetImport UP-TO-DATE", ":compileJava UP-TO-DATE", &expected],
    );
    assert!(sandbox.convert(&["examples/gradle/libs/NuGet.Versioning.dll"]).hit, "the CLI has the plugin's key");

    assert_mentions(&daemon.build("examples/twin", "jar"), &[":dotnetImport FROM-CACHE"]);
    example::assert_jar_runs(&sandbox, "examples/twin/build/libs/versions.jar");

    sandbox.write("examples/gradle/libs/NuGet.Versioning.dll", "text");
    assert_mentions(
        &daemon.attempt(PROJECT, "run").stderr,
        &["NuGet.Versioning.dll: not a .NET assembly", "BUILD FAILED"],
    );
    fs::remove_file(sandbox.path("examples/gradle/libs/NuGet.Versioning.dll")).unwrap();
    assert_mentions(&daemon.attempt(PROJECT, "run").stderr, &["NuGet.Versioning.dll: no such file", "BUILD FAILED"]);
    assert_eq!(sandbox.cache_size(), 1);
}

#[test]
fn projects_with_their_own_class_loaders_share_a_daemon() {
    let sandbox = Sandbox::new();
    copy_tree(&tools::dist("maven"), &sandbox.path("dist/maven"));
    copy_tree(&fixture("gradle-modules"), &sandbox.path("modules"));
    let daemon = Daemon::new(&sandbox);

    let log = daemon.build("modules", "greet");
    assert_mentions(&log, &["Hello, Gradle", "1.234,50", "warning[unsupported-pinvoke]"]);
    let loaders: Vec<_> = log.lines().filter(|line| line.starts_with("plugin class ")).collect();
    assert!(loaders.len() == 2 && loaders[0] != loaders[1], "{log}");

    // The build script never names a PDB or a dependency, yet they are inputs.
    fs::remove_file(sandbox.path("libs/Checksums.pdb")).unwrap();
    assert_mentions(&daemon.build("modules", "greet"), &[":library:dotnetImport UP-TO-DATE", ":client:dotnetImport\n"]);
    sandbox.change_one_byte("libs/Greeting.dll");
    assert_mentions(&daemon.build("modules", "greet"), &["Jello, Gradle"]);
}
