//! How a pointer whose base is unknown reaches a field: by a guess at the struct, or by the object's own accessors.

use std::collections::BTreeMap;

use cil2jvm_classfile::MethodRef;
use cil2jvm_ir::{Binary, Class, Comparison, Function, Member, Scalar, Terminator, Value};

use crate::build::{Builder, Piece, Pointer};
use crate::model::objects::PlacedMember;
use crate::model::symbols::{Accessor, Body, JavaAccess, JavaMember, Offset};
use crate::problem::Outcome;
use crate::program::Program;

/// Up to this many cases are compared one by one.
const MAX_COMPARISONS: usize = 3;
const MAX_TABLE: u32 = 1024;

/// Loads or stores a leaf: directly if the pointer is to the struct's own cell or into an array of such structs.
pub(super) fn leaf(builder: &mut Builder, member: Member, stored: Option<Value>) -> Outcome<()> {
    let (program, at) = (builder.program, Pointer { base: builder.parameter(0), offset: builder.parameter(1) });
    let key = program.member_key(member);
    let offset =
        program.object_layout(key.owner).members.iter().find(|it| it.member == member).map_or(0, |it| it.offset);
    let in_arrays = program
        .class_type(key.owner)
        .filter(|&ty| !program.definition(ty).is_some_and(|it| program.is_by_ref_like(it)));
    let memory = in_arrays.map(|ty| program.storage_class(program.layout(ty).storage));
    for class in [key.owner].into_iter().chain(memory) {
        let (otherwise, known) =
            (builder.new_block(), program.unit_of(class).map_or(Offset::Exactly(0), Offset::MultipleOf));
        builder.require_base(at.base, class, otherwise);
        builder.require_offset(at.offset, known, otherwise);
        let at = Pointer { base: builder.narrow(at.base, class), offset: builder.assume_offset(at.offset, known) };
        let at = builder.advance_by(at, offset);
        let result = match stored {
            // Slicing a span in place stores the base that it has, which would cost the collector's barrier.
            Some(value) if class == key.owner && key.scalar == Scalar::Reference => {
                let old = builder.load_scalar(key.scalar, at);
                let differs = builder.compare(Comparison::NOT_EQUAL, old, value);
                builder.when(differs, |builder| {
                    builder.store_scalar(key.scalar, at, value);
                    Ok(())
                })?;
                None
            }
            Some(value) => {
                builder.store_scalar(key.scalar, at, value);
                None
            }
            None => Some(builder.load_scalar(key.scalar, at)),
        };
        builder.terminate(Terminator::Return(result));
        builder.block = otherwise;
    }
    let at = builder.advance_by(at, offset);
    let result = builder.access_slowly(key.scalar, at, stored);
    builder.terminate(Terminator::Return(result));
    Ok(())
}

/// The accessor over `members`, unless it has nothing to add to the superclass's. `size` is a struct's.
pub(crate) fn accessor(
    program: &Program,
    class: Class,
    accessor: Accessor,
    members: &[PlacedMember],
    size: u32,
) -> Option<Function> {
    let cases = cases(accessor, members, size);
    if cases.is_empty() {
        return None;
    }
    let mut builder = Builder::for_symbol(program, program.symbol(Body::Accessor(class, accessor)));
    builder.function.has_receiver = true;
    let blocks: BTreeMap<_, _> = cases.keys().map(|&key| (key, builder.new_block())).collect();
    let (key, otherwise) = (builder.parameter(1), builder.new_block());
    let (&first, &last) = (blocks.keys().next()?, blocks.keys().next_back()?);
    if blocks.len() > MAX_COMPARISONS && last - first < MAX_TABLE {
        let index = builder.binary_with(Binary::Sub, key, first.into());
        let targets = (first..=last + 1).map(|key| blocks.get(&key).copied().unwrap_or(otherwise)).collect();
        builder.terminate(Terminator::Switch(index, targets));
    } else {
        for (&case, &block) in &blocks {
            let (case, next) = (builder.int(case as i32), builder.new_block());
            let matches = builder.compare(Comparison::EQUAL, key, case);
            builder.terminate(Terminator::Branch(matches, [block, next]));
            builder.block = next;
        }
        builder.jump(otherwise, &[]);
    }
    for (key, members) in &cases {
        builder.block = blocks[key];
        let result = access(&mut builder, accessor, i64::from(*key) * 8, members);
        builder.terminate(Terminator::Return(result));
    }
    builder.block = otherwise;
    call_super(&mut builder, class, accessor);
    Some(builder.function)
}

