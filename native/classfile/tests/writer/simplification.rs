//! What becomes of jumps and dead code, as the listing shows it.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

fn assert_lists(expected: &[&str], build: impl FnOnce(&mut Code)) {
    let listing = static_method("test", "(I)V", build).listing();
    let mut lines = listing.lines().map(str::trim);
    assert_eq!(lines.next(), Some("public static test(I)V"));
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn a_branch_around_a_jump_is_inverted() {
    assert_lists(&["0: iload 0", "1: ifge 3", "2: nop", "3: return"], |code| {
        let [then, done] = labels(code);
        code.load(0, &Int);
        code.branch(Jump::Lt, then);
        code.jump(done);
        code.bind(then);
        code.op(Op::Nop);
        code.jump(done);
        code.bind(done);
        code.ret(None);
    });
}

#[test]
fn a_branch_that_decides_nothing_discards_its_operands() {
    assert_lists(&["0: iload 0", "1: bipush 9", "2: pop2", "3: return"], |code| {
        let [detour, done] = labels(code);
        code.load(0, &Int);
        code.int(9);
        code.branch(Jump::IntLt, detour);
        code.bind(done);
        code.ret(None);
        code.bind(detour);
        code.jump(done);
    });
}

#[test]
fn a_cycle_of_jumps_stays_a_loop() {
    assert_lists(&["0: goto 0"], |code| {
        let [first, second] = labels(code);
        code.bind(first);
        code.jump(second);
        code.bind(second);
        code.jump(first);
    });
}

#[test]
fn handlers_of_dead_code_go_with_it() {
    assert_lists(&["0: nop", "1: return", "2: athrow", "catch any in 0..2 at 2"], |code| {
        let [start, dead, live, end, unused] = labels(code);
        code.bind(start);
        code.op(Op::Nop);
        code.jump(live);
        code.bind(dead);
        code.op(Op::Iadd);
        code.bind(live);
        code.ret(None);
        code.bind(end);
        code.op(Op::Athrow);
        code.bind(unused);
        code.ret(None);
        code.handler(dead, live, unused, None);
        code.handler(start, end, end, None);
    });
}

#[test]
fn invalid_code_is_listed_as_built_with_its_error() {
    let error = "// error: instruction 2 (ineg): the operand stack underflows";
    assert_lists(&[error, "0: goto 2", "1: nop", "2: ineg", "3: return"], |code| {
        let next = code.new_label();
        code.jump(next);
        code.op(Op::Nop);
        code.bind(next);
        code.op(Op::Ineg);
        code.ret(None);
    });
}
