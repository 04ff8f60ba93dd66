//! The arguments of custom attributes (II.23.3).

use std::sync::Arc;

use crate::constant::Constant;
use crate::cursor::Cursor;
use crate::error::{Error, Result, damaged};
use crate::signature::{Primitive, element};

const PROLOG: u16 = 1;
const NULL_STRING: u8 = 0xFF;
const NULL_ARRAY: u32 = u32::MAX;
const MAX_NESTING: u32 = 32;

/// The declared type of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    /// Also serves for a constructor's enum parameter whose underlying type the caller knows.
    Primitive(Primitive),
    String,
    /// `System.Type`.
    Type,
    /// `object`: the blob says what the value is.
    Object,
    /// An enum, by its reflection name.
    Enum(Arc<str>),
    Array(Box<ArgumentKind>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Primitive(Constant),
    String(Option<String>),
    /// A type, by its reflection name.
    Type(Option<String>),
    Enum {
        type_name: Arc<str>,
        value: Constant,
    },
    Array {
        element: ArgumentKind,
        values: Option<Vec<Argument>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedArgument {
    /// A field, or else a property.
    pub is_field: bool,
    pub name: String,
    pub kind: ArgumentKind,
    pub value: Argument,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeArguments {
    pub fixed: Vec<Argument>,
    pub named: Vec<NamedArgument>,
}

impl AttributeArguments {
    /// `underlying_type` is asked about each enum, by reflection name, because the blob does not give its size.
    pub fn parse(
        blob: &[u8],
        parameters: &[ArgumentKind],
        mut underlying_type: impl FnMut(&str) -> Option<Primitive>,
    ) -> Result<Self> {
        if blob.is_empty() && parameters.is_empty() {
            return Ok(Self::default());
        }
        let mut reader =
            Reader { cursor: Cursor::new(blob, "a custom attribute"), underlying_type: &mut underlying_type };
        if reader.cursor.u16()? != PROLOG {
            return Err(damaged("a custom attribute has no prolog"));
        }
        let fixed = parameters.iter().map(|kind| reader.value(kind, 0)).collect::<Result<_>>()?;
        let named = (0..reader.cursor.u16()?).map(|_| reader.named()).collect::<Result<_>>()?;
        Ok(Self { fixed, named })
    }

    pub fn named(&self, name: &str) -> Option<&Argument> {
        self.named.iter().find(|argument| argument.name == name).map(|argument| &argument.value)
    }
}

impl Argument {
    /// The text of a string, or the name of a type.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::Type(text) => text.as_deref(),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Primitive(value) | Self::Enum { value, .. } => value.as_integer(),
            _ => None,
        }
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    underlying_type: &'a mut dyn FnMut(&str) -> Option<Primitive>,
}

impl Reader<'_> {
    fn string(&mut self) -> Result<Option<String>> {
        if self.cursor.accept(NULL_STRING) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(self.cursor.blob()?).into_owned()))
    }

    fn name(&mut self) -> Result<String> {
        self.string()?.ok_or_else(|| damaged("a custom attribute holds a null name"))
    }

    fn named(&mut self) -> Result<NamedArgument> {
        let is_field = match self.cursor.u8()? {
            element::FIELD => true,
            element::PROPERTY => false,
            _ => return Err(damaged("a named argument is neither a field nor a property")),
        };
        let (kind, name) = (self.kind()?, self.name()?);
        Ok(NamedArgument { is_field, name, value: self.value(&kind, 0)?, kind })
    }

    fn kind(&mut self) -> Result<ArgumentKind> {
        let is_array = self.cursor.accept(element::SZ_ARRAY);
        let kind = match self.cursor.u8()? {
            element::STRING => ArgumentKind::String,
            element::TYPE => ArgumentKind::Type,
            element::BOXED => ArgumentKind::Object,
            element::ENUM => ArgumentKind::Enum(self.name()?.into()),
            code => match Primitive::from_element(code) {
                Some(primitive) => ArgumentKind::Primitive(primitive),
                None => return Err(damaged(format_args!("an attribute argument has the element type {code:#x}"))),
            },
        };
        Ok(if is_array { ArgumentKind::Array(Box::new(kind)) } else { kind })
    }

    fn value(&mut self, kind: &ArgumentKind, depth: u32) -> Result<Argument> {
        if depth > MAX_NESTING {
            return Err(damaged("an attribute argument is nested too deeply"));
        }
        Ok(match kind {
            ArgumentKind::Primitive(primitive) => Argument::Primitive(Constant::read(*primitive, &mut self.cursor)?),
            ArgumentKind::String => Argument::String(self.string()?),
            ArgumentKind::Type => Argument::Type(self.string()?),
            ArgumentKind::Object => self.kind().and_then(|actual| self.value(&actual, depth + 1))?,
            ArgumentKind::Enum(name) => {
                let Some(primitive) = (self.underlying_type)(name) else {
                    return Err(Error::Unsupported(format!("an attribute argument of the unknown enum {name}").into()));
                };
                Argument::Enum { type_name: name.clone(), value: Constant::read(primitive, &mut self.cursor)? }
            }
            ArgumentKind::Array(element) => {
                let values = match self.cursor.u32()? {
                    NULL_ARRAY => None,
                    count => Some((0..count).map(|_| self.value(element, depth + 1)).collect::<Result<_>>()?),
                };
                Argument::Array { element: (**element).clone(), values }
            }
        })
    }
}
