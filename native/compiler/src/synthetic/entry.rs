//! The `main` of a program.

use cil2jvm_ir::Terminator;
use cil2jvm_types::{AssemblyId, Method, TypeDef};

use crate::build::{Builder, Operand};
use crate::model::classes::Lifetime;
use crate::model::runtime::Helper;
use crate::problem::Outcome;

pub(super) fn main(builder: &mut Builder, method: Method) -> Outcome<()> {
    let program = builder.program;
    builder.helper(Helper::Start, &[builder.parameter(0)]);
    builder.guard(|builder, thrown| {
        builder.helper(Helper::Crash, &[thrown]);
        builder.terminate(Terminator::Return(None));
    });
    let modules: Vec<_> = program.assembly_ids().filter(|&assembly| program.is_kept_whole(assembly)).collect();
    modules.into_iter().rev().try_for_each(|assembly| builder.initialize_module(assembly))?;
    let arguments =
        program.signature(method).parameters.iter().map(|_| Operand::Value(builder.helper(Helper::Arguments, &[])));
    let arguments = arguments.collect();
    let (status, has_status) = match builder.call(method, arguments)? {
        Operand::Value(status) => (status, 1),
        _ => (builder.int(0), 0),
    };
    let has_status = builder.int(has_status);
    builder.helper(Helper::Finish, &[status, has_status]);
    builder.terminate(Terminator::Return(None));
    Ok(())
}

impl Builder<'_, '_> {
    /// Runs the static constructor of `<Module>`, which is always the first type (II.22.37).
    pub fn initialize_module(&mut self, assembly: AssemblyId) -> Outcome<()> {
        let module = self.program.simple(TypeDef { assembly, row: 1 });
        if self.program.static_constructor(module).is_some() {
            self.holder(module, Lifetime::Process)?;
        }
        Ok(())
    }
}
