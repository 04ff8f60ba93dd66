//! Questions about types that are known when the code is compiled.

use cil2jvm_types::{Category, Kind, Primitive, Type};

use super::{Call, Expansion, constant};
use crate::build::{Builder, Operand};
use crate::model::runtime::Helper;
use crate::program::Program;

pub(super) fn get_type(builder: &mut Builder, call: &Call) -> Expansion {
    Ok(Some(match call.operand(0) {
        Operand::Boxed(ty, _) if builder.program.nullable_underlying(ty).is_none() => Operand::TypeObject(ty),
        other => {
            let object = builder.reference(other)?;
            Operand::DynamicTypeObject(builder.helper(Helper::Of, &[object]))
        }
    }))
}

pub(super) fn query(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let holds = match (call.name, call.operands) {
        ("GetTypeFromHandle", &[Operand::TypeToken(ty)]) => return Ok(Some(Operand::TypeObject(ty))),
        ("op_Equality" | "op_Inequality", [left, right])
            if [left, right].iter().any(|it| it.is_type_object() || builder.is_null(it)) =>
        {
            let differ = builder.references_differ(left.clone(), right.clone())?;
            return Ok(Some(Operand::Value(if call.name == "op_Equality" { builder.not(differ) } else { differ })));
        }
        ("IsAssignableFrom", &[Operand::TypeObject(to), Operand::TypeObject(from)])
        | ("IsAssignableTo", &[Operand::TypeObject(from), Operand::TypeObject(to)]) => {
            if [from, to].iter().any(|&ty| matches!(program.kind(ty), Kind::Definition(_)))
                || program.nullable_underlying(to).is_some()
            {
                return Ok(None);
            }
            let Some(known) = program.is_assignable(from, to) else {
                let handles = [builder.type_handle(from)?, builder.type_handle(to)?];
                return Ok(Some(Operand::Value(builder.helper(Helper::IsAssignable, &handles))));
            };
            known
        }
        (_, &[Operand::TypeObject(ty)]) if !matches!(program.kind(ty), Kind::Universal(_) | Kind::Definition(_)) => {
            return Ok(property(builder, call.name, ty));
        }
        _ => return Ok(None),
    };
    Ok(Some(constant(builder, holds)))
}

fn property(builder: &mut Builder, name: &str, ty: Type) -> Option<Operand> {
    let program = builder.program;
    let holds = match name {
        "get_IsValueType" => program.is_value_type(ty),
        "get_IsEnum" => matches!(program.category(ty), Some(Category::Enum(_))),
        "get_IsPrimitive" => matches!(program.category(ty), Some(Category::Primitive(_))),
        "get_IsByRefLike" => program.definition(ty).is_some_and(|definition| program.is_by_ref_like(definition)),
        "GetEnumUnderlyingType" if matches!(program.category(ty), Some(Category::Enum(_))) => {
            return Some(Operand::TypeObject(program.primitive_type(program.primitive(ty)?)));
        }
        "GetUnderlyingType" => {
            return Some(
                program.nullable_underlying(ty).map_or_else(|| Operand::Value(builder.null()), Operand::TypeObject),
            );
        }
        // From `bool` to `double`, `TypeCode` is in the order of ECMA-335's element types, and starts at 3.
        "GetTypeCode" => {
            return program
                .primitive(ty)
                .filter(|&it| it <= Primitive::F64)
                .map(|it| Operand::Value(builder.int(it as i32 + 3)));
        }
        _ => return None,
    };
    Some(constant(builder, holds))
}

pub(super) fn create_instance(builder: &mut Builder, call: &Call) -> Expansion {
    match *call.types {
        [ty] if builder.program.is_value_type(ty) && builder.program.default_constructor(ty).is_none() => {
            builder.default_value(ty).map(Some)
        }
        _ => Ok(None),
    }
}

/// The core library's way to instantiate a constrained helper class over a type that it has tested.
pub(super) fn create_for_arguments(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let known = |operand: &Operand| if let Operand::TypeObject(ty) = *operand { Some(ty) } else { None };
    let Some(types) = call.operands.iter().map(known).collect::<Option<Vec<_>>>() else {
        let definition = known(&call.operands[0]).and_then(|ty| program.definition(ty));
        return definition.map_or(Ok(None), |definition| builder.construct_over(definition, &call.operands[1..]));
    };
    let constructor =
        program.definition(types[0]).and_then(|it| program.default_constructor(program.named(it, &types[1..])));
    constructor.map(|constructor| builder.construct(constructor, Vec::new())).transpose()
}

impl Program<'_> {
    pub fn is_by_ref_like(&self, definition: cil2jvm_types::TypeDef) -> bool {
        self.info(definition).is_value_type()
            && self.has_attribute(
                definition.assembly,
                definition.token(),
                "System.Runtime.CompilerServices",
                "IsByRefLikeAttribute",
            )
    }
}
