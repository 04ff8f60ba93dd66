//! The instance methods that fill slots. Each adapts the slot's shape to its target's and calls that.

use cil2jvm_ir::{Arguments, Binary, Class, Comparison, Condition, Op, Terminator, Ty, Value};
use cil2jvm_metadata::flags::method::ABSTRACT;
use cil2jvm_types::{Kind, Method, Type};

use crate::build::{Builder, Context, Operand};
use crate::model::classes::Closure;
use crate::model::runtime::{Helper, Known, KnownField};
use crate::model::symbols::{Body, Callable, Implementation, Slot};
use crate::model::values::Abi;
use crate::problem::{Outcome, invalid};

/// A call of a slot, from the inside.
pub(crate) struct Incoming {
    pub abi: Abi,
    pub operands: Vec<Operand>,
    pub context: Option<Context>,
}

impl Incoming {
    fn of(builder: &mut Builder, slot: Slot) -> Incoming {
        let abi = builder.program.abi_of_slot(slot);
        let last = builder.parameter(builder.function.parameters().len() - 1);
        let context = abi.context.map(|ty| Context { ty, value: last, is_instance: false });
        Incoming { operands: builder.parameter_operands(&abi.parameters), abi, context }
    }

    /// Passes the arguments on, with `first` in place of the receiver, and returns the result.
    fn forward(
        &self,
        builder: &mut Builder,
        callee: Callable,
        to: &Abi,
        first: Option<Operand>,
        context: Option<Value>,
    ) -> Outcome<()> {
        let own = to.parameters.first().filter(|_| first.is_some());
        let parameters = own.into_iter().chain(&self.abi.parameters[1..]).copied().collect();
        let operands = first.into_iter().chain(self.operands[1..].iter().cloned()).collect();
        let from = Abi { parameters, result: self.abi.result, context: None };
        let result = builder.pass(callee, (&from, to), operands, context)?;
        builder.return_operand(self.abi.result, result)
    }
}

pub(super) fn fill(builder: &mut Builder, slot: Slot, implementation: Implementation) -> Outcome<()> {
    builder.function.has_receiver = true;
    let incoming = Incoming::of(builder, slot);
    match (implementation, slot) {
        (Implementation::Inherited(shape), Slot::Method(method)) => select(builder, &incoming, method, shape),
        (Implementation::Vector, Slot::Method(method)) => vector(builder, &incoming, method),
        (Implementation::Closure(closure), _) if closure.target == builder.program.helper(Helper::CallLate) => {
            super::invokers::call_late(builder, &incoming.abi, &incoming.operands)
        }
        (Implementation::Closure(Closure { delegate: Some(ty), target, .. }), _)
            if target == builder.program.helper(Helper::CallNative) =>
        {
            builder.invoke_native_delegate(ty, &incoming.operands)
        }
        (Implementation::Closure(closure), _) => call_target(builder, &incoming, closure),
        (Implementation::CopyCells(shape), _) => super::objects::copy_cells(builder, shape),
        (Implementation::Fields(shape), _) if incoming.operands.len() == 1 => super::equality::hash(builder, shape),
        (Implementation::Fields(shape), _) => super::equality::equals(builder, shape),
        (Implementation::Java(class), Slot::Method(method)) => {
            crate::export::call_java(builder, &incoming, method, class)
        }
        (_, Slot::Pointer(_)) => invalid("only a closure can be called through a pointer"),
    }
}

pub(super) fn dispatch(builder: &mut Builder, slot: Method) -> Outcome<()> {
    let incoming = Incoming::of(builder, Slot::Method(slot));
    let is_string = builder.emit(Op::InstanceOf(Class::STRING), &[builder.parameter(0)], Some(Ty::Int));
    let [string, other] = builder.fork(is_string);
    builder.block = other;
    let parameters = builder.function.parameters().to_vec();
    let result = builder.call_symbol(Slot::Method(slot), &parameters);
    builder.terminate(Terminator::Return(builder.function.result.map(|_| result)));
    builder.block = string;
    select(builder, &incoming, slot, builder.program.core().string)
}

