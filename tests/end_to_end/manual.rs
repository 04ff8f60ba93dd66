//! The manual's snippets, run as they stand. The pages for Gradle and Maven are run by those tools' tests.

use std::collections::BTreeMap;
use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;

use cil2jvm_tests::feed::{self, Mishap, Server};
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools::{self, Jdk};

use crate::example;
use crate::sandbox::{Sandbox, assert_mentions, tree};

/// Where the manual and the fixtures say that `dist/` is.
const DIST: &str = "/path/to/dist";

const NO_FEEDS: &str = "<configuration><packageSources><clear/></packageSources></configuration>";

pub struct Page {
    /// By the name in a snippet's first line. Snippets of one name are joined.
    pub files: BTreeMap<String, String>,
    pub scripts: Vec<String>,
}

impl Page {
    /// Also gives the sandbox the libraries and the package that the pages speak of, and no feed but those named.
    pub fn install(name: &str, sandbox: &Sandbox) -> Page {
        let text = with_dist(&fs::read_to_string(tools::root().join("docs").join(name)).unwrap());
        let mut page = Page { files: BTreeMap::new(), scripts: Vec::new() };
        for block in text.split("```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("sh", script) => page.scripts.push(script.into()),
                ("text" | "console" | "", _) => {}
                (_, file) => *page.files.entry(file.split_whitespace().nth(1).unwrap().into()).or_default() += file,
            }
        }
        sandbox.write("nuget.config", NO_FEEDS);
        page.files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox.write("libs/NuGet.Versioning.dll", fs::read(tools::sdk("NuGet.Versioning.dll")).unwrap());
        sandbox.write("packages/Acme.Greeting.1.0.0.nupkg", greeting_package(sandbox));
        page
    }
}

pub fn with_dist(text: &str) -> String {
    text.replace(DIST, &tools::root().join("dist").display().to_string())
}

/// Copies a folder of `tests/fixtures/plugins`.
pub fn install_fixture(sandbox: &Sandbox, name: &str, to: &str) {
    for (path, contents) in tree(&tools::fixture("plugins").join(name)) {
        sandbox.write(&format!("{to}/{}", path.display()), with_dist(&String::from_utf8(contents).unwrap()));
    }
}

pub fn greeting_package(sandbox: &Sandbox) -> Vec<u8> {
    feed::package("Acme.Greeting", "1.0.0", "", &[("lib/net8.0/Greeting.dll", &sandbox.read("libs/Greeting.dll"))])
}

/// A shell in which `cil2jvm` and `java` are those under test, and the home folder is the sandbox.
pub fn shell(sandbox: &Sandbox, script: &str) -> Command {
    let cil2jvm = sandbox.command(&[]);
    let folders = Path::new(cil2jvm.get_program()).parent().map(Path::to_owned).into_iter();
    let folders = folders.chain(Jdk::Default.home().map(|home| home.join("bin")));
    let path = env::join_paths(folders.chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut command = Command::new("bash");
    command.args(["-ec", script]).current_dir(sandbox.path("")).env("PATH", path).env("HOME", sandbox.path(""));
    command.envs(cil2jvm.get_envs().filter_map(|(name, value)| Some((name, value?)))).env("no_proxy", "*");
    command
}

#[test]
fn the_command_lines_page_runs() {
    let sandbox = Sandbox::new();
    let page = Page::install("cli.md", &sandbox);
    sandbox.write("vendor/empty.txt", "");
    sandbox.write(
        "Main.java",
        fs::read(tools::root().join("examples/gradle/src/main/java/example/Versions.java")).unwrap(),
    );
    let run = |script: &String| {
        // The program's status is the number of its arguments.
        let status = if script.contains("first second") { 2 } else { 0 };
        let outcome: Outcome = shell(&sandbox, script).outcome().unwrap();
        assert_eq!(outcome.status, status, "{script}{outcome}");
        outcome.stdout
    };
    let output: String = page.scripts.iter().map(run).collect();
    assert_mentions(&output, &[&example::expected_output(), "Hello, second", "\"status\": \"converted\""]);
    assert!(sandbox.path("build/versions/nuget").is_dir() && sandbox.path("cil2jvm-greeting.lock").is_file());
    assert!(sandbox.path("classes/acme/greeting").is_dir());
}

#[test]
fn the_options_page_runs() {
    let sandbox = Sandbox::new();
    Page::install("options.md", &sandbox);
    let report: serde_json::Value = serde_json::from_str(&sandbox.succeed(&["batch", "--json"])).unwrap();
    assert_eq!(report["imports"][0]["assemblies"], serde_json::json!(["Greeting", "NuGet.Versioning"]));
    assert_eq!(report["imports"][0]["classPath"], serde_json::json!(["build/versions.jar"]));
}

#[test]
fn the_nuget_page_runs() {
    let sandbox = Sandbox::new();
    let page = Page::install("nuget.md", &sandbox);
    sandbox.write("nuget.config", NO_FEEDS);
    let classes = shell(&sandbox, &page.scripts[0]).succeed().unwrap().stdout;
    assert!(sandbox.path("greeting.lock").is_file());

    sandbox.write("nuget.config", &page.files["nuget.config"]);
    let server = Server::start();
    server.publish("Acme.Greeting", "1.0.0", greeting_package(&sandbox));
    let is_known = |it: &feed::Request| it.headers.get("authorization").is_some_and(|it| it == "Basic YnVpbGQ6dG9r");
    server.misbehave(move |request| (!is_known(request)).then_some(Mishap::Status(401)));
    let mut command = shell(&sandbox, "cil2jvm convert --nuget Acme.Greeting");
    let from_server = command.env("FEED_URL", server.index()).env("FEED_TOKEN", "tok").succeed().unwrap().stdout;
    assert_eq!(classes, from_server.repeat(2));
}

#[test]
fn the_plugins_are_installed_as_the_manual_says() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    for script in Page::install("maven.md", &sandbox).scripts {
        shell(&sandbox, &script).env("REPOSITORY_URL", &server.address).succeed().unwrap();
    }
    let (built, uploaded) = (tree(&tools::dist("maven")), server.files());
    assert!(tree(&sandbox.path(".m2/repository")) == built);
    assert!(built.iter().all(|(name, contents)| uploaded.get(&format!("/{}", name.display())) == Some(contents)));
}
