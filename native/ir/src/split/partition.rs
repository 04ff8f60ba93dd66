//! Cuts a function's blocks down to a bounded size, and deals them out to parts.

use cranelift_entity::SecondaryMap;

use crate::flow::Flow;
use crate::function::{Arguments, Block, Function, Terminator, Value};
use crate::op::{Binary, Comparison, Condition, Const, Op, Ty};

/// Instructions and their operands in one block.
const MAX_BLOCK: usize = 200;
const MAX_CASES: usize = 128;

// Upper estimates, in bytes of code.
const OPERATION: usize = 8;
const LOCAL_ACCESS: usize = 4;
const FRAME_ACCESS: usize = 12;

/// Leaves only the parameters in the entry block, and turns the exception of each handler into its parameter.
pub(super) fn prepare(function: &mut Function) {
    Flow::of(function).clear_unreachable(function);
    function.split_block(Function::ENTRY, 0);
    let mut pending: Vec<_> = function.blocks.keys().collect();
    while let Some(block) = pending.pop() {
        if let Some(&first) = function.blocks[block].instructions.first().filter(|&&it| function.op(it) == Op::Caught) {
            function.values[first].op = Op::Parameter;
            function.blocks[block].instructions.remove(0);
            function.blocks[block].parameters.push(first);
        }
        let mut size = 0;
        let is_beyond = |&value: &Value| {
            let is_full = size >= MAX_BLOCK;
            size += 1 + function.arguments(value).len();
            is_full
        };
        match function.blocks[block].instructions.iter().position(is_beyond) {
            Some(index) => pending.push(function.split_block(block, index)),
            None => pending.extend(halve_switch(function, block).into_iter().flatten()),
        }
    }
}

fn halve_switch(function: &mut Function, block: Block) -> Option<[Block; 2]> {
    let Terminator::Switch(index, ref targets) = function.blocks[block].terminator else { return None };
    let mut lower = Some(targets).filter(|targets| targets.len() > MAX_CASES)?.clone();
    let upper = lower.split_off(lower.len() / 2);
    let middle = function.add_constant(Const::Int(lower.len() as i32));
    lower.extend(upper.last());
    let halves = [(); 2].map(|()| function.add_block(None));
    let less = Comparison { condition: Condition::Less, unsigned: false };
    let is_lower = function.append(block, Op::Compare(less), &[index, middle], Some(Ty::Int));
    let rest = function.append(halves[1], Op::Binary(Binary::Sub), &[index, middle], Some(Ty::Int));
    function.blocks[block].terminator = Terminator::Branch(is_lower, halves);
    function.blocks[halves[0]].terminator = Terminator::Switch(index, lower);
    function.blocks[halves[1]].terminator = Terminator::Switch(rest, upper);
    Some(halves)
}

/// Consecutive runs of the blocks after the entry. A run ends, within its last third, inside as few loops as it can.
pub(super) fn partition<'f>(
    function: &Function,
    flow: &'f Flow,
    homes: &SecondaryMap<Value, Option<Block>>,
    budget: usize,
) -> Vec<&'f [Block]> {
    let depths = loop_depths(flow);
    let mut parts = Vec::new();
    let mut start = 1;
    while start < flow.order.len() {
        let (mut end, mut best, mut size) = (start, start + 1, 0);
        while let Some(&block) = flow.order.get(end) {
            size += estimate(function, homes, block);
            if size > budget {
                break;
            }
            end += 1;
            if 3 * size < 2 * budget || depths[end] <= depths[best] {
                best = end;
            }
        }
        parts.push(&flow.order[start..best]);
        start = best;
    }
    parts
}

/// How many backward edges cross the gap before each position, and the one after the last.
fn loop_depths(flow: &Flow) -> Vec<i32> {
    let mut changes = vec![0; flow.order.len() + 1];
    for (position, &block) in flow.order.iter().enumerate() {
        let last = flow.predecessors[block].iter().map(|&from| flow.position[from] as usize).max();
        if let Some(last) = last.filter(|&last| last > position) {
            changes[position + 1] += 1;
            changes[last + 1] -= 1;
        }
    }
    let mut depth = 0;
    changes.iter_mut().for_each(|change| {
        depth += *change;
        *change = depth;
    });
    changes
}

fn estimate(function: &Function, homes: &SecondaryMap<Value, Option<Block>>, block: Block) -> usize {
    let data = &function.blocks[block];
    let operands: Arguments = data
        .instructions
        .iter()
        .flat_map(|&it| function.arguments(it))
        .chain(data.terminator.operands())
        .copied()
        .collect();
    let read = |&value: &Value| if homes[value].is_none_or(|home| home == block) { LOCAL_ACCESS } else { FRAME_ACCESS };
    let passed = 2 * data.parameters.len() + data.terminator.operands().len() + data.successors().count() + 1;
    operands.iter().map(read).sum::<usize>()
        + (OPERATION + FRAME_ACCESS) * data.instructions.len()
        + FRAME_ACCESS * passed
}
