//! Cycles, impossible types and inputs past a limit are refused under a cap on memory; large valid inputs run.
//!
//! The first line of each file in `fixtures/limits/` says what is expected of it.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, fixture};

/// Assembles a fixture as `App.dll`. A line `#repeat COUNT TEXT` is written that often, with `{n}` counting from 0 and
/// `{next}` from 1. `{long}` is a name of 5,000 letters, and `{dotted}` a namespace of 2,500 parts. References to the
/// assembly `Self` are turned into ones to `App`, which hides cycles from the assembler.
pub fn assemble(sandbox: &Sandbox, name: &str) {
    let expand = |line: &str| match line.strip_prefix("#repeat ").and_then(|rest| rest.split_once(' ')) {
        Some((count, text)) => (0..count.parse().unwrap())
            .map(|n: u32| text.replace("{n}", &n.to_string()).replace("{next}", &(n + 1).to_string()) + "\n")
            .collect(),
        None => line.to_owned() + "\n",
    };
    let text: String = fs::read_to_string(fixture(name)).unwrap().lines().map(expand).collect();
    let text = text.replace("{long}", &"x".repeat(5000)).replace("{dotted}", &["x"; 2500].join("."));
    sandbox.write("Expanded.il", &text);
    let kind = if text.contains(".entrypoint") { "-exe" } else { "-dll" };
    tools::ilasm().current_dir(sandbox.path("")).args([kind, "-output:App.dll", "Expanded.il"]).succeed().unwrap();
    let mut image = sandbox.read("App.dll");
    if let Some(name) = image.windows(5).position(|window| window == b"Self\0") {
        image[name..][..4].copy_from_slice(b"App\0");
        sandbox.write("App.dll", image);
    }
}

fn check(name: &str) {
    let (sandbox, name) = (Sandbox::new(), format!("limits/{}.il", name.replace('_', "-")));
    let text = fs::read_to_string(fixture(&name)).unwrap();
    let (kind, expected) = text.lines().next().unwrap().split_once(": ").unwrap();
    assemble(&sandbox, &name);
    let options = ["App.dll", "--invariant-globalization", "--threads", "2"];
    let outcome = tools::with_memory_cap(sandbox.command(&["convert"]).args(options)).outcome().unwrap();
    let holds = match kind {
        "// error" => outcome.stderr.starts_with("error: App.dll: ") && outcome.stderr.contains(expected),
        "// warning" => {
            outcome.stderr.contains(expected)
                && tools::verify_classes(Jdk::Default, Path::new(outcome.stdout.trim())).unwrap() > 0
        }
        _ => {
            outcome.status == 0 && sandbox.command(&["run"]).args(options).succeed().unwrap().stdout.trim() == expected
        }
    };
    assert!(holds, "{outcome}");
}

macro_rules! fixtures {
    ($($name:ident)*) => {
        $(#[test] fn $name() { check(stringify!($name)) })*
    };
}

fixtures! {
    base_cycle interface_cycle expanding_base struct_cycle forwarder_cycle
    deep_signature deep_nesting doubling_type doubling_interfaces long_name huge_struct many_instantiations
    real_enum interface_constructor static_invoke misaligned_reference wrong_supertypes
    shared_names too_many_clauses
    many_clauses nested_clauses long_expression deep_stack many_blocks deep_inheritance long_call_chain
    many_locals many_overloads many_constants
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    for name in ["libs/Greeting.pdb", "libs/Greeting.dll"] {
        fs::File::options().append(true).open(sandbox.path(name)).unwrap().set_len((1 << 30) + 1).unwrap();
        let outcome = tools::with_memory_cap(&sandbox.command(&["convert", "libs/Greeting.dll"])).outcome().unwrap();
        assert_eq!(outcome.stderr, format!("error: {name}: larger than the limit of 1 GiB\n"));
    }
}
