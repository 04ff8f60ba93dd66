//! Rebuilds a function through the folding builder. Inlining is the same thing, done in the middle of another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cil2jvm_ir::{Arguments, Block, Class, Flow, Function, Op, Terminator, Ty, Value};
use cranelift_entity::{EntityRef, SecondaryMap};

use crate::build::Builder;
use crate::program::Program;

pub(super) enum Rewrite<'f> {
    Keep,
    /// It has been emitted as this value.
    Done(Value),
    Inline(&'f Function),
    /// A call that never returns.
    Diverge,
}

pub(super) trait Rewriter<'f> {
    /// `block` is the instruction's, in the function being rebuilt.
    fn rewrite(&mut self, builder: &mut Builder, block: Block, op: Op, arguments: &[Value]) -> Rewrite<'f>;
}

pub(super) struct Unchanged;

impl<'f> Rewriter<'f> for Unchanged {
    fn rewrite(&mut self, _: &mut Builder, _: Block, _: Op, _: &[Value]) -> Rewrite<'f> {
        Rewrite::Keep
    }
}

pub(super) fn rebuild<'f>(program: &Program, source: &Function, rewriter: &mut dyn Rewriter<'f>) -> Function {
    let types: Vec<_> = source.parameters().iter().map(|&parameter| source.ty(parameter)).collect();
    let mut builder =
        Builder::new(program, Function { has_receiver: source.has_receiver, ..Function::new(&types, source.result) });
    builder.function.values.reserve(source.values.len());
    let parameters = builder.function.parameters().to_vec();
    finish_with(builder, source, &parameters, rewriter)
}

/// Completes a function with the body of `source`, which takes `arguments` for its parameters.
pub(super) fn finish_with<'f>(
    mut builder: Builder,
    source: &Function,
    arguments: &[Value],
    rewriter: &mut dyn Rewriter<'f>,
) -> Function {
    for (block, result) in Copier::new(&mut builder, source, None).run(arguments, rewriter) {
        builder.function.blocks[block].terminator = Terminator::Return(result);
    }
    builder.function
}

/// Continues after a copy of `callee`, and gives its result.
fn inline(builder: &mut Builder, callee: &Function, arguments: &[Value]) -> Option<Value> {
    let handler = builder.function.blocks[builder.block].handler;
    // A forwarder has no lines of its own, and takes the callee's.
    let line = Some(builder.line).filter(|&line| line != 0);
    let as_declared = |(&argument, &parameter)| {
        callee.ty(parameter).class().map_or(argument, |class| builder.narrow(argument, class))
    };
    let arguments: Arguments = arguments.iter().zip(callee.parameters()).map(as_declared).collect();
    let result = match Copier::new(builder, callee, line).run(&arguments, &mut Unchanged)[..] {
        [(block, result)] => {
            builder.block = block;
            result
        }
        ref exits => {
            let join = builder.function.add_block(handler);
            for &(block, result) in exits {
                builder.function.blocks[block].terminator = Terminator::Jump(join, result.into_iter().collect());
            }
            builder.block = join;
            callee.result.map(|ty| builder.function.add_parameter(join, ty))
        }
    };
    result.map(|value| callee.result.and_then(Ty::class).map_or(value, |class| builder.narrow(value, class)))
}

struct Copier<'c, 'p, 'a> {
    builder: &'c mut Builder<'p, 'a>,
    source: &'c Function,
    /// The line of the call, when inlining.
    line: Option<u32>,
    outer_handler: Option<Block>,
    first_variable: usize,
    values: SecondaryMap<Value, Option<Value>>,
    blocks: SecondaryMap<Block, Option<Block>>,
    /// Taking them in reverse postorder puts each definition before its uses, even where loops are irreducible.
    pending: BinaryHeap<Reverse<(u32, Block)>>,
    positions: SecondaryMap<Block, u32>,
}

impl<'c, 'p, 'a> Copier<'c, 'p, 'a> {
    fn new(builder: &'c mut Builder<'p, 'a>, source: &'c Function, line: Option<u32>) -> Self {
        let first_variable = builder.function.variables.len();
        source.variables.values().for_each(|&ty| _ = builder.function.variables.push(ty));
        Copier {
            outer_handler: builder.function.blocks[builder.block].handler,
            builder,
            source,
            line,
            first_variable,
            values: SecondaryMap::with_capacity(source.values.len()),
            blocks: SecondaryMap::new(),
            pending: BinaryHeap::new(),
            positions: if source.blocks.len() > 1 { Flow::of(source).position } else { SecondaryMap::new() },
        }
    }

