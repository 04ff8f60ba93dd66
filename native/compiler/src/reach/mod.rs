//! Finds everything that the named assemblies can run.
//!
//! The work goes in waves: the functions found by one wave are imported in parallel, and their edges are then
//! followed in order. Every set only grows and keeps its order, so the result does not depend on the threads.

mod dynamic;
mod reflection;
mod requests;
mod slots;

use cil2jvm_ir::{Class, Function, Op, Symbol, Value};
use cil2jvm_metadata::flags::method::ABSTRACT;
use cil2jvm_types::{AssemblyId, Category, MethodDef, Type};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use self::dynamic::Dynamic;
use self::reflection::Clues;
pub(crate) use self::reflection::Reflection;
use self::slots::Slots;
use crate::model::classes::ClassKey;
use crate::model::runtime::Helper;
use crate::model::symbols::{Body, Callable, Slot};
use crate::program::Program;

pub(crate) type OrderedSet<T> = IndexSet<T, FxBuildHasher>;
pub(crate) type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Reached {
    /// Every symbol, with the one that first needed it.
    pub reasons: OrderedMap<Symbol, Option<Symbol>>,
    pub functions: OrderedMap<Symbol, Function>,
    /// What must stay even if nothing calls it.
    pub roots: OrderedSet<Symbol>,
    /// The instantiated classes, with what first instantiated each.
    pub classes: OrderedMap<Class, Option<Symbol>>,
    /// Instance methods, with the class that each goes in.
    pub overrides: OrderedSet<(Class, Symbol)>,
    /// The shapes that runtime types can have, with what the runtime can do with each.
    pub shapes: OrderedMap<Type, Abilities>,
    pub reflection: Reflection,
    pub main: Option<Symbol>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub allocate: Option<Symbol>,
    pub construct: Option<Symbol>,
}

pub(crate) struct Reacher<'p, 'a> {
    pub program: &'p Program<'a>,
    reached: Reached,
    pending: Vec<(Symbol, Body)>,
    slots: Slots,
    dynamic: Dynamic,
    clues: Clues,
}

pub(crate) fn reach(program: &Program) -> Result<Reached, String> {
    let mut reacher = Reacher::new(program);
    reacher.add_roots();
    reacher.add_requests(program.kept_by_option()?);
    while !reacher.pending.is_empty() {
        reacher.import_pending();
        reacher.allow_reflection();
        reacher.allow_dynamic_uses();
        reacher.fill_slots();
    }
    Ok(reacher.reached)
}

/// What these methods lead to without reflection, generic ones in their universal shape.
pub(crate) fn reach_from(program: &Program, methods: impl Iterator<Item = MethodDef>) -> Reached {
    let mut reacher = Reacher::new(program);
    methods.for_each(|method| _ = reacher.root(Body::Method(program.formal_method(method))));
    reacher.use_object_slots();
    reacher.import_pending();
    reacher.reached
}

impl<'p, 'a> Reacher<'p, 'a> {
    fn new(program: &'p Program<'a>) -> Self {
        let (reached, pending, slots, dynamic, clues) = Default::default();
        Reacher { program, reached, pending, slots, dynamic, clues }
    }

    fn import_pending(&mut self) {
        let program = self.program;
        while !self.pending.is_empty() {
            let (wave, done) = (std::mem::take(&mut self.pending), self.reached.functions.len());
            program.observer.progress("importing", done, done + wave.len());
            let import = |(symbol, body)| {
                program.check_cancelled();
                (symbol, crate::optimize::prepare(program, symbol, crate::synthetic::generate(program, symbol, body)))
            };
            for (symbol, function) in wave.into_par_iter().map(import).collect::<Vec<_>>() {
                self.follow(symbol, &function);
                self.reached.functions.insert(symbol, function);
            }
            self.allow_dynamic_uses();
            self.fill_slots();
        }
    }

    fn add_roots(&mut self) {
        let program = self.program;
        let first = AssemblyId(0);
        if let Some(token) =
            program.module(first).entry_point().filter(|it| it.table() == cil2jvm_metadata::Table::MethodDef)
        {
            let main = program.formal_method(MethodDef { assembly: first, row: token.row() });
            self.reached.main = Some(self.root(Body::Main(main)));
        }
        for assembly in program.assembly_ids().filter(|&assembly| !program.is_trimmed(assembly)) {
            let owners =
                program.definitions(assembly).filter(|&owner| program.info(owner).category != Category::Delegate);
            let methods = owners.flat_map(|owner| program.methods(owner)).map(|method| program.formal_method(method));
            for method in methods.filter(|it| {
                (program.items(it.arguments).is_empty() || !program.options.specialize)
                    && !program.has_flag(it.definition, ABSTRACT)
            }) {
                self.root(Body::Method(method));
            }
        }
        crate::export::add_roots(self);
        self.use_object_slots();
        for helper in Helper::used_by_lowering() {
            self.need(program.symbol(Body::Method(program.helper(helper))), None);
        }
    }

