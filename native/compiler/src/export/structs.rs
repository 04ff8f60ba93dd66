//! Structs whose boxes have no class in common: generic ones, and buffers. Java gets a view that owns a box.

use cil2jvm_ir::{Op, Ty, Value};
use cil2jvm_types::{Category, Form, Type, TypeDef};

use super::Facade;
use crate::build::{Builder, Operand};
use crate::problem::Outcome;
use crate::program::Program;

/// The overlay's superclass of the views.
pub(super) const BASE: &str = "StructView";

impl Program<'_> {
    pub(super) fn needs_view(&self, definition: TypeDef) -> bool {
        self.info(definition).category == Category::Struct
            && !matches!(self.layout(self.formal(definition)).form, Form::Scalars | Form::Fields)
    }

    /// Whether Java knows the type as a [`Facade::Struct`].
    pub fn is_viewed(&self, definition: TypeDef) -> bool {
        self.is_exported(definition) && self.needs_view(definition)
    }
}

impl Builder<'_, '_> {
    pub(super) fn view_of_struct(&mut self, ty: Type, owner: TypeDef, operand: Operand) -> Outcome<Value> {
        let (class, untyped) = (Facade::Struct(owner).class(self.program), self.null());
        let boxed = self.boxed(ty, operand).and_then(|boxed| self.reference(boxed))?;
        let view = self.emit(Op::New(class), &[untyped], Some(Ty::Ref(class)));
        self.interop(BASE, "Bind", &[view, boxed]);
        Ok(view)
    }

    pub(super) fn box_behind(&mut self, view: Value) -> Value {
        self.interop(BASE, "BoxOf", &[view])
    }

    /// Gives a view that Java is constructing a blank box, and returns that.
    pub(super) fn fill_view(&mut self, ty: Type, view: Value) -> Outcome<Value> {
        let boxed = self.allocate(ty)?;
        self.interop(BASE, "Bind", &[view, boxed]);
        Ok(boxed)
    }
}
