//! Files that are unusual but ordinary: they convert, or the message says what they are.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, fixture, tree};

const INVARIANT: &str = "--invariant-globalization";
const CLI_HEADER_START: &[u8] = &[72, 0, 0, 0, 2, 0, 5, 0];

fn mono(path: &str) -> PathBuf {
    tools::root().join(".tools/mono").join(path)
}

/// Compiles with Mono's own C# compiler, which is older than Roslyn, for .NET Framework.
fn mcs(sandbox: &Sandbox, options: &[&str], sources: &[&str]) {
    let mut command = Command::new(mono("bin/mcs"));
    command.current_dir(sandbox.path("")).args(options).args(sources.iter().map(|name| fixture(name)));
    command.succeed().unwrap();
}

fn position(bytes: &[u8], pattern: &[u8]) -> usize {
    bytes.windows(pattern.len()).position(|window| window == pattern).unwrap()
}

#[track_caller]
fn assert_verifies(sandbox: &Sandbox, input: &Path) {
    sandbox.write("alone/Input.dll", fs::read(input).unwrap());
    let conversion = sandbox.convert(&["alone/Input.dll", INVARIANT]);
    assert!(!conversion.stderr.contains("invalid-il"), "{}", conversion.stderr);
    assert!(tools::verify_classes(Jdk::Default, &conversion.class_path).unwrap() > 0);
}

#[test]
fn programs_from_an_old_compiler_run_when_strong_named_and_for_any_processor() {
    let sandbox = Sandbox::new();
    Command::new(mono("bin/sn")).arg("-k").arg(sandbox.path("key.snk")).succeed().unwrap();
    for options in [
        ["-platform:x86", "-sdk:2", "-keyfile:key.snk"],
        ["-platform:anycpu32bitpreferred", "-keyfile:key.snk", "-delaysign+"],
        ["-platform:x64", "-sdk:4", "-optimize+"],
    ] {
        mcs(&sandbox, &[&options[..], &["-out:Old.exe"]].concat(), &["odd/Old.cs", "odd/Version1.cs"]);
        assert_eq!(sandbox.succeed(&["run", "Old.exe", INVARIANT]), "version 1\n1 4 9 \n", "{options:?}");
    }
}

#[test]
fn a_signed_library_and_a_ready_to_run_one_convert() {
    let sandbox = Sandbox::new();
    let (signed, precompiled) = (tools::installed("powershell/Json.More.dll"), tools::sdk("NuGet.Versioning.dll"));
    let contains = |path, text: &[u8]| fs::read(path).unwrap().windows(text.len()).any(|window| window == text);
    assert!(contains(&signed, b"Code Signing") && contains(&precompiled, b"RTR\0"));
    assert_verifies(&sandbox, &signed);
    assert_verifies(&sandbox, &precompiled);
}

/// Merging tools leave references to the merged assembly itself, and tables that do not claim to be sorted.
#[test]
fn a_merged_assembly_runs() {
    let sandbox = Sandbox::new();
    let mut image = fs::read(Program::build(&fixture("odd/Merged.il"), &[]).unwrap().assembly).unwrap();
    let name = position(&image, b"#~\0");
    let offset = u32::from_le_bytes(image[name - 8..name - 4].try_into().unwrap()) as usize;
    let tables = position(&image, b"BSJB") + offset;
    image[tables + 16..][..8].fill(0);
    image[name + 1] = b'-';
    sandbox.write("App.dll", image);
    assert_eq!(sandbox.succeed(&["run", "App.dll", INVARIANT]), "42\n");
}

#[test]
#[cfg(unix)]
fn obfuscated_names_run_and_give_files_that_any_disk_can_hold() {
    let sandbox = Sandbox::new();
    crate::limits::assemble(&sandbox, "odd/Obfuscated.il");
    let expected = Program::build(&sandbox.path("Expanded.il"), &[]).unwrap().expected().unwrap();
    let outcome = sandbox.run(&["run", "App.dll", INVARIANT]);
    assert_eq!((outcome.stdout, outcome.stderr), (expected.stdout, expected.stderr));

    // Without an entry point it is a library, and its public types get a Java API.
    let mut image = sandbox.read("App.dll");
    let entry_point = position(&image, &CLI_HEADER_START[..6]) + 20;
    image[entry_point..][..4].fill(0);
    sandbox.write("App.dll", image);
    let out = sandbox.convert(&["App.dll", INVARIANT, "--out", "deep/er/out"]).class_path;
    tools::verify_classes(Jdk::Default, &out).unwrap();
    let names: Vec<_> = tree(&out).into_keys().map(|name| name.to_str().unwrap().to_lowercase()).collect();
    assert_eq!(tree(&sandbox.path("deep")).len(), names.len());
    assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len());
    for name in names {
        let is_device = name.split('/').any(|part| matches!(part.trim_end_matches(".class"), "aux" | "con"));
        assert!(name.len() < 600 && !is_device && !name.contains(['*', '?', ':']), "{name}");
    }
}

