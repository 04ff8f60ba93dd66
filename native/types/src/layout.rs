//! The size of values and the offsets of their fields, as on a 64-bit CLR (II.10.7).
//!
//! The overlay's `Shape` repeats the rules for shapes that first appear at run time; the two must agree.

use cil2jvm_metadata::flags::type_def::{EXPLICIT_LAYOUT, LAYOUT_MASK, SEQUENTIAL_LAYOUT};
use cil2jvm_metadata::{ArgumentKind, Primitive};

use crate::definitions::{FieldDef, TypeDef};
use crate::members::Field;
use crate::types::{Kind, Type};
use crate::world::World;

const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";
const MAX_SCALARS: usize = 8;
const MAX_FIELDS: usize = 64;
const MAX_SIZE: u64 = 1 << 28;

/// The unit of a memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    Reference,
}

impl Scalar {
    pub fn of(primitive: Primitive) -> Scalar {
        match primitive {
            Primitive::Bool | Primitive::I8 => Scalar::I8,
            Primitive::U8 => Scalar::U8,
            Primitive::I16 => Scalar::I16,
            Primitive::Char | Primitive::U16 => Scalar::U16,
            Primitive::I32 | Primitive::U32 => Scalar::I32,
            Primitive::I64 | Primitive::U64 | Primitive::ISize | Primitive::USize => Scalar::I64,
            Primitive::F32 => Scalar::F32,
            Primitive::F64 => Scalar::F64,
        }
    }

    /// The signed integer of at most `size` bytes.
    pub fn integer(size: u32) -> Scalar {
        match size {
            ..2 => Scalar::I8,
            2..4 => Scalar::I16,
            4..8 => Scalar::I32,
            8.. => Scalar::I64,
        }
    }

    /// What arrays hold it as. `stelem.i2` does not say whether it means `char`, `short` or `ushort`, so they share.
    pub fn element(self) -> Scalar {
        match self {
            Scalar::U8 => Scalar::I8,
            Scalar::I16 => Scalar::U16,
            other => other,
        }
    }

    pub fn size(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::F64 | Scalar::Reference => 8,
        }
    }
}

/// One scalar of a value, however deeply its field is nested. References and bits lie in separate planes, so a managed
/// pointer is a reference leaf and an `I64` leaf at one offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub scalar: Scalar,
    /// What a reference leaf is declared to hold.
    pub holds: Option<Type>,
    /// The names of the fields that lead to it.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Few enough leaves to travel one by one.
    Scalars,
    /// Too many for that, but each can still be a field.
    Fields,
    /// A buffer or a very large struct, kept like a one-element array.
    Buffer,
    /// Laid out at run time; only the form is meaningful.
    Dynamic,
}

/// What an array of such values is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    /// No two fields share an element, so that storing one does not rewrite its neighbour.
    pub bits: Option<Scalar>,
    pub references: bool,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub size: u32,
    pub alignment: u32,
    pub form: Form,
    pub storage: Storage,
    /// In order of offset; empty in the last two forms.
    pub leaves: Vec<Leaf>,
    pub fields: Vec<(FieldDef, u32)>,
}

impl Layout {
    fn of_leaves(leaves: &[(Scalar, Option<Type>, &str)], bits: Option<Scalar>) -> Layout {
        let size = leaves[0].0.size();
        Layout {
            size,
            alignment: size,
            form: Form::Scalars,
            storage: Storage { bits, references: leaves[0].0 == Scalar::Reference },
            leaves: (leaves.iter().map(|&(scalar, holds, name)| Leaf { offset: 0, scalar, holds, name: name.into() }))
                .collect(),
            fields: Vec::new(),
        }
    }

    fn dynamic() -> Layout {
        let storage = Storage { bits: None, references: false };
        Layout { size: 0, alignment: 1, form: Form::Dynamic, storage, leaves: Vec::new(), fields: Vec::new() }
    }

    /// Zero for the field of a primitive or an enum.
    pub fn offset_of(&self, field: FieldDef) -> u32 {
        self.fields.iter().find(|(candidate, _)| *candidate == field).map_or(0, |&(_, offset)| offset)
    }
}

