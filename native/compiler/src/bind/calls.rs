//! Calls between users' code and the Java members that it binds.

use cil2jvm_classfile::{Descriptor, MethodRef};
use cil2jvm_ir::{Terminator, Ty, Value};
use cil2jvm_types::{Method, Type};

use super::JavaTarget;
use crate::build::{Builder, Operand};
use crate::model::runtime::Helper;
use crate::model::symbols::{JavaMember, Prototype};
use crate::problem::{Outcome, invalid, unsupported};

impl Builder<'_, '_> {
    /// The operands have the given types, with the receiver first.
    pub fn call_bound(
        &mut self,
        target: &JavaTarget,
        types: &[Type],
        result: Option<Type>,
        operands: Vec<Operand>,
    ) -> Outcome<Operand> {
        let operands: Vec<_> = operands.into_iter().map(|operand| self.settle(operand)).collect::<Outcome<_>>()?;
        let member = self.bound_member(target, types, result)?;
        let mut arguments = Vec::new();
        for (&ty, operand) in types.iter().zip(&operands) {
            arguments.push(self.argument_for_java(ty, operand.clone())?);
        }
        if target.has_receiver() {
            self.null_check(arguments[0]);
        }
        let translate = |this: &mut Self, thrown| this.helper(Helper::FromJavaMember, &[thrown]);
        let returned = self.intercept(translate, |this| this.call_symbol(member, &arguments));
        for ((&ty, operand), argument) in types.iter().zip(operands).zip(arguments) {
            self.read_argument_back(ty, operand, argument)?;
        }
        result.map_or(Ok(Operand::Void), |ty| self.result_from_java(ty, returned))
    }

    /// Builds `body` so that, for whatever it throws, the result of `on_throw` is thrown.
    pub(super) fn intercept<T>(
        &mut self,
        on_throw: impl FnOnce(&mut Self, Value) -> Value,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.function.blocks[self.block].handler;
        self.guard(|this, thrown| {
            let replacement = on_throw(this, thrown);
            this.terminate(Terminator::Throw(replacement));
        });
        let (result, after) = (body(self), self.function.add_block(outer));
        self.jump(after, &[]);
        self.block = after;
        result
    }

    fn bound_member(&self, target: &JavaTarget, types: &[Type], result: Option<Type>) -> Outcome<JavaMember> {
        let program = self.program;
        let form = |&ty: &Type| match program.bound_form(ty) {
            Some(form) => Ok(form),
            None => unsupported(format!("{} has no form in Java", program.display(ty))),
        };
        let own: Vec<_> = types.iter().skip(target.has_receiver().into()).map(form).collect::<Outcome<_>>()?;
        let result = result.as_ref().map(form).transpose()?;
        let receiver = target.has_receiver().then(|| Ty::Ref(program.java_class(&target.class)));
        let prototype = Prototype {
            parameters: receiver.into_iter().chain(own.iter().map(|(_, ty)| *ty)).collect(),
            result: result.as_ref().map(|(_, ty)| *ty),
        };
        let parameters: Vec<_> = own.into_iter().map(|(java, _)| java).collect();
        let descriptor = Descriptor::new(parameters, result.map(|(java, _)| java).filter(|_| target.name != "<init>"));
        let (class, name) = (target.class.as_str().into(), target.name.as_str().into());
        let reference = MethodRef { class, name, descriptor, interface: target.is_interface };
        Ok(JavaMember { access: target.access, reference, prototype })
    }

    /// `newobj` of a user's Java class.
    pub fn construct_bound(&mut self, constructor: Method, operands: Vec<Operand>) -> Outcome<Operand> {
        let program = self.program;
        let Some(target) = program.java_target(constructor.definition) else {
            return invalid("a constructor is expected");
        };
        self.call_bound(&target, &program.signature(constructor).parameters, Some(program.owner(constructor)), operands)
    }

    /// The body of a Java interface's method in a user's class, which passes the call on to `implementation`.
    pub fn answer_java(&mut self, implementation: Method, receiver: Operand, given: &[Operand]) -> Outcome<()> {
        let (signature, object) = (self.program.signature(implementation), self.program.core().object);
        let mut operands = vec![receiver];
        for (&ty, operand) in signature.parameters.iter().zip(given) {
            operands.push(match operand {
                &Operand::Value(value) if ty == object => self.result_from_java(ty, value)?,
                other => other.clone(),
            });
        }
        let mut result = self.call(implementation, operands)?;
        if signature.result == Some(object) {
            result = Operand::Value(self.argument_for_java(object, result)?);
        }
        self.return_operand(signature.result, result)
    }
}
