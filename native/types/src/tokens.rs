//! Resolves the tokens and signatures of one assembly to types and members of any.

use cil2jvm_metadata::{MethodSig, Table, Token, TypeSig};

use crate::definitions::{FieldDef, MethodDef, TypeDef};
use crate::members::{Field, Method};
use crate::types::{Kind, Type};
use crate::world::{AssemblyId, World};

/// What `!n` and `!!n` mean.
#[derive(Clone, Copy, Default)]
pub struct Generics<'t> {
    pub class: &'t [Type],
    pub method: &'t [Type],
}

/// What a method token names.
#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    Method(Method),
    /// One of the methods that the runtime gives each array type (II.14.2), with its number of parameters.
    OfArray(Type, &'a str, usize),
}

/// A member, with its declaring type in terms of the formal parameters of the type it was looked up in.
#[derive(Clone, Copy)]
pub(crate) enum Reference {
    Method(Type, MethodDef),
    Field(Field),
}

impl<'a> World<'a> {
    pub fn resolve_definition(&self, assembly: AssemblyId, token: Token) -> Result<TypeDef, String> {
        match (token.table(), self.assembly(assembly).type_references.get(token.row() as usize)) {
            (Table::TypeDef, _) => Ok(self.replacement(TypeDef { assembly, row: token.row() })),
            (Table::TypeRef, Some(cell)) => match cell.get() {
                Some(known) => known.clone(),
                None => {
                    let found = self.follow_reference(assembly, token.row());
                    cell.get_or_init(|| found).clone()
                }
            },
            _ => self.damaged(assembly, format_args!("the token {token} is not a type")),
        }
    }

    fn follow_reference(&self, assembly: AssemblyId, row: u32) -> Result<TypeDef, String> {
        let _level = self.descend(assembly, "a type reference is nested in itself");
        let module = self.module(assembly);
        let reference = self.read(assembly, module.type_ref(row));
        let full_name = || self.read(assembly, module.full_type_name(Token::new(Table::TypeRef, row)));
        let scope = match reference.scope.table() {
            Table::TypeRef => {
                let enclosing = self.resolve_definition(assembly, reference.scope)?;
                let nested = self.find_nested(enclosing, reference.namespace, reference.name);
                return nested.ok_or_else(|| format!("the type {} does not exist", full_name()));
            }
            Table::AssemblyRef => {
                let name = self.read(assembly, module.assembly_ref(reference.scope.row())).name;
                let found = self.find_assembly(name);
                found.ok_or_else(|| format!("the assembly {name}, which defines {}, was not found", full_name()))?
            }
            _ => assembly,
        };
        self.find_type(scope, reference.namespace, reference.name)
            .ok_or_else(|| format!("the assembly {} does not define {}", self.assembly_name(scope), full_name()))
    }

    pub fn resolve_type(&self, assembly: AssemblyId, token: Token, generics: Generics) -> Type {
        if token.table() == Table::TypeSpec {
            let _level = self.descend(assembly, "a type specification contains itself");
            let specification = self.read(assembly, self.module(assembly).type_spec(token.row()));
            let parsed = self.read(assembly, TypeSig::parse_type_spec(specification.signature));
            return self.resolve_type_signature(assembly, &parsed, generics);
        }
        match self.resolve_definition(assembly, token) {
            Ok(definition) if self.info(definition).is_generic() => self.intern(Kind::Definition(definition)),
            Ok(definition) => self.simple(definition),
            Err(reason) => self.intern(Kind::Missing(reason)),
        }
    }

