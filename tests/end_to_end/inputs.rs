//! Folders, globs and dependencies.

use std::fs;

use cil2jvm_tests::tools;

use crate::bad_input::native_image;
use crate::sandbox::Sandbox;

#[test]
fn a_folder_and_a_glob_stand_for_their_managed_assemblies() {
    let sandbox = Sandbox::new();
    let listed = sandbox.convert(&["libs/App.dll", "libs/Checksums.dll", "libs/Greeting.dll"]).class_path;
    sandbox.write("libs/Native.dll", native_image(&sandbox));
    for inputs in [&["libs"][..], &["libs/*.dll"], &["li*/**/*.DLL"], &["libs/App.dll", "libs"]] {
        assert_eq!(sandbox.convert(inputs).class_path, listed, "{inputs:?}");
    }
}

#[test]
fn a_dependency_is_found_beside_the_input_before_a_reference_folder() {
    let sandbox = Sandbox::new();
    let beside = sandbox.convert(&["libs/App.dll"]).class_path;
    let with_reference = || sandbox.convert(&["libs/App.dll", "--reference", "other"]).class_path;

    sandbox.rename("libs/Greeting.dll", "other/greeting.DLL");
    sandbox.rename("libs/Greeting.pdb", "other/greeting.pdb");
    assert_eq!(with_reference(), beside);

    sandbox.write("libs/Greeting.dll", sandbox.read("other/greeting.DLL"));
    sandbox.change_one_byte("libs/Greeting.dll");
    assert_eq!(sandbox.run(&["run", "libs/App.dll", "--reference", "other", "--", "Ada"]).stdout, "Jello, Ada\n");
}

#[test]
fn a_missing_dependency_is_no_error_and_its_arrival_is_a_miss() {
    let sandbox = Sandbox::new();
    sandbox.rename("libs/Greeting.dll", "Greeting.dll");
    sandbox.convert(&["libs/App.dll"]);
    sandbox.rename("Greeting.dll", "libs/Greeting.dll");
    assert!(!sandbox.convert(&["libs/App.dll"]).hit);
}

#[test]
fn the_pack_wins_over_a_file_of_the_same_name() {
    let sandbox = Sandbox::new();
    sandbox.convert(&["libs/App.dll"]);
    let runtime = fs::read_dir(tools::installed("lib/dotnet/shared/Microsoft.NETCore.App")).unwrap().next().unwrap();
    fs::copy(runtime.unwrap().path().join("System.Console.dll"), sandbox.path("libs/System.Console.dll")).unwrap();
    assert!(sandbox.convert(&["libs/App.dll"]).hit);
    sandbox.refuse(&["convert", "libs/System.Console.dll"], &["System.Console.dll", "part of .NET"]);
}

#[test]
fn the_runtime_config_sets_invariant_globalization_unless_the_option_does() {
    let sandbox = Sandbox::new();
    let configured = sandbox.convert(&["libs/App.dll"]).class_path;
    let overridden = sandbox.convert(&["libs/App.dll", "--invariant-globalization=false"]).class_path;
    assert_ne!(configured, overridden);

    fs::remove_file(sandbox.path("libs/App.runtimeconfig.json")).unwrap();
    assert_eq!(sandbox.convert(&["libs/App.dll"]).class_path, overridden);
    assert_eq!(sandbox.convert(&["--invariant-globalization", "libs/App.dll"]).class_path, configured);
}
