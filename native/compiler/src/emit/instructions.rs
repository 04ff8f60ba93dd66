//! The bytecode of each IR operation.

use cil2jvm_classfile::{Constant, FieldRef, Invoke, JType, MethodRef, Op as Jvm};
use cil2jvm_ir::{Binary, Class, Const, Conversion, Op, Scalar, Symbol, Ty, Value};

use super::lower::Lowering;
use crate::model::runtime::Helper;
use crate::model::symbols::{Body, Callable, JavaAccess, JavaMember};

/// A character takes up to three of a string constant's 65,535 bytes.
const MAX_TEXT: usize = 65_535 / 3;

impl Lowering<'_, '_> {
    /// Leaves the value's result, if it has one, on the operand stack.
    pub fn compute(&mut self, value: Value) {
        let (function, program) = (self.function, self.emitter.program);
        let (op, arguments) = (function.op(value), function.arguments(value));
        match op {
            Op::Const(constant) => self.constant(constant),
            Op::Parameter | Op::Caught => {}
            Op::Binary(_) | Op::Negate | Op::Convert(_) => {
                arguments.iter().for_each(|&argument| self.push(argument));
                self.mark_line(value);
                self.arithmetic(op, function.ty(arguments[0]));
            }
            Op::Compare(comparison) => {
                let (holds, end) = (self.code.new_label(), self.code.new_label());
                self.compare(comparison, arguments[0], arguments[1], holds);
                self.code.int(0);
                self.code.jump(end);
                self.code.bind(holds);
                self.code.int(1);
                self.code.bind(end);
            }
            Op::Get(var) => self.code.load(self.slots.of_variable[var], &self.jvm_type(function.variables[var])),
            Op::Set(var) => {
                self.push_as(arguments[0], function.variables[var]);
                self.code.store(self.slots.of_variable[var], &self.jvm_type(function.variables[var]));
            }
            Op::Expect(_) | Op::Expose(_) | Op::Narrow(_) => self.push_as(arguments[0], function.ty(value)),
            Op::InstanceOf(class) => {
                self.push(arguments[0]);
                self.code.instance_of(program.class_name(class).clone());
            }
            Op::NullCheck => {
                self.push(arguments[0]);
                self.call_jdk(JavaAccess::Virtual, "java/lang/Object", "getClass", "()Ljava/lang/Class;");
                self.code.op(Jvm::Pop);
            }
            Op::KeepAlive => {
                self.push(arguments[0]);
                self.call_jdk(
                    JavaAccess::Static,
                    "java/lang/ref/Reference",
                    "reachabilityFence",
                    "(Ljava/lang/Object;)V",
                );
            }
            Op::Call(symbol) | Op::Invoke(symbol) | Op::Lookup(symbol) => self.call(value, symbol, arguments),
            Op::Load(_) | Op::Store(_) => unreachable!("legalisation removes general pointer accesses"),
            _ => self.access(value, op, arguments),
        }
    }

    fn push_all(&mut self, user: Value, arguments: &[Value], types: &[Ty]) {
        arguments.iter().zip(types).for_each(|(&argument, &ty)| self.push_as(argument, ty));
        self.mark_line(user);
    }

    fn access(&mut self, value: Value, op: Op, arguments: &[Value]) {
        let program = self.emitter.program;
        let element = |array| self.jvm_type(Ty::Ref(array)).element().unwrap_or_else(JType::object);
        match op {
            Op::New(class) => {
                self.code.new_object(program.class_name(class).clone());
                self.code.op(Jvm::Dup);
                self.push_all(value, arguments, &[program.runtime_type()]);
                self.code.invoke(Invoke::Special, self.emitter.constructor_reference(class));
            }
            Op::GetStatic(member) => self.code.get_static(self.emitter.field_reference(member)),
            Op::GetField(member) | Op::SetField(member) => {
                let (key, reference) = (program.member_key(member), self.emitter.field_reference(member));
                self.push_all(value, arguments, &[Ty::Ref(key.owner), key.ty]);
                if op == Op::SetField(member) {
                    return self.code.put_field(reference);
                }
                self.code.get_field(reference);
                if key.scalar == Scalar::U8 {
                    self.arithmetic(Op::Convert(Conversion::To(Scalar::U8)), Ty::Int);
                }
            }
            Op::NewArray(array) => {
                let element = element(array);
                self.push_all(value, arguments, &[Ty::Int]);
                self.code.new_array(&element);
            }
            Op::ArrayLoad { array, .. } | Op::ArrayStore(array) | Op::ArrayLength(array) => {
                let element = element(array);
                self.push_all(value, arguments, &[Ty::Ref(array), Ty::Int, Ty::OBJECT]);
                match op {
                    Op::ArrayLength(_) => self.code.op(Jvm::Arraylength),
                    Op::ArrayStore(_) => self.code.array_store(&element),
                    _ => self.code.array_load(&element),
                }
            }
            _ => unreachable!("every other operation has been lowered"),
        }
    }

