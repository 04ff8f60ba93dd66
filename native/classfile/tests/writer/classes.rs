//! Attributes, limits and encodings, as `javap` reads them.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

fn assert_shows(class: Class, expected: &[&str]) {
    let classes = [class];
    assert!(run(&classes).is_empty());
    let listing = tool("javap", &["-v", "-p", "Main"], &classes).join(" ");
    let listing = listing.split_whitespace().collect::<Vec<_>>().join(" ");
    for text in expected {
        assert!(listing.contains(text), "{text:?} is not in {listing}");
    }
}

#[test]
fn declarations_carry_their_attributes() {
    let mut identity = static_method("identity", "(Ljava/lang/Object;)Ljava/lang/Object;", |code| {
        let [start, dead, end] = labels(code);
        code.bind(start);
        code.line(6);
        code.line(7);
        code.load(0, &JType::object());
        code.line(8);
        code.ret(Some(&JType::object()));
        code.bind(dead);
        code.line(9);
        code.int(0);
        code.store(1, &Int);
        code.bind(end);
        code.variable(start, end, 0, "value", &JType::object());
        code.variable(start, dead, 0, "value", &JType::object());
        code.variable(start, end, 1, "unused", &Int);
        code.variable(dead, end, 0, "dead", &Int);
    });
    identity.signature = Some("<U:Ljava/lang/Object;>(TU;)TU;".into());
    identity.parameter_names = vec!["value".into()];
    identity.deprecated = true;
    let mut class = program(vec![identity], |_| {});
    class.signature = Some("<T:Ljava/lang/Object;>Ljava/lang/Object;Ljava/lang/Cloneable;".into());
    class.interfaces = vec!["java/lang/Cloneable".into()];
    class.source_file = Some("Main.cs".into());
    class.annotations = vec!["acme/Marker".into()];
    let (inner, outer, simple_name) = ("Main$Part".into(), "Main".into(), "Part".into());
    class.inner_classes = vec![InnerClass { inner, outer, simple_name, access: STATIC }];
    class.fields = vec![Field { constant: Some(Constant::Long(-5)), ..Field::new(STATIC, "LIMIT", Long) }];
    let expected = [
        "major version: 61",
        "class Main<T extends java.lang.Object> extends java.lang.Object implements java.lang.Cloneable",
        "U identity(U)",
        "stack=1, locals=1",
        "LineNumberTable: line 7: 0 line 8: 1 LocalVariableTable:",
        "Signature 0 2 0 value Ljava/lang/Object; MethodParameters: Name Flags value",
        "Deprecated: true",
        "java.lang.Deprecated",
        "acme.Marker",
        "Part=class Main$Part of class Main",
        "ConstantValue: long -5l",
        "SourceFile: \"Main.cs\"",
    ];
    assert_shows(class, &expected);
}

#[test]
fn frames_take_their_compact_forms() {
    fn skip(code: &mut Code, build: impl FnOnce(&mut Code)) {
        let join = code.new_label();
        code.load(0, &Int);
        code.branch(Jump::Eq, join);
        build(code);
        code.bind(join);
    }
    let frames = static_method("frames", "(I)V", |code| {
        for bytes in [1, 70] {
            skip(code, |code| (0..bytes).for_each(|_| code.op(Op::Nop)));
            code.int(0);
            skip(code, |code| (0..bytes).for_each(|_| code.op(Op::Nop)));
            code.op(Op::Pop);
        }
        code.long(0);
        code.store(1, &Long);
        skip(code, |code| code.op(Op::Nop));
        skip(code, |code| {
            code.int(0);
            code.store(2, &Int);
        });
        code.ret(None);
    });
    let expected = [
        "stack=2, locals=3",
        "frame_type = 5 /* same */ frame_type = 69 /* same_locals_1_stack_item */",
        "frame_type = 251",
        "frame_type = 247",
        "frame_type = 252 /* append */ offset_delta = 7 locals = [ long ] frame_type = 250 /* chop */",
    ];
    assert_shows(program(vec![frames], |_| {}), &expected);
}
