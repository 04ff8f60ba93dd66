//! An enum is the class of its boxes, because flags and undefined values do not fit a Java `enum`.

use cil2jvm_classfile::access::{PUBLIC, STATIC};
use cil2jvm_classfile::{JType, MethodRef};
use cil2jvm_ir::{Binary, Class, Comparison, Condition, Scalar, Terminator, Value};
use cil2jvm_types::{Type, TypeDef};

use super::fields::PublicField;
use super::java_type::{Form, JavaType};
use super::member::{Action, EnumAction, Member};
use super::{Export, Facade};
use crate::build::{Builder, Operand};
use crate::model::classes::ClassKey;
use crate::model::symbols::{Body, JavaAccess, JavaMember};
use crate::problem::Outcome;
use crate::program::Program;

impl Program<'_> {
    /// `valueOf` comes first.
    pub(super) fn enum_members(&self, owner: TypeDef) -> Vec<Member> {
        let (own, number) = (JavaType::Class(self.definition_class(owner), Vec::new()), self.underlying_type(owner));
        let member = |name, flags, action, parameter: Option<&JavaType>, result: &JavaType| {
            let form = Form { parameters: parameter.cloned().into_iter().collect(), result: Some(result.clone()) };
            let parameter_names = parameter.map(|_| "value".into()).into_iter().collect();
            Member { parameter_names, ..Member::new(name, PUBLIC | flags, Action::Enum(action), form) }
        };
        let mut members = vec![
            member("valueOf", STATIC, EnumAction::ValueOf, Some(&number), &own),
            member("getValue", 0, EnumAction::Value, None, &number),
        ];
        if self.is_kept_whole(owner.assembly) {
            let (text, all) = (JavaType::Class(Class::STRING, Vec::new()), JavaType::Array(Box::new(own.clone())));
            members.push(member("valueOf", STATIC, EnumAction::Named, Some(&text), &own));
            members.push(member("values", STATIC, EnumAction::Values, None, &all));
        }
        if self.has_attribute(owner.assembly, owner.token(), "System", "FlagsAttribute") {
            for (name, binary) in [("or", Binary::Or), ("and", Binary::And), ("xor", Binary::Xor)] {
                members.push(member(name, 0, EnumAction::Combine(binary), Some(&own), &own));
            }
            members.push(member("hasFlag", 0, EnumAction::HasFlag, Some(&own), &JavaType::Primitive(JType::Boolean)));
        }
        members
    }

    /// The member's value, as the JVM holds the Java primitive.
    pub(super) fn java_integer(&self, field: &PublicField, ty: &JType) -> i64 {
        let assembly = field.definition.assembly;
        let constant = self.read(assembly, self.module(assembly).constant(field.definition.token()));
        let value = constant.and_then(|it| it.as_integer()).unwrap_or(0);
        match ty {
            JType::Byte => (value as i8).into(),
            JType::Short => (value as i16).into(),
            JType::Long => value,
            _ => (value as i32).into(),
        }
    }
}

pub(super) fn new_box(builder: &mut Builder, owner: TypeDef) -> Outcome<()> {
    let boxed = builder.boxed(builder.program.simple(owner), Operand::Value(builder.parameter(0)))?;
    let object = builder.reference(boxed)?;
    builder.terminate(Terminator::Return(Some(object)));
    Ok(())
}

pub(super) fn perform(builder: &mut Builder, owner: TypeDef, action: EnumAction) -> Outcome<()> {
    let (program, ty) = (builder.program, builder.program.simple(owner));
    let bits = |builder: &mut Builder, index| {
        let operand = builder.convert_from_java(ty, builder.parameter(index))?;
        builder.number(operand)
    };
    let result = match action {
        EnumAction::ValueOf => {
            let number = program.underlying_type(owner).jvm(program);
            let mut members: Vec<_> =
                program.public_fields(owner).iter().map(|it| (program.java_integer(it, &number), it)).collect();
            members.sort_by_key(|(value, _)| *value);
            members.dedup_by_key(|(value, _)| *value);
            search(builder, owner, &members);
            return Ok(());
        }
        EnumAction::Named => {
            let zero = builder.constant(program.underlying_type(owner).ir(program).zero());
            let example = builder.call_symbol(Body::Export(Export::BoxEnum(owner)), &[zero]);
            builder.interop("Enums", "Named", &[example, builder.parameter(0)])
        }
        EnumAction::Values => {
            let members = program.public_fields(owner).iter().map(|field| read_constant(builder, owner, field));
            let members: Vec<_> = members.collect();
            builder.java_array(program.class(ClassKey::ArrayOf(program.definition_class(owner))), &members)
        }
        EnumAction::Value => bits(builder, 0).map(|value| builder.signed(ty, value))?,
        EnumAction::Combine(binary) => {
            let (left, right) = (bits(builder, 0)?, bits(builder, 1)?);
            let combined = builder.binary(binary, left, right);
            builder.enum_to_java(owner, combined)
        }
        EnumAction::HasFlag => {
            let (own, flag) = (bits(builder, 0)?, bits(builder, 1)?);
            let common = builder.binary(Binary::And, own, flag);
            builder.compare(Comparison::EQUAL, common, flag)
        }
    };
    builder.terminate(Terminator::Return(Some(result)));
    Ok(())
}

/// Returns the constant with the argument's value if there is one, so that `==` works on members.
fn search(builder: &mut Builder, owner: TypeDef, members: &[(i64, &PublicField)]) {
    let wanted = builder.parameter(0);
    let (lower, upper) = members.split_at(members.len() / 2);
    let Some(&(value, field)) = upper.first() else {
        let object = builder.call_symbol(Body::Export(Export::BoxEnum(owner)), &[wanted]);
        return builder.terminate(Terminator::Return(Some(object)));
    };
    let condition = if lower.is_empty() { Condition::NotEqual } else { Condition::Less };
    let middle = builder.integer_like(wanted, value);
    let test = builder.compare(Comparison { condition, unsigned: false }, wanted, middle);
    let [below, rest] = builder.fork(test);
    builder.block = below;
    search(builder, owner, lower);
    builder.block = rest;
    if !lower.is_empty() {
        return search(builder, owner, upper);
    }
    let constant = read_constant(builder, owner, field);
    builder.terminate(Terminator::Return(Some(constant)));
}

fn read_constant(builder: &mut Builder, owner: TypeDef, field: &PublicField) -> Value {
    let program = builder.program;
    let form = Form { parameters: Vec::new(), result: Some(field.ty.clone()) };
    let class = program.class_name(Facade::Constants(owner).class(program)).clone();
    let reference =
        MethodRef { class, name: field.name.as_str().into(), descriptor: form.descriptor(program), interface: true };
    let read = JavaMember { access: JavaAccess::StaticField, reference, prototype: form.prototype(program, None) };
    builder.call_symbol(read, &[])
}

impl Builder<'_, '_> {
    pub(super) fn enum_to_java(&mut self, owner: TypeDef, value: Value) -> Value {
        let value = self.signed(self.program.simple(owner), value);
        self.call_symbol(Body::Export(Export::Member(owner, 0)), &[value])
    }

    /// A primitive or an enum's value, as the JVM holds Java's type for it.
    pub(super) fn signed(&mut self, ty: Type, value: Value) -> Value {
        use cil2jvm_types::Primitive::{Bool, U8, U16};
        match self.program.primitive(ty) {
            Some(Bool) => self.is_set(value),
            Some(U8) => self.convert(value, Scalar::I8),
            Some(U16) => self.convert(value, Scalar::I16),
            _ => value,
        }
    }
}
