//! What surrounds the Java API: packages, the sources jar, nullness, and the examples. `cases/java` has the API itself.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::bindings::build_project;
use crate::sandbox::{Sandbox, assert_mentions, copy_tree, fixture, tree};

const NOTES: &str = "out/Acme.Notes.dll";

fn documented_library() -> Sandbox {
    let sandbox = Sandbox::new();
    build_project(&sandbox, "tests/fixtures/java-api/documented");
    sandbox
}

/// A jar that Gradle comes with, such as Kotlin's.
fn gradle_library(prefix: &str) -> PathBuf {
    let starting_with = |folder: &Path, prefix: &str| {
        let mut entries = fs::read_dir(folder).unwrap().flatten();
        entries.find(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).unwrap().path()
    };
    starting_with(&starting_with(&tools::installed("share"), "gradle-").join("lib"), prefix)
}

/// Compiles a client with every warning as an error, and runs it with `more` on its class path.
fn run_client(sandbox: &Sandbox, jdk: Jdk, source: &Path, library: &Path, more: &[PathBuf]) -> String {
    let classes = sandbox.path("client");
    let mut javac = jdk.tool("javac");
    javac.args(["-Xlint:all", "-Werror", "-cp"]).arg(library).arg("-d").arg(&classes).arg(source).succeed().unwrap();
    let class_path = env::join_paths([library, &classes].into_iter().chain(more.iter().map(PathBuf::as_path))).unwrap();
    jdk.tool("java").arg("-cp").arg(class_path).arg(source.file_stem().unwrap()).succeed().unwrap().stdout
}

