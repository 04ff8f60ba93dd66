//! The options `keep` and `trim`, and types that have one name.

use std::fs;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, fixture};

#[test]
fn a_trimmed_member_names_the_pattern_that_keeps_it() {
    let sandbox = Sandbox::new();
    sandbox.write("App.dll", fs::read(Program::build(&fixture("Lookup.cs"), &[]).unwrap().assembly).unwrap());
    let run = |keep: &[&str]| {
        let arguments = ["--", "System.Numerics.BitOperations", "IsPow2", "64"];
        sandbox.run(&[&["run", "App.dll", "--invariant-globalization"], keep, &arguments].concat())
    };
    assert_mentions(&run(&[]).stderr, &["did not survive trimming", "keep = \"System.Numerics.BitOperations"]);
    for pattern in ["System.Numerics.BitOperations", "System.Numerics.BitOperations.IsPow2", "System.Numerics.BitOp*"] {
        assert_eq!(run(&["--keep", pattern]).stdout, "True\n", "{pattern}");
    }
    sandbox.refuse(&["convert", "App.dll", "--keep", "System.Math.Abz"], &["keep", "\"System.Math.Abz\""]);
}

#[test]
fn trim_leaves_out_what_a_dependency_has_to_spare() {
    let sandbox = Sandbox::new();
    let library = tools::sdk("NuGet.LibraryModel.dll").display().to_string();
    let why = |trim: &[&str]| sandbox.run(&[&["why", &library, "FrameworkReducer.ReduceDownwards"], trim].concat());
    assert_eq!((why(&[]).status, why(&["--trim"]).status), (0, 1));
    assert_eq!(sandbox.succeed(&["run", "libs/App.dll", "--trim"]), sandbox.run(&["run", "libs/App.dll"]).stdout);
}

#[test]
fn a_later_assembly_leaves_a_shared_name_to_the_first() {
    let sandbox = Sandbox::new();
    let built = Program::build(&fixture("Lookup.cs"), &[fixture("Twin.cs")]).unwrap();
    sandbox.write("libs/Twin.dll", fs::read(&built.libraries[0]).unwrap());
    let classes = sandbox.convert(&["libs/Greeting.dll", "libs/Twin.dll", "--invariant-globalization"]).class_path;
    for name in ["Greeter", "Greeter_Twin"] {
        assert!(classes.join(format!("acme/greeting/{name}.class")).exists(), "{name}");
    }
    tools::verify_classes(Jdk::Default, &classes).unwrap();
}
