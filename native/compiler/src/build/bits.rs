//! Converts between scalars, and assembles one scalar from the little-endian bytes of others.

use cil2jvm_ir::{Binary, Conversion, Op, Scalar, Ty, Value};

use super::Builder;

/// A scalar and where it lies.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub offset: i64,
    pub scalar: Scalar,
    pub value: Value,
}

/// Whether the two share a byte in the same plane.
pub(super) fn overlap((first, first_scalar): (i64, Scalar), (second, second_scalar): (i64, Scalar)) -> bool {
    (first_scalar == Scalar::Reference) == (second_scalar == Scalar::Reference)
        && first < second.saturating_add(second_scalar.size().into())
        && second < first.saturating_add(first_scalar.size().into())
}

/// Ones in the low `bytes` bytes.
fn low_mask(bytes: u32) -> i64 {
    (u64::MAX >> (64 - 8 * bytes)) as i64
}

impl Builder<'_, '_> {
    /// The same number in another scalar.
    pub fn convert(&mut self, value: Value, scalar: Scalar) -> Value {
        let value =
            if scalar.size() < 4 && self.ty(value) != Ty::Int { self.convert(value, Scalar::I32) } else { value };
        self.emit(Op::Convert(Conversion::To(scalar)), &[value], Some(Ty::of(scalar)))
    }

    pub fn zero_extend(&mut self, value: Value) -> Value {
        let wide = self.convert(value, Scalar::I64);
        if self.ty(value) == Ty::Int { self.binary_with(Binary::And, wide, low_mask(4)) } else { wide }
    }

    /// The same bits in another scalar of the same size.
    pub fn recast(&mut self, value: Value, scalar: Scalar) -> Value {
        match Ty::of(scalar) {
            _ if scalar.size() < 4 => self.convert(value, scalar),
            ty if ty == self.ty(value).erased() => value,
            ty => self.emit(Op::Convert(Conversion::Reinterpret), &[value], Some(ty)),
        }
    }

    /// The piece's bytes where they lie in the `Long` that starts at `origin`; the rest are zero.
    fn place(&mut self, piece: Piece, origin: i64) -> Value {
        let size = piece.scalar.size();
        let integer = if size < 4 { piece.value } else { self.recast(piece.value, Scalar::integer(size)) };
        let wide = self.convert(integer, Scalar::I64);
        let bits = self.binary_with(Binary::And, wide, low_mask(size));
        self.shift_bytes(bits, piece.offset - origin)
    }

    fn shift_bytes(&mut self, bits: Value, bytes: i64) -> Value {
        self.binary_with(if bytes < 0 { Binary::ShrUnsigned } else { Binary::Shl }, bits, 8 * bytes.abs())
    }

    fn truncate(&mut self, bits: Value, scalar: Scalar) -> Value {
        let integer = self.convert(bits, Scalar::integer(scalar.size().max(4)));
        self.recast(integer, scalar)
    }

    /// The scalar at `offset`. Bytes that no piece covers are zero.
    pub fn gather(&mut self, pieces: &[Piece], offset: i64, scalar: Scalar) -> Value {
        let relevant = pieces.iter().filter(|piece| overlap((piece.offset, piece.scalar), (offset, scalar)));
        match relevant.clone().next() {
            None => return self.constant(Ty::of(scalar).zero()),
            Some(piece) if piece.offset == offset && piece.scalar == scalar => return piece.value,
            Some(piece) if piece.offset == offset && piece.scalar.size() == scalar.size() => {
                return self.recast(piece.value, scalar);
            }
            Some(_) => {}
        }
        let mut bits = self.long(0);
        for &piece in relevant {
            let placed = self.place(piece, offset);
            bits = self.binary(Binary::Or, bits, placed);
        }
        self.truncate(bits, scalar)
    }

    /// Which bits of the `Long` at `origin` a scalar occupies.
    pub fn mask_of(&mut self, offset: i64, scalar: Scalar, origin: i64) -> Value {
        let ones = self.long(low_mask(scalar.size()));
        self.shift_bytes(ones, offset - origin)
    }

    /// `old`, with the bits of `new` that `mask` selects. The mask is laid out like `new`.
    pub fn blend(&mut self, old: Piece, new: Piece, mask: Value) -> Value {
        let (kept, written) = (self.place(old, old.offset), self.place(new, old.offset));
        let mask = self.shift_bytes(mask, new.offset - old.offset);
        let different = self.binary(Binary::Xor, kept, written);
        let changed = self.binary(Binary::And, different, mask);
        let blended = self.binary(Binary::Xor, kept, changed);
        self.truncate(blended, old.scalar)
    }
}
