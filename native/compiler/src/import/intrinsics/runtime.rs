//! `RuntimeHelpers`, strings under construction, resource strings and hardware features.

use cil2jvm_ir::{Binary, Comparison, Condition, Const, Op, Scalar, Ty};
use cil2jvm_metadata::{Resources, Table};
use cil2jvm_types::{Field, Primitive};
use smallvec::smallvec;

use super::{Call, Expansion, constant};
use crate::build::{Builder, Operand};
use crate::model::runtime::{Helper, KnownField};
use crate::model::symbols::Callable;

pub(super) fn never(builder: &mut Builder, _: &Call) -> Expansion {
    Ok(Some(constant(builder, false)))
}

/// The IL of a processor instruction only calls itself.
pub(super) fn no_hardware(builder: &mut Builder, call: &Call) -> Expansion {
    builder.helper(Helper::NoHardware, &[]);
    builder.program.signature(call.method).result.map_or(Ok(Operand::Void), |ty| builder.default_value(ty)).map(Some)
}

/// The framework's messages are English literals, so that none of them needs the resource manager.
pub(super) fn resource_string(builder: &mut Builder, call: &Call) -> Expansion {
    let (program, assembly) = (builder.program, call.method.definition.assembly);
    let Some(key) = builder.text_of(&call.operands[0]) else { return Ok(None) };
    let module = program.module(assembly);
    let found = module.rows(Table::ManifestResource).find_map(|row| {
        let bytes = module.resource_bytes(&module.manifest_resource(row).ok()?).ok()??;
        Resources::parse(bytes).ok()?.string(&key).ok()?
    });
    Ok(found.map(|text| Operand::Value(builder.string(text))))
}

pub(super) fn string(builder: &mut Builder, call: &Call) -> Expansion {
    let text = |builder: &mut Builder| match call.operand(0) {
        Operand::Unfrozen(text) => Ok(text),
        other => builder.reference(other).map(|text| builder.narrow(text, cil2jvm_ir::Class::STRING)),
    };
    Ok(Some(match call.name {
        "FastAllocateString" => {
            let length = builder.number_as(call.operand(call.operands.len() - 1), Scalar::I32)?;
            let class = builder.program.array_class(Scalar::U16);
            Operand::Unfrozen(builder.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class))))
        }
        "CopyStringContent" => {
            let arguments = [text(builder)?, builder.number(call.operand(1))?, builder.reference(call.operand(2))?];
            builder.helper(Helper::CopyInto, &arguments);
            Operand::Void
        }
        _ => Operand::Value(text(builder).map(|text| builder.string_length(text))?),
    }))
}

pub(super) fn runtime_helper(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    Ok(Some(match (call.name, call.types, call.operands) {
        ("IsKnownConstant", ..) => constant(builder, false),
        ("get_OffsetToStringData", ..) => Operand::Value(builder.int(0)),
        ("IsReferenceOrContainsReferences", &[ty], _) if builder.is_dynamic(ty) => {
            let handle = builder.type_handle(ty)?;
            Operand::Value(builder.helper(Helper::HasReferences, &[handle]))
        }
        ("IsReferenceOrContainsReferences", &[ty], _) => constant(builder, program.layout(ty).storage.references),
        ("IsBitwiseEquatable", &[ty], _) => {
            constant(builder, program.primitive(ty).is_some_and(|it| !matches!(it, Primitive::F32 | Primitive::F64)))
        }
        ("EnumEquals" | "EnumCompareTo", &[ty], _) if let Some(primitive) = program.primitive(ty) => {
            let (left, right) = (builder.number(call.operand(0))?, builder.number(call.operand(1))?);
            let unsigned = matches!(primitive, Primitive::U32 | Primitive::U64 | Primitive::USize);
            let mut test = |condition| builder.compare(Comparison { condition, unsigned }, left, right);
            let [equal, greater, less] = [Condition::Equal, Condition::Greater, Condition::Less].map(&mut test);
            let difference = if primitive.size() < 4 { (left, right) } else { (greater, less) };
            Operand::Value(if call.name == "EnumEquals" {
                equal
            } else {
                builder.binary(Binary::Sub, difference.0, difference.1)
            })
        }
        ("CreateSpan", &[element], &[Operand::FieldToken(field)])
            if let Some(primitive) = program.primitive(element) =>
        {
            let data = builder.call_symbol(Callable::Data(field.definition, Scalar::of(primitive).element()), &[]);
            let length = program.layout(program.field_type(field)).size / primitive.size();
            let span = program.signature(call.method).result.unwrap_or(element);
            Operand::Leaves(span, smallvec![data, builder.long(0), builder.int(length as i32)])
        }
        ("InitializeArray", _, &[Operand::Value(array), Operand::FieldToken(field)]) => {
            initialize_array(builder, array, field)
        }
        _ => return Ok(None),
    }))
}

fn initialize_array(builder: &mut Builder, array: cil2jvm_ir::Value, field: Field) -> Operand {
    let program = builder.program;
    // When the array has just been made, its memory is the last argument of that call.
    let memory = builder.function.arguments(array).last().map(|&last| builder.class_of(last));
    let element =
        memory.and_then(|class| program.element_of(class)).map(|(it, _)| it).filter(|&it| it != Scalar::Reference);
    let source = builder.call_symbol(Callable::Data(field.definition, element.unwrap_or(Scalar::I8)), &[]);
    let target = builder.get_field(array, program.known_field(KnownField::Data));
    let (zero, size) = (builder.long(0), builder.long(program.layout(program.field_type(field)).size.into()));
    builder.helper(Helper::Move, &[target, zero, source, zero, size]);
    Operand::Void
}

pub(super) fn has_flag(builder: &mut Builder, call: &Call) -> Expansion {
    let [Operand::Boxed(ty, value), Operand::Boxed(flag_type, flag)] = call.operands else { return Ok(None) };
    if ty != flag_type || builder.program.primitive(*ty).is_none() {
        return Ok(None);
    }
    let (value, flag) = (builder.number((**value).clone())?, builder.number((**flag).clone())?);
    let common = builder.binary(Binary::And, value, flag);
    Ok(Some(Operand::Value(builder.compare(Comparison::EQUAL, common, flag))))
}

impl Builder<'_, '_> {
    pub(super) fn text_of(&self, operand: &Operand) -> Option<String> {
        let Operand::Value(value) = *operand else { return None };
        let Const::Text(text) = self.function.constant(value)? else { return None };
        Some(String::from_utf16_lossy(&self.program.units(text)))
    }

    /// The static fields that the CLR itself sets.
    pub fn known_static(&mut self, field: Field) -> Option<Operand> {
        let program = self.program;
        let owner = program.type_info(field.owner).filter(|_| field.definition.assembly == program.core_library)?;
        Some(Operand::Value(match (owner.name, program.field_row(field.definition).name) {
            ("String", "Empty") => self.string(""),
            ("BitConverter", "IsLittleEndian") => self.int(1),
            ("IntPtr" | "UIntPtr", "Zero") => self.long(0),
            _ => return None,
        }))
    }
}
