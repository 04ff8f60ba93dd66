//! Bad input gets one error that names the file and the cause, and leaves nothing in the cache.

use std::fs;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

use crate::sandbox::{Sandbox, assert_mentions};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, input: &str, cause: &str) {
    sandbox.refuse(&["convert", input, "--out", "out"], &[input, cause]);
    sandbox.refuse(&["run", input], &[input, cause]);
    assert_eq!(sandbox.cache_size(), 0);
    assert!(!sandbox.path("out").exists());
}

/// `Greeting.dll` without the CLI header that makes a PE32 file managed (ECMA-335 II.25.2.3.3).
pub fn native_image(sandbox: &Sandbox) -> Vec<u8> {
    let mut image = sandbox.read("libs/Greeting.dll");
    let optional_header = u32::from_le_bytes(image[0x3c..0x40].try_into().unwrap()) as usize + 24;
    image[optional_header + 208..][..8].fill(0);
    image
}

#[test]
fn a_missing_file() {
    assert_refused(&Sandbox::new(), "Absent.dll", "no such file");
}

#[test]
fn a_glob_that_matches_nothing() {
    assert_refused(&Sandbox::new(), "libs/Absent*.dll", "no .dll or .exe file");
}

#[test]
fn a_native_library() {
    let sandbox = Sandbox::new();
    sandbox.write("Native.dll", native_image(&sandbox));
    assert_refused(&sandbox, "Native.dll", "native DLL");
}

#[test]
fn a_file_that_is_not_pe() {
    let sandbox = Sandbox::new();
    for contents in ["", "<html>Not found</html>"] {
        sandbox.write("Page.dll", contents);
        assert_refused(&sandbox, "Page.dll", "not a PE file");
    }
}

#[test]
fn a_truncated_file() {
    let sandbox = Sandbox::new();
    let image = sandbox.read("libs/Greeting.dll");
    for length in [200, image.len() / 2, image.len() - 1] {
        sandbox.write("Short.dll", &image[..length]);
        assert_refused(&sandbox, "Short.dll", "truncated");
    }
}

#[test]
fn a_truncated_dependency() {
    let sandbox = Sandbox::new();
    sandbox.write("libs/Greeting.dll", &sandbox.read("libs/Greeting.dll")[..1000]);
    sandbox.refuse(&["convert", "libs/App.dll"], &["Greeting.dll", "truncated"]);
    assert_eq!(sandbox.cache_size(), 0);
}

#[test]
fn a_reference_assembly() {
    let sandbox = Sandbox::new();
    fs::copy(tools::reference_assemblies().join("System.Collections.dll"), sandbox.path("Api.dll")).unwrap();
    assert_refused(&sandbox, "Api.dll", "reference assembly");
}

#[test]
fn two_assemblies_of_one_name() {
    let sandbox = Sandbox::new();
    sandbox.write("Other.dll", sandbox.read("libs/Greeting.dll"));
    sandbox.change_one_byte("Other.dll");
    sandbox.refuse(&["convert", "libs/Greeting.dll", "Other.dll"], &["Greeting.dll", "Other.dll", "second assembly"]);
}

#[test]
fn a_missing_reference_folder() {
    Sandbox::new().refuse(&["convert", "libs/App.dll", "--reference", "absent"], &["absent"]);
}

#[test]
fn a_damaged_runtime_config() {
    let sandbox = Sandbox::new();
    sandbox.write("libs/App.runtimeconfig.json", "{");
    sandbox.refuse(&["convert", "libs/App.dll"], &["App.runtimeconfig.json", "not valid JSON"]);
}

#[test]
fn a_damaged_platform_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.pack", "not a pack");
    let outcome = sandbox.command(&["convert", "libs/App.dll"]).env("CIL2JVM_PACK", "bad.pack").outcome().unwrap();
    assert_eq!(outcome.status, 1);
    assert_mentions(&outcome.stderr, &["error: bad.pack: "]);
}
