//! Builds IR for the CLR's operations. The importer, the generators of synthetic functions and the optimiser all emit
//! through one [`Builder`], which folds what it can as it goes.

mod arrays;
mod bits;
mod boxes;
mod calls;
mod casts;
mod delegates;
mod fields;
mod fold;
mod guards;
mod handles;
mod memory;
mod operand;
mod storage;

use cil2jvm_ir::{
    Arguments, Binary, Block, Class, Comparison, Const, Function, Op, Scalar, Symbol, Terminator, Ty, Value,
};
use cil2jvm_types::{Kind, Type};
use rustc_hash::FxHashMap;

pub(crate) use bits::Piece;
pub(crate) use operand::{Operand, Pointer};

use crate::model::runtime::{Helper, Known, KnownField};
use crate::model::symbols::{Body, Callable};
use crate::problem::{Outcome, Problem, ProblemKind, invalid};
use crate::program::Program;

pub(crate) struct Builder<'p, 'a> {
    pub program: &'p Program<'a>,
    pub function: Function,
    pub block: Block,
    pub line: u32,
    pub context: Option<Context>,
    /// The type whose static constructor this is.
    pub initializing: Option<Type>,
    /// Values known to lie in the range of a small scalar.
    ranges: FxHashMap<Value, Scalar>,
    /// The latest result of a call that came in a carrier.
    unpacked: Option<Value>,
}

/// Where shared code finds its generic arguments.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// The type or method instantiation that the paths of parameters start from.
    pub ty: Type,
    /// Its runtime type, or an object that is an instance of it.
    pub value: Value,
    pub is_instance: bool,
}

impl<'p, 'a> Builder<'p, 'a> {
    pub fn new(program: &'p Program<'a>, function: Function) -> Self {
        let ranges = FxHashMap::default();
        Builder {
            program,
            function,
            block: Function::ENTRY,
            line: 0,
            context: None,
            initializing: None,
            ranges,
            unpacked: None,
        }
    }

    pub fn for_symbol(program: &'p Program<'a>, symbol: Symbol) -> Self {
        let prototype = program.prototype(symbol);
        Builder::new(program, Function::new(&prototype.parameters, prototype.result))
    }

    pub fn parameter(&self, index: usize) -> Value {
        self.function.parameters()[index]
    }

    pub fn ty(&self, value: Value) -> Ty {
        self.function.ty(value)
    }

    pub fn constant(&mut self, constant: Const) -> Value {
        self.function.add_constant(constant)
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.constant(Const::Int(value))
    }

    pub fn long(&mut self, value: i64) -> Value {
        self.constant(Const::Long(value))
    }

    pub fn null(&mut self) -> Value {
        self.constant(Const::Null)
    }

    pub fn string(&mut self, text: &str) -> Value {
        self.constant(Const::Text(self.program.text_of(text)))
    }

    /// An `Int` or a `Long`, like `model`.
    pub fn integer_like(&mut self, model: Value, value: i64) -> Value {
        if self.ty(model) == Ty::Int { self.int(value as i32) } else { self.long(value) }
    }

    /// Adds the instruction as it is.
    pub fn append(&mut self, op: Op, arguments: &[Value], ty: Option<Ty>) -> Value {
        let value = self.function.append(self.block, op, arguments, ty);
        self.function.values[value].line = self.line;
        value
    }

    /// Adds the instruction, or something simpler that means the same.
    pub fn emit(&mut self, op: Op, arguments: &[Value], ty: Option<Ty>) -> Value {
        self.fold(op, arguments).unwrap_or_else(|| self.append(op, arguments, ty))
    }

