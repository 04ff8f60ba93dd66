//! Who leads to what.
//!
//! A function leads to those that it calls, and to the virtual methods of the objects that it creates. A virtual call
//! leads nowhere, or one class with a bad `ToString` would be blamed on everything that prints.

use std::collections::VecDeque;

use cil2jvm_ir::{Class, Function, Op, Symbol, Terminator, Value};
use cil2jvm_types::{AssemblyId, Method, MethodDef, TypeDef};
use petgraph::graph::{DiGraph, NodeIndex};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::symbols::{Body, Callable};
use crate::program::Program;
use crate::reach::Reached;

/// Nodes are the reached symbols and then the instantiated classes. Edges point from what is used to its user.
pub(super) struct Graph<'g, 'a> {
    program: &'g Program<'a>,
    reached: &'g Reached,
    users: DiGraph<(), ()>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Everything,
    /// Through the framework, only by methods that cannot avoid the problem, and then by others of the same area.
    Near,
}

/// A framework assembly has one purpose, except the core library and the overlay, where a class has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Area {
    Assembly(AssemblyId),
    Class(TypeDef),
}

#[derive(Clone, Copy)]
struct Step {
    towards_problem: Option<NodeIndex>,
    /// Whether every path through the function meets the problem.
    is_certain: bool,
    /// Where the search may still go in the framework without being certain.
    area: Option<Area>,
}

/// Gives the methods that lead to a problem, the nearest first.
pub(super) struct Search<'s, 'a> {
    graph: &'s Graph<'s, 'a>,
    scope: Scope,
    steps: FxHashMap<NodeIndex, Step>,
    pending: VecDeque<NodeIndex>,
}

impl<'g, 'a> Graph<'g, 'a> {
    pub fn of(program: &'g Program<'a>, reached: &'g Reached) -> Self {
        let mut classes = crate::reach::OrderedSet::<Class>::default();
        classes.extend(reached.classes.keys().flat_map(|&class| program.lineage(class)));
        let function = |symbol: Symbol| reached.reasons.get_index_of(&symbol);
        let instance = |class: Class| classes.get_index_of(&class).map(|index| reached.reasons.len() + index);
        let uses = |index| {
            let (&user, code) = reached.functions.get_index(index).expect("the index is in range");
            let used = code.instructions().filter_map(|value| match code.op(value) {
                Op::New(class) if program.is_instantiation(code, value) => instance(class),
                _ => function(program.callee(code, value)?),
            });
            used.zip(std::iter::repeat(function(user).expect("a function has been reached"))).collect::<Vec<_>>()
        };
        let calls: Vec<_> = (0..reached.functions.len()).into_par_iter().flat_map_iter(uses).collect();
        let overrides = reached.overrides.iter().filter_map(|&(class, it)| function(it).zip(instance(class)));
        let inheritance = classes.iter().filter_map(|&it| instance(program.super_class(it)?).zip(instance(it)));
        let mut users = DiGraph::with_capacity(reached.reasons.len() + classes.len(), calls.len());
        (0..reached.reasons.len() + classes.len()).for_each(|_| _ = users.add_node(()));
        // A node lists its neighbours from the last added.
        for (used, user) in calls.into_iter().chain(overrides).chain(inheritance).rev() {
            users.add_edge(NodeIndex::new(used), NodeIndex::new(user), ());
        }
        Graph { program, reached, users }
    }

    pub fn search(&self, problem: Symbol, scope: Scope) -> Search<'_, 'a> {
        let start = NodeIndex::new(self.reached.reasons.get_index_of(&problem).expect("a problem has been reached"));
        let steps = [(start, Step { towards_problem: None, is_certain: true, area: None })].into_iter().collect();
        Search { graph: self, scope, steps, pending: [start].into() }
    }

    fn symbol(&self, node: NodeIndex) -> Option<Symbol> {
        self.reached.reasons.get_index(node.index()).map(|(&symbol, _)| symbol)
    }