impl World<'_> {
    /// The layout of a location of this type.
    pub fn layout(&self, ty: Type) -> &Layout {
        if self.is_reference(ty) {
            return self.layouts.get(ty, || Layout::of_leaves(&[(Scalar::Reference, Some(ty), "")], None));
        }
        let shape = self.shape(ty);
        self.layouts.get(shape, || match (self.kind(shape), self.primitive(shape)) {
            (_, Some(primitive)) => {
                let scalar = Scalar::of(primitive);
                Layout::of_leaves(&[(scalar, None, "")], Some(scalar.element()))
            }
            (Kind::ByRef(_), _) => Layout::of_leaves(
                &[(Scalar::Reference, None, "base"), (Scalar::I64, None, "offset")],
                Some(Scalar::I64),
            ),
            (Kind::Pointer(_) | Kind::FunctionPointer(_), _) => {
                Layout::of_leaves(&[(Scalar::I64, None, "")], Some(Scalar::I64))
            }
            (&Kind::Named(definition, arguments), _) if !self.is_universal_shape(arguments) => {
                self.struct_layout(definition, shape)
            }
            _ => Layout::dynamic(),
        })
    }

    /// The number of elements, if the definition is an inline array.
    pub fn inline_array_length(&self, definition: TypeDef) -> Option<u32> {
        let (attribute, kind) = ((COMPILER_SERVICES, "InlineArrayAttribute"), ArgumentKind::Primitive(Primitive::I32));
        let length = self.attribute_argument(definition.assembly, definition.token(), attribute, kind)?;
        length.as_integer().map(|length| length as u32)
    }

    fn struct_layout(&self, definition: TypeDef, shape: Type) -> Layout {
        let _level = self.descend(definition.assembly, "a value type contains itself");
        let module = self.module(definition.assembly);
        let field_layout = |definition| self.layout(self.field_type(Field { definition, owner: shape }));
        let mut members: Vec<_> = self.instance_fields(definition).map(|field| (field, field_layout(field))).collect();
        if members.iter().any(|(_, member)| member.form == Form::Dynamic) {
            return Layout::dynamic();
        }
        let references = members.iter().any(|(_, member)| member.storage.references);
        let policy = self.info(definition).flags & LAYOUT_MASK;
        let declared = module.class_layout(definition.row);
        let packing =
            declared.filter(|declared| declared.packing != 0 && !references).map_or(8, |it| it.packing.into());
        if policy != EXPLICIT_LAYOUT && (policy != SEQUENTIAL_LAYOUT || references) {
            members.sort_by_key(|(_, member)| std::cmp::Reverse(member.alignment));
        }

        let (mut end, mut alignment, mut fields) = (0u64, 1, Vec::new());
        for &(field, member) in &members {
            let aligned = member.alignment.min(packing);
            let explicit = module.field_offset(field.row).filter(|_| policy == EXPLICIT_LAYOUT);
            let offset = explicit.map_or(end.next_multiple_of(aligned.into()), u64::from);
            if member.storage.references && !offset.is_multiple_of(8) {
                let name = self.display(shape);
                self.damaged(
                    definition.assembly,
                    format_args!("{name} has a reference that is not aligned to 8 bytes"),
                );
            }
            end = end.max(offset + u64::from(member.size));
            alignment = alignment.max(aligned);
            fields.push((field, offset as u32));
        }
        let natural = end.next_multiple_of(alignment.into()).max(1);
        let repeats = self.inline_array_length(definition);
        let size = match declared.map_or(0, |declared| u64::from(declared.size)) {
            0 => natural.saturating_mul(repeats.unwrap_or(1).max(1).into()),
            size if references => size.max(natural).next_multiple_of(8),
            size => size.max(end),
        };
        if size > MAX_SIZE {
            self.damaged(definition.assembly, format_args!("{} is larger than 256 MB", self.display(shape)));
        }

        let storage = Storage { bits: element_of(&members, &fields, size as u32, references), references };
        let mut layout = Layout { size: size as u32, alignment, form: Form::Buffer, storage, leaves: vec![], fields };
        let is_padding = |member: &Layout| member.form == Form::Buffer && member.fields.is_empty();
        let is_padded = size > natural || members.iter().any(|(_, member)| is_padding(member));
        // A declared size around one field, or none, makes a fixed buffer. Around more it keeps them off a cache line.
        let is_buffer = is_padded && members.len() < if policy == EXPLICIT_LAYOUT { 1 } else { 2 };
        if repeats.is_none() && !is_buffer && members.iter().all(|(_, it)| it.form != Form::Buffer || is_padding(it)) {
            self.flatten(&mut layout, &members, is_padded && !references);
        }
        layout
    }

    /// With `fills_gaps`, the bytes that no field covers are data too.
    fn flatten(&self, layout: &mut Layout, members: &[(FieldDef, &Layout)], fills_gaps: bool) {
        if fills_gaps && layout.size as usize > 8 * MAX_FIELDS {
            return;
        }
        let mut leaves = Vec::new();
        for (&(field, member), &(_, offset)) in members.iter().zip(&layout.fields) {
            let outer = self.field_row(field).name;
            leaves.extend(member.leaves.iter().map(|leaf| Leaf {
                offset: offset + leaf.offset,
                name: if leaf.name.is_empty() { outer.into() } else { format!("{outer}${}", leaf.name) },
                ..*leaf
            }));
        }
        let mut leaves = without_overlaps(leaves);
        if fills_gaps {
            leaves = with_gaps_filled(leaves, layout.size);
        }
        if leaves.len() <= MAX_FIELDS {
            layout.form = if leaves.len() <= MAX_SCALARS { Form::Scalars } else { Form::Fields };
            layout.leaves = leaves;
        }
    }
}

