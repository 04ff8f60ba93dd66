//! Does what HotSpot cannot: inlines the small methods that take or return structs and pointers, so that their cells
//! vanish and their pointers become fields and elements.
//!
//! Callees are optimised before their callers, a level of the call graph at a time, and only a function of an earlier
//! level is ever inlined. That ends recursion, and keeps the result independent of the threads.

mod atomics;
mod cells;
mod copy;
mod guesses;
mod legalize;
mod policy;
mod specialize;

use cil2jvm_ir::{Function, Op, Symbol, Terminator};
use petgraph::graph::DiGraph;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use self::legalize::{Legalizer, ignores_last_parameter};
use self::policy::{Inliner, Summary};
use crate::model::symbols::{Body, Callable};
use crate::program::Program;
use crate::reach::{OrderedMap, Reached};

/// Each round can free the cells that the last one's were holding.
const MAX_ROUNDS: usize = 5;

const STABLE_JDK_METHODS: [(&str, &str); 3] =
    [("java/lang/String", "charAt"), ("java/lang/String", "length"), ("java/util/Objects", "checkIndex")];

/// Puts a function into SSA form, without what is unreachable or unused.
pub(crate) fn tidy(mut function: Function) -> Function {
    cil2jvm_ir::promote_variables(&mut function);
    cil2jvm_ir::simplify(&mut function);
    cil2jvm_ir::remove_dead_code(&mut function);
    function
}

/// Folds a new function as far as it goes without looking at any other.
pub(crate) fn prepare(program: &Program, symbol: Symbol, function: Function) -> Function {
    program.verify(symbol, &function, "import");
    let mut function = tidy(function);
    for _ in 0..MAX_ROUNDS {
        let is_constant = |&value: &cil2jvm_ir::Value| function.constant(value).is_some();
        let has_constant_test = function.blocks.values().any(|block| match block.terminator {
            Terminator::Branch(test, _) | Terminator::Switch(test, _) => {
                is_constant(&test)
                    || matches!(function.op(test), Op::Compare(_)) && function.arguments(test).iter().all(is_constant)
            }
            _ => false,
        });
        if !has_constant_test {
            break;
        }
        function = tidy(copy::rebuild(program, &function, &mut copy::Unchanged));
    }
    program.verify(symbol, &function, "SSA construction");
    function.compact()
}

pub(crate) fn optimize(program: &Program, reached: &mut Reached) {
    let mut functions = std::mem::take(&mut reached.functions);
    let facts = policy::Facts::of(program, &functions, &reached.overrides);
    let mut finished = FxHashMap::<Symbol, (Function, Summary)>::default();
    for level in levels(&functions, &facts) {
        program.observer.progress("optimising", finished.len(), functions.len());
        let level: Vec<_> = level.into_iter().map(|it| (it, std::mem::take(&mut functions[&it]))).collect();
        let optimize_one = |(symbol, original)| {
            program.check_cancelled();
            let function = optimize_function(program, original, &mut Inliner::new(program, symbol, &facts, &finished));
            program.verify(symbol, &function, "optimisation");
            let summary = Summary::of(program, symbol, &function);
            (symbol, (function, summary))
        };
        finished.extend(level.into_par_iter().map(optimize_one).collect::<Vec<_>>());
    }
    let mut order: Vec<_> = functions.into_keys().collect();
    specialize::specialize(program, &facts, &reached.roots, &mut finished, &mut order);
    reached.functions = order.into_iter().filter_map(|symbol| Some((symbol, finished.remove(&symbol)?.0))).collect();
}

fn optimize_function(program: &Program, mut function: Function, inliner: &mut Inliner) -> Function {
    let describe = |member| (program.member_key(member).scalar, program.member_key(member).ty);
    for _ in 0..MAX_ROUNDS {
        inliner.start_round(&function);
        let mut next = tidy(copy::rebuild(program, &function, inliner));
        let replaced = cil2jvm_ir::replace_scalars(&mut next, describe);
        function = if replaced { tidy(next) } else { next };
        if !replaced && !inliner.has_inlined_branches() {
            break;
        }
    }
    cil2jvm_ir::forward_fields(&mut function, |op| !program.is_stable_in_jdk(op), |it| describe(it).0.size() < 4);
    cil2jvm_ir::remove_redundancy(&mut function, |op| program.is_stable(op));
    cil2jvm_ir::remove_null_checks(&mut function);
    function.compact()
}

/// Functions in an order in which what each may want to inline comes in an earlier group, cycles apart.
fn levels(functions: &OrderedMap<Symbol, Function>, facts: &policy::Facts) -> Vec<Vec<Symbol>> {
    let mut graph = DiGraph::<Symbol, ()>::with_capacity(functions.len(), 0);
    let nodes: Vec<_> = functions.keys().map(|&symbol| graph.add_node(symbol)).collect();
    let callees: Vec<Vec<_>> =
        (0..functions.len()).into_par_iter().map(|index| facts.candidates_in(&functions[index]).collect()).collect();
    for (&caller, callees) in nodes.iter().zip(callees) {
        callees
            .iter()
            .filter_map(|callee| functions.get_index_of(callee))
            .for_each(|it| _ = graph.add_edge(caller, nodes[it], ()));
    }
    let mut depths = vec![None; nodes.len()];
    let mut levels: Vec<Vec<Symbol>> = Vec::new();
    // Components come callees first.
    for component in petgraph::algo::kosaraju_scc(&graph) {
        let below =
            component.iter().flat_map(|&node| graph.neighbors(node)).filter_map(|callee| depths[callee.index()]).max();
        let depth = below.map_or(0, |below: usize| below + 1);
        levels.resize_with(levels.len().max(depth + 1), Vec::new);
        for node in component {
            depths[node.index()] = Some(depth);
            levels[depth].push(graph[node]);
        }
    }
    levels
}

impl Program<'_> {
    /// Whether repeating the operation on the same operands can neither give nor do anything new.
    fn is_stable(&self, op: Op) -> bool {
        match op {
            Op::GetField(member) => self.member_key(member).is_constant,
            Op::ArrayLength(_) => true,
            Op::Call(symbol) if let Some(body) = self.body(symbol) => {
                matches!(body, Body::Statics { .. } | Body::Cast(_))
            }
            _ => self.is_stable_in_jdk(op),
        }
    }

    fn is_stable_in_jdk(&self, op: Op) -> bool {
        matches!(op, Op::Call(symbol) if matches!(self.callable(symbol), Callable::Java(member)
            if STABLE_JDK_METHODS.contains(&(&member.reference.class, &member.reference.name))))
    }

    /// A broken invariant is a fault of the compiler, so it panics.
    pub fn verify(&self, symbol: Symbol, function: &Function, stage: &str) {
        if self.options.verify
            && let Err(broken) = cil2jvm_ir::verify(function)
        {
            panic!("after {stage} of {}: {broken}\n{}", self.describe(symbol), function.text(self));
        }
    }
}
