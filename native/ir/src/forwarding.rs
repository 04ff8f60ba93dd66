//! Reuses the value that a field is known to hold, and drops a store of that same value.
//!
//! Inlined struct methods read their fields again and again, and slicing a span in place stores the base that it has,
//! which costs the collector's barrier. What is known passes only to a block with one predecessor, and ends at anything
//! that may write. A volatile access has a call beside it, so it is never moved past one.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::flow::Flow;
use crate::function::{Aliases, Block, Function, Value};
use crate::op::{Member, Op, Ty};

/// Keeps the pass linear, and values from staying in locals for long.
const REMEMBERED: usize = 12;

/// Objects, their fields and the values, the newest last.
type Known = SmallVec<[(Value, Member, Value); REMEMBERED]>;

/// `may_write` tells of a call, and `is_narrow` whether a field keeps only some bits of what is stored.
pub fn forward_fields(function: &mut Function, may_write: impl Fn(Op) -> bool, is_narrow: impl Fn(Member) -> bool) {
    let flow = Flow::of(function);
    let (mut on_entry, mut aliases) = (SecondaryMap::<Block, Known>::new(), Aliases::default());
    for &block in &flow.order {
        let mut known = std::mem::take(&mut on_entry[block]);
        let mut instructions = std::mem::take(&mut function.blocks[block].instructions);
        instructions.retain(|&value| {
            let (op, arguments) = (function.op(value), function.arguments(value));
            let (Op::GetField(member) | Op::SetField(member)) = op else {
                if matches!(op, Op::Store(_)) || matches!(op, Op::Call(_) | Op::Invoke(_)) && may_write(op) {
                    known.clear();
                }
                return true;
            };
            let object = aliases.resolve(function.identity(arguments[0]));
            let held = known.iter().find(|it| (it.0, it.1) == (object, member)).map(|it| it.2);
            let Some(stored) = arguments.get(1).map(|&stored| aliases.resolve(stored)) else {
                let is_as_good = |&held: &Value| [function.ty(held), Ty::OBJECT].contains(&function.ty(value));
                held.filter(is_as_good).into_iter().for_each(|held| aliases.set(value, held));
                known.extend(held.is_none().then_some((object, member, value)));
                known.drain(..known.len().saturating_sub(REMEMBERED));
                return aliases.resolve(value) == value;
            };
            if held != Some(stored) {
                // Another value may be the same object.
                known.retain(|it| it.1 != member);
                known.extend((!is_narrow(member)).then_some((object, member, stored)));
                known.drain(..known.len().saturating_sub(REMEMBERED));
            }
            held != Some(stored)
        });
        function.blocks[block].instructions = instructions;
        for &next in function.blocks[block].terminator.targets() {
            if flow.predecessors[next].len() == 1 {
                on_entry[next] = known.clone();
            }
        }
    }
    function.apply(&aliases);
}
