//! Ill-formed IL fails its own method and nothing else.

use std::fs;

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, fixture};

const SOUND: [&str; 2] = ["Sound", "Main"];

#[test]
fn each_invalid_method_gets_a_diagnostic_and_the_rest_runs() {
    let (sandbox, source) = (Sandbox::new(), fixture("Invalid.il"));
    sandbox.write("App.dll", fs::read(Program::build(&source, &[]).unwrap().assembly).unwrap());
    let conversion = sandbox.convert(&["App.dll", "--verify-ir", "--invariant-globalization"]);
    tools::verify_classes(Jdk::Default, &conversion.class_path).unwrap();
    let blamed: Vec<_> =
        conversion.stderr.split("warning[invalid-il]").skip(1).filter_map(|it| it.lines().nth(1)).collect();
    let text = fs::read_to_string(source).unwrap();
    let methods = text
        .lines()
        .filter(|line| line.contains(".method"))
        .filter_map(|line| line.split('(').next()?.rsplit(' ').next());
    let wrong: Vec<_> = methods
        .filter(|name| blamed.iter().any(|it| it.ends_with(&format!(".{name}"))) == SOUND.contains(name))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?} in:\n{}", conversion.stderr);
    assert_mentions(
        &sandbox.succeed(&["run", "App.dll", "--invariant-globalization"]),
        &["sound\n", "the evaluation stack is empty"],
    );
}

/// Overwrites bytes of a real program's method bodies, which lie between its CLI header and its metadata.
#[test]
fn scrambled_bodies_convert_to_classes_that_verify() {
    const BODIES: usize = 0x250;
    const SPACING: usize = 23;
    let sandbox = Sandbox::new();
    let program = Program::build(&tools::root().join("tests/cases/language/exception-filters.cs"), &[]).unwrap();
    let original = fs::read(program.assembly).unwrap();
    let metadata = original.windows(4).position(|window| window == b"BSJB").unwrap();
    for round in 0..4 {
        let mut image = original.clone();
        (BODIES + round..metadata).step_by(SPACING).for_each(|offset| image[offset] = (offset * 31 / SPACING) as u8);
        sandbox.write("App.dll", image);
        let conversion = sandbox.convert(&["App.dll", "--verify-ir", "--invariant-globalization"]);
        assert_mentions(&conversion.stderr, &["warning[invalid-il]"]);
        tools::verify_classes(Jdk::Default, &conversion.class_path).unwrap();
    }
}
