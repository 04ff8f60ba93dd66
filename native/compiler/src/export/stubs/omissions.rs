//! The public members of the user's assemblies that Java does not get, and why.

use cil2jvm_metadata::flags::field::SPECIAL_NAME;
use cil2jvm_types::{Category, Kind, Method, Type, TypeDef};
use rustc_hash::FxHashSet;

use crate::export::declared::is_accessible;
use crate::export::member::Action;
use crate::program::Program;

/// A line for each omission.
pub(super) fn list(program: &Program) -> String {
    let libraries = program.assembly_ids().filter(|&assembly| program.is_library(assembly));
    let mut lines = Vec::new();
    for owner in libraries.flat_map(|it| program.definitions(it)).filter(|&it| program.is_declared_public(it)) {
        let name = program.definition_name(owner);
        match program.load_failure(program.formal(owner)) {
            _ if program.is_exported(owner) => {
                lines.extend(program.omissions(owner).into_iter().map(|member| format!("{name}.{member}\n")))
            }
            Some(reason) => lines.push(format!("{name}: {reason}\n")),
            None => lines.push(format!("{name}: Java has no form for this kind of type\n")),
        }
    }
    lines.sort();
    lines.concat()
}

impl Program<'_> {
    /// Each member, with the reason after a colon.
    pub(super) fn omissions(&self, owner: TypeDef) -> Vec<String> {
        let members = &self.surface(owner).own;
        let methods: FxHashSet<_> = members.iter().filter_map(|it| Some(it.method()?.definition)).collect();
        let mut fields: FxHashSet<_> = self.public_fields(owner).iter().map(|field| field.definition).collect();
        fields.extend(members.iter().filter_map(|member| match member.action {
            Action::Read(field) => Some(field.definition),
            _ => None,
        }));
        let mut omissions = Vec::new();
        for method in self.methods(owner).filter(|it| !methods.contains(it)).map(|it| self.formal_method(it)) {
            if is_accessible(self.method_row(method.definition).flags) && !self.is_superfluous(owner, method) {
                omissions.push(self.method_omission(owner, method));
            }
        }
        for field in self.fields(owner).filter(|field| !fields.contains(field)) {
            let (row, ty) = (self.field_row(field), self.formal_field_type(field));
            if is_accessible(row.flags) && row.flags & SPECIAL_NAME == 0 {
                let reason = self.inexpressible([ty], &self.type_variables(owner, None));
                omissions.push(format!("{}: {}", row.name, reason.as_deref().unwrap_or("its name is taken")));
            }
        }
        omissions
    }

    fn method_omission(&self, owner: TypeDef, method: Method) -> String {
        let (signature, variables) = (self.signature(method), self.type_variables(owner, Some(method)));
        let types = signature.parameters.iter().chain(&signature.result).copied();
        let reason = self.inexpressible(types, &variables).unwrap_or_else(|| {
            match self.is_beyond_java(owner, method) || self.info(owner).category == Category::Delegate {
                true => "Java has no form for this kind of member".into(),
                false => "another member has its Java signature".into(),
            }
        });
        let parameters: Vec<_> = signature.parameters.iter().map(|&ty| self.brief_name(ty, &variables)).collect();
        format!("{}({}): {reason}", self.method_row(method.definition).name, parameters.join(", "))
    }

    fn inexpressible(&self, types: impl IntoIterator<Item = Type>, variables: &[String]) -> Option<String> {
        let ty = types.into_iter().find(|&ty| match *self.kind(ty) {
            Kind::ByRef(target) => self.boxed_type(target).is_none(),
            _ => self.exported_type(ty).is_none(),
        })?;
        let reason = self.load_failure(ty).map(String::from);
        Some(reason.unwrap_or_else(|| format!("Java has no form for {}", self.brief_name(ty, variables))))
    }

    fn brief_name(&self, ty: Type, variables: &[String]) -> String {
        let parts: Vec<_> = self.parts(ty).iter().map(|&part| self.brief_name(part, variables)).collect();
        match *self.kind(ty) {
            Kind::Named(definition, _) => match self.info(definition).name.split('`').next().unwrap_or_default() {
                stem if parts.is_empty() => stem.into(),
                stem => format!("{stem}<{}>", parts.join(", ")),
            },
            Kind::Universal(ref path) => variables.get(usize::from(path.0[0])).cloned().unwrap_or_default(),
            Kind::Vector(_) => parts.concat() + "[]",
            Kind::ByRef(_) => format!("ref {}", parts.concat()),
            Kind::Pointer(_) => parts.concat() + "*",
            _ => self.display(ty),
        }
    }
}
