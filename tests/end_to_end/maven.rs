//! The Maven plugin, in real Maven.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cil2jvm_tests::build_tools::{self, Release};
use cil2jvm_tests::feed::Server;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

use crate::example;
use crate::manual::{Page, greeting_package, install_fixture};
use crate::sandbox::{Sandbox, assert_mentions, fixture, tree};

const PROJECT: &str = "examples/maven";
const LIBRARY: &str = "examples/maven/libs/NuGet.Versioning.dll";

/// A local repository is not safe for two processes that download into it.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
fn run(release: Release, sandbox: &Sandbox, project: &str, arguments: &str, status: i32) -> String {
    let _turn = turn();
    let mut maven = build_tools::maven(release, &sandbox.path(project), &sandbox.path("cache"));
    let outcome = maven.args(arguments.split(' ')).outcome().unwrap();
    assert_eq!(outcome.status, status, "{}{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

fn edit(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    sandbox.write(file, String::from_utf8(sandbox.read(file)).unwrap().replace(from, to));
}

fn install_modules(sandbox: &Sandbox) {
    install_fixture(sandbox, "maven-modules", "modules");
    sandbox.write("modules/client/src/main/java/Greet.java", fs::read(fixture("plugins/Greet.java")).unwrap());
}

#[test]
fn the_example_builds_tests_and_packages() {
    let sandbox = Sandbox::new();
    let build = |arguments, status| run(Release::Newest, &sandbox, PROJECT, arguments, status);
    example::install(&sandbox, PROJECT, &["pom.xml"]);
    sandbox.write("examples/maven/src/test/java/VersionsTest.java", fs::read(fixture("VersionsTest.java")).unwrap());

    assert_mentions(&build("package", 0), &["classes, converted", "Tests run: 2, Failures: 0"]);
    example::assert_jar_runs(&sandbox, "examples/maven/target/versions.jar");
    assert_mentions(&build("compile", 0), &["classes, from the cache", "Nothing to compile"]);

    sandbox.write(LIBRARY, &sandbox.read(LIBRARY)[..4000]);
    assert_mentions(&build("compile", 1), &["NuGet.Versioning.dll: the file is truncated"]);
    let log = build("generate-sources cil2jvm:help -Ddetail -Dcil2jvm.skip", 0);
    assert_mentions(&log, &["Skipping the import", "cil2jvm:test-import", "Globs of assemblies to leave out"]);

    // The old classes go, and the Java that used them is compiled again.
    sandbox.write(LIBRARY, sandbox.read("libs/Checksums.dll"));
    assert_mentions(&build("compile", 1), &["warning[unsupported-pinvoke]", "package nuget.versioning does not exist"]);
    assert!(!sandbox.path("examples/maven/target/classes/nuget").exists());
}

#[test]
fn modules_built_in_parallel_give_reproducible_jars_that_share_no_class() {
    const JARS: [&str; 3] = [
        "modules/client/target/client-1.0.jar",
        "modules/library/target/library-1.0.jar",
        "modules/client/target/stubs.jar",
    ];
    let (sandbox, twin) = (Sandbox::new(), Sandbox::new());
    for sandbox in [&sandbox, &twin] {
        install_modules(sandbox);
        let log = run(Release::Newest, sandbox, "modules", "--threads 2 package", 0);
        assert!(!log.contains("thread-safe"), "{log}");
    }
    example::assert_jars_greet(&sandbox, &JARS[..2]);
    assert!(JARS.iter().all(|jar| sandbox.read(jar) == twin.read(jar)));

    // The execution gives way to another, with another library.
    edit(&sandbox, "modules/library/pom.xml", "<id>greeting", "<id>checksums");
    edit(&sandbox, "modules/library/pom.xml", "Checksums.dll</exclude>", "Greeting.dll</exclude>");
    edit(&sandbox, "modules/library/pom.xml", "runtimePackage>acme.clr</runtimePackage", "bundleIcu>false</bundleIcu");
    let log = run(Release::Newest, &sandbox, "modules", "compile", 1);
    assert_mentions(&log, &["package acme.greeting does not exist"]);
    assert!(!sandbox.path("modules/library/target/classes/acme/clr").exists());
}

#[test]
fn the_oldest_maven_compiles_the_modules_and_names_a_mistyped_option() {
    let sandbox = Sandbox::new();
    install_modules(&sandbox);
    run(Release::Oldest, &sandbox, "modules", "compile", 0);
    assert!(sandbox.path("modules/client/target/classes/Greet.class").is_file());

    edit(&sandbox, "modules/library/pom.xml", "runtimePackage", "runtimePakage");
    let log = run(Release::Oldest, &sandbox, "modules", "compile", 1);
    assert_mentions(
        &log,
        &["library/pom.xml: line 22: unknown option `runtimePakage`; the nearest is `runtimePackage`"],
    );
}

fn install_page(sandbox: &Sandbox) {
    let coordinates = "<groupId>example</groupId><artifactId>manual</artifactId><version>1</version>";
    let snippet = &Page::install("maven.md", sandbox).files["pom.xml"];
    sandbox.write("pom.xml", format!("<project><modelVersion>4.0.0</modelVersion>{coordinates}{snippet}</project>"));
}

#[test]
fn the_manuals_page_builds_and_follows_mavens_proxy() {
    let sandbox = Sandbox::new();
    install_page(&sandbox);
    run(Release::Newest, &sandbox, "", "test-compile", 0);
    assert!(sandbox.path("target/classes/nuget").is_dir() && !sandbox.path("target/classes/acme").exists());
    assert!(sandbox.path("target/test-classes/acme/greeting/Greeter.class").is_file());
    assert!(sandbox.path("cil2jvm-pricing.lock").is_file());

    let (feed, proxy) = (Server::start(), Server::start());
    feed.publish("Acme.Greeting", "1.0.0", greeting_package(&sandbox));
    feed.files().into_iter().for_each(|(path, contents)| proxy.put(&path, contents));
    edit(&sandbox, "pom.xml", "<feed>packages", &format!("<feed>{}", feed.index()));
    let port = proxy.address.rsplit(':').next().unwrap();
    let fields =
        format!("<host>127.0.0.1</host><port>{port}</port><username>ada</username><password>hunter2</password>");
    sandbox.write("settings.xml", format!("<settings><proxies><proxy>{fields}</proxy></proxies></settings>"));
    let log = run(Release::Newest, &sandbox, "", "-o -s settings.xml cil2jvm:test-import@pricing", 1);
    assert_mentions(&log, &["no such package; offline"]);
    let log = run(Release::Newest, &sandbox, "", "-X -s settings.xml cil2jvm:test-import@pricing", 0);
    assert!(!log.contains("hunter2") && feed.take_requests().is_empty());
    assert_eq!(proxy.take_requests()[0].headers["proxy-authorization"], "Basic YWRhOmh1bnRlcjI=");
}

#[cfg(unix)]
#[test]
fn ending_maven_stops_the_conversion_and_leaves_nothing() {
    let (sandbox, _turn) = (Sandbox::new(), turn());
    install_page(&sandbox);
    sandbox
        .write("libs/NuGet.Versioning.dll", fs::read(tools::sdk("Roslyn/bincore/Microsoft.CodeAnalysis.dll")).unwrap());
    let mut maven = build_tools::maven(Release::Newest, &sandbox.path(""), &sandbox.path("cache"));
    let mut maven = maven.arg("compile").stdout(Stdio::null()).spawn().unwrap();
    while sandbox.cache_size() == 0 {
        assert_eq!(maven.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill {}", maven.id())]).succeed().unwrap();
    assert!(!maven.wait().unwrap().success());
    assert!(tree(&sandbox.path("cache")).is_empty() && !sandbox.path("target/classes").exists());
}
