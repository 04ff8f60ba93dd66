//! Each file in `snapshots/` shows a function before and after one pass. `UPDATE_SNAPSHOTS=1` rewrites the second half.

mod parse;

use std::path::Path;
use std::{env, fs};

use cil2jvm_ir::{Class, FrameClasses, Function, Numbered, Op, Scalar, Symbol, Ty, verify};

use self::parse::parse;

const SEPARATOR: &str = "// becomes\n";

/// The pass may return further functions.
fn check_all(name: &str, pass: impl FnOnce(&mut Function) -> Vec<Function>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/passes/snapshots/{name}.ir"));
    let text = fs::read_to_string(&path).unwrap();
    let (before, expected) = text.split_once(SEPARATOR).unwrap();
    let mut function = parse(before);
    verify(&function).unwrap();
    let others = pass(&mut function);
    let show = |function: &Function| verify(function).map(|()| function.text(&Numbered)).unwrap();
    let actual = [&function].into_iter().chain(&others).map(show).collect::<Vec<_>>().join("\n");
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, [before, SEPARATOR, &actual].concat()).unwrap();
    }
    assert!(actual == expected, "{name} now gives:\n{actual}");
}

fn check(name: &str, pass: impl FnOnce(&mut Function)) {
    check_all(name, |function| {
        pass(function);
        Vec::new()
    });
}

#[test]
fn dead_code() {
    check("dead_code", cil2jvm_ir::remove_dead_code);
}

#[test]
fn forwarding() {
    check("forwarding", |function| cil2jvm_ir::forward_fields(function, |_| true, |_| false));
}

#[test]
fn null_checks() {
    check("null_checks", cil2jvm_ir::remove_null_checks);
}

#[test]
fn redundancy() {
    check("redundancy", |function| {
        cil2jvm_ir::remove_redundancy(function, |op| matches!(op, Op::GetField(field) if field.0 == 0))
    });
}

#[test]
fn scalar_replacement() {
    check("scalar_replacement", |function| assert!(cil2jvm_ir::replace_scalars(function, |_| (Scalar::I8, Ty::Int))));
}

#[test]
fn simplify() {
    check("simplify", cil2jvm_ir::simplify);
}

#[test]
fn sink() {
    check("sink", cil2jvm_ir::sink_allocations);
}

#[test]
fn split() {
    check_all("split", |function| {
        let split =
            cil2jvm_ir::split(function, FrameClasses { numbers: Class(8), references: Class(9) }, 200, |part| {
                Symbol(10 + part)
            });
        *function = split.driver;
        split.parts
    });
}

#[test]
fn ssa() {
    check("ssa", cil2jvm_ir::promote_variables);
}

#[test]
fn tail_recursion() {
    check("tail_recursion", |function| cil2jvm_ir::loop_tail_recursion(function, Symbol(0)));
}

#[test]
fn the_verifier_refuses_a_handler_that_uses_what_its_block_defines() {
    let text = "block0():\njump() block1\nblock1() catch block2:\nv0: int = call function0()\nreturn(v0)\nblock2():\nv1: class3 = caught()\nreturn(v0)";
    assert!(verify(&parse(text)).unwrap_err().contains("does not dominate"));
}
