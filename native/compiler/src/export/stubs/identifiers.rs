//! The ID strings by which an XML documentation file names members (ECMA-334, annex D.4.2).

use cil2jvm_metadata::{Table, Token};
use cil2jvm_types::{FieldDef, Kind, MethodDef, Type, TypeDef};

use crate::program::Program;

impl Program<'_> {
    pub(super) fn type_id(&self, definition: TypeDef) -> String {
        format!("T:{}", self.dotted_name(definition))
    }

    pub(super) fn field_id(&self, field: FieldDef) -> String {
        format!("F:{}.{}", self.dotted_name(self.field_owner(field)), self.field_row(field).name)
    }

    /// An accessor is documented as its property or event.
    pub(super) fn method_id(&self, method: MethodDef) -> String {
        let (owner, row) = (self.method_owner(method), self.method_row(method));
        let signature = self.signature(self.formal_method(method));
        let spell = |&ty: &Type| self.type_reference(ty, self.info(owner).parameters.len());
        let mut parameters: Vec<_> = signature.parameters.iter().map(spell).collect();
        let (kind, name) = match (self.accessed_member(method), self.method_arity(method)) {
            (Some((kind, name)), _) => {
                parameters.truncate(parameters.len().saturating_sub(signature.result.is_none().into()));
                (kind, name.into())
            }
            (None, 0) => ('M', row.name.replace('.', "#")),
            (None, arity) => ('M', format!("{}``{arity}", row.name)),
        };
        let parameters = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(",")) };
        let result = signature.result.filter(|_| matches!(row.name, "op_Implicit" | "op_Explicit"));
        let result = result.map(|ty| format!("~{}", spell(&ty))).unwrap_or_default();
        format!("{kind}:{}.{name}{parameters}{result}", self.dotted_name(owner))
    }

    fn accessed_member(&self, method: MethodDef) -> Option<(char, &str)> {
        let (assembly, module, owner) = (method.assembly, self.module(method.assembly), self.method_owner(method).row);
        let has_it = |table, row| {
            self.read(assembly, module.accessors(Token::new(table, row))).iter().any(|it| it.method == method.row)
        };
        match self.method_row(method).name.split_once('_')?.0 {
            "get" | "set" => {
                let row = self.read(assembly, module.properties(owner)).find(|&row| has_it(Table::Property, row))?;
                Some(('P', self.read(assembly, module.property(row)).name))
            }
            "add" | "remove" => {
                let row = self.read(assembly, module.events(owner)).find(|&row| has_it(Table::Event, row))?;
                Some(('E', self.read(assembly, module.event(row)).name))
            }
            _ => None,
        }
    }

    fn dotted_name(&self, definition: TypeDef) -> String {
        self.definition_name(definition).replace('+', ".")
    }

    /// A method's generic parameters come after the `class_arity` of its type.
    fn type_reference(&self, ty: Type, class_arity: usize) -> String {
        let mut parts = self.parts(ty).iter().map(|&part| self.type_reference(part, class_arity));
        match *self.kind(ty) {
            Kind::Named(definition, _) => {
                let instantiate = |level: &str| match level.split_once('`') {
                    Some((stem, arity)) => {
                        let arguments: Vec<_> = parts.by_ref().take(arity.parse().unwrap_or(0)).collect();
                        format!("{stem}{{{}}}", arguments.join(","))
                    }
                    None => level.into(),
                };
                self.definition_name(definition).split('+').map(instantiate).collect::<Vec<_>>().join(".")
            }
            Kind::Universal(ref path) => match usize::from(path.0[0]) {
                index if index < class_arity => format!("`{index}"),
                index => format!("``{}", index - class_arity),
            },
            Kind::Vector(_) => parts.collect::<String>() + "[]",
            Kind::Array(_, rank) => format!("{}[{}]", parts.collect::<String>(), vec!["0:"; rank as usize].join(",")),
            Kind::ByRef(_) => parts.collect::<String>() + "@",
            Kind::Pointer(_) => parts.collect::<String>() + "*",
            _ => String::new(),
        }
    }
}
