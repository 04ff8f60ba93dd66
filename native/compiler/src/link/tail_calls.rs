//! Makes `tail.` calls in bounded stack (III.2.4).
//!
//! A call of the method itself becomes a jump. Any other can exhaust the stack only if it lies on a cycle of tail
//! calls, so the rest stay plain calls. Each function and slot on a cycle gets a second entry, which takes the chain's
//! `TailCalls` object and counts its depth. Past a limit, the call is recorded there and the whole chain returns to the
//! first entry that started it, which makes the call.

use cil2jvm_ir::{
    Comparison, Condition, Frame, Function, Op, Symbol, TailCall, Terminator, Ty, Value, find_tail_calls,
    loop_tail_recursion,
};
use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxHashSet;

use super::Linker;
use crate::build::Builder;
use crate::model::derived::Derivation;
use crate::model::runtime::{Known, KnownField};
use crate::model::symbols::{Body, Callable, Implementation, Slot};
use crate::program::Program;
use crate::reach::OrderedSet;

/// How many tail calls may be on the stack before it unwinds.
const MAX_DEPTH: i32 = 48;
const TAIL_PREFIX: [u8; 2] = [0xfe, 0x14];

impl Program<'_> {
    pub(super) fn has_tail_prefix(&self, symbol: Symbol) -> bool {
        let Some(Body::Method(method) | Body::Specialized(method, _)) = self.body(symbol) else { return false };
        let definition = method.definition;
        let body =
            self.is_kept_whole(definition.assembly).then(|| self.method_row(definition).rva).filter(|&rva| rva != 0);
        let body = body.and_then(|rva| self.module(definition.assembly).method_body(rva).ok());
        body.filter(|body| body.code.array_windows().any(|pair| *pair == TAIL_PREFIX))
            .and_then(|body| body.instructions().ok())
            .is_some_and(|instructions| instructions.iter().any(|it| it.op == cil2jvm_metadata::Op::Tail))
    }

    /// The slot that the function fills, unless Java has a say in either.
    fn filled_slot(&self, symbol: Symbol) -> Option<Symbol> {
        match self.body(symbol)? {
            Body::Override(_, Implementation::Java(_)) => None,
            Body::Override(Slot::Method(method), _) if self.java_name(method.definition).is_some() => None,
            Body::Override(slot, _) => Some(self.symbol(slot)),
            _ => None,
        }
    }

    fn tail_entry(&self, symbol: Symbol) -> Symbol {
        let is_static = self.body(symbol).is_some_and(|body| body.is_static(self));
        self.derive(symbol, if is_static { Derivation::TailEntry } else { Derivation::VirtualTailEntry })
    }
}

impl Linker<'_, '_> {
    pub(super) fn bound_tail_calls(&mut self, marked: &FxHashSet<Symbol>) {
        let program = self.program;
        if marked.is_empty() {
            return;
        }
        let mut graph = DiGraphMap::<u32, ()>::new();
        for (&symbol, function) in &mut self.linked.functions {
            let slot = program.filled_slot(symbol);
            if marked.contains(&symbol) {
                loop_tail_recursion(function, symbol);
                program.verify(symbol, function, "removal of tail recursion");
            } else if slot.is_none() && !matches!(program.body(symbol), Some(Body::Dispatch(_))) {
                continue;
            }
            graph.extend(slot.map(|slot| (slot.0, symbol.0)));
            graph.extend(find_tail_calls(function).iter().map(|site| (symbol.0, site.callee.0)));
        }
        for component in petgraph::algo::kosaraju_scc(&graph).into_iter().filter(|component| component.len() > 1) {
            let cycle: OrderedSet<_> = component.into_iter().map(Symbol).collect();
            if cycle.iter().any(|&symbol| self.stands_for_tail_calls(symbol)) {
                self.add_tail_entries(&cycle);
            }
        }
    }

    /// Whether the function has the prefix, or forwards to one that has and which it may have absorbed.
    fn stands_for_tail_calls(&self, symbol: Symbol) -> bool {
        let program = self.program;
        let target = match program.body(symbol) {
            Some(Body::Override(slot, implementation)) => program.forwarding_target(slot, implementation),
            _ => None,
        };
        program.has_tail_prefix(target.map_or(symbol, |method| program.symbol(Body::Method(method))))
    }

