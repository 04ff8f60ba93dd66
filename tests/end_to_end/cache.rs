//! What hits, what misses, and upkeep.

use std::fs;
use std::path::Path;

use cil2jvm_tests::tools;

use crate::sandbox::{Sandbox, assert_mentions, copy_tree, tree};

const GREETING: &[&str] = &["libs/Greeting.dll"];
const GREETER: &str = "acme/greeting/Greeter.class";

#[test]
fn the_same_bytes_at_another_path_hit() {
    let sandbox = Sandbox::new();
    let first = sandbox.convert(GREETING);
    sandbox.rename("libs/Greeting.dll", "élsewhere/Renamed.dll");
    sandbox.rename("libs/Greeting.pdb", "élsewhere/Renamed.pdb");
    let second = sandbox.convert(&["élsewhere/Renamed.dll", "--threads", "3"]);
    assert_eq!((first.hit, second.hit), (false, true));
    assert_eq!(first.class_path, second.class_path);
}

#[test]
fn one_thread_and_many_give_the_same_bytes() {
    let convert = |threads| {
        let sandbox = Sandbox::new();
        fs::copy(tools::sdk("NuGet.Versioning.dll"), sandbox.path("NuGet.Versioning.dll")).unwrap();
        tree(&sandbox.convert(&["NuGet.Versioning.dll", "--threads", threads]).class_path)
    };
    let (one, many) = (convert("1"), convert("8"));
    assert!(one.keys().any(|name| name.ends_with("nuget/versioning/NuGetVersion.class")));
    let mut names = one.keys().chain(many.keys());
    assert_eq!(names.find(|&name| one.get(name) != many.get(name)), None);
}

#[test]
fn an_entry_with_a_missing_changed_or_added_file_is_rebuilt() {
    let sandbox = Sandbox::new();
    let classes = sandbox.convert(GREETING).class_path;
    let intact = tree(&classes);
    let assert_rebuilt = || assert!(!sandbox.convert(GREETING).hit && tree(&classes) == intact);

    fs::remove_file(classes.join(GREETER)).unwrap();
    assert_rebuilt();
    fs::write(classes.join(GREETER), [0xca, 0xfe]).unwrap();
    assert_rebuilt();
    fs::write(classes.with_file_name("manifest.json"), "{").unwrap();
    assert_rebuilt();
    fs::write(classes.join("acme/Stray.class"), "").unwrap();
    assert_rebuilt();
    fs::remove_dir_all(classes.join("acme")).unwrap();
    assert_rebuilt();
    assert!(sandbox.convert(GREETING).hit);
    fs::write(classes.join(GREETER), vec![0; intact[Path::new(GREETER)].len()]).unwrap();
    assert_rebuilt();
    assert_eq!(sandbox.cache_size(), 1);
}

#[test]
fn a_copy_of_the_cache_hits() {
    let sandbox = Sandbox::new();
    sandbox.convert(GREETING);
    copy_tree(&sandbox.path("cache"), &sandbox.path("restored"));
    assert!(sandbox.convert(&["libs/Greeting.dll", "--cache-dir", "restored"]).hit);
}

#[test]
fn an_entry_of_another_format_is_a_miss_and_no_damage() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.convert(GREETING).class_path.with_file_name("manifest.json");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replacen("\"format\":", "\"format\":9", 1)).unwrap();
    assert_mentions(&sandbox.succeed(&["cache", "list"]), &["another version"]);
    assert_eq!((sandbox.succeed(&["cache", "verify"]), sandbox.cache_size()), ("0 intact, 0 damaged\n".into(), 1));
    assert_eq!([sandbox.convert(GREETING).hit, sandbox.convert(GREETING).hit], [false, true]);
}

#[test]
fn a_changed_byte_in_an_entry_is_found_by_verify_and_never_exported() {
    let sandbox = Sandbox::new();
    let class = sandbox.convert(GREETING).class_path.join(GREETER);
    let intact = fs::read(&class).unwrap();
    let damage = || fs::write(&class, vec![0; intact.len()]).unwrap();
    assert_eq!(sandbox.succeed(&["cache", "verify"]), "1 intact, 0 damaged\n");

    damage();
    let exported = sandbox.convert(&["libs/Greeting.dll", "--out", "out"]);
    assert!(!exported.hit && fs::read(exported.class_path.join(GREETER)).unwrap() == intact);

    damage();
    let outcome = sandbox.run(&["cache", "verify"]);
    assert_eq!((outcome.status, sandbox.cache_size()), (1, 0));
    assert_mentions(&outcome.stderr, &["Greeter.class", "changed since it was stored"]);
}

#[test]
fn a_hit_shows_the_warnings_of_the_miss() {
    let sandbox = Sandbox::new();
    for hit in [false, true] {
        let conversion = sandbox.convert(&["libs/Checksums.dll"]);
        assert_eq!(conversion.hit, hit);
        assert_mentions(&conversion.stderr, &["warning[unsupported-pinvoke]: ", "libacme", "\n  reached from "]);
    }
}

#[test]
fn prune_removes_only_its_own_entries() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.succeed(&["cache", "list"]), "");
    sandbox.convert(GREETING);
    sandbox.write("cache/cil2jvm-notes/manifest.json", "mine");
    assert_mentions(&sandbox.succeed(&["cache", "list"]), &["Greeting", "classes"]);

    assert_mentions(&sandbox.succeed(&["cache", "prune"]), &["0 removed"]);
    assert_mentions(&sandbox.succeed(&["cache", "prune", "--all"]), &["1 removed"]);
    assert_eq!(sandbox.cache_size(), 1);
    assert_eq!(sandbox.read("cache/cil2jvm-notes/manifest.json"), b"mine");
}

#[test]
fn the_option_overrides_the_environment_variable() {
    let sandbox = Sandbox::new();
    let classes = sandbox.convert(&["libs/Greeting.dll", "--cache-dir", "other"]).class_path;
    assert!(classes.canonicalize().unwrap().starts_with(sandbox.path("other").canonicalize().unwrap()));
    assert_eq!(sandbox.cache_size(), 0);
}
