//! JSpecify's annotations, from C#'s. They have no elements, so compilers read them without the JSpecify jar.
//!
//! `NullableAttribute` holds a flag for each reference type, generic parameter and generic struct in a type, in
//! preorder, or one flag for all. Without it, the nearest `NullableContextAttribute` gives that one.

use cil2jvm_classfile::{PathStep, TypeAnnotation, TypeTarget};
use cil2jvm_metadata::{Argument, ArgumentKind, AttributeArguments, Primitive, Table, Token};
use cil2jvm_types::{AssemblyId, FieldDef, Kind, MethodDef, Type, TypeDef};

use super::java_type::JavaType;
use super::member::{Action, Member};
use crate::program::Program;

const NULLABLE: &str = "org/jspecify/annotations/Nullable";
const NON_NULL: &str = "org/jspecify/annotations/NonNull";
const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

const NOT_ANNOTATED: i64 = 1;
const ANNOTATED: i64 = 2;

/// The attributes that overrule a type's own flag: on a result, and on an argument.
const RESULT_RULES: &[(&str, Option<&str>)] = &[
    ("MaybeNullAttribute", Some(NULLABLE)),
    ("NotNullAttribute", Some(NON_NULL)),
    ("NotNullIfNotNullAttribute", None),
];
const ARGUMENT_RULES: &[(&str, Option<&str>)] =
    &[("AllowNullAttribute", Some(NULLABLE)), ("DisallowNullAttribute", Some(NON_NULL))];

/// Walks one .NET type beside its Java type.
struct Walk<'w, 'a> {
    program: &'w Program<'a>,
    flags: Vec<i64>,
    next: usize,
    target: TypeTarget,
    found: Vec<TypeAnnotation>,
}

impl Walk<'_, '_> {
    fn flag(&mut self) -> Option<i64> {
        self.next += 1;
        self.flags.get(if self.flags.len() == 1 { 0 } else { self.next - 1 }).copied()
    }

    fn mark(&mut self, java: Option<&JavaType>, path: &[PathStep], name: Option<&str>) {
        if let Some(name) = name.filter(|_| !matches!(java, None | Some(JavaType::Primitive(_)))) {
            self.found.push(TypeAnnotation { target: self.target, path: path.into(), name: name.into() });
        }
    }

    /// `java` is `None` for a part that Java's type does not show.
    fn visit(&mut self, declared: Type, java: Option<&JavaType>, path: &[PathStep]) {
        if let Some(JavaType::Extends(bound)) = java {
            return self.visit(declared, Some(bound), &[path, &[PathStep::Bound]].concat());
        }
        let program = self.program;
        let ty = program.nullable_underlying(declared).unwrap_or(declared);
        let flag = if program.is_value_type(ty) && program.parts(ty).is_empty() { None } else { self.flag() };
        let name = match flag {
            _ if ty != declared => Some(NULLABLE),
            // The default `ImmutableArray` is null.
            _ if program.type_info(ty).is_some_and(|info| info.name == "ImmutableArray`1") => None,
            _ if program.is_value_type(ty) => Some(NON_NULL),
            Some(ANNOTATED) => Some(NULLABLE),
            Some(NOT_ANNOTATED) if !program.is_universal_parameter(ty) => Some(NON_NULL),
            _ => None,
        };
        self.mark(java, path, name);
        for (index, &part) in program.parts(ty).iter().enumerate() {
            let steps = match (java, program.kind(ty)) {
                (Some(JavaType::Array(_)), &Kind::Array(_, rank)) => vec![PathStep::Element; rank as usize],
                (Some(JavaType::Array(_)), _) => vec![PathStep::Element],
                _ => vec![PathStep::Argument(index as u8)],
            };
            let inner = steps.iter().try_fold(java, |java, step| match (java?, step) {
                (JavaType::Array(element), _) => Some(Some(&**element)),
                (JavaType::Class(_, arguments), PathStep::Argument(_)) => Some(arguments.get(index)),
                _ => None,
            });
            self.visit(part, inner.flatten(), &[path, &steps].concat());
        }
    }
}

/// Where a type is written in metadata.
struct Site {
    assembly: AssemblyId,
    /// The row of the parameter or the field.
    token: Option<Token>,
    context: Option<i64>,
    ty: Type,
}

