//! Removes null checks that an earlier use has made, or that the next use makes anyway.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::flow::{Dominators, Flow};
use crate::function::{Block, Function, Value};
use crate::op::Op;

/// Bounds the search for an earlier use, so that the pass stays linear.
const REMEMBERED_USES: usize = 4;

pub fn remove_null_checks(function: &mut Function) {
    if !function.instructions().any(|value| function.op(value) == Op::NullCheck) {
        return;
    }
    let flow = Flow::of(function);
    let dominators = Dominators::of(function, &flow);
    let mut checked_in = SecondaryMap::<Value, SmallVec<[Block; REMEMBERED_USES]>>::new();
    for &block in &flow.order {
        let instructions = std::mem::take(&mut function.blocks[block].instructions);
        let kept = instructions.iter().enumerate().filter(|&(index, &value)| {
            if !function.op(value).dereferences() {
                return true;
            }
            let object = function.identity(function.arguments(value)[0]);
            let is_known = checked_in[object].iter().any(|&earlier| dominators.dominates(earlier, block));
            if !is_known {
                checked_in[object].insert(0, block);
                checked_in[object].truncate(REMEMBERED_USES);
            }
            function.op(value) != Op::NullCheck
                || !(is_known
                    || function.is_never_null(object)
                    || is_used_next(function, &instructions[index + 1..], object))
        });
        function.blocks[block].instructions = kept.map(|(_, &value)| value).collect();
    }
}

/// Whether a real use of `object` comes before anything else that can be observed.
fn is_used_next(function: &Function, following: &[Value], object: Value) -> bool {
    let is_silent = |op: Op| op.is_pure() || matches!(op, Op::Get(_));
    following.iter().find(|&&value| !is_silent(function.op(value))).is_some_and(|&value| {
        let op = function.op(value);
        op.dereferences()
            && op != Op::NullCheck
            && !op.is_removable()
            && function.identity(function.arguments(value)[0]) == object
    })
}
