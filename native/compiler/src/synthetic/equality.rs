//! The default `Equals` and `GetHashCode` of a struct, which the CLR does by reflection.

use cil2jvm_ir::{Binary, Comparison, Terminator, Value};
use cil2jvm_types::{Field, Form, Kind, Primitive, Type};

use crate::build::{Builder, Context, Operand, Pointer};
use crate::model::runtime::Helper;
use crate::problem::Outcome;

/// Each field with the type that it is compared as. A managed pointer is in no struct that can be boxed.
fn fields(builder: &mut Builder, shape: Type) -> Vec<(Field, Type)> {
    let program = builder.program;
    builder.context = Some(Context { ty: shape, value: builder.parameter(0), is_instance: true });
    let fields = program.definition(shape).into_iter().flat_map(|definition| program.instance_fields(definition));
    let compared = |field| match program.field_type(field) {
        ty if let Some(primitive) = program.primitive(ty) => Some((field, program.primitive_type(primitive))),
        ty => match program.kind(ty) {
            Kind::Pointer(_) | Kind::FunctionPointer(_) => Some((field, program.primitive_type(Primitive::I64))),
            Kind::ByRef(_) => None,
            _ => Some((field, ty)),
        },
    };
    fields.map(|definition| Field { definition, owner: shape }).filter_map(compared).collect()
}

fn boxed_field(builder: &mut Builder, (field, ty): (Field, Type), contents: Pointer) -> Outcome<Value> {
    let at = builder.field_address(field, Operand::Pointer(contents, None))?;
    let value = builder.load(ty, at).and_then(|value| builder.boxed(ty, value))?;
    builder.reference(value)
}

pub(super) fn equals(builder: &mut Builder, shape: Type) -> Outcome<()> {
    let (fields, layout) = (fields(builder, shape), builder.program.layout(shape));
    let (different, no) = (builder.new_block(), builder.int(0));
    builder.function.blocks[different].terminator = Terminator::Return(Some(no));
    let require = |builder: &mut Builder, holds| {
        let next = builder.new_block();
        builder.terminate(Terminator::Branch(holds, [next, different]));
        builder.block = next;
    };
    let is_alike = builder.is_instance(builder.parameter(1), shape)?;
    require(builder, is_alike);
    let [left, right] = [0, 1].map(|index| builder.box_contents(shape, builder.parameter(index)));
    if layout.form == Form::Buffer && !layout.storage.references {
        let size = builder.long(layout.size.into());
        let same = builder.helper(Helper::Mismatch, &[left.base, left.offset, right.base, right.offset, size]);
        let all = builder.compare(Comparison::EQUAL, same, size);
        require(builder, all);
    } else {
        for field in fields {
            let values = [boxed_field(builder, field, left)?, boxed_field(builder, field, right)?];
            let equal = builder.helper(Helper::AreEqual, &values);
            require(builder, equal);
        }
    }
    let yes = builder.int(1);
    builder.terminate(Terminator::Return(Some(yes)));
    Ok(())
}

pub(super) fn hash(builder: &mut Builder, shape: Type) -> Outcome<()> {
    let fields = fields(builder, shape);
    let (contents, mut hash) = (builder.box_contents(shape, builder.parameter(0)), builder.int(0));
    for field in fields {
        let value = boxed_field(builder, field, contents)?;
        let (own, earlier) = (builder.helper(Helper::HashOf, &[value]), builder.binary_with(Binary::Mul, hash, 31));
        hash = builder.binary(Binary::Add, earlier, own);
    }
    builder.terminate(Terminator::Return(Some(hash)));
    Ok(())
}
