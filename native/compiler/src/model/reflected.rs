//! The members that reflection can call, and the values in their metadata.

use cil2jvm_metadata::{Argument, ArgumentKind, AttributeArguments, Table, Token};
use cil2jvm_types::{AssemblyId, Callee, FieldDef, Generics, Kind, Method, MethodDef, Type, TypeDef};

use super::classes::{ClassKey, Closure};
use super::runtime::Helper;
use crate::program::Program;

/// Far deeper than any compiler nests the name of a type.
const MAX_NAME_DEPTH: usize = 64;

/// What an invoker calls. There is one for each definition, in the universal shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reflected {
    Method(MethodDef),
    Field(FieldDef),
}

pub(crate) struct Attribute {
    pub constructor: Method,
    pub arguments: AttributeArguments,
}

impl Reflected {
    pub fn owner(self, program: &Program) -> TypeDef {
        match self {
            Reflected::Method(method) => program.method_owner(method),
            Reflected::Field(field) => program.field_owner(field),
        }
    }

    pub fn token(self) -> Token {
        match self {
            Reflected::Method(method) => method.token(),
            Reflected::Field(field) => field.token(),
        }
    }
}

impl Program<'_> {
    /// The class of the delegates of this type that are bound at run time.
    pub fn late_closure_class(&self, delegate: TypeDef) -> cil2jvm_ir::Class {
        let target = self.helper(Helper::CallLate);
        self.class(ClassKey::Closure(Closure { delegate: Some(self.formal(delegate)), target, is_virtual: false }))
    }

    /// The attributes that reflection shows. One whose type or arguments cannot be found is left out.
    pub fn attributes(&self, assembly: AssemblyId, owner: Token) -> Vec<Attribute> {
        let rows = self.read(assembly, self.module(assembly).custom_attributes(owner));
        let read = |row: &cil2jvm_metadata::CustomAttribute| {
            let Ok(Callee::Method(constructor)) = self.resolve_method(assembly, row.constructor, Generics::default())
            else {
                return None;
            };
            if !self.is_kept_whole(assembly) && self.is_for_tools(self.method_owner(constructor.definition)) {
                return None;
            }
            let parameters = self.signature(constructor).parameters.iter();
            let kinds: Vec<_> = parameters.map(|&ty| self.argument_kind(ty)).collect::<Option<_>>()?;
            let underlying = |name: &str| self.primitive(self.parse_type_name(assembly, name)?);
            Some(Attribute { constructor, arguments: AttributeArguments::parse(row.blob, &kinds, underlying).ok()? })
        };
        rows.iter().filter_map(read).collect()
    }

    /// Most of the framework's attributes are annotations for compilers, analysers and debuggers.
    fn is_for_tools(&self, attribute: TypeDef) -> bool {
        let info = self.info(attribute);
        !self.is_visible(attribute)
            || ["System.Diagnostics", "System.Runtime.Versioning"].iter().any(|it| info.namespace.starts_with(it))
            || info.name.starts_with("Nullable")
            || info.name.ends_with("StateMachineAttribute")
    }

    fn argument_kind(&self, ty: Type) -> Option<ArgumentKind> {
        Some(match *self.kind(ty) {
            _ if let Some(primitive) = self.primitive(ty) => ArgumentKind::Primitive(primitive),
            _ if ty == self.core().string => ArgumentKind::String,
            _ if ty == self.core().object => ArgumentKind::Object,
            _ if ty == self.system_type() => ArgumentKind::Type,
            Kind::Vector(element) => ArgumentKind::Array(Box::new(self.argument_kind(element)?)),
            _ => return None,
        })
    }

    fn system_type(&self) -> Type {
        self.simple(self.core_definition("System", "Type"))
    }

    /// The type of an argument that the blob describes itself.
    pub fn type_of_kind(&self, scope: AssemblyId, kind: &ArgumentKind) -> Type {
        match kind {
            ArgumentKind::Primitive(primitive) => self.primitive_type(*primitive),
            ArgumentKind::String => self.core().string,
            ArgumentKind::Type => self.system_type(),
            ArgumentKind::Object => self.core().object,
            ArgumentKind::Enum(name) => self.parse_type_name(scope, name).unwrap_or(self.core().object),
            ArgumentKind::Array(element) => self.intern(Kind::Vector(self.type_of_kind(scope, element))),
        }
    }

    /// The type of the value in a place that is declared as `declared`.
    pub fn type_of_argument(&self, scope: AssemblyId, declared: Type, argument: &Argument) -> Type {
        let kind = match argument {
            _ if declared != self.core().object => return declared,
            Argument::Primitive(constant) => return self.type_of_constant(constant),
            Argument::String(_) => ArgumentKind::String,
            Argument::Type(_) => ArgumentKind::Type,
            Argument::Enum { type_name, .. } => ArgumentKind::Enum(type_name.clone()),
            Argument::Array { element, .. } => ArgumentKind::Array(Box::new(element.clone())),
        };
        self.type_of_kind(scope, &kind)
    }

    pub fn type_of_constant(&self, constant: &cil2jvm_metadata::Constant) -> Type {
        use cil2jvm_metadata::{Constant as C, Primitive as P};
        self.primitive_type(match constant {
            C::Bool(_) => P::Bool,
            C::Char(_) => P::Char,
            C::I8(_) => P::I8,
            C::U8(_) => P::U8,
            C::I16(_) => P::I16,
            C::U16(_) => P::U16,
            C::I32(_) => P::I32,
            C::U32(_) => P::U32,
            C::I64(_) => P::I64,
            C::U64(_) => P::U64,
            C::F32(_) => P::F32,
            C::F64(_) => P::F64,
            C::String(_) => return self.core().string,
            C::Null => return self.core().object,
        })
    }

    /// The type and each of its members, parameters and generic parameters: all that can have attributes.
    pub fn attribute_owners(&self, definition: TypeDef) -> Vec<Token> {
        let (assembly, module) = (definition.assembly, self.module(definition.assembly));
        let rows = |table, rows: std::ops::Range<u32>| rows.map(move |row| Token::new(table, row));
        let mut owners = vec![definition.token()];
        owners.extend(self.methods(definition).map(MethodDef::token));
        let generic = owners.iter().flat_map(|&owner| self.read(assembly, module.generic_params(owner)));
        owners.extend(generic.map(|it| Token::new(Table::GenericParam, it.row)).collect::<Vec<_>>());
        owners.extend(self.methods(definition).flat_map(|method| rows(Table::Param, self.method_row(method).params)));
        owners.extend(self.fields(definition).map(FieldDef::token));
        owners.extend(rows(Table::Property, self.read(assembly, module.properties(definition.row))));
        owners.extend(rows(Table::Event, self.read(assembly, module.events(definition.row))));
        owners
    }

    /// A type by its reflection name, with any generic arguments, suffixes and assembly (II.23.3).
    pub fn parse_type_name(&self, scope: AssemblyId, text: &str) -> Option<Type> {
        self.parse_nested_name(scope, text, 0)
    }

    fn parse_nested_name(&self, scope: AssemblyId, text: &str, depth: usize) -> Option<Type> {
        let parts = split_outside_brackets(text);
        let (name, mut rest) = parts[0].split_at(parts[0].find(['[', '*', '&']).unwrap_or(parts[0].len()));
        let qualified = parts.get(1).map_or_else(|| name.into(), |assembly| format!("{name},{assembly}"));
        let definition = self.find_by_reflection_name(scope, &qualified).filter(|_| depth < MAX_NAME_DEPTH)?;
        let count = self.info(definition).parameters.len();
        let mut ty = if count == 0 { self.simple(definition) } else { self.intern(Kind::Definition(definition)) };
        while !rest.is_empty() {
            let end = if rest.starts_with('[') { closing_bracket(rest)? + 1 } else { rest.ceil_char_boundary(1) };
            let inner = rest.get(1..end.max(2) - 1).unwrap_or("");
            ty = match &rest[..end] {
                "*" => self.intern(Kind::Pointer(ty)),
                "&" => self.intern(Kind::ByRef(ty)),
                "[]" => self.intern(Kind::Vector(ty)),
                _ if end == 1 => return None,
                _ if inner.chars().all(|it| matches!(it, ',' | '*')) => {
                    self.intern(Kind::Array(ty, inner.split(',').count() as u32))
                }
                _ => {
                    let parse = |argument: &str| {
                        let bare = argument.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
                        self.parse_nested_name(scope, bare.unwrap_or(argument), depth + 1)
                    };
                    let arguments: Vec<_> =
                        split_outside_brackets(inner).into_iter().map(parse).collect::<Option<_>>()?;
                    (arguments.len() == count).then(|| self.named(definition, &arguments))?
                }
            };
            rest = &rest[end..];
        }
        Some(ty)
    }
}

/// Each character's position, with how many brackets are open after it.
fn depths(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    text.char_indices().scan(0, |depth, (index, character)| {
        *depth += i32::from(character == '[') - i32::from(character == ']');
        Some((index, character, *depth))
    })
}

fn closing_bracket(text: &str) -> Option<usize> {
    depths(text).find(|&(_, _, depth)| depth == 0).map(|(index, ..)| index)
}

fn split_outside_brackets(text: &str) -> Vec<&str> {
    let commas = depths(text).filter(|&(_, character, depth)| character == ',' && depth == 0).map(|(index, ..)| index);
    let mut start = 0;
    commas.chain([text.len()]).map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim()).collect()
}