/// The members for each value of the accessor's first argument, which is an offset or the index of an 8-byte word.
fn cases(accessor: Accessor, members: &[PlacedMember], size: u32) -> BTreeMap<u32, Vec<PlacedMember>> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    let is_bits = matches!(accessor, Accessor::ReadWord | Accessor::WriteWord);
    if is_bits {
        cases.extend((0..size.div_ceil(8)).map(|word| (word, Vec::new())));
    }
    for &placed in members {
        let words = placed.offset / 8..=(placed.offset + placed.scalar.size() - 1) / 8;
        let keys = if accessor == Accessor::FieldName { placed.offset..=placed.offset } else { words };
        let belongs = accessor == Accessor::FieldName || is_bits != (placed.scalar == Scalar::Reference);
        for key in keys.filter(|_| belongs || is_bits) {
            cases.entry(key).or_default().extend(belongs.then_some(placed));
        }
    }
    cases
}

fn access(builder: &mut Builder, accessor: Accessor, origin: i64, members: &[PlacedMember]) -> Option<Value> {
    let this = builder.parameter(0);
    let read = |builder: &mut Builder, placed: &PlacedMember| Piece {
        offset: placed.offset.into(),
        scalar: placed.scalar,
        value: builder.get_field(this, placed.member),
    };
    match accessor {
        Accessor::ReadReference => return Some(builder.get_field(this, members[0].member)),
        Accessor::FieldName => return Some(builder.string(&builder.program.member_key(members[0].member).name)),
        Accessor::ReadWord => {
            let pieces: Vec<_> = members.iter().map(|placed| read(builder, placed)).collect();
            return Some(builder.gather(&pieces, origin, Scalar::I64));
        }
        Accessor::WriteReference => builder.set_field(this, members[0].member, builder.parameter(2)),
        Accessor::WriteWord => {
            let (new, mask) =
                (Piece { offset: origin, scalar: Scalar::I64, value: builder.parameter(2) }, builder.parameter(3));
            for placed in members {
                // A field that the store does not touch is left alone, since another thread may be writing it.
                let own = builder.mask_of(placed.offset.into(), placed.scalar, origin);
                let common = builder.binary(Binary::And, mask, own);
                let is_touched = if placed.scalar.size() == 8 { builder.int(1) } else { builder.is_set(common) };
                let _ = builder.when(is_touched, |builder| {
                    let old = read(builder, placed);
                    let blended = builder.blend(old, new, mask);
                    builder.set_field(this, placed.member, blended);
                    Ok(())
                });
            }
        }
    }
    None
}

fn call_super(builder: &mut Builder, class: Class, accessor: Accessor) {
    let program = builder.program;
    let symbol = program.symbol(Body::Accessor(class, accessor));
    let parent = program.class_name(program.super_class(class).unwrap_or(Class::OBJECT)).clone();
    let reference = MethodRef { class: parent, ..program.method_reference(symbol, class) };
    let member = JavaMember { access: JavaAccess::Special, reference, prototype: program.prototype(symbol).clone() };
    let parameters = builder.function.parameters().to_vec();
    let result = builder.call_symbol(member, &parameters);
    builder.terminate(Terminator::Return(builder.function.result.map(|_| result)));
}
