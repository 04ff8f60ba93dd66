//! Projects and packages that the real .NET SDK builds, and `.deps.json`.

use std::fs;
use std::process::Command;

use cil2jvm_tests::feed::Server;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};
use serde_json::json;

use crate::manual::install_fixture;
use crate::sandbox::{Sandbox, assert_mentions, fixture};

/// The SDK keeps to the sandbox, whose `nuget.config` has one folder feed, and calls nobody.
fn confine<'a>(command: &'a mut Command, sandbox: &Sandbox) -> &'a mut Command {
    command.current_dir(sandbox.path("")).env("HOME", sandbox.path("")).env_remove("NUGET_PACKAGES");
    command.env("DOTNET_ROOT", tools::installed("lib/dotnet")).env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false");
    command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
    command.env("no_proxy", "*")
}

#[test]
fn a_project_and_the_package_made_of_it_give_the_same_classes() {
    let sandbox = Sandbox::new();
    install_fixture(&sandbox, "projects", ".");
    sandbox.write("Core/Greeting.cs", fs::read(fixture("Greeting.cs")).unwrap());
    fs::create_dir(sandbox.path("packages")).unwrap();
    let pack = |project: &str, options: &[&str]| {
        let mut dotnet = Command::new(tools::installed("lib/dotnet/dotnet"));
        dotnet.args(["pack", project, "--output", "packages", "--disable-build-servers"]).args(options);
        confine(&mut dotnet, &sandbox).succeed().unwrap();
    };
    let convert = |arguments: &[&str]| {
        let mut command = sandbox.command(&["convert", "--invariant-globalization"]);
        confine(command.args(arguments), &sandbox).outcome().unwrap()
    };
    let visit = |arguments: &[&str]| {
        let conversion = convert(arguments);
        assert_eq!((conversion.status, conversion.stderr.as_str()), (0, ""));
        let mut java = Jdk::Default.tool("java");
        java.args(["-cp", conversion.stdout.trim_end()]).arg(sandbox.path("Visit.java")).succeed().unwrap().stdout
    };

    pack("Core", &[]);
    assert_eq!(visit(&["Shop/Shop.csproj"]), "Hello, customer\n");
    pack("Shop", &["--no-build"]);
    let server = Server::start();
    for id in ["Acme.Greeting", "Acme.Shop"] {
        server.publish(id, "1.0.0", sandbox.read(&format!("packages/{id}.1.0.0.nupkg")));
    }
    assert_eq!(visit(&["--nuget", "Acme.Shop", "--feed", &server.index()]), "Hello, customer\n");
    assert_eq!(visit(&["packages/*Shop*.nupkg"]), "Hello, customer\n");

    sandbox.write("Shop/Shop.cs", "not C#");
    assert_mentions(
        &convert(&["Shop/Shop.csproj"]).stderr,
        &["Shop.csproj: `dotnet build` failed", "Shop.cs(1,", "error CS"],
    );
    let without_sdk = convert(&["Shop/Shop.csproj", "--dotnet-executable", "absent"]);
    assert_mentions(&without_sdk.stderr, &["Shop.csproj: cannot start", "install the .NET SDK"]);
}

#[test]
fn a_deps_file_leads_to_package_folders_and_to_assets_for_unix() {
    let sandbox = Sandbox::new();
    let greet = || sandbox.run(&["run", "libs/App.dll", "--reference", "store", "--", "Ada"]).stdout;
    let library = json!({
        "runtime": { "lib/net8.0/Greeting.dll": {} },
        "runtimeTargets": {
            "runtimes/unix/lib/net8.0/Greeting.dll": { "rid": "unix", "assetType": "runtime" },
            "runtimes/win/lib/net8.0/Greeting.dll": { "rid": "win", "assetType": "runtime" },
        },
    });
    let deps = json!({
        "runtimeTarget": { "name": "net" },
        "targets": { "net": { "Acme.Greeting/1.0.0": library } },
        "libraries": { "Acme.Greeting/1.0.0": { "path": "acme.greeting/1.0.0" } },
    });
    sandbox.write("libs/App.deps.json", format!("\u{feff}// edited by hand\r\n{deps}"));
    sandbox.write("libs/runtimes/win/lib/net8.0/Greeting.dll", "for Windows");
    sandbox.rename("libs/Greeting.dll", "store/acme.greeting/1.0.0/lib/net8.0/Greeting.dll");
    assert_eq!(greet(), "Hello, Ada\n");

    for copy in ["libs/Greeting.dll", "libs/runtimes/unix/lib/net8.0/Greeting.dll"] {
        sandbox.write(copy, sandbox.read("store/acme.greeting/1.0.0/lib/net8.0/Greeting.dll"));
    }
    sandbox.change_one_byte("libs/runtimes/unix/lib/net8.0/Greeting.dll");
    assert_eq!(greet(), "Jello, Ada\n");

    sandbox.write("libs/App.deps.json", "{");
    sandbox.refuse(&["convert", "libs/App.dll"], &["App.deps.json: not valid JSON"]);
}
