//! Turns one shape of one method from CIL into IR.
//!
//! Blocks are imported only when something leads to them, and conditions are folded on the way, so code that a shape
//! never runs is never looked at. An instruction that cannot be converted ends its block with a throw.

pub(crate) mod alone;
mod arithmetic;
mod blocks;
mod debugging;
mod instructions;
pub(crate) mod intrinsics;
mod java_fields;
mod locals;
mod regions;

use std::collections::BTreeSet;

use cil2jvm_ir::{Const, Function, Op, Terminator};
use cil2jvm_metadata::flags::method::{ABSTRACT, PINVOKE};
use cil2jvm_metadata::flags::type_def::BEFORE_FIELD_INIT;
use cil2jvm_metadata::{Clause, Instruction, LocalVariable, Op as Cil, SequencePoint, TypeSig};
use cil2jvm_types::{Abort, AssemblyId, Category, Generics, Method, MethodDef, Type, catch_abort};
use rustc_hash::{FxHashMap, FxHashSet};

use self::blocks::{Entry, StackKind};
use self::locals::Local;
use self::regions::Region;
use crate::build::{Builder, Context, Operand};
use crate::model::classes::Lifetime;
use crate::model::symbols::Body;
use crate::problem::{Outcome, ProblemKind, invalid, unsupported};
use crate::program::Program;

/// A getter is looked into for a constant if it is this short, and through this many others.
const MAX_GETTER_BYTES: usize = 32;
const MAX_GETTER_DEPTH: usize = 4;

/// A method's CIL, or that of the overlay's patch for it.
struct Source<'p> {
    method: Method,
    assembly: AssemblyId,
    generics: Generics<'p>,
    instructions: Vec<Instruction>,
    clauses: Vec<Clause>,
    /// The arguments, then the locals; and whether each is pinned.
    variables: Vec<(Type, bool)>,
    argument_count: usize,
    lines: Vec<SequencePoint>,
    names: Vec<LocalVariable<'p>>,
    is_debug: bool,
}

/// What an attempt found out too late, and the next one starts with.
#[derive(Default)]
struct Lessons {
    stack_kinds: FxHashMap<(u32, usize), StackKind>,
    unfrozen_locals: FxHashSet<usize>,
    are_new: bool,
}

struct Importer<'i, 'p, 'a> {
    builder: &'i mut Builder<'p, 'a>,
    source: &'i Source<'p>,
    lessons: &'i mut Lessons,
    locals: Vec<Local>,
    /// Memory whose address may be held as a number, which the collector does not see.
    kept_alive: Vec<cil2jvm_ir::Var>,
    /// The variables whose addresses the current statement has taken.
    addressed: Vec<usize>,
    entries: FxHashMap<u32, Entry>,
    pending: BTreeSet<u32>,
    regions: Vec<Region>,
    stack: Vec<Operand>,
    /// The index of the instruction being imported.
    position: usize,
    is_filter: bool,
    /// Whether the instruction called something that always throws.
    has_diverged: bool,
    getter_depth: usize,
}

/// The body of a method, or with `filter`, one of its filters as a function.
pub(crate) fn import(builder: &mut Builder, method: Method, filter: Option<usize>) -> Outcome<()> {
    let (program, assembly) = (builder.program, method.definition.assembly);
    if !program.is_kept_whole(assembly) {
        return import_at_depth(builder, method, filter, 0);
    }
    // As on .NET, damage that only a body leads to fails only that method.
    let blank = builder.function.clone();
    let cause = match catch_abort(|| import_at_depth(builder, method, filter, 0)) {
        Ok(outcome) if is_well_typed(builder) => return outcome,
        Ok(_) => "an instruction is given a value of the wrong kind".into(),
        Err(Abort::Damaged { assembly: damaged, cause }) if damaged == program.assembly_name(assembly) => cause,
        Err(other) => other.raise(),
    };
    *builder = Builder::new(program, blank);
    invalid(format!("{}: {cause}", program.method_name(method.definition)))
}

/// Instructions check the operands that their own work depends on. This catches what they only pass on.
fn is_well_typed(builder: &Builder) -> bool {
    let program = builder.program;
    cil2jvm_ir::has_operands_of_right_kinds(&builder.function, |op| match op {
        Op::Call(callee) | Op::Invoke(callee) => Some(&program.prototype(callee).parameters),
        _ => None,
    })
}

