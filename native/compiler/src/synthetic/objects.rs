//! Allocators, static holders, struct copies and casts.

use cil2jvm_ir::{Binary, Class, Op, Terminator, Ty, Value};
use cil2jvm_types::Type;
use smallvec::smallvec;

use crate::build::{Builder, Context, Operand, Pointer};
use crate::model::classes::{ClassKey, Lifetime};
use crate::model::runtime::{Helper, Known, KnownField};
use crate::model::symbols::{Body, Callable};
use crate::problem::{Outcome, invalid};

fn finish(builder: &mut Builder, result: Option<Value>) {
    builder.terminate(Terminator::Return(result));
}

pub(super) fn allocate(builder: &mut Builder, class: Class, shape: Type) -> Outcome<()> {
    let (program, handle) = (builder.program, builder.parameter(0));
    builder.context = Some(Context { ty: shape, value: handle, is_instance: false });
    let own_type = if matches!(program.class_key(class), ClassKey::Statics(..)) { builder.null() } else { handle };
    let object = builder.emit(Op::New(class), &[own_type], Some(Ty::Ref(class)));
    if program.super_class(class) == Some(program.known_class(Known::BufferBox)) {
        let contents = builder.new_cell(shape)?.base;
        builder.set_field(object, program.known_field(KnownField::Contents), contents);
    }
    builder.create_cells(class, shape, object)?;
    finish(builder, Some(object));
    Ok(())
}

impl Builder<'_, '_> {
    /// Gives a new object the cells that it owns.
    pub fn create_cells(&mut self, class: Class, shape: Type, object: Value) -> Outcome<()> {
        let program = self.program;
        for (member, ty) in
            program.owned_cells(class, shape).into_iter().filter(|&(_, ty)| program.missing_part(ty).is_none())
        {
            let cell = match program.is_universal_parameter(ty) {
                true => self.type_handle(ty).map(|handle| self.helper(Helper::NewField, &[handle]))?,
                false => self.new_cell(ty)?.base,
            };
            self.set_field(object, member, cell);
        }
        if let Some(finalizer) = program.finalizer(class, shape) {
            let thunk = self.call_symbol(Callable::Thunk(program.symbol(Body::Method(finalizer))), &[]);
            self.helper(Helper::Register, &[object, thunk]);
        }
        Ok(())
    }
}

/// After `Object.clone`, which leaves the copy with the original's cells.
pub(super) fn copy_cells(builder: &mut Builder, shape: Type) -> Outcome<()> {
    let (program, object) = (builder.program, builder.parameter(0));
    builder.context = Some(Context { ty: shape, value: object, is_instance: true });
    for (member, ty) in program.owned_cells(program.instance_class(shape), shape) {
        let is_reference = match program.is_universal_parameter(ty) {
            true => builder.type_handle(ty).map(|handle| builder.helper(Helper::IsReference, &[handle]))?,
            false => builder.int(0),
        };
        let has_cell = builder.not(is_reference);
        builder.when(has_cell, |builder| {
            let shared = builder.get_field(object, member);
            let shared = builder.narrow(shared, builder.cell_class(ty));
            let (own, shared) = (builder.new_cell(ty)?, builder.start_of(shared));
            builder.copy(ty, own, shared)?;
            builder.set_field(object, member, own.base);
            Ok(())
        })?;
    }
    finish(builder, None);
    Ok(())
}

pub(super) fn construct(builder: &mut Builder, shape: Type) -> Outcome<()> {
    let (program, object) = (builder.program, builder.parameter(0));
    builder.context = Some(Context { ty: shape, value: builder.parameter(1), is_instance: false });
    let Some(constructor) = program.default_constructor(shape) else {
        return invalid("there is no default constructor");
    };
    let receiver = match program.is_value_type(shape) {
        true => Operand::Pointer(builder.box_contents(shape, object), Some(shape)),
        false => Operand::Value(object),
    };
    builder.call(constructor, vec![receiver])?;
    finish(builder, None);
    Ok(())
}

/// `found`, or if that is null, what `create` gives.
fn or_else(builder: &mut Builder, found: Value, mut create: impl FnMut(&mut Builder) -> Value) -> Outcome<Value> {
    let exists = builder.is_set(found);
    Ok(builder.choose(exists, |builder, exists| Ok(smallvec![if exists { found } else { create(builder) }]))?[0])
}

pub(super) fn statics(builder: &mut Builder, owner: Type, lifetime: Lifetime, initialized: bool) -> Outcome<()> {
    let program = builder.program;
    let is_generic = !program.parts(owner).is_empty();
    let handle = if is_generic { builder.parameter(0) } else { builder.null() };
    let mut holder = if is_generic {
        let found = builder.get_field(handle, program.known_field(KnownField::Holder));
        or_else(builder, found, |builder| {
            let created = builder.allocate_as(program.holder_class(owner, Lifetime::Process), owner, handle);
            builder.helper(Helper::Publish, &[handle, created])
        })?
    } else {
        builder.only_holder(owner)
    };
    if let Some(constructor) = program.static_constructor(owner).filter(|_| initialized) {
        let is_ready = builder.get_field(holder, program.known_field(KnownField::Ready));
        let is_pending = builder.not(is_ready);
        builder.when(is_pending, |builder| {
            let thunk = builder.call_symbol(Callable::Thunk(program.symbol(Body::Method(constructor))), &[]);
            let name = builder.string(&program.definition_name(program.method_owner(constructor.definition)));
            builder.helper(Helper::Initialize, &[holder, thunk, handle, name]);
            Ok(())
        })?;
    }
    if lifetime == Lifetime::Thread {
        let (shared, found) = (holder, builder.helper(Helper::OfThread, &[holder]));
        holder = or_else(builder, found, |builder| {
            let created = builder.allocate_as(program.holder_class(owner, lifetime), owner, handle);
            builder.helper(Helper::PublishToThread, &[shared, created])
        })?;
    }
    finish(builder, Some(holder));
    Ok(())
}

pub(super) fn copy(builder: &mut Builder, shape: Type) -> Outcome<()> {
    let [to, from] = [0, 2].map(|first| {
        let at = Pointer { base: builder.parameter(first), offset: builder.parameter(first + 1) };
        builder.expect(shape, at)
    });
    let layout = builder.program.layout(shape);
    let values = builder.load_leaves(layout, from);
    builder.store_leaves(layout, to, &values);
    finish(builder, None);
    Ok(())
}

pub(super) fn cast(builder: &mut Builder, ty: Type) -> Outcome<()> {
    let object = builder.parameter(0);
    let (matches, is_set) = (builder.is_instance(object, ty)?, builder.is_set(object));
    let differs = builder.not(matches);
    let fails = builder.binary(Binary::And, differs, is_set);
    let [failure, success] = builder.fork(fails);
    builder.block = success;
    finish(builder, Some(object));
    builder.block = failure;
    let handle = builder.type_handle(ty)?;
    let exception = builder.helper(Helper::CastFailure, &[object, handle]);
    builder.terminate(Terminator::Throw(exception));
    Ok(())
}