    fn add_tail_entries(&mut self, cycle: &OrderedSet<Symbol>) {
        let program = self.program;
        let trampoline = program.derive(cycle[0], Derivation::Trampoline);
        let mut callees = OrderedSet::default();
        for &symbol in cycle {
            let Some(function) = self.linked.functions.get_mut(&symbol) else {
                self.add_virtual_entries(symbol, cycle);
                continue;
            };
            let original = std::mem::replace(function, Function::new(&[], None));
            self.add_derived(program.tail_entry(symbol), second_entry(program, original, cycle, &mut callees));
            self.add_derived(symbol, first_entry(program, symbol, trampoline));
        }
        for (number, &callee) in (1..).zip(&callees) {
            let symbol = program.derive(callee, Derivation::Deferral);
            self.add_derived(symbol, deferral(program, symbol, number));
        }
        self.add_derived(trampoline, resume(program, trampoline, &callees));
    }

    /// The slot's own class gets an entry that makes a plain call. So does a class that would inherit another's.
    fn add_virtual_entries(&mut self, slot: Symbol, cycle: &OrderedSet<Symbol>) {
        let program = self.program;
        let Callable::Slot(declared) = *program.callable(slot) else { return };
        let filler = |class| {
            let overrides = self.linked.classes.get(&class)?.overrides.iter().copied();
            overrides
                .into_iter()
                .find(|&it| matches!(program.body(it), Some(Body::Override(own, _)) if own == declared))
        };
        let (plain, declaring) = (program.tail_entry(slot), program.slot_class(declared));
        let entry = |class| match filler(class) {
            Some(own) if cycle.contains(&own) => Some(program.tail_entry(own)),
            Some(_) if program.lineage(class).filter_map(filler).any(|it| cycle.contains(&it)) => Some(plain),
            _ => (class == declaring).then_some(plain),
        };
        let entries: Vec<_> = self.linked.classes.keys().filter_map(|&class| Some((class, entry(class)?))).collect();
        entries.into_iter().for_each(|(class, entry)| self.class(class).overrides.push(entry));
        let mut builder = Builder::for_symbol(program, plain);
        let arguments = builder.function.parameters()[..program.prototype(slot).parameters.len()].to_vec();
        let result = builder.call_symbol(declared, &arguments);
        builder.finish(result);
        self.add_derived(plain, builder.function);
    }

    fn add_derived(&mut self, symbol: Symbol, function: Function) {
        self.program.verify(symbol, &function, "bounding of tail calls");
        self.add_function(symbol, function);
    }
}

impl Builder<'_, '_> {
    fn finish(&mut self, result: Value) {
        self.terminate(Terminator::Return(self.function.result.map(|_| result)));
    }

    fn call_tail_entry(&mut self, callee: Symbol, arguments: &[Value], chain: Value) -> Value {
        let entry = self.program.tail_entry(callee);
        let op = if self.program.body(callee).is_some() { Op::Call(entry) } else { Op::Invoke(entry) };
        self.append(op, &[arguments, &[chain]].concat(), self.program.prototype(entry).result)
    }

    /// Returns the result if it is the chain's, and goes on in a new block if a call has been recorded.
    fn finish_unless_pending(&mut self, chain: Value, result: Value) {
        let pending = self.get_field(chain, self.program.known_field(KnownField::PendingCall));
        let [recorded, finished] = self.fork(pending);
        self.block = finished;
        self.finish(result);
        self.block = recorded;
    }

    fn set_number(&mut self, chain: Value, field: KnownField, number: i32) {
        let number = self.int(number);
        self.set_field(chain, self.program.known_field(field), number);
    }
}

fn first_entry(program: &Program, symbol: Symbol, trampoline: Symbol) -> Function {
    let mut builder = Builder::for_symbol(program, symbol);
    let (class, untyped) = (program.known_class(Known::TailCalls), builder.null());
    let chain = builder.append(Op::New(class), &[untyped], Some(Ty::Ref(class)));
    let arguments = builder.function.parameters().to_vec();
    let result = builder.call_tail_entry(program.filled_slot(symbol).unwrap_or(symbol), &arguments, chain);
    builder.finish_unless_pending(chain, result);
    let result = builder.append(Op::Call(trampoline), &[chain], program.prototype(trampoline).result);
    builder.finish(result);
    builder.function
}