/// Unpacks a sources jar into `stubs`, and compiles it into `stub-classes` with nothing on the class path.
fn compile_stubs(sandbox: &Sandbox, jar: &str) -> usize {
    let folder = sandbox.path("stubs");
    fs::create_dir_all(&folder).unwrap();
    Jdk::Default.tool("jar").arg("xf").arg(sandbox.path(jar)).current_dir(&folder).succeed().unwrap();
    let sources: Vec<_> =
        tree(&folder).into_keys().filter(|it| it.extension().is_some_and(|it| it == "java")).collect();
    let mut javac = Jdk::Default.tool("javac");
    javac
        .args(["-encoding", "US-ASCII", "-d", "../stub-classes"])
        .args(&sources)
        .current_dir(folder)
        .succeed()
        .unwrap();
    sources.len()
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

#[test]
fn the_stubs_carry_the_documentation_as_text_and_name_what_is_left_out() {
    let sandbox = documented_library();
    let conversion = sandbox.convert(&[NOTES, "--sources-jar", "sources.jar"]);
    assert!(!conversion.stderr.contains("warning"), "{}", conversion.stderr);
    compile_stubs(&sandbox, "sources.jar");
    let stub = text(&sandbox, "stubs/acme/notes/Note.java");
    let expected = text_of_fixture("java-api/Note.expected");
    assert_eq!(stub, expected);
    assert!(!sandbox.path("stub-classes/acme/notes/Injected.class").exists());
    let left_out =
        ["Acme.Notes.Cursor: Java has no form for this kind of type", "Poke(Byte*): Java has no form for Byte*"];
    assert_mentions(&text(&sandbox, "stubs/left-out.txt"), &left_out);

    let constants =
        |library: &Path| run_client(&sandbox, Jdk::Default, &fixture("java-api/Constants.java"), library, &[]);
    assert_eq!(constants(&sandbox.path("stub-classes")), constants(&conversion.class_path));
}

fn text_of_fixture(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

#[test]
fn the_documentation_is_an_input_in_any_form_that_people_save() {
    const XML: &str = "out/Acme.Notes.xml";
    let (sandbox, arguments) = (documented_library(), [NOTES, "--sources-jar", "sources.jar"]);
    assert!(!sandbox.convert(&arguments).hit && sandbox.convert(&arguments).hit);
    let (original, jar) = (text(&sandbox, XML), sandbox.read("sources.jar"));

    sandbox.write(XML, original.replace("Makes a note", "Writes a note"));
    assert!(!sandbox.convert(&arguments).hit && sandbox.read("sources.jar") != jar);
    assert!(sandbox.convert(&[NOTES]).hit, "the classes do not depend on it");

    let saved = format!("\u{feff}{}", original.replace('\n', "\r\n"));
    for bytes in [saved.encode_utf16().flat_map(u16::to_le_bytes).collect(), saved.into_bytes()] {
        sandbox.write(XML, bytes);
        sandbox.convert(&arguments);
        assert!(sandbox.read("sources.jar") == jar);
    }

    let convert = [&["convert"], &arguments[..]].concat();
    sandbox.write(XML, original.replace("</summary>", "</remarks>"));
    sandbox.refuse(&convert, &["Acme.Notes.xml: the XML documentation is malformed at line"]);
    sandbox.write(XML, b"<doc>caf\xe9</doc>");
    sandbox.refuse(&convert, &["Acme.Notes.xml: neither UTF-8 nor UTF-16"]);
    assert!(sandbox.read("sources.jar") == jar);

    fs::remove_file(sandbox.path(XML)).unwrap();
    sandbox.write("own.jar", "the user's");
    sandbox.refuse(&["convert", NOTES, "--sources-jar", "own.jar"], &["own.jar", "will not replace it"]);
}

#[test]
fn nullness_is_annotated_and_needs_no_dependency() {
    let sandbox = documented_library();
    let classes = sandbox.convert(&[NOTES]).class_path;
    for &jdk in Jdk::under_test() {
        let printed =
            run_client(&sandbox, jdk, &fixture("java-api/Nullness.java"), &classes, &[gradle_library("jspecify")]);
        assert_eq!(printed, text_of_fixture("java-api/Nullness.expected"));
    }
}

#[test]
fn completion_offers_nothing_mangled_or_internal() {
    let sandbox = documented_library();
    let classes = sandbox.convert(&[NOTES]).class_path;
    let mut java = Jdk::Default.tool("java");
    let offered = java.arg("-cp").arg(&classes).arg(fixture("java-api/Offered.java")).arg(&classes).succeed().unwrap();
    let expected = "Note: Awkward Last Lowest Small Unknown addChanged draft find get getTitle index oblivious \
        removeChanged search setTitle toInt32\n";
    assert_eq!(offered.stdout, expected);
}

#[test]
fn namespaces_take_the_packages_that_the_options_give() {
    let sandbox = documented_library();
    let options = [NOTES, "--package-prefix", "net", "--packages", "Acme.Notes=com.example.notes"];
    let classes = sandbox.convert(&options).class_path;
    let printed = run_client(&sandbox, Jdk::Default, &fixture("java-api/Packages.java"), &classes, &[]);
    assert_eq!(printed, "Acme.Notes.Export.Printer Other.Thing\n");

    sandbox.write("cil2jvm.toml", text_of_fixture("java-api/packages.toml"));
    sandbox.succeed(&["batch"]);
    assert!(sandbox.path("classes/com/example/notes/Note.class").exists() && sandbox.path("sources.jar").exists());

    sandbox.refuse(
        &["convert", NOTES, "--packages", "Acme.Note=a"],
        &["no named assembly has the namespace \"Acme.Note\""],
    );
    sandbox.refuse(&["convert", NOTES, "--packages", "Acme=a,acme=b"], &["the namespace acme twice"]);
    for package in ["java.acme", "a.int", "../a", ""] {
        sandbox.refuse(&["convert", NOTES, "--package-prefix", package], &["packagePrefix", "not a Java package name"]);
    }
}

#[test]
fn the_example_uses_markdig_and_newtonsoft_json_and_their_stubs_compile() {
    let (sandbox, twin) = (Sandbox::new(), Program::build(&fixture("java-api/ReleaseNotes.cs"), &[]).unwrap());
    copy_tree(&tools::root().join("examples/markdown-and-json"), &sandbox.path(""));
    for library in &twin.libraries {
        fs::copy(library, sandbox.path("libs").join(library.file_name().unwrap())).unwrap();
    }
    sandbox.succeed(&["batch"]);
    let (source, jar) = (sandbox.path("ReleaseNotes.java"), sandbox.path("build/libraries.jar"));
    for &jdk in Jdk::under_test() {
        assert_eq!(run_client(&sandbox, jdk, &source, &jar, &[]), twin.expected().unwrap().stdout);
    }
    assert!(compile_stubs(&sandbox, "build/libraries-sources.jar") > 400);
}

#[test]
#[ignore = "converts Roslyn, which takes minutes"]
fn the_stubs_of_roslyn_compile() {
    let sandbox = Sandbox::new();
    let libraries = ["", ".CSharp"].map(|part| tools::sdk(&format!("Roslyn/bincore/Microsoft.CodeAnalysis{part}.dll")));
    // Without the time limit that other commands have.
    let output = sandbox.command(&["convert", "--sources-jar", "sources.jar"]).args(libraries).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(compile_stubs(&sandbox, "sources.jar") > 700);
}

#[test]
fn the_kotlin_example_uses_properties_operators_and_trailing_lambdas() {
    let (sandbox, example) = (Sandbox::new(), tools::root().join("examples/kotlin"));
    let twin = Program::build(&fixture("java-api/Shopping.cs"), &[example.join("Basket.cs")]).unwrap();
    let classes = sandbox.convert(&[twin.libraries[0].to_str().unwrap(), "--invariant-globalization"]).class_path;
    let class_path = env::join_paths([classes, gradle_library("kotlin-stdlib"), sandbox.path("client")]).unwrap();
    fs::create_dir(sandbox.path("client")).unwrap();

    let parts = [
        "kotlin-compiler-emb",
        "kotlin-stdlib",
        "kotlin-reflect",
        "kotlin-script-r",
        "kotlinx-coroutines",
        "annotations-",
    ];
    let mut kotlinc = Jdk::Default.tool("java");
    kotlinc.arg("-XX:TieredStopAtLevel=1").arg("-cp").arg(env::join_paths(parts.map(gradle_library)).unwrap());
    kotlinc.args(["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-Werror", "-cp"]);
    kotlinc.arg(&class_path).arg("-d").arg(sandbox.path("client")).arg(example.join("Main.kt")).succeed().unwrap();
    let outcome = Jdk::Default.tool("java").arg("-cp").arg(class_path).arg("MainKt").succeed().unwrap();
    assert_eq!(outcome.stdout, twin.expected().unwrap().stdout);
}
