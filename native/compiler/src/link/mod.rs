//! Freezes the program: finds what is still used after inlining, numbers the tables, and decides what goes in which
//! class. Nothing after this adds a function, a class or a field.

mod limits;
mod placement;
mod records;
mod tables;
mod tail_calls;

use cil2jvm_classfile::{Descriptor, MethodRef};
use cil2jvm_ir::{Class, Function, Member, Op, Symbol, Ty};
use cil2jvm_types::Form;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::records::element_code;
pub(crate) use self::tables::Tables;
use crate::api::Diagnostic;

use crate::model::classes::ClassKey;
use crate::model::runtime::Helper;
use crate::model::symbols::{Accessor, Body, Callable, Slot};
use crate::optimize::{Legalizer, ignores_last_parameter};
use crate::program::Program;
use crate::reach::{OrderedMap, OrderedSet, Reached};

#[derive(Default)]
pub(crate) struct Linked {
    pub functions: OrderedMap<Symbol, Function>,
    pub classes: OrderedMap<Class, Contents>,
    pub references: FxHashMap<Symbol, MethodRef>,
    pub members: FxHashSet<Member>,
    pub tables: Tables,
    /// The problems that code still throws for.
    pub problems: FxHashSet<Symbol>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub statics: Vec<Symbol>,
    pub overrides: Vec<Symbol>,
    /// The slots that the class introduces.
    pub slots: Vec<Symbol>,
    pub is_instantiated: bool,
    pub source_file: Option<String>,
}

pub(crate) struct Linker<'l, 'a> {
    pub program: &'l Program<'a>,
    linked: Linked,
    live: OrderedSet<Symbol>,
    pending: Vec<Symbol>,
    /// The first member of each field whose address is still taken.
    exposed: FxHashSet<Member>,
}

pub(crate) fn link(program: &Program, reached: &mut Reached) -> Linked {
    let ignores_context = ignored_contexts(program, reached);
    let functions = std::mem::take(&mut reached.functions);
    let tail_callers = functions.keys().copied().filter(|&it| program.has_tail_prefix(it)).collect();
    let mut linker = Linker {
        program,
        linked: Linked::default(),
        live: OrderedSet::default(),
        pending: Vec::new(),
        exposed: FxHashSet::default(),
    };
    let thunks = reached.shapes.values().flat_map(|abilities| [abilities.allocate, abilities.construct]).flatten();
    reached
        .roots
        .iter()
        .chain(&reached.reflection.thunks)
        .copied()
        .chain(thunks)
        .for_each(|symbol| linker.keep(symbol));
    for &(class, symbol) in &reached.overrides {
        linker.add_override(class, symbol);
    }
    crate::export::add_classes(&mut linker);
    linker.follow_all(functions, &ignores_context);
    linker.add_accessors();
    let (tables, functions) = Tables::build(program, reached, &linker.live, &linker.linked.classes);
    linker.linked.tables = tables;
    functions.into_iter().for_each(|(symbol, function)| linker.add_function(symbol, function));
    linker.bound_tail_calls(&tail_callers);
    linker.place_functions();
    linker.linked
}

impl Linker<'_, '_> {
    pub fn class(&mut self, class: Class) -> &mut Contents {
        if !self.linked.classes.contains_key(&class) {
            let element = self.program.element_of(class).and_then(|(_, ty)| ty.class());
            self.program.super_class(class).into_iter().chain(element).for_each(|needed| _ = self.class(needed));
        }
        self.linked.classes.entry(class).or_default()
    }

    pub fn add_override(&mut self, class: Class, symbol: Symbol) {
        self.class(class).overrides.push(symbol);
        self.keep(symbol);
    }

    pub fn instantiate(&mut self, class: Class) {
        for level in self.program.lineage(class) {
            if std::mem::replace(&mut self.class(level).is_instantiated, true) {
                break;
            }
        }
    }

    fn keep(&mut self, symbol: Symbol) {
        let program = self.program;
        if !self.live.insert(symbol) {
            return;
        }
        let prototype = program.prototype(symbol);
        prototype.parameters.iter().chain(&prototype.result).for_each(|&ty| self.mention(ty));
        let helper = match *program.callable(symbol) {
            Callable::Body(Body::Table(_) | Body::Accessor(..) | Body::Derived(..))
            | Callable::Java(_)
            | Callable::Problem(_)
            | Callable::Mark(_) => return,
            Callable::Body(_) => return self.pending.push(symbol),
            Callable::Slot(slot) => return self.class(program.slot_class(slot)).slots.push(symbol),
            Callable::Thunk(target) => return self.keep(target),
            Callable::Type(_) => Helper::Closed,
            Callable::OpenType { .. } => Helper::Open,
            Callable::Data(..) => Helper::Data,
        };
        self.keep(program.symbol(Body::Method(program.helper(helper))));
    }

    fn mention(&mut self, ty: Ty) {
        ty.class().into_iter().for_each(|class| _ = self.class(class));
    }

    pub fn use_member(&mut self, member: Member) {
        if self.linked.members.insert(member) {
            let key = self.program.member_key(member);
            [Ty::Ref(key.owner), key.ty].into_iter().for_each(|ty| self.mention(ty));
        }
    }

