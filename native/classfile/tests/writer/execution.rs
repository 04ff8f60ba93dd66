//! Control flow and frames.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

fn pad(code: &mut Code, bytes: usize) {
    (0..bytes).for_each(|_| code.op(Op::Nop));
}

fn return_int(code: &mut Code, value: i32) {
    code.int(value);
    code.ret(Some(&Int));
}

#[test]
fn a_loop_over_wide_locals_crosses_far_branches() {
    let build = |code: &mut Code| {
        let [head, done] = labels(code);
        code.long(0);
        code.store(300, &Long);
        code.int(0);
        code.store(65_534, &Int);
        code.bind(head);
        code.load(0, &Int);
        code.branch(Jump::Le, done);
        pad(code, 40_000);
        code.load(300, &Long);
        code.long(-7);
        code.op(Op::Ladd);
        code.store(300, &Long);
        code.increment(65_534, 1000);
        code.increment(0, -1);
        code.jump(head);
        code.bind(done);
        code.load(300, &Long);
        code.op(Op::L2i);
        code.load(65_534, &Int);
        code.op(Op::Iadd);
        code.ret(Some(&Int));
        assert!(code.check().unwrap() <= code.estimated_size());
    };
    assert_eq!(evaluate(build, &[0, 3]), [0, 2979]);
}

#[test]
fn widening_one_branch_can_widen_another() {
    let build = |code: &mut Code| {
        let [near, far] = labels(code);
        code.int(9);
        code.load(0, &Int);
        code.branch(Jump::Lt, near);
        code.load(0, &Int);
        code.branch(Jump::Gt, far);
        pad(code, 32_767 - 7);
        code.bind(near);
        pad(code, 10);
        code.op(Op::Ineg);
        code.bind(far);
        code.ret(Some(&Int));
    };
    assert_eq!(evaluate(build, &[-1, 0, 1]), [-9, -9, 9]);
}

#[test]
fn switches_dispatch_at_every_alignment() {
    let sets: [&[i32]; 5] = [&[3, 1, 0], &[i32::MAX, 0, i32::MIN], &[i32::MAX - 1, i32::MAX], &[i32::MIN], &[]];
    let arguments = [i32::MIN, -1, 0, 1, 2, 3, 4, i32::MAX - 1, i32::MAX];
    for (padding, keys) in sets.into_iter().enumerate() {
        let build = |code: &mut Code| {
            let default = code.new_label();
            let cases: Vec<_> = keys.iter().map(|&key| (key, code.new_label())).collect();
            pad(code, padding);
            code.load(0, &Int);
            code.switch(cases.clone(), default);
            for (key, label) in cases.into_iter().chain([(77, default)]) {
                code.bind(label);
                return_int(code, key);
            }
        };
        assert_eq!(evaluate(build, &arguments), arguments.map(|key| if keys.contains(&key) { key } else { 77 }));
    }
}

#[test]
fn entries_that_share_a_handler_give_it_a_throwable() {
    let build = |code: &mut Code| {
        let [start, end, shared, outer] = labels(code);
        code.bind(start);
        code.int(12);
        code.load(0, &Int);
        code.op(Op::Idiv);
        code.new_array(&Int);
        code.op(Op::Arraylength);
        code.ret(Some(&Int));
        code.bind(end);
        code.bind(shared);
        code.op(Op::Athrow);
        code.bind(outer);
        code.instance_of("java/lang/ArithmeticException".into());
        code.ret(Some(&Int));
        code.handler(start, start, outer, None);
        code.handler(start, end, shared, Some("java/lang/ArithmeticException".into()));
        code.handler(start, end, shared, Some("java/lang/NegativeArraySizeException".into()));
        code.handler(shared, outer, outer, None);
    };
    assert_eq!(evaluate(build, &[3, 0, -1]), [4, 1, 0]);
}

