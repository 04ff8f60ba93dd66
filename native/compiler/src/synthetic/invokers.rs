//! The two sides of a late-bound call. Arguments travel in a *frame*: an array of universal values, which are
//! references or cells, with the receiver first. A by-reference argument is a cell that holds the pointer.

use cil2jvm_ir::{Comparison, Op, Scalar, Terminator, Ty, Value};
use cil2jvm_metadata::flags::field::STATIC;
use cil2jvm_types::{Field, FieldDef, Form, Kind, Method, Type};
use smallvec::smallvec;

use crate::build::{Builder, Context, Operand};
use crate::model::classes::Lifetime;
use crate::model::reflected::Reflected;
use crate::model::runtime::Helper;
use crate::model::values::Abi;
use crate::problem::Outcome;
use crate::program::Program;

/// Takes a frame and the runtime type of the owner or the generic method, and returns a universal value.
pub(super) fn invoker(builder: &mut Builder, member: Reflected) -> Outcome<()> {
    match member {
        Reflected::Method(method) => call(builder, builder.program.formal_method(method)),
        Reflected::Field(field) => access(builder, field),
    }
}

fn universal(builder: &Builder) -> Type {
    builder.program.formal_parameters(1)[0]
}

fn argument(builder: &mut Builder, position: usize, ty: Type) -> Outcome<Operand> {
    let (class, index) = (builder.program.array_class(Scalar::Reference), builder.int(position as i32));
    let value = builder.get_element(builder.parameter(0), class, index, true);
    builder.retype(Operand::Cell(universal(builder), value), universal(builder), ty)
}

fn finish(builder: &mut Builder, ty: Option<Type>, result: Operand) -> Outcome<()> {
    let value = match ty {
        // A box is as good as a cell, and saves reflection from making one.
        Some(ty) if builder.program.is_boxed_as_cell(ty) => {
            builder.boxed(ty, result).and_then(|it| builder.reference(it))?
        }
        Some(ty) => builder.adapt(result, ty, universal(builder))?[0],
        None => builder.null(),
    };
    builder.terminate(Terminator::Return(Some(value)));
    Ok(())
}

impl Program<'_> {
    fn is_boxed_as_cell(&self, ty: Type) -> bool {
        let is_plain = |definition| definition != self.core().nullable && !self.is_by_ref_like(definition);
        self.is_value_type(ty)
            && self.definition(ty).is_some_and(is_plain)
            && !self.is_open(ty)
            && matches!(self.layout(ty).form, Form::Scalars | Form::Fields)
    }
}

fn call(builder: &mut Builder, method: Method) -> Outcome<()> {
    let (program, owner) = (builder.program, builder.program.owner(method));
    builder.context =
        program.context_type(method).map(|ty| Context { ty, value: builder.parameter(1), is_instance: false });
    let types = program.argument_types(method).into_iter().enumerate();
    let mut operands: Vec<_> = types.map(|(index, ty)| argument(builder, index, ty)).collect::<Outcome<_>>()?;
    let result = match program.method_row(method.definition).name {
        ".cctor" => builder.holder(owner, Lifetime::Process).map(|_| Operand::Void)?,
        ".ctor" if owner == program.core().string => {
            let created = builder.construct(method, operands.split_off(1))?;
            return finish(builder, Some(owner), created);
        }
        ".ctor" if program.takes_receiver_by_value(method) => {
            let (at, created) = (builder.pointer(operands.remove(0))?, builder.construct(method, operands)?);
            builder.store(owner, at, created).map(|()| Operand::Void)?
        }
        ".ctor" if program.is_reference(owner) => return construct(builder, method, operands),
        _ if program.is_static(method.definition) || program.is_value_type(owner) => builder.call(method, operands)?,
        _ => builder.call_virtual(method, operands)?,
    };
    finish(builder, program.signature(method).result, result)
}

/// Runs a class's constructor on the frame's receiver, or on a new object if that is null.
fn construct(builder: &mut Builder, constructor: Method, mut operands: Vec<Operand>) -> Outcome<()> {
    let (program, owner) = (builder.program, builder.program.owner(constructor));
    let given = builder.reference(operands[0].clone())?;
    let is_abstract = program.type_info(owner).is_some_and(|info| info.is_abstract());
    let exists = if is_abstract { builder.int(1) } else { builder.is_set(given) };
    let object: Value = builder
        .choose(exists, |builder, exists| Ok(smallvec![if exists { given } else { builder.allocate(owner)? }]))?[0];
    operands[0] = Operand::Value(object);
    builder.call(constructor, operands)?;
    finish(builder, Some(owner), Operand::Value(object))
}

/// The frame holds the receiver, which a static field ignores, and then the value if there is one to store.
fn access(builder: &mut Builder, definition: FieldDef) -> Outcome<()> {
    let program = builder.program;
    let field = Field { definition, owner: program.formal(program.field_owner(definition)) };
    let ty = program.field_type(field);
    builder.context = Some(Context { ty: field.owner, value: builder.parameter(1), is_instance: false });
    let class = program.array_class(Scalar::Reference);
    let (length, one) = (builder.emit(Op::ArrayLength(class), &[builder.parameter(0)], Some(Ty::Int)), builder.int(1));
    let is_load = builder.compare(Comparison::EQUAL, length, one);
    let [load, store] = builder.fork(is_load);
    for block in [load, store] {
        builder.block = block;
        let at = if program.field_row(definition).flags & STATIC != 0 {
            builder.static_address(field)?
        } else {
            let by_reference = program.is_value_type(field.owner).then(|| program.intern(Kind::ByRef(field.owner)));
            argument(builder, 0, by_reference.unwrap_or(field.owner)).and_then(|it| builder.field_address(field, it))?
        };
        if block == load {
            let value = builder.known_static(field).map_or_else(|| builder.load(ty, at), Ok)?;
            finish(builder, Some(ty), value)?;
        } else {
            argument(builder, 1, ty).and_then(|value| builder.store(ty, at, value))?;
            finish(builder, None, Operand::Void)?;
        }
    }
    Ok(())
}

/// The `Invoke` of a delegate that was bound at run time, whose first operand is the delegate.
pub(super) fn call_late(builder: &mut Builder, abi: &Abi, operands: &[Operand]) -> Outcome<()> {
    let (class, length) = (builder.program.array_class(Scalar::Reference), builder.int(operands.len() as i32 - 1));
    let frame = builder.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class)));
    for (position, (operand, &ty)) in (0..).zip(operands.iter().zip(&abi.parameters).skip(1)) {
        let arguments = [frame, builder.int(position), builder.adapt(operand.clone(), ty, universal(builder))?[0]];
        builder.emit(Op::ArrayStore(class), &arguments, None);
    }
    let result = Operand::Cell(universal(builder), builder.helper(Helper::CallLate, &[builder.parameter(0), frame]));
    let result = abi.result.map_or(Ok(Operand::Void), |ty| builder.retype(result, universal(builder), ty))?;
    builder.return_operand(abi.result, result)
}
