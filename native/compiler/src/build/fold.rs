//! Local simplifications, applied to each instruction as it is emitted.

use cil2jvm_ir::{Binary, Class, Comparison, Condition, Const, Conversion, Op, Scalar, Symbol, Ty, Value, evaluate};
use smallvec::SmallVec;

use super::{Builder, Pointer};
use crate::model::classes::ClassKey;
use crate::model::runtime::KnownField;
use crate::model::symbols::Callable;

impl Builder<'_, '_> {
    /// For an operation without a result, any value says that it has been dealt with.
    pub fn fold(&mut self, op: Op, arguments: &[Value]) -> Option<Value> {
        if matches!(op, Op::Binary(_) | Op::Negate | Op::Convert(_) | Op::Compare(_)) {
            let constants: Option<SmallVec<[_; 2]>> = arguments.iter().map(|&it| self.function.constant(it)).collect();
            if let Some(result) = constants.and_then(|constants| evaluate(op, &constants)) {
                return Some(self.constant(result));
            }
        }
        let program = self.program;
        match (op, arguments) {
            (Op::Binary(binary), &[left, right]) => self.fold_binary(binary, left, right),
            (Op::Convert(conversion), &[value]) => self.fold_conversion(conversion, value),
            (Op::Compare(comparison), &[left, right]) => self.fold_comparison(comparison, left, right),
            (Op::Load(scalar), &[base, offset]) => self.resolve_load(scalar, Pointer { base, offset }),
            (Op::Store(scalar), &[base, offset, value]) => {
                self.resolve_store(scalar, Pointer { base, offset }, value).then_some(value)
            }
            (Op::Expect(_), &[base, _]) => {
                (self.ty(base) != Ty::OBJECT || matches!(self.function.op(base), Op::Expect(_))).then_some(base)
            }
            (Op::Narrow(class), &[value]) => program.is_subclass(self.class_of(value), class).then_some(value),
            (Op::NullCheck, &[value]) => self.function.is_never_null(value).then_some(value),
            (Op::KeepAlive, &[value]) => self.function.constant(value).map(|_| value),
            (Op::InstanceOf(class), &[value]) => self.fold_test(class, value),
            (Op::GetField(member), &[object]) => {
                let is_new = matches!(self.function.op(object), Op::New(_));
                (is_new && member == program.known_field(KnownField::Type)).then(|| self.function.arguments(object)[0])
            }
            (Op::Lookup(symbol), &[context]) => self.fold_lookup(symbol, context),
            _ => None,
        }
    }

    pub fn class_of(&self, value: Value) -> Class {
        self.ty(value).class().unwrap_or(Class::OBJECT)
    }

    /// The operand and the constant, if the value is that operation with a constant on the right.
    pub fn as_binary(&self, value: Value, binary: Binary) -> Option<(Value, i64)> {
        let &[left, right] = self.function.arguments(value) else { return None };
        Some((left, self.function.integer(right)?)).filter(|_| self.function.op(value) == Op::Binary(binary))
    }

    fn fold_binary(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        let Some(constant) = self.function.integer(right) else {
            if binary.commutes() && self.function.integer(left).is_some() {
                return Some(self.binary(binary, right, left));
            }
            // Constants move outwards, so that an offset ends in the one that names a field.
            let (inner, constant) =
                self.as_binary(left, Binary::Add).filter(|_| binary == Binary::Add && self.ty(left) == Ty::Long)?;
            let sum = self.binary(Binary::Add, inner, right);
            return Some(self.binary_with(Binary::Add, sum, constant));
        };
        match (binary, constant) {
            (Binary::Add | Binary::Or | Binary::Xor | Binary::Shl | Binary::Shr | Binary::ShrUnsigned, 0) => Some(left),
            (Binary::Mul | Binary::Div, 1) | (Binary::And, -1) => Some(left),
            (Binary::Mul | Binary::And, 0) => Some(right),
            (Binary::Sub, _) => Some(self.binary_with(Binary::Add, left, constant.wrapping_neg())),
            (Binary::Add | Binary::Mul | Binary::And, _) => {
                let (inner, earlier) = self.as_binary(left, binary)?;
                let earlier = self.integer_like(left, earlier);
                let combined = self.binary(binary, earlier, right);
                Some(self.binary(binary, inner, combined))
            }
            _ => None,
        }
    }

