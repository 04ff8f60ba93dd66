//! Arithmetic, comparisons and conversions (III.1.5), with the results that CoreCLR gives on x64.

use cil2jvm_ir::{Binary, Comparison, Condition, Op, Scalar, Ty, Value};
use cil2jvm_metadata::{self as metadata, BinaryOp};
use cil2jvm_types::Primitive;

use crate::build::{Builder, Operand, Pointer};
use crate::model::runtime::Helper;
use crate::problem::{Outcome, invalid};

/// Every base's address is a multiple of this, so a smaller mask or modulus needs only the offset.
const BASE_ALIGNMENT: i64 = 1 << 32;

fn is_real(ty: Ty) -> bool {
    matches!(ty, Ty::Float | Ty::Double)
}

impl Builder<'_, '_> {
    /// Two numbers, in the wider of their types.
    fn same_type(&mut self, left: Operand, right: Operand) -> Outcome<(Value, Value)> {
        let (left, right) = (self.number(left)?, self.number(right)?);
        let wider = match (self.ty(left), self.ty(right)) {
            (first, second) if first == second => return Ok((left, right)),
            (first, second) if is_real(first) != is_real(second) => {
                return invalid("an integer and a real number are mixed");
            }
            (first, _) if is_real(first) => Scalar::F64,
            _ => Scalar::I64,
        };
        Ok((self.convert(left, wider), self.convert(right, wider)))
    }

