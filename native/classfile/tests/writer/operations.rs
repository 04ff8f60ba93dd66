//! Constants, arrays, stack operations and calls.

use crate::java::*;
use cil2jvm_classfile::{JType::*, *};

#[test]
fn numbers_keep_their_bits() {
    let ints = [i32::MIN, -32_769, -32_768, -129, -128, -2, -1, 0, 5, 6, 127, 128, 32_767, 32_768];
    let ints: Vec<i32> = ints.into_iter().chain(100_000..100_300).collect();
    let longs = [i64::MIN, -129, -128, -1, 0, 1, 2, 127, 128];
    let floats = [0.0, -0.0, 1.0, 2.0, 3.0, 0.5, f32::from_bits(0x7fc1_2345), f32::INFINITY];
    let doubles = [0.0, -0.0, 1.0, 2.0, -128.0, 128.0, 0.5, f64::from_bits(0xfff8_0000_0001_2345)];
    let main = program(vec![], |code| {
        for &value in &ints {
            code.constant(Constant::Int(value));
            print(code, &Int);
        }
        for value in longs {
            code.constant(Constant::Long(value));
            print(code, &Long);
        }
        for value in floats {
            code.constant(Constant::Float(value));
            code.invoke(Invoke::Static, method("java/lang/Float", "floatToRawIntBits", "(F)I"));
            print(code, &Int);
        }
        for value in doubles {
            code.constant(Constant::Double(value));
            code.invoke(Invoke::Static, method("java/lang/Double", "doubleToRawLongBits", "(D)J"));
            print(code, &Long);
        }
    });
    let expected = (ints.iter().map(|&value| i64::from(value)).chain(longs))
        .chain(floats.map(|value| (value.to_bits() as i32).into()))
        .chain(doubles.map(|value| value.to_bits() as i64));
    assert_eq!(run(&[main]), expected.map(|value| value.to_string()).collect::<Vec<_>>());
}

#[test]
fn strings_keep_every_code_unit() {
    let strings = [vec![], vec![0, 0x7f, 0x80, 0x7ff, 0x800, 0xdc00, 0xd800, 0xffff], vec![0x800; 21_845]];
    let main = program(vec![], |code| {
        for units in &strings {
            code.constant(Constant::String(units[..].into()));
            code.invoke(Invoke::Virtual, method(OBJECT, "hashCode", "()I"));
            print(code, &Int);
        }
    });
    let hash = |units: Vec<u16>| units.iter().fold(0i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    assert_eq!(run(&[main]), strings.map(|units| hash(units).to_string()));
}

#[test]
fn arrays_of_every_type_are_made_read_and_written() {
    let elements = [Boolean, Byte, Char, Short, Int, Long, Float, Double, JType::string(), Int.array()];
    let main = program(vec![], |code| {
        for element in &elements {
            let (value, join) = (code.new_local(element), code.new_label());
            code.int(1);
            code.new_array(element);
            code.op(Op::Dup);
            code.int(0);
            code.op(Op::Dup2);
            code.array_load(element);
            // The frame at `join` shows the verifier what the writer takes the element for.
            code.int(0);
            code.branch(Jump::Eq, join);
            code.op(Op::Nop);
            code.bind(join);
            code.dup(element);
            code.store(value, element);
            code.array_store(element);
            code.load(value, element);
            code.pop(element);
            code.invoke(Invoke::Virtual, method(OBJECT, "getClass", "()Ljava/lang/Class;"));
            print(code, &JType::object());
        }
    });
    assert_eq!(run(&[main]), elements.map(|element| format!("class [{element}").replace('/', ".")));
}

#[test]
fn stack_operations_move_types_with_values() {
    let (int, float, long) = ((Int, "1"), (Float, "2.0"), (Long, "3"));
    let (double, text) = ((Double, "4.0"), (JType::string(), "five"));
    let cases = [
        (Op::Swap, vec![&int, &float], vec![&float, &int]),
        (Op::DupX1, vec![&int, &float], vec![&float, &int, &float]),
        (Op::DupX2, vec![&long, &text], vec![&text, &long, &text]),
        (Op::Dup2X1, vec![&text, &int, &float], vec![&int, &float, &text, &int, &float]),
        (Op::Dup2X2, vec![&long, &double], vec![&double, &long, &double]),
        (Op::Pop2, vec![&text, &int, &float], vec![&text]),
    ];
    let main = program(vec![], |code| {
        for (op, before, after) in &cases {
            for (ty, _) in before {
                code.constant(match ty {
                    Int => Constant::Int(1),
                    Float => Constant::Float(2.0),
                    Long => Constant::Long(3),
                    Double => Constant::Double(4.0),
                    _ => Constant::string("five"),
                });
            }
            code.op(*op);
            after.iter().rev().for_each(|(ty, _)| print(code, ty));
        }
    });
    let expected: Vec<_> = cases.iter().flat_map(|case| case.2.iter().rev().map(|value| value.1)).collect();
    assert_eq!(run(&[main]), expected);
}

#[test]
fn invoke_dynamic_links_lambdas() {
    let metafactory = method(
        "java/lang/invoke/LambdaMetafactory",
        "metafactory",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;\
         Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)\
         Ljava/lang/invoke/CallSite;",
    );
    let targets = [
        (Invoke::Virtual, method("java/lang/String", "trim", "()Ljava/lang/String;")),
        (Invoke::Special, method("java/lang/Error", "<init>", "(Ljava/lang/String;)V")),
        (Invoke::Interface, method("java/lang/CharSequence", "length", "()I")),
        (Invoke::Static, method("java/lang/Boolean", "parseBoolean", "(Ljava/lang/String;)Z")),
        (Invoke::Virtual, method("java/lang/String", "trim", "()Ljava/lang/String;")),
    ];
    let erased = "(Ljava/lang/Object;)Ljava/lang/Object;";
    let main = program(vec![], |code| {
        for (invoke, target) in targets {
            let arguments = vec![
                BootstrapArgument::MethodType(descriptor(erased)),
                BootstrapArgument::MethodHandle(invoke, target),
                BootstrapArgument::MethodType(descriptor("(Ljava/lang/String;)Ljava/lang/Object;")),
            ];
            code.invoke_dynamic(metafactory.clone(), arguments, "apply", descriptor("()Ljava/util/function/Function;"));
            code.string(" a");
            code.invoke(Invoke::Interface, method("java/util/function/Function", "apply", erased));
            print(code, &JType::object());
        }
    });
    assert_eq!(run(&[main]), ["a", "java.lang.Error:  a", "2", "false", "a"]);
}