    fn fold_conversion(&mut self, conversion: Conversion, value: Value) -> Option<Value> {
        let source = self.function.arguments(value).first().copied();
        match (conversion, self.function.op(value)) {
            (Conversion::Reinterpret, Op::Convert(Conversion::Reinterpret)) => source,
            (Conversion::To(scalar), _) if self.fits(value, scalar) => Some(value),
            (Conversion::To(Scalar::I32), Op::Convert(Conversion::To(Scalar::I64))) => {
                source.filter(|&source| self.ty(source) == Ty::Int)
            }
            (Conversion::To(Scalar::I32), _) => {
                let (wide, _) = self.as_binary(value, Binary::And).filter(|&(_, mask)| mask as u32 == u32::MAX)?;
                Some(self.convert(wide, Scalar::I32))
            }
            (Conversion::To(scalar), Op::Convert(Conversion::To(inner)))
                if scalar.size() <= inner.size() && inner.size() < 4 =>
            {
                Some(self.convert(source?, scalar))
            }
            _ => None,
        }
    }

    /// Whether converting the value to `scalar` would change nothing.
    fn fits(&self, value: Value, scalar: Scalar) -> bool {
        if scalar.size() >= 4 || self.ty(value) != Ty::Int {
            return self.ty(value) == Ty::of(scalar) && scalar.size() >= 4;
        }
        let known = match self.function.op(value) {
            Op::Compare(_) | Op::InstanceOf(_) => return true,
            Op::Convert(Conversion::To(known)) | Op::Load(known) => Some(known),
            Op::GetField(member) => Some(self.program.member_key(member).scalar),
            Op::ArrayLoad { array, .. } => self.program.element_of(array).map(|(known, _)| known),
            _ => self.ranges.get(&value).copied(),
        };
        known.is_some_and(|known| known == scalar || known == Scalar::U8 && scalar.size() > 1)
    }

    pub fn assume_range(&mut self, value: Value, scalar: Scalar) {
        if scalar.size() < 4 {
            self.ranges.insert(value, scalar);
        }
    }

    fn fold_comparison(&mut self, comparison: Comparison, left: Value, right: Value) -> Option<Value> {
        if !comparison.is_equality() || matches!(self.ty(left), Ty::Float | Ty::Double) {
            return None;
        }
        let equal = comparison.condition == Condition::Equal;
        let function = &self.function;
        match (function.op(left), function.constant(right)) {
            _ if function.identity(left) == function.identity(right) => Some(self.int(equal.into())),
            (Op::Const(_), None) => Some(self.compare(comparison, right, left)),
            (_, Some(Const::Null)) if function.is_never_null(left) => Some(self.int((!equal).into())),
            (Op::Compare(_) | Op::InstanceOf(_), Some(Const::Int(0))) if !equal => Some(left),
            (Op::Compare(inner), Some(Const::Int(0))) => {
                let &[first, second] = function.arguments(left) else { return None };
                Some(self.compare(inner.negated(self.ty(first)), first, second))
            }
            _ => None,
        }
    }

    fn fold_test(&mut self, class: Class, value: Value) -> Option<Value> {
        let (program, known) = (self.program, self.class_of(value));
        if program.is_subclass(known, class) {
            return Some(self.is_set(value));
        }
        // The JDK's hierarchy is unknown to us, except that these have no subtypes but arrays of references.
        let is_closed = |class| match program.class_key(class) {
            ClassKey::Java(name) => class == Class::STRING || name.len() == 2 && name.starts_with('['),
            ClassKey::ArrayOf(_) => false,
            _ => !program.is_interface_class(class),
        };
        let are_unrelated = is_closed(known) && is_closed(class) && !program.is_subclass(class, known);
        are_unrelated.then(|| self.int(0))
    }

    /// After inlining, a lookup's context is often a lookup itself.
    fn fold_lookup(&mut self, symbol: Symbol, handle: Value) -> Option<Value> {
        let program = self.program;
        let (&Callable::OpenType { context, ty }, Op::Lookup(source)) =
            (program.callable(symbol), self.function.op(handle))
        else {
            return None;
        };
        let (&Callable::Type(actual) | &Callable::OpenType { ty: actual, .. }) = program.callable(source) else {
            return None;
        };
        let actual = match program.definition(context) {
            Some(definition) => program.ancestor(actual, definition)?,
            None => actual,
        };
        let found = program.substitute(ty, program.parts(actual));
        match *program.callable(source) {
            _ if program.missing_part(found).is_some() => None,
            Callable::OpenType { context, .. } if program.is_open(found) => {
                let outer = self.function.arguments(handle)[0];
                Some(self.call_symbol(Callable::OpenType { context, ty: found }, &[outer]))
            }
            _ => Some(self.call_symbol(Callable::Type(found), &[])),
        }
    }
}
