//! Calls on the default comparer of a value type. The collections make them in their inner loops, and count on the CLR's
//! compiler to turn them into the type's own methods.

use cil2jvm_types::{Category, Method};

use super::{Call, Expansion};
use crate::build::{Builder, Operand};
use crate::model::runtime::Known;

pub(super) fn expand(builder: &mut Builder, call: &Call) -> Expansion {
    let (program, ty) = (builder.program, call.types[0]);
    let interface = match (call.name, call.operands) {
        ("get_Default", _) if program.is_value_type(ty) => return Ok(Some(Operand::DefaultComparer(call.method))),
        ("Equals" | "GetHashCode", [Operand::DefaultComparer(_), ..]) => Known::Equatable,
        ("Compare", [Operand::DefaultComparer(_), ..]) => Known::Comparable,
        _ => return Ok(None),
    };
    // An enum compares as the number that it is.
    let compared = match program.category(ty) {
        Some(Category::Enum(primitive)) => program.primitive_type(primitive),
        _ => ty,
    };
    if program.is_assignable(compared, program.named(program.known(interface), &[compared])) != Some(true) {
        return Ok(None);
    }
    let definition = program.required_method(program.known(Known::DefaultComparers), call.name);
    builder.call(Method { definition, arguments: program.list(&[compared]) }, call.operands[1..].to_vec()).map(Some)
}
