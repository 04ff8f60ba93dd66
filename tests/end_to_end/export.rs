//! `--out` and `--jar`.

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::Jdk;

use crate::sandbox::{Sandbox, assert_mentions};

#[test]
fn out_replaces_what_it_wrote_and_keeps_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("out/acme/notes.txt", "mine");
    assert_eq!(sandbox.convert(&["libs/Greeting.dll", "--out", "out"]).class_path, sandbox.path("out"));
    assert!(sandbox.path("out/acme/greeting/Greeter.class").exists());

    sandbox.convert(&["libs/Checksums.dll", "--out", "out"]);
    assert!(sandbox.path("out/acme/checksums/Signer.class").exists());
    assert!(!sandbox.path("out/acme/greeting").exists());
    assert_eq!(sandbox.read("out/acme/notes.txt"), b"mine");
}

#[test]
fn the_users_own_files_are_never_replaced() {
    let sandbox = Sandbox::new();
    for (option, destination, file) in
        [("--out", "out", "out/acme/greeting/Greeter.class"), ("--jar", "a.jar", "a.jar")]
    {
        sandbox.write(file, "mine");
        sandbox.refuse(&["convert", "libs/Greeting.dll", option, destination], &[file, "will not replace"]);
        assert_eq!(sandbox.read(file), b"mine");
    }
}

#[test]
fn the_output_carries_the_notice_of_dotnet() {
    let sandbox = Sandbox::new();
    sandbox.convert(&["libs/Greeting.dll", "--out", "out"]);
    let notice = String::from_utf8(sandbox.read("out/META-INF/NOTICE-dotnet-Greeting.txt")).unwrap();
    assert_mentions(&notice, &[".NET Foundation", "Permission is hereby granted"]);
}

#[test]
fn the_jar_of_a_program_runs_and_is_reproducible() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    let jar = sandbox.convert(&["libs/App.dll", "--jar", "app.jar"]).class_path;
    let outcome = Jdk::Default.tool("java").arg("-jar").arg(jar).arg("Ada").outcome().unwrap();
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, "Hello, Ada\n"), "{outcome}");

    other.convert(&["libs/Greeting.dll", "--jar", "new/other.jar"]);
    other.convert(&["libs/App.dll", "--jar", "new/other.jar"]);
    assert!(sandbox.read("app.jar") == other.read("new/other.jar"));
}
