//! Finds the calls after which a function only returns, and turns those to the function itself into jumps.

use crate::function::{Aliases, Arguments, Block, Function, Terminator, Value};
use crate::op::{Op, Symbol};

/// How many blocks may lie between a call and the return.
const MAX_JUMPS: usize = 8;

#[derive(Clone, Copy)]
pub struct TailCall {
    pub block: Block,
    pub call: Value,
    pub callee: Symbol,
}

impl TailCall {
    /// Takes the call and what follows it out of its block, and gives its arguments.
    pub fn remove(self, function: &mut Function) -> Arguments {
        let instructions = &mut function.blocks[self.block].instructions;
        instructions.truncate(instructions.iter().take_while(|&&value| value != self.call).count());
        function.values[self.call].arguments.clone()
    }
}

pub fn find_tail_calls(function: &Function) -> Vec<TailCall> {
    let find = |block: Block| {
        let data = Some(&function.blocks[block]).filter(|data| data.handler.is_none())?;
        let call = *data.instructions.iter().rfind(|&&value| !function.op(value).is_pure())?;
        let (Op::Call(callee) | Op::Invoke(callee)) = function.op(call) else { return None };
        is_returned(function, block, function.values[call].ty.map(|_| call)).then_some(TailCall { block, call, callee })
    };
    function.blocks.keys().filter_map(find).collect()
}

fn is_returned(function: &Function, mut block: Block, mut result: Option<Value>) -> bool {
    for _ in 0..MAX_JUMPS {
        match function.blocks[block].terminator {
            Terminator::Return(returned) => return returned.map(|value| function.identity(value)) == result,
            Terminator::Jump(next, ref arguments) => {
                let position = arguments.iter().position(|&argument| Some(function.identity(argument)) == result);
                result = position.map(|position| function.blocks[next].parameters[position]).or(result);
                block = next;
            }
            _ => return false,
        }
        if !function.blocks[block].instructions.iter().all(|&value| function.op(value).is_pure()) {
            return false;
        }
    }
    false
}

/// `own` is the function's symbol.
pub fn loop_tail_recursion(function: &mut Function, own: Symbol) {
    let recursions = |function: &Function| find_tail_calls(function).into_iter().filter(move |site| site.callee == own);
    if recursions(function).next().is_none() {
        return;
    }
    let header = function.split_block(Function::ENTRY, 0);
    let parameters = Arguments::from_slice(function.parameters());
    let mut aliases = Aliases::default();
    parameters.iter().for_each(|&it| aliases.set(it, function.add_parameter(header, function.ty(it))));
    function.apply(&aliases);
    function.blocks[Function::ENTRY].terminator = Terminator::Jump(header, parameters);
    for site in recursions(function) {
        function.blocks[site.block].terminator = Terminator::Jump(header, site.remove(function));
    }
    crate::simplify(function);
    crate::remove_dead_code(function);
}
