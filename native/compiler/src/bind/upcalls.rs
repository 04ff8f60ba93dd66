//! The thunks through which native code calls a delegate or an `UnmanagedCallersOnly` method.

use cil2jvm_ir::Terminator;
use cil2jvm_types::Method;

use super::marshal::{INTEROP, NativeSignature, Passing};
use super::values::refuse;
use crate::build::{Builder, Operand};
use crate::model::runtime::Helper;
use crate::problem::Outcome;
use crate::program::Program;

impl Program<'_> {
    pub fn is_for_native_callers(&self, method: Method) -> bool {
        let (assembly, token) = (method.definition.assembly, method.definition.token());
        self.is_kept_whole(assembly) && self.has_attribute(assembly, token, INTEROP, "UnmanagedCallersOnlyAttribute")
    }

    pub(super) fn callback_signature(&self, method: Method) -> Result<NativeSignature, String> {
        let about = |cause| format!("in the callback {}, {cause}", self.method_name(method.definition));
        let signature = self.pointer_target_signature(method).map_err(about)?;
        let mut all = signature.parameters.iter().chain(&signature.result);
        match all.find(|it| !it.passing.can_be_returned() || matches!(it.passing, Passing::Handle)) {
            Some(refused) => Err(about(format!("{} cannot be marshalled", self.display(refused.ty)))),
            None => Ok(signature),
        }
    }
}

impl Builder<'_, '_> {
    /// `ldftn` of an `UnmanagedCallersOnly` method.
    pub fn native_entry(&mut self, method: Method) -> Outcome<Operand> {
        let [thunk, signature] = self.callback(method)?;
        let need =
            self.need_of_jdk(&format!("{} is called by native code", self.program.method_name(method.definition)));
        let address = self.helper(Helper::MethodAddress, &[thunk, signature, need]);
        Ok(Operand::Pointer(self.native_location(address), None))
    }
}

/// Takes the delegate, if there is one, and the overlay's `Upcall`.
pub(crate) fn callback(builder: &mut Builder, method: Method) -> Outcome<()> {
    let (program, upcall) = (builder.program, builder.parameter(1));
    let signature = program.callback_signature(method).or_else(refuse)?;
    let mut operands = Vec::new();
    for (index, parameter) in (0..).zip(&signature.parameters) {
        let is_address = matches!(parameter.passing, Passing::Word | Passing::Pointer);
        let index = builder.int(index);
        let bits =
            builder.helper(if is_address { Helper::AddressArgument } else { Helper::Argument }, &[upcall, index]);
        operands.push(builder.value_from_native(parameter, bits, false)?);
    }
    let returned = if program.is_static(method.definition) {
        builder.call(method, operands)?
    } else {
        operands.insert(0, Operand::Value(builder.parameter(0)));
        builder.call_virtual(method, operands)?
    };
    match &signature.result {
        Some(result) if matches!(result.passing, Passing::Struct(_)) => {
            let room = builder.helper(Helper::ResultRoom, &[upcall]);
            let at = builder.native_location(room);
            builder.store(result.ty, at, returned)?;
        }
        Some(result) => {
            let no_call = builder.null();
            let bits = builder.value_to_native(no_call, result, returned)?;
            builder.helper(Helper::SetResult, &[upcall, bits]);
        }
        None => {}
    }
    builder.terminate(Terminator::Return(None));
    Ok(())
}
