//! What only the overlay can say: the two halves of a pointer, JVM arrays, and the generated tables.

use cil2jvm_ir::{Binary, Op, Scalar, Terminator, Ty};
use cil2jvm_types::Field;

use super::{Call, Expansion};
use crate::build::{Builder, Operand, Pointer};
use crate::model::symbols::{Body, Table};
use crate::model::values::Repr;
use crate::problem::unsupported;

pub(super) fn jvm(builder: &mut Builder, call: &Call) -> Expansion {
    Ok(Some(Operand::Value(match call.name {
        "As" => return Ok(Some(call.operand(0))),
        "BaseOf" => builder.pointer(call.operand(0))?.base,
        "OffsetOf" => builder.pointer(call.operand(0))?.offset,
        "IsGlobalizationInvariant" => builder.int(builder.program.options.invariant_globalization.into()),
        "TypeOf" => builder.type_handle(call.types[0])?,
        "New" => {
            let handle = builder.reference(call.operand(0))?;
            builder.allocate_as(builder.program.instance_class(call.types[0]), call.types[0], handle)
        }
        "Divide" | "Remainder" => {
            let (left, right) = (builder.number(call.operand(0))?, builder.number(call.operand(1))?);
            builder.binary(if call.name == "Divide" { Binary::Div } else { Binary::Rem }, left, right)
        }
        "At" => {
            let at = Pointer {
                base: builder.reference(call.operand(0))?,
                offset: builder.number_as(call.operand(1), Scalar::I64)?,
            };
            return Ok(Some(Operand::Pointer(at, call.types.first().copied())));
        }
        "Throw" => {
            let thrown = builder.reference(call.operand(0))?;
            builder.terminate(Terminator::Throw(thrown));
            builder.block = builder.new_block();
            builder.null()
        }
        "MapException" => return builder.map_exception(call.operands).map(Some),
        "IsBoundInstance" => builder.is_bound_instance(call.operands)?,
        "CallsNativeCode" => builder.int(builder.program.calls_native_code().into()),
        "CallbackAddress" => builder.any_delegate_address(call.operands)?,
        "NativeDelegate" => builder.any_native_delegate(call.operands)?,
        "ExportsObjects" => builder.int(builder.program.exports_objects().into()),
        "AddRecipes" => {
            builder.call_symbol(Body::Export(crate::export::Export::Recipes), &[]);
            return Ok(Some(Operand::Void));
        }
        "Unsupported" => return unsupported(builder.text_of(&call.operands[0]).unwrap_or_default()),
        "SetStatic" => return set_static(builder, call),
        "KeepAlive" => {
            let object = builder.reference(call.operand(0))?;
            builder.emit(Op::KeepAlive, &[object], None);
            return Ok(Some(Operand::Void));
        }
        _ => return Ok(None),
    })))
}

fn set_static(builder: &mut Builder, call: &Call) -> Expansion {
    let (program, owner, name) =
        (builder.program, call.types[0], builder.text_of(&call.operands[0]).unwrap_or_default());
    let found = program.definition(owner).and_then(|definition| program.field_named(definition, &name));
    let definition =
        found.unwrap_or_else(|| program.damaged(program.runtime.overlay, format_args!("the field {name} is missing")));
    let at = builder.static_address(Field { definition, owner })?;
    builder.store(program.core().object, at, call.operand(1)).map(|()| Some(Operand::Void))
}

pub(super) fn java_array(builder: &mut Builder, call: &Call) -> Expansion {
    let (program, element) = (builder.program, call.types[0]);
    let class = program.java_array_class(element);
    if call.name == ".ctor" {
        let length = builder.number_as(call.operand(0), Scalar::I32)?;
        return Ok(Some(Operand::Value(builder.emit(Op::NewArray(class), &[length], Some(Ty::Ref(class))))));
    }
    let array = builder.reference(call.operand(0))?;
    if call.name == "get_Length" {
        return Ok(Some(Operand::Value(builder.emit(Op::ArrayLength(class), &[array], Some(Ty::Int)))));
    }
    let index = builder.number_as(call.operand(1), Scalar::I32)?;
    if call.name == "get_Item" {
        let value = builder.get_element(array, class, index, true);
        return Ok(Some(Operand::Value(if let Repr::Number(scalar) = program.repr(element) {
            builder.recast(value, scalar)
        } else {
            value
        })));
    }
    let value = builder.values(call.operand(2), element)?[0];
    builder.emit(Op::ArrayStore(class), &[array, index, value], None);
    Ok(Some(Operand::Void))
}

pub(super) fn tables(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let table = match call.name {
        "Record" => Table::Record(None),
        "Invoke" => Table::Invoke(None),
        getter => {
            let member = program.table_cache(getter == "get_Types");
            return Ok(Some(Operand::Value(builder.emit(
                Op::GetStatic(member),
                &[],
                Some(program.member_key(member).ty),
            ))));
        }
    };
    let abi = program.abi(call.method);
    builder.pass(Body::Table(table), (&abi, &abi), call.operands.to_vec(), None).map(Some)
}
