//! Boxing and unboxing, `Nullable<T>` included.

use cil2jvm_ir::{Scalar, Value};
use cil2jvm_types::{Category, Field, Form, Type};
use smallvec::smallvec;

use super::{Builder, Operand, Pointer};
use crate::model::runtime::{Helper, KnownField};
use crate::problem::Outcome;

impl Builder<'_, '_> {
    /// `box`.
    pub fn boxed(&mut self, ty: Type, operand: Operand) -> Outcome<Operand> {
        if self.program.is_reference(ty) {
            return Ok(operand);
        }
        let values = self.values(operand, ty)?;
        if self.program.is_universal_parameter(ty) {
            let handle = self.type_handle(ty)?;
            return Ok(Operand::Value(self.helper(Helper::Box, &[handle, values[0]])));
        }
        Ok(Operand::Boxed(ty, Box::new(self.operand(ty, &values))))
    }

    pub(super) fn make_box(&mut self, ty: Type, operand: Operand) -> Outcome<Value> {
        if let Some(underlying) = self.program.nullable_underlying(ty) {
            let (has_value, value) = self.nullable_parts(ty, operand)?;
            let chosen = self.choose(has_value, |this, holds| {
                let boxed = if holds { this.boxed(underlying, value.clone())? } else { Operand::Value(this.null()) };
                Ok(smallvec![this.reference(boxed)?])
            });
            return Ok(chosen?[0]);
        }
        if !self.program.is_value_type(ty) {
            return crate::problem::invalid("a pointer is boxed");
        }
        let object = self.allocate(ty)?;
        let at = self.box_contents(ty, object);
        self.store(ty, at, operand)?;
        Ok(object)
    }

    /// Points into an object that is known to be a box of the type.
    pub fn box_contents(&mut self, ty: Type, object: Value) -> Pointer {
        let base = match self.program.layout(ty).form {
            Form::Scalars | Form::Fields => self.narrow(object, self.program.instance_class(ty)),
            Form::Buffer => {
                let contents = self.get_field(object, self.program.known_field(KnownField::Contents));
                self.narrow(contents, self.cell_class(ty))
            }
            Form::Dynamic => self.helper(Helper::ContentsOf, &[object]),
        };
        self.start_of(base)
    }

    /// `hasValue` and `value`.
    fn nullable_fields(&self, ty: Type) -> [Field; 2] {
        let mut fields = self.program.instance_fields(self.program.core().nullable);
        [(); 2].map(|()| Field { definition: fields.next().expect("Nullable<T> has two fields"), owner: ty })
    }

    pub fn nullable_parts(&mut self, ty: Type, operand: Operand) -> Outcome<(Value, Operand)> {
        let [flag, value] = self.nullable_fields(ty);
        let has_value = self.load_field(flag, operand.clone())?;
        Ok((self.number_as(has_value, Scalar::I32)?, self.load_field(value, operand)?))
    }

    /// The `Nullable<T>` that holds `value()` if the condition holds.
    pub fn nullable(
        &mut self,
        ty: Type,
        condition: Value,
        mut value: impl FnMut(&mut Self) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let cell = self.new_cell(ty)?;
        self.when(condition, |this| {
            for (field, operand) in
                this.nullable_fields(ty).into_iter().zip([Operand::Value(this.int(1)), value(this)?])
            {
                let at = this.field_address(field, Operand::Pointer(cell, None))?;
                this.store(this.program.field_type(field), at, operand)?;
            }
            Ok(())
        })?;
        self.load(ty, cell)
    }

    /// `unbox`.
    pub fn unbox(&mut self, ty: Type, operand: Operand) -> Outcome<Pointer> {
        let program = self.program;
        if program.nullable_underlying(ty).is_some() {
            let value = self.unbox_any(ty, operand)?;
            return self.spill(ty, value);
        }
        if program.category(ty) == Some(Category::Struct) && program.parts(ty).is_empty() {
            let object = self.cast(operand, ty)?;
            let object = self.reference(object)?;
            self.null_check(object);
            return Ok(self.box_contents(ty, object));
        }
        // A primitive's box also serves for enums over it, and the reverse, so its class is only a guess.
        let arguments = [self.reference(operand)?, self.type_handle(ty)?];
        let base = self.helper(Helper::Unbox, &arguments);
        let at = self.start_of(base);
        Ok(self.expect(ty, at))
    }

    /// `unbox.any`.
    pub fn unbox_any(&mut self, ty: Type, operand: Operand) -> Outcome<Operand> {
        let program = self.program;
        match operand {
            _ if program.is_reference(ty) => self.cast(operand, ty),
            Operand::Boxed(boxed, inner) if boxed == ty => Ok(*inner),
            Operand::Boxed(boxed, inner)
                if program.primitive(ty).is_some_and(|it| program.primitive(boxed) == Some(it)) =>
            {
                Ok(*inner)
            }
            _ if program.is_universal_parameter(ty) => {
                let arguments = [self.reference(operand)?, self.type_handle(ty)?];
                Ok(Operand::Cell(ty, self.helper(Helper::UnboxAny, &arguments)))
            }
            _ if let Some(underlying) = program.nullable_underlying(ty) => {
                let object = self.cast(operand, underlying).and_then(|it| self.reference(it))?;
                let has_value = self.is_set(object);
                self.nullable(ty, has_value, |this| this.unbox_any(underlying, Operand::Value(object)))
            }
            _ => {
                let at = self.unbox(ty, operand)?;
                self.load(ty, at)
            }
        }
    }
}
