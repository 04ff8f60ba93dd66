//! Reuses the result of an identical instruction that has certainly run.
//!
//! HotSpot would find most of these itself, but it inlines by the size of the bytecode, and it cannot know that an
//! array's memory or a type's static holder never changes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::flow::{Dominators, Flow};
use crate::function::{Aliases, Block, Function, Value};
use crate::op::{Const, Op};

/// Bounds the search among identical instructions on other paths, so that the pass stays linear.
const REMEMBERED: usize = 4;

#[derive(PartialEq, Eq, Hash)]
enum Operand {
    Constant(Const),
    Value(Value),
}

/// `is_stable` tells which impure operations always give the same result for the same operands, and do nothing the
/// second time.
pub fn remove_redundancy(function: &mut Function, is_stable: impl Fn(Op) -> bool) {
    let flow = Flow::of(function);
    let dominators = Dominators::of(function, &flow);
    let mut seen = FxHashMap::<(Op, SmallVec<[Operand; 2]>), SmallVec<[(Block, Value); 1]>>::default();
    let mut aliases = Aliases::default();
    for &block in &flow.order {
        let mut instructions = std::mem::take(&mut function.blocks[block].instructions);
        instructions.retain(|&value| {
            let op = function.op(value);
            // A comparison is cheapest where it is branched on.
            if matches!(op, Op::Compare(_) | Op::InstanceOf(_)) || !op.is_pure() && !is_stable(op) {
                return true;
            }
            let operand =
                |&it: &Value| function.constant(it).map_or(Operand::Value(aliases.resolve(it)), Operand::Constant);
            let earlier = seen.entry((op, function.arguments(value).iter().map(operand).collect())).or_default();
            if let Some(&(_, same)) = earlier.iter().find(|&&(home, _)| dominators.dominates(home, block)) {
                aliases.set(value, same);
                return false;
            }
            earlier.insert(0, (block, value));
            earlier.truncate(REMEMBERED);
            true
        });
        function.blocks[block].instructions = instructions;
    }
    function.apply(&aliases);
}
