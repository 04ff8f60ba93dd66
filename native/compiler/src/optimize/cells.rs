//! Makes the cell of a one-leaf local an array of one element, when it still has to be passed to another function.
//!
//! An array is what a load or store through an unknown pointer tries first, so `out int` costs the callee no virtual
//! call. A cell that goes anywhere but into a call keeps its class, which other code may depend on.

use cil2jvm_ir::{Const, Conversion, Function, Op, Scalar, Ty, Value};
use rustc_hash::FxHashMap;

use crate::model::runtime::Known;
use crate::model::symbols::Callable;
use crate::program::Program;

pub(super) fn use_arrays(program: &Program, function: &mut Function) {
    let cells = find(program, function);
    if cells.is_empty() {
        return;
    }
    let [zero, one] = [0, 1].map(|number| function.add_constant(Const::Int(number)));
    for block in function.blocks.keys() {
        for value in std::mem::take(&mut function.blocks[block].instructions) {
            let (op, arguments) = (function.op(value), function.arguments(value).to_vec());
            let cell = if matches!(op, Op::New(_)) { Some(&value) } else { arguments.first() };
            if let Some(&scalar) = cell.and_then(|cell| cells.get(cell)) {
                let array = program.array_class(scalar.element());
                let load = Op::ArrayLoad { array, checked: false };
                let (op, arguments) = match op {
                    Op::New(_) => {
                        function.values[value].ty = Some(Ty::Ref(array));
                        (Op::NewArray(array), vec![one])
                    }
                    Op::SetField(_) => (Op::ArrayStore(array), vec![arguments[0], zero, arguments[1]]),
                    Op::GetField(_) if scalar == scalar.element() && scalar != Scalar::Reference => {
                        (load, vec![arguments[0], zero])
                    }
                    Op::GetField(member) => {
                        let held = function.append(block, load, &[arguments[0], zero], Some(Ty::of(scalar)));
                        (
                            program
                                .member_key(member)
                                .ty
                                .class()
                                .map_or(Op::Convert(Conversion::To(scalar)), Op::Narrow),
                            vec![held],
                        )
                    }
                    _ => (op, arguments),
                };
                (function.values[value].op, function.values[value].arguments) = (op, arguments.into());
            }
            function.blocks[block].instructions.push(value);
        }
    }
}

/// The cells that can become arrays, with their one scalar.
fn find(program: &Program, function: &Function) -> FxHashMap<Value, Scalar> {
    let candidate = |value| {
        let Op::New(class) = function.op(value) else { return None };
        let ty = program.class_type(class).filter(|&ty| program.is_value_type(ty))?;
        let [leaf] = &program.layout(ty).leaves[..] else { return None };
        // A struct's own methods expect its class.
        let is_plain = program.primitive(ty).is_some() || class == program.known_class(Known::ReferenceCell);
        (is_plain && function.constant(function.arguments(value)[0]).is_some()).then_some((value, leaf.scalar))
    };
    let mut cells: FxHashMap<_, _> = function.instructions().filter_map(candidate).collect();
    for value in function.instructions().take(if cells.is_empty() { 0 } else { usize::MAX }) {
        for (index, argument) in function.arguments(value).iter().enumerate() {
            let is_harmless = match function.op(value) {
                Op::GetField(_) | Op::SetField(_) | Op::KeepAlive => index == 0,
                // A `VarHandle` takes any object, but works on the field.
                Op::Call(callee) if matches!(program.callable(callee), Callable::Java(_)) => false,
                Op::Call(callee) | Op::Invoke(callee) => program.prototype(callee).parameters[index] == Ty::OBJECT,
                _ => false,
            };
            if !is_harmless {
                cells.remove(argument);
            }
        }
    }
    function
        .blocks
        .values()
        .flat_map(|block| block.terminator.operands())
        .for_each(|operand| _ = cells.remove(operand));
    cells
}
