//! Tests of what a pointer's base and offset are, after which its accesses can be resolved.

use cil2jvm_ir::{Binary, Block, Class, Comparison, Op, Scalar, Terminator, Ty, Value};

use super::Builder;
use crate::model::classes::ClassKey;
use crate::model::runtime::KnownField;
use crate::model::symbols::Offset;

impl Builder<'_, '_> {
    /// Goes on if the condition holds.
    pub fn require(&mut self, condition: Value, otherwise: Block) {
        let next = self.new_block();
        self.terminate(Terminator::Branch(condition, [next, otherwise]));
        self.block = next;
    }

    pub fn require_base(&mut self, base: Value, class: Class, otherwise: Block) {
        let fits = self.emit(Op::InstanceOf(class), &[base], Some(Ty::Int));
        self.require(fits, otherwise);
        if let ClassKey::Blob(element) = *self.program.class_key(class) {
            let bits = self.get_field(base, self.program.known_field(KnownField::Bits));
            self.require_base(bits, self.program.array_class(element), otherwise);
        }
    }

    pub fn require_offset(&mut self, offset: Value, wanted: Offset, otherwise: Block) {
        let (actual, expected) = match wanted {
            Offset::Exactly(constant) => (offset, self.long(constant)),
            Offset::MultipleOf(unit) => {
                let low = self.convert(offset, Scalar::I32);
                (self.binary_with(Binary::And, low, i64::from(unit) - 1), self.int(0))
            }
        };
        let fits = self.compare(Comparison::EQUAL, actual, expected);
        self.require(fits, otherwise);
    }

    /// The offset, in a form that shows what is known of it.
    pub fn assume_offset(&mut self, offset: Value, known: Offset) -> Value {
        match known {
            Offset::Exactly(constant) => self.long(constant),
            Offset::MultipleOf(unit) => {
                let count = self.binary_with(Binary::Shr, offset, unit.ilog2().into());
                self.binary_with(Binary::Mul, count, unit.into())
            }
        }
    }
}
