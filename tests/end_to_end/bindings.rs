//! Bindings to Java, patches, replacements, and the example that calls a JDK class.

use std::fs;
use std::process::Command;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, copy_tree, fixture};

/// Compiles a fixture for .NET Standard 2.0, against the published attributes.
fn compile(sandbox: &Sandbox, source: &str, output: &str, flags: &[&str]) {
    fs::create_dir_all(sandbox.path(output).parent().unwrap()).unwrap();
    let mut command = Command::new(tools::installed("lib/dotnet/dotnet"));
    command.current_dir(sandbox.path("")).arg(tools::sdk("Roslyn/bincore/csc.dll"));
    for reference in [tools::sdk("ref/netstandard.dll"), tools::dist("lib/Cil2Jvm.Bindings.dll")] {
        command.arg(format!("-r:{}", reference.display()));
    }
    command.args(["-nologo", "-target:library", &format!("-out:{output}")]).args(flags);
    command.arg(fixture("bindings").join(source)).succeed().unwrap();
}

/// Has `vendor/Vendor.dll`, and the program `vendor/Customer.dll` that uses it.
fn vendor() -> Sandbox {
    let sandbox = Sandbox::new();
    compile(&sandbox, "Vendor.cs", "vendor/Vendor.dll", &[]);
    compile(&sandbox, "Customer.cs", "vendor/Customer.dll", &["-target:exe", "-r:vendor/Vendor.dll"]);
    sandbox
}

/// Builds a copy of the C# project in a folder of the checkout into `out/`.
pub fn build_project(sandbox: &Sandbox, folder: &str) {
    sandbox.write("dist/lib/Cil2Jvm.Bindings.dll", fs::read(tools::dist("lib/Cil2Jvm.Bindings.dll")).unwrap());
    copy_tree(&tools::root().join(folder), &sandbox.path(folder));
    let mut command = Command::new(tools::installed("lib/dotnet/dotnet"));
    command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").args(["build", "--disable-build-servers", "--output"]);
    command.arg(sandbox.path("out")).arg(sandbox.path(folder)).succeed().unwrap();
}

#[test]
fn the_example_calls_a_jdk_class() {
    let sandbox = Sandbox::new();
    build_project(&sandbox, "examples/calling-java");
    let outcome = sandbox.run(&["run", "out/CallingJava.dll"]);
    // The digest is the first test vector of FIPS 180.
    let expected = "SHA-256: BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD\n\
        ROT13 MessageDigest not available\n";
    assert_eq!((outcome.status, outcome.stdout.as_str(), outcome.stderr.as_str()), (0, expected, ""));
}

#[test]
fn every_kind_of_member_is_bound() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "Members.cs", "own/Members.dll", &["-target:exe"]);
    let conversion = sandbox.convert(&["own/Members.dll", "--verify-ir", "--invariant-globalization", "--out", "out"]);
    assert!(!conversion.stderr.contains("warning"), "{}", conversion.stderr);
    let mut javac = Jdk::Default.tool("javac");
    javac.args(["--release", "17", "-d"]).arg(sandbox.path("out")).arg(fixture("bindings/Counter.java"));
    javac.succeed().unwrap();
    for jdk in Jdk::under_test() {
        let mut java = jdk.tool("java");
        let outcome = java.current_dir(sandbox.path("")).args(["-cp", "out", "Members$$Code0"]).succeed().unwrap();
        assert_eq!(outcome.stdout, fs::read_to_string(fixture("bindings/Members.txt")).unwrap());
    }
}

#[test]
fn bindings_change_a_library_and_the_framework() {
    let sandbox = vendor();
    compile(&sandbox, "Patches.cs", "own/Patches.dll", &["-r:vendor/Vendor.dll"]);
    let options = ["--bindings", "own/Patches.dll", "--verify-ir", "--invariant-globalization"];
    let outcome = sandbox.command(&["run", "vendor/Customer.dll"]).args(options).succeed().unwrap();
    let expected = "patched\npatched 42 Secret 4 register Spare\n2 register Main Vendor.Till anywhere\n";
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), (expected, ""));

    sandbox.convert(&[&["vendor/Vendor.dll", "--out", "out"][..], &options].concat());
    let listing = Jdk::Default.tool("javap").arg(sandbox.path("out/vendor/Till.class")).succeed().unwrap().stdout;
    assert!(listing.contains("java.lang.String open(vendor.Till$Key)"), "{listing}");
}

#[test]
fn a_replacement_stands_in_for_the_assembly_of_its_name() {
    let sandbox = vendor();
    compile(&sandbox, "Vendor.cs", "own/Vendor.dll", &["-define:REPLACEMENT"]);
    sandbox.rename("own/Vendor.dll", "own/Substitute.dll");
    let first_line = |options: &[&str]| {
        let outcome = sandbox.run(&[&["run", "vendor/Customer.dll", "--invariant-globalization"], options].concat());
        outcome.stdout.lines().next().unwrap_or_default().to_owned()
    };
    assert_eq!(first_line(&[]), "original");
    assert_eq!(first_line(&["--replace", "own/Substitute.dll"]), "replacement");
    let replaced = sandbox.convert(&["vendor/Vendor.dll", "--replace", "own/Substitute.dll"]);
    assert_eq!(replaced.class_path, sandbox.convert(&["own/Substitute.dll"]).class_path);
    let unrelated = ["convert", "libs/App.dll", "--replace", "own/Substitute.dll"];
    sandbox.refuse(&unrelated, &["Substitute.dll", "replaces nothing"]);
}

#[test]
fn a_binding_that_cannot_work_fails_the_build() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "Vendor.cs", "vendor/Vendor.dll", &[]);
    for (symbol, cause) in [
        ("UNMAPPABLE", "is not a concrete exception class"),
        ("MISSING_TYPE", "Faulty: its target Vendor.Gone, Vendor is missing"),
        ("MISSING_METHOD", "match no method: Faulty.Stock"),
        ("TWO_PATCHES", "Faulty.Again patches Vendor.Shop.Stock, which Faulty.Stock patches too"),
        ("WRONG_KIND", "are not the same kind of type"),
        ("BAD_NAME", "\"java util.List\" is not the name of a Java class"),
        ("NO_FORM", "Faulty.Absolute: System.Int32& has no form in Java"),
        ("SUBCLASS", "cannot extend a Java class"),
    ] {
        compile(&sandbox, "Faulty.cs", "own/Faulty.dll", &["-r:vendor/Vendor.dll", &format!("-define:{symbol}")]);
        sandbox.refuse(&["convert", "vendor/Vendor.dll", "--bindings", "own/Faulty.dll"], &["Faulty.dll", cause]);
    }
}