/// The widest element that each field starts a new one of, but none wider than any field.
fn element_of(
    members: &[(FieldDef, &Layout)],
    fields: &[(FieldDef, u32)],
    size: u32,
    references: bool,
) -> Option<Scalar> {
    let parts =
        members.iter().zip(fields).filter_map(|((_, member), (_, at))| Some((member.storage.bits?, *member, at)));
    let Some(widest) = parts.clone().map(|(bits, ..)| bits).max_by_key(|bits| bits.size()) else {
        return (!references).then_some(Scalar::I8);
    };
    let starts =
        |(bits, member, &at): (Scalar, &Layout, &u32)| if member.size > bits.size() { at | bits.size() } else { at };
    let unit = 1 << parts.clone().map(starts).fold(size | widest.size(), |all, starts| all | starts).trailing_zeros();
    let is_uniform = widest.size() == unit && parts.into_iter().all(|(bits, ..)| bits == widest);
    Some(if is_uniform { widest } else { Scalar::integer(unit).element() })
}

fn with_gaps_filled(leaves: Vec<Leaf>, size: u32) -> Vec<Leaf> {
    let (mut filled, mut covered) = (Vec::new(), 0);
    for next in leaves.into_iter().map(Some).chain([None]) {
        let end = next.as_ref().map_or(size, |leaf| leaf.offset);
        while covered < end {
            let scalar = Scalar::integer((end - covered).min(1 << (covered | 8).trailing_zeros()));
            filled.push(Leaf { offset: covered, scalar, holds: None, name: "padding".into() });
            covered += scalar.size();
        }
        covered += next.as_ref().map_or(0, |leaf| leaf.scalar.size());
        filled.extend(next);
    }
    filled
}

/// Covers the fields of a union with leaves that do not overlap.
pub fn without_overlaps(mut leaves: Vec<Leaf>) -> Vec<Leaf> {
    let is_bits = |leaf: &Leaf| leaf.scalar != Scalar::Reference;
    leaves.sort_by_key(|leaf| (leaf.offset, is_bits(leaf), std::cmp::Reverse(leaf.scalar.size())));
    let mut result: Vec<Leaf> = Vec::new();
    let mut covered = 0;
    for leaf in leaves {
        let end = leaf.offset + leaf.scalar.size();
        match result.last_mut() {
            Some(last) if !is_bits(&leaf) && !is_bits(last) && last.offset == leaf.offset => last.holds = None,
            _ if !is_bits(&leaf) => result.push(leaf),
            _ if leaf.offset >= covered => {
                covered = end;
                result.push(leaf);
            }
            _ => {
                while covered < end {
                    let scalar = Scalar::integer(end - covered);
                    result.push(Leaf { offset: covered, scalar, ..leaf.clone() });
                    covered += scalar.size();
                }
            }
        }
    }
    result
}
