//! Guesses the bases of a function's pointer parameters, and tests the guess once on entry.
//!
//! A large struct nearly always has a cell of its own, and a loop over a span nearly always runs over an array of its
//! elements, or a string. Without this each access would test its base, in a helper whose profile all callers share.

use cil2jvm_ir::{Class, Flow, Function, Op, Scalar, Symbol, Terminator, Ty, Value};

use crate::build::Builder;
use crate::model::classes::ClassKey;
use crate::model::objects::MAX_INLINE_LEAVES;
use crate::model::symbols::{BaseList, KnownBase, Offset};
use crate::program::Program;

/// With fewer accesses to a struct outside loops, a copy is not worth its size.
const MIN_ACCESSES: usize = 5;

/// How a function uses one pointer parameter.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The struct that it points to, and the weight of the accesses to it.
    cell: Option<(Class, usize)>,
    /// The memory that a loop steps through.
    elements: Option<Class>,
    is_written: bool,
}

/// The lists of bases that are worth a copy each, the likeliest first.
pub(super) fn guess(program: &Program, function: &Function, flow: &Flow) -> Vec<BaseList> {
    let usages = usages(program, function, flow);
    let base = |(parameter, usage): (usize, &Usage)| match (usage.elements, usage.cell) {
        (Some(class), _) => Some(KnownBase { parameter, class, offset: Offset::MultipleOf(program.unit_of(class)?) }),
        (_, Some((class, MIN_ACCESSES..))) => Some(KnownBase { parameter, class, offset: Offset::Exactly(0) }),
        _ => None,
    };
    let arrays: Vec<_> = usages.iter().enumerate().filter_map(base).collect();
    let as_string = |&base: &KnownBase| {
        let is_text = base.class == program.array_class(Scalar::U16) && !usages[base.parameter].is_written;
        KnownBase { class: if is_text { Class::STRING } else { base.class }, ..base }
    };
    let mut lists = vec![arrays.iter().map(as_string).collect::<Vec<_>>(), arrays];
    lists.dedup();
    lists.into_iter().filter(|list| !list.is_empty()).map(|list| program.base_list(list)).collect()
}

fn usages(program: &Program, function: &Function, flow: &Flow) -> Vec<Usage> {
    let (parameters, in_loop) = (function.parameters(), flow.may_repeat());
    let mut usages = vec![Usage::default(); parameters.len()];
    for &block in &flow.order {
        for &value in &function.blocks[block].instructions {
            let (Op::Load(scalar) | Op::Store(scalar)) = function.op(value) else { continue };
            let base = function.arguments(value)[0];
            let is_pointer = |&[first, second]: &[Value; 2]| {
                first == function.identity(base) && function.ty(first) == Ty::OBJECT && function.ty(second) == Ty::Long
            };
            let Some(index) = parameters.array_windows().position(is_pointer) else { continue };
            let usage = &mut usages[index];
            usage.is_written |= matches!(function.op(value), Op::Store(_));
            match function.op(base) {
                Op::Expect(class) if function.arguments(base)[1] == parameters[index + 1] => {
                    let weight = if in_loop[block] { MIN_ACCESSES } else { 1 };
                    let earlier = usage.cell.filter(|&(known, _)| known == class).map_or(0, |(_, weight)| weight);
                    usage.cell = program.has_own_cell(class).then_some((class, earlier + weight));
                }
                _ if !in_loop[block] => {}
                Op::Expect(class) => {
                    let storage = program.class_type(class).map(|ty| program.layout(ty).storage);
                    usage.elements = usage.elements.or(storage.map(|storage| program.storage_class(storage)));
                }
                // An access at the pointer itself is to one variable, and one that is wider than others reads several.
                _ if function.arguments(value)[1] != parameters[index + 1]
                    && usage.elements.is_none_or(|known| program.unit_of(known) > Some(scalar.size())) =>
                {
                    usage.elements = Some(program.array_class(scalar.element()));
                }
                _ => {}
            }
        }
    }
    usages
}

/// The function that calls the first of `copies` whose bases it is given, or else `general`.
pub(super) fn dispatcher(
    program: &Program,
    original: &Function,
    copies: &[(BaseList, Symbol)],
    general: Symbol,
) -> Function {
    let mut builder = Builder::for_symbol(program, general);
    let mut arguments = builder.function.parameters().to_vec();
    if let Some(context) = arguments.last_mut().filter(|last| builder.function.ty(**last) == program.runtime_type())
        && super::ignores_last_parameter(original)
    {
        *context = builder.null();
    }
    let call = |builder: &mut Builder, callee| {
        let result = builder.append(Op::Call(callee), &arguments, builder.function.result);
        builder.terminate(Terminator::Return(builder.function.result.map(|_| result)));
    };
    for &(bases, copy) in copies {
        let otherwise = builder.new_block();
        for base in program.known_bases(bases) {
            builder.require_base(builder.parameter(base.parameter), base.class, otherwise);
            builder.require_offset(builder.parameter(base.parameter + 1), base.offset, otherwise);
        }
        call(&mut builder, copy);
        builder.block = otherwise;
    }
    call(&mut builder, general);
    builder.function
}

impl Program<'_> {
    /// The size of the elements, for the class of an array's or a string's memory.
    pub fn unit_of(&self, class: Class) -> Option<u32> {
        match self.class_key(class) {
            ClassKey::Blob(_) => Some(8),
            _ if class == Class::STRING => Some(2),
            _ => self.element_of(class).map(|(element, _)| element.size()),
        }
    }

    /// Whether the struct is never spread over the fields of a class.
    fn has_own_cell(&self, class: Class) -> bool {
        self.class_type(class).is_some_and(|ty| {
            self.layout(ty).leaves.len() > MAX_INLINE_LEAVES
                || self.definition(ty).is_some_and(|it| self.is_by_ref_like(it))
        })
    }
}
