//! Real Gradle, through TestKit, and real Maven.

use std::env;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Once;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::tools::{self, Jdk};

#[derive(Clone, Copy)]
pub enum Release {
    Newest,
    Oldest,
}

impl Release {
    /// The folder that holds a tool's `bin` and `lib`.
    pub fn home_of(self, tool: &str) -> PathBuf {
        let prefix = match self {
            Release::Newest => ".tools/env/bin",
            Release::Oldest => ".tools/older/bin",
        };
        let script = tools::root().join(prefix).join(tool).canonicalize().expect("scripts/setup installs the tool");
        script.ancestors().nth(2).expect("the script is in bin").to_owned()
    }
}

/// Runs a Java program of `tests/fixtures/plugins` with Gradle's own libraries, and the tests' Gradle home.
pub fn gradle_client(class: &str) -> Result<Command> {
    let (libraries, classes) = (Release::Newest.home_of("gradle").join("lib"), tools::root().join("build/clients"));
    let class_path = env::join_paths([&classes, &libraries.join("*"), &libraries.join("plugins/*")])?;
    let mut javac = Jdk::Default.tool("javac");
    javac.args(["-proc:none", "-cp"]).arg(&class_path).arg("-d").arg(&classes);
    javac.arg(tools::fixture(&format!("plugins/{class}.java"))).succeed()?;
    let mut java = Jdk::Default.tool("java");
    java.args(["-XX:TieredStopAtLevel=1", "-cp"]).arg(class_path).arg(class).env("LC_ALL", "C.UTF-8");
    java.arg(tools::root().join("build/gradle-home"));
    Ok(java)
}

/// One TestKit process. It and its daemons stop when this is dropped, or when our process ends.
pub struct TestKit {
    process: Child,
    replies: BufReader<ChildStdout>,
}

pub struct Build {
    pub succeeded: bool,
    pub milliseconds: u64,
    /// The console's text, and then a line such as `outcome :jar SUCCESS` for each task.
    pub log: String,
}

impl TestKit {
    pub fn start() -> Result<TestKit> {
        let mut process = gradle_client("Builds")?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("no output")?);
        Ok(TestKit { process, replies })
    }

    pub fn run(&mut self, release: Release, project: &Path, cache: &Path, arguments: &[&str]) -> Result<Build> {
        let paths = [&release.home_of("gradle"), project, cache].map(|path| path.display().to_string());
        writeln!(self.process.stdin.as_ref().context("no input")?, "{}\t{}", paths.join("\t"), arguments.join("\t"))?;
        let mut reply = Vec::new();
        self.replies.read_until(0, &mut reply)?;
        let reply = String::from_utf8_lossy(&reply);
        let [succeeded, milliseconds, log] = reply.trim_end_matches('\0').splitn(3, ' ').collect::<Vec<_>>()[..] else {
            anyhow::bail!("TestKit ended with {reply:?}");
        };
        Ok(Build { succeeded: succeeded.parse()?, milliseconds: milliseconds.parse()?, log: log.into() })
    }
}

impl Drop for TestKit {
    fn drop(&mut self) {
        // Waiting first closes its input, which ends it.
        let _ = self.process.wait();
    }
}

pub fn maven(release: Release, project: &Path, cache: &Path) -> Command {
    // Maven never fetches a release twice, and this one may have been rebuilt.
    static FORGET: Once = Once::new();
    let repository = tools::root().join("build/maven-repository");
    FORGET.call_once(|| drop(["dev/cil2jvm", ".cache/cil2jvm"].map(|it| fs::remove_dir_all(repository.join(it)))));
    let mut command = Command::new(release.home_of("mvn").join("bin/mvn"));
    command
        .arg(format!("-Dmaven.repo.local={}", repository.display()))
        .args(["--batch-mode", "--no-transfer-progress"]);
    command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1").env("CIL2JVM_CACHE_DIR", cache).current_dir(project);
    command
}
