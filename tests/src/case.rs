//! A differential case: something that has to behave on the JVM exactly as it does on .NET.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use similar::TextDiff;

use crate::dotnet::Program;
use crate::process::{Outcome, Run};
use crate::tools::{self, Jdk};

const CLIENT: &str = "Main.java";
const ORACLE: &str = "Oracle.cs";

/// How much of a difference a failure shows.
const DIFFERENCE_LINES: usize = 40;

pub enum Case {
    /// A C#, F#, Visual Basic or IL program.
    Program(PathBuf),
    /// A folder with a Java client, its C# twin, and perhaps libraries in C#.
    JavaClient(PathBuf),
}

impl Case {
    /// Every case at or below `path`, sorted.
    pub fn discover(path: &Path) -> Result<Vec<Case>> {
        if path.join(CLIENT).is_file() {
            return Ok(vec![Case::JavaClient(path.to_owned())]);
        }
        if path.is_file() {
            let is_program = has_extension(path, &["cs", "fs", "il", "vb"]);
            return Ok(Vec::from_iter(is_program.then(|| Case::Program(path.to_owned()))));
        }
        let nested: Vec<_> = children(path)?.iter().map(|child| Case::discover(child)).collect::<Result<_>>()?;
        Ok(nested.into_iter().flatten().collect())
    }

    pub fn path(&self) -> &Path {
        let (Case::Program(path) | Case::JavaClient(path)) = self;
        path
    }

    pub fn build(&self) -> Result<Program> {
        match self {
            Case::Program(source) => Program::build(source, &[]),
            Case::JavaClient(folder) => {
                let mut libraries = children(folder)?;
                libraries.retain(|path| has_extension(path, &["cs"]) && !path.ends_with(ORACLE));
                Program::build(&folder.join(ORACLE), &libraries)
            }
        }
    }

    /// Converts it once, with the IR verifier on, and compares it with .NET on every JDK under test.
    pub fn check(&self) -> Result<()> {
        self.check_with(&tools::converter_switches())
    }

    pub fn check_with(&self, switches: &[&str]) -> Result<()> {
        let program = self.build()?;
        let expected = program.expected()?;
        let scratch = tempfile::tempdir()?;
        let class_path = match self {
            Case::Program(_) => None,
            Case::JavaClient(folder) => Some(compile_client(&folder.join(CLIENT), &program, scratch.path(), switches)?),
        };
        for &jdk in Jdk::under_test() {
            let mut command;
            if let Some(class_path) = &class_path {
                command = jdk.tool("java");
                command.arg("-cp").arg(class_path).arg("Main");
            } else {
                command = converter("run", scratch.path(), switches);
                command.arg(&program.assembly).envs(jdk.home().map(|home| ("JAVA_HOME", home)));
            }
            let empty_folder = tempfile::tempdir()?;
            let actual = command.current_dir(&empty_folder).outcome()?;
            compare(&expected, &actual)
                .with_context(|| format!("{} on the {jdk:?} JDK", program.assembly.display()))?;
        }
        Ok(())
    }
}

/// Fails unless standard output and exit status are the same.
pub fn compare(expected: &Outcome, actual: &Outcome) -> Result<()> {
    if (expected.status, &expected.stdout) == (actual.status, &actual.stdout) {
        return Ok(());
    }
    let difference = TextDiff::from_lines(&expected.stdout, &actual.stdout);
    let difference = difference.unified_diff().context_radius(1).header(".NET", "JVM").to_string();
    let excerpt = |text: &str| text.lines().take(DIFFERENCE_LINES).collect::<Vec<_>>().join("\n");
    // What the program itself said comes after the converter's warnings, and matters more.
    let is_warning =
        |line: &&str| ["warning[", "  reached from ", "  help: "].iter().any(|start| line.starts_with(start));
    let (warnings, others): (Vec<_>, Vec<_>) = actual.stderr.lines().partition(is_warning);
    let (difference, stderr) = (excerpt(&difference), excerpt(&[others, warnings].concat().join("\n")));
    bail!("status {} on .NET, {} on the JVM\n{difference}\n{stderr}", expected.status, actual.status)
}

fn converter(subcommand: &str, scratch: &Path, switches: &[&str]) -> Command {
    let mut command = tools::cil2jvm(&scratch.join("cache"));
    command.args([subcommand, "--verify-ir"]).args(switches);
    command
}

/// Converts the program's libraries and compiles `client` against them. Returns the class path of both.
fn compile_client(client: &Path, program: &Program, scratch: &Path, switches: &[&str]) -> Result<PathBuf> {
    let converted = converter("convert", scratch, switches).args(&program.libraries).succeed()?.stdout;
    let classes = scratch.join("client");
    let class_path = env::join_paths(env::split_paths(converted.trim_end()).chain([classes.clone()]))?;
    fs::create_dir(&classes)?;
    let mut javac = Jdk::Default.tool("javac");
    javac.args(["--release", "17", "-encoding", "UTF-8", "-Xlint:all", "-Werror"]);
    javac.arg("-cp").arg(&class_path).arg("-d").arg(classes).arg(client).succeed()?;
    Ok(class_path.into())
}

fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths: Vec<_> = listing.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found == *extension))
}
