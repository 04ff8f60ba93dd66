//! Methods marked `UnsafeAccessor`, whose body is a use of some other type's private member.

use cil2jvm_metadata::flags::field::STATIC;
use cil2jvm_metadata::{Argument, ArgumentKind, AttributeArguments, Table, Token};
use cil2jvm_types::{Field, Kind, Method, Primitive, Type};

use crate::build::{Builder, Operand};
use crate::problem::{Outcome, ProblemKind, invalid};
use crate::program::Program;

const NAMESPACE: &str = "System.Runtime.CompilerServices";

// `UnsafeAccessorKind`.
const CONSTRUCTOR: i64 = 0;
const METHOD: i64 = 1;
const STATIC_METHOD: i64 = 2;
const STATIC_FIELD: i64 = 4;

pub(super) struct Accessor {
    kind: i64,
    name: String,
}

pub(super) fn declared(program: &Program, method: Method) -> Option<Accessor> {
    let (definition, row) = (method.definition, program.method_row(method.definition));
    let module = (row.rva == 0 && program.patch(definition).is_none()).then(|| program.module(definition.assembly))?;
    let attribute = module.find_attribute(definition.token(), NAMESPACE, "UnsafeAccessorAttribute").ok()??;
    let arguments =
        AttributeArguments::parse(attribute.blob, &[ArgumentKind::Primitive(Primitive::I32)], |_| None).ok()?;
    let kind = arguments.fixed.first()?.as_integer()?;
    let name = arguments.named("Name").and_then(Argument::as_str).unwrap_or(row.name);
    Some(Accessor { kind, name: if kind == CONSTRUCTOR { ".ctor" } else { name }.into() })
}

pub(super) fn access(builder: &mut Builder, method: Method, accessor: &Accessor) -> Outcome<()> {
    let (program, abi) = (builder.program, builder.program.abi(method));
    crate::import::enter_context(builder, method);
    let mut operands = builder.parameter_operands(&abi.parameters);
    let types = meant_types(program, method)?;
    let first = usize::from(accessor.kind != CONSTRUCTOR);
    let Some(&named) = types.get(first) else { return invalid("an unsafe accessor has no target") };
    let owner = if let Kind::ByRef(target) = *program.kind(named) { target } else { named };
    let missing = || {
        ProblemKind::Missing.because(format!("{} has no member {} that fits", program.display(owner), accessor.name))
    };
    let definition = program.definition(owner).ok_or_else(missing)?;
    let result = if accessor.kind > STATIC_METHOD {
        let is_static = accessor.kind == STATIC_FIELD;
        let found = program.field_named(definition, &accessor.name);
        let found = found.filter(|&it| (program.field_row(it).flags & STATIC != 0) == is_static).ok_or_else(missing)?;
        let field = Field { definition: found, owner };
        let at = if is_static {
            builder.static_address(field)?
        } else {
            builder.field_address(field, operands.remove(0))?
        };
        Operand::Pointer(at, Some(program.field_type(field)))
    } else {
        let own = program.generics(method).method;
        let candidates = program.methods_named(definition, &accessor.name).iter();
        let target = candidates
            .filter(|&&it| {
                program.method_arity(it) == own.len() && program.is_static(it) == (accessor.kind == STATIC_METHOD)
            })
            .map(|&it| program.member(owner, it, own))
            .find(|&it| program.signature(it).parameters == types[first + 1..])
            .ok_or_else(missing)?;
        match accessor.kind {
            CONSTRUCTOR => builder.construct(target, operands)?,
            METHOD if program.is_reference(owner) => builder.call_virtual(target, operands)?,
            METHOD => builder.call(target, operands)?,
            _ => builder.call(target, operands.split_off(1))?,
        }
    };
    builder.return_operand(abi.result, result)
}

/// The result and the parameters. One that is declared as `object` may name its real type in an attribute.
fn meant_types(program: &Program, method: Method) -> Outcome<Vec<Type>> {
    let (assembly, signature) = (method.definition.assembly, program.signature(method));
    let mut types = [&[signature.result.unwrap_or(program.core().void)], &signature.parameters[..]].concat();
    for row in program.method_row(method.definition).params {
        let sequence = program.read(assembly, program.module(assembly).param(row)).sequence;
        let name =
            program.attribute_text(assembly, Token::new(Table::Param, row), NAMESPACE, "UnsafeAccessorTypeAttribute");
        if let (Some(name), Some(ty)) = (name, types.get_mut(usize::from(sequence))) {
            let found = program.parse_type_name(assembly, &name);
            *ty = found.ok_or_else(|| ProblemKind::Missing.because(format!("the type {name} was not found")))?;
        }
    }
    Ok(types)
}
