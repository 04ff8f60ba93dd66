//! Assigns an offset to each instruction, widening the jumps that do not reach in 16 bits.

use crate::body::Body;
use crate::instruction::Instruction;
use crate::{Code, ErrorKind, Invoke};

const MAX_CODE_SIZE: usize = 65_535;
const MAX_SWITCH_PADDING: usize = 3;

pub(crate) struct Layout {
    /// The offset of each instruction, and of the end.
    offsets: Vec<u32>,
    /// Empty while no jump is wide.
    wide: Vec<bool>,
}

impl Layout {
    /// `operands` holds each instruction's index into the pool. Without it, every size is an upper bound.
    pub fn new(body: &Body, operands: Option<&[u16]>) -> Result<Self, ErrorKind> {
        let mut layout = Self { offsets: Vec::with_capacity(body.instructions.len() + 1), wide: Vec::new() };
        loop {
            layout.place(body, operands)?;
            // Jumps only ever grow, so this ends.
            if layout.size() <= i16::MAX as usize || !layout.widen(body) {
                return Ok(layout);
            }
        }
    }

    pub fn size(&self) -> usize {
        self.offset(self.offsets.len() - 1).into()
    }

    pub fn offset(&self, index: usize) -> u16 {
        self.offsets[index] as u16
    }

    pub fn distance(&self, from: usize, to: usize) -> i32 {
        i32::from(self.offset(to)) - i32::from(self.offset(from))
    }

    /// A wide `goto` is a `goto_w`; a wide branch is the opposite branch around a `goto_w`.
    pub fn is_wide(&self, index: usize) -> bool {
        self.wide.get(index) == Some(&true)
    }

    fn place(&mut self, body: &Body, operands: Option<&[u16]>) -> Result<(), ErrorKind> {
        let code = body.code;
        self.offsets.clear();
        let mut offset = 0;
        for (index, &instruction) in body.instructions.iter().enumerate() {
            self.offsets.push(offset as u32);
            offset += match (instruction, operands) {
                (Instruction::Constant(constant), Some(operands))
                    if operands[index] <= u8::MAX.into() && code.constants[constant].kind().slots() == 1 =>
                {
                    2
                }
                (Instruction::Switch(switch), Some(_)) => 4 - offset % 4 + code.switches[switch].operand_size(),
                _ if self.is_wide(index) => largest_short_size(code, instruction) + widening(instruction),
                _ => largest_short_size(code, instruction),
            };
        }
        self.offsets.push(offset as u32);
        if offset > MAX_CODE_SIZE { Err(ErrorKind::CodeTooLarge(offset)) } else { Ok(()) }
    }

    fn widen(&mut self, body: &Body) -> bool {
        self.wide.resize(body.instructions.len(), false);
        let mut changed = false;
        for (index, instruction) in body.instructions.iter().enumerate() {
            if let Instruction::Goto(label) | Instruction::Branch(_, label) = *instruction
                && !self.wide[index]
                && i16::try_from(self.distance(index, body.target(label))).is_err()
            {
                (self.wide[index], changed) = (true, true);
            }
        }
        changed
    }
}

/// The size of `instruction` with any pool and alignment, as long as it is not a wide jump.
pub(crate) fn largest_short_size(code: &Code, instruction: Instruction) -> usize {
    use Instruction::*;
    match instruction {
        Op(_) => 1,
        Push(value) if i8::try_from(value).is_ok() => 2,
        Load(slot, _) | StorePrimitive(slot, _) | StoreReference(slot, _) => match slot {
            0..=3 => 1,
            4..=255 => 2,
            _ => 4,
        },
        Increment(0..=255, -128..=127) => 3,
        Increment(..) => 6,
        Switch(switch) => 1 + MAX_SWITCH_PADDING + code.switches[switch].operand_size(),
        Invoke(self::Invoke::Interface, _) | InvokeDynamic(_) => 5,
        NewPrimitiveArray(_) => 2,
        Push(_) | Constant(_) | Goto(_) | Branch(..) | Field(..) | Invoke(..) => 3,
        New(_) | NewReferenceArray { .. } | CheckCast(_) | InstanceOf(_) => 3,
    }
}

/// What the wide form of `instruction` adds to its size.
pub(crate) fn widening(instruction: Instruction) -> usize {
    match instruction {
        Instruction::Goto(_) => 2,
        Instruction::Branch(..) => 5,
        _ => 0,
    }
}
