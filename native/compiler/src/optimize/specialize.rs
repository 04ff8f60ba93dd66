//! Gives a method a copy for the classes of the bases that a caller in a loop passes it.
//!
//! In the copy, accesses through those pointers are plain field and array accesses, and so it is small enough for
//! HotSpot to inline, after which a cell need not be allocated. Copies ask for copies of what they call in turn.

use cil2jvm_ir::{Binary, Class, Flow, Function, Op, Symbol, Ty, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::copy;
use super::policy::{Facts, Inliner, Summary};
use crate::build::Builder;
use crate::model::classes::ClassKey;
use crate::model::symbols::{Body, KnownBase, Offset};
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet};

/// How many calls deep the copies go, and how large a method may be copied.
const MAX_DEPTH: usize = 4;
const MAX_SIZE: usize = 500;

type Finished = FxHashMap<Symbol, (Function, Summary)>;

/// Redirects the calls in `finished`, and adds the copies to it and to `order`.
pub(super) fn specialize(program: &Program, facts: &Facts, finished: &mut Finished, order: &mut Vec<Symbol>) {
    let mut callers = order.clone();
    for _ in 0..MAX_DEPTH {
        let redirect = |&caller: &Symbol| {
            Some((caller, redirections(program, facts, finished, caller))).filter(|it| !it.1.is_empty())
        };
        let redirected: OrderedMap<_, _> =
            callers.par_iter().filter_map(redirect).collect::<Vec<_>>().into_iter().collect();
        let wanted = redirected.values().flatten().map(|&(_, copy)| copy).filter(|copy| !finished.contains_key(copy));
        callers = wanted.collect::<OrderedSet<_>>().into_iter().collect();
        let copies: Vec<_> =
            callers.par_iter().map(|&copy| (copy, make_copy(program, facts, finished, copy))).collect();
        for (caller, calls) in redirected {
            let function = &mut finished.get_mut(&caller).expect("a caller has been optimised").0;
            calls.into_iter().for_each(|(call, copy)| function.values[call].op = Op::Call(copy));
        }
        finished.extend(copies);
        order.extend(&callers);
    }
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
            let (Some(Body::Method(method)), Some((_, summary))) = (program.body(callee), finished.get(&callee)) else {
                continue;
            };
            if summary.size > MAX_SIZE
                || !(is_copy || in_loop[block] || summary.has_loop)
                || !program.may_duplicate(callee)
            {
                continue;
            }
            let arguments = function.arguments(call);
            let base = |index| {
                known_base(program, function, arguments, index).filter(|_| {
                    summary.uses_as_base(index) && program.prototype(callee).parameters[index] == Ty::OBJECT
                })
            };
            let bases: Vec<_> = (0..arguments.len()).filter_map(base).collect();
            if !bases.is_empty() {
                found.push((call, program.symbol(Body::Specialized(method, program.base_list(bases)))));
            }
        }
    }
    found
}

fn known_base(program: &Program, function: &Function, arguments: &[Value], index: usize) -> Option<KnownBase> {
    let (&base, &offset) =
        (&arguments[index], arguments.get(index + 1).filter(|&&next| function.ty(next) == Ty::Long)?);
    let class =
        function.ty(base).class().filter(|class| ![Class::OBJECT, Class::NULL, Class::STRING].contains(class))?;
    let unit = match (program.class_key(class), program.element_of(class)) {
        (ClassKey::Blob(_), _) => 8,
        (_, Some((element, _))) => element.size(),
        _ => return Some(KnownBase { parameter: index, class, offset: Offset::Exactly(function.integer(offset)?) }),
    };
    function.is_multiple(offset, unit.into()).then_some(KnownBase {
        parameter: index,
        class,
        offset: Offset::MultipleOf(unit),
    })
}

fn make_copy(program: &Program, facts: &Facts, finished: &Finished, copy: Symbol) -> (Function, Summary) {
    let Some(Body::Specialized(method, bases)) = program.body(copy) else { unreachable!("only copies are made") };
    let original = &finished[&program.symbol(Body::Method(method))].0;
    let mut builder = Builder::for_symbol(program, copy);
    builder.function.has_receiver = original.has_receiver;
    let mut arguments = builder.function.parameters().to_vec();
    for base in program.known_bases(bases) {
        let offset = &mut arguments[base.parameter + 1];
        *offset = match base.offset {
            Offset::Exactly(constant) => builder.long(constant),
            Offset::MultipleOf(unit) => {
                let count = builder.binary_with(Binary::Shr, *offset, unit.ilog2().into());
                builder.binary_with(Binary::Mul, count, unit.into())
            }
        };
    }
    let function = copy::finish_with(builder, original, &arguments, &mut copy::Unchanged);
    let function =
        super::optimize_function(program, &super::tidy(function), &mut Inliner::new(program, copy, facts, finished));
    program.verify(copy, &function, "specialisation");
    let summary = Summary::of(program, copy, &function);
    (function, summary)
}
