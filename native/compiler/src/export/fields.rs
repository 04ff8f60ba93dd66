//! The .NET fields that are Java fields too. The others get accessors.

use cil2jvm_classfile::access::PUBLIC;
use cil2jvm_ir::Class;
use cil2jvm_metadata::flags::field::{INIT_ONLY, LITERAL, SPECIAL_NAME, STATIC};
use cil2jvm_metadata::flags::type_def::{EXPLICIT_LAYOUT, LAYOUT_MASK};
use cil2jvm_types::{FieldDef, Primitive, TypeDef};

use super::declared::{is_accessible, java_access};
use super::java_type::{Crossing, JavaType};
use super::naming::camel_case;
use crate::model::classes::{ClassKey, Lifetime};
use crate::model::names::source_identifier;
use crate::program::Program;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exposure {
    /// A compile-time constant.
    Literal,
    EnumMember,
    /// Any other static field that never changes.
    Computed,
    /// An instance field, whose own JVM field Java uses.
    Stored,
}

pub(super) struct PublicField {
    pub definition: FieldDef,
    pub name: String,
    pub access: u16,
    pub ty: JavaType,
    pub exposure: Exposure,
}

impl Program<'_> {
    pub(super) fn public_fields(&self, owner: TypeDef) -> &[PublicField] {
        self.caches.api.fields.get(owner, || {
            let mut fields = Vec::<PublicField>::new();
            let has_fields = self.is_exported(owner) && (!self.is_opaque(owner) || self.info(owner).is_value_type());
            let mut taken = rustc_hash::FxHashSet::default();
            for base in self.ancestors(self.formal(owner)).skip(1).filter_map(|base| self.definition(base)) {
                taken.extend(self.public_fields(base).iter().map(|field| field.name.clone()));
            }
            let candidates =
                self.fields(owner).filter(|_| has_fields).filter_map(|field| self.public_field(owner, field));
            fields.extend(
                candidates.filter(|field| taken.insert(field.name.clone()) || field.exposure == Exposure::Literal),
            );
            fields
        })
    }

    fn public_field(&self, owner: TypeDef, definition: FieldDef) -> Option<PublicField> {
        let (row, info) = (
            Some(self.field_row(definition)).filter(|row| is_accessible(row.flags) && row.flags & SPECIAL_NAME == 0)?,
            self.info(owner),
        );
        let ty = self.formal_field_type(definition);
        let is_plain = match self.crossing(ty)? {
            Crossing::Primitive(primitive) => !matches!(primitive, Primitive::Bool | Primitive::U16),
            Crossing::Same(_) => !self.is_interface(ty) && self.parts(ty).is_empty(),
            _ => false,
        };
        let has_own_fields = self.is_kept_whole(owner.assembly)
            && info.flags & LAYOUT_MASK != EXPLICIT_LAYOUT
            && !self.needs_view(owner);
        let exposure = match row.flags & (STATIC | INIT_ONLY | LITERAL) {
            flags if flags & LITERAL != 0 => match self.crossing(ty)? {
                Crossing::Enum(enumeration) if enumeration == owner => Exposure::EnumMember,
                Crossing::Primitive(_) | Crossing::Same(Class::STRING) => Exposure::Literal,
                _ => Exposure::Computed,
            },
            flags if flags == STATIC | INIT_ONLY && self.lifetime(definition) == Lifetime::Process => {
                Exposure::Computed
            }
            0 | INIT_ONLY if is_plain && has_own_fields => Exposure::Stored,
            _ => return None,
        };
        let attribute = ("System.Runtime.CompilerServices", "DecimalConstantAttribute");
        let is_constant = row.flags & LITERAL != 0
            || self.has_attribute(definition.assembly, definition.token(), attribute.0, attribute.1);
        let name = if is_constant { source_identifier(row.name) } else { camel_case(row.name) };
        // Converted code uses a stored field from any class, and an interface holds the constants.
        let access = if exposure == Exposure::Literal { java_access(row.flags) } else { PUBLIC };
        let field = PublicField { definition, name, access, ty: self.exported_type(ty)?, exposure };
        (exposure != Exposure::Computed || !info.is_generic()).then_some(field)
    }

    /// The JVM name of an instance field of the class, if Java uses it directly.
    pub fn stored_field_name(&self, class: Class, name: &str) -> Option<&str> {
        let ClassKey::Definition(owner) = *self.class_key(class) else { return None };
        let fields = if self.is_kept_whole(owner.assembly) { self.public_fields(owner) } else { &[] };
        let is_it =
            |field: &&PublicField| field.exposure == Exposure::Stored && self.field_row(field.definition).name == name;
        fields.iter().find(is_it).map(|field| field.name.as_str())
    }
}
