//! Decides which class holds each function. A class has one constant pool and names one source file, so code that
//! would overflow the first, or that comes from another file, goes to a class beside it.

use cil2jvm_ir::{Class, Function, Op, Symbol, Terminator};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Linker;
use super::limits::is_tied_to_its_class;
use crate::model::classes::ClassKey;
use crate::model::derived::Derivation;
use crate::model::runtime::Known;
use crate::model::symbols::{Body, Callable};
use crate::program::Program;

/// The instructions of a class's static functions, and again of its instance methods. Each needs at most six
/// constants, and most need none.
const CLASS_BUDGET: usize = 10_000;
/// Outlining a function of so few instructions would save no constants.
const FORWARDER: usize = 2;

/// The class that is being filled, and its load, for each home and each source file other than the home's own.
#[derive(Default)]
pub(super) struct Shares {
    open: FxHashMap<(Class, Option<String>), (Class, usize)>,
    counts: FxHashMap<Class, u32>,
}

impl Shares {
    fn choose(&mut self, program: &Program, home: Class, foreign_file: Option<String>, size: usize) -> Class {
        let first_load = if foreign_file.is_some() { CLASS_BUDGET } else { 0 };
        let (class, load) = self.open.entry((home, foreign_file)).or_insert((home, first_load));
        if *load >= CLASS_BUDGET {
            let count = self.counts.entry(home).and_modify(|count| *count += 1).or_insert(1);
            (*class, *load) = (program.class(ClassKey::Code(home, *count)), 0);
        }
        *load += size;
        *class
    }
}

impl Linker<'_, '_> {
    pub(super) fn place_functions(&mut self) {
        let program = self.program;
        let classes: Vec<_> = self.linked.classes.keys().copied().collect();
        let files: Vec<_> = classes.par_iter().map(|&class| program.file_of_class(class)).collect();
        for (class, file) in classes.into_iter().zip(files) {
            self.class(class).source_file = file;
            self.relieve(class);
        }
        self.pack_long_parameter_lists();
        let mut shares = Shares::default();
        let slots = self.live.iter().filter(|&&symbol| matches!(program.callable(symbol), Callable::Slot(_)));
        self.place(self.linked.functions.keys().chain(slots).copied().collect(), &mut shares);
        let parts = self.split_large_functions();
        self.place(parts, &mut shares);
    }

    /// Moves out the code of the instance methods that the class cannot hold.
    fn relieve(&mut self, class: Class) {
        let (program, mut load) = (self.program, 0);
        for symbol in self.class(class).overrides.clone() {
            let function = &self.linked.functions[&symbol];
            let (size, file) = (function.instructions().count(), program.file_of_function(symbol, function));
            let can_move = matches!(program.body(program.origin(symbol)), Some(Body::Override(..)))
                && !is_tied_to_its_class(program, function);
            load += size;
            if (self.is_foreign(class, &file) || load > CLASS_BUDGET && size > FORWARDER) && can_move {
                let outlined = program.derive(symbol, Derivation::Outlined);
                if !self.linked.functions.contains_key(&outlined) {
                    let code = std::mem::replace(&mut self.linked.functions[&symbol], forwarder(program, outlined));
                    self.linked.functions.insert(outlined, code);
                }
            }
        }
    }

    /// Whether the class names another file. One that names none yet takes this one.
    fn is_foreign(&mut self, class: Class, file: &Option<String>) -> bool {
        file.as_ref().is_some_and(|file| self.class(class).source_file.get_or_insert_with(|| file.clone()) != file)
    }

    fn place(&mut self, symbols: Vec<Symbol>, shares: &mut Shares) {
        let (program, functions) = (self.program, &self.linked.functions);
        let file = |symbol: &Symbol| program.file_of_function(*symbol, functions.get(symbol)?);
        let files: Vec<_> = symbols.par_iter().map(file).collect();
        let mut homes = Vec::with_capacity(symbols.len());
        for (symbol, file) in symbols.into_iter().zip(files) {
            let class = match *program.callable(symbol) {
                Callable::Slot(slot) => program.slot_class(slot),
                Callable::Body(body) if !body.is_static(program) => program.home(body),
                Callable::Body(body) => {
                    let mut class = program.home(body);
                    if program.is_movable(body) {
                        let foreign_file = file.clone().filter(|_| self.is_foreign(class, &file));
                        class =
                            shares.choose(program, class, foreign_file, self.linked.functions[&symbol].values.len());
                    }
                    let contents = self.class(class);
                    contents.statics.push(symbol);
                    contents.source_file = contents.source_file.take().or(file);
                    class
                }
                _ => continue,
            };
            homes.push((symbol, class));
        }
        let references = homes.into_par_iter().map(|(symbol, home)| (symbol, program.method_reference(symbol, home)));
        self.linked.references.par_extend(references);
    }
}

fn forwarder(program: &Program, target: Symbol) -> Function {
    let prototype = program.prototype(target);
    let mut function = Function::new(&prototype.parameters, prototype.result);
    let arguments = function.parameters().to_vec();
    let result = function.append(Function::ENTRY, Op::Call(target), &arguments, prototype.result);
    function.blocks[Function::ENTRY].terminator = Terminator::Return(prototype.result.map(|_| result));
    function
}

impl Program<'_> {
    /// The overlay's root class calls Java's protected `clone`, and its synchronized methods lock their own class.
    fn is_movable(&self, body: Body) -> bool {
        match body {
            Body::Method(method) if self.is_overlay(method.definition.assembly) => {
                self.owner(method) != self.known_type(Known::Managed)
                    && self.method_row(method.definition).impl_flags
                        & cil2jvm_metadata::flags::method_impl::SYNCHRONIZED
                        == 0
            }
            Body::Main(_) | Body::Export(_) | Body::Table(_) => false,
            _ => true,
        }
    }

    fn file_of_class(&self, class: Class) -> Option<String> {
        let (ClassKey::Definition(_) | ClassKey::Shape(_)) = self.class_key(class) else { return None };
        let definition = self.definition(self.class_type(class)?)?;
        self.pdb(definition.assembly)?;
        self.methods(definition).find_map(|method| self.source_of(method)).map(|(file, _)| file)
    }

    /// The file that the function's lines are in. An instance method has those of the body that it has absorbed.
    fn file_of_function(&self, symbol: Symbol, function: &Function) -> Option<String> {
        function.instructions().find(|&value| function.values[value].line != 0)?;
        let method = match self.body(self.origin(symbol))? {
            Body::Method(method) | Body::Locked(method) | Body::Specialized(method, _) | Body::Filter(method, _) => {
                method
            }
            Body::Override(slot, implementation) => self.forwarding_target(slot, implementation)?,
            _ => return None,
        };
        self.source_of(method.definition).map(|(file, _)| file)
    }
}
