//! Decides which values stay on the JVM's operand stack.
//!
//! A value that is used once, in its own block, is computed at that use if doing so reorders no effects. The
//! instructions that are left are the roots of expression trees, and only they need locals.

use cil2jvm_ir::{Block, Flow, Function, Op, Value};
use cranelift_entity::SecondaryMap;

/// Bounds the operand stack, and the recursion that walks a tree.
const MAX_DEPTH: u32 = 64;

pub(super) struct Schedule {
    pub uses: SecondaryMap<Value, u32>,
    pub is_nested: SecondaryMap<Value, bool>,
    homes: SecondaryMap<Value, Option<Block>>,
}

impl Schedule {
    pub fn of(function: &Function, flow: &Flow) -> Schedule {
        let count = function.values.len();
        let mut schedule = Schedule {
            uses: SecondaryMap::with_capacity(count),
            is_nested: SecondaryMap::with_capacity(count),
            homes: SecondaryMap::with_capacity(count),
        };
        function.uses().for_each(|value| schedule.uses[value] += 1);
        for &block in &flow.order {
            let data = &function.blocks[block];
            data.instructions.iter().for_each(|&value| schedule.homes[value] = Some(block));
            let mut earlier = data.instructions.as_slice();
            // A jump's arguments are better computed straight into the locals of its target's parameters.
            if data.terminator.targets().len() != 1 || data.terminator.operands().is_empty() {
                schedule.nest(function, block, data.terminator.operands(), &mut earlier, 0);
            }
            while let [rest @ .., root] = earlier {
                earlier = rest;
                if !schedule.is_nested[*root] {
                    schedule.nest(function, block, function.arguments(*root), &mut earlier, 0);
                }
            }
        }
        schedule
    }

    /// `earlier` holds the instructions before the tree being grown.
    fn nest(&mut self, function: &Function, block: Block, operands: &[Value], earlier: &mut &[Value], depth: u32) {
        for &operand in operands.iter().rev() {
            while let [rest @ .., last] = *earlier
                && self.is_nested[*last]
            {
                *earlier = rest;
            }
            let op = function.op(operand);
            let can_move = op != Op::Caught && (op.is_pure() || earlier.last() == Some(&operand));
            if self.uses[operand] == 1 && self.homes[operand] == Some(block) && can_move && depth < MAX_DEPTH {
                self.is_nested[operand] = true;
                self.nest(function, block, function.arguments(operand), earlier, depth + 1);
            }
        }
    }

    pub fn roots<'f>(&'f self, function: &'f Function, block: Block) -> impl DoubleEndedIterator<Item = Value> + 'f {
        function.blocks[block].instructions.iter().copied().filter(|&value| !self.is_nested[value])
    }

    /// Visits the locals that computing these operands reads.
    pub fn reads(&self, function: &Function, operands: &[Value], visit: &mut impl FnMut(Value)) {
        for &operand in operands.iter().filter(|&&operand| function.constant(operand).is_none()) {
            if self.is_nested[operand] {
                self.reads(function, function.arguments(operand), visit)
            } else {
                visit(operand)
            }
        }
    }
}
