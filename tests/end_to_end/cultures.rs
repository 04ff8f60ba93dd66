//! Where ICU4J comes from, when it is loaded, which culture is current, and satellite assemblies.

use std::fs;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture};

const GERMANY: &str = "-Duser.language=de -Duser.country=DE";
const INVARIANT: &str = "[] -1,234.50 01/01/1970 A a-b b\n";
const GERMAN: &str = "[de-DE] -1.234,50 01.01.1970 A a-b b\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let program = Program::build(&fixture("Prices.cs"), &[]).unwrap();
    assert_eq!(program.expected().unwrap().stdout, INVARIANT);
    copy_tree(program.assembly.parent().unwrap(), &sandbox.path("prices"));
    sandbox
}

fn run(sandbox: &Sandbox, options: &[&str], java_options: &str) -> String {
    let mut command = sandbox.command(&["run", "prices/App.dll"]);
    command.args(options).env("JAVA_TOOL_OPTIONS", java_options).succeed().unwrap().stdout
}

#[test]
fn icu_is_on_the_class_path_and_the_c_locale_does_not_load_it() {
    let sandbox = sandbox();
    let libraries = sandbox.convert(&["prices/App.dll"]).libraries;
    assert!(matches!(&libraries[..], [icu] if icu.ends_with("icu4j.jar") && icu.is_file()), "{libraries:?}");
    assert_eq!(run(&sandbox, &[], GERMANY), GERMAN);

    let log = run(&sandbox, &[], "-verbose:class -Duser.timezone=Europe/Berlin");
    assert_mentions(&log, &[INVARIANT.trim_end(), "java.time.ZoneId"]);
    assert_eq!(log.lines().find(|line| line.contains("com.ibm.icu")), None);
}

#[test]
fn a_jar_holds_icu_and_its_licence() {
    let sandbox = sandbox();
    let conversion = sandbox.convert(&["prices/App.dll", "--jar", "prices.jar"]);
    assert!(conversion.libraries.is_empty());
    let mut java = Jdk::Default.tool("java");
    java.args(GERMANY.split(' ')).arg("-jar").arg(&conversion.class_path);
    assert_eq!(java.succeed().unwrap().stdout, GERMAN);
    let listing = Jdk::Default.tool("jar").arg("tf").arg(&conversion.class_path).succeed().unwrap().stdout;
    assert_mentions(&listing, &["META-INF/LICENSE-app.dotnet.icu4j.txt", "app/dotnet/icu4j/text/Collator.class"]);
    assert!(!listing.contains("com/ibm"), "two jars on one class path would share classes");
}

#[test]
fn invariant_globalization_does_without_it() {
    let sandbox = sandbox();
    assert!(sandbox.convert(&["prices/App.dll", "--invariant-globalization"]).libraries.is_empty());
    assert_eq!(run(&sandbox, &["--invariant-globalization"], GERMANY), INVARIANT);
}

#[test]
fn satellites_translate_as_on_dotnet_and_are_inputs() {
    const GERMAN_SATELLITE: &str = "app/de/NuGet.Versioning.resources.dll";
    let sandbox = Sandbox::new();
    let program = Program::build(&fixture("Translated.cs"), &[]).unwrap();
    copy_tree(program.assembly.parent().unwrap(), &sandbox.path("app"));
    sandbox.convert(&["app/App.dll"]);
    for culture in ["de", "pt-BR", "zh-Hans"] {
        let satellite = format!("{culture}/NuGet.Versioning.resources.dll");
        sandbox.write(&format!("app/{satellite}"), fs::read(tools::sdk(&satellite)).unwrap());
    }
    assert!(!sandbox.convert(&["app/App.dll"]).hit);

    sandbox.write("app/sv/NuGet.Versioning.resources.dll", sandbox.read(GERMAN_SATELLITE));
    assert!(sandbox.convert(&["app/App.dll"]).hit, "a satellite in another culture's folder is none");
    fs::remove_dir_all(sandbox.path("app/sv")).unwrap();

    let expected = Program { assembly: sandbox.path("app/App.dll"), ..program }.run().unwrap().stdout;
    assert_mentions(&expected, &["gültige", "válida"]);
    assert_eq!(sandbox.succeed(&["run", "app/App.dll"]), expected);

    sandbox.write(GERMAN_SATELLITE, &sandbox.read(GERMAN_SATELLITE)[..700]);
    sandbox.refuse(&["convert", "app/App.dll"], &[GERMAN_SATELLITE, "truncated"]);
}