    fn constant(&mut self, constant: Const) {
        self.code.constant(match constant {
            Const::Int(value) => Constant::Int(value),
            Const::Long(value) => Constant::Long(value),
            Const::Float(bits) => Constant::Float(f32::from_bits(bits)),
            Const::Double(bits) => Constant::Double(f64::from_bits(bits)),
            Const::Null => Constant::Null,
            Const::Text(text) => match self.emitter.program.units(text) {
                units if units.len() <= MAX_TEXT => Constant::String(units),
                units => return self.long_text(&units),
            },
        });
    }

    /// Interned, as a literal is.
    fn long_text(&mut self, units: &[u16]) {
        const BUILDER: &str = "java/lang/StringBuilder";
        self.code.new_object(BUILDER.into());
        self.code.op(Jvm::Dup);
        self.call_jdk(JavaAccess::New, BUILDER, "<init>", "()V");
        for piece in units.chunks(MAX_TEXT) {
            self.code.constant(Constant::String(piece.into()));
            self.call_jdk(JavaAccess::Virtual, BUILDER, "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;");
        }
        self.call_jdk(JavaAccess::Virtual, BUILDER, "toString", "()Ljava/lang/String;");
        self.call_jdk(JavaAccess::Virtual, "java/lang/String", "intern", "()Ljava/lang/String;");
    }

    fn arithmetic(&mut self, op: Op, operand: Ty) {
        let by_type = |choices: &[Jvm]| {
            choices[[Ty::Int, Ty::Long, Ty::Float, Ty::Double].iter().position(|&ty| ty == operand).unwrap_or(0)]
        };
        let instruction = match op {
            Op::Binary(Binary::Add) => by_type(&[Jvm::Iadd, Jvm::Ladd, Jvm::Fadd, Jvm::Dadd]),
            Op::Binary(Binary::Sub) => by_type(&[Jvm::Isub, Jvm::Lsub, Jvm::Fsub, Jvm::Dsub]),
            Op::Binary(Binary::Mul) => by_type(&[Jvm::Imul, Jvm::Lmul, Jvm::Fmul, Jvm::Dmul]),
            Op::Binary(Binary::Div) => by_type(&[Jvm::Idiv, Jvm::Ldiv, Jvm::Fdiv, Jvm::Ddiv]),
            Op::Binary(Binary::Rem) => by_type(&[Jvm::Irem, Jvm::Lrem, Jvm::Frem, Jvm::Drem]),
            Op::Binary(Binary::And) => by_type(&[Jvm::Iand, Jvm::Land]),
            Op::Binary(Binary::Or) => by_type(&[Jvm::Ior, Jvm::Lor]),
            Op::Binary(Binary::Xor) => by_type(&[Jvm::Ixor, Jvm::Lxor]),
            Op::Binary(Binary::Shl) => by_type(&[Jvm::Ishl, Jvm::Lshl]),
            Op::Binary(Binary::Shr) => by_type(&[Jvm::Ishr, Jvm::Lshr]),
            Op::Binary(Binary::ShrUnsigned) => by_type(&[Jvm::Iushr, Jvm::Lushr]),
            Op::Convert(Conversion::To(Scalar::I8)) => Jvm::I2b,
            Op::Convert(Conversion::To(Scalar::I16)) => Jvm::I2s,
            Op::Convert(Conversion::To(Scalar::U16)) => Jvm::I2c,
            Op::Convert(Conversion::To(Scalar::U8)) => {
                self.code.int(0xff);
                Jvm::Iand
            }
            Op::Convert(Conversion::To(Scalar::I32)) => by_type(&[Jvm::Nop, Jvm::L2i, Jvm::F2i, Jvm::D2i]),
            Op::Convert(Conversion::To(Scalar::I64)) => by_type(&[Jvm::I2l, Jvm::Nop, Jvm::F2l, Jvm::D2l]),
            Op::Convert(Conversion::To(Scalar::F32)) => by_type(&[Jvm::I2f, Jvm::L2f, Jvm::Nop, Jvm::D2f]),
            Op::Convert(Conversion::To(_)) => by_type(&[Jvm::I2d, Jvm::L2d, Jvm::F2d, Jvm::Nop]),
            Op::Convert(Conversion::Reinterpret) => {
                let (class, name, descriptor) = match operand {
                    Ty::Int => ("java/lang/Float", "intBitsToFloat", "(I)F"),
                    Ty::Long => ("java/lang/Double", "longBitsToDouble", "(J)D"),
                    Ty::Float => ("java/lang/Float", "floatToRawIntBits", "(F)I"),
                    _ => ("java/lang/Double", "doubleToRawLongBits", "(D)J"),
                };
                return self.call_jdk(JavaAccess::Static, class, name, descriptor);
            }
            _ => by_type(&[Jvm::Ineg, Jvm::Lneg, Jvm::Fneg, Jvm::Dneg]),
        };
        self.code.op(instruction);
    }

