//! A method that gives a task and takes a `CancellationToken` is cancelled together with Java's future.

use cil2jvm_ir::Value;
use cil2jvm_types::{Method, Type};

use super::mappings::FUTURE;
use super::parameters::{Parameter, Passing};
use crate::build::{Builder, Operand};
use crate::problem::Outcome;
use crate::program::Program;

const CLASS: &str = "Cancellation";

impl Program<'_> {
    pub(super) fn is_future(&self, ty: Type) -> bool {
        self.definition(ty).and_then(|definition| self.mapping(definition)).is_some_and(|it| it.java == FUTURE)
    }

    /// The position of the token among the method's parameters.
    pub(super) fn token_position(&self, method: Method, parameters: &[Parameter]) -> Option<usize> {
        self.signature(method).result.filter(|&result| self.is_future(result))?;
        let token = self.simple(self.core_definition("System.Threading", "CancellationToken"));
        parameters.iter().rposition(|parameter| parameter.ty == token && parameter.passing == Passing::Value)
    }
}

impl Builder<'_, '_> {
    /// The token to pass in place of Java's, and its source, which is null if it is the same.
    pub(super) fn substitute_token(&mut self, given: Operand) -> Outcome<(Operand, Value)> {
        let source = self.call(self.program.interop_method(CLASS, "SourceInPlaceOf", &[]), vec![given.clone()])?;
        let source = self.reference(source)?;
        let token =
            self.call(self.program.interop_method(CLASS, "TokenOf", &[]), vec![Operand::Value(source), given])?;
        Ok((token, source))
    }

    pub(super) fn cancel_source_with(&mut self, future: Value, source: Value) {
        self.interop(CLASS, "CancelSourceWith", &[future, source]);
    }

    pub(super) fn cancel_future_with(&mut self, future: Value, token: Operand) -> Outcome<()> {
        let method = self.program.interop_method(CLASS, "CancelFutureWith", &[]);
        self.call(method, vec![Operand::Value(future), token]).map(drop)
    }
}