fn instance_context(builder: &Builder, shape: Type) -> Option<Context> {
    Some(Context { ty: shape, value: builder.parameter(0), is_instance: true })
}

/// One slot serves all instantiations of a shape, so a class that implements several picks by the caller's: the same
/// one if it has it, and otherwise the first that variance allows (II.12.2).
fn select(builder: &mut Builder, incoming: &Incoming, slot: Method, shape: Type) -> Outcome<()> {
    let program = builder.program;
    let candidates = program.call_candidates(shape, slot);
    if let [only] = candidates[..] {
        return call_implementation(builder, incoming, only, shape);
    }
    builder.context = incoming.context;
    let wanted = builder.type_handle(program.owner(slot))?;
    builder.context = instance_context(builder, shape);
    let blocks: Vec<_> = candidates.iter().map(|_| builder.new_block()).collect();
    for is_exact in [true, false] {
        for (&candidate, &block) in candidates.iter().zip(&blocks) {
            let offered = builder.type_handle(program.owner(candidate))?;
            let fits = if is_exact {
                builder.compare(Comparison::EQUAL, offered, wanted)
            } else {
                builder.helper(Helper::IsAssignable, &[offered, wanted])
            };
            let next = builder.new_block();
            builder.terminate(Terminator::Branch(fits, [block, next]));
            builder.block = next;
        }
    }
    unimplemented(builder, slot);
    for (candidate, block) in candidates.into_iter().zip(blocks) {
        builder.block = block;
        call_implementation(builder, incoming, candidate, shape)?;
    }
    Ok(())
}

fn unimplemented(builder: &mut Builder, method: Method) {
    let name = builder.string(&builder.program.method_name(method.definition));
    let exception = builder.helper(Helper::Unimplemented, &[name]);
    builder.terminate(Terminator::Throw(exception));
}

/// The declaration's class arguments are in the terms of `shape`, and its own in those of the slot.
fn call_implementation(builder: &mut Builder, incoming: &Incoming, declaration: Method, shape: Type) -> Outcome<()> {
    let program = builder.program;
    let resolved = program.resolve_virtual(shape, declaration);
    resolved.map_or(Ok(()), |target| crate::export::call_override(builder, incoming, shape, target))?;
    let Some(target) = resolved.filter(|it| !program.has_flag(it.definition, ABSTRACT)) else {
        unimplemented(builder, declaration);
        return Ok(());
    };
    if program.java_target(declaration.definition).is_some() {
        builder.context = instance_context(builder, shape);
        let receiver = receiver(builder, target, builder.parameter(0))?;
        return builder.answer_java(target, receiver, &incoming.operands[1..]);
    }
    let target_shape = program.method_shape(target);
    let to = program.abi(target_shape);
    let context = to.context.map(|_| target_context(builder, incoming, target, shape)).transpose()?;
    let receiver = receiver(builder, target_shape, builder.parameter(0))?;
    let first = (!program.is_static(target.definition)).then_some(receiver);
    incoming.forward(builder, Body::Method(target_shape).into(), &to, first, context)
}

/// An object as the first argument of a method, which for a value type means what is in the box.
fn receiver(builder: &mut Builder, method: Method, object: Value) -> Outcome<Operand> {
    let (program, owner) = (builder.program, builder.program.owner(method));
    if !program.is_value_type(owner) || program.is_static(method.definition) {
        return Ok(Operand::Value(object));
    }
    let at = builder.box_contents(owner, object);
    if program.takes_receiver_by_value(method) {
        builder.load(owner, at)
    } else {
        Ok(Operand::Pointer(at, Some(owner)))
    }
}

fn target_context(builder: &mut Builder, incoming: &Incoming, target: Method, shape: Type) -> Outcome<Value> {
    let program = builder.program;
    let (owner, own) = (program.owner(target), program.generics(target).method);
    let whole =
        if own.is_empty() { owner } else { program.intern(Kind::MethodContext(target.definition, target.arguments)) };
    let needs_slot = own.iter().any(|&ty| program.is_open(ty));
    builder.context =
        if needs_slot && !program.is_open(owner) { incoming.context } else { instance_context(builder, shape) };
    let Some(slot) = incoming.context.filter(|_| needs_slot && program.is_open(owner)) else {
        return builder.type_handle(whole);
    };
    let method = builder.type_handle(program.intern(Kind::MethodContext(target.definition, program.list(&[]))))?;
    let arguments = [method, builder.type_handle(owner)?, slot.value, builder.int(own.len() as i32)];
    Ok(builder.helper(Helper::Combine, &arguments))
}

