//! Keeps each function within the JVM's limits on parameters and on code.

use cil2jvm_ir::{Frame, Function, Op, Split, Symbol, Value};
use rayon::prelude::*;

use super::{Linked, Linker};
use crate::emit::Emitter;
use crate::model::derived::Derivation;
use crate::model::symbols::{Callable, JavaAccess};
use crate::program::Program;

/// HotSpot only interprets a method with more bytes of code than this.
const MAX_COMPILED_BYTES: usize = 8000;
/// No instruction, operand or edge takes more bytes than this.
const MAX_ITEM_BYTES: usize = 12;
/// The splitter's estimates are pessimistic, so larger parts are tried first.
const BUDGETS: [usize; 3] = [24_000, 14_000, 7_000];

impl Linker<'_, '_> {
    pub(super) fn pack_long_parameter_lists(&mut self) {
        let program = self.program;
        if !self.linked.functions.keys().chain(&self.live).any(|&symbol| program.takes_frame(symbol)) {
            return;
        }
        for (&symbol, function) in &mut self.linked.functions {
            pack_arguments(program, function);
            if program.takes_frame(symbol) {
                unpack_parameters(program, function);
            }
            program.verify(symbol, function, "packing of arguments");
        }
    }

    /// Returns the new functions. Measuring needs every other one to have its place.
    pub(super) fn split_large_functions(&mut self) -> Vec<Symbol> {
        let (program, linked) = (self.program, &self.linked);
        let split_one = |index| {
            let (&symbol, function) = linked.functions.get_index(index)?;
            Some((symbol, split(program, linked, symbol, function)?))
        };
        let splits: Vec<_> = (0..linked.functions.len()).into_par_iter().filter_map(split_one).collect();
        let mut added = Vec::new();
        for (symbol, Split { driver, parts }) in splits {
            self.linked.functions.insert(symbol, driver);
            for (index, part) in (0..).zip(parts) {
                let part_symbol = program.derive(symbol, Derivation::Part(index));
                self.linked.functions.insert(part_symbol, part);
                added.push(part_symbol);
            }
        }
        added
    }
}

fn pack_arguments(program: &Program, function: &mut Function) {
    for block in function.blocks.keys() {
        for value in std::mem::take(&mut function.blocks[block].instructions) {
            if matches!(function.op(value), Op::Call(callee) | Op::Invoke(callee) if program.takes_frame(callee)) {
                let packed: Vec<_> = function.values[value].arguments.drain(1..).collect();
                let frame = Frame::pack(function, block, program.frame_classes(), &packed);
                function.values[value].arguments.extend(frame.arrays);
            }
            function.blocks[block].instructions.push(value);
        }
    }
}

fn unpack_parameters(program: &Program, function: &mut Function) {
    let (classes, body) = (program.frame_classes(), function.split_block(Function::ENTRY, 0));
    let packed: Vec<Value> = function.blocks[Function::ENTRY].parameters.split_off(1);
    let types: Vec<_> = packed.iter().map(|&parameter| function.ty(parameter)).collect();
    let arrays = classes.types().map(|ty| function.add_parameter(Function::ENTRY, ty));
    let values = Frame { classes, arrays }.unpack(function, Function::ENTRY, &types);
    function.blocks[body].parameters = packed;
    function.blocks[Function::ENTRY].terminator = cil2jvm_ir::Terminator::Jump(body, values.into());
    cil2jvm_ir::simplify(function);
}

/// A call of the superclass's method is allowed only in its subclass, on `this`.
pub(super) fn is_tied_to_its_class(program: &Program, function: &Function) -> bool {
    function.instructions().any(|value| {
        matches!(function.op(value), Op::Call(callee)
            if matches!(program.callable(callee), Callable::Java(member) if member.access == JavaAccess::Special))
    })
}

fn split(program: &Program, linked: &Linked, symbol: Symbol, function: &Function) -> Option<Split> {
    let fits = |function: &Function| {
        let edges: usize = function.blocks.values().map(|block| block.terminator.targets().len()).sum();
        (function.instructions().count() + function.uses().count() + edges) * MAX_ITEM_BYTES <= MAX_COMPILED_BYTES
            || Emitter { program, linked }.measure(function).is_some_and(|bytes| bytes <= MAX_COMPILED_BYTES)
    };
    if fits(function) || is_tied_to_its_class(program, function) {
        return None;
    }
    let attempt = |budget| {
        let split = cil2jvm_ir::split(function, program.frame_classes(), budget, |index| {
            program.derive(symbol, Derivation::Part(index))
        });
        split.parts.iter().chain([&split.driver]).for_each(|part| program.verify(symbol, part, "splitting"));
        split
    };
    let [generous @ .., last] = BUDGETS;
    Some(generous.into_iter().map(attempt).find(|split| split.parts.iter().all(fits)).unwrap_or_else(|| attempt(last)))
}
