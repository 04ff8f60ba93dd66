//! `--out` and `--jar`.

use std::fs;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::Jdk;

use crate::sandbox::{Sandbox, assert_mentions, tree};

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
fn what_the_user_made_of_our_files_is_theirs() {
    const GREETER: &str = "out/acme/greeting/Greeter.class";
    let (sandbox, arguments) = (Sandbox::new(), ["convert", "libs/Greeting.dll", "--out", "out"]);
    sandbox.succeed(&arguments);
    let written = sandbox.read(GREETER);
    sandbox.write(GREETER, &written[..10]);
    sandbox.write(
        "out/.cil2jvm-files",
        String::from_utf8(sandbox.read("out/.cil2jvm-files")).unwrap().replace('\n', "\r\n"),
    );
    sandbox.succeed(&arguments);
    assert!(sandbox.read(GREETER) == written, "a file that is only cut short is repaired");

    sandbox.write(GREETER, "mine");
    sandbox.refuse(&arguments, &[GREETER, "will not replace"]);
    sandbox.convert(&["libs/Checksums.dll", "--out", "out"]);
    assert_eq!(sandbox.read(GREETER), b"mine");

    let jar = sandbox.convert(&["libs/Checksums.dll", "--jar", "a.jar"]).class_path;
    Jdk::Default
        .tool("jar")
        .arg("uf")
        .arg(jar)
        .arg("-C")
        .arg(sandbox.path("out"))
        .arg("acme/greeting")
        .succeed()
        .unwrap();
    sandbox.refuse(&["convert", "libs/Checksums.dll", "--jar", "a.jar"], &["a.jar", "will not replace"]);
}

#[test]
fn a_refusal_changes_nothing_and_a_link_is_not_written_through() {
    let sandbox = Sandbox::new();
    sandbox.convert(&["libs/Checksums.dll", "--out", "out"]);
    sandbox.write("out/acme/greeting", "a file where a package would go");
    let before = tree(&sandbox.path("out"));
    sandbox.refuse(&["convert", "libs/Greeting.dll", "--out", "out"], &["acme/greeting", "will not replace"]);
    assert!(tree(&sandbox.path("out")) == before);

    let for_build_tool = ["libs/Checksums.dll", "--out", "built", "--file-list", "list"];
    let signer = sandbox.convert(&for_build_tool).class_path.join("acme/checksums/Signer.class");
    sandbox.write("thesis", "mine");
    fs::remove_file(&signer).and_then(|()| fs::hard_link(sandbox.path("thesis"), &signer)).unwrap();
    sandbox.convert(&for_build_tool);
    assert!(sandbox.read("thesis") == b"mine" && fs::read(signer).unwrap().starts_with(&[0xca, 0xfe]));
}

#[test]
fn a_list_of_files_cannot_reach_outside_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.convert(&["libs/Checksums.dll", "--out", "out"]);
    sandbox.write("out/.cil2jvm-files", [&sandbox.read("out/.cil2jvm-files")[..], b"- ../libs/App.dll\n"].concat());
    sandbox.refuse(&["convert", "libs/Checksums.dll", "--out", "out"], &[".cil2jvm-files", "not a list"]);
    assert!(sandbox.path("libs/App.dll").exists());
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
