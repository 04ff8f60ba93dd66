//! Assemblies and PDBs with a few bytes changed go through the whole converter, under a cap on memory. Each gives
//! classes that verify, or an error that names the file. `scripts/endurance` runs the long test.
#![cfg(unix)]

use std::fs;
use std::ops::Range;
use std::path::Path;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, fixture};

/// Changes bytes among the method bodies and tables, where few are spare. Heaps, mostly of names, get every fourth.
fn mutant(original: &[u8], seed: u64) -> Vec<u8> {
    const BODIES: usize = 0x250;
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_vec());
    let find = |pattern: &[u8]| original.windows(pattern.len()).position(|window| window == pattern);
    let number = |at: usize| u32::from_le_bytes(original[at..at + 4].try_into().unwrap()) as usize;
    let root = find(b"BSJB").unwrap();
    // II.24.2.2: a stream's offset and size come before its name.
    let stream = |name| find(name).map(|at| root + number(at - 8)..root + number(at - 8) + number(at - 4)).unwrap();
    let regions =
        [stream(b"#~\0"), stream(b"#~\0"), stream(b"#Blob\0"), if root == 0 { 0..bytes.len() } else { BODIES..root }];
    let region = &regions[random.usize(..regions.len())];
    for _ in 0..random.u8(1..5) {
        let byte = &mut bytes[random.usize(region.clone())];
        *byte = [*byte ^ 1 << random.u8(..8), byte.wrapping_add(1), byte.wrapping_sub(1), 0][random.usize(..4)];
    }
    bytes
}

/// What is wrong with the outcome, or else whether the mutant was refused.
fn judge(sandbox: &Sandbox, file: &str) -> Result<bool, String> {
    let arguments = ["convert", "in/App.dll", "--invariant-globalization", "--verify-ir", "--threads", "1"];
    let outcome = tools::with_memory_cap(&sandbox.command(&arguments)).outcome().map_err(|error| error.to_string())?;
    let is_refusal = outcome.stderr.starts_with("error: ") && outcome.stderr.lines().count() == 1;
    match outcome.status {
        1 if is_refusal && outcome.stderr.contains(file) && !outcome.stderr.contains("cannot be written") => Ok(true),
        0 => tools::verify_classes(Jdk::Default, Path::new(outcome.stdout.trim_end()))
            .map(|_| false)
            .map_err(|error| error.to_string()),
        _ => Err(outcome.to_string()),
    }
}

/// Returns how many were refused. A mutant that fails is kept in `build/mutants/`.
fn convert_mutants(assembly: &Path, file: &str, seeds: Range<u64>) -> usize {
    let sandbox = Sandbox::new();
    sandbox.write("in/App.dll", fs::read(assembly).unwrap());
    let original = fs::read(assembly.with_extension(Path::new(file).extension().unwrap())).unwrap();
    let (mut refused, mut failures) = (0, 0);
    for seed in seeds.clone() {
        let bytes = mutant(&original, seed);
        sandbox.write(&format!("in/{file}"), &bytes);
        match judge(&sandbox, file) {
            Ok(is_refused) => refused += usize::from(is_refused),
            Err(failure) => {
                let kept = tools::root().join(format!("build/mutants/{}-{seed}-{file}", original.len()));
                fs::create_dir_all(kept.parent().unwrap()).and_then(|()| fs::write(&kept, bytes)).unwrap();
                println!("{}: {failure:.600}", kept.display());
                failures += 1;
            }
        }
        let _ = fs::remove_dir_all(sandbox.path("cache"));
    }
    println!("{} mutants of {}: {refused} refused, {failures} failures", seeds.count(), assembly.display());
    assert_eq!(failures, 0);
    refused
}

fn varied() -> std::path::PathBuf {
    Program::build(&fixture("Varied.cs"), &[]).unwrap().assembly
}

#[test]
fn a_few_damaged_assemblies_and_pdbs() {
    assert!((1..10).contains(&convert_mutants(&varied(), "App.dll", 0..10)));
    convert_mutants(&varied(), "App.pdb", 0..4);
}

#[test]
#[ignore = "long"]
fn endurance_of_damaged_fixtures() {
    convert_mutants(&varied(), "App.dll", 0..400);
    convert_mutants(&varied(), "App.pdb", 0..30);
}

#[test]
#[ignore = "long"]
fn endurance_of_a_damaged_library() {
    convert_mutants(&tools::sdk("NuGet.Versioning.dll"), "App.dll", 0..100);
}
