//! Kills, races and failing disks give the right classes or a clear error. `scripts/endurance` runs the long tests.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools;

use crate::sandbox::{Sandbox, assert_mentions, tree};

const INPUT: [&str; 2] = ["libs/Greeting.dll", "--invariant-globalization"];
const POLL_INTERVAL: Duration = Duration::from_micros(200);

type Tree = BTreeMap<PathBuf, Vec<u8>>;

fn convert(sandbox: &Sandbox, more: &[&str]) -> Command {
    sandbox.command(&[&["convert"], &INPUT[..], more].concat())
}

fn start(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn in_cache(sandbox: &Sandbox) -> Vec<PathBuf> {
    fs::read_dir(sandbox.path("cache")).into_iter().flatten().flatten().map(|found| found.path()).collect()
}

/// Waits until the cache has a file whose extension starts so, or the process has ended.
fn wait_for(sandbox: &Sandbox, process: &mut Child, extension: &str) {
    let is_wanted = |path: &PathBuf| path.extension().is_some_and(|it| it.to_string_lossy().starts_with(extension));
    while !in_cache(sandbox).iter().any(is_wanted) && process.try_wait().unwrap().is_none() {
        thread::sleep(POLL_INTERVAL);
    }
}

fn exported(sandbox: &Sandbox) -> Tree {
    tree(&sandbox.path("out")).into_iter().filter(|(name, _)| !name.to_string_lossy().starts_with('.')).collect()
}

#[track_caller]
fn assert_one_error(outcome: &Outcome, parts: &[&str]) {
    assert_eq!((outcome.status, outcome.stdout.as_str(), outcome.stderr.lines().count()), (1, "", 1), "{outcome}");
    assert_mentions(&outcome.stderr, parts);
}

/// Kills conversions anywhere, while they store, while they copy, and prunes too, until `count` have died.
fn kill_at_random(count: usize) {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(9));
    let started = Instant::now();
    let right = tree(&sandbox.convert(&INPUT).class_path);
    let (whole, mut killed, mut while_staging) = (started.elapsed(), 0, 0);
    for round in 0.. {
        let mut process = match round % 4 {
            0 => start(sandbox.command(&["cache", "prune", "--all"])),
            kind => {
                sandbox.succeed(&["cache", "prune", "--all"]);
                let _ = fs::remove_dir_all(sandbox.path("out"));
                start(convert(&sandbox, if kind == 2 { &[] } else { &["--out", "out"] }))
            }
        };
        if round % 4 == 1 {
            thread::sleep(whole.mul_f64(random.f64()));
        } else {
            wait_for(&sandbox, &mut process, "staging");
            thread::sleep(Duration::from_micros(1 << random.u32(7..16)).mul_f64(random.f64()));
        }
        process.kill().unwrap();
        killed += usize::from(process.wait().unwrap().code().is_none());
        while_staging += in_cache(&sandbox).iter().filter(|it| it.to_string_lossy().contains(".staging-")).count();

        for entry in in_cache(&sandbox).into_iter().filter(|path| path.extension().is_none()) {
            assert!(tree(&entry.join("classes")) == right, "round {round} left a wrong entry");
        }
        if round % 4 == 3 {
            sandbox.convert(&[&INPUT[..], &["--out", "out"]].concat());
            assert!(exported(&sandbox) == right, "round {round} was not made good");
            if killed >= count {
                break;
            }
        }
    }
    assert_eq!(sandbox.succeed(&["cache", "verify"]), "1 intact, 0 damaged\n");
    sandbox.succeed(&["cache", "prune"]);
    assert_eq!(sandbox.cache_size(), 1);
    println!("{killed} processes killed, {while_staging} of them with a staging folder");
}

/// In turn: on an empty cache, on a damaged entry, and against a process that prunes.
fn race(rounds: usize) {
    const RACERS: usize = 16;
    let sandbox = &Sandbox::new();
    let classes = sandbox.convert(&INPUT).class_path;
    let right = &tree(&classes);
    for round in 0..rounds {
        let has_pruner = round % 3 == 2;
        match round % 3 {
            1 => fs::write(classes.join(right.keys().next().unwrap()), "").unwrap(),
            _ => drop(sandbox.succeed(&["cache", "prune", "--all"])),
        }
        let _ = fs::remove_dir_all(sandbox.path("out"));
        let run = |racer: usize| {
            let copies = has_pruner || racer.is_multiple_of(2);
            let conversion = sandbox.convert(&[&INPUT[..], if copies { &["--out", "out"] } else { &[] }].concat());
            assert!(*right == if copies { exported(sandbox) } else { tree(&conversion.class_path) });
            conversion.hit
        };
        let misses = thread::scope(|scope| {
            let racers: Vec<_> = (0..RACERS).map(|racer| scope.spawn(move || run(racer))).collect();
            while has_pruner && !racers.iter().all(|racer| racer.is_finished()) {
                sandbox.succeed(&["cache", "prune", "--all"]);
                thread::sleep(Duration::from_millis(20));
            }
            racers.into_iter().map(|racer| racer.join().unwrap()).filter(|hit| !hit).count()
        });
        assert!(has_pruner || (misses, sandbox.cache_size()) == (1, 1), "{misses} conversions in round {round}");
    }
}

#[test]
fn a_few_kills_leave_no_wrong_class_directory() {
    kill_at_random(6);
}

#[test]
fn racing_processes_convert_once_and_get_the_same_classes() {
    race(3);
}

