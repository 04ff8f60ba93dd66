//! CLR values as bundles of IR values.

use cil2jvm_ir::{Arguments, Binary, Class, Comparison, Op, Scalar, Ty, Value};
use cil2jvm_types::{Field, Kind, Method, Primitive, Type};
use smallvec::smallvec;

use super::Builder;
use crate::model::runtime::{Helper, Known};
use crate::model::values::Repr;
use crate::problem::{Outcome, invalid};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub base: Value,
    pub offset: Value,
}

/// The variants from `Boxed` on are put off until they are needed, since the next instruction often folds them away.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Void,
    /// A number or a reference.
    Value(Value),
    /// With the type that it points to, if that is known.
    Pointer(Pointer, Option<Type>),
    /// A struct's leaves.
    Leaves(Type, Arguments),
    /// See [`Repr::Cell`].
    Cell(Type, Value),

    Boxed(Type, Box<Operand>),
    /// The result of `isinst`: the object, as this class, if the test holds.
    Tested {
        object: Value,
        test: Value,
        class: Class,
    },
    /// A string that may still be the array of characters that the core library is filling.
    Unfrozen(Value),
    TypeToken(Type),
    /// `typeof`.
    TypeObject(Type),
    /// The result of `GetType`, by its runtime type.
    DynamicTypeObject(Value),
    FieldToken(Field),
    /// The result of this `Default` getter of a comparer class.
    DefaultComparer(Method),
    Function {
        method: Method,
        is_virtual: bool,
    },
    /// A static virtual method, and a blank instance of the type whose implementation is meant.
    StaticVirtual {
        method: Method,
        prototype: Value,
    },
}

impl Operand {
    pub fn is_type_object(&self) -> bool {
        matches!(self, Operand::TypeObject(_) | Operand::DynamicTypeObject(_))
    }
}

impl Builder<'_, '_> {
    /// The operand of type `ty` that is made of these values.
    pub fn operand(&mut self, ty: Type, values: &[Value]) -> Operand {
        match self.program.repr(ty) {
            Repr::Number(scalar) => {
                self.assume_range(values[0], scalar);
                Operand::Value(values[0])
            }
            Repr::Reference(_) => Operand::Value(values[0]),
            Repr::Pointer(target) => Operand::Pointer(Pointer { base: values[0], offset: values[1] }, target),
            Repr::Leaves(_) => Operand::Leaves(ty, values.into()),
            Repr::Cell(_) => Operand::Cell(ty, values[0]),
        }
    }

    /// Operands of the given types, from the function's first parameters.
    pub fn parameter_operands(&mut self, types: &[Type]) -> Vec<Operand> {
        let parameters = self.function.parameters().to_vec();
        let mut rest = parameters.as_slice();
        let take = |&ty: &Type| {
            let (own, others) = rest.split_at(self.program.value_types(ty).len());
            rest = others;
            self.operand(ty, own)
        };
        types.iter().map(take).collect()
    }

    /// Carries out whatever was put off.
    pub fn settle(&mut self, operand: Operand) -> Outcome<Operand> {
        Ok(Operand::Value(match operand {
            Operand::Boxed(ty, inner) => self.make_box(ty, *inner)?,
            Operand::Tested { object, test, class } => self.choose(test, |this, holds| {
                Ok(smallvec![if holds { this.narrow(object, class) } else { this.null() }])
            })?[0],
            Operand::Unfrozen(value) => self.helper(Helper::Freeze, &[value]),
            Operand::TypeObject(ty) => {
                let handle = self.type_handle(ty)?;
                self.helper(Helper::Reflect, &[handle])
            }
            Operand::DynamicTypeObject(handle) => self.helper(Helper::Reflect, &[handle]),
            Operand::DefaultComparer(getter) => return self.call_body(getter, Vec::new()),
            Operand::TypeToken(ty) => {
                let object = self.reference(Operand::TypeObject(ty))?;
                return Ok(Operand::Leaves(self.program.known_type(Known::RuntimeTypeHandle), smallvec![object]));
            }
            Operand::Function { method, is_virtual } => return self.function_pointer(method, is_virtual, None),
            Operand::StaticVirtual { method, prototype } => {
                return self.function_pointer(method, true, Some(prototype));
            }
            Operand::FieldToken(field) => return self.field_handle(field),
            settled => return Ok(settled),
        }))
    }

