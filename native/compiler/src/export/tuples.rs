//! `Tuple2` to `Tuple7`. A generic struct has a class for each shape, so Java gets one of these in a tuple's place.

use cil2jvm_classfile::access::{FINAL, PUBLIC};
use cil2jvm_classfile::{Class as ClassFile, Code, Descriptor, Invoke, JType, Method, Op};
use cil2jvm_ir::{Ty, Value};
use cil2jvm_types::{Field, Type, TypeDef};

use super::Facade;
use crate::build::{Builder, Operand};
use crate::emit::Emitter;
use crate::model::symbols::{Body, JavaAccess, JavaMember, Prototype};
use crate::problem::Outcome;
use crate::program::Program;

/// The overlay's superclass of the tuples.
pub(super) const BASE: &str = "JavaTuple";

impl Program<'_> {
    pub(super) fn tuple_arity(&self, definition: TypeDef) -> Option<usize> {
        let info = self.info(definition);
        let is_tuple = definition.assembly == self.core_library && info.name.starts_with("ValueTuple`");
        Some(info.parameters.len()).filter(|arity| is_tuple && (2..=7).contains(arity))
    }

    /// What the bytecode of the tuples calls.
    pub(super) fn tuple_helpers(&self) -> [Body; 2] {
        ["Fill", "Item"].map(|name| Body::Method(self.interop_method(BASE, name, &[])))
    }

    fn tuple_items(&self, ty: Type) -> impl Iterator<Item = Field> {
        let fields = self.definition(ty).into_iter().flat_map(|definition| self.instance_fields(definition));
        fields.map(move |definition| Field { definition, owner: ty })
    }
}

impl Builder<'_, '_> {
    pub(super) fn tuple_to_java(&mut self, ty: Type, tuple: &Operand) -> Outcome<Value> {
        let (program, mut items) = (self.program, Vec::new());
        for field in program.tuple_items(ty) {
            let item = self.load_field(field, tuple.clone())?;
            items.push(self.convert_to_java(program.field_type(field), item, Ty::OBJECT)?);
        }
        let class = Facade::Tuple(items.len()).class(program);
        let descriptor = Descriptor::new(vec![JType::object(); items.len()], None).to_string();
        let constructor = JavaMember {
            prototype: Prototype { parameters: vec![Ty::OBJECT; items.len()], result: Some(Ty::Ref(class)) },
            ..program.jdk_member(JavaAccess::New, program.class_name(class), "<init>", &descriptor)
        };
        Ok(self.call_symbol(constructor, &items))
    }

    pub(super) fn tuple_from_java(&mut self, ty: Type, java: Value) -> Outcome<Operand> {
        let (program, cell) = (self.program, self.new_cell(ty)?);
        for (index, field) in (0..).zip(program.tuple_items(ty)) {
            let index = self.int(index);
            let item = self.interop(BASE, "Item", &[java, index]);
            let item = self.convert_from_java(program.field_type(field), item)?;
            let at = self.field_address(field, Operand::Pointer(cell, Some(ty)))?;
            self.store(program.field_type(field), at, item)?;
        }
        self.load(ty, cell)
    }
}

pub(super) fn define(emitter: &Emitter, arity: usize, file: &mut ClassFile) {
    let (program, object) = (emitter.program, JType::object());
    let [fill, item] = program.tuple_helpers().map(|body| emitter.linked.references[&program.symbol(body)].clone());
    let each = |part: fn(usize) -> String| (1..=arity).map(part).collect::<String>();
    file.access |= FINAL;
    file.signature =
        Some(format!("<{}>L{};", each(|number| format!("T{number}:Ljava/lang/Object;")), file.super_class));
    let parameters = [vec![JType::class(file.name.clone())], vec![object.clone(); arity]].concat();
    let mut code = Code::constructor(&parameters);
    code.load(0, &parameters[0]);
    code.op(Op::AconstNull);
    code.invoke(Invoke::Special, emitter.constructor_reference(Facade::Tuple(arity).super_class(program)));
    code.load(0, &parameters[0]);
    code.int(arity as i32);
    code.new_array(&object);
    for index in 0..arity as u16 {
        code.op(Op::Dup);
        code.int(index.into());
        code.load(index + 1, &object);
        code.array_store(&object);
    }
    code.invoke(Invoke::Static, fill);
    code.ret(None);
    let signature = Some(format!("({})V", each(|number| format!("TT{number};"))));
    let constructor = Method::new(PUBLIC, "<init>", Descriptor::new(&parameters[1..], None), Some(code));
    file.methods.push(Method { signature, ..constructor });
    for number in 1..=arity {
        let mut code = Code::new(&parameters[..1]);
        code.load(0, &parameters[0]);
        code.int(number as i32 - 1);
        code.invoke(Invoke::Static, item.clone());
        code.ret(Some(&object));
        let getter =
            Method::new(PUBLIC, format!("getItem{number}"), Descriptor::new([], Some(object.clone())), Some(code));
        file.methods.push(Method { signature: Some(format!("()TT{number};")), ..getter });
    }
}