/// `javap` names each opcode, and the verifier checks the operands that the mnemonic promises.
#[test]
fn arithmetic_opcodes_match_their_names() {
    use Op::*;
    let groups: [(&str, &[Op]); 22] = [
        ("(II)I", &[Iadd, Isub, Imul, Idiv, Irem, Ishl, Ishr, Iushr, Iand, Ior, Ixor]),
        ("(JJ)J", &[Ladd, Lsub, Lmul, Ldiv, Lrem, Land, Lor, Lxor]),
        ("(FF)F", &[Fadd, Fsub, Fmul, Fdiv, Frem]),
        ("(DD)D", &[Dadd, Dsub, Dmul, Ddiv, Drem]),
        ("(JI)J", &[Lshl, Lshr, Lushr]),
        ("(JJ)I", &[Lcmp]),
        ("(FF)I", &[Fcmpl, Fcmpg]),
        ("(DD)I", &[Dcmpl, Dcmpg]),
        ("(I)I", &[Ineg, I2b, I2c, I2s]),
        ("(J)J", &[Lneg]),
        ("(F)F", &[Fneg]),
        ("(D)D", &[Dneg]),
        ("(I)J", &[I2l]),
        ("(I)F", &[I2f]),
        ("(J)F", &[L2f]),
        ("(J)D", &[L2d]),
        ("(F)I", &[F2i]),
        ("(F)J", &[F2l]),
        ("(F)D", &[F2d]),
        ("(D)I", &[D2i]),
        ("(D)J", &[D2l]),
        ("(D)F", &[D2f]),
    ];
    let (mut methods, mut names) = (Vec::new(), Vec::new());
    for (text, &op) in groups.into_iter().flat_map(|(text, ops)| ops.iter().map(move |op| (text, op))) {
        let (name, descriptor) = (format!("{op:?}").to_lowercase(), descriptor(text));
        methods.push(static_method(&name, text, |code| {
            let mut slot = 0;
            for parameter in &descriptor.parameters {
                code.load(slot, parameter);
                slot += parameter.slots();
            }
            code.op(op);
            code.ret(descriptor.result.as_ref());
        }));
        names.push(name);
    }
    let classes = [program(methods, |_| {})];
    assert!(run(&classes).is_empty());
    let listing = tool("javap", &["-c", "Main"], &classes);
    let mnemonics = listing.iter().filter_map(|line| Some(line.split_once(": ")?.1));
    assert_eq!(mnemonics.filter(|text| !text.contains("load") && !text.contains("return")).collect::<Vec<_>>(), names);
}
