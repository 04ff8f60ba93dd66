//! What users' assemblies call outside .NET: the Java members that their attributes name, and native functions
//! (docs/bindings.md).

mod calls;
mod casts;
mod check;
mod downcalls;
mod exceptions;
mod marshal;
mod targets;
mod upcalls;
mod values;

use cil2jvm_types::Method;

pub(crate) use self::targets::JavaTarget;
pub(crate) use self::upcalls::callback;
use crate::build::{Builder, Operand};
use crate::model::classes::Lifetime;
use crate::problem::Outcome;

/// Gives the method its body if that is a call out of .NET, and says whether it did.
pub(crate) fn generate(builder: &mut Builder, method: Method) -> Outcome<bool> {
    let program = builder.program;
    let declared = Method { definition: program.patch(method.definition).unwrap_or(method.definition), ..method };
    let target = program.java_target(declared.definition);
    if target.is_none() && !program.is_native_import(declared.definition) {
        return Ok(false);
    }
    let abi = program.abi(method);
    crate::import::enter_context(builder, method);
    let operands = builder.parameter_operands(&abi.parameters);
    if program.triggers_initialization(method) {
        builder.holder(program.owner(method), Lifetime::Process)?;
    }
    let result = match target {
        None => builder.call_import(method, declared, operands)?,
        // `newobj` has made the whole object.
        Some(_) if program.method_row(declared.definition).name == ".ctor" => Operand::Void,
        Some(target) => builder.call_bound(
            &target,
            &program.argument_types(declared),
            program.signature(declared).result,
            operands,
        )?,
    };
    builder.return_operand(abi.result, result).map(|()| true)
}
