//! The Gradle plugin, in real Gradle.

use std::fs;
use std::sync::{Mutex, PoisonError};

use cil2jvm_tests::build_tools::{self, Build, Release, TestKit};
use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::feed::Server;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

use crate::example;
use crate::manual::{Page, greeting_package, install_fixture};
use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture, tree};

/// All tests share one daemon of each release.
fn attempt(release: Release, sandbox: &Sandbox, project: &str, arguments: &str) -> Build {
    static KIT: Mutex<Option<TestKit>> = Mutex::new(None);
    let mut kit = KIT.lock().unwrap_or_else(PoisonError::into_inner);
    let arguments = format!("--warning-mode=fail --configuration-cache {arguments}");
    let (project, cache, arguments) =
        (sandbox.path(project), sandbox.path("cache"), Vec::from_iter(arguments.split(' ')));
    kit.get_or_insert_with(|| TestKit::start().unwrap()).run(release, &project, &cache, &arguments).unwrap()
}

#[track_caller]
fn build(sandbox: &Sandbox, project: &str, arguments: &str) -> String {
    let Build { succeeded, log, .. } = attempt(Release::Newest, sandbox, project, arguments);
    assert!(succeeded, "{log}");
    log
}

#[track_caller]
fn refuse(sandbox: &Sandbox, project: &str, arguments: &str, parts: &[&str]) {
    let Build { succeeded, log, .. } = attempt(Release::Newest, sandbox, project, arguments);
    assert!(!succeeded, "{log}");
    assert_mentions(&log, parts);
}

/// Gives a build an empty remote cache, and no local one.
fn share_through(server: &Server, sandbox: &Sandbox, settings: &str) {
    let remote = match settings.ends_with(".kts") {
        true => format!("remote<HttpBuildCache> {{ url = uri(\"{}/cache/\"); isPush = true }}", server.address),
        false => format!("remote(HttpBuildCache) {{ url = '{}/cache/'; push = true }}", server.address),
    };
    let local = if settings.ends_with(".kts") { "local.isEnabled = false" } else { "local.enabled = false" };
    sandbox.write(settings, [sandbox.read(settings), format!("buildCache {{ {local}; {remote} }}").into()].concat());
}

fn install_modules(sandbox: &Sandbox) {
    install_fixture(sandbox, "gradle-modules", "modules");
    for (folder, name) in [("main", "Greet.java"), ("test", "GreetAgain.java")] {
        sandbox.write(
            &format!("modules/client/src/{folder}/java/{name}"),
            fs::read(fixture("plugins").join(name)).unwrap(),
        );
    }
    sandbox.write("libs/NuGet.Versioning.dll", fs::read(tools::sdk("NuGet.Versioning.dll")).unwrap());
}

#[test]
fn the_example_runs_and_a_second_checkout_takes_it_from_a_remote_cache() {
    const PROJECT: &str = "examples/gradle";
    const TWIN: &str = "examples/twin";
    let (sandbox, server) = (Sandbox::new(), Server::start());
    example::install(&sandbox, PROJECT, &["settings.gradle.kts", "build.gradle.kts"]);
    share_through(&server, &sandbox, "examples/gradle/settings.gradle.kts");
    copy_tree(&sandbox.path(PROJECT), &sandbox.path(TWIN));
    let expected = example::expected_output();

    assert_mentions(&build(&sandbox, PROJECT, "--build-cache run"), &[":dotnetImport SUCCESS", &expected]);
    assert!(sandbox.convert(&["examples/gradle/libs/NuGet.Versioning.dll"]).hit, "the CLI has the plugin's key");
    assert_mentions(
        &build(&sandbox, TWIN, "--build-cache jar"),
        &[":dotnetImport FROM_CACHE", ":compileJava FROM_CACHE"],
    );
    example::assert_jar_runs(&sandbox, "examples/twin/build/libs/versions.jar");
    let log = build(&sandbox, TWIN, "--build-cache jar");
    assert!(log.contains("Reusing configuration cache") && !log.contains(" SUCCESS\n"), "{log}");

    sandbox.write("examples/twin/libs/NuGet.Versioning.dll", "text");
    refuse(&sandbox, TWIN, "--build-cache jar", &["NuGet.Versioning.dll: not a .NET assembly"]);
    fs::remove_file(sandbox.path("examples/twin/libs/NuGet.Versioning.dll")).unwrap();
    refuse(&sandbox, TWIN, "--build-cache jar", &["NuGet.Versioning.dll: no such file"]);
}

