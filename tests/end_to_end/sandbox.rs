//! A temporary working folder with a cache of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;
pub use cil2jvm_tests::tools::fixture;
use tempfile::TempDir;
use walkdir::WalkDir;

pub struct Sandbox(TempDir);

/// What `convert --timings` said.
pub struct Conversion {
    pub class_path: PathBuf,
    /// What follows it on the printed class path.
    pub libraries: Vec<PathBuf>,
    pub hit: bool,
    pub stderr: String,
}

impl Sandbox {
    /// Its `libs` folder has the program `App.dll`, its dependency `Greeting.dll`, `Checksums.dll`, which makes a
    /// P/Invoke, and their PDBs.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::Builder::new().prefix("cil2jvm test ").tempdir().unwrap());
        let program = Program::build(&fixture("Hello.cs"), &[fixture("Greeting.cs"), fixture("Checksums.cs")]).unwrap();
        copy_tree(program.assembly.parent().unwrap(), &sandbox.path("libs"));
        sandbox
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        write(&self.path(relative), contents.as_ref());
    }

    pub fn rename(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
        fs::remove_file(self.path(from)).unwrap();
    }

    /// Turns the greeting of a copy of `Greeting.dll` into "Jello", and keeps the file's size and date.
    pub fn change_one_byte(&self, relative: &str) {
        let date = fs::metadata(self.path(relative)).unwrap().modified().unwrap();
        let mut image = self.read(relative);
        let literal: Vec<u8> = "Hello".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let offset = image.windows(literal.len()).position(|window| window == literal).unwrap();
        image[offset] = b'J';
        self.write(relative, image);
        fs::File::options().append(true).open(self.path(relative)).unwrap().set_modified(date).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = tools::cil2jvm(&self.path("cache"));
        command.current_dir(&self.0).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).outcome().unwrap()
    }

    pub fn succeed(&self, arguments: &[&str]) -> String {
        self.command(arguments).succeed().unwrap().stdout
    }

    pub fn convert(&self, arguments: &[&str]) -> Conversion {
        let Outcome { stdout, stderr, .. } = self.command(&["convert", "--timings"]).args(arguments).succeed().unwrap();
        assert_eq!(stdout.lines().count(), 1, "{stdout}");
        assert_ne!(stderr.contains("cache hit:"), stderr.contains("cache miss:"), "{stderr}");
        let mut entries = std::env::split_paths(stdout.trim_end()).map(|entry| self.path("").join(entry));
        Conversion {
            class_path: entries.next().unwrap(),
            libraries: entries.collect(),
            hit: stderr.contains("cache hit:"),
            stderr,
        }
    }

    /// Expects status 1 and one line of error, which has every one of `parts`.
    #[track_caller]
    pub fn refuse(&self, arguments: &[&str], parts: &[&str]) {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, outcome.stdout.as_str(), outcome.stderr.lines().count()), (1, "", 1), "{outcome}");
        assert_mentions(&outcome.stderr, &[&["error: "], parts].concat());
    }

    /// How many files and folders lie directly in the cache.
    pub fn cache_size(&self) -> usize {
        fs::read_dir(self.path("cache")).map_or(0, Iterator::count)
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// Every file below `root`, by relative path.
pub fn tree(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = WalkDir::new(root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().strip_prefix(root).unwrap().to_owned(), fs::read(file.path()).unwrap())).collect()
}

pub fn copy_tree(from: &Path, to: &Path) {
    for (name, contents) in tree(from) {
        write(&to.join(name), &contents);
    }
}

fn write(path: &Path, contents: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}
