//! Which calls are inlined. HotSpot inlines well from its profile, and stops at methods that have grown too large, so
//! a call is inlined here only if that makes the code no larger, or removes an allocation or a general pointer access.

use cil2jvm_ir::{Block, Class, Flow, Function, Op, Symbol, Terminator, Ty, Value};
use cil2jvm_metadata::flags::method_impl::{AGGRESSIVE_INLINING, NO_INLINING, SYNCHRONIZED};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::copy::{Rewrite, Rewriter};
use crate::build::Builder;
use crate::model::symbols::{BaseList, Body};
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet};

// Sizes, in instructions.
const TRIVIAL: usize = 3;
const SMALL: usize = 14;
const PROFITABLE: usize = 48;
const REQUESTED: usize = 90;
const CANDIDATE: usize = 160;
const CALLER_BUDGET: usize = 900;
const GUESSED: usize = 1200;

fn size(function: &Function) -> usize {
    let is_free = |op| matches!(op, Op::Expect(_) | Op::Expose(_) | Op::Narrow(_));
    let branches = function.blocks.values().filter(|block| block.terminator.targets().len() > 1).count();
    function.instructions().filter(|&value| !is_free(function.op(value))).count() + branches
}

fn calls(function: &Function, block: Block) -> impl Iterator<Item = Symbol> {
    let instructions = function.blocks[block].instructions.iter();
    instructions.filter_map(|&value| if let Op::Call(symbol) = function.op(value) { Some(symbol) } else { None })
}

/// What is known of the whole program before any of it is optimised.
pub(super) struct Facts {
    candidates: FxHashSet<Symbol>,
    diverging: FxHashSet<Symbol>,
    /// Bodies that nothing calls but the one instance method that forwards to them.
    forwarded: FxHashSet<Symbol>,
}

impl Facts {
    pub fn of(
        program: &Program,
        functions: &OrderedMap<Symbol, Function>,
        overrides: &OrderedSet<(Class, Symbol)>,
    ) -> Facts {
        let mut placements = FxHashMap::<Symbol, usize>::default();
        overrides.iter().for_each(|&(_, symbol)| *placements.entry(symbol).or_default() += 1);
        let mut weights = FxHashMap::<Symbol, usize>::default();
        for (caller, function) in functions {
            let weight = placements.get(caller).copied().unwrap_or(2);
            function
                .blocks
                .keys()
                .flat_map(|block| calls(function, block))
                .for_each(|it| *weights.entry(it).or_default() += weight);
        }
        let describe = |index| {
            let (&symbol, function): (_, &Function) = functions.get_index(index)?;
            let is_allowed = program.inlining_flags(symbol).map(|_| program.may_duplicate(symbol))?;
            let returns = function.blocks.values().any(|block| matches!(block.terminator, Terminator::Return(_)));
            Some((
                symbol,
                returns,
                is_allowed && weights.get(&symbol) == Some(&1),
                is_allowed && size(function) <= CANDIDATE,
            ))
        };
        let mut facts = Facts {
            candidates: FxHashSet::default(),
            diverging: FxHashSet::default(),
            forwarded: FxHashSet::default(),
        };
        for (symbol, returns, is_forwarded, is_small) in
            (0..functions.len()).into_par_iter().filter_map(describe).collect::<Vec<_>>()
        {
            facts.diverging.extend((!returns).then_some(symbol));
            facts.forwarded.extend(is_forwarded.then_some(symbol));
            facts.candidates.extend((is_forwarded || returns && is_small).then_some(symbol));
        }
        facts
    }

    /// The blocks from which every path throws.
    pub fn cold_blocks(&self, function: &Function, flow: &Flow) -> SecondaryMap<Block, bool> {
        let mut cold = SecondaryMap::new();
        for &block in flow.order.iter().rev() {
            let terminator = &function.blocks[block].terminator;
            cold[block] = calls(function, block).any(|callee| self.diverging.contains(&callee))
                || !matches!(terminator, Terminator::Return(_))
                    && terminator.targets().iter().all(|&target| cold[target]);
        }
        cold
    }

