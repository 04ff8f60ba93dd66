//! The field instructions, on a field that is bound to a Java one.

use cil2jvm_metadata::Op;
use cil2jvm_metadata::flags::field::INIT_ONLY;
use cil2jvm_types::{Callee, Field};

use super::Importer;
use crate::bind::JavaTarget;
use crate::build::Operand;
use crate::problem::{Outcome, unsupported};

impl Importer<'_, '_, '_> {
    pub(super) fn java_field(
        &mut self,
        op: &Op,
        field: Field,
        target: JavaTarget,
        [owner, stored]: [Option<Operand>; 2],
    ) -> Outcome<Operand> {
        let (program, ty) = (self.builder.program, self.builder.program.field_type(field));
        let owner = owner.filter(|_| target.has_receiver());
        let (mut types, mut operands): (Vec<_>, Vec<_>) = owner.map(|it| (field.owner, it)).into_iter().unzip();
        if let Some(stored) = stored {
            // A static field's initialiser is its value on .NET.
            if self.builder.initializing == Some(field.owner) {
                return Ok(Operand::Void);
            }
            types.push(ty);
            operands.push(stored);
            return self.builder.call_bound(&target.into_store(), &types, None, operands);
        }
        let value = self.builder.call_bound(&target, &types, Some(ty), operands)?;
        if matches!(op, Op::LdFld(_) | Op::LdSFld(_)) {
            return Ok(value);
        }
        if program.field_row(field.definition).flags & INIT_ONLY == 0 && !self.is_receiver_of_next_call() {
            return unsupported(format!("the Java field {} has no address; copy it to a local", target.name));
        }
        Ok(Operand::Pointer(self.builder.spill(ty, value)?, Some(ty)))
    }

    /// No value that has a Java form is changed by its own methods, so a copy serves as their receiver.
    fn is_receiver_of_next_call(&self) -> bool {
        let mut pushed = 0;
        for instruction in &self.source.instructions[self.position + 1..] {
            match instruction.op {
                Op::Call(token) | Op::CallVirt(token) => {
                    let Ok(Callee::Method(method)) = self.resolve_callee(token) else { return false };
                    let signature = self.builder.program.signature(method);
                    return signature.has_this && signature.parameters.len() == pushed;
                }
                Op::LdStr(_) | Op::LdNull | Op::LdcI4(_) | Op::LdLoc(_) | Op::LdArg(_) => pushed += 1,
                Op::Constrained(_) => {}
                _ => return false,
            }
        }
        false
    }
}