    pub fn resolve_type_signature(&self, assembly: AssemblyId, signature: &TypeSig, generics: Generics) -> Type {
        let resolve = |inner| self.resolve_type_signature(assembly, inner, generics);
        let argument = |arguments: &[Type], index: u32| match arguments.get(index as usize) {
            Some(&argument) => argument,
            None => self.damaged(assembly, "a signature uses a generic parameter that is not declared"),
        };
        match signature {
            TypeSig::Void => self.core().void,
            TypeSig::Primitive(primitive) => self.primitive_type(*primitive),
            TypeSig::String => self.core().string,
            TypeSig::Object => self.core().object,
            TypeSig::TypedByRef => self.core().typed_reference,
            TypeSig::Class(token) | TypeSig::ValueType(token) => self.resolve_type(assembly, *token, generics),
            TypeSig::Generic { definition, arguments, .. } => match self.resolve_definition(assembly, *definition) {
                Ok(definition) if self.info(definition).parameters.len() == arguments.len() => {
                    self.named(definition, &arguments.iter().map(resolve).collect::<Vec<_>>())
                }
                Ok(_) => self.damaged(assembly, "a generic type has the wrong number of arguments"),
                Err(reason) => self.intern(Kind::Missing(reason)),
            },
            TypeSig::Var(index) => argument(generics.class, *index),
            TypeSig::MethodVar(index) => argument(generics.method, *index),
            TypeSig::SzArray(element) => self.intern(Kind::Vector(resolve(element))),
            TypeSig::Array { element, rank } => self.intern(Kind::Array(resolve(element), *rank)),
            TypeSig::Pointer(target) => self.intern(Kind::Pointer(resolve(target))),
            TypeSig::ByRef(target) => self.intern(Kind::ByRef(resolve(target))),
            TypeSig::FnPtr(method) => {
                let receiver = (method.has_this && !method.explicit_this).then(|| self.core().object);
                let parameters = receiver.into_iter().chain(method.parameters.iter().map(resolve));
                let types: Vec<_> = [resolve(&method.result)].into_iter().chain(parameters).collect();
                self.intern(Kind::FunctionPointer(self.list(&types)))
            }
            TypeSig::Pinned(inner) | TypeSig::Modified { inner, .. } => resolve(inner),
        }
    }

