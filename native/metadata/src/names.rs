//! Tokens and signatures as text, close to the syntax of Partition II but without assembly names.

use crate::error::{Result, beyond_limit};
use crate::limits;
use crate::module::Module;
use crate::signature::{MethodSig, Primitive, TypeSig};
use crate::token::{Table, Token};

impl Module<'_> {
    /// The name of a `TypeDef` or `TypeRef`, as `Namespace.Outer/Inner`.
    pub fn full_type_name(&self, mut token: Token) -> Result<String> {
        let mut nested = String::new();
        for _ in 0..=limits::TYPE_NESTING {
            let (namespace, name) = self.type_name(token)?;
            let dot = if namespace.is_empty() { "" } else { "." };
            let text = format!("{namespace}{dot}{name}{nested}");
            let enclosing = match token.table() {
                Table::TypeDef => self.enclosing_type(token.row())?.map(|row| Token::new(Table::TypeDef, row)),
                _ => Some(self.type_ref(token.row())?.scope).filter(|scope| scope.table() == Table::TypeRef),
            };
            let Some(enclosing) = enclosing else { return Ok(text) };
            (token, nested) = (enclosing, format!("/{text}"));
        }
        Err(beyond_limit("a type nested in itself, or more than", limits::TYPE_NESTING, "deep"))
    }

    /// Any token that an instruction can hold.
    pub fn token_text(&self, token: Token) -> Result<String> {
        let row = token.row();
        match token.table() {
            Table::TypeDef | Table::TypeRef => self.full_type_name(token),
            Table::TypeSpec => self.type_text(&TypeSig::parse_type_spec(self.type_spec(row)?.signature)?),
            Table::Field | Table::MethodDef | Table::MemberRef => self.member_text(token, ""),
            Table::MethodSpec => {
                let spec = self.method_spec(row)?;
                let arguments = self.list_text(&TypeSig::parse_method_spec(spec.instantiation)?)?;
                self.member_text(spec.method, &format!("<{arguments}>"))
            }
            Table::StandAloneSig => self.method_text(&MethodSig::parse(self.stand_alone_sig(row)?.signature)?, ""),
            Table::ModuleRef => Ok(format!("[{}]", self.module_ref(row)?.name)),
            Table::UserString => Ok(format!("{:?}", String::from_utf16_lossy(&self.user_string(token)?))),
            _ => Ok(token.to_string()),
        }
    }

    fn member_text(&self, token: Token, type_arguments: &str) -> Result<String> {
        let row = token.row();
        let type_def = |row| Token::new(Table::TypeDef, row);
        let (mut owner, name, signature) = match token.table() {
            Table::Field => {
                let field = self.field(row)?;
                (type_def(self.field_owner(row)?), field.name, field.signature)
            }
            Table::MethodDef => {
                let method = self.method_def(row)?;
                (type_def(self.method_owner(row)?), method.name, method.signature)
            }
            _ => self.member_ref(row).map(|member| (member.parent, member.name, member.signature))?,
        };
        if owner.table() == Table::MethodDef {
            owner = type_def(self.method_owner(owner.row())?);
        }
        let name = format!("{}::{name}{type_arguments}", self.token_text(owner)?);
        if TypeSig::is_field_signature(signature) {
            Ok(format!("{} {name}", self.type_text(&TypeSig::parse_field(signature)?)?))
        } else {
            self.method_text(&MethodSig::parse(signature)?, &name)
        }
    }

    fn method_text(&self, method: &MethodSig, name: &str) -> Result<String> {
        let instance = if method.has_this { "instance " } else { "" };
        Ok(format!("{instance}{} {name}({})", self.type_text(&method.result)?, self.list_text(&method.parameters)?))
    }

    fn list_text(&self, types: &[TypeSig]) -> Result<String> {
        Ok(types.iter().map(|item| self.type_text(item)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    pub fn type_text(&self, signature: &TypeSig) -> Result<String> {
        // A `TypeSpec` inside a signature stays a number, because it may refer back to this signature.
        let named = |token: &Token| match token.table() {
            Table::TypeSpec => Ok(token.to_string()),
            _ => self.full_type_name(*token),
        };
        Ok(match signature {
            TypeSig::Void => "void".into(),
            TypeSig::Primitive(primitive) => keyword(*primitive).into(),
            TypeSig::String => "string".into(),
            TypeSig::Object => "object".into(),
            TypeSig::TypedByRef => "typedref".into(),
            TypeSig::Class(token) | TypeSig::ValueType(token) => named(token)?,
            TypeSig::Generic { definition, arguments, .. } => {
                format!("{}<{}>", named(definition)?, self.list_text(arguments)?)
            }
            TypeSig::Var(number) => format!("!{number}"),
            TypeSig::MethodVar(number) => format!("!!{number}"),
            TypeSig::SzArray(element) => self.type_text(element)? + "[]",
            TypeSig::Array { element, rank: ..=1 } => self.type_text(element)? + "[...]",
            TypeSig::Array { element, rank } => {
                format!("{}[{}]", self.type_text(element)?, ",".repeat(*rank as usize - 1))
            }
            TypeSig::Pointer(target) => self.type_text(target)? + "*",
            TypeSig::ByRef(target) => self.type_text(target)? + "&",
            TypeSig::FnPtr(method) => format!("method {}", self.method_text(method, "*")?),
            TypeSig::Pinned(inner) => self.type_text(inner)? + " pinned",
            TypeSig::Modified { required, modifier, inner } => {
                let keyword = if *required { "modreq" } else { "modopt" };
                format!("{} {keyword}({})", self.type_text(inner)?, named(modifier)?)
            }
        })
    }
}

fn keyword(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Bool => "bool",
        Primitive::Char => "char",
        Primitive::I8 => "int8",
        Primitive::U8 => "uint8",
        Primitive::I16 => "int16",
        Primitive::U16 => "uint16",
        Primitive::I32 => "int32",
        Primitive::U32 => "uint32",
        Primitive::I64 => "int64",
        Primitive::U64 => "uint64",
        Primitive::F32 => "float32",
        Primitive::F64 => "float64",
        Primitive::ISize => "native int",
        Primitive::USize => "native uint",
    }
}