    pub fn reference(&mut self, operand: Operand) -> Outcome<Value> {
        match self.settle(operand)? {
            Operand::Value(value) if self.ty(value).class().is_some() => Ok(value),
            // The program has tested that the parameter is a reference type.
            Operand::Cell(ty, value) if self.program.is_universal_parameter(ty) => Ok(value),
            _ => invalid("an object reference is expected"),
        }
    }

    /// A pointer becomes its address.
    pub fn number(&mut self, operand: Operand) -> Outcome<Value> {
        match self.settle(operand)? {
            Operand::Value(value) if self.ty(value).class().is_none() => Ok(value),
            Operand::Pointer(at, _) if self.class_of(at.base) == Class::NULL => Ok(at.offset),
            Operand::Pointer(at, _) => Ok(self.helper(Helper::Address, &[at.base, at.offset])),
            _ => invalid("a number is expected"),
        }
    }

    /// A number as the given scalar, by the implicit conversions of III.1.6.
    pub fn number_as(&mut self, operand: Operand, scalar: Scalar) -> Outcome<Value> {
        let value = self.number(operand)?;
        let is_real = |ty| matches!(ty, Ty::Float | Ty::Double);
        if is_real(self.ty(value)) != is_real(Ty::of(scalar)) {
            return invalid("an integer and a floating-point number are mixed");
        }
        Ok(self.convert(value, scalar))
    }

    pub fn pointer(&mut self, operand: Operand) -> Outcome<Pointer> {
        let address = match self.settle(operand)? {
            Operand::Pointer(at, _) => return Ok(at),
            other => self.number_as(other, Scalar::I64)?,
        };
        // Numbers this small are below every base's range of addresses.
        if self.function.integer(address).is_some_and(|small| i32::try_from(small).is_ok()) {
            return Ok(Pointer { base: self.null(), offset: address });
        }
        let carried = self.helper(Helper::FromAddress, &[address]);
        Ok(self.unpack_pointer(carried))
    }

    /// The operand's values, as a location of type `ty` holds them.
    pub fn values(&mut self, operand: Operand, ty: Type) -> Outcome<Arguments> {
        let program = self.program;
        Ok(match (program.repr(ty), self.settle(operand)?) {
            (Repr::Number(_), operand) if program.primitive(ty) == Some(Primitive::Bool) => {
                smallvec![self.number_as(operand, Scalar::I32)?]
            }
            (Repr::Number(scalar), operand) => smallvec![self.number_as(operand, scalar)?],
            (Repr::Pointer(_), operand) => {
                let at = self.pointer(operand)?;
                smallvec![at.base, at.offset]
            }
            (Repr::Leaves(_), Operand::Leaves(from, values)) if program.shape(from) == program.shape(ty) => values,
            (Repr::Cell(_), Operand::Cell(_, value)) => smallvec![value],
            (Repr::Reference(_), operand) => smallvec![self.reference(operand)?],
            (Repr::Cell(_), operand) if program.is_universal_parameter(ty) => smallvec![self.reference(operand)?],
            _ => return invalid(format!("a value of type {} is expected", program.display(ty))),
        })
    }

    /// The values of an operand of type `from`, for code that knows the same type as `to`.
    pub fn adapt(&mut self, operand: Operand, from: Type, to: Type) -> Outcome<Arguments> {
        let program = self.program;
        match (program.repr(from), program.repr(to)) {
            (Repr::Number(_) | Repr::Leaves(_) | Repr::Pointer(_), Repr::Cell(_)) => {
                Ok(smallvec![self.spill(from, operand)?.base])
            }
            (Repr::Cell(_), Repr::Number(_) | Repr::Leaves(_) | Repr::Pointer(_)) => {
                let cell = self.values(operand, from)?[0];
                let at = self.start_of(cell);
                let loaded = self.load(to, at)?;
                self.values(loaded, to)
            }
            (Repr::Reference(_) | Repr::Cell(_), Repr::Reference(_) | Repr::Cell(_)) => self.values(operand, from),
            _ => self.values(operand, to),
        }
    }