fn import_at_depth(builder: &mut Builder, method: Method, filter: Option<usize>, getter_depth: usize) -> Outcome<()> {
    let program = builder.program;
    if filter.is_none() && (expand_in_place(builder, method)? || crate::bind::generate(builder, method)?) {
        return Ok(());
    }
    let source = Source::read(program, method)?;
    let blank = builder.function.clone();
    let mut lessons = Lessons::default();
    loop {
        let mut importer = Importer {
            builder,
            source: &source,
            lessons: &mut lessons,
            locals: Vec::new(),
            kept_alive: Vec::new(),
            addressed: Vec::new(),
            entries: FxHashMap::default(),
            pending: BTreeSet::new(),
            regions: Vec::new(),
            stack: Vec::new(),
            position: 0,
            is_filter: false,
            has_diverged: false,
            getter_depth,
        };
        importer.run(filter)?;
        if !std::mem::take(&mut lessons.are_new) {
            return Ok(());
        }
        *builder = Builder::new(program, blank.clone());
    }
}

/// Gives a method that the compiler itself defines its body.
fn expand_in_place(builder: &mut Builder, method: Method) -> Outcome<bool> {
    let program = builder.program;
    let row = program.method_row(method.definition);
    let is_getter = row.name == "get_Default";
    let is_invoke = row.name == "Invoke" && program.category(program.owner(method)) == Some(Category::Delegate);
    if is_getter || !is_invoke && program.intrinsic(method.definition).is_none() {
        return Ok(false);
    }
    enter_context(builder, method);
    let abi = program.abi(method);
    let operands = builder.parameter_operands(&abi.parameters);
    let result = match is_invoke {
        true => Some(crate::synthetic::invoke_each(builder, method, &operands)?),
        false => builder.expand(method, &operands)?,
    };
    result.map_or(Ok(false), |result| builder.return_operand(abi.result, result).map(|()| true))
}

pub(crate) fn enter_context(builder: &mut Builder, method: Method) {
    let program = builder.program;
    let is_instance = program.is_context_in_receiver(method);
    builder.context = program.context_type(method).map(|ty| {
        let index = if is_instance { 0 } else { builder.function.parameters().len() - 1 };
        Context { ty, value: builder.parameter(index), is_instance }
    });
}

impl<'p> Source<'p> {
    fn read(program: &'p Program, method: Method) -> Outcome<Self> {
        let definition = program.patch(method.definition).unwrap_or(method.definition);
        let (assembly, row) = (definition.assembly, program.method_row(definition));
        let (module, name) = (program.module(assembly), || program.method_name(method.definition));
        if row.flags & PINVOKE != 0 {
            let library = program.read(assembly, module.impl_map(definition.row)).map_or("", |map| map.library);
            return Err(ProblemKind::PlatformInvoke
                .because(format!("{} calls into \"{library}\", which has no JVM binding", name())));
        }
        if row.flags & ABSTRACT != 0 {
            return invalid(format!("{} is abstract, but is called directly", name()));
        }
        if row.rva == 0 {
            return Err(ProblemKind::RuntimeMethod
                .because(format!("{} is part of the CLR, and has no JVM replacement", name())));
        }
        if program.signature(method).is_variadic {
            return unsupported(format!("{} takes a variable argument list, as .NET allows only on Windows", name()));
        }
        let body = program.read(assembly, module.method_body(row.rva));
        let generics = program.generics(Method { definition, ..method });
        let mut variables: Vec<_> = program.argument_types(method).into_iter().map(|ty| (ty, false)).collect();
        let argument_count = variables.len();
        for local in program.read(assembly, module.local_types(&body)) {
            let is_pinned = matches!(local.unmodified(), TypeSig::Pinned(_));
            variables.push((program.resolve_type_signature(assembly, &local, generics), is_pinned));
        }
        let lines = program.pdb(assembly).and_then(|pdb| pdb.sequence_points(definition.row).ok()).unwrap_or_default();
        let instructions = body.instructions().or_else(|error| invalid(error.to_string()))?;
        if instructions.is_empty() {
            return invalid("the method has no instructions");
        }
        let (names, is_debug) = (program.variable_names(definition, argument_count), program.is_debug_build(assembly));
        Ok(Source {
            method,
            assembly,
            generics,
            instructions,
            clauses: body.clauses,
            variables,
            argument_count,
            lines,
            names,
            is_debug,
        })
    }