#[test]
fn names_of_resources_and_assemblies_never_become_paths() {
    let sandbox = Sandbox::new();
    sandbox.write("data", "contents");
    mcs(&sandbox, &["-out:zzzzzzzOld.exe", "-resource:data,../../../escaped"], &["odd/Old.cs", "odd/Version1.cs"]);
    let mut image = sandbox.read("zzzzzzzOld.exe");
    while image.windows(7).any(|window| window == b"zzzzzzz") {
        let name = position(&image, b"zzzzzzz");
        image[name..][..7].copy_from_slice(b"/../../");
    }
    sandbox.write("Old.exe", image);
    let before = tree(&sandbox.path(""));
    let out = sandbox.convert(&["Old.exe", INVARIANT, "--out", "a/b/c/out"]).class_path;
    let ours = tree(&out).len() + tree(&sandbox.path("cache")).len();
    assert_eq!(tree(&sandbox.path("")).len(), before.len() + ours);
}

#[test]
fn converting_runs_none_of_the_code() {
    let sandbox = Sandbox::new();
    sandbox.write("App.dll", fs::read(Program::build(&fixture("odd/Eager.cs"), &[]).unwrap().assembly).unwrap());
    sandbox.convert(&["App.dll", INVARIANT]);
    assert!(!sandbox.path("ran").exists());
    sandbox.succeed(&["run", "App.dll", INVARIANT]);
    assert!(sandbox.path("ran").exists());
}

#[test]
fn a_stale_or_windows_pdb_is_ignored_with_a_warning_and_a_damaged_one_is_an_error() {
    let (sandbox, input) = (Sandbox::new(), ["libs/Greeting.dll", INVARIANT]);
    let pdb = sandbox.read("libs/Greeting.pdb");
    fs::remove_file(sandbox.path("libs/Greeting.pdb")).unwrap();
    let without = sandbox.convert(&input).class_path;
    for (contents, reason) in [(sandbox.read("libs/App.pdb"), "stale"), (b"Microsoft C/C++ MSF 7.00".into(), "Windows")]
    {
        sandbox.write("libs/Greeting.pdb", contents);
        let conversion = sandbox.convert(&input);
        assert_mentions(&conversion.stderr, &["warning[ignored-pdb]: libs/Greeting.pdb", reason]);
        assert_eq!(conversion.class_path, without);
    }

    let mut unreadable_blobs = pdb.clone();
    unreadable_blobs[position(&pdb, b"#Blob") - 4..][..4].copy_from_slice(&[4, 0, 0, 0]);
    for contents in [&pdb[..pdb.len() / 2], b"<html>", &unreadable_blobs] {
        sandbox.write("libs/Greeting.pdb", contents);
        sandbox.refuse(&["convert", input[0]], &["libs/Greeting.pdb: damaged", "remove it"]);
    }
}

#[test]
fn of_two_versions_of_a_dependency_the_first_found_is_used_and_reported() {
    let sandbox = Sandbox::new();
    for version in ["1", "2"] {
        fs::create_dir(sandbox.path(version)).unwrap();
        mcs(
            &sandbox,
            &["-target:library", &format!("-out:{version}/Library.dll")],
            &[&format!("odd/Version{version}.cs")],
        );
    }
    mcs(&sandbox, &["-out:Old.exe", "-reference:2/Library.dll"], &["odd/Old.cs"]);
    let run = |folders: &[&str]| {
        let references = folders.iter().flat_map(|&folder| ["--reference", folder]);
        sandbox.command(&["run", "Old.exe", INVARIANT]).args(references).succeed().unwrap()
    };
    assert_eq!(run(&["2"]).stderr, "");
    let (newer, older) = (run(&["2", "1"]), run(&["1", "2"]));
    assert!(newer.stdout.starts_with("version 2") && older.stdout.starts_with("version 1"));
    let choice =
        "warning[version-conflict]: Library 2.0.0.0 is used, from 2/Library.dll; 1/Library.dll has version 1.0";
    assert_mentions(&newer.stderr, &[choice]);
    assert_mentions(&older.stderr, &["Library 1.0.0.0 is used", "Old was built against version 2.0.0.0"]);
}

#[test]
fn native_programs_and_mixed_mode_say_what_to_pass_instead() {
    const SIGNATURE_START: &[u8] = &[0x8b, 0x12, 0x02, 0xb9, 0x6a, 0x61, 0x20, 0x38];
    let sandbox = Sandbox::new();
    for host in ["AppHostTemplate/apphost", "DotnetTools/dotnet-format/shims/net10.0/win-x64/dotnet-format.exe"] {
        let mut image = fs::read(tools::sdk(host)).unwrap();
        sandbox.write("Host.exe", &image);
        sandbox.refuse(&["run", "Host.exe"], &["Host.exe: a native app host", "pass the .dll"]);

        let (offset, manifest) = (position(&image, SIGNATURE_START) - 8, image.len() as u64);
        image[offset..][..8].copy_from_slice(&manifest.to_le_bytes());
        sandbox.write("Single.exe", [image, sandbox.read("libs/App.dll")].concat());
        sandbox.refuse(&["convert", "Single.exe"], &["Single.exe: a single-file bundle", "PublishSingleFile"]);
    }

    let mut image = sandbox.read("libs/Greeting.dll");
    let flags = position(&image, CLI_HEADER_START) + 16;
    image[flags] = 0;
    sandbox.write("Mixed.dll", image);
    sandbox.refuse(&["convert", "Mixed.dll"], &["Mixed.dll: a mixed-mode (C++/CLI) assembly", "IL only"]);
}
