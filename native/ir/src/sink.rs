//! Moves each allocation in the entry block down to where its uses begin, so that the cell of a local which only an
//! error path uses costs the other paths nothing. It never moves into a loop, which would make it many objects.

use cranelift_entity::SecondaryMap;

use crate::flow::{Dominators, Flow};
use crate::function::{Block, Function, Value};
use crate::op::Op;

pub fn sink_allocations(function: &mut Function) {
    let is_movable =
        |value| matches!(function.op(value), Op::New(_)) && function.constant(function.arguments(value)[0]).is_some();
    let movable: Vec<_> =
        function.blocks[Function::ENTRY].instructions.iter().copied().filter(|&it| is_movable(it)).collect();
    if movable.is_empty() || function.blocks.len() == 1 {
        return;
    }
    let flow = Flow::of(function);
    let dominators = Dominators::of(function, &flow);
    let mut homes = SecondaryMap::<Value, Option<Block>>::new();
    for (block, data) in flow.order.iter().map(|&block| (block, &function.blocks[block])) {
        let used =
            data.instructions.iter().flat_map(|&value| function.arguments(value)).chain(data.terminator.operands());
        for &value in used.filter(|&&value| matches!(function.op(value), Op::New(_))) {
            homes[value] = Some(homes[value].map_or(block, |home| dominators.common(home, block)));
        }
    }
    let may_repeat = flow.may_repeat();
    for value in movable {
        let mut home = homes[value].unwrap_or(Function::ENTRY);
        while may_repeat[home] {
            home = dominators.parent(home);
        }
        if home != Function::ENTRY {
            function.blocks[Function::ENTRY].instructions.retain(|&other| other != value);
            let instructions = &mut function.blocks[home].instructions;
            let after_caught = instructions.first().is_some_and(|&first| function.values[first].op == Op::Caught);
            instructions.insert(after_caught.into(), value);
        }
    }
}
