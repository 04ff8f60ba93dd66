//! Checks the invariants that every pass keeps:
//!
//! - each value is defined once, and its definition dominates its uses;
//! - only jumps lead to blocks with parameters, with one argument of the right kind for each;
//! - a handler starts with `Caught`, has no parameters, and is entered only by exceptions;
//! - the entry block has no handler and no predecessor;
//! - operands, conditions and results are of the kinds that their operation takes.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::flow::{Dominators, Flow};
use crate::function::{Block, Function, Terminator, Value};
use crate::op::{Conversion, Op, Ty};

/// The error names the first broken invariant.
pub fn verify(function: &Function) -> Result<(), String> {
    let flow = Flow::of(function);
    let require = |holds: bool, block: Block, rule: &str| {
        holds.then_some(()).ok_or_else(|| format!("block{}: {rule}", flow.position[block]))
    };
    let entry = Function::ENTRY;
    require(flow.predecessors[entry].is_empty() && function.blocks[entry].handler.is_none(), entry, "a bad entry")?;
    let dominators = Dominators::of(function, &flow);
    let mut homes = SecondaryMap::<Value, Option<Block>>::new();
    for &block in &flow.order {
        let data = &function.blocks[block];
        let is_available = |homes: &SecondaryMap<Value, Option<Block>>, value: Value| {
            function.values[value].ty.is_some()
                && (function.constant(value).is_some()
                    || homes[value].is_some_and(|it| dominators.dominates(it, block)))
        };
        for &value in data.parameters.iter().chain(&data.instructions) {
            let available = function.arguments(value).iter().all(|&argument| is_available(&homes, argument));
            require(available, block, "an operand's definition does not dominate it")?;
            require(homes[value].replace(block).is_none(), block, "a value is defined twice")?;
            require(
                is_well_typed(function, value),
                block,
                &format!("{:?} has the wrong operands", function.op(value)),
            )?;
        }
        let available = data.terminator.operands().iter().all(|&operand| is_available(&homes, operand));
        require(available, block, "the definition of a terminator's operand does not dominate it")?;
        require(ends_well(function, &data.terminator), block, "the terminator has the wrong operands")?;
        let catches =
            |block: Block| function.blocks[block].instructions.first().is_some_and(|&it| function.op(it) == Op::Caught);
        require(
            data.handler.is_none_or(|it| catches(it) && function.blocks[it].parameters.is_empty()),
            block,
            "a bad handler",
        )?;
        require(!data.terminator.targets().iter().any(|&target| catches(target)), block, "a jump to a handler")?;
    }
    Ok(())
}

/// The last invariant alone, which is the one that ill-typed input can break. `takes` gives a callee's parameters.
pub fn has_operands_of_right_kinds<'t>(function: &Function, takes: impl Fn(Op) -> Option<&'t [Ty]>) -> bool {
    let fits = |&value: &Value| {
        let given = function.arguments(value).iter().map(|&argument| function.ty(argument).erased());
        is_well_typed(function, value)
            && takes(function.op(value)).is_none_or(|it| given.eq(it.iter().map(|it| it.erased())))
    };
    let is_sound = |block: Block| {
        function.blocks[block].instructions.iter().all(fits) && ends_well(function, &function.blocks[block].terminator)
    };
    function.blocks.keys().all(is_sound) || Flow::of(function).order.into_iter().all(is_sound)
}

fn kinds(function: &Function, values: &[Value]) -> SmallVec<[Ty; 8]> {
    values.iter().map(|&value| function.ty(value).erased()).collect()
}

fn is_well_typed(function: &Function, value: Value) -> bool {
    const REF: Ty = Ty::OBJECT;
    let result = function.values[value].ty.map(Ty::erased);
    match (function.op(value), &kinds(function, function.arguments(value))[..]) {
        (Op::Binary(binary), &[left, right]) => {
            left != REF && result == Some(left) && right == if binary.is_shift() { Ty::Int } else { left }
        }
        (Op::Negate, &[operand]) => operand != REF && result == Some(operand),
        (Op::Convert(Conversion::To(scalar)), &[operand]) => {
            operand != REF && result == Some(Ty::of(scalar)) && (scalar.size() >= 4 || operand == Ty::Int)
        }
        (Op::Convert(Conversion::Reinterpret), &[operand]) => operand != REF && result != Some(operand),
        (Op::Compare(comparison), &[left, right]) => left == right && (left != REF || comparison.is_equality()),
        (Op::Get(var), []) => result == Some(function.variables[var].erased()),
        (Op::Set(var), &[stored]) => stored == function.variables[var].erased(),
        (Op::Load(scalar), [REF, Ty::Long]) => result == Some(Ty::of(scalar)),
        (Op::Store(scalar), &[REF, Ty::Long, stored]) => stored == Ty::of(scalar),
        (Op::Parameter | Op::Caught | Op::GetStatic(_), []) | (Op::Expect(_), [REF, Ty::Long]) => true,
        (Op::New(_) | Op::GetField(_) | Op::ArrayLength(_) | Op::Expose(_) | Op::InstanceOf(_), [REF]) => true,
        (Op::Narrow(_) | Op::NullCheck | Op::KeepAlive, [REF]) | (Op::SetField(_), [REF, _]) => true,
        (Op::NewArray(_), [Ty::Int]) | (Op::ArrayLoad { .. }, [REF, Ty::Int]) => true,
        (Op::ArrayStore(_), [REF, Ty::Int, _]) | (Op::Invoke(_), [REF, ..]) | (Op::Call(_) | Op::Lookup(_), _) => true,
        _ => false,
    }
}

fn ends_well(function: &Function, terminator: &Terminator) -> bool {
    let operands = kinds(function, terminator.operands());
    let parameters = |block: Block| kinds(function, &function.blocks[block].parameters);
    match terminator {
        Terminator::Jump(target, _) => operands == parameters(*target),
        Terminator::Branch(..) | Terminator::Switch(..) => {
            operands[..] == [Ty::Int] && terminator.targets().iter().all(|&target| parameters(target).is_empty())
        }
        Terminator::Return(_) => operands.first().copied() == function.result.map(Ty::erased),
        Terminator::Throw(_) => operands[..] == [Ty::OBJECT],
        Terminator::Unreachable => true,
    }
}
