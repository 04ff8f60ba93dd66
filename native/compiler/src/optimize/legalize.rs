//! Rewrites what the JVM has no instruction for: pointer accesses that are still general, and unsigned comparisons.

use cil2jvm_ir::{Arguments, Binary, Block, Comparison, Conversion, Function, Op, Scalar, Symbol, Ty, Value};
use rustc_hash::FxHashMap;

use super::copy::{Rewrite, Rewriter, rebuild};
use crate::build::{Builder, Piece, Pointer};
use crate::model::objects::PlacedMember;
use crate::model::runtime::Helper;
use crate::model::symbols::Body;
use crate::program::Program;

/// The last parameter is where a generic context goes.
pub(crate) fn ignores_last_parameter(function: &Function) -> bool {
    function.parameters().last().is_some_and(|&last| function.uses().all(|used| used != last))
}

pub(crate) struct Legalizer<'l> {
    /// For each callee, whether it ignores its last parameter.
    pub ignores_context: &'l FxHashMap<Symbol, bool>,
}

impl Legalizer<'_> {
    pub fn run(mut self, program: &Program, symbol: Symbol, function: &Function) -> Function {
        let mut function = rebuild(program, function, &mut self);
        cil2jvm_ir::simplify(&mut function);
        cil2jvm_ir::remove_dead_code(&mut function);
        cil2jvm_ir::remove_null_checks(&mut function);
        cil2jvm_ir::sink_allocations(&mut function);
        super::cells::use_arrays(program, &mut function);
        program.verify(symbol, &function, "legalisation");
        function
    }
}

impl<'f> Rewriter<'f> for Legalizer<'_> {
    fn rewrite(&mut self, builder: &mut Builder, _: Block, op: Op, arguments: &[Value]) -> Rewrite<'f> {
        match (op, arguments) {
            (Op::Load(_) | Op::Store(_), _) if let Some(folded) = builder.fold(op, arguments) => Rewrite::Done(folded),
            (Op::Load(scalar), &[base, offset]) => Rewrite::Done(load(builder, scalar, Pointer { base, offset })),
            (Op::Store(scalar), &[base, offset, value]) => {
                Rewrite::Done(store(builder, scalar, Pointer { base, offset }, value))
            }
            (Op::Call(symbol), _) if let Some(result) = super::atomics::on_known_field(builder, symbol, arguments) => {
                Rewrite::Done(result)
            }
            (Op::Compare(comparison), &[left, right]) if comparison.unsigned && !comparison.is_equality() => {
                let least = match builder.ty(left) {
                    Ty::Int => i32::MIN.into(),
                    Ty::Long => i64::MIN,
                    _ => return Rewrite::Keep,
                };
                let are_small = [left, right].iter().all(|&value| is_small(builder, value, 2));
                let bias = if are_small { 0 } else { least };
                let [left, right] = [left, right].map(|value| builder.binary_with(Binary::Add, value, bias));
                Rewrite::Done(builder.compare(Comparison { unsigned: false, ..comparison }, left, right))
            }
            (Op::Call(symbol) | Op::Invoke(symbol), &[ref others @ .., last])
                if matches!(builder.function.op(last), Op::Lookup(_))
                    && builder.ty(last) == builder.program.runtime_type() =>
            {
                if self.ignores_context.get(&symbol) != Some(&true) {
                    return Rewrite::Keep;
                }
                let arguments: Arguments = others.iter().copied().chain([builder.null()]).collect();
                Rewrite::Done(builder.emit(op, &arguments, builder.program.prototype(symbol).result))
            }
            _ => Rewrite::Keep,
        }
    }
}

