//! The .NET exceptions that users have mapped Java's to.

use cil2jvm_metadata::{Table, Token};
use cil2jvm_types::{ATTRIBUTE_NAMESPACE, AssemblyId, Method};

use crate::build::{Builder, Operand};
use crate::model::symbols::JavaAccess;
use crate::problem::Outcome;
use crate::program::Program;

pub(super) struct Mapping {
    pub assembly: AssemblyId,
    /// A binary name.
    pub java_class: String,
    pub constructor: Method,
}

impl Program<'_> {
    /// Raises an abort for one whose exception cannot be created.
    pub(super) fn exception_mappings(&self) -> Vec<Mapping> {
        let mut mappings = Vec::new();
        for &assembly in self.binders() {
            let module = self.module(assembly);
            for attribute in self.read(assembly, module.custom_attributes(Token::new(Table::Assembly, 1))) {
                if module
                    .attribute_name(&attribute)
                    .is_ok_and(|it| it == (ATTRIBUTE_NAMESPACE, "MapExceptionAttribute"))
                {
                    let (java_class, exception, _) = self.two_texts(assembly, attribute.blob);
                    let constructor = self.exception_constructor(assembly, &exception).unwrap_or_else(|cause| {
                        self.damaged(assembly, format_args!("{java_class} is mapped to {exception}, which {cause}"))
                    });
                    mappings.push(Mapping { assembly, java_class: java_class.replace('/', "."), constructor });
                }
            }
        }
        mappings
    }

    fn exception_constructor(&self, assembly: AssemblyId, name: &str) -> Result<Method, &'static str> {
        let definition = self.find_by_reflection_name(assembly, name).ok_or("is missing")?;
        let (info, core) = (self.info(definition), self.core());
        if info.is_generic()
            || info.is_abstract()
            || !self.ancestors(self.simple(definition)).any(|it| it == core.exception)
        {
            return Err("is not a concrete exception class");
        }
        let constructors = self.methods_named(definition, ".ctor").iter().map(|&found| self.formal_method(found));
        let taking = |wanted: &[_]| constructors.clone().find(|&found| self.signature(found).parameters == wanted);
        let found = taking(&[core.string, core.exception]).or_else(|| taking(&[core.string]));
        found.ok_or("has no constructor that takes a message")
    }
}

impl Builder<'_, '_> {
    /// The overlay's `Jvm.MapException`.
    pub fn map_exception(&mut self, operands: &[Operand]) -> Outcome<Operand> {
        let (program, thrown_class) = (self.program, self.reference(operands[0].clone())?);
        let equals = program.jdk_member(JavaAccess::Virtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
        let (mappings, none) = (program.exception_mappings(), self.null());
        let is_it = |this: &mut Self, mapping: &Mapping| {
            let name = this.string(&mapping.java_class);
            Ok(this.call_symbol(equals.clone(), &[name, thrown_class]))
        };
        let create = |this: &mut Self, &Mapping { constructor, .. }: &Mapping| {
            let count = program.signature(constructor).parameters.len();
            this.construct(constructor, operands[1..=count].to_vec()).and_then(|it| this.reference(it))
        };
        self.first_match(&mappings.iter().collect::<Vec<_>>(), none, is_it, create).map(Operand::Value)
    }
}
