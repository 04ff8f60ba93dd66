//! Removes instructions and block parameters that nothing needs. An unused field read leaves its null check behind.

use cranelift_entity::SecondaryMap;

use crate::flow::Flow;
use crate::function::{Block, Function, Terminator, Value, Var};
use crate::op::{Binary, Op};
use crate::simplify::remove_parameter;

pub fn remove_dead_code(function: &mut Function) {
    let flow = Flow::of(function);
    flow.clear_unreachable(function);
    let needed = find_needed(function, &flow);
    for &block in &flow.order {
        for index in (0..function.blocks[block].parameters.len()).rev() {
            if block != Function::ENTRY && !needed[function.blocks[block].parameters[index]] {
                remove_parameter(function, &flow, block, index);
            }
        }
        let mut instructions = std::mem::take(&mut function.blocks[block].instructions);
        instructions.retain(|&value| {
            let checks = !needed[value] && only_checks_null(function, value);
            if checks {
                (function.values[value].op, function.values[value].ty) = (Op::NullCheck, None);
            }
            needed[value] || checks
        });
        function.blocks[block].instructions = instructions;
    }
}

fn is_read(op: Op) -> bool {
    matches!(op, Op::GetField(_) | Op::ArrayLength(_))
}

fn only_checks_null(function: &Function, value: Value) -> bool {
    is_read(function.op(value)) && !function.is_never_null(function.arguments(value)[0])
}

fn find_needed(function: &Function, flow: &Flow) -> SecondaryMap<Value, bool> {
    let mut places = SecondaryMap::<Value, Option<(Block, usize)>>::new();
    let mut is_variable_read = SecondaryMap::<Var, bool>::new();
    for value in function.instructions() {
        if let Op::Get(var) = function.op(value) {
            is_variable_read[var] = true;
        }
    }
    let mut pending = Vec::new();
    for (block, data) in flow.order.iter().map(|&block| (block, &function.blocks[block])) {
        data.parameters.iter().enumerate().for_each(|(index, &parameter)| places[parameter] = Some((block, index)));
        for &value in &data.instructions {
            match function.op(value) {
                Op::Set(var) if !is_variable_read[var] => {}
                Op::Binary(Binary::Div | Binary::Rem) if function.integer(function.arguments(value)[1]) > Some(0) => {}
                op if is_read(op) => {
                    pending.extend(only_checks_null(function, value).then(|| function.arguments(value)[0]))
                }
                op => pending.extend((!op.is_removable()).then_some(value)),
            }
        }
        if !matches!(data.terminator, Terminator::Jump(..)) {
            pending.extend(data.terminator.operands());
        }
    }
    let mut needed = SecondaryMap::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut needed[value], true) {
            pending.extend(function.arguments(value));
            if let Some((block, index)) = places[value] {
                pending.extend(
                    flow.predecessors[block].iter().map(|&it| function.blocks[it].terminator.operands()[index]),
                );
            }
        }
    }
    needed
}
