//! Names for people, and canonical names that are the same in every run.

use std::fmt::Write;

use crate::definitions::{MethodDef, TypeDef};
use crate::members::Method;
use crate::types::{Kind, Path, Type};
use crate::world::World;

impl World<'_> {
    /// The definition and those that enclose it, outermost first.
    pub fn nesting(&self, definition: TypeDef) -> Vec<TypeDef> {
        let _level = self.descend(definition.assembly, "a type is nested in itself");
        let mut chain = self.info(definition).enclosing.map_or_else(Vec::new, |enclosing| self.nesting(enclosing));
        chain.push(definition);
        chain
    }

    /// `Namespace.Outer+Inner`, as reflection spells it.
    pub fn definition_name(&self, definition: TypeDef) -> String {
        let chain = self.nesting(definition);
        let names: Vec<_> = chain.iter().map(|&level| self.info(level).name).collect();
        match self.info(chain[0]).namespace {
            "" => names.join("+"),
            namespace => format!("{namespace}.{}", names.join("+")),
        }
    }

    pub fn display(&self, ty: Type) -> String {
        self.spell(ty, &|text, definition| text.push_str(&self.definition_name(definition)))
    }

    /// Differs for different types, even from assemblies that use the same names.
    pub fn canonical_name(&self, ty: Type) -> String {
        self.spell(ty, &|text, definition| {
            let _ = write!(text, "{}:{}", self.assembly_name(definition.assembly), definition.row);
        })
    }

    /// `Namespace.Type.Method`.
    pub fn method_name(&self, method: MethodDef) -> String {
        format!("{}.{}", self.definition_name(self.method_owner(method)), self.method_row(method).name)
    }

    pub fn display_method(&self, method: Method) -> String {
        let arguments: Vec<_> = self.items(method.arguments).iter().map(|&ty| self.display(ty)).collect();
        match self.method_name(method.definition) {
            name if arguments.is_empty() => name,
            name => format!("{name}<{}>", arguments.join(",")),
        }
    }

    pub fn canonical_method_name(&self, method: Method) -> String {
        self.canonical_name(self.intern(Kind::MethodContext(method.definition, method.arguments)))
    }

    fn spell(&self, ty: Type, name: &dyn Fn(&mut String, TypeDef)) -> String {
        let mut text = String::new();
        self.spell_into(&mut text, ty, name);
        text
    }

    fn spell_into(&self, text: &mut String, ty: Type, name: &dyn Fn(&mut String, TypeDef)) {
        let steps = |path: &Path| path.0.iter().map(u16::to_string).collect::<Vec<_>>().join(".");
        let (open, close) = match self.kind(ty) {
            Kind::Named(definition, _) | Kind::Definition(definition) => {
                name(text, *definition);
                ("<", ">".into())
            }
            Kind::MethodContext(method, _) => {
                name(text, self.method_owner(*method));
                let _ = write!(text, ".{}", method.row);
                ("<", ">".into())
            }
            Kind::Vector(_) => ("", "[]".into()),
            Kind::Array(_, 1) => ("", "[*]".into()),
            Kind::Array(_, rank) => ("", format!("[{}]", ",".repeat((*rank as usize).saturating_sub(1)))),
            Kind::Pointer(_) => ("", "*".into()),
            Kind::ByRef(_) => ("", "&".into()),
            Kind::FunctionPointer(_) => ("delegate*<", ">".into()),
            Kind::Shared(path) => return text.push_str(&format!("!{}", steps(path))),
            Kind::Universal(path) => return text.push_str(&format!("?{}", steps(path))),
            Kind::Placeholder(index) => return text.push_str(&format!("!!{index}")),
            Kind::Missing(reason) => return text.push_str(&format!("({reason})")),
        };
        for (index, &part) in self.parts(ty).iter().enumerate() {
            text.push_str(if index == 0 { open } else { "," });
            self.spell_into(text, part, name);
        }
        if !self.parts(ty).is_empty() {
            text.push_str(&close);
        }
    }
}
