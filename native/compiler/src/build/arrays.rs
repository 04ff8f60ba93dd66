//! Arrays: an object with a runtime type, a length, and memory whose class depends on the element.

use cil2jvm_ir::{Binary, Class, Conversion, Op, Scalar, Ty, Value};
use cil2jvm_types::{Kind, Type};

use super::{Builder, Operand, Pointer};
use crate::model::runtime::{Helper, KnownField};
use crate::model::values::Repr;
use crate::problem::{Outcome, invalid};

impl Builder<'_, '_> {
    /// An index or length as an `Int`; `narrowing` throws for a native integer that does not fit.
    fn array_int(&mut self, operand: Operand, narrowing: Helper) -> Outcome<Value> {
        let value = self.number(operand)?;
        let was_int = self.function.op(value) == Op::Convert(Conversion::To(Scalar::I64))
            && self.ty(self.function.arguments(value)[0]) == Ty::Int;
        match self.ty(value) {
            Ty::Long if !was_int => Ok(self.helper(narrowing, &[value])),
            Ty::Int | Ty::Long => Ok(self.convert(value, Scalar::I32)),
            _ => invalid("an array index is not an integer"),
        }
    }

    pub fn index_of(&mut self, operand: Operand) -> Outcome<Value> {
        self.array_int(operand, Helper::NarrowIndex)
    }

    /// A plain JVM array of these values.
    pub fn java_array(&mut self, class: Class, items: &[Value]) -> Value {
        let length = self.int(items.len() as i32);
        let array = self.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class)));
        for (index, &item) in (0..).zip(items) {
            let index = self.int(index);
            self.emit(Op::ArrayStore(class), &[array, index, item], None);
        }
        array
    }

    pub fn new_vector(&mut self, element: Type, length: Operand) -> Outcome<Value> {
        let length = self.array_int(length, Helper::NarrowLength)?;
        let handle = self.type_handle(self.program.intern(Kind::Vector(element)))?;
        let data = match self.direct_class(element) {
            Some(class) => self.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class))),
            None => self.null(),
        };
        Ok(self.helper(Helper::NewVector, &[handle, length, data]))
    }

    /// The class of the memory, if it has exactly one JVM element for each of the array's.
    fn direct_class(&self, element: Type) -> Option<Class> {
        match self.program.repr(element) {
            Repr::Number(scalar) => Some(self.program.array_class(scalar.element())),
            Repr::Reference(_) => Some(self.program.array_class(Scalar::Reference)),
            _ => None,
        }
    }

    pub fn array_length(&mut self, array: Value) -> Value {
        self.get_field(array, self.program.known_field(KnownField::Length))
    }

    /// Points to the first element.
    pub fn array_data(&mut self, array: Value, element: Type) -> Pointer {
        let program = self.program;
        let data = self.get_field(array, program.known_field(KnownField::Data));
        let class = if self.is_dynamic(element) {
            Class::OBJECT
        } else {
            program.storage_class(program.layout(element).storage)
        };
        let base = self.narrow(data, class);
        self.start_of(base)
    }

    pub fn element_address(&mut self, array: Value, element: Type, index: Value) -> Outcome<Pointer> {
        let length = self.array_length(array);
        self.helper(Helper::CheckIndex, &[index, length]);
        let start = self.array_data(array, element);
        let (index, size) = (self.convert(index, Scalar::I64), self.size_of(element)?);
        let bytes = self.binary(Binary::Mul, index, size);
        Ok(self.advance(start, bytes))
    }

    /// `ldelema`, where a reference that may be written through needs the array to be of exactly that type.
    pub fn writable_address(&mut self, array: Value, element: Type, index: Value) -> Outcome<Pointer> {
        let at = self.element_address(array, element, index)?;
        if self.may_be_covariant(element) {
            let handle = self.type_handle(element)?;
            self.helper(Helper::CheckExactElement, &[array, handle]);
        }
        Ok(at)
    }

    fn may_be_covariant(&self, element: Type) -> bool {
        let program = self.program;
        let is_exact = program.type_info(element).is_some_and(|info| info.is_sealed() && !info.is_generic());
        program.is_universal_parameter(element) || program.is_reference(element) && !is_exact
    }

    pub fn load_element(&mut self, array: Value, element: Type, index: Value) -> Outcome<Operand> {
        let Some(class) = self.direct_class(element) else {
            let at = self.element_address(array, element, index)?;
            return self.load(element, at);
        };
        let data = self.array_data(array, element).base;
        let value = self.get_element(data, class, index, true);
        Ok(Operand::Value(match self.program.repr(element) {
            Repr::Number(scalar) => self.recast(value, scalar),
            _ => self.narrow(value, self.program.reference_class(element)),
        }))
    }

    pub fn store_element(&mut self, array: Value, element: Type, index: Value, operand: Operand) -> Outcome<()> {
        let operand = self.settle(operand)?;
        if self.may_be_covariant(element) {
            let value = self.reference(operand.clone())?;
            if self.class_of(value) != Class::NULL {
                self.helper(Helper::CheckStore, &[array, index, value]);
            }
        }
        let Some(class) = self.direct_class(element) else {
            let at = self.element_address(array, element, index)?;
            return self.store(element, at, operand);
        };
        let value = match self.program.repr(element) {
            Repr::Number(scalar) if scalar.size() < 4 => self.number_as(operand, Scalar::I32)?,
            _ => self.values(operand, element)?[0],
        };
        let data = self.array_data(array, element).base;
        self.emit(Op::ArrayStore(class), &[data, index, value], None);
        Ok(())
    }

    /// One of the methods of II.14.2. The array comes first in `operands`, unless it is being constructed.
    pub fn array_method(
        &mut self,
        ty: Type,
        name: &str,
        mut operands: Vec<Operand>,
        is_read_only: bool,
    ) -> Outcome<Operand> {
        let element = self.program.parts(ty)[0];
        if name == ".ctor" {
            let bounds = operands.into_iter().map(|it| self.number_as(it, Scalar::I32)).collect::<Outcome<Vec<_>>>()?;
            let bounds = self.java_array(self.program.array_class(Scalar::I32), &bounds);
            let handle = self.type_handle(ty)?;
            return Ok(Operand::Value(self.helper(Helper::NewRectangular, &[handle, bounds])));
        }
        let stored = if name == "Set" { operands.pop() } else { None };
        let mut operands = operands.into_iter();
        let array = self.reference(operands.next().unwrap_or(Operand::Void))?;
        let mut index = self.int(0);
        for (dimension, operand) in (0..).zip(operands) {
            let arguments = [array, index, self.int(dimension), self.index_of(operand)?];
            index = self.helper(Helper::Step, &arguments);
        }
        match (name, stored) {
            ("Get", _) => self.load_element(array, element, index),
            ("Address", _) if is_read_only => {
                Ok(Operand::Pointer(self.element_address(array, element, index)?, Some(element)))
            }
            ("Address", _) => Ok(Operand::Pointer(self.writable_address(array, element, index)?, Some(element))),
            (_, Some(stored)) => self.store_element(array, element, index, stored).map(|()| Operand::Void),
            _ => invalid(format!("arrays have no method {name}")),
        }
    }
}
