//! `isinst` and `castclass`. The JVM tests a type that is not generic; the overlay tests the rest.

use cil2jvm_ir::{Binary, Class, Op, Ty, Value};
use cil2jvm_types::{Kind, Type};

use super::{Builder, Operand};
use crate::model::runtime::{Helper, Known};
use crate::model::symbols::Body;
use crate::problem::{Outcome, ProblemKind};

impl Builder<'_, '_> {
    /// The class whose instances are exactly those of the type, strings apart.
    fn testable_class(&self, ty: Type) -> Option<Class> {
        let program = self.program;
        match *program.kind(ty) {
            Kind::Named(definition, _) if program.is_interface(ty) || program.is_value_type(ty) => {
                program.parts(ty).is_empty().then(|| program.definition_class(definition))
            }
            Kind::Named(..) if program.parts(ty).is_empty() || program.is_java_type(ty) => {
                Some(program.reference_class(ty))
            }
            _ => None,
        }
    }

    fn class_after_cast(&self, ty: Type) -> Class {
        if self.program.is_reference(ty) { self.program.reference_class(ty) } else { Class::OBJECT }
    }

    pub fn is_instance(&mut self, object: Value, ty: Type) -> Outcome<Value> {
        let program = self.program;
        if let Some(reason) = program.missing_part(ty) {
            return Err(ProblemKind::Missing.because(reason));
        }
        let Some(class) = self.testable_class(ty) else {
            let handle = self.type_handle(ty)?;
            return Ok(self.helper(Helper::IsInstance, &[object, handle]));
        };
        let test = self.emit(Op::InstanceOf(class), &[object], Some(Ty::Int));
        if !program.all_interfaces(program.core().string).contains(&ty) {
            return Ok(test);
        }
        let is_string = self.emit(Op::InstanceOf(Class::STRING), &[object], Some(Ty::Int));
        Ok(self.binary(Binary::Or, test, is_string))
    }

    /// Whether a box that has not been made yet would be a `ty`, if that is certain.
    fn box_matches(&self, operand: &Operand, ty: Type) -> Option<bool> {
        let Operand::Boxed(boxed, _) = *operand else { return None };
        self.program.is_assignable(self.program.nullable_underlying(boxed).unwrap_or(boxed), ty)
    }

    /// `isinst`.
    pub fn try_cast(&mut self, operand: Operand, ty: Type) -> Outcome<Operand> {
        let ty = self.program.nullable_underlying(ty).unwrap_or(ty);
        match self.box_matches(&operand, ty) {
            Some(true) => Ok(operand),
            Some(false) => Ok(Operand::Value(self.null())),
            None => {
                let object = self.reference(operand)?;
                let test = self.is_instance(object, ty)?;
                Ok(Operand::Tested { object, test, class: self.class_after_cast(ty) })
            }
        }
    }

    /// `castclass`.
    pub fn cast(&mut self, operand: Operand, ty: Type) -> Outcome<Operand> {
        let program = self.program;
        let ty = program.nullable_underlying(ty).unwrap_or(ty);
        let is_type =
            operand.is_type_object() && program.is_assignable(program.known_type(Known::RuntimeType), ty) == Some(true);
        if is_type || self.box_matches(&operand, ty) == Some(true) {
            return Ok(operand);
        }
        let object = self.reference(operand)?;
        Ok(Operand::Value(match self.testable_class(ty) {
            Some(class) if program.is_subclass(self.class_of(object), class) => object,
            Some(class) if program.is_java_type(ty) => self.narrow(object, class),
            Some(_) => self.call_symbol(Body::Cast(ty), &[object]),
            None => {
                let handle = self.type_handle(ty)?;
                self.helper(Helper::Cast, &[object, handle]);
                self.narrow(object, self.class_after_cast(ty))
            }
        }))
    }
}
