//! What a conversion warns of, what it keeps quiet about, and `check`.

use std::fs;

use cil2jvm_tests::dotnet::Program;

use crate::sandbox::{Sandbox, assert_mentions, fixture};

fn with_obstacles() -> Sandbox {
    let sandbox = Sandbox::new();
    let libraries = ["Greeting.cs", "Obstacles.cs"].map(fixture);
    let built = Program::build(&fixture("Hello.cs"), &libraries).unwrap();
    sandbox.write("libs/Obstacles.dll", fs::read(&built.libraries[1]).unwrap());
    sandbox
}

#[test]
fn a_conversion_warns_of_what_the_code_asks_for_and_not_of_the_frameworks_dead_ends() {
    let warnings = with_obstacles().convert(&["libs/Obstacles.dll", "--invariant-globalization"]).stderr;
    assert_mentions(&warnings, &["Marshal.GetExceptionCode is part of the CLR", "from Acme.Obstacles.Api.Always ->"]);
    assert!(!warnings.contains("Api.Remote") && !warnings.contains("Api.Plain"), "{warnings}");
}

#[test]
fn check_groups_the_public_methods_by_cause() {
    let report = with_obstacles().succeed(&["check", "libs/Obstacles.dll"]);
    let cause = report.split("\n\n").find(|cause| cause.contains("GetExceptionCode")).unwrap();
    let methods: Vec<_> = cause.lines().filter(|line| line.contains(": Acme.Obstacles.")).collect();
    assert_eq!(
        methods,
        [
            "  always throws: Acme.Obstacles.Api.Always()",
            "  can reach it: Acme.Obstacles.Api.Sometimes(System.Boolean)"
        ]
    );
    assert_mentions(cause, &["reached from Acme.Obstacles.Api.Always ->", "help: "]);
    assert!(!report.contains("Api.Plain") && report.ends_with(" of 4 public methods reach nothing unsupported\n"));
}

#[test]
fn a_newer_target_and_windows_forms_are_named_and_a_missing_assembly_only_once() {
    let sandbox = Sandbox::new();
    sandbox.write("Future.dll", fs::read(Program::build(&fixture("Future.il"), &[]).unwrap().assembly).unwrap());
    let outcome = sandbox.run(&["run", "Future.dll", "--invariant-globalization"]);
    assert_eq!(outcome.status, 0, "{outcome}");
    let expected = [
        "warning[newer-target]: Future was built for .NET 99",
        "warning[windows-only]: Future uses Windows Forms (System.Windows.Forms), which exists only on Windows",
    ];
    assert_mentions(&outcome.stderr, &expected);
    assert_eq!(outcome.stderr.matches("warning[missing-reference]").count(), 1, "{outcome}");
    assert_mentions(&sandbox.succeed(&["check", "Future.dll"]), &expected);
}