    fn line_at(&self, offset: u32) -> Option<u32> {
        let point = self.lines[..self.lines.partition_point(|point| point.offset <= offset)].last()?;
        Some(point.span?.start_line)
    }
}

impl Importer<'_, '_, '_> {
    fn run(&mut self, filter: Option<usize>) -> Outcome<()> {
        let (program, method) = (self.builder.program, self.source.method);
        if program.method_row(method.definition).name == ".cctor" {
            self.builder.initializing = Some(program.owner(method));
        }
        self.find_blocks();
        self.declare_regions();
        match filter {
            Some(clause) => self.enter_filter(clause)?,
            None => {
                enter_context(self.builder, method);
                self.builder.function.has_receiver =
                    !program.is_static(method.definition) && program.is_reference(program.owner(method));
                self.declare_locals()?;
                (0..self.source.argument_count).for_each(|index| self.show(index));
                self.builder.line = self.source.line_at(0).unwrap_or(0);
                self.run_static_constructor()?;
                self.go_to(0, None)?;
            }
        }
        while let Some(offset) = self.pending.pop_first() {
            if let Err(mut problem) = self.import_block(offset) {
                if problem.kind == ProblemKind::InvalidCode {
                    problem.message = format!(
                        "{} at IL_{:04x}: {}",
                        program.method_name(method.definition),
                        self.offset(),
                        problem.message
                    );
                }
                self.builder.fail(problem);
            }
        }
        self.finish_regions();
        Ok(())
    }

    fn run_static_constructor(&mut self) -> Outcome<()> {
        let (program, method) = (self.builder.program, self.source.method);
        if program.triggers_initialization(method) && self.builder.initializing.is_none() {
            self.builder.holder(program.owner(method), Lifetime::Process)?;
        }
        Ok(())
    }

    /// What a small static getter always returns, such as a feature switch or a resource string.
    fn constant_result(&self, method: Method) -> Option<Const> {
        let program = self.builder.program;
        let signature = program.signature(method);
        let is_candidate = !signature.has_this
            && signature.parameters.is_empty()
            && signature.result.is_some_and(|ty| ty == program.core().string || program.primitive(ty).is_some())
            && !program.is_kept_whole(method.definition.assembly)
            && self.getter_depth < MAX_GETTER_DEPTH;
        let depth = is_candidate.then_some(self.getter_depth + 1)?;
        let shape = program.method_shape(method);
        *program.caches.constants.get((shape, depth), || {
            let definition = program.patch(method.definition).unwrap_or(method.definition);
            let rva = Some(program.method_row(definition).rva).filter(|&rva| rva != 0)?;
            program
                .module(definition.assembly)
                .method_body(rva)
                .ok()
                .filter(|body| body.code.len() <= MAX_GETTER_BYTES)?;
            let mut builder = Builder::for_symbol(program, program.symbol(Body::Method(shape)));
            import_at_depth(&mut builder, shape, None, depth).ok()?;
            let function = crate::optimize::tidy(builder.function);
            let entry = &function.blocks[Function::ENTRY];
            match entry.terminator {
                Terminator::Return(Some(value)) if entry.instructions.is_empty() => function.constant(value),
                _ => None,
            }
        })
    }
}

impl Program<'_> {
    /// Whether a framework method only throws, so that what follows a call of it need not be converted.
    fn never_returns(&self, method: MethodDef) -> bool {
        const MAX_BYTES: usize = 64;
        let read = || {
            let source = self.patch(method).unwrap_or(method);
            let rva = Some(self.method_row(source).rva).filter(|&rva| rva != 0 && self.intrinsic(method).is_none())?;
            let body = self.module(source.assembly).method_body(rva).ok().filter(|it| it.code.len() <= MAX_BYTES)?;
            Some(body.instructions().ok()?.iter().all(|it| !matches!(it.op, Cil::Ret | Cil::Jmp(_))))
        };
        !self.is_kept_whole(method.assembly) && *self.caches.diverging.get(method, || read().unwrap_or(false))
    }

    /// Whether calling the method must first run its type's static constructor (I.8.9.5).
    pub fn triggers_initialization(&self, method: Method) -> bool {
        let owner = self.owner(method);
        self.type_info(owner).is_some_and(|info| info.flags & BEFORE_FIELD_INIT == 0)
            && self.static_constructor(owner).is_some()
            && (self.is_static(method.definition)
                || self.is_value_type(owner)
                || self.method_row(method.definition).name == ".ctor")
    }
}
