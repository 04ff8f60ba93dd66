//! P/Invoke into the system's C library and zlib, against real .NET.

use std::process::Command;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::bindings::build_project;
use crate::sandbox::{Sandbox, assert_mentions, fixture};

fn on_dotnet(sandbox: &Sandbox, assembly: &str) -> String {
    Command::new(tools::installed("lib/dotnet/dotnet")).arg(sandbox.path(assembly)).succeed().unwrap().stdout
}

fn run_on_jdk_25(sandbox: &Sandbox, assembly: &str) -> cil2jvm_tests::process::Outcome {
    let mut command = sandbox.command(&["run", "--verify-ir", assembly]);
    command.env("JAVA_HOME", Jdk::Version25.home().unwrap()).succeed().unwrap()
}

fn has_foreign_functions(jdk: Jdk) -> bool {
    jdk.tool("javap").arg("java.lang.foreign.Linker").outcome().unwrap().status == 0
}

#[test]
fn the_example_calls_zlib() {
    let sandbox = Sandbox::new();
    build_project(&sandbox, "examples/zlib");
    let conversion = sandbox.convert(&["out/Zlib.dll", "--jar", "zlib.jar"]);
    assert_mentions(&conversion.stderr, &["warning[unsupported-pinvoke]: Zlib.crc32", "libz.so.1", "JDK 22 or later"]);
    let run = |jdk: Jdk| jdk.tool("java").arg("-jar").arg(sandbox.path("zlib.jar")).outcome().unwrap();
    let outcome = run(Jdk::Version25);
    assert_eq!((outcome.stdout, outcome.stderr), (on_dotnet(&sandbox, "out/Zlib.dll"), String::new()));
    if !has_foreign_functions(Jdk::Default) {
        let parts = ["PlatformNotSupportedException: Zlib.crc32", "JDK 22 or later; this is JDK "];
        assert_mentions(&run(Jdk::Default).stderr, &parts);
    }
}

#[test]
fn every_kind_of_value_is_marshalled_as_on_dotnet() {
    let sandbox = Sandbox::new();
    build_project(&sandbox, "tests/fixtures/native");
    let outcome = run_on_jdk_25(&sandbox, "out/Native.dll");
    assert_eq!(outcome.stdout, on_dotnet(&sandbox, "out/Native.dll"));
    assert!(!outcome.stderr.contains("WARNING"), "{}", outcome.stderr);
    // An older JDK loads every class, and fails only the calls.
    tools::verify_classes(Jdk::Default, &sandbox.convert(&["--verify-ir", "out/Native.dll"]).class_path).unwrap();
}

#[test]
fn what_dotnet_does_otherwise_fails_with_its_cause() {
    let program = cil2jvm_tests::dotnet::Program::build(&fixture("NativeLimits.cs"), &[]).unwrap();
    let outcome = run_on_jdk_25(&Sandbox::new(), program.assembly.to_str().unwrap());
    let refusal = "Limits.puts calls into \"libc\", but Named cannot be marshalled";
    assert_mentions(&outcome.stderr, &[refusal]);
    assert_mentions(&outcome.stdout, &[refusal, "FormatException: from the callback, after 1 call", "file descriptor"]);
}