#[test]
fn references_merge_by_declaration_in_locals_and_to_object_on_the_stack() {
    let sequence = JType::class("java/lang/CharSequence");
    let build = |code: &mut Code| {
        let [otherwise, join] = labels(code);
        code.load(0, &Int);
        code.branch(Jump::Eq, otherwise);
        code.string("four");
        code.store(1, &sequence);
        code.string("kept");
        code.constant(Constant::Class("[I".into()));
        code.jump(join);
        code.bind(otherwise);
        code.new_object("java/lang/StringBuilder".into());
        code.op(Op::Dup);
        code.invoke(Invoke::Special, method("java/lang/StringBuilder", "<init>", "()V"));
        code.store(1, &sequence);
        code.constant(Constant::Null);
        code.string("other");
        code.bind(join);
        code.op(Op::Pop);
        code.invoke(Invoke::Static, method("java/lang/Boolean", "parseBoolean", "(Ljava/lang/String;)Z"));
        code.load(1, &sequence);
        code.invoke(Invoke::Interface, method("java/lang/CharSequence", "length", "()I"));
        code.op(Op::Iadd);
        code.ret(Some(&Int));
    };
    assert_eq!(evaluate(build, &[1, 0]), [4, 0]);
}

#[test]
fn an_uninitialized_object_survives_branches_locals_and_handlers() {
    let builder = "java/lang/StringBuilder";
    let build = |code: &mut Code| {
        let [start, positive, end, caught] = labels(code);
        pad(code, 3);
        code.new_object(builder.into());
        code.op(Op::Dup);
        code.store(1, &JType::class(builder));
        code.bind(start);
        code.load(0, &Int);
        code.load(0, &Int);
        code.branch(Jump::Ne, positive);
        code.op(Op::Pop);
        code.int(40);
        code.bind(positive);
        code.invoke(Invoke::Special, method(builder, "<init>", "(I)V"));
        code.bind(end);
        code.load(1, &JType::class(builder));
        code.invoke(Invoke::Virtual, method(builder, "capacity", "()I"));
        code.ret(Some(&Int));
        code.bind(caught);
        return_int(code, -1);
        code.handler(start, end, caught, None);
    };
    assert_eq!(evaluate(build, &[5, 0, -5]), [5, 40, -1]);
}

#[test]
fn a_constructor_branches_before_and_after_its_super_call() {
    let base = "java/lang/Exception";
    let field = FieldRef { class: "Child".into(), name: "size".into(), ty: Long };
    let mut code = Code::constructor(&[JType::class("Child"), Int]);
    let [zero, join, done] = labels(&mut code);
    code.load(0, &JType::object());
    code.load(1, &Int);
    code.branch(Jump::Eq, zero);
    code.string("some");
    code.jump(join);
    code.bind(zero);
    code.string("none");
    code.bind(join);
    code.invoke(Invoke::Special, method(base, "<init>", "(Ljava/lang/String;)V"));
    code.load(1, &Int);
    code.branch(Jump::Eq, done);
    code.load(0, &JType::object());
    code.long(1 << 40);
    code.put_field(field.clone());
    code.bind(done);
    code.ret(None);
    let mut child = Class::new(access::SUPER, "Child", base);
    child.fields.push(Field::new(0, "size", Long));
    child.methods.push(Method::new(0, "<init>", descriptor("(I)V"), Some(code)));
    let main = program(vec![], |code| {
        for argument in [0, 1] {
            code.new_object("Child".into());
            code.op(Op::Dup);
            code.int(argument);
            code.invoke(Invoke::Special, method("Child", "<init>", "(I)V"));
            code.op(Op::Dup);
            print(code, &JType::object());
            code.get_field(field.clone());
            print(code, &Long);
        }
    });
    assert_eq!(run(&[main, child]), ["Child: none", "0", "Child: some", "1099511627776"]);
}

#[test]
fn a_parameter_may_be_declared_less_exactly_than_in_the_descriptor() {
    let mut code = Code::new(&[JType::object()]);
    let join = code.new_label();
    code.load(0, &JType::object());
    code.branch(Jump::NonNull, join);
    code.constant(Constant::Class(OBJECT.into()));
    code.store(0, &JType::object());
    code.bind(join);
    code.load(0, &JType::object());
    print(&mut code, &JType::object());
    code.ret(None);
    let main = program(vec![Method::new(STATIC, "show", descriptor("(Ljava/lang/String;)V"), Some(code))], |code| {
        code.constant(Constant::Null);
        code.invoke(Invoke::Static, method("Main", "show", "(Ljava/lang/String;)V"));
    });
    assert_eq!(run(&[main]), ["class java.lang.Object"]);
}

#[test]
fn code_may_fill_all_65535_bytes() {
    let build = |code: &mut Code| {
        pad(code, 65_533);
        return_int(code, 5);
        assert_eq!(code.check(), Ok(65_535));
    };
    assert_eq!(evaluate(build, &[0]), [5]);
}