    pub fn candidates_in(&self, function: &Function) -> impl Iterator<Item = Symbol> {
        let cold = self.cold_blocks(function, &Flow::of(function));
        let warm = function.blocks.keys().filter(move |&block| !cold[block] || block == Function::ENTRY);
        warm.flat_map(|block| calls(function, block)).filter(|callee| self.candidates.contains(callee))
    }
}

impl Program<'_> {
    /// Whether the function may be inlined or copied.
    pub(super) fn may_duplicate(&self, symbol: Symbol) -> bool {
        self.inlining_flags(symbol).is_some_and(|flags| flags & (NO_INLINING | SYNCHRONIZED) == 0)
    }

    /// The `MethodImplOptions` of a function that may be inlined at all.
    fn inlining_flags(&self, symbol: Symbol) -> Option<u16> {
        match self.body(symbol)? {
            Body::Method(method) if self.is_debug_build(method.definition.assembly) => Some(NO_INLINING),
            Body::Method(method) => {
                Some(self.method_row(self.patch(method.definition).unwrap_or(method.definition)).impl_flags)
            }
            Body::Allocate(..) | Body::Copy(_) => Some(0),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Summary {
    pub size: usize,
    pub has_loop: bool,
    /// The bases that it tests for on entry, to run a copy.
    pub guesses: Vec<BaseList>,
    has_handlers: bool,
    is_requested: bool,
    /// One of the overlay's own, which knows when it should be inlined.
    is_forced: bool,
    returns_carrier: bool,
    /// One bit for each of the first parameters that is the base of a load or store.
    bases: u64,
    /// And for each that is handed on.
    leaks: u64,
    /// And for each that is handed on with an offset.
    forwards: u64,
}

impl Summary {
    /// Whether the parameter may be the base of an access, here or further on.
    pub fn uses_as_base(&self, parameter: usize) -> bool {
        (self.bases | self.forwards).checked_shr(parameter as u32).is_some_and(|rest| rest & 1 != 0)
    }

    pub fn of(program: &Program, symbol: Symbol, function: &Function) -> Summary {
        let bit = |value: Value| {
            let position = function.parameters().iter().position(|&it| it == function.identity(value));
            position.and_then(|position| 1u64.checked_shl(position as u32)).unwrap_or(0)
        };
        let (mut bases, mut leaks, mut forwards) = (0, 0, 0);
        for value in function.instructions() {
            let arguments = function.arguments(value);
            if let Op::Call(_) = function.op(value) {
                let pointers = arguments
                    .array_windows()
                    .filter(|&&[base, offset]| function.ty(base) == Ty::OBJECT && function.ty(offset) == Ty::Long);
                pointers.for_each(|&[base, _]| forwards |= bit(base));
            }
            match function.op(value) {
                Op::Load(_) | Op::Store(_) => bases |= bit(arguments[0]),
                Op::Call(_) | Op::Invoke(_) => arguments.iter().for_each(|&argument| leaks |= bit(argument)),
                _ => {}
            }
        }
        let method = if let Some(Body::Method(method)) = program.body(symbol) { Some(method) } else { None };
        let is_requested = program.inlining_flags(symbol).is_some_and(|flags| flags & AGGRESSIVE_INLINING != 0);
        let (size, flow) = (size(function), (bases != 0).then(|| Flow::of(function)));
        let is_original = matches!(program.body(symbol), Some(Body::Method(_) | Body::Copy(_)));
        let may_guess = |_: &&Flow| is_original && size <= GUESSED && program.may_duplicate(symbol);
        Summary {
            size,
            guesses: flow
                .as_ref()
                .filter(may_guess)
                .map_or(Vec::new(), |flow| super::guesses::guess(program, function, flow)),
            has_loop: flow.is_some_and(|flow| flow.may_repeat().values().any(|&repeats| repeats)),
            has_handlers: function.blocks.values().any(|block| block.handler.is_some()),
            is_requested,
            is_forced: is_requested
                && method.is_some_and(|it| {
                    program.is_overlay(program.patch(it.definition).unwrap_or(it.definition).assembly)
                }),
            returns_carrier: method
                .and_then(|it| program.signature(it).result)
                .is_some_and(|ty| program.carrier(ty).is_some()),
            bases,
            leaks,
            forwards,
        }
    }
}

pub(super) struct Inliner<'f> {
    facts: &'f Facts,
    finished: &'f FxHashMap<Symbol, (Function, Summary)>,
    is_forwarder: bool,
    cold: SecondaryMap<Block, bool>,
    in_loop: SecondaryMap<Block, bool>,
    size: usize,
    has_inlined_branches: bool,
}

impl<'f> Inliner<'f> {
    pub fn new(
        program: &Program,
        caller: Symbol,
        facts: &'f Facts,
        finished: &'f FxHashMap<Symbol, (Function, Summary)>,
    ) -> Self {
        let is_forwarder = matches!(program.body(caller), Some(Body::Override(..)));
        Inliner {
            facts,
            finished,
            is_forwarder,
            cold: SecondaryMap::new(),
            in_loop: SecondaryMap::new(),
            size: 0,
            has_inlined_branches: false,
        }
    }

    pub fn start_round(&mut self, function: &Function) {
        let flow = Flow::of(function);
        (self.cold, self.in_loop) = (self.facts.cold_blocks(function, &flow), flow.may_repeat());
        (self.size, self.has_inlined_branches) = (size(function), false);
    }

    /// Whether another round may learn something from the blocks that this one joined.
    pub fn has_inlined_branches(&self) -> bool {
        self.has_inlined_branches
    }

    fn is_worthwhile(&self, builder: &Builder, block: Block, callee: &Summary, arguments: &[Value]) -> bool {
        let limit = if callee.is_requested || self.in_loop[block] { REQUESTED } else { PROFITABLE };
        let gains_from = |(index, &argument): (usize, &Value)| {
            let has = |mask: u64| mask.checked_shr(index as u32).is_some_and(|rest| rest & 1 != 0);
            let is_object = matches!(builder.function.op(argument), Op::New(_) | Op::Expose(_));
            let is_known = builder.ty(argument) != Ty::OBJECT;
            let is_guessed = matches!(builder.function.op(argument), Op::Expect(_));
            has(callee.bases) && (is_object && !has(callee.leaks) || (is_known || is_guessed) && callee.size <= SMALL)
        };
        callee.is_forced
            || callee.size <= limit && (callee.returns_carrier || arguments.iter().enumerate().any(gains_from))
    }
}

impl<'f> Rewriter<'f> for Inliner<'f> {
    fn rewrite(&mut self, builder: &mut Builder, block: Block, op: Op, arguments: &[Value]) -> Rewrite<'f> {
        let Op::Call(symbol) = op else { return Rewrite::Keep };
        let fallback = if self.facts.diverging.contains(&symbol) { Rewrite::Diverge } else { Rewrite::Keep };
        let Some((function, callee)) = self.finished.get(&symbol).filter(|_| self.facts.candidates.contains(&symbol))
        else {
            return fallback;
        };
        // Even a cold use of a cell keeps it in memory for the whole function.
        let frees_cell =
            || arguments.iter().any(|&it| matches!(builder.function.op(it), Op::New(_))) && callee.leaks == 0;
        let is_affordable =
            self.size + callee.size <= CALLER_BUDGET && (!self.cold[block] || callee.size <= SMALL && frees_cell());
        let inlines = self.is_forwarder && self.facts.forwarded.contains(&symbol) && callee.guesses.is_empty()
            || !callee.has_handlers
                && (callee.size <= TRIVIAL || is_affordable && self.is_worthwhile(builder, block, callee, arguments));
        if !inlines {
            return fallback;
        }
        self.size += callee.size;
        self.has_inlined_branches |= function.blocks.len() > 1 && (callee.returns_carrier || callee.is_forced);
        Rewrite::Inline(function)
    }
}
