//! Scalar loads and stores through pointers. When the base's class is known they become field and array accesses;
//! otherwise they stay as they are until legalisation gives them to the overlay.

use cil2jvm_ir::{Binary, Class, Member, Op, Scalar, Ty, Value};
use smallvec::SmallVec;

use super::bits::overlap;
use super::{Builder, Piece, Pointer};
use crate::model::classes::ClassKey;
use crate::model::runtime::{Helper, KnownField};

#[derive(Clone, Copy)]
enum Place {
    Field(Value, Member),
    Element(Value, Value),
}

/// A place that an access touches, with its offset from the access.
type Part = (Place, i64, Scalar);

impl Builder<'_, '_> {
    pub fn load_scalar(&mut self, scalar: Scalar, at: Pointer) -> Value {
        self.emit(Op::Load(scalar), &[at.base, at.offset], Some(Ty::of(scalar)))
    }

    pub fn store_scalar(&mut self, scalar: Scalar, at: Pointer, value: Value) {
        self.emit(Op::Store(scalar), &[at.base, at.offset, value], None);
    }

    /// A load or a store by the overlay's general path, which HotSpot never inlines.
    pub fn access_slowly(&mut self, scalar: Scalar, at: Pointer, stored: Option<Value>) -> Option<Value> {
        let size = self.int(scalar.size() as i32);
        match (scalar, stored) {
            (Scalar::Reference, None) => return Some(self.helper(Helper::LoadAnyReference, &[at.base, at.offset])),
            (Scalar::Reference, Some(value)) => self.helper(Helper::StoreAnyReference, &[at.base, at.offset, value]),
            (_, Some(value)) => {
                let bits = self.gather(&[Piece { offset: 0, scalar, value }], 0, Scalar::I64);
                self.helper(Helper::Write, &[at.base, at.offset, size, bits])
            }
            (_, None) => {
                let value = self.helper(Helper::Read, &[at.base, at.offset, size]);
                return Some(self.gather(&[Piece { offset: 0, scalar: Scalar::I64, value }], 0, scalar));
            }
        };
        None
    }

    pub fn start_of(&mut self, base: Value) -> Pointer {
        Pointer { base, offset: self.long(0) }
    }

    pub fn advance(&mut self, at: Pointer, bytes: Value) -> Pointer {
        Pointer { offset: self.binary(Binary::Add, at.offset, bytes), ..at }
    }

    pub fn advance_by(&mut self, at: Pointer, bytes: u32) -> Pointer {
        Pointer { offset: self.binary_with(Binary::Add, at.offset, bytes.into()), ..at }
    }

    pub fn get_field(&mut self, object: Value, member: Member) -> Value {
        self.emit(Op::GetField(member), &[object], Some(self.program.member_key(member).ty))
    }

    pub fn set_field(&mut self, object: Value, member: Member, value: Value) {
        self.emit(Op::SetField(member), &[object, value], None);
    }

    pub fn get_element(&mut self, array: Value, class: Class, index: Value, checked: bool) -> Value {
        let ty = self.program.element_of(class).map_or(Ty::OBJECT, |(_, ty)| ty);
        self.emit(Op::ArrayLoad { array: class, checked }, &[array, index], Some(ty))
    }

    pub(super) fn resolve_load(&mut self, scalar: Scalar, at: Pointer) -> Option<Value> {
        let parts = self.parts(scalar, at)?;
        let pieces: SmallVec<[_; 2]> = parts.into_iter().map(|part| self.read(part)).collect();
        Some(self.gather(&pieces, 0, scalar))
    }

    pub(super) fn resolve_store(&mut self, scalar: Scalar, at: Pointer, value: Value) -> bool {
        let Some(parts) = self.parts(scalar, at) else { return false };
        let new = Piece { offset: 0, scalar, value };
        for part @ (place, offset, held) in parts {
            let stored = match (offset, i64::from(held.size())) {
                // The JVM drops the high bits itself.
                (0, 1 | 2) if held.size() == scalar.size() => value,
                (0.., size) if offset + size <= scalar.size().into() => self.gather(&[new], offset, held),
                _ => {
                    let (old, mask) = (self.read(part), self.mask_of(0, scalar, 0));
                    self.blend(old, new, mask)
                }
            };
            match place {
                Place::Field(object, member) => self.set_field(object, member, stored),
                Place::Element(array, index) => {
                    _ = self.emit(Op::ArrayStore(self.class_of(array)), &[array, index, stored], None)
                }
            }
        }
        true
    }

    fn read(&mut self, (place, offset, scalar): Part) -> Piece {
        let value = match place {
            Place::Field(object, member) => self.get_field(object, member),
            Place::Element(array, index) => self.get_element(array, self.class_of(array), index, false),
        };
        Piece { offset, scalar, value }
    }

