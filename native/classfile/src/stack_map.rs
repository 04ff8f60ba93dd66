//! Encodes the `StackMapTable` attribute, each frame in its most compact form (JVMS 4.7.4).

use crate::flow::Frames;
use crate::layout::Layout;
use crate::pool::{Bytes, Pool};
use crate::state::Type;

const SHORT_DELTAS: u16 = 64;
const SAME_LOCALS_ONE_OPERAND: u8 = 64;
const SAME_LOCALS_ONE_OPERAND_EXTENDED: u8 = 247;
/// The `chop` frames are the three before this one, and the `append` frames the three after it.
const SAME_EXTENDED: u8 = 251;
const FULL: u8 = 255;

pub(crate) struct StackMap<'a> {
    pub out: &'a mut Vec<u8>,
    pub pool: &'a mut Pool,
    pub layout: &'a Layout,
    /// Each class that a `Type::Reference` can stand for, with its index in the pool or 0.
    pub classes: Vec<(&'a str, u16)>,
}

impl StackMap<'_> {
    /// `implicit` holds the locals that the JVM derives from the method's descriptor, an entry for each value.
    pub fn write(&mut self, frames: &Frames, implicit: Vec<Type>) {
        self.out.u16(frames.iter().len() as u16);
        let (mut previous, mut locals, mut stack) = (implicit, Vec::new(), Vec::new());
        let mut next_offset = 0;
        for (instruction, local_slots, stack_slots) in frames.iter() {
            collect_entries(local_slots, &mut locals);
            collect_entries(stack_slots, &mut stack);
            let offset = self.layout.offset(instruction);
            self.frame(offset - next_offset, &previous, &locals, &stack);
            next_offset = offset + 1;
            std::mem::swap(&mut previous, &mut locals);
        }
    }

    fn frame(&mut self, delta: u16, previous: &[Type], locals: &[Type], stack: &[Type]) {
        let shared = previous.len().min(locals.len());
        let growth = (previous[..shared] == locals[..shared]).then(|| locals.len() as isize - previous.len() as isize);
        match (growth, stack.len()) {
            (Some(0), 0) if delta < SHORT_DELTAS => self.out.push(delta as u8),
            (Some(0), 1) if delta < SHORT_DELTAS => self.out.push(SAME_LOCALS_ONE_OPERAND + delta as u8),
            (Some(0), 1) => self.out.tagged(SAME_LOCALS_ONE_OPERAND_EXTENDED, delta),
            (Some(growth @ -3..=3), 0) => {
                self.out.tagged(SAME_EXTENDED.wrapping_add_signed(growth as i8), delta);
                self.entries(&locals[shared..]);
            }
            _ => {
                self.out.tagged(FULL, delta);
                self.out.u16(locals.len() as u16);
                self.entries(locals);
                self.out.u16(stack.len() as u16);
            }
        }
        self.entries(stack);
    }

    fn entries(&mut self, types: &[Type]) {
        for &ty in types {
            match ty {
                Type::Top => self.out.push(0),
                Type::Int => self.out.push(1),
                Type::Float => self.out.push(2),
                Type::Double => self.out.push(3),
                Type::Long => self.out.push(4),
                Type::Null => self.out.push(5),
                Type::UninitializedThis => self.out.push(6),
                Type::Reference(number) => {
                    let (name, index) = &mut self.classes[usize::from(number)];
                    if *index == 0 {
                        *index = self.pool.class(name);
                    }
                    self.out.tagged(7, *index);
                }
                Type::Uninitialized(instruction) => self.out.tagged(8, self.layout.offset(instruction.into())),
            }
        }
    }
}

/// A frame has one entry for both slots of a `long` or `double`, and none for unusable slots at the end.
fn collect_entries(slots: &[Type], entries: &mut Vec<Type>) {
    entries.clear();
    let used = slots.iter().rposition(|&ty| ty != Type::Top).map_or(0, |last| last + 1);
    let mut slot = 0;
    while slot < used {
        entries.push(slots[slot]);
        slot += 1 + usize::from(slots[slot].is_wide());
    }
}
