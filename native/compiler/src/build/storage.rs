//! Whole values in memory: cells, and loads, stores and copies of any type.

use cil2jvm_ir::{Arguments, Class, Op, Scalar, Ty, Value};
use cil2jvm_types::{Form, Kind, Layout, Storage, Type};

use super::{Builder, Operand, Pointer};
use crate::model::runtime::{Helper, Known, KnownField};
use crate::model::symbols::Body;
use crate::model::values::Repr;
use crate::problem::Outcome;

impl Builder<'_, '_> {
    fn is_unmanaged_pointer(&self, ty: Type) -> bool {
        matches!(self.program.kind(ty), Kind::Pointer(_) | Kind::FunctionPointer(_))
    }

    pub fn is_dynamic(&self, ty: Type) -> bool {
        !self.program.is_reference(ty) && self.program.layout(ty).form == Form::Dynamic
    }

    /// The class of an object that holds one location of the type.
    pub fn cell_class(&self, ty: Type) -> Class {
        let program = self.program;
        match program.repr(ty) {
            Repr::Reference(_) => program.known_class(Known::ReferenceCell),
            Repr::Pointer(_) if self.is_unmanaged_pointer(ty) => program.known_class(Known::PointerCell),
            Repr::Pointer(_) => program.known_class(Known::ByReference),
            Repr::Cell(layout) if layout.form == Form::Dynamic => Class::OBJECT,
            Repr::Cell(layout) if layout.form == Form::Buffer => program.storage_class(layout.storage),
            // `Decimal` does its arithmetic by treating itself as this struct, so that is what its pointers mostly lead to.
            _ if program.definition(ty) == program.find_nested(program.known(Known::Decimal), "", "DecCalc") => {
                program.known_class(Known::Decimal)
            }
            _ => program.instance_class(ty),
        }
    }

    /// A new location that holds zero.
    pub fn new_cell(&mut self, ty: Type) -> Outcome<Pointer> {
        let base = match self.program.repr(ty) {
            Repr::Cell(layout) if layout.form == Form::Dynamic => {
                let handle = self.type_handle(ty)?;
                self.helper(Helper::NewCell, &[handle])
            }
            Repr::Cell(layout) if layout.form == Form::Buffer => {
                let size = self.int(layout.size as i32);
                self.new_storage(layout.storage, size)
            }
            _ => {
                let (class, untyped) = (self.cell_class(ty), self.null());
                self.emit(Op::New(class), &[untyped], Some(Ty::Ref(class)))
            }
        };
        Ok(self.start_of(base))
    }

