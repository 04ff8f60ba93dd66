//! Types, descriptors, member references and constants (JVMS 4.2, 4.3).

use crate::ErrorKind;
use std::fmt;
use std::sync::{Arc, LazyLock};

pub type Name = Arc<str>;

pub(crate) const OBJECT: &str = "java/lang/Object";
pub(crate) const STRING: &str = "java/lang/String";
pub(crate) const CONSTRUCTOR: &str = "<init>";
const MAX_PARAMETER_SLOTS: usize = 255;
const MAX_DIMENSIONS: usize = 255;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum JType {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    /// An internal name (`java/lang/String`) or an array descriptor (`[I`).
    Reference(Name),
}

/// A computational type (JVMS 2.11.1), in the order of the typed opcodes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    pub fn slots(self) -> usize {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }
}

impl JType {
    pub fn object() -> Self {
        static NAME: LazyLock<Name> = LazyLock::new(|| OBJECT.into());
        Self::Reference(NAME.clone())
    }

    pub fn string() -> Self {
        static NAME: LazyLock<Name> = LazyLock::new(|| STRING.into());
        Self::Reference(NAME.clone())
    }

    pub fn class(name: impl Into<Name>) -> Self {
        Self::Reference(name.into())
    }

    /// The array whose elements have this type.
    pub fn array(&self) -> Self {
        Self::class(["["].into_iter().chain(self.descriptor_parts()).collect::<String>())
    }

    pub fn element(&self) -> Option<Self> {
        Self::parse(self.name()?.strip_prefix('[')?)
    }

    pub fn descriptor(&self) -> String {
        self.descriptor_parts().concat()
    }

    pub fn slots(&self) -> u16 {
        self.kind().slots() as u16
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Reference(_))
    }

    /// The internal name or array descriptor of a reference type.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Reference(name) => Some(name),
            _ => None,
        }
    }

    pub fn parse(descriptor: &str) -> Option<Self> {
        Self::parse_prefix(descriptor).and_then(|(ty, rest)| rest.is_empty().then_some(ty))
    }

    fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let element = text.trim_start_matches('[');
        let dimensions = text.len() - element.len();
        let (ty, rest) = match element.strip_prefix('L') {
            Some(tail) => {
                let (name, rest) = tail.split_once(';').filter(|(name, _)| is_class_name(name))?;
                (Self::class(name), rest)
            }
            None => (Self::primitive(*element.as_bytes().first()?)?, &element[1..]),
        };
        match dimensions {
            0 => Some((ty, rest)),
            1..=MAX_DIMENSIONS => Some((Self::class(&text[..text.len() - rest.len()]), rest)),
            _ => None,
        }
    }

    fn primitive(letter: u8) -> Option<Self> {
        Some(match letter {
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            _ => return None,
        })
    }

    /// The descriptor in pieces, so that it can be written without an allocation.
    pub(crate) fn descriptor_parts(&self) -> [&str; 3] {
        let whole = match self {
            Self::Boolean => "Z",
            Self::Byte => "B",
            Self::Char => "C",
            Self::Short => "S",
            Self::Int => "I",
            Self::Long => "J",
            Self::Float => "F",
            Self::Double => "D",
            Self::Reference(name) if name.starts_with('[') => name,
            Self::Reference(name) => return ["L", name, ";"],
        };
        [whole, "", ""]
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Boolean | Self::Byte | Self::Char | Self::Short | Self::Int => Kind::Int,
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Reference(_) => Kind::Reference,
        }
    }
}

impl fmt::Display for JType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.descriptor_parts().into_iter().try_for_each(|part| f.write_str(part))
    }
}

/// JVMS 4.2.2.
pub(crate) fn is_unqualified_name(name: &str) -> bool {
    !name.is_empty() && !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
}

/// JVMS 4.2.1.
pub(crate) fn is_class_name(name: &str) -> bool {
    name.split('/').all(is_unqualified_name)
}

/// The slots that `parameters` and an optional receiver take, within the limit of JVMS 4.3.3.
pub(crate) fn parameter_slots(parameters: &[JType], has_receiver: bool) -> Result<u8, ErrorKind> {
    let slots = usize::from(has_receiver) + parameters.iter().map(|ty| ty.kind().slots()).sum::<usize>();
    if slots > MAX_PARAMETER_SLOTS { Err(ErrorKind::TooManyParameters(slots)) } else { Ok(slots as u8) }
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Descriptor {
    pub parameters: Vec<JType>,
    pub result: Option<JType>,
}

impl Descriptor {
    pub fn new(parameters: impl Into<Vec<JType>>, result: Option<JType>) -> Self {
        Self { parameters: parameters.into(), result }
    }

    pub fn parse(descriptor: &str) -> Option<Self> {
        let mut rest = descriptor.strip_prefix('(')?;
        let mut parameters = Vec::new();
        while !rest.starts_with(')') {
            let (parameter, tail) = JType::parse_prefix(rest)?;
            parameters.push(parameter);
            rest = tail;
        }
        let result = if rest == ")V" { None } else { Some(JType::parse(&rest[1..])?) };
        Some(Self { parameters, result })
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &str> {
        let result = self.result.as_ref().map_or(["V", "", ""], JType::descriptor_parts);
        ["("].into_iter().chain(self.parameters.iter().flat_map(JType::descriptor_parts)).chain([")"]).chain(result)
    }
}

impl fmt::Display for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().try_for_each(|part| f.write_str(part))
    }
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct MethodRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Descriptor,
    /// Whether `class` is an interface.
    pub interface: bool,
}

impl fmt::Display for MethodRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}:{}", self.class, self.name, self.descriptor)
    }
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct FieldRef {
    pub class: Name,
    pub name: Name,
    pub ty: JType,
}

impl fmt::Display for FieldRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}:{}", self.class, self.name, self.ty)
    }
}

/// Floating-point values are written bit for bit, and strings may hold unpaired surrogates.
#[derive(Clone, PartialEq, Debug)]
pub enum Constant {
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Arc<[u16]>),
    Class(Name),
}

impl Constant {
    pub fn string(text: &str) -> Self {
        Self::String(text.encode_utf16().collect())
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Int(_) => Kind::Int,
            Self::Long(_) => Kind::Long,
            Self::Float(_) => Kind::Float,
            Self::Double(_) => Kind::Double,
            Self::Null | Self::String(_) | Self::Class(_) => Kind::Reference,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descriptors_round_trip() {
        for text in ["()V", "(ZBCSIJFD)J", "([[ILa/B;[La/é;)[La/B;", "(La)b;)V"] {
            assert_eq!(Descriptor::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_descriptors_are_refused() {
        for text in ["", "V", "[", "L;", "La", "La.b;", "La//b;", "II", "é", &format!("{}I", "[".repeat(256))] {
            assert_eq!(JType::parse(text), None, "{text}");
        }
        for text in ["", "(", "()", "(V)V", "()VV", "I"] {
            assert_eq!(Descriptor::parse(text), None, "{text}");
        }
    }

    #[test]
    fn arrays_know_their_elements() {
        assert_eq!(JType::string().array().array(), JType::class("[[Ljava/lang/String;"));
        for ty in [JType::Long, JType::string(), JType::Int.array()] {
            assert_eq!(ty.array().element(), Some(ty));
        }
        assert_eq!(JType::object().element(), None);
    }
}