impl Program<'_> {
    pub(super) fn member_nullness(&self, member: &Member) -> Vec<TypeAnnotation> {
        let form = member.shown_form();
        let result = form.result.iter().map(|java| (TypeTarget::Result, java, 0));
        let skipped = usize::from(matches!(member.action, Action::Extend(_)));
        let parameters = form.parameters.iter().enumerate().skip(member.tokens);
        let parameters =
            parameters.map(|(at, java)| (TypeTarget::Parameter(at as u8), java, at - member.tokens + skipped + 1));
        let annotate = |(target, java, sequence)| {
            let site = match (member.action, member.method()) {
                (Action::Read(field) | Action::Write(field), _) => Some(self.field_site(field.definition)),
                (_, method) => self.parameter_site(method?.definition, sequence),
            };
            Some(self.annotate(site?, target, java))
        };
        result.chain(parameters).filter_map(annotate).flatten().collect()
    }

    pub(super) fn field_nullness(&self, field: FieldDef, java: &JavaType) -> Vec<TypeAnnotation> {
        self.annotate(self.field_site(field), TypeTarget::Field, java)
    }

    fn field_site(&self, field: FieldDef) -> Site {
        let (context, ty) = (self.nullable_context(self.field_owner(field), None), self.formal_field_type(field));
        Site { assembly: field.assembly, token: Some(field.token()), context, ty }
    }

    /// The result has the sequence number zero (II.22.33).
    fn parameter_site(&self, method: MethodDef, sequence: usize) -> Option<Site> {
        let (assembly, signature) = (method.assembly, self.signature(self.formal_method(method)));
        let is_it =
            |&row: &u32| usize::from(self.read(assembly, self.module(assembly).param(row)).sequence) == sequence;
        Some(Site {
            assembly,
            token: self.method_row(method).params.find(is_it).map(|row| Token::new(Table::Param, row)),
            context: self.nullable_context(self.method_owner(method), Some(method)),
            ty: sequence.checked_sub(1).map_or(signature.result, |index| signature.parameters.get(index).copied())?,
        })
    }

    fn nullable_context(&self, owner: TypeDef, method: Option<MethodDef>) -> Option<i64> {
        let scopes = method.map(MethodDef::token).into_iter();
        let mut scopes = scopes.chain(self.nesting(owner).into_iter().rev().map(TypeDef::token));
        scopes.find_map(|token| self.nullable_flags(owner.assembly, token, "NullableContextAttribute")?.pop())
    }

    fn nullable_flags(&self, assembly: AssemblyId, token: Token, attribute: &str) -> Option<Vec<i64>> {
        let blob = self.read(assembly, self.module(assembly).find_attribute(token, COMPILER_SERVICES, attribute))?.blob;
        // The prolog, one byte, and a count of named arguments.
        let (byte, has_one) = (ArgumentKind::Primitive(Primitive::U8), blob.len() == 5);
        let kind = if has_one { byte } else { ArgumentKind::Array(Box::new(byte)) };
        match AttributeArguments::parse(blob, &[kind], |_| None).ok()?.fixed.pop()? {
            Argument::Array { values, .. } => values?.iter().map(Argument::as_integer).collect(),
            flag => Some(vec![flag.as_integer()?]),
        }
    }

    fn annotate(&self, site: Site, target: TypeTarget, java: &JavaType) -> Vec<TypeAnnotation> {
        if !self.is_kept_whole(site.assembly) {
            return Vec::new();
        }
        let flags = site.token.and_then(|token| self.nullable_flags(site.assembly, token, "NullableAttribute"));
        let flags = flags.unwrap_or_else(|| Vec::from_iter(site.context));
        let (mut walk, ty) =
            (Walk { program: self, flags, next: 0, target, found: Vec::new() }, self.without_reference(site.ty));
        if let JavaType::Class(class, arguments) = java
            && *class == super::Facade::Holder.class(self)
        {
            walk.mark(Some(java), &[], Some(NON_NULL));
            walk.visit(ty, arguments.first(), &[PathStep::Argument(0)]);
            return walk.found;
        }
        walk.visit(ty, Some(java), &[]);
        let has = |name| {
            site.token.is_some_and(|it| self.has_attribute(site.assembly, it, "System.Diagnostics.CodeAnalysis", name))
        };
        let rules = if matches!(target, TypeTarget::Parameter(_)) { ARGUMENT_RULES } else { RESULT_RULES };
        if let Some(&(_, name)) = rules.iter().find(|(attribute, _)| has(attribute)) {
            walk.found.retain(|annotation| !annotation.path.is_empty());
            walk.mark(Some(java), &[], name);
        }
        walk.found
    }
}