    pub(super) fn arithmetic(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Outcome<Operand> {
        if let Some(result) = self.pointer_arithmetic(op, &left, &right)? {
            return Ok(result);
        }
        let shift = match op {
            BinaryOp::Shl => Binary::Shl,
            BinaryOp::Shr => Binary::Shr,
            BinaryOp::ShrUn => Binary::ShrUnsigned,
            _ => {
                let (left, right) = self.same_type(left, right)?;
                return self.number_arithmetic(op, left, right).map(Operand::Value);
            }
        };
        let (value, count) = (self.number(left)?, self.number_as(right, Scalar::I32)?);
        if is_real(self.ty(value)) {
            return invalid("a real number is shifted");
        }
        Ok(Operand::Value(self.binary(shift, value, count)))
    }

    fn pointer_arithmetic(&mut self, op: BinaryOp, left: &Operand, right: &Operand) -> Outcome<Option<Operand>> {
        use BinaryOp::{Add, AddOvf, AddOvfUn, And, RemUn, Sub, SubOvf, SubOvfUn};
        Ok(Some(match (op, left, right) {
            (Sub | SubOvf | SubOvfUn, &Operand::Pointer(left, _), &Operand::Pointer(right, _)) => {
                Operand::Value(self.difference(left, right))
            }
            (Add | AddOvf | AddOvfUn, &Operand::Pointer(at, target), bytes)
            | (Add | AddOvf | AddOvfUn, bytes, &Operand::Pointer(at, target)) => {
                let bytes = self.number_as(bytes.clone(), Scalar::I64)?;
                Operand::Pointer(self.advance(at, bytes), target)
            }
            (Sub | SubOvf | SubOvfUn, &Operand::Pointer(at, target), bytes) => {
                let bytes = self.number_as(bytes.clone(), Scalar::I64)?;
                Operand::Pointer(Pointer { offset: self.binary(Binary::Sub, at.offset, bytes), ..at }, target)
            }
            (And | RemUn, &Operand::Pointer(at, target), &Operand::Value(operand)) => {
                match (op, self.function.integer(operand)) {
                    (And, Some(mask @ 0..BASE_ALIGNMENT)) => {
                        Operand::Value(self.binary_with(Binary::And, at.offset, mask))
                    }
                    (And, Some(mask)) if (-BASE_ALIGNMENT..0).contains(&mask) => Operand::Pointer(
                        Pointer { offset: self.binary_with(Binary::And, at.offset, mask), ..at },
                        target,
                    ),
                    (RemUn, Some(modulus @ 1..BASE_ALIGNMENT)) if modulus.count_ones() == 1 => {
                        Operand::Value(self.binary_with(Binary::And, at.offset, modulus - 1))
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    fn number_arithmetic(&mut self, op: BinaryOp, left: Value, right: Value) -> Outcome<Value> {
        let divisor = self.function.integer(right);
        let is_real = is_real(self.ty(left));
        let plain = match op {
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            // The CLR throws for the least integer divided by -1, and the JVM does not.
            BinaryOp::Div if is_real || divisor.is_some_and(|divisor| divisor != -1) => Binary::Div,
            BinaryOp::Rem if is_real || divisor.is_some_and(|divisor| divisor != -1) => Binary::Rem,
            _ if is_real => return invalid("an integer operation is applied to real numbers"),
            BinaryOp::And => Binary::And,
            BinaryOp::Or => Binary::Or,
            BinaryOp::Xor => Binary::Xor,
            BinaryOp::DivUn | BinaryOp::RemUn => return Ok(self.unsigned_division(op == BinaryOp::DivUn, left, right)),
            _ => return Ok(self.checked(op, left, right)),
        };
        Ok(self.binary(plain, left, right))
    }

    fn unsigned_division(&mut self, is_quotient: bool, left: Value, right: Value) -> Value {
        match self.function.integer(right).filter(|&divisor| divisor > 0 && divisor.count_ones() == 1) {
            Some(power) if is_quotient => self.binary_with(Binary::ShrUnsigned, left, power.ilog2().into()),
            Some(power) => self.binary_with(Binary::And, left, power - 1),
            None if self.ty(left) == Ty::Long => {
                self.helper(if is_quotient { Helper::DivideUInt64 } else { Helper::RemainderUInt64 }, &[left, right])
            }
            None => {
                let (left, right) = (self.zero_extend(left), self.zero_extend(right));
                let wide = self.binary(if is_quotient { Binary::Div } else { Binary::Rem }, left, right);
                self.convert(wide, Scalar::I32)
            }
        }
    }

    fn checked(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let (helpers, binary) = match op {
            BinaryOp::AddOvf => ([Helper::AddInt32, Helper::AddInt64], Binary::Add),
            BinaryOp::AddOvfUn => ([Helper::AddUInt32, Helper::AddUInt64], Binary::Add),
            BinaryOp::SubOvf => ([Helper::SubtractInt32, Helper::SubtractInt64], Binary::Sub),
            BinaryOp::SubOvfUn => ([Helper::SubtractUInt32, Helper::SubtractUInt64], Binary::Sub),
            BinaryOp::MulOvf => ([Helper::MultiplyInt32, Helper::MultiplyInt64], Binary::Mul),
            BinaryOp::MulOvfUn => ([Helper::MultiplyUInt32, Helper::MultiplyUInt64], Binary::Mul),
            BinaryOp::Div => ([Helper::DivideInt32, Helper::DivideInt64], Binary::Div),
            _ => ([Helper::RemainderInt32, Helper::RemainderInt64], Binary::Rem),
        };
        // The size of a `stackalloc` is such a product.
        let is_small = |value| self.function.integer(value).is_some_and(|known| (0..1 << 15).contains(&known));
        if binary == Binary::Mul && is_small(left) && is_small(right) {
            return self.binary(binary, left, right);
        }
        self.helper(helpers[usize::from(self.ty(left) == Ty::Long)], &[left, right])
    }

    pub(super) fn negate(&mut self, operand: Operand) -> Outcome<Value> {
        let value = self.number(operand)?;
        Ok(self.emit(Op::Negate, &[value], Some(self.ty(value))))
    }

    pub(super) fn comparison(
        &mut self,
        condition: metadata::Condition,
        unsigned: bool,
        left: Operand,
        right: Operand,
    ) -> Outcome<Value> {
        let condition = match condition {
            metadata::Condition::Equal => Condition::Equal,
            metadata::Condition::NotEqual => Condition::NotEqual,
            metadata::Condition::Less => Condition::Less,
            metadata::Condition::LessOrEqual => Condition::LessOrEqual,
            metadata::Condition::Greater => Condition::Greater,
            metadata::Condition::GreaterOrEqual => Condition::GreaterOrEqual,
        };
        let comparison = Comparison { condition, unsigned };
        let is_number =
            |operand: &Operand| matches!(*operand, Operand::Value(value) if self.ty(value).class().is_none());
        let is_pointer = |operand: &Operand| {
            matches!(operand, Operand::Pointer(..) | Operand::Function { .. } | Operand::StaticVirtual { .. })
        };
        if is_pointer(&left) || is_pointer(&right) {
            let (left, right) = (self.pointer(left)?, self.pointer(right)?);
            return Ok(self.compare_pointers(condition, left, right));
        }
        if is_number(&left) {
            let (left, right) = self.same_type(left, right)?;
            return Ok(self.compare(comparison, left, right));
        }
        // `cgt.un` on references means "not equal".
        let differs = self.references_differ(left, right)?;
        Ok(if matches!(condition, Condition::Equal | Condition::LessOrEqual) { self.not(differs) } else { differs })
    }

    pub(super) fn compare_pointers(&mut self, condition: Condition, left: Pointer, right: Pointer) -> Value {
        let comparison = Comparison { condition, unsigned: false };
        if comparison.is_equality() {
            let equal = self.pointers_equal(left, right);
            return if condition == Condition::Equal { equal } else { self.not(equal) };
        }
        let (difference, zero) = (self.difference(left, right), self.long(0));
        self.compare(comparison, difference, zero)
    }

    pub fn is_null(&self, operand: &Operand) -> bool {
        matches!(*operand, Operand::Value(value) if self.function.constant(value) == Some(cil2jvm_ir::Const::Null))
    }

    pub(super) fn references_differ(&mut self, left: Operand, right: Operand) -> Outcome<Value> {
        let (left, right) = match (left, right) {
            (other, null) | (null, other) if self.is_null(&null) => return self.truth(other),
            (Operand::TypeObject(left), Operand::TypeObject(right))
                if let Some(equal) = self.program.are_equal(left, right) =>
            {
                return Ok(self.int((!equal).into()));
            }
            (left, right) if left.is_type_object() && right.is_type_object() => {
                (self.handle_of(left)?, self.handle_of(right)?)
            }
            (left, right) => (self.reference(left)?, self.reference(right)?),
        };
        Ok(self.compare(Comparison::NOT_EQUAL, left, right))
    }

    fn handle_of(&mut self, type_object: Operand) -> Outcome<Value> {
        match type_object {
            Operand::TypeObject(ty) => self.type_handle(ty),
            Operand::DynamicTypeObject(handle) => Ok(handle),
            _ => invalid("a type is expected"),
        }
    }

    /// `conv` without an overflow check. A real number saturates; to a small type it goes by way of `int`.
    pub(super) fn conversion(&mut self, operand: Operand, to: Primitive) -> Outcome<Operand> {
        let scalar = Scalar::of(to);
        let value = match self.settle(operand)? {
            pointer @ Operand::Pointer(..) if scalar == Scalar::I64 => return Ok(pointer),
            Operand::Pointer(at, _) if Ty::of(scalar) == Ty::Int => at.offset,
            // Before `GetPinnableReference`, C# pinned a string and converted the reference itself.
            Operand::Value(text) if self.ty(text).class().is_some() => {
                return Ok(Operand::Pointer(self.start_of(text), None));
            }
            other => self.number(other)?,
        };
        let is_wide_unsigned = matches!(to, Primitive::U64 | Primitive::USize);
        Ok(Operand::Value(match self.ty(value) {
            Ty::Int if is_wide_unsigned => self.zero_extend(value),
            Ty::Float | Ty::Double if is_wide_unsigned || to == Primitive::U32 => {
                let real = self.convert(value, Scalar::F64);
                self.helper(if is_wide_unsigned { Helper::DoubleToUInt64 } else { Helper::DoubleToUInt32 }, &[real])
            }
            _ => self.convert(value, scalar),
        }))
    }

    /// `conv.r.un`. If the result is about to become a `float`, it is rounded only once.
    pub(super) fn unsigned_to_real(&mut self, operand: Operand, to_single: bool) -> Outcome<Value> {
        let value = self.number(operand)?;
        Ok(match self.ty(value) {
            Ty::Long => self.helper(if to_single { Helper::UInt64ToSingle } else { Helper::UInt64ToDouble }, &[value]),
            Ty::Int => {
                let wide = self.zero_extend(value);
                self.convert(wide, Scalar::F64)
            }
            _ => value,
        })
    }

    pub(super) fn checked_conversion(
        &mut self,
        operand: Operand,
        to: Primitive,
        from_unsigned: bool,
    ) -> Outcome<Operand> {
        if matches!(operand, Operand::Pointer(..)) && to.size() == 8 {
            return Ok(operand);
        }
        let value = self.number(operand)?;
        let is_signed =
            matches!(to, Primitive::I8 | Primitive::I16 | Primitive::I32 | Primitive::I64 | Primitive::ISize);
        let magnitude = 8 * to.size() - u32::from(is_signed);
        let (least, greatest) = (if is_signed { -1i128 << magnitude } else { 0 }, (1i128 << magnitude) - 1);
        if is_real(self.ty(value)) {
            let bounds =
                [least, greatest + 1].map(|bound| self.constant(cil2jvm_ir::Const::Double((bound as f64).to_bits())));
            let real = self.convert(value, Scalar::F64);
            self.helper(Helper::CheckReal, &[real, bounds[0], bounds[1]]);
            return self.conversion(Operand::Value(value), to);
        }
        let is_int = self.ty(value) == Ty::Int;
        let wide = if from_unsigned { self.zero_extend(value) } else { self.convert(value, Scalar::I64) };
        let least = if from_unsigned { 0 } else { least as i64 };
        let greatest = greatest.min(i64::MAX.into()) as i64;
        let always_fits = to.size() == 8 && (is_signed != from_unsigned || is_int && from_unsigned);
        if !always_fits && !self.function.integer(wide).is_some_and(|known| (least..=greatest).contains(&known)) {
            let arguments = [wide, self.long(least), self.long(greatest)];
            self.helper(Helper::CheckRange, &arguments);
        }
        Ok(Operand::Value(self.convert(wide, Scalar::of(to))))
    }
}
