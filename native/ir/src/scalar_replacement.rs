//! Replaces an object whose fields are only read and written, and which goes nowhere else, by variables.
//!
//! This is what removes the cells of struct locals, returned structs and boxes once their uses are inlined. The
//! allocation's value is no block argument, so it always means the newest instance, and one variable a field is enough
//! even in a loop.

use cil2jvm_types::Scalar;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::function::{Arguments, Function, Value, Var};
use crate::op::{Conversion, Member, Op, Ty};

/// `describe` gives a field's scalar and type. Returns whether anything was replaced.
pub fn replace_scalars(function: &mut Function, describe: impl Fn(Member) -> (Scalar, Ty)) -> bool {
    let local = find_local_objects(function);
    if !local.values().any(|&is_local| is_local) {
        return false;
    }
    let mut variables = FxHashMap::<Value, Vec<(Member, Var)>>::default();
    for value in function.instructions().collect::<Vec<_>>() {
        if let Op::GetField(member) | Op::SetField(member) = function.op(value)
            && let object = function.arguments(value)[0]
            && local[object]
            && let fields = variables.entry(object).or_default()
            && fields.iter().all(|&(known, _)| known != member)
        {
            fields.push((member, function.variables.push(describe(member).1)));
        }
    }
    for block in function.blocks.keys() {
        for value in std::mem::take(&mut function.blocks[block].instructions) {
            let object = function.arguments(value).first().copied().filter(|&object| local[object]);
            let variable = |member| variables[&object?].iter().find(|(known, _)| *known == member).map(|field| field.1);
            match function.op(value) {
                Op::New(_) if local[value] => {
                    for &(_, var) in variables.get(&value).into_iter().flatten() {
                        let zero = function.add_constant(function.variables[var].zero());
                        function.append(block, Op::Set(var), &[zero], None);
                    }
                }
                Op::GetField(member) if let Some(var) = variable(member) => {
                    (function.values[value].op, function.values[value].arguments) = (Op::Get(var), Arguments::new());
                    function.blocks[block].instructions.push(value);
                }
                Op::SetField(member) if let Some(var) = variable(member) => {
                    let (mut stored, scalar) = (function.arguments(value)[1], describe(member).0);
                    if scalar.size() < 4 {
                        stored = function.append(block, Op::Convert(Conversion::To(scalar)), &[stored], Some(Ty::Int));
                    }
                    function.append(block, Op::Set(var), &[stored], None);
                }
                _ if object.is_some() => {}
                _ => function.blocks[block].instructions.push(value),
            }
        }
    }
    true
}

fn find_local_objects(function: &Function) -> SecondaryMap<Value, bool> {
    let mut local = SecondaryMap::new();
    function
        .instructions()
        .filter(|&value| matches!(function.op(value), Op::New(_)))
        .for_each(|value| local[value] = true);
    if local.is_empty() {
        return local;
    }
    for value in function.instructions() {
        let harmless = matches!(function.op(value), Op::GetField(_) | Op::SetField(_) | Op::NullCheck | Op::KeepAlive);
        function.arguments(value).iter().skip(harmless.into()).for_each(|&argument| local[argument] = false);
    }
    function.blocks.values().flat_map(|block| block.terminator.operands()).for_each(|&operand| local[operand] = false);
    local
}