    /// Zeroed memory of at least `size` bytes, an `Int`.
    pub fn new_storage(&mut self, storage: Storage, size: Value) -> Value {
        let plane = |this: &mut Self, element: Scalar| {
            let rounded = this.binary_with(cil2jvm_ir::Binary::Add, size, i64::from(element.size()) - 1);
            let length = this.binary_with(cil2jvm_ir::Binary::ShrUnsigned, rounded, element.size().ilog2().into());
            let class = this.program.array_class(element);
            this.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class)))
        };
        match storage.bits {
            Some(bits) if storage.references => {
                let planes = [plane(self, bits), plane(self, Scalar::Reference)];
                let blob = self.helper(Helper::NewBlob, &planes);
                self.narrow(blob, self.program.storage_class(storage))
            }
            bits => plane(self, bits.unwrap_or(Scalar::Reference)),
        }
    }

    /// A new location that holds the operand.
    pub fn spill(&mut self, ty: Type, operand: Operand) -> Outcome<Pointer> {
        let at = self.new_cell(ty)?;
        self.store(ty, at, operand)?;
        Ok(at)
    }

    /// The pointer, with the guess that it points to a whole cell of the type.
    pub fn expect(&mut self, ty: Type, at: Pointer) -> Pointer {
        let program = self.program;
        if !program.is_value_type(ty) || !matches!(program.layout(ty).form, Form::Scalars | Form::Fields) {
            return at;
        }
        Pointer { base: self.emit(Op::Expect(self.cell_class(ty)), &[at.base, at.offset], Some(Ty::OBJECT)), ..at }
    }

    /// `sizeof`, as a `Long`.
    pub fn size_of(&mut self, ty: Type) -> Outcome<Value> {
        if !self.is_dynamic(ty) {
            return Ok(self.long(self.program.layout(ty).size.into()));
        }
        let handle = self.type_handle(ty)?;
        Ok(self.helper(Helper::SizeOf, &[handle]))
    }

    pub fn load_leaves(&mut self, layout: &Layout, at: Pointer) -> Arguments {
        let load = |leaf: &cil2jvm_types::Leaf| {
            let at = self.advance_by(at, leaf.offset);
            self.load_scalar(leaf.scalar, at)
        };
        layout.leaves.iter().map(load).collect()
    }

    pub fn store_leaves(&mut self, layout: &Layout, at: Pointer, values: &[Value]) {
        for (leaf, &value) in layout.leaves.iter().zip(values) {
            let at = self.advance_by(at, leaf.offset);
            self.store_scalar(leaf.scalar, at, value);
        }
    }

    fn is_pointer_cell(&self, at: Pointer) -> bool {
        self.class_of(at.base) == self.program.known_class(Known::PointerCell)
    }

    pub fn load(&mut self, ty: Type, at: Pointer) -> Outcome<Operand> {
        let program = self.program;
        Ok(match program.repr(ty) {
            Repr::Number(scalar) => Operand::Value(self.load_scalar(scalar, at)),
            Repr::Reference(class) => {
                let loaded = self.load_scalar(Scalar::Reference, at);
                Operand::Value(self.narrow(loaded, class))
            }
            Repr::Pointer(_) if self.is_unmanaged_pointer(ty) && self.is_pointer_cell(at) => {
                let values =
                    [KnownField::Base, KnownField::Offset].map(|it| self.get_field(at.base, program.known_field(it)));
                self.operand(ty, &values)
            }
            Repr::Pointer(_) if self.is_unmanaged_pointer(ty) => {
                let carried = self.helper(Helper::LoadPointer, &[at.base, at.offset]);
                self.unpack(ty, carried)
            }
            Repr::Pointer(_) | Repr::Leaves(_) => {
                let at = self.expect(ty, at);
                let values = self.load_leaves(program.layout(ty), at);
                self.operand(ty, &values)
            }
            Repr::Cell(layout) if layout.form == Form::Dynamic => {
                let handle = self.type_handle(ty)?;
                Operand::Cell(ty, self.helper(Helper::LoadValue, &[handle, at.base, at.offset]))
            }
            Repr::Cell(_) => {
                let cell = self.new_cell(ty)?;
                self.copy(ty, cell, at)?;
                Operand::Cell(ty, cell.base)
            }
        })
    }

    pub fn store(&mut self, ty: Type, at: Pointer, operand: Operand) -> Outcome<()> {
        let program = self.program;
        let values = match program.repr(ty) {
            // The store itself drops the high bits.
            Repr::Number(scalar) if scalar.size() < 4 => [self.number_as(operand, Scalar::I32)?].as_slice().into(),
            _ => self.values(operand, ty)?,
        };
        match program.repr(ty) {
            Repr::Pointer(_) if self.is_unmanaged_pointer(ty) && self.is_pointer_cell(at) => {
                self.set_field(at.base, program.known_field(KnownField::Base), values[0]);
                self.set_field(at.base, program.known_field(KnownField::Offset), values[1]);
            }
            Repr::Pointer(_) if self.is_unmanaged_pointer(ty) => {
                self.helper(Helper::StorePointer, &[at.base, at.offset, values[0], values[1]]);
            }
            Repr::Cell(layout) if layout.form == Form::Dynamic => {
                let handle = self.type_handle(ty)?;
                self.helper(Helper::StoreValue, &[handle, at.base, at.offset, values[0]]);
            }
            Repr::Cell(_) => {
                let source = self.start_of(values[0]);
                self.copy(ty, at, source)?;
            }
            Repr::Leaves(layout) => {
                let at = self.expect(ty, at);
                self.store_leaves(layout, at, &values);
            }
            _ => self.store_leaves(program.layout(ty), at, &values),
        }
        Ok(())
    }

    pub fn copy(&mut self, ty: Type, to: Pointer, from: Pointer) -> Outcome<()> {
        match self.program.repr(ty) {
            Repr::Cell(layout) if layout.form == Form::Fields => {
                self.call_symbol(Body::Copy(self.program.shape(ty)), &[to.base, to.offset, from.base, from.offset]);
            }
            Repr::Cell(_) => {
                let size = self.size_of(ty)?;
                self.helper(Helper::Move, &[to.base, to.offset, from.base, from.offset, size]);
            }
            _ => {
                let value = self.load(ty, from)?;
                self.store(ty, to, value)?;
            }
        }
        Ok(())
    }

    pub fn default_value(&mut self, ty: Type) -> Outcome<Operand> {
        if let Repr::Cell(_) = self.program.repr(ty) {
            let at = self.new_cell(ty)?;
            return if self.program.is_universal_parameter(ty) {
                self.load(ty, at)
            } else {
                Ok(Operand::Cell(ty, at.base))
            };
        }
        let zeros: Arguments = self.program.value_types(ty).iter().map(|part| self.constant(part.zero())).collect();
        Ok(self.operand(ty, &zeros))
    }

    pub fn clear(&mut self, ty: Type, at: Pointer) -> Outcome<()> {
        match self.program.repr(ty) {
            Repr::Cell(layout) if layout.form != Form::Fields => {
                let size = self.size_of(ty)?;
                self.helper(Helper::Clear, &[at.base, at.offset, size]);
                Ok(())
            }
            _ => {
                let zero = self.default_value(ty)?;
                self.store(ty, at, zero)
            }
        }
    }
}
