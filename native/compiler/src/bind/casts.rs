//! Type tests against a user's Java class, for arrays and shared generic code, which know only its runtime type.

use cil2jvm_ir::{Binary, Comparison, Value};

use crate::build::{Builder, Operand};
use crate::problem::Outcome;

impl Builder<'_, '_> {
    /// The overlay's `Jvm.IsBoundInstance`.
    pub fn is_bound_instance(&mut self, operands: &[Operand]) -> Outcome<Value> {
        let program = self.program;
        let (object, wanted) = (self.reference(operands[0].clone())?, self.reference(operands[1].clone())?);
        let mut holds = self.int(0);
        let definitions = program.binders().iter().flat_map(|&assembly| program.definitions(assembly));
        for ty in definitions.filter(|&it| program.info(it).java_name.is_some()).map(|it| program.formal(it)) {
            let handle = self.type_handle(ty)?;
            let is_wanted = self.compare(Comparison::EQUAL, handle, wanted);
            // A class that is not asked about need not be on the class path.
            let fits = self.choose(is_wanted, |this, is_wanted| {
                Ok([if is_wanted { this.is_instance(object, ty)? } else { this.int(0) }].as_slice().into())
            })?;
            holds = self.binary(Binary::Or, holds, fits[0]);
        }
        Ok(holds)
    }
}