    fn call_jdk(&mut self, access: JavaAccess, class: &str, name: &str, descriptor: &str) {
        self.call_java(&self.emitter.program.jdk_member(access, class, name, descriptor));
    }

    fn call_java(&mut self, member: &JavaMember) {
        let reference = member.reference.clone();
        let field = || {
            let (descriptor, MethodRef { class, name, .. }) = (&member.reference.descriptor, member.reference.clone());
            let ty = descriptor.result.as_ref().or(descriptor.parameters.first());
            FieldRef { class, name, ty: ty.cloned().unwrap_or_else(JType::object) }
        };
        match member.access {
            JavaAccess::Static => self.code.invoke(Invoke::Static, reference),
            JavaAccess::Virtual => self.code.invoke(Invoke::Virtual, reference),
            JavaAccess::Special | JavaAccess::New => self.code.invoke(Invoke::Special, reference),
            JavaAccess::StaticField => self.code.get_static(field()),
            JavaAccess::SetStaticField => self.code.put_static(field()),
            JavaAccess::Field => self.code.get_field(field()),
            JavaAccess::SetField => self.code.put_field(field()),
        }
    }

    fn call(&mut self, value: Value, symbol: Symbol, arguments: &[Value]) {
        let (program, linked) = (self.emitter.program, self.emitter.linked);
        let (callable, prototype) = (program.callable(symbol), program.prototype(symbol));
        if let Callable::Java(member) = callable
            && member.access == JavaAccess::New
        {
            self.code.new_object(member.reference.class.clone());
            self.code.op(Jvm::Dup);
        }
        self.push_all(value, arguments, &program.passed_types(symbol));
        let number = || linked.tables.numbers[&symbol] as i32;
        let (helper, numbers) = match *callable {
            Callable::Mark(ref mark) => return self.mark(mark),
            Callable::Body(body) if body.is_static(program) => {
                return self.code.invoke(Invoke::Static, linked.references[&symbol].clone());
            }
            Callable::Body(_) | Callable::Slot(_) => {
                return self.code.invoke(Invoke::Virtual, linked.references[&symbol].clone());
            }
            Callable::Java(ref member) => return self.call_java(member),
            Callable::Problem(ref problem) => return self.constant(Const::Text(program.text_of(&problem.message))),
            Callable::Thunk(_) => return self.code.int(number()),
            Callable::Type(_) => (Helper::Closed, [Some(number()), None]),
            Callable::OpenType { .. } => {
                (Helper::Open, [linked.tables.cache_slots[&symbol] as i32, number()].map(Some))
            }
            Callable::Data(_, element) => {
                (Helper::Data, [number(), crate::link::element_code(element) as i32].map(Some))
            }
        };
        numbers.into_iter().flatten().for_each(|number| self.code.int(number));
        self.code
            .invoke(Invoke::Static, linked.references[&program.symbol(Body::Method(program.helper(helper)))].clone());
        if helper == Helper::Data {
            self.code
                .check_cast(program.class_name(prototype.result.and_then(Ty::class).unwrap_or(Class::OBJECT)).clone());
        }
    }
}
