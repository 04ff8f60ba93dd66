//! `run`, `inspect`, `batch` and usage.

use std::fs;
use std::process::Command;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools;

use crate::sandbox::{Sandbox, assert_mentions, copy_tree};

#[test]
fn the_version_is_the_workspaces() {
    assert_eq!(Sandbox::new().succeed(&["--version"]), format!("cil2jvm {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_has_status_2() {
    let sandbox = Sandbox::new();
    let wrong: [&[&str]; 5] = [
        &[],
        &["convert"],
        &["convert", "libs/App.dll", "--out", "a", "--jar", "b"],
        &["convert", "libs/App.dll", "--threads", "0"],
        &["inspect", "libs/App.dll", "Main", "--form", "x86"],
    ];
    for arguments in wrong {
        assert_eq!(sandbox.run(arguments).status, 2, "{arguments:?}");
    }
}

#[test]
fn run_passes_on_arguments_streams_and_status() {
    let outcome = Sandbox::new().run(&["run", "libs/App.dll", "--", "Ada Lovelace", "--help"]);
    assert_eq!(outcome.stdout, "Hello, Ada Lovelace\nHello, --help\n", "{outcome}");
    assert_eq!((outcome.status, outcome.stderr.as_str()), (2, "done\n"));
}

#[test]
fn run_explains_a_library_and_a_missing_jvm() {
    let sandbox = Sandbox::new();
    sandbox.refuse(&["run", "libs/Greeting.dll"], &["Greeting.dll", "no entry point"]);
    let outcome = sandbox.command(&["run", "libs/App.dll"]).env("JAVA_HOME", sandbox.path("absent")).outcome().unwrap();
    assert_eq!(outcome.status, 1);
    assert_mentions(&outcome.stderr, &["cannot start", "JAVA_HOME"]);
}

#[test]
fn inspect_lists_each_form() {
    let sandbox = Sandbox::new();
    for (form, expected) in [("cil", "ldstr"), ("ir", "Greet"), ("jvm", "areturn")] {
        let listing = sandbox.succeed(&["inspect", "libs/Greeting.dll", "Greeter.Greet", "--form", form]);
        assert_mentions(&listing, &[expected]);
    }
    sandbox.refuse(&["inspect", "libs/Greeting.dll", "Greeter.Absent"], &["Greeter.Absent"]);
}

#[test]
fn batch_converts_every_import_although_one_fails() {
    let sandbox = Sandbox::new();
    let imports = r#"
        [[import]]
        name = "broken"
        assemblies = ["Absent.dll"]

        [[import]]
        name = "greeting"
        assemblies = ["../libs/Greet*.dll"]
        runtimePackage = "acme.clr"
        out = "classes"
    "#;
    sandbox.write("config/cil2jvm.toml", format!("\u{feff}{}", imports.replace('\n', "\r\n")));
    for state in ["greeting  converted", "greeting  cached"] {
        let outcome = sandbox.run(&["batch", "config/cil2jvm.toml"]);
        assert_eq!(outcome.status, 1);
        assert_mentions(&outcome.stdout, &["broken    failed", state]);
        assert_mentions(&outcome.stderr, &["Absent.dll: no such file", "1 of 2 imports failed"]);
    }
    assert!(sandbox.path("config/classes/acme/clr").is_dir());
}

#[test]
fn batch_reports_as_json_and_shows_a_hit_the_warnings_of_its_miss() {
    let sandbox = Sandbox::new();
    sandbox.rename("libs/Checksums.dll", "bücher 2/Checksums.DLL");
    let import = "[[import]]\nassemblies = ['bücher 2/Checksums.DLL']\ninvariantGlobalization = true\n";
    sandbox.write("cil2jvm.toml", format!("cacheDir = 'own cache'\n{import}name = 'lax'\n"));
    let report = || serde_json::from_str::<serde_json::Value>(&sandbox.run(&["batch", "--json"]).stdout).unwrap();
    let miss = &report()["imports"][0];
    assert_eq!([&miss["status"], &miss["warnings"][0]["code"]], ["converted", "unsupported-pinvoke"]);
    assert!(miss["classPath"][0].as_str().unwrap().contains("own cache"));

    sandbox.write("cil2jvm.toml", format!("cacheDir = 'own cache'\n{import}{import}strict = true\n"));
    let imports = &report()["imports"];
    assert_eq!([&imports[0]["status"], &imports[1]["status"]], ["cached", "failed"]);
    assert_eq!(imports[0]["warnings"], miss["warnings"]);
    assert_mentions(imports[1]["error"].as_str().unwrap(), &["error[unsupported-pinvoke]"]);
}

#[test]
fn batch_names_the_line_of_a_mistake() {
    let sandbox = Sandbox::new();
    let mistakes = [
        ("[[import]]\nassemblys = []", "line 2: unknown option `assemblys`; the nearest is `assemblies`"),
        (
            "[[import]]\n\nruntime-package = 'a'",
            "line 3: unknown option `runtime-package`; the nearest is `runtimePackage`",
        ),
        ("[[imports]]", "line 1: unknown option `imports`; the nearest is `import`"),
        ("[import]", "line 1: each import starts with [[import]]"),
        ("strict = true", "line 1: `strict` belongs in an [[import]] table"),
        ("[[import]]\noffline = true", "line 2: `offline` belongs at the top"),
        ("[[import]]\nstrict = 'yes'", "line 2: invalid type"),
        ("[[import]]\nnuget = ['A']\n[[import]]\nnuget = ['B']", "two imports write to cil2jvm.lock"),
    ];
    for (text, message) in mistakes {
        sandbox.write("cil2jvm.toml", text);
        sandbox.refuse(&["batch", "--offline"], &["cil2jvm.toml: ", message]);
    }
}

#[test]
fn completions_know_the_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(&sandbox.succeed(&["completions", shell]), &["batch", "runtime-package"]);
    }
}

#[cfg(unix)]
#[test]
fn dist_works_when_moved_and_through_a_link() {
    let sandbox = Sandbox::new();
    copy_tree(&tools::dist("lib"), &sandbox.path("moved/lib"));
    fs::create_dir(sandbox.path("moved/bin")).unwrap();
    // A file that this process had open for writing could be busy in a child of another test.
    Command::new("cp").arg(tools::dist("bin/cil2jvm")).arg(sandbox.path("moved/bin")).succeed().unwrap();
    std::os::unix::fs::symlink("moved/bin/cil2jvm", sandbox.path("link")).unwrap();

    let mut command = Command::new(sandbox.path("link"));
    command.env_clear().current_dir(sandbox.path("")).args(["convert", "libs/Greeting.dll", "--cache-dir", "cache"]);
    command.succeed().unwrap();

    fs::remove_dir_all(sandbox.path("moved/lib")).unwrap();
    assert_mentions(&command.outcome().unwrap().stderr, &["platform pack is not at", "CIL2JVM_PACK"]);
}