/// Whether the value is certainly not negative, and a `Long` so small that a sum of a few such is not either.
fn is_small(builder: &Builder, value: Value, depth: u32) -> bool {
    let function = &builder.function;
    let is_small_constant = |value| function.integer(value).is_some_and(|it| (0..=u32::MAX.into()).contains(&it));
    match (function.op(value), function.arguments(value)) {
        (Op::Binary(Binary::And), &[_, mask]) => is_small_constant(mask),
        (Op::Binary(Binary::Add), terms) if function.ty(value) == Ty::Long && depth > 0 => {
            terms.iter().all(|&term| is_small(builder, term, depth - 1))
        }
        (Op::Convert(Conversion::To(Scalar::U8 | Scalar::U16)) | Op::ArrayLength(_), _) => true,
        _ => is_small_constant(value),
    }
}

/// The leaf that holds the accessed bytes if the pointer's guess is right, how far into it they start, and the pointer
/// to the struct.
fn expected_leaf(builder: &Builder, scalar: Scalar, at: Pointer) -> Option<(PlacedMember, i64, Pointer)> {
    let function = &builder.function;
    let (Op::Expect(class), &[base, start]) = (function.op(at.base), function.arguments(at.base)) else { return None };
    let split = |offset| match (function.integer(offset), builder.as_binary(offset, Binary::Add)) {
        (Some(constant), _) => (None, constant),
        (_, Some((root, constant))) => (Some(root), constant),
        _ => (Some(offset), 0),
    };
    let ((root, end), (start_root, origin)) = (split(at.offset), split(start));
    let holds = |&placed: &PlacedMember| {
        let inside = end.wrapping_sub(origin).wrapping_sub(placed.offset.into());
        let fits = (0..=i64::from(placed.scalar.size()) - i64::from(scalar.size())).contains(&inside);
        let is_same_plane = (placed.scalar == Scalar::Reference) == (scalar == Scalar::Reference);
        (fits && is_same_plane).then_some((placed, inside, Pointer { base, offset: start }))
    };
    builder.program.object_layout(class).members.iter().find_map(holds).filter(|_| root == start_root)
}

/// The overlay's load and store for the access, and their arguments before any value.
fn general_access(builder: &mut Builder, scalar: Scalar, at: Pointer) -> ((Helper, Helper), Arguments) {
    let [plain, indexed] = Helper::accesses(scalar);
    match builder.split_index(at.offset, scalar) {
        Some((start, index)) => (indexed, [at.base, start, index].as_slice().into()),
        None => (plain, [at.base, at.offset].as_slice().into()),
    }
}

fn load_leaf(builder: &mut Builder, leaf: PlacedMember, at: Pointer) -> Piece {
    Piece {
        offset: 0,
        scalar: leaf.scalar,
        value: builder.call_symbol(Body::LoadLeaf(leaf.member), &[at.base, at.offset]),
    }
}

fn load(builder: &mut Builder, scalar: Scalar, at: Pointer) -> Value {
    let (piece, inside) = match expected_leaf(builder, scalar, at) {
        Some((leaf, inside, at)) => (load_leaf(builder, leaf, at), inside),
        None if let Some(index) = builder.index_in_string(scalar, at) => {
            (Piece { offset: 0, scalar: Scalar::U16, value: builder.helper(Helper::CharOf, &[at.base, index]) }, 0)
        }
        None => {
            let ((helper, _), arguments) = general_access(builder, scalar, at);
            let value = builder.helper(helper, &arguments);
            (Piece { offset: 0, scalar: scalar.element(), value }, 0)
        }
    };
    builder.gather(&[piece], inside, scalar)
}

fn store(builder: &mut Builder, scalar: Scalar, at: Pointer, value: Value) -> Value {
    let Some((leaf, inside, at)) = expected_leaf(builder, scalar, at) else {
        let ((_, helper), mut arguments) = general_access(builder, scalar, at);
        arguments.push(value);
        return builder.helper(helper, &arguments);
    };
    let value = if leaf.scalar.size() > scalar.size() {
        let (old, mask) = (load_leaf(builder, leaf, at), builder.mask_of(0, scalar, 0));
        builder.blend(old, Piece { offset: inside, scalar, value }, mask)
    } else if scalar.size() < 4 {
        value
    } else {
        builder.recast(value, leaf.scalar)
    };
    builder.call_symbol(Body::StoreLeaf(leaf.member), &[at.base, at.offset, value])
}
