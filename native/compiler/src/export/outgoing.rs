//! The values that users' bindings pass to Java members. They take the forms that they have in the Java-facing API,
//! except that an enum is its number.

use cil2jvm_classfile::JType;
use cil2jvm_ir::{Ty, Value};
use cil2jvm_types::{Kind, Type};

use super::java_type::Crossing;
use crate::build::{Builder, Operand};
use crate::problem::Outcome;
use crate::program::Program;

impl Program<'_> {
    fn without_enum(&self, ty: Type) -> Type {
        self.primitive(ty).map_or(ty, |primitive| self.primitive_type(primitive))
    }

    /// The type in a bound member's descriptor and in the IR, if it has a form there.
    pub fn bound_form(&self, ty: Type) -> Option<(JType, Ty)> {
        let ty = self.without_enum(ty);
        if self.is_java_type(ty) {
            return Some((self.java_type(ty), Ty::Ref(self.reference_class(ty))));
        }
        self.is_bindable(ty).then(|| self.exported_type(ty))?.map(|java| (java.jvm(self), java.ir(self)))
    }

    /// Whether the form is the same whatever the conversion exports.
    fn is_bindable(&self, ty: Type) -> bool {
        let is_plain = match self.crossing(ty) {
            Some(Crossing::Same(_)) => ty == self.core().string || self.is_java_type(ty),
            Some(Crossing::Dynamic) => matches!(self.kind(ty), Kind::Named(..)),
            Some(Crossing::Primitive(_) | Crossing::Array(_) | Crossing::Nullable(_) | Crossing::Mapped(_)) => true,
            _ => false,
        };
        is_plain && self.parts(ty).iter().all(|&part| self.is_bindable(part))
    }
}

impl Builder<'_, '_> {
    pub fn argument_for_java(&mut self, ty: Type, operand: Operand) -> Outcome<Value> {
        let wanted = self.program.bound_form(ty).map_or(Ty::OBJECT, |(_, wanted)| wanted);
        self.convert_to_java(self.program.without_enum(ty), operand, wanted)
    }

    pub fn result_from_java(&mut self, ty: Type, value: Value) -> Outcome<Operand> {
        if self.program.is_java_type(ty) {
            return Ok(Operand::Value(value));
        }
        self.convert_from_java(self.program.without_enum(ty), value)
    }

    /// Shows .NET code what Java did to an array that had to be copied.
    pub fn read_argument_back(&mut self, ty: Type, own: Operand, java: Value) -> Outcome<()> {
        self.write_back(ty, own, (java, Ty::OBJECT), false)
    }
}
