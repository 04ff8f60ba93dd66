//! What leaves the cache by itself, what never does, and whose it is.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::Jdk;

use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture, tree};

const HOUR: Duration = Duration::from_secs(60 * 60);

fn last_use(classes: &Path, hours_ago: u32) {
    let usage = File::options().append(true).open(classes.with_file_name("usage")).unwrap();
    usage.set_modified(SystemTime::now() - HOUR * hours_ago).unwrap();
}

/// A small entry, which is new for each package.
fn store(sandbox: &Sandbox, package: &str, limits: &[(&str, &str)]) -> PathBuf {
    let mut command = sandbox.command(&["convert", "libs/Checksums.dll", "--invariant-globalization"]);
    command.args(["--runtime-package", package]).envs(limits.iter().copied());
    command.succeed().unwrap().stdout.trim_end().into()
}

/// A running `Waiting.cs`, which ends with its input.
struct Waiting(Child);

impl Waiting {
    fn start(mut command: Command) -> Waiting {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "waiting");
        Waiting(child)
    }

    /// Only now does it load the classes that format a decimal.
    fn finish(mut self) {
        drop(self.0.stdin.take());
        let output = self.0.wait_with_output().unwrap();
        assert_eq!((output.status.success(), &output.stdout[..]), (true, &b"1.5\n"[..]));
    }
}

#[test]
fn old_entries_go_when_another_is_stored_and_on_the_first_hit_of_a_day() {
    let sandbox = Sandbox::new();
    let [old, recent] = ["old", "recent"].map(|package| store(&sandbox, package, &[]));
    last_use(&old, 31 * 24);
    last_use(&recent, 29 * 24);
    let new = store(&sandbox, "fresh", &[]);
    assert_eq!((old.exists(), recent.exists()), (false, true));

    last_use(&new, 25);
    store(&sandbox, "fresh", &[("CIL2JVM_CACHE_MAX_DAYS", "7")]);
    assert_eq!((recent.exists(), new.exists()), (false, true));
}

#[test]
fn the_least_recently_used_make_room_but_not_those_just_handed_out() {
    let sandbox = Sandbox::new();
    let entries = ["a", "b", "c"].map(|package| store(&sandbox, package, &[]));
    entries.iter().zip([3, 4, 2]).for_each(|(entry, hours)| last_use(entry, hours));
    let size: u64 = tree(&entries[0]).values().map(|file| file.len().next_multiple_of(4096) as u64).sum();
    let room_for_three = (size * 3).div_ceil(1_000_000).to_string();
    let fourth = store(&sandbox, "d", &[("CIL2JVM_CACHE_MAX_MB", &room_for_three)]);
    assert_eq!(entries.each_ref().map(|entry| entry.exists()), [true, false, true]);

    store(&sandbox, "a", &[]);
    store(&sandbox, "e", &[("CIL2JVM_CACHE_MAX_MB", "0")]);
    assert_eq!((entries.each_ref().map(|entry| entry.exists()), fourth.exists()), ([true, false, false], true));

    let outcome = sandbox.command(&["cache", "list"]).env("CIL2JVM_CACHE_MAX_MB", "2 GB").outcome().unwrap();
    assert_mentions(&outcome.stderr, &["error: CIL2JVM_CACHE_MAX_MB must be a whole number"]);
}

#[test]
fn a_running_program_keeps_its_entry() {
    let sandbox = Sandbox::new();
    copy_tree(Program::build(&fixture("Waiting.cs"), &[]).unwrap().assembly.parent().unwrap(), &sandbox.path("app"));
    let classes = sandbox.convert(&["app/App.dll"]).class_path;
    let assert_kept = || {
        last_use(&classes, 400 * 24);
        assert_mentions(&sandbox.succeed(&["cache", "prune", "--all"]), &["0 removed", "1 in use"]);
    };

    let program = Waiting::start(sandbox.command(&["run", "app/App.dll"]));
    assert!(File::open(classes.with_file_name("usage")).unwrap().try_lock().is_err(), "the JVM holds the lease");
    assert_kept();
    program.finish();

    if cfg!(target_os = "linux") {
        let mut java = Jdk::Default.tool("java");
        java.arg("-cp").arg(&classes).arg("Waiting$$Code0");
        let program = Waiting::start(java);
        assert_kept();
        program.finish();
    }

    // As a plugin does while it copies.
    let lease = File::open(classes.with_file_name("usage")).unwrap();
    lease.lock_shared().unwrap();
    assert_kept();
    lease.unlock().unwrap();
    assert_mentions(&sandbox.succeed(&["cache", "prune"]), &["1 removed"]);
}

#[test]
fn what_a_dead_process_left_is_removed_and_what_a_living_one_has_is_not() {
    let sandbox = Sandbox::new();
    let [dead, living] = ["0", "1"].map(|digit| format!("cache/cil2jvm-{}", digit.repeat(64)));
    for name in [&dead, &living] {
        sandbox.write(&format!("{name}.lock"), "");
        sandbox.write(&format!("{name}.staging-x/incoming/classes/A.class"), "half");
    }
    let lock = File::open(sandbox.path(&format!("{living}.lock"))).unwrap();
    lock.lock().unwrap();
    store(&sandbox, "a", &[]);
    assert_eq!(sandbox.cache_size(), 3);
    assert_eq!(sandbox.read(&format!("{living}.staging-x/incoming/classes/A.class")), b"half");
}

#[test]
fn prune_and_verify_leave_even_lookalikes_alone() {
    let sandbox = Sandbox::new();
    let named = |digit: &str, rest: &str| format!("cache/cil2jvm-{}{rest}", digit.repeat(64));
    let own = [
        named("0", "/thesis.txt"),
        named("1", ""),
        named("2", ".lock"),
        named("3", ".staging-x/thesis.txt"),
        named("A", "/manifest.json"),
        "cache/elsewhere/classes/A.class".into(),
    ];
    own.iter().for_each(|name| sandbox.write(name, "mine"));
    symlink("elsewhere", sandbox.path(&named("4", ""))).unwrap();
    assert_eq!(sandbox.succeed(&["cache", "verify"]), "0 intact, 0 damaged\n");
    assert_mentions(&sandbox.succeed(&["cache", "prune", "--all"]), &["0 removed"]);
    assert!(own.iter().all(|name| sandbox.read(name) == b"mine"));
    assert_eq!(sandbox.cache_size(), own.len() + 1);
}

#[test]
fn the_cache_is_private_and_takes_no_entry_from_a_stranger() {
    let sandbox = Sandbox::new();
    let entry = store(&sandbox, "a", &[]).parent().unwrap().to_owned();
    assert_eq!(fs::metadata(sandbox.path("cache")).unwrap().mode() & 0o777, 0o700);

    // Only root can give a folder away.
    if std::os::unix::fs::chown(&entry, Some(54321), None).is_ok() {
        store(&sandbox, "a", &[]);
        fs::set_permissions(sandbox.path("cache"), fs::Permissions::from_mode(0o1777)).unwrap();
        let arguments = ["convert", "libs/Checksums.dll", "--invariant-globalization", "--runtime-package", "a"];
        sandbox.refuse(&arguments, &["another user's entry"]);
    }
}