    /// An `Int` that is zero exactly when `brfalse` would branch.
    pub fn truth(&mut self, operand: Operand) -> Outcome<Value> {
        Ok(match operand {
            Operand::Tested { test, .. } => test,
            Operand::Unfrozen(value) => self.is_set(value),
            Operand::TypeObject(_) | Operand::DynamicTypeObject(_) => self.int(1),
            Operand::Boxed(ty, inner) if self.program.nullable_underlying(ty).is_some() => {
                self.nullable_parts(ty, *inner)?.0
            }
            Operand::Boxed(..) => self.int(1),
            Operand::Pointer(at, _) => {
                let null = Pointer { base: self.null(), offset: self.long(0) };
                let is_null = self.pointers_equal(at, null);
                self.not(is_null)
            }
            other => match self.settle(other)? {
                Operand::Value(value) if self.ty(value) == Ty::Int => value,
                Operand::Value(value) | Operand::Cell(_, value) => self.is_set(value),
                pointer @ Operand::Pointer(..) => self.truth(pointer)?,
                _ => return invalid("a struct is used as a condition"),
            },
        })
    }

    pub fn pointers_equal(&mut self, left: Pointer, right: Pointer) -> Value {
        let bases = self.compare(Comparison::EQUAL, left.base, right.base);
        let offsets = self.compare(Comparison::EQUAL, left.offset, right.offset);
        match [bases, offsets].map(|part| self.function.integer(part)) {
            [Some(1), _] => offsets,
            [_, Some(1)] => bases,
            _ => self.binary(Binary::And, bases, offsets),
        }
    }

    /// `left - right`, in bytes.
    pub fn difference(&mut self, left: Pointer, right: Pointer) -> Value {
        self.helper(Helper::Difference, &[left.base, left.offset, right.base, right.offset])
    }

    /// The result of a function, which the JVM returns as at most one value.
    pub fn pack(&mut self, ty: Type, values: &[Value]) -> Option<Value> {
        let Some(carrier) = self.program.carrier(ty) else { return values.first().copied() };
        let (class, untyped) = (self.program.instance_class(carrier), self.null());
        // Passing a carrier on keeps a tail call in tail position.
        if let Some(result) = self.unpacked.filter(|&result| self.class_of(result) == class)
            && let Some(before) = self.function.blocks[self.block].instructions.strip_suffix(values)
            && before.last() == Some(&result)
        {
            let kept = before.len();
            self.function.blocks[self.block].instructions.truncate(kept);
            return Some(result);
        }
        let object = self.emit(Op::New(class), &[untyped], Some(Ty::Ref(class)));
        for (placed, &value) in self.program.object_layout(class).members.iter().zip(values) {
            self.set_field(object, placed.member, value);
        }
        Some(object)
    }

    pub fn unpack(&mut self, ty: Type, result: Value) -> Operand {
        let program = self.program;
        let values: Arguments = match program.carrier(ty).map(|carrier| program.instance_class(carrier)) {
            Some(class) => {
                program.object_layout(class).members.iter().map(|it| self.get_field(result, it.member)).collect()
            }
            None => self.function.values[result].ty.map(|_| result).into_iter().collect(),
        };
        self.unpacked = program.carrier(ty).map(|_| result);
        self.operand(ty, &values)
    }

    pub fn unpack_pointer(&mut self, result: Value) -> Pointer {
        match self.unpack(self.program.intern(Kind::Pointer(self.program.core().void)), result) {
            Operand::Pointer(at, _) => at,
            _ => unreachable!("a pointer type gives a pointer operand"),
        }
    }
}