    pub fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(binary), &[left, right], Some(self.ty(left)))
    }

    pub fn binary_with(&mut self, binary: Binary, left: Value, right: i64) -> Value {
        let right = if binary.is_shift() { self.int(right as i32) } else { self.integer_like(left, right) };
        self.binary(binary, left, right)
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(comparison), &[left, right], Some(Ty::Int))
    }

    /// Whether the value is neither zero nor null.
    pub fn is_set(&mut self, value: Value) -> Value {
        let zero = self.constant(self.ty(value).zero());
        self.compare(Comparison::NOT_EQUAL, value, zero)
    }

    pub fn not(&mut self, condition: Value) -> Value {
        let zero = self.int(0);
        self.compare(Comparison::EQUAL, condition, zero)
    }

    pub fn narrow(&mut self, value: Value, class: Class) -> Value {
        self.emit(Op::Narrow(class), &[value], Some(Ty::Ref(class)))
    }

    pub fn null_check(&mut self, value: Value) {
        self.emit(Op::NullCheck, &[value], None);
    }

    /// A block under the same handler as the current one.
    pub fn new_block(&mut self) -> Block {
        self.function.add_block(self.function.blocks[self.block].handler)
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        let pick = |index: i64, targets: &[Block]| {
            let chosen = usize::try_from(index).ok().and_then(|index| targets.get(index)).or(targets.last());
            chosen.map(|&target| Terminator::Jump(target, Arguments::new()))
        };
        let decided = match &terminator {
            Terminator::Branch(test, targets) => {
                self.function.integer(*test).and_then(|it| pick((it == 0).into(), targets))
            }
            Terminator::Switch(index, targets) => self.function.integer(*index).and_then(|it| pick(it, targets)),
            _ => None,
        };
        self.function.blocks[self.block].terminator = decided.unwrap_or(terminator);
    }

    pub fn jump(&mut self, target: Block, arguments: &[Value]) {
        self.terminate(Terminator::Jump(target, arguments.into()));
    }

    /// Ends the block with a branch, and returns the blocks for true and for false.
    pub fn fork(&mut self, condition: Value) -> [Block; 2] {
        let targets = [self.new_block(), self.new_block()];
        self.terminate(Terminator::Branch(condition, targets));
        targets
    }

    /// The values of `arm(true)` or of `arm(false)`, as the condition says.
    pub fn choose(
        &mut self,
        condition: Value,
        mut arm: impl FnMut(&mut Self, bool) -> Outcome<Arguments>,
    ) -> Outcome<Arguments> {
        if let Some(known) = self.function.integer(condition) {
            return arm(self, known != 0);
        }
        let (join, targets) = (self.new_block(), self.fork(condition));
        for (target, holds) in targets.into_iter().zip([true, false]) {
            self.block = target;
            let values = arm(self, holds)?;
            for &value in values.iter().filter(|_| holds) {
                self.function.add_parameter(join, self.ty(value).erased());
            }
            self.jump(join, &values);
        }
        self.block = join;
        Ok(self.function.blocks[join].parameters.as_slice().into())
    }

    pub fn when(&mut self, condition: Value, mut action: impl FnMut(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.choose(condition, |this, holds| if holds { action(this) } else { Ok(()) }.map(|()| Arguments::new()))
            .map(drop)
    }

    /// Runs what follows under a handler, which `recover` builds from the JVM's exception and must terminate.
    pub fn guard(&mut self, recover: impl FnOnce(&mut Self, Value)) {
        let landing = self.new_block();
        let body = self.function.add_block(Some(landing));
        self.jump(body, &[]);
        self.block = landing;
        let thrown = self.append(Op::Caught, &[], Some(Ty::Ref(Class::THROWABLE)));
        recover(self, thrown);
        self.block = body;
    }

    /// Runs what follows under no handler.
    pub fn unguard(&mut self) {
        let next = self.function.add_block(None);
        self.jump(next, &[]);
        self.block = next;
    }

    pub fn call_symbol(&mut self, callable: impl Into<Callable>, arguments: &[Value]) -> Value {
        let symbol = self.program.symbol(callable);
        let op = match self.program.callable(symbol) {
            Callable::Slot(_) => Op::Invoke(symbol),
            Callable::Body(_) | Callable::Java(_) | Callable::Mark(_) => Op::Call(symbol),
            _ => Op::Lookup(symbol),
        };
        self.emit(op, arguments, self.program.prototype(symbol).result)
    }

    /// Calls into the overlay, with arguments that are already IR values.
    pub fn helper(&mut self, helper: Helper, arguments: &[Value]) -> Value {
        self.call_symbol(Body::Method(self.program.helper(helper)), arguments)
    }

    /// Ends the block by throwing the exception that stands for code which could not be converted.
    pub fn fail(&mut self, problem: Problem) {
        let message = self.call_symbol(Callable::Problem(Box::new(problem)), &[]);
        let exception = self.helper(Helper::Unsupported, &[message]);
        self.terminate(Terminator::Throw(exception));
    }

    /// The runtime type of `ty`.
    pub fn type_handle(&mut self, ty: Type) -> Outcome<Value> {
        let program = self.program;
        if let Some(reason) = program.missing_part(ty) {
            return Err(ProblemKind::Missing.because(reason));
        }
        if !program.is_open(ty) {
            return Ok(self.call_symbol(Callable::Type(ty), &[]));
        }
        let Some(context) = self.context else { return invalid("a generic parameter is used outside generic code") };
        let handle = if context.is_instance { self.own_type(context.value, context.ty) } else { context.value };
        let is_exact = !context.is_instance || program.type_info(context.ty).is_some_and(|info| info.is_sealed());
        if ty == context.ty && is_exact {
            return Ok(handle);
        }
        let formal = match *program.kind(context.ty) {
            Kind::MethodContext(method, _) => {
                program.intern(Kind::MethodContext(method, program.formal_method(method).arguments))
            }
            _ => program.definition(context.ty).map_or(context.ty, |definition| program.formal(definition)),
        };
        Ok(self.call_symbol(Callable::OpenType { context: formal, ty }, &[handle]))
    }

    /// The runtime type of one of our own objects, which is at least a `ty`.
    pub fn own_type(&mut self, object: Value, ty: Type) -> Value {
        let program = self.program;
        let throws = program.is_subclass(program.instance_class(ty), program.known_class(Known::ManagedThrowable));
        self.get_field(object, program.known_field(if throws { KnownField::ThrowableType } else { KnownField::Type }))
    }
}