#[test]
fn isolated_projects_with_their_own_class_loaders_share_a_class_path() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    install_modules(&sandbox);
    share_through(&server, &sandbox, "modules/settings.gradle");
    let options = "--build-cache --parallel -Dorg.gradle.unsafe.isolated-projects=true";
    let run = |tasks: &str| build(&sandbox, "modules", &format!("{options} {tasks}"));

    let log = run("greet installDist publish");
    assert_mentions(&log, &["Hello, Signer 1.2", "warning[unsupported-pinvoke]"]);
    let loaders: Vec<_> = log.lines().filter(|line| line.starts_with("plugin class ")).collect();
    assert!(loaders.len() == 2 && loaders[0] != loaders[1], "{log}");
    let (client, library) = ("modules/client/build/install/client/lib/client.jar", "library-1.0.jar");
    assert_eq!(tree(&sandbox.path("modules/client/build/install/client/lib")).len(), 2);
    example::assert_jars_greet(&sandbox, &[client, &format!("modules/client/build/install/client/lib/{library}")]);
    example::assert_jars_greet(&sandbox, &[client, &format!("modules/published/example/library/1.0/{library}")]);

    let revised = Program::build(&fixture("Hello.cs"), &[fixture("plugins/revised/Greeting.cs")]).unwrap();
    fs::copy(&revised.libraries[0], sandbox.path("libs/Greeting.dll")).unwrap();
    fs::remove_file(sandbox.path("libs/Greeting.pdb")).unwrap();
    // The build script never names a PDB or a dependency, yet they are inputs.
    fs::remove_file(sandbox.path("libs/Checksums.pdb")).unwrap();
    let outcomes = [":library:dotnetImport SUCCESS", ":dotnetImportChecksums SUCCESS", ":dotnetImportTest UP_TO_DATE"];
    let log = run("greet");
    assert_mentions(&log, &outcomes);
    assert_mentions(&log, &["Welcome, Signer", ":client:compileJava UP_TO_DATE", ":client:compileTestJava UP_TO_DATE"]);

    let log = run(":client:clean dotnetImportChecksums");
    assert_mentions(&log, &[":dotnetImportChecksums FROM_CACHE", "warning[unsupported-pinvoke]"]);
    refuse(&sandbox, "modules", "--build-cache -Pstrict dotnetImportChecksums", &["error[unsupported-pinvoke]"]);
}

#[test]
fn the_oldest_gradle_builds_the_modules_too() {
    let sandbox = Sandbox::new();
    install_modules(&sandbox);
    let log = attempt(Release::Oldest, &sandbox, "modules", "greet").log;
    assert_mentions(&log, &["Hello, Signer 1.2", "warning[unsupported-pinvoke]", "BUILD SUCCESSFUL"]);
    let report = String::from_utf8(sandbox.read("modules/build/reports/problems/problems-report.html")).unwrap();
    assert!(report.contains("unsupported-pinvoke"));
}

#[test]
fn the_manuals_page_builds_and_follows_gradles_proxy_and_offline_mode() {
    let sandbox = Sandbox::new();
    let page = Page::install("gradle.md", &sandbox);
    build(&sandbox, "", "testClasses");
    assert!(sandbox.path("build/classes/dotnet/main/acme/clr").is_dir());
    assert!(sandbox.path("build/classes/dotnet/pricingImport/acme/greeting/Greeter.class").is_file());
    assert!(sandbox.path("cil2jvm-pricing.lock").is_file());

    let (feed, proxy) = (Server::start(), Server::start());
    feed.publish("Acme.Greeting", "1.0.0", greeting_package(&sandbox));
    feed.files().into_iter().for_each(|(path, contents)| proxy.put(&path, contents));
    sandbox.write(
        "build.gradle.kts",
        page.files["build.gradle.kts"].replace("\"packages\"", &format!("{:?}", feed.index())),
    );
    refuse(&sandbox, "", "--offline testClasses", &["acme.greeting 1.0.0: no such package; offline"]);
    let port = proxy.address.rsplit(':').next().unwrap();
    let properties = format!("Host=127.0.0.1 Port={port} User=ada Password=hunter2");
    let properties: String = properties.split(' ').map(|it| format!("-Dhttp.proxy{it} ")).collect();
    let log = build(&sandbox, "", &format!("{properties}-Dhttp.nonProxyHosts=none testClasses"));
    assert_mentions(&log, &[":dotnetImportPricing UP_TO_DATE"]);
    assert!(feed.take_requests().is_empty() && proxy.take_requests()[0].headers.contains_key("proxy-authorization"));
    let written = tree(&sandbox.path("build/dotnet/pricingImport")).into_values();
    assert!(!written.into_iter().any(|contents| String::from_utf8_lossy(&contents).contains("hunter2")));
}

#[test]
fn an_ide_cancels_a_conversion_and_syncs_classes_sources_and_problems() {
    let sandbox = Sandbox::new();
    install_fixture(&sandbox, "ide", "project");
    sandbox.write("project/Large.dll", fs::read(tools::sdk("Roslyn/bincore/Microsoft.CodeAnalysis.dll")).unwrap());
    let mut ide = build_tools::gradle_client("Ide").unwrap();
    ide.arg(Release::Newest.home_of("gradle"))
        .arg(sandbox.path("project"))
        .env("CIL2JVM_CACHE_DIR", sandbox.path("cache"));
    let shown = ide.succeed().unwrap().stdout;
    assert_mentions(&shown, &["the task ended by itself\ncancelled\n", "problem unsupported-pinvoke: "]);
    assert_mentions(
        &shown,
        &["idea classes Signer", "idea sources Signer", "eclipse classes Signer", "eclipse sources"],
    );
    assert!(!sandbox.succeed(&["cache", "list"]).contains("CodeAnalysis"));
}