    /// Returns the blocks that return, still unterminated, with their results.
    fn run<'f>(mut self, arguments: &[Value], rewriter: &mut dyn Rewriter<'f>) -> Vec<(Block, Option<Value>)> {
        self.source.parameters().iter().zip(arguments).for_each(|(&parameter, &it)| self.define(parameter, Some(it)));
        let mut exits = Vec::new();
        let mut next = Some(Function::ENTRY);
        while let Some(block) = next {
            self.builder.block = self.blocks[block].unwrap_or(self.builder.block);
            if self.source.blocks[block].instructions.iter().all(|&value| self.copy_instruction(block, value, rewriter))
            {
                exits.extend(self.copy_terminator(block));
            }
            next = self.pending.pop().map(|Reverse((_, block))| block);
        }
        exits
    }

    fn value(&mut self, value: Value) -> Value {
        let constant = self
            .source
            .constant(value)
            .or((self.source.ty(value) == Ty::Ref(Class::NULL)).then_some(cil2jvm_ir::Const::Null));
        match constant {
            Some(constant) => self.builder.constant(constant),
            None => self.values[value].expect("a definition is copied before its uses"),
        }
    }

    fn block(&mut self, block: Block) -> Block {
        if let Some(known) = self.blocks[block] {
            return known;
        }
        let data = &self.source.blocks[block];
        let handler = data.handler.map(|handler| self.block(handler)).or(self.outer_handler);
        let copy = self.builder.function.add_block(handler);
        for &parameter in &data.parameters {
            let own = self.builder.function.add_parameter(copy, self.source.ty(parameter));
            self.define(parameter, Some(own));
        }
        self.blocks[block] = Some(copy);
        self.pending.push(Reverse((self.positions[block], block)));
        copy
    }

    /// An inlined function's variables are not the caller's, so they lose their names.
    fn define(&mut self, value: Value, copy: Option<Value>) {
        self.values[value] = copy;
        if let (Some(name), Some(copy), None) = (self.source.values[value].name, copy, self.line) {
            self.builder.function.values[copy].name.get_or_insert(name);
        }
    }

    /// Whether control goes on.
    fn copy_instruction<'f>(&mut self, block: Block, value: Value, rewriter: &mut dyn Rewriter<'f>) -> bool {
        let instruction = &self.source.values[value];
        let arguments: Arguments = instruction.arguments.iter().map(|&argument| self.value(argument)).collect();
        let variable = |var: cil2jvm_ir::Var| cil2jvm_ir::Var::new(self.first_variable + var.index());
        let op = match instruction.op {
            Op::Get(var) => Op::Get(variable(var)),
            Op::Set(var) => Op::Set(variable(var)),
            op => op,
        };
        self.builder.line = self.line.unwrap_or(instruction.line);
        let copy = match rewriter.rewrite(self.builder, block, op, &arguments) {
            Rewrite::Keep => Some(self.builder.emit(op, &arguments, instruction.ty)),
            Rewrite::Done(result) => Some(result),
            Rewrite::Inline(callee) => inline(self.builder, callee, &arguments),
            Rewrite::Diverge => {
                self.builder.append(op, &arguments, instruction.ty);
                return false;
            }
        };
        self.define(value, copy);
        true
    }

    fn copy_terminator(&mut self, block: Block) -> Option<(Block, Option<Value>)> {
        let mut terminator = self.source.blocks[block].terminator.clone();
        terminator.operands_mut().iter_mut().for_each(|operand| *operand = self.value(*operand));
        if let Terminator::Return(result) = terminator {
            return Some((self.builder.block, result));
        }
        // A constant decides a branch first, so that what it rules out is never copied.
        self.builder.terminate(terminator);
        let mut terminator = std::mem::take(&mut self.builder.function.blocks[self.builder.block].terminator);
        terminator.targets_mut().iter_mut().for_each(|target| *target = self.block(*target));
        self.builder.function.blocks[self.builder.block].terminator = terminator;
        None
    }
}