#[test]
#[ignore = "long"]
fn endurance_of_200_kills() {
    kill_at_random(200);
}

#[test]
#[ignore = "long"]
fn endurance_of_30_races() {
    race(30);
}

#[test]
fn a_write_that_fails_leaves_nothing_in_the_cache_and_the_old_jar_in_place() {
    let sandbox = Sandbox::new();
    let with_small_files = |more| tools::after_shell("trap '' XFSZ; ulimit -f 8", &convert(&sandbox, more)).outcome();
    assert_one_error(&with_small_files(&[]).unwrap(), &["error: cannot write to the cache in ", "too large"]);
    assert_eq!(sandbox.cache_size(), 0);

    let right = tree(&sandbox.convert(&INPUT).class_path);
    sandbox.convert(&["libs/Checksums.dll", "--invariant-globalization", "--jar", "jars/a.jar"]);
    let jars = tree(&sandbox.path("jars"));
    assert_one_error(&with_small_files(&["--jar", "jars/a.jar"]).unwrap(), &["a.jar", "too large"]);
    assert!(tree(&sandbox.path("jars")) == jars);

    assert_one_error(&with_small_files(&["--out", "out"]).unwrap(), &["cannot write out", "too large"]);
    convert(&sandbox, &["--out", "out"]).succeed().unwrap();
    assert!(exported(&sandbox) == right);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("cache")).unwrap();
    let on_small_disk = |command: &Command| {
        let script = "mount -t tmpfs -o size=64k none cache || exit 99; \"$@\"; status=$?; ls cache; exit $status";
        tools::through(&["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"], command).outcome()
    };
    // Where the system lets no one mount, the limit on file size above stands in.
    if on_small_disk(&sandbox.command(&["--version"])).is_ok_and(|outcome| outcome.status == 0) {
        let outcome = on_small_disk(&convert(&sandbox, &[])).unwrap();
        assert_one_error(&outcome, &["cannot write to the cache in ", "No space left", "cache prune"]);
    }
}

#[test]
fn a_read_only_cache_gives_hits_and_explains_a_miss() {
    let sandbox = Sandbox::new();
    let classes = sandbox.convert(&INPUT).class_path;
    let change_mode = |mode| Command::new("chmod").args(["-R", mode]).arg(sandbox.path("cache")).succeed().unwrap();
    let is_root = fs::metadata(&classes).unwrap().uid() == 0;
    let run = |mut command: Command| match is_root {
        true => tools::through(&["setpriv", "--bounding-set=-dac_override,-fowner"], &command).outcome().unwrap(),
        false => command.outcome().unwrap(),
    };
    change_mode("a-w");
    let (hit, miss) = (run(convert(&sandbox, &[])), run(convert(&sandbox, &["--runtime-package", "other"])));
    let verified = run(sandbox.command(&["cache", "verify"]));
    change_mode("u+w");
    assert_eq!((hit.stdout.trim_end(), verified.stdout.trim_end()), (classes.to_str().unwrap(), "1 intact, 0 damaged"));
    assert_one_error(&miss, &["cannot write to the cache in ", "Permission denied", "CIL2JVM_CACHE_DIR"]);

    sandbox.write("file", "mine");
    sandbox.refuse(&["convert", INPUT[0], "--cache-dir", "file"], &["cannot write to the cache in ", "file"]);
}

#[test]
fn a_cache_that_vanishes_is_made_again_or_the_error_says_so() {
    let sandbox = Sandbox::new();
    let right = tree(&sandbox.convert(&[&INPUT[..], &["--cache-dir", "other"]].concat()).class_path);
    for moment in ["lock", "staging"] {
        let mut process = start(convert(&sandbox, &["--out", "out"]));
        wait_for(&sandbox, &mut process, moment);
        fs::rename(sandbox.path("cache"), sandbox.path(moment)).unwrap();
        let output = process.wait_with_output().unwrap();
        if output.status.success() {
            assert!(exported(&sandbox) == right);
        } else {
            assert_mentions(&String::from_utf8_lossy(&output.stderr), &["error: ", "cache", "deleted"]);
        }
        assert_mentions(&sandbox.succeed(&["cache", "verify"]), &[" 0 damaged"]);
        assert!(fs::metadata(sandbox.path("cache")).map_or(true, |cache| cache.permissions().mode() & 0o077 == 0));
        let _ = fs::remove_dir_all(sandbox.path("cache"));
    }
}

#[test]
fn inputs_that_change_during_a_conversion_do_not_reach_its_entry() {
    let sandbox = Sandbox::new();
    let right = tree(&sandbox.convert(&[&INPUT[..], &["--cache-dir", "other"]].concat()).class_path);
    let (original, pack) = (sandbox.read(INPUT[0]), fs::read(tools::pack()).unwrap());
    sandbox.write("own.pack", &pack);
    let mut command = convert(&sandbox, &[]);
    command.env("CIL2JVM_PACK", "own.pack");
    let mut process = start(command);
    // The key is known by now.
    wait_for(&sandbox, &mut process, "lock");
    sandbox.change_one_byte(INPUT[0]);
    sandbox.write("own.pack", &pack[..pack.len() / 2]);
    let output = process.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() || message.starts_with("error: own.pack: "), "{}: {message}", output.status);

    assert!(!sandbox.convert(&INPUT).hit);
    sandbox.write(INPUT[0], original);
    let again = sandbox.convert(&INPUT);
    assert!(again.hit == output.status.success() && tree(&again.class_path) == right);
}