fn vector(builder: &mut Builder, incoming: &Incoming, slot: Method) -> Outcome<()> {
    let program = builder.program;
    let definition =
        program.required_method(program.known(Known::VectorMethods), program.method_row(slot.definition).name);
    builder.context = incoming.context;
    let result = builder.call(Method { definition, ..slot }, incoming.operands.clone())?;
    builder.return_operand(incoming.abi.result, result)
}

fn call_target(builder: &mut Builder, incoming: &Incoming, closure: Closure) -> Outcome<()> {
    let (program, this, target) = (builder.program, builder.parameter(0), closure.target);
    if closure.delegate == Some(program.owner(target)) && program.method_row(target.definition).name == ".ctor" {
        return call_through_pointer(builder, incoming);
    }
    let to = if closure.is_virtual { program.slot_abi(target) } else { program.abi(target) };
    let callee = if closure.is_virtual { builder.slot_callee(target) } else { Body::Method(target).into() };
    let context_field = if closure.delegate.is_some() { KnownField::Context } else { KnownField::PointerContext };
    let context = to.context.map(|_| builder.get_field(this, program.known_field(context_field)));
    let mut first = None;
    if to.parameters.len() == incoming.operands.len() {
        let field = if closure.delegate.is_some() { KnownField::Target } else { KnownField::Receiver };
        let bound = builder.get_field(this, program.known_field(field));
        first = Some(receiver(builder, target, bound)?);
    }
    incoming.forward(builder, callee, &to, first, context)
}

/// A delegate made from a function pointer passes its target first, if it has one.
fn call_through_pointer(builder: &mut Builder, incoming: &Incoming) -> Outcome<()> {
    let (program, this) = (builder.program, builder.parameter(0));
    let [target, callee] =
        [KnownField::Target, KnownField::Context].map(|it| builder.get_field(this, program.known_field(it)));
    let (mut operands, mut parameters) = (incoming.operands.clone(), incoming.abi.parameters.clone());
    (operands[0], parameters[0]) = (Operand::Value(target), program.core().object);
    let is_closed = builder.is_set(target);
    for (first, block) in builder.fork(is_closed).into_iter().enumerate() {
        builder.block = block;
        let pointer = Operand::Pointer(builder.start_of(callee), None);
        let result =
            builder.call_pointer(pointer, &parameters[first..], incoming.abi.result, operands[first..].to_vec())?;
        builder.return_operand(incoming.abi.result, result)?;
    }
    Ok(())
}

/// The `Invoke` of a delegate's own class, whose instances are the multicast ones.
pub(crate) fn invoke_each(builder: &mut Builder, invoke: Method, operands: &[Operand]) -> Outcome<Operand> {
    let this = builder.parameter(0);
    let (count, zero) = (builder.helper(Helper::InvocationCount, &[this]), builder.int(0));
    let (body, done) = (builder.new_block(), builder.new_block());
    builder.jump(body, &[zero]);
    builder.block = body;
    let index = builder.function.add_parameter(body, Ty::Int);
    let mut operands = operands.to_vec();
    operands[0] = Operand::Value(builder.helper(Helper::InvocationAt, &[this, index]));
    let result = builder.call_virtual(invoke, operands)?;
    let next = builder.binary_with(Binary::Add, index, 1);
    let has_more = builder.compare(Comparison { condition: Condition::Less, unsigned: false }, next, count);
    let again = builder.new_block();
    builder.terminate(Terminator::Branch(has_more, [again, done]));
    builder.function.blocks[again].terminator = Terminator::Jump(body, Arguments::from_slice(&[next]));
    builder.block = done;
    Ok(result)
}