    fn parts(&mut self, scalar: Scalar, at: Pointer) -> Option<SmallVec<[Part; 2]>> {
        let (program, class) = (self.program, self.class_of(at.base));
        match *program.class_key(class) {
            ClassKey::Blob(bits) => {
                let (plane, element) = match scalar {
                    Scalar::Reference => (KnownField::References, scalar),
                    _ => (KnownField::Bits, bits),
                };
                self.position_in_element(scalar, element, at.offset)?;
                let array = self.get_field(at.base, program.known_field(plane));
                let base = self.narrow(array, program.array_class(element));
                self.parts(scalar, Pointer { base, ..at })
            }
            ClassKey::Java(_) | ClassKey::ArrayOf(_) => {
                let (element, _) = program.element_of(class)?;
                let inside = self.position_in_element(scalar, element, at.offset)?;
                let start = self.binary_with(Binary::Sub, at.offset, inside);
                let first = self.index(start, element.size().into());
                let part = |step: u32| {
                    let index = self.binary_with(Binary::Add, first, step.into());
                    (Place::Element(at.base, index), i64::from(step * element.size()) - inside, element)
                };
                Some((0..scalar.size().div_ceil(element.size())).map(part).collect())
            }
            _ => self.field_parts(class, scalar, at.base, self.function.integer(at.offset)?),
        }
    }

    fn field_parts(&self, class: Class, scalar: Scalar, base: Value, offset: i64) -> Option<SmallVec<[Part; 2]>> {
        let (program, function) = (self.program, &self.function);
        let object = if matches!(function.op(base), Op::Expose(_)) { function.arguments(base)[0] } else { base };
        let layout = program.object_layout(class);
        let first = layout.members.partition_point(|placed| i64::from(placed.offset) + 8 <= offset);
        let parts: SmallVec<[Part; 2]> = (layout.members[first..].iter())
            .take_while(|placed| i64::from(placed.offset) - 8 < offset)
            .filter(|placed| overlap((placed.offset.into(), placed.scalar), (offset, scalar)))
            .map(|placed| (Place::Field(object, placed.member), i64::from(placed.offset) - offset, placed.scalar))
            .collect();
        let is_whole = parts.first().is_some_and(|&(_, at, held)| at == 0 && held.size() == scalar.size());
        let is_inside =
            scalar != Scalar::Reference && offset >= 0 && offset <= i64::from(layout.end) - i64::from(scalar.size());
        (is_whole || is_inside && !parts.is_empty()).then_some(parts)
    }

    /// How far into an element the scalar starts, if that is known and it takes whole elements or part of one.
    fn position_in_element(&self, scalar: Scalar, element: Scalar, offset: Value) -> Option<i64> {
        let (unit, size) = (i64::from(element.size()), i64::from(scalar.size()));
        let inside = match (self.function.integer(offset), self.as_binary(offset, Binary::Add)) {
            (Some(constant), _) => constant.rem_euclid(unit),
            (_, Some((rest, constant))) if self.function.is_multiple(rest, unit) => constant.rem_euclid(unit),
            _ => self.function.is_multiple(offset, unit).then_some(0)?,
        };
        let is_same_plane = (scalar == Scalar::Reference) == (element == Scalar::Reference);
        (is_same_plane && (inside == 0 || inside + size <= unit)).then_some(inside)
    }

    /// Which character the access is to, if the base is known to be a string.
    pub fn index_in_string(&mut self, scalar: Scalar, at: Pointer) -> Option<Value> {
        let is_character = self.class_of(at.base) == Class::STRING && scalar.size() == 2;
        (is_character && self.function.is_multiple(at.offset, 2)).then(|| self.index(at.offset, 2))
    }

    /// An offset that is a sum, as its first term and the number of scalars in the rest.
    pub fn split_index(&mut self, offset: Value, scalar: Scalar) -> Option<(Value, Value)> {
        let unit = i64::from(scalar.size());
        let (sum, constant) = self.as_binary(offset, Binary::Add).unwrap_or((offset, 0));
        let (Op::Binary(Binary::Add), &[start, steps]) = (self.function.op(sum), self.function.arguments(sum)) else {
            return None;
        };
        (constant % unit == 0 && self.function.is_multiple(steps, unit)).then(|| {
            let rest = self.binary_with(Binary::Add, steps, constant);
            (start, self.index(rest, unit))
        })
    }

    /// `offset / unit` as an `Int`, for an offset that is a multiple of the unit.
    fn index(&mut self, offset: Value, unit: i64) -> Value {
        if let Some(constant) = self.function.integer(offset) {
            return self.int(i32::try_from(constant / unit).unwrap_or(-1));
        }
        if let Some((count, factor)) = self.as_binary(offset, Binary::Mul) {
            let count = self.convert(count, Scalar::I32);
            return self.binary_with(Binary::Mul, count, factor / unit);
        }
        match (self.function.op(offset), self.function.arguments(offset)) {
            (Op::Binary(binary @ (Binary::Add | Binary::Sub)), &[left, right])
                if unit > 1 || self.function.integer(right).is_some() =>
            {
                let (left, right) = (self.index(left, unit), self.index(right, unit));
                self.binary(binary, left, right)
            }
            _ => self.convert(offset, Scalar::I32),
        }
    }
}
