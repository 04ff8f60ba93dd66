//! The JNI library inside a JVM that lives on, as a build daemon does.

use std::env;
use std::fs;
use std::process::Command;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, fixture, tree};

/// What 400 calls may add to the first 100, in KiB: far less than one conversion uses.
const MEMORY_SLACK: u64 = 24 << 10;

fn host(sandbox: &Sandbox, options: &[&str]) -> Command {
    let version = env!("CARGO_PKG_VERSION");
    let jar = |name| tools::dist(&format!("maven/dev/cil2jvm/{name}/{version}/{name}-{version}.jar"));
    let mut java = Jdk::Default.tool("java");
    // With these, the JVM's own threads and heap are the same from start to end.
    java.args(["-Xint", "-XX:+UseSerialGC", "-Xms48m", "-Xmx48m", "-XX:+AlwaysPreTouch"]).args(options);
    // Otherwise glibc keeps up to 64 MiB of free memory at the top of each arena, which would hide a leak.
    java.env("MALLOC_TRIM_THRESHOLD_", "131072");
    java.arg("-cp").arg(env::join_paths(["cil2jvm-maven-plugin", "cil2jvm-platform"].map(jar)).unwrap());
    java.arg(fixture("plugins/Host.java")).current_dir(sandbox.path(""));
    java
}

#[cfg(target_os = "linux")]
#[test]
fn five_hundred_calls_leak_no_memory_thread_or_file() {
    let sandbox = Sandbox::new();
    sandbox.write("libs/Damaged.dll", &sandbox.read("libs/Greeting.dll")[..1000]);
    sandbox.write("libs/Large.dll", fs::read(tools::sdk("NuGet.Versioning.dll")).unwrap());
    let output = host(&sandbox, &[]).succeed().unwrap().stdout;
    assert_mentions(&output, &["{cancelled=100, done=200, failed=200}"]);

    let numbers = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<u64>>().try_into().unwrap();
    let samples: Vec<[u64; 4]> = output.lines().take(5).map(numbers).collect();
    let [first_threads, first_files, _, first_memory] = samples[0];
    let [threads, files, mappings, memory] = samples[4];
    // The last calls' threads have done their work, but the system may still be taking them down.
    assert!(threads <= first_threads + 10 && files <= first_files && mappings == 0, "{output}");
    assert!(memory <= first_memory + MEMORY_SLACK, "{output}");
    let names = fs::read_dir(sandbox.path("cache")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(
        names.filter(|name| name.to_string_lossy().contains('.')).count(),
        0,
        "locks or staging folders are left"
    );
    assert_eq!(tree(&sandbox.path("home")).len(), 3, "the library, the pack and ICU4J");
}

#[test]
fn an_unsupported_platform_is_named() {
    let outcome = host(&Sandbox::new(), &["-Dos.arch=sparc"]).outcome().unwrap();
    assert_mentions(&outcome.stderr, &["has no native library for ", "-sparc; build the plugins on that platform"]);
}
