//! Where the fields of classes, structs and static holders go.
//!
//! A field is spread over one JVM field for each leaf, or holds a cell that its object owns. Placement belongs to the
//! generic definition, so that code of any shape can work on any instance. Each JVM field also has an offset, by which
//! pointers name it.

use cil2jvm_classfile::Name;
use cil2jvm_ir::{Class, Member, Scalar, Ty};
use cil2jvm_metadata::flags::field::{HAS_RVA, LITERAL, STATIC};
use cil2jvm_metadata::flags::type_def::{EXPLICIT_LAYOUT, LAYOUT_MASK};
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, Field, FieldDef, Form, Leaf, Method, Type, TypeDef, without_overlaps};
use rustc_hash::FxHashSet;

use super::classes::{ClassKey, Lifetime};
use super::names::identifier;
use super::runtime::Known;
use crate::program::Program;

pub(crate) const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";

/// A larger struct gets a cell, so that its methods find their fields on the fast path.
pub(crate) const MAX_INLINE_LEAVES: usize = 4;
/// Keeps the root classes' fields apart from a box's, which start at zero.
const ROOT_OFFSET: u32 = 1 << 29;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MemberKey {
    pub owner: Class,
    pub name: Name,
    pub scalar: Scalar,
    pub ty: Ty,
    /// Whether it is set once, before anything reads it.
    pub is_constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Inline,
    Cell,
    /// The field's type is a generic parameter: inline for a reference, and a cell for a value.
    Either,
    /// A buffer in an explicit layout, which shares bytes with another field.
    Overlapped,
}

#[derive(Clone, Copy)]
pub(crate) struct PlacedField {
    pub field: FieldDef,
    pub placement: Placement,
    pub offset: u32,
    /// Absent for a struct without fields.
    pub first: Option<Member>,
}

#[derive(Clone, Copy)]
pub(crate) struct PlacedMember {
    pub member: Member,
    pub offset: u32,
    pub scalar: Scalar,
    /// The first member of the same field.
    pub first: Member,
}

/// What one class adds to its superclass.
#[derive(Default)]
pub(crate) struct ObjectLayout {
    pub fields: Vec<PlacedField>,
    /// In order of offset.
    pub members: Vec<PlacedMember>,
    pub end: u32,
}

impl ObjectLayout {
    pub fn field(&self, field: FieldDef) -> Option<PlacedField> {
        self.fields.binary_search_by_key(&field, |placed| placed.field).ok().map(|index| self.fields[index])
    }

    pub fn first_member(&self, field: FieldDef) -> Option<Member> {
        self.field(field)?.first
    }
}

