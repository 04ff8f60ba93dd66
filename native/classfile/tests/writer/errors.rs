//! Mistakes and limits come back as errors that name the method.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

fn failure(build: impl FnOnce(&mut Code)) -> ErrorKind {
    let method = static_method("broken", "(I)V", |code| {
        build(code);
        code.ret(None);
    });
    let checked = method.code.as_ref().unwrap().check().unwrap_err();
    assert!(method.listing().contains("// error: "));
    let written = class("Main", vec![method]).write().unwrap_err();
    assert!(written.to_string().starts_with("Main.broken(I)V"), "{written}");
    assert_eq!(checked.kind, written.kind);
    written.kind
}

fn message(methods: Vec<Method>) -> String {
    class("Main", methods).write().unwrap_err().to_string()
}

#[test]
fn limits_of_the_format() {
    assert_eq!(failure(|code| code.string(&"\0".repeat(32_768))), ErrorKind::StringTooLong(65_536));
    assert_eq!(failure(|code| (0..65_535).for_each(|_| code.op(Op::Nop))), ErrorKind::CodeTooLarge(65_536));
    assert_eq!(failure(|code| code.store(65_534, &Long)), ErrorKind::TooMany("locals"));
    let widest = format!("({}I)V", "J".repeat(127));
    let call = |code: &mut Code| code.invoke(Invoke::Virtual, method("Main", "wide", &widest));
    assert_eq!(failure(call), ErrorKind::TooManyParameters(256));
    assert!(class("Main", vec![static_method("wide", &widest, |code| code.ret(None))]).write().is_ok());
    assert!(message(vec![Method::new(access::ABSTRACT, "wide", descriptor(&widest), None)]).contains("256 slots"));
}

#[test]
fn pool_overflow_names_the_method_that_does_not_fit() {
    let methods = (0..4).map(|number| {
        static_method(&format!("part{number}"), "()V", |code| {
            for value in 0..10_000 {
                code.long((number + 1) * 100_000 + value);
                code.pop(&Long);
            }
            code.ret(None);
        })
    });
    assert_eq!(message(methods.collect()), "Main.part3()V: the constant pool needs more than 65534 entries");
}

#[test]
fn unusable_locals() {
    assert_eq!(failure(|code| code.load(1, &Int)), ErrorKind::UnusableLocal(1));
    let conflict = |code: &mut Code| {
        let join = code.new_label();
        code.load(0, &Int);
        code.branch(Jump::Eq, join);
        code.float(0.0);
        code.store(0, &Float);
        code.bind(join);
        code.load(0, &Int);
    };
    assert_eq!(failure(conflict), ErrorKind::UnusableLocal(0));
    let torn = |code: &mut Code| {
        code.long(0);
        code.store(1, &Long);
        code.int(0);
        code.store(2, &Int);
        code.load(1, &Long);
    };
    assert_eq!(failure(torn), ErrorKind::UnusableLocal(1));
}

#[test]
fn misused_operands() {
    let run = |ops: &[Op]| failure(|code| ops.iter().for_each(|&op| code.op(op))).to_string();
    assert_eq!(run(&[Op::Iconst0, Op::Iadd]), "the operand stack underflows");
    assert_eq!(run(&[Op::Lconst0, Op::Ineg]), "expected Int, found Long");
    assert_eq!(run(&[Op::Lconst0, Op::Dup]), "expected a whole value, found half of a Long or Double");
    let growing = |code: &mut Code| {
        let head = code.new_label();
        code.bind(head);
        code.int(0);
        code.jump(head);
    };
    assert_eq!(failure(growing).to_string(), "stacks of 0 and 1 slots meet");
}

#[test]
fn misused_labels() {
    let with_label = |build: fn(&mut Code, Label)| {
        let kind = failure(|code| {
            let label = code.new_label();
            build(code, label);
        });
        kind.to_string()
    };
    assert!(with_label(|code, label| code.jump(label)).contains("never bound"));
    assert!(with_label(|code, label| code.handler(label, label, label, None)).contains("never bound"));
    assert!(with_label(|code, label| (0..2).for_each(|_| code.bind(label))).contains("bound twice"));
    assert!(with_label(|code, label| code.switch(vec![(1, label); 2], label)).contains("two cases"));
    assert!(failure(|code| code.jump(Code::new(&[]).new_label())).to_string().contains("never bound"));
}

#[test]
fn invalid_declarations() {
    let empty = |name: &str, text: &str| static_method(name, text, |code| code.ret(None));
    assert_eq!(message(vec![empty("twice", "()V"); 2]), "Main.twice()V: the member is declared twice");
    assert!(message(vec![empty("<Run>b__0", "()V")]).contains("not a valid name"));
    assert!(message(vec![empty("test", "()I")]).contains("expected ireturn, found return"));
    assert!(message(vec![Method { access: 0, ..empty("test", "()V") }]).contains("do not match the receiver"));
    assert!(message(vec![static_method("test", "()V", |_| {})]).contains("falls off the end"));
    let mut code = Code::constructor(&[JType::class("Main")]);
    code.ret(None);
    assert!(message(vec![Method::new(0, "<init>", descriptor("()V"), Some(code))]).contains("returns before"));
    let fields = vec![Field::new(0, "twice", Int); 2];
    assert_eq!(Class { fields, ..class("Main", vec![]) }.write().unwrap_err().kind, ErrorKind::DuplicateMember);
}
