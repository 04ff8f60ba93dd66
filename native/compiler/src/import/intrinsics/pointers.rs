//! `Unsafe`, and the other ways in which the core library makes pointers.

use cil2jvm_ir::{Binary, Condition, Scalar};

use super::{Call, Expansion};
use crate::build::{Builder, Operand, Pointer};
use crate::model::runtime::Helper;
use crate::model::values::Repr;

/// The pointer as the method's result type.
fn result(builder: &mut Builder, call: &Call, at: Pointer) -> Operand {
    let ty = builder.program.signature(call.method).result.unwrap_or(builder.program.core().void);
    builder.operand(ty, &[at.base, at.offset])
}

pub(super) fn unsafe_operation(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let first = call.types.first().copied().unwrap_or(program.core().void);
    let pointer = |builder: &mut Builder, index| builder.pointer(call.operand(index));
    let at = match call.name {
        "As" if call.types.len() == 1 => return Ok(Some(call.operand(0))),
        "As" | "AsRef" | "AsPointer" => pointer(builder, 0)?,
        "NullRef" => Pointer { base: builder.null(), offset: builder.long(0) },
        "Unbox" => builder.unbox(first, call.operand(0))?,
        "Add" | "Subtract" | "AddByteOffset" | "SubtractByteOffset" => {
            let (at, mut bytes) = (pointer(builder, 0)?, builder.number_as(call.operand(1), Scalar::I64)?);
            if !call.name.ends_with("ByteOffset") {
                let size = builder.size_of(first)?;
                bytes = builder.binary(Binary::Mul, bytes, size);
            }
            let direction = if call.name.starts_with("Add") { Binary::Add } else { Binary::Sub };
            Pointer { offset: builder.binary(direction, at.offset, bytes), ..at }
        }
        _ => return unsafe_value(builder, call),
    };
    Ok(Some(result(builder, call, at)))
}

fn unsafe_value(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let first = call.types.first().copied().unwrap_or(program.core().void);
    let pointer = |builder: &mut Builder, index| builder.pointer(call.operand(index));
    let compare = |builder: &mut Builder, condition| {
        let (left, right) = (pointer(builder, 0)?, pointer(builder, 1)?);
        Ok(builder.compare_pointers(condition, left, right))
    };
    let value = match call.name {
        "SizeOf" => builder.size_of(first).map(|size| builder.convert(size, Scalar::I32))?,
        "AreSame" => compare(builder, Condition::Equal)?,
        "IsAddressLessThan" => compare(builder, Condition::Less)?,
        "IsAddressGreaterThan" => compare(builder, Condition::Greater)?,
        "IsAddressLessThanOrEqualTo" => compare(builder, Condition::LessOrEqual)?,
        "IsAddressGreaterThanOrEqualTo" => compare(builder, Condition::GreaterOrEqual)?,
        "IsNullRef" => builder.truth(call.operand(0)).map(|is_set| builder.not(is_set))?,
        "ByteOffset" => {
            let (origin, target) = (pointer(builder, 0)?, pointer(builder, 1)?);
            builder.difference(target, origin)
        }
        // Such a struct lies among bytes, and not where its leaves would be looked for first.
        "ReadUnaligned" if let Repr::Leaves(layout) = program.repr(first) => {
            let at = pointer(builder, 0)?;
            return Ok(Some(Operand::Leaves(first, builder.load_leaves(layout, at))));
        }
        "Read" | "ReadUnaligned" => return pointer(builder, 0).and_then(|at| builder.load(first, at)).map(Some),
        "BitCast" if call.types.iter().all(|&ty| program.is_value_type(ty) && !builder.is_dynamic(ty)) => {
            if program.layout(first).size != program.layout(call.types[1]).size {
                return Ok(None);
            }
            return builder.spill(first, call.operand(0)).and_then(|at| builder.load(call.types[1], at)).map(Some);
        }
        _ => return unsafe_effect(builder, call),
    };
    Ok(Some(Operand::Value(value)))
}

fn unsafe_effect(builder: &mut Builder, call: &Call) -> Expansion {
    let pointer = |builder: &mut Builder, index| builder.pointer(call.operand(index));
    let size = |builder: &mut Builder| builder.number(call.operand(2)).map(|size| builder.zero_extend(size));
    match call.name {
        "SkipInit" => {}
        "WriteUnaligned" if let Repr::Leaves(layout) = builder.program.repr(call.types[0]) => {
            let (at, values) = (pointer(builder, 0)?, builder.values(call.operand(1), call.types[0])?);
            builder.store_leaves(layout, at, &values);
        }
        "Write" | "WriteUnaligned" => {
            pointer(builder, 0).and_then(|at| builder.store(call.types[0], at, call.operand(1)))?
        }
        "Copy" => {
            let (to, from) = (pointer(builder, 0)?, pointer(builder, 1)?);
            builder.copy(call.types[0], to, from)?;
        }
        "CopyBlock" | "CopyBlockUnaligned" => {
            let (to, from, size) = (pointer(builder, 0)?, pointer(builder, 1)?, size(builder)?);
            // Eight bytes could be a reference.
            if let Some(small @ (1 | 2 | 4)) = builder.function.integer(size) {
                let bits = builder.load_scalar(Scalar::integer(small as u32), from);
                builder.store_scalar(Scalar::integer(small as u32), to, bits);
            } else {
                builder.helper(Helper::Move, &[to.base, to.offset, from.base, from.offset, size]);
            }
        }
        "InitBlock" | "InitBlockUnaligned" => {
            let (to, byte, size) =
                (pointer(builder, 0)?, builder.number_as(call.operand(1), Scalar::I8)?, size(builder)?);
            builder.helper(Helper::Fill, &[to.base, to.offset, size, byte]);
        }
        _ => return Ok(None),
    }
    Ok(Some(Operand::Void))
}

pub(super) fn volatile(builder: &mut Builder, call: &Call) -> Expansion {
    let program = builder.program;
    let ty = program.parts(program.signature(call.method).parameters[0])[0];
    let at = builder.pointer(call.operand(0))?;
    if call.name == "Write" {
        builder.helper(Helper::Release, &[]);
        return builder.store(ty, at, call.operand(1)).map(|()| Some(Operand::Void));
    }
    let value = builder.load(ty, at)?;
    builder.helper(Helper::Acquire, &[]);
    Ok(Some(value))
}

pub(super) fn array_data(builder: &mut Builder, call: &Call) -> Expansion {
    let Some(&element) = call.types.first() else { return Ok(None) };
    let array = builder.reference(call.operand(0))?;
    let at = builder.array_data(array, element);
    Ok(Some(result(builder, call, at)))
}

pub(super) fn string_data(builder: &mut Builder, call: &Call) -> Expansion {
    let text = match call.operand(0) {
        Operand::Unfrozen(text) => text,
        other => builder.reference(other)?,
    };
    builder.null_check(text);
    let at = builder.start_of(text);
    Ok(Some(result(builder, call, at)))
}