    /// Java may call `toString`, `equals` and `hashCode` on anything.
    fn use_object_slots(&mut self) {
        let program = self.program;
        let object = program.definition(program.core().object).into_iter().flat_map(|object| program.methods(object));
        for method in object.filter(|&method| program.java_name(method).is_some()) {
            self.need(program.symbol(Slot::Method(program.formal_method(method))), None);
        }
    }

    pub fn root(&mut self, body: Body) -> Symbol {
        let symbol = self.program.symbol(body);
        self.reached.roots.insert(symbol);
        self.need(symbol, None);
        symbol
    }

    /// Gives the class an instance method.
    pub fn place(&mut self, class: Class, body: Body) {
        let symbol = self.program.symbol(body);
        self.reached.overrides.insert((class, symbol));
        self.need(symbol, None);
    }

    fn follow(&mut self, user: Symbol, function: &Function) {
        let program = self.program;
        for value in function.instructions() {
            match function.op(value) {
                Op::Call(symbol) | Op::Invoke(symbol) | Op::Lookup(symbol) => self.need(symbol, Some(user)),
                Op::New(class) | Op::Narrow(class)
                    if program.class_type(class).is_some_and(|ty| program.is_value_type(ty)) =>
                {
                    self.dynamic.cells.insert(class);
                    if program.is_instantiation(function, value) {
                        self.construct(class, Some(user));
                    }
                }
                Op::New(class) => self.construct(class, Some(user)),
                Op::GetStatic(member) => {
                    if let Some(allocator) = program.holder_allocator(program.member_key(member).owner) {
                        self.need(allocator, Some(user));
                    }
                }
                _ => {}
            }
        }
    }

    pub fn need(&mut self, symbol: Symbol, reason: Option<Symbol>) {
        let indexmap::map::Entry::Vacant(entry) = self.reached.reasons.entry(symbol) else { return };
        entry.insert(reason);
        match *self.program.callable(symbol) {
            Callable::Body(Body::Table(_)) => {}
            Callable::Body(body @ Body::Invoker(member)) => {
                self.reached.reflection.thunks.insert(symbol);
                self.describe_signature(member);
                self.pending.push((symbol, body));
            }
            Callable::Body(body) => self.pending.push((symbol, body)),
            Callable::Slot(slot) => self.use_slot(slot, symbol),
            Callable::Thunk(target) => self.need(target, reason),
            Callable::Type(ty) | Callable::OpenType { ty, .. } => self.describe(ty),
            Callable::Java(_) | Callable::Data(..) | Callable::Problem(_) | Callable::Mark(_) => {}
        }
    }

    fn is_reached(&self, helper: Helper) -> Option<Symbol> {
        let symbol = self.program.symbol(Body::Method(self.program.helper(helper)));
        self.reached.reasons.contains_key(&symbol).then_some(symbol)
    }
}

impl Program<'_> {
    /// Whether the instruction makes an object whose virtual methods can be called, rather than a struct's cell.
    pub fn is_instantiation(&self, function: &Function, value: Value) -> bool {
        let Op::New(class) = function.op(value) else { return false };
        function.constant(function.arguments(value)[0]).is_none()
            || !self.class_type(class).is_some_and(|ty| self.is_value_type(ty))
    }

    /// The function that creates the one value that a class holds, if `new` alone does not.
    pub fn holder_allocator(&self, class: Class) -> Option<Symbol> {
        let owner = match *self.class_key(class) {
            ClassKey::Statics(definition, _) => self.simple(definition),
            ClassKey::Constant(method) => return Some(self.symbol(Body::Method(self.formal_method(method)))),
            _ => return None,
        };
        self.needs_allocator(class, owner).then(|| self.symbol(Body::Allocate(class, owner)))
    }
}

impl Reached {
    /// The symbol, then what needed it, and so on up to a root.
    pub fn users(&self, symbol: Symbol) -> impl Iterator<Item = Symbol> {
        std::iter::successors(Some(symbol), |symbol| self.reasons.get(symbol).copied().flatten())
    }
}

impl Program<'_> {
    /// The file and line where a method starts.
    pub fn source_of(&self, method: MethodDef) -> Option<(String, u32)> {
        let pdb = self.pdb(method.assembly)?;
        let points = pdb.sequence_points(method.row).ok()?;
        let (document, span) = points.iter().find_map(|point| Some((point.document, point.span?)))?;
        Some((pdb.document(document).ok()?.rsplit(['/', '\\']).next()?.into(), span.start_line))
    }
}