fn second_entry(
    program: &Program,
    mut function: Function,
    cycle: &OrderedSet<Symbol>,
    callees: &mut OrderedSet<Symbol>,
) -> Function {
    let chain = function.add_parameter(Function::ENTRY, Ty::Ref(program.known_class(Known::TailCalls)));
    function.result = function.result.map(Ty::erased);
    let sites = find_tail_calls(&function);
    let mut builder = Builder::new(program, function);
    for site in sites.into_iter().filter(|site| cycle.contains(&site.callee)) {
        callees.insert(site.callee);
        call_or_defer(&mut builder, site, chain);
    }
    cil2jvm_ir::remove_dead_code(&mut builder.function);
    builder.function
}

fn call_or_defer(builder: &mut Builder, site: TailCall, chain: Value) {
    let (program, arguments) = (builder.program, site.remove(&mut builder.function));
    (builder.block, builder.line) = (site.block, builder.function.values[site.call].line);
    let (field, limit) = (program.known_field(KnownField::ChainDepth), builder.int(MAX_DEPTH));
    let depth = builder.get_field(chain, field);
    let deeper = builder.binary_with(cil2jvm_ir::Binary::Add, depth, 1);
    builder.set_field(chain, field, deeper);
    let has_room = builder.compare(Comparison { condition: Condition::Less, unsigned: false }, depth, limit);
    let [direct, deferred] = builder.fork(has_room);
    builder.block = direct;
    let result = builder.call_tail_entry(site.callee, &arguments, chain);
    builder.finish(result);
    builder.block = deferred;
    builder.append(
        Op::Call(program.derive(site.callee, Derivation::Deferral)),
        &[&arguments[..], &[chain]].concat(),
        None,
    );
    let ignored = builder.function.result.map(|ty| builder.constant(ty.zero()));
    builder.terminate(Terminator::Return(ignored));
}

const FRAME_FIELDS: [KnownField; 2] = [KnownField::PendingNumbers, KnownField::PendingReferences];

fn deferral(program: &Program, symbol: Symbol, number: i32) -> Function {
    let mut builder = Builder::for_symbol(program, symbol);
    let mut arguments = builder.function.parameters().to_vec();
    let chain = arguments.pop().expect("a deferral takes the chain");
    let frame = Frame::pack(&mut builder.function, builder.block, program.frame_classes(), &arguments);
    FRAME_FIELDS
        .into_iter()
        .zip(frame.arrays)
        .for_each(|(field, it)| builder.set_field(chain, program.known_field(field), it));
    builder.set_number(chain, KnownField::PendingCall, number);
    builder.terminate(Terminator::Return(None));
    builder.function
}

fn resume(program: &Program, symbol: Symbol, callees: &OrderedSet<Symbol>) -> Function {
    let mut builder = Builder::for_symbol(program, symbol);
    let (chain, header) = (builder.parameter(0), builder.new_block());
    builder.jump(header, &[]);
    builder.block = header;
    let number = builder.get_field(chain, program.known_field(KnownField::PendingCall));
    let arrays = FRAME_FIELDS.map(|field| builder.get_field(chain, program.known_field(field)));
    [KnownField::PendingCall, KnownField::ChainDepth].into_iter().for_each(|field| builder.set_number(chain, field, 0));
    let index = builder.binary_with(cil2jvm_ir::Binary::Sub, number, 1);
    let blocks: Vec<_> = callees.iter().map(|_| builder.new_block()).collect();
    builder.terminate(Terminator::Switch(index, blocks.clone()));
    for (&callee, block) in callees.iter().zip(blocks) {
        builder.block = block;
        let frame = Frame { classes: program.frame_classes(), arrays };
        let arguments = frame.unpack(&mut builder.function, block, &program.prototype(callee).parameters);
        let result = builder.call_tail_entry(callee, &arguments, chain);
        builder.finish_unless_pending(chain, result);
        builder.jump(header, &[]);
    }
    builder.function
}
