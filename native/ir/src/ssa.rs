//! Turns variables into SSA values.
//!
//! A variable that is set once, before every read, is that value. Any other gets a parameter in each block where
//! paths meet while it is live; [`simplify`](crate::simplify) then removes the parameters that make no choice. A
//! handler can be entered from the middle of a block, which no edge describes, so what it reads stays a variable.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::flow::Flow;
use crate::function::{Aliases, Arguments, Block, Function, Terminator, Value, Var};
use crate::op::Op;

/// Parameters grow with the product of blocks and live variables. Past this many pairs, variables stay as they are.
const MAX_LIVE_PAIRS: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq)]
enum Treatment {
    #[default]
    Single,
    Merged,
    Kept,
}

pub fn promote_variables(function: &mut Function) {
    if function.variables.is_empty() {
        return;
    }
    let flow = Flow::of(function);
    flow.clear_unreachable(function);
    let live = variable_liveness(function, &flow);
    initialize(function, &live[Function::ENTRY]);
    let treatments = classify(function, &flow, &live);
    let merged_into =
        |block: Block| live[block].ones().map(Var::new).filter(|&var| treatments[var] == Treatment::Merged);

    let mut aliases = Aliases::default();
    let mut current = SecondaryMap::<Var, Option<Value>>::new();
    let mut on_entry = SecondaryMap::<Block, Vec<Value>>::new();
    for &block in &flow.order {
        if flow.predecessors[block].len() > 1 {
            merged_into(block)
                .for_each(|var| current[var] = Some(function.add_parameter(block, function.variables[var])));
        } else {
            merged_into(block).zip(&on_entry[block]).for_each(|(var, &value)| current[var] = Some(value));
        }
        let values = &function.values;
        function.blocks[block].instructions.retain(|&value| {
            match values[value].op {
                Op::Get(var) | Op::Set(var) if treatments[var] == Treatment::Kept => return true,
                Op::Get(var) => aliases.set(value, current[var].expect("a promoted variable is set before it is read")),
                Op::Set(var) => current[var] = Some(values[value].arguments[0]),
                _ => return true,
            }
            false
        });
        let mut edges = FxHashMap::default();
        for index in 0..function.blocks[block].terminator.targets().len() {
            let target = function.blocks[block].terminator.targets()[index];
            let passed = merged_into(target).filter_map(|var| current[var]);
            if flow.predecessors[target].len() == 1 {
                on_entry[target] = passed.collect();
            } else {
                pass_along(function, (block, index), passed.collect(), &mut edges);
            }
        }
    }
    function.apply(&aliases);
}

fn variable_liveness(function: &Function, flow: &Flow) -> SecondaryMap<Block, FixedBitSet> {
    flow.live_in(function, function.variables.len(), |block, used, defined| {
        for &value in &function.blocks[block].instructions {
            match function.op(value) {
                Op::Get(var) if !defined.contains(var.index()) => used.insert(var.index()),
                Op::Set(var) => defined.insert(var.index()),
                _ => {}
            }
        }
    })
}

/// Sets to zero each variable that some path reads first.
fn initialize(function: &mut Function, unset: &FixedBitSet) {
    let sets: Vec<_> = (unset.ones().map(Var::new))
        .map(|var| {
            let zero = function.add_constant(function.variables[var].zero());
            function.add_value(Op::Set(var), &[zero], None)
        })
        .collect();
    function.blocks[Function::ENTRY].instructions.splice(..0, sets);
}

fn classify(function: &Function, flow: &Flow, live: &SecondaryMap<Block, FixedBitSet>) -> SecondaryMap<Var, Treatment> {
    let mut treatments = SecondaryMap::new();
    let is_too_dense = flow.order.iter().map(|&block| live[block].count_ones(..)).sum::<usize>() > MAX_LIVE_PAIRS;
    let mut is_set = FixedBitSet::with_capacity(function.variables.len());
    let mut is_handled = FixedBitSet::with_capacity(function.variables.len());
    for block in flow.order.iter().map(|&block| &function.blocks[block]) {
        block.handler.inspect(|&handler| is_handled.union_with(&live[handler]));
    }
    for &value in flow.order.iter().flat_map(|&block| &function.blocks[block].instructions) {
        if let Op::Set(var) = function.op(value)
            && is_set.put(var.index())
        {
            treatments[var] =
                if is_too_dense || is_handled.contains(var.index()) { Treatment::Kept } else { Treatment::Merged };
        }
    }
    treatments
}

/// Adds arguments to an edge, through a new block unless the edge is a jump.
fn pass_along(
    function: &mut Function,
    (from, index): (Block, usize),
    passed: Arguments,
    edges: &mut FxHashMap<Block, Block>,
) {
    let target = function.blocks[from].terminator.targets()[index];
    if let Terminator::Jump(_, arguments) = &mut function.blocks[from].terminator {
        arguments.extend(passed);
    } else if !passed.is_empty() {
        let edge = *edges.entry(target).or_insert_with(|| {
            let edge = function.add_block(None);
            function.blocks[edge].terminator = Terminator::Jump(target, passed);
            edge
        });
        function.blocks[from].terminator.targets_mut()[index] = edge;
    }
}