    /// Each function is freed once it is legalised, so the program is never in memory twice.
    fn follow_all(&mut self, mut functions: OrderedMap<Symbol, Function>, ignores_context: &FxHashMap<Symbol, bool>) {
        let program = self.program;
        while !self.pending.is_empty() {
            let legalize = |(symbol, function): (Symbol, Option<Function>)| {
                program.check_cancelled();
                let function = function.unwrap_or_else(|| {
                    crate::synthetic::generate(program, symbol, program.body(symbol).expect("only bodies are pending"))
                });
                (symbol, Legalizer { ignores_context }.run(program, symbol, &function).compact())
            };
            let wave: Vec<_> = self.pending.drain(..).map(|it| (it, functions.swap_remove(&it))).collect();
            for (symbol, function) in wave.into_par_iter().map(legalize).collect::<Vec<_>>() {
                self.add_function(symbol, function);
            }
        }
    }

    fn add_function(&mut self, symbol: Symbol, function: Function) {
        let program = self.program;
        function.variables.values().for_each(|&ty| self.mention(ty));
        function
            .blocks
            .values()
            .flat_map(|block| &block.parameters)
            .for_each(|&value| self.mention(function.ty(value)));
        for value in function.instructions() {
            match function.op(value) {
                Op::Lookup(used) if let Callable::Problem(_) = program.callable(used) => {
                    self.linked.problems.insert(used);
                }
                Op::Call(callee) | Op::Invoke(callee) | Op::Lookup(callee) => self.keep(callee),
                Op::New(class) => self.instantiate(class),
                Op::NewArray(class) | Op::InstanceOf(class) | Op::Narrow(class) => self.mention(Ty::Ref(class)),
                Op::ArrayLoad { array, .. } | Op::ArrayStore(array) | Op::ArrayLength(array) => {
                    self.mention(Ty::Ref(array))
                }
                Op::GetField(member) | Op::SetField(member) => self.use_member(member),
                Op::Expose(member) => {
                    self.exposed.insert(member);
                    self.use_member(member);
                }
                Op::GetStatic(member) => {
                    let owner = program.member_key(member).owner;
                    self.use_member(member);
                    self.instantiate(owner);
                    if let ClassKey::Handle(field) = *program.class_key(owner) {
                        self.use_member(field);
                    }
                    program.holder_allocator(owner).into_iter().for_each(|allocator| self.keep(allocator));
                }
                _ => {}
            }
        }
        self.linked.functions.insert(symbol, function);
    }

    fn add_accessors(&mut self) {
        let program = self.program;
        let classes =
            self.linked.classes.iter().filter(|(_, contents)| contents.is_instantiated).map(|(&class, _)| class);
        let generate = |class: Class| {
            let layout = program.class_type(class).filter(|&ty| program.is_value_type(ty)).map(|ty| program.layout(ty));
            let size = layout
                .filter(|layout| matches!(layout.form, Form::Scalars | Form::Fields))
                .map_or(0, |layout| layout.size);
            let members = program.object_layout(class).members.iter().copied();
            let members: Vec<_> = members.filter(|placed| size > 0 || self.exposed.contains(&placed.first)).collect();
            let is_used =
                |&accessor: &Accessor| self.live.contains(&program.symbol(program.accessor_slot(class, accessor)));
            let wanted = Accessor::ALL.into_iter().filter(|_| size > 0 || !members.is_empty()).filter(is_used);
            let generated = wanted
                .filter_map(|it| Some((class, it, crate::synthetic::accessor(program, class, it, &members, size)?)));
            generated
                .map(|(class, accessor, function)| (class, accessor, crate::optimize::tidy(function)))
                .collect::<Vec<_>>()
        };
        for (class, accessor, function) in
            classes.collect::<Vec<_>>().into_par_iter().flat_map_iter(generate).collect::<Vec<_>>()
        {
            let symbol = program.symbol(Body::Accessor(class, accessor));
            self.add_override(class, symbol);
            self.add_function(symbol, function);
        }
    }
}

/// A slot ignores its context if all that fills it does.
fn ignored_contexts(program: &Program, reached: &Reached) -> FxHashMap<Symbol, bool> {
    let judge = |index| {
        reached.functions.get_index(index).map(|(&symbol, function)| (symbol, ignores_last_parameter(function)))
    };
    let mut ignored: FxHashMap<_, _> = (0..reached.functions.len()).into_par_iter().filter_map(judge).collect();
    for &(_, symbol) in &reached.overrides {
        if let Some(Body::Override(slot, _)) = program.body(symbol) {
            let ignores = ignored[&symbol];
            *ignored.entry(program.symbol(slot)).or_insert(true) &= ignores;
        }
    }
    ignored
}

impl Program<'_> {
    /// How bytecode names a body or a slot that is in `class`.
    pub fn method_reference(&self, symbol: Symbol, class: Class) -> MethodRef {
        let prototype = self.prototype(symbol);
        let descriptor = match *self.callable(symbol) {
            Callable::Body(Body::Export(export)) => export.descriptor(self),
            Callable::Slot(Slot::Method(method)) | Callable::Body(Body::Override(Slot::Method(method), _))
                if self.java_name(method.definition).is_some() =>
            {
                self.java_descriptor(method)
            }
            _ => {
                let receivers = usize::from(!self.body(symbol).is_some_and(|body| body.is_static(self)));
                let parameters: Vec<_> =
                    self.passed_types(symbol)[receivers..].iter().map(|&ty| self.jvm_type(ty)).collect();
                Descriptor::new(parameters, prototype.result.map(|ty| self.jvm_type(ty)))
            }
        };
        let (name, interface) = (self.function_name(symbol).into(), self.is_interface_class(class));
        MethodRef { class: self.class_name(class).clone(), name, descriptor, interface }
    }
}
