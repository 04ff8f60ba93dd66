//! Gives a method a copy for the classes of the bases that a caller in a loop passes it, or that it guesses.
//!
//! In the copy, accesses through those pointers are plain field and array accesses, and so it is small enough for
//! HotSpot to inline, after which a cell need not be allocated. Copies ask for copies of what they call in turn.

use cil2jvm_ir::{Class, Flow, Function, Op, Symbol, Ty, Value};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::policy::{Facts, Inliner, Summary};
use super::{copy, guesses};
use crate::build::Builder;
use crate::model::symbols::{BaseList, Body, KnownBase, Offset};
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet};

/// How many calls deep the copies go, and how large a method may be copied.
const MAX_DEPTH: usize = 4;
const MAX_SIZE: usize = 500;

type Finished = FxHashMap<Symbol, (Function, Summary)>;

/// Redirects the calls in `finished`, and adds the copies to it and to `order`.
pub(super) fn specialize(
    program: &Program,
    facts: &Facts,
    roots: &OrderedSet<Symbol>,
    finished: &mut Finished,
    order: &mut Vec<Symbol>,
) {
    let mut callers = still_called(roots, finished, order);
    let mut guessing = OrderedSet::default();
    for _ in 0..MAX_DEPTH {
        let redirect = |&caller: &Symbol| {
            Some((caller, redirections(program, facts, finished, caller))).filter(|it| !it.1.is_empty())
        };
        let redirected: OrderedMap<_, _> =
            callers.par_iter().filter_map(redirect).collect::<Vec<_>>().into_iter().collect();
        let guessed =
            callers.iter().filter(|caller| !finished[caller].1.guesses.is_empty() && guessing.insert(**caller));
        let guessed: Vec<_> = guessed.flat_map(|&it| guessed_copies(program, finished, it)).collect();
        let wanted = redirected.values().flatten().map(|&(_, copy)| copy).chain(guessed.into_iter().map(|it| it.1));
        callers = wanted.filter(|copy| !finished.contains_key(copy)).collect::<OrderedSet<_>>().into_iter().collect();
        let copies: Vec<_> =
            callers.par_iter().map(|&copy| (copy, make_copy(program, facts, finished, copy))).collect();
        for (caller, calls) in redirected {
            let function = &mut finished.get_mut(&caller).expect("a caller has been optimised").0;
            calls.into_iter().for_each(|(call, copy)| function.values[call].op = Op::Call(copy));
        }
        finished.extend(copies);
        order.extend(&callers);
    }
    for symbol in guessing {
        let (copies, general) =
            (guessed_copies(program, finished, symbol), copy_of(program, symbol, program.base_list(vec![])));
        let (original, summary) = finished.remove(&symbol).expect("a function that guesses has been optimised");
        let dispatcher = guesses::dispatcher(program, &original, &copies, general);
        finished.extend([(symbol, (dispatcher, summary.clone())), (general, (original, summary))]);
        order.push(general);
    }
}

/// Leaves out what was inlined everywhere.
fn still_called(roots: &OrderedSet<Symbol>, finished: &Finished, order: &[Symbol]) -> Vec<Symbol> {
    let callees = |symbol: &Symbol| {
        let function = &finished[symbol].0;
        function
            .instructions()
            .filter_map(|it| if let Op::Call(callee) = function.op(it) { Some(callee) } else { None })
    };
    let called: FxHashSet<_> = order.par_iter().flat_map_iter(callees).collect();
    order
        .iter()
        .copied()
        .filter(|it| finished[it].1.guesses.is_empty() || called.contains(it) || roots.contains(it))
        .collect()
}

fn copy_of(program: &Program, original: Symbol, bases: BaseList) -> Symbol {
    program.symbol(program.body(original).and_then(|body| body.with_bases(bases)).expect("it can be copied"))
}

fn guessed_copies(program: &Program, finished: &Finished, original: Symbol) -> Vec<(BaseList, Symbol)> {
    finished[&original].1.guesses.iter().map(|&bases| (bases, copy_of(program, original, bases))).collect()
}

fn redirections(program: &Program, facts: &Facts, finished: &Finished, caller: Symbol) -> Vec<(Value, Symbol)> {
    let function = &finished[&caller].0;
    let is_copy = matches!(program.body(caller), Some(Body::Specialized(..)));
    let flow = Flow::of(function);
    let (cold, in_loop) = (facts.cold_blocks(function, &flow), flow.may_repeat());
    let mut found = Vec::new();
    for &block in flow.order.iter().filter(|&&block| !cold[block]) {
        for &call in &function.blocks[block].instructions {
            let Op::Call(callee) = function.op(call) else { continue };
            let (Some(body @ (Body::Method(_) | Body::Copy(_))), Some((_, summary))) =
                (program.body(callee), finished.get(&callee))
            else {
                continue;
            };
            let arguments = function.arguments(call);
            let base = |index| {
                let is_base = summary.uses_as_base(index) && program.prototype(callee).parameters[index] == Ty::OBJECT;
                is_base.then(|| known_base(program, function, arguments, index))?
            };
            let bases: Vec<_> = (0..arguments.len()).filter_map(base).collect();
            let is_known = |guess: &&BaseList| program.known_bases(**guess).iter().all(|it| bases.contains(it));
            // What the callee would guess anyway is no reason for a copy that guesses nothing else.
            let is_news = |base: &KnownBase| {
                (is_copy || base.class != Class::STRING)
                    && summary.guesses.iter().all(|&it| !program.known_bases(it).contains(base))
            };
            let is_hot = is_copy || in_loop[block] || summary.has_loop || matches!(body, Body::Copy(_));
            if is_hot && bases.iter().any(is_news) && summary.size <= MAX_SIZE && program.may_duplicate(callee) {
                found.push((call, copy_of(program, callee, program.base_list(bases))));
            } else if let Some(&guess) = summary.guesses.iter().find(is_known) {
                found.push((call, copy_of(program, callee, guess)));
            }
        }
    }
    found
}

fn known_base(program: &Program, function: &Function, arguments: &[Value], index: usize) -> Option<KnownBase> {
    let (&base, &offset) =
        (&arguments[index], arguments.get(index + 1).filter(|&&next| function.ty(next) == Ty::Long)?);
    let class = function.ty(base).class().filter(|class| ![Class::OBJECT, Class::NULL].contains(class))?;
    let offset = match program.unit_of(class) {
        Some(unit) => function.is_multiple(offset, unit.into()).then_some(Offset::MultipleOf(unit))?,
        None => Offset::Exactly(function.integer(offset)?),
    };
    Some(KnownBase { parameter: index, class, offset })
}

fn make_copy(program: &Program, facts: &Facts, finished: &Finished, copy: Symbol) -> (Function, Summary) {
    let (original, bases) = program.body(copy).and_then(Body::without_bases).expect("only copies are made");
    let original = &finished[&program.symbol(original)].0;
    let mut builder = Builder::for_symbol(program, copy);
    builder.function.has_receiver = original.has_receiver;
    let mut arguments = builder.function.parameters().to_vec();
    for base in program.known_bases(bases) {
        arguments[base.parameter + 1] = builder.assume_offset(arguments[base.parameter + 1], base.offset);
    }
    let function = copy::finish_with(builder, original, &arguments, &mut copy::Unchanged);
    let function =
        super::optimize_function(program, super::tidy(function), &mut Inliner::new(program, copy, facts, finished));
    program.verify(copy, &function, "specialisation");
    let summary = Summary::of(program, copy, &function);
    (function, summary)
}
