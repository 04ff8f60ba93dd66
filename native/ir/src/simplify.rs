//! Tidies control flow: empties unreachable blocks, removes block parameters that always get one value, learns the
//! class of those that remain, and joins blocks that always run together.

use cranelift_entity::SecondaryMap;

use crate::flow::Flow;
use crate::function::{Aliases, Block, Function, Terminator, Value};
use crate::op::{Class, Ty};

pub fn simplify(function: &mut Function) {
    if function.blocks.len() == 1 {
        return;
    }
    for block in function.blocks.values_mut() {
        if let Terminator::Branch(_, [first, second]) = block.terminator
            && first == second
        {
            block.terminator = Terminator::Jump(first, Default::default());
        }
        if block.instructions.is_empty() && !matches!(block.terminator, Terminator::Throw(_)) {
            block.handler = None;
        }
    }
    let flow = Flow::of(function);
    flow.clear_unreachable(function);
    let mut aliases = Aliases::default();
    while flow.order[1..].iter().fold(false, |any, &block| any | remove_trivial(function, &flow, block, &mut aliases)) {
    }
    function.apply(&aliases);
    refine_classes(function, &flow);
    join_blocks(function, &flow);
}

fn incoming<'f>(function: &'f Function, flow: &'f Flow, block: Block, index: usize) -> impl Iterator<Item = Value> {
    flow.predecessors[block].iter().map(move |&from| function.blocks[from].terminator.operands()[index])
}

fn remove_trivial(function: &mut Function, flow: &Flow, block: Block, aliases: &mut Aliases) -> bool {
    let before = function.blocks[block].parameters.len();
    for index in (0..before).rev() {
        let parameter = function.blocks[block].parameters[index];
        let mut sources =
            incoming(function, flow, block, index).map(|it| aliases.resolve(it)).filter(|&it| it != parameter);
        let Some(first) = sources.next() else { continue };
        let constant = function.constant(first);
        let is_trivial =
            sources.all(|other| other == first || constant.is_some() && function.constant(other) == constant);
        drop(sources);
        if is_trivial {
            aliases.set(parameter, first);
            remove_parameter(function, flow, block, index);
        }
    }
    function.blocks[block].parameters.len() != before
}

pub(crate) fn remove_parameter(function: &mut Function, flow: &Flow, block: Block, index: usize) {
    function.blocks[block].parameters.remove(index);
    for &from in &flow.predecessors[block] {
        if let Terminator::Jump(_, arguments) = &mut function.blocks[from].terminator {
            arguments.remove(index);
        }
    }
}

/// Starts each parameter of unknown class at null and widens it until it covers its arguments, so that a loop does not
/// hide what enters it.
fn refine_classes(function: &mut Function, flow: &Flow) {
    let unknown: Vec<_> = (flow.order[1..].iter())
        .flat_map(|&block| function.blocks[block].parameters.iter().enumerate().map(move |(at, &it)| (block, at, it)))
        .filter(|&(_, _, parameter)| function.ty(parameter) == Ty::OBJECT)
        .collect();
    let null = Ty::Ref(Class::NULL);
    unknown.iter().for_each(|&(_, _, parameter)| function.values[parameter].ty = Some(null));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(block, index, parameter) in &unknown {
            let known = incoming(function, flow, block, index).map(|value| function.ty(value)).filter(|&ty| ty != null);
            let joined = known.reduce(|left, right| if left == right { left } else { Ty::OBJECT }).unwrap_or(null);
            changed |= function.values[parameter].ty.replace(joined) != Some(joined);
        }
    }
}

fn join_blocks(function: &mut Function, flow: &Flow) {
    let mut absorbed = SecondaryMap::<Block, bool>::new();
    for &block in &flow.order {
        while let Terminator::Jump(next, _) = function.blocks[block].terminator {
            let (first, second) = (&function.blocks[block], &function.blocks[next]);
            let cannot_throw = second.instructions.is_empty() && !matches!(second.terminator, Terminator::Throw(_));
            if absorbed[block] || flow.predecessors[next].len() != 1 || first.handler != second.handler && !cannot_throw
            {
                break;
            }
            let second = std::mem::take(&mut function.blocks[next]);
            function.blocks[block].instructions.extend(second.instructions);
            function.blocks[block].terminator = second.terminator;
            absorbed[next] = true;
        }
    }
}
