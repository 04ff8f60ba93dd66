//! What reflection is asked to keep in so many words: by the option `keep`, and by the annotations that .NET's own
//! trimmer reads.

use cil2jvm_metadata::flags::{access, method};
use cil2jvm_metadata::{ArgumentKind, Primitive, Table, Token};
use cil2jvm_types::{MethodDef, TypeDef};

use crate::api::Role;
use crate::program::Program;

const ANNOTATION: (&str, &str) = ("System.Diagnostics.CodeAnalysis", "DynamicallyAccessedMembersAttribute");

/// A set of `DynamicallyAccessedMemberTypes`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MemberKinds(pub i64);

impl MemberKinds {
    pub const ALL: MemberKinds = MemberKinds(-1);
    pub const METHODS: i64 = 0x8 | 0x10;

    // The bit after each of these is for the members that are not public.
    const PUBLIC_CONSTRUCTORS: i64 = 0x2;
    const PUBLIC_METHODS: i64 = 0x8;
    const PUBLIC_FIELDS: i64 = 0x20;
    const PUBLIC_PROPERTIES: i64 = 0x200;

    pub fn has_field(self, flags: u16) -> bool {
        self.has(Self::PUBLIC_FIELDS, flags)
    }

    pub fn has_method(self, name: &str, flags: u16) -> bool {
        let is_accessor = flags & method::SPECIAL_NAME != 0 && (name.starts_with("get_") || name.starts_with("set_"));
        match name {
            ".ctor" => self.has(Self::PUBLIC_CONSTRUCTORS, flags),
            _ => self.has(Self::PUBLIC_METHODS, flags) || is_accessor && self.has(Self::PUBLIC_PROPERTIES, flags),
        }
    }

    fn has(self, public_kind: i64, flags: u16) -> bool {
        self.0 & public_kind << i64::from(flags & access::MASK != access::PUBLIC) != 0
    }
}

/// A type that `keep` names, with the name of one member unless it means them all.
pub(crate) type Kept = (TypeDef, Option<String>);

impl Program<'_> {
    /// What a method says that it reflects over in the type that is its receiver, or else its parameter.
    pub(super) fn annotation(&self, method: MethodDef, parameter: Option<usize>) -> MemberKinds {
        let (assembly, module) = (method.assembly, self.module(method.assembly));
        let is_wanted = |&row: &u32| {
            Some(usize::from(self.read(assembly, module.param(row)).sequence)) == parameter.map(|it| it + 1)
        };
        let owner = match parameter {
            None => Some(method.token()),
            Some(_) => self.method_row(method).params.find(is_wanted).map(|row| Token::new(Table::Param, row)),
        };
        let kind = ArgumentKind::Primitive(Primitive::I32);
        let kinds = owner.and_then(|owner| self.attribute_argument(assembly, owner, ANNOTATION, kind)?.as_integer());
        // `All` is how an author says "I cannot tell", and obeying it would keep most of the framework.
        MemberKinds(kinds.filter(|&kinds| kinds != MemberKinds::ALL.0).unwrap_or(0))
    }

    /// A pattern is a type's full name, that name's start and `*`, or a type's full name and one of its members.
    pub fn kept_by_option(&self) -> Result<Vec<Kept>, String> {
        let mut kept = Vec::new();
        for pattern in &self.options.keep {
            let before = kept.len();
            let assemblies =
                self.assembly_ids().filter(|&it| matches!(self.role(it), Role::Framework | Role::Dependency));
            for definition in assemblies.flat_map(|assembly| self.definitions(assembly)) {
                let name = self.definition_name(definition);
                let is_under = |start| name.starts_with(start) && self.is_visible(definition);
                if name == *pattern || pattern.strip_suffix('*').is_some_and(is_under) {
                    kept.push((definition, None));
                } else if let Some(member) = pattern.strip_prefix(&name).and_then(|rest| rest.strip_prefix('.'))
                    && self.has_member(definition, member)
                {
                    kept.push((definition, Some(member.into())));
                }
            }
            if kept.len() == before {
                return Err(format!(
                    "keep: neither .NET nor a dependency has a type or member that matches \"{pattern}\""
                ));
            }
        }
        Ok(kept)
    }

    fn has_member(&self, owner: TypeDef, name: &str) -> bool {
        let has_method = |prefix| !self.methods_named(owner, &format!("{prefix}{name}")).is_empty();
        ["", "get_", "set_", "add_"].into_iter().any(has_method) || self.field_named(owner, name).is_some()
    }
}
