//! Methods marked `MethodImplOptions.Synchronized`.

use cil2jvm_ir::Terminator;
use cil2jvm_metadata::flags::method_impl::SYNCHRONIZED;
use cil2jvm_types::Method;

use crate::build::{Builder, Operand};
use crate::model::runtime::Helper;
use crate::model::symbols::Body;
use crate::problem::Outcome;
use crate::program::Program;

/// The overlay's own take the JVM's monitor instead.
pub(super) fn is_synchronized(program: &Program, method: Method) -> bool {
    let definition = program.patch(method.definition).unwrap_or(method.definition);
    program.method_row(definition).impl_flags & SYNCHRONIZED != 0 && !program.is_overlay(definition.assembly)
}

pub(super) fn call_locked(builder: &mut Builder, method: Method) -> Outcome<()> {
    let (program, parameters) = (builder.program, builder.function.parameters().to_vec());
    crate::import::enter_context(builder, method);
    let lock = match program.is_static(method.definition) {
        true => builder.reference(Operand::TypeObject(program.owner(method)))?,
        false => parameters[0],
    };
    builder.helper(Helper::Enter, &[lock]);
    builder.guard(|builder, thrown| {
        builder.helper(Helper::Exit, &[lock]);
        builder.terminate(Terminator::Throw(thrown));
    });
    let result = builder.call_symbol(Body::Locked(method), &parameters);
    builder.unguard();
    builder.helper(Helper::Exit, &[lock]);
    builder.terminate(Terminator::Return(builder.function.result.map(|_| result)));
    Ok(())
}