impl Program<'_> {
    pub fn object_layout(&self, class: Class) -> &ObjectLayout {
        self.caches.object_layouts.get(class, || {
            let is_root = [Known::Managed, Known::ManagedThrowable].iter().any(|&root| self.known_class(root) == class);
            let start = self.super_class(class).map_or(0, |parent| self.object_layout(parent).end) % ROOT_OFFSET;
            match (self.class_key(class), self.class_type(class)) {
                (_, Some(shape)) if self.is_value_type(shape) => self.place_leaves(class, shape),
                (&ClassKey::Definition(definition), _) if is_root => {
                    ObjectLayout { end: 0, ..self.place_fields(class, self.instance_fields(definition), ROOT_OFFSET) }
                }
                (&ClassKey::Definition(definition), _)
                    if self.info(definition).flags & LAYOUT_MASK == EXPLICIT_LAYOUT =>
                {
                    self.place_explicitly(class, definition, start)
                }
                (&ClassKey::Definition(definition), _) => {
                    self.place_fields(class, self.instance_fields(definition), start)
                }
                (&ClassKey::Statics(definition, lifetime), _) => {
                    self.place_fields(class, self.static_fields(definition, lifetime), start)
                }
                _ => ObjectLayout { end: start, ..ObjectLayout::default() },
            }
        })
    }

    fn static_fields(&self, owner: TypeDef, lifetime: Lifetime) -> impl Iterator<Item = FieldDef> {
        self.fields(owner).filter(move |&field| {
            self.field_row(field).flags & (STATIC | LITERAL | HAS_RVA) == STATIC && self.lifetime(field) == lifetime
        })
    }

    pub fn lifetime(&self, field: FieldDef) -> Lifetime {
        let is_per_thread = self.has_attribute(field.assembly, field.token(), "System", "ThreadStaticAttribute");
        if is_per_thread { Lifetime::Thread } else { Lifetime::Process }
    }

    pub fn leaf_type(&self, leaf: &Leaf) -> Ty {
        leaf.holds.map_or(Ty::of(leaf.scalar), |held| Ty::Ref(self.reference_class(held)))
    }

    fn place_leaves(&self, class: Class, shape: Type) -> ObjectLayout {
        let layout = self.layout(shape);
        let mut placer = Placer::new(self, class);
        placer.add("", 0, &layout.leaves, false);
        ObjectLayout { end: layout.size, ..placer.layout }
    }

    fn place_fields(&self, class: Class, fields: impl Iterator<Item = FieldDef>, start: u32) -> ObjectLayout {
        let mut placer = Placer::new(self, class);
        let mut end = start;
        for field in fields {
            let ty = self.formal_field_type(field);
            let placement = match self.is_value_type(ty).then(|| self.layout(ty)) {
                _ if self.is_universal_parameter(ty) => Placement::Either,
                Some(layout) if layout.form != Form::Scalars || layout.leaves.len() > MAX_INLINE_LEAVES => {
                    Placement::Cell
                }
                _ => Placement::Inline,
            };
            let layout = self.layout(if placement == Placement::Inline { ty } else { self.core().object });
            let offset = end.next_multiple_of(layout.alignment);
            end = offset + layout.size;
            let is_constant = placement == Placement::Cell || self.is_set_once(field);
            let first = placer.add(self.field_row(field).name, offset, &layout.leaves, is_constant);
            placer.layout.fields.push(PlacedField { field, placement, offset, first });
        }
        ObjectLayout { end: end.next_multiple_of(8), ..placer.layout }
    }

    /// Other code may change a `readonly` field through a pointer, but the overlay's own says so when none does.
    fn is_set_once(&self, field: FieldDef) -> bool {
        self.is_overlay(field.assembly)
            && self.has_attribute(field.assembly, field.token(), ATTRIBUTE_NAMESPACE, "SetOnceAttribute")
    }

    /// The fields may overlap, so they are the leaves of one union. Those that have no leaves get cells after it.
    fn place_explicitly(&self, class: Class, definition: TypeDef, start: u32) -> ObjectLayout {
        let locate = |field: FieldDef| {
            let (offset, layout) = (
                self.module(field.assembly).field_offset(field.row).unwrap_or(0),
                self.layout(self.formal_field_type(field)),
            );
            (field, offset.min(ROOT_OFFSET / 2), layout)
        };
        let fields: Vec<_> = self.instance_fields(definition).map(locate).collect();
        let shifted = |offset: u32, leaf: &Leaf| Leaf { offset: offset + leaf.offset, ..leaf.clone() };
        let leaves =
            fields.iter().flat_map(|&(_, offset, layout)| layout.leaves.iter().map(move |leaf| shifted(offset, leaf)));
        let mut placer = Placer::new(self, class);
        let union = placer.add("", start, &without_overlaps(leaves.collect()), false);
        let mut end = start
            + fields.iter().map(|&(_, offset, layout)| offset + layout.size).max().unwrap_or(0).next_multiple_of(8);
        for &(field, offset, layout) in &fields {
            let overlaps = fields
                .iter()
                .any(|&(other, at, its)| other != field && at < offset + layout.size && offset < at + its.size);
            let mut placed = PlacedField { field, placement: Placement::Inline, offset: start + offset, first: union };
            if !matches!(layout.form, Form::Scalars | Form::Fields) {
                let first = placer.add(self.field_row(field).name, end, &self.layout(self.core().object).leaves, true);
                placed = PlacedField {
                    field,
                    placement: if overlaps { Placement::Overlapped } else { Placement::Cell },
                    offset: end,
                    first,
                };
                end += 8;
            }
            placer.layout.fields.push(placed);
        }
        ObjectLayout { end, ..placer.layout }
    }

    /// The fields that hold cells in an instance of `class` whose type has the given shape.
    pub fn owned_cells(&self, class: Class, shape: Type) -> Vec<(Member, Type)> {
        let mut cells = Vec::new();
        for placed in self.lineage(class).flat_map(|level| &self.object_layout(level).fields) {
            if let (Placement::Cell | Placement::Either, Some(member)) = (placed.placement, placed.first) {
                let owner = self.ancestor(shape, self.field_owner(placed.field)).unwrap_or(shape);
                let ty = self.field_type(Field { definition: placed.field, owner });
                cells.extend((!self.is_reference(ty)).then_some((member, ty)));
            }
        }
        cells
    }

    /// Whether a new instance needs more than its own JVM object.
    pub fn needs_allocator(&self, class: Class, shape: Type) -> bool {
        self.super_class(class) == Some(self.known_class(Known::BufferBox))
            || !self.owned_cells(class, shape).is_empty()
            || self.finalizer(class, shape).is_some()
    }

    /// The override of `Object.Finalize` for an instance of the class, unless it does nothing.
    pub fn finalizer(&self, class: Class, shape: Type) -> Option<Method> {
        const RETURN: u8 = 0x2A;
        let object = self.definition(self.core().object)?;
        let names_one = |base| {
            self.definition(base).is_some_and(|it| it != object && !self.methods_named(it, "Finalize").is_empty())
        };
        if self.class_type(class).is_none() || self.is_value_type(shape) || !self.ancestors(shape).any(names_one) {
            return None;
        }
        let found = self.resolve_virtual(shape, self.formal_method(self.required_method(object, "Finalize")))?;
        let code = self.patch(found.definition).unwrap_or(found.definition);
        let body = self.module(code.assembly).method_body(self.method_row(code).rva).ok()?;
        (body.code != [RETURN]).then(|| self.method_shape(found))
    }

    pub fn static_constructor(&self, owner: Type) -> Option<Method> {
        let found = self.methods_named(self.definition(owner)?, ".cctor").first()?;
        Some(self.member(owner, *found, &[]))
    }

    /// The static field that holds the result of a `[Constant]` method.
    pub fn constant_field(&self, method: Method) -> Member {
        let ty = self.signature(method).result.and_then(|ty| self.result_type(ty)).unwrap_or(Ty::OBJECT);
        let owner = self.class(ClassKey::Constant(method.definition));
        self.intern_member(MemberKey { owner, name: "$value".into(), scalar: Scalar::Reference, ty, is_constant: true })
    }

    /// The static field that holds a field's `VarHandle`.
    pub fn field_handle(&self, field: Member) -> Member {
        let (owner, ty) = (self.class(ClassKey::Handle(field)), Ty::Ref(self.java_class(VAR_HANDLE)));
        self.intern_member(MemberKey {
            owner,
            name: "$handle".into(),
            scalar: Scalar::Reference,
            ty,
            is_constant: true,
        })
    }

    /// The static field that holds the one instance of a holder that is not generic.
    pub fn holder_instance(&self, class: Class) -> Member {
        let key = MemberKey {
            owner: class,
            name: "$instance".into(),
            scalar: Scalar::Reference,
            ty: Ty::Ref(class),
            is_constant: true,
        };
        self.intern_member(key)
    }
}