    fn method(&self, node: NodeIndex) -> Option<Method> {
        match self.program.body(self.symbol(node)?)? {
            Body::Method(method) | Body::Locked(method) | Body::Filter(method, _) => Some(method),
            _ => None,
        }
    }

    fn area(&self, method: MethodDef) -> Area {
        let program = self.program;
        match method.assembly == program.core_library || program.is_overlay(method.assembly) {
            true => Area::Class(program.nesting(program.method_owner(method))[0]),
            false => Area::Assembly(method.assembly),
        }
    }

    /// Whether the function cannot return without using `used`.
    fn depends_on(&self, user: Symbol, used: Symbol) -> bool {
        let function = &self.reached.functions[&user];
        let (mut seen, mut pending) = (FxHashSet::default(), vec![Function::ENTRY]);
        while let Some(block) = pending.pop() {
            let block = &function.blocks[block];
            if block.instructions.iter().all(|&value| self.program.callee(function, value) != Some(used)) {
                if matches!(block.terminator, Terminator::Return(_)) {
                    return false;
                }
                pending.extend(block.terminator.targets().iter().filter(|&&target| seen.insert(target)));
            }
        }
        true
    }
}

impl Search<'_, '_> {
    pub fn is_certain(&self, node: NodeIndex) -> bool {
        self.steps[&node].is_certain
    }

    /// The methods from this one to the one that has the problem.
    pub fn path(&self, node: NodeIndex) -> Vec<String> {
        let nodes = std::iter::successors(Some(node), |node| self.steps[node].towards_problem);
        let methods = nodes.filter_map(|node| self.graph.method(node));
        let mut chain: Vec<_> = methods.map(|method| self.graph.program.locate(method.definition)).collect();
        chain.dedup();
        chain
    }

    fn step(&self, used: NodeIndex, user: NodeIndex) -> Option<Step> {
        let (graph, earlier) = (self.graph, self.steps[&used]);
        let symbols = graph.symbol(user).zip(graph.symbol(used));
        let is_certain = earlier.is_certain && symbols.is_some_and(|(user, used)| graph.depends_on(user, used));
        let area = match graph.method(user).map(|method| method.definition) {
            None => earlier.area,
            Some(method) if graph.program.is_kept_whole(method.assembly) => None,
            Some(method) if is_certain || earlier.towards_problem.is_none() => Some(graph.area(method)),
            Some(method) if self.scope == Scope::Everything || earlier.area == Some(graph.area(method)) => earlier.area,
            Some(_) => return None,
        };
        Some(Step { towards_problem: Some(used), is_certain, area })
    }
}

impl Iterator for Search<'_, '_> {
    type Item = (NodeIndex, Method);

    fn next(&mut self) -> Option<(NodeIndex, Method)> {
        loop {
            let used = self.pending.pop_front()?;
            for user in self.graph.users.neighbors(used) {
                if !self.steps.contains_key(&user)
                    && let Some(step) = self.step(used, user)
                {
                    self.steps.insert(user, step);
                    self.pending.push_back(user);
                }
            }
            if let Some(method) = self.graph.method(used) {
                return Some((used, method));
            }
        }
    }
}

impl Program<'_> {
    /// The body or the problem that the instruction names.
    fn callee(&self, function: &Function, value: Value) -> Option<Symbol> {
        match function.op(value) {
            Op::Call(symbol) | Op::Lookup(symbol) => match *self.callable(symbol) {
                Callable::Thunk(target) => Some(target),
                Callable::Body(_) | Callable::Problem(_) => Some(symbol),
                _ => None,
            },
            Op::GetStatic(member) => self.holder_allocator(self.member_key(member).owner),
            _ => None,
        }
    }

    fn locate(&self, method: MethodDef) -> String {
        let name = self.method_name(method);
        self.source_of(method).map_or(name.clone(), |(file, line)| format!("{name} ({file}:{line})"))
    }
}