    /// The error says why the method cannot be found.
    pub fn resolve_method(&self, assembly: AssemblyId, token: Token, generics: Generics) -> Result<Callee<'a>, String> {
        let module = self.module(assembly);
        let (token, own) = if token.table() == Table::MethodSpec {
            let specification = self.read(assembly, module.method_spec(token.row()));
            let parsed = self.read(assembly, TypeSig::parse_method_spec(specification.instantiation));
            (
                specification.method,
                parsed.iter().map(|ty| self.resolve_type_signature(assembly, ty, generics)).collect(),
            )
        } else {
            (token, Vec::new())
        };
        self.instantiate_method(assembly, token, generics, &own)
    }

    /// A generic method, or a method of a generic type, that `ldtoken` names without arguments; and its owner.
    pub fn resolve_open_method(
        &self,
        assembly: AssemblyId,
        token: Token,
        generics: Generics,
    ) -> Option<(Type, MethodDef)> {
        let names_definition = match token.table() {
            Table::MethodDef => true,
            Table::MemberRef => {
                self.read(assembly, self.module(assembly).member_ref(token.row())).parent.table() != Table::TypeSpec
            }
            _ => return None,
        };
        let row @ (parent, ..) = self.member_row(assembly, token, generics);
        let Reference::Method(owner, method) = self.find_member(assembly, token, row).ok()? else { return None };
        let definition = self.method_owner(method);
        if names_definition && self.info(definition).is_generic() {
            return Some((self.intern(Kind::Definition(definition)), method));
        }
        (self.method_arity(method) > 0).then(|| (self.substitute(owner, self.parts(parent)), method))
    }

    pub(crate) fn instantiate_method(
        &self,
        assembly: AssemblyId,
        token: Token,
        generics: Generics,
        own: &[Type],
    ) -> Result<Callee<'a>, String> {
        let (parent, name, signature) = self.member_row(assembly, token, generics);
        if matches!(self.kind(parent), Kind::Vector(_) | Kind::Array(..)) {
            return Ok(Callee::OfArray(
                parent,
                name,
                self.read(assembly, MethodSig::parse(signature)).parameters.len(),
            ));
        }
        match self.find_member(assembly, token, (parent, name, signature))? {
            Reference::Method(owner, definition) if self.method_arity(definition) == own.len() => {
                Ok(Callee::Method(self.member(self.substitute(owner, self.parts(parent)), definition, own)))
            }
            _ => Err(format!("{}.{name} is not a method with {} generic parameters", self.display(parent), own.len())),
        }
    }

    pub fn resolve_field(&self, assembly: AssemblyId, token: Token, generics: Generics) -> Result<Field, String> {
        let row @ (parent, name, _) = self.member_row(assembly, token, generics);
        match self.find_member(assembly, token, row)? {
            Reference::Field(field) => Ok(Field { owner: self.substitute(field.owner, self.parts(parent)), ..field }),
            Reference::Method(..) => Err(format!("{}.{name} is not a field", self.display(parent))),
        }
    }

    pub fn is_field_token(&self, assembly: AssemblyId, token: Token) -> bool {
        let signature = || self.read(assembly, self.module(assembly).member_ref(token.row())).signature;
        token.table() == Table::Field || token.table() == Table::MemberRef && TypeSig::is_field_signature(signature())
    }

    /// The type that a member token looks in, and the name and signature that it looks for.
    fn member_row(&self, assembly: AssemblyId, token: Token, generics: Generics) -> (Type, &'a str, &'a [u8]) {
        let own = |definition| {
            let formal = self.formal(self.replacement(definition));
            if self.is_open(formal) { self.substitute(formal, generics.class) } else { formal }
        };
        match token.table() {
            Table::MethodDef => {
                let method = MethodDef { assembly, row: token.row() };
                let row = self.method_row(method);
                (own(self.method_owner(method)), row.name, row.signature)
            }
            Table::Field => {
                let field = FieldDef { assembly, row: token.row() };
                let row = self.field_row(field);
                (own(self.field_owner(field)), row.name, row.signature)
            }
            Table::MemberRef => {
                let row = self.read(assembly, self.module(assembly).member_ref(token.row()));
                let parent = match row.parent.table() {
                    Table::MethodDef => self.member_row(assembly, row.parent, generics).0,
                    Table::ModuleRef => self.intern(Kind::Missing("multi-module assemblies are not supported".into())),
                    _ => self.resolve_type(assembly, row.parent, generics),
                };
                match self.kind(parent) {
                    Kind::Definition(definition) => (self.formal(*definition), row.name, row.signature),
                    _ => (parent, row.name, row.signature),
                }
            }
            _ => self.damaged(assembly, format_args!("the token {token} is not a member")),
        }
    }

    fn find_member(&self, assembly: AssemblyId, token: Token, row: (Type, &str, &[u8])) -> Result<Reference, String> {
        let (parent, name, signature) = row;
        let Some(definition) = self.definition(parent) else {
            return Err(self.missing_part(parent).unwrap_or("a member of a generic parameter is named").into());
        };
        let search = || {
            let (formal, row) = (self.formal(definition), token.row());
            let found = match token.table() {
                Table::MethodDef if definition == self.method_owner(MethodDef { assembly, row }) => {
                    Some(Reference::Method(formal, MethodDef { assembly, row }))
                }
                Table::Field if definition == self.field_owner(FieldDef { assembly, row }) => {
                    Some(Reference::Field(Field { definition: FieldDef { assembly, row }, owner: formal }))
                }
                _ if TypeSig::is_field_signature(signature) => self.search_field(assembly, formal, name, signature),
                _ => self.search_method(assembly, formal, name, signature),
            };
            found
                .ok_or_else(|| format!("{} has no member {name} with that signature", self.definition_name(definition)))
        };
        self.references.get((assembly, token.raw()), search).clone()
    }

    fn search_field(&self, assembly: AssemblyId, formal: Type, name: &str, signature: &[u8]) -> Option<Reference> {
        let parsed = self.read(assembly, TypeSig::parse_field(signature));
        let wanted =
            self.resolve_type_signature(assembly, &parsed, Generics { class: self.parts(formal), method: &[] });
        self.ancestors(formal).find_map(|owner| {
            let mut fields = self.fields(self.definition(owner)?).map(|definition| Field { definition, owner });
            fields
                .find(|&field| self.field_row(field.definition).name == name && self.field_type(field) == wanted)
                .map(Reference::Field)
        })
    }

    fn search_method(&self, assembly: AssemblyId, formal: Type, name: &str, signature: &[u8]) -> Option<Reference> {
        let parsed = self.read(assembly, MethodSig::parse(signature));
        let method = self.placeholders(parsed.generic_count.min(u16::MAX.into()) as usize);
        let wanted = self.resolve_signature(assembly, &parsed, Generics { class: self.parts(formal), method: &method });
        // Constructors are not inherited.
        let levels = if name == ".ctor" { 1 } else { usize::MAX };
        self.ancestors(formal).take(levels).find_map(|owner| {
            Some(Reference::Method(owner, self.declared_method(owner, name, method.len(), &wanted, |_| true)?))
        })
    }
}