struct Placer<'p, 'a> {
    program: &'p Program<'a>,
    class: Class,
    names: FxHashSet<String>,
    layout: ObjectLayout,
}

impl<'p, 'a> Placer<'p, 'a> {
    fn new(program: &'p Program<'a>, class: Class) -> Self {
        Placer { program, class, names: FxHashSet::default(), layout: ObjectLayout::default() }
    }

    fn add(&mut self, field_name: &str, offset: u32, leaves: &[Leaf], is_constant: bool) -> Option<Member> {
        let mut first = None;
        for leaf in leaves {
            let offset = offset + leaf.offset;
            let separator = if field_name.is_empty() || leaf.name.is_empty() { "" } else { "$" };
            // The leading `$` keeps it apart from a Java-facing field. Atomics find a field by name, so the offset
            // keeps it apart from an inherited one.
            let mut name = format!("${}{separator}{}${offset}", identifier(field_name), identifier(&leaf.name));
            let whole = format!("{field_name}{}", leaf.name);
            name = self.program.stored_field_name(self.class, &whole).map_or(name, Into::into);
            while !self.names.insert(name.clone()) {
                name.push('$');
            }
            let key = MemberKey {
                owner: self.class,
                name: name.into(),
                scalar: leaf.scalar,
                ty: self.program.leaf_type(leaf),
                is_constant,
            };
            let member = self.program.intern_member(key);
            self.layout.members.push(PlacedMember {
                member,
                offset,
                scalar: leaf.scalar,
                first: *first.get_or_insert(member),
            });
        }
        first
    }
}
