//! Signature blobs (II.23.2).

use crate::cursor::Cursor;
use crate::error::{Result, beyond_limit, damaged};
use crate::limits;
use crate::schema::{TYPE_DEF_OR_REF, decode_index};
use crate::token::{Table, Token};

const MAX_RANK: u32 = 32;

const KIND_MASK: u8 = 0x0F;
const FIELD: u8 = 0x06;
const LOCALS: u8 = 0x07;
const PROPERTY: u8 = 0x08;
const INSTANTIATION: u8 = 0x0A;
const GENERIC: u8 = 0x10;
const HAS_THIS: u8 = 0x20;
const EXPLICIT_THIS: u8 = 0x40;

/// II.23.1.16, without the primitives.
pub(crate) mod element {
    pub const VOID: u8 = 0x01;
    pub const STRING: u8 = 0x0E;
    pub const POINTER: u8 = 0x0F;
    pub const BY_REF: u8 = 0x10;
    pub const VALUE_TYPE: u8 = 0x11;
    pub const CLASS: u8 = 0x12;
    pub const VAR: u8 = 0x13;
    pub const ARRAY: u8 = 0x14;
    pub const GENERIC: u8 = 0x15;
    pub const TYPED_BY_REF: u8 = 0x16;
    pub const FN_PTR: u8 = 0x1B;
    pub const OBJECT: u8 = 0x1C;
    pub const SZ_ARRAY: u8 = 0x1D;
    pub const METHOD_VAR: u8 = 0x1E;
    pub const REQUIRED_MODIFIER: u8 = 0x1F;
    pub const OPTIONAL_MODIFIER: u8 = 0x20;
    pub const SENTINEL: u8 = 0x41;
    pub const PINNED: u8 = 0x45;
    pub const TYPE: u8 = 0x50;
    pub const BOXED: u8 = 0x51;
    pub const FIELD: u8 = 0x53;
    pub const PROPERTY: u8 = 0x54;
    pub const ENUM: u8 = 0x55;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    Bool,
    Char,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    ISize,
    USize,
}

impl Primitive {
    pub(crate) fn from_element(code: u8) -> Option<Self> {
        use Primitive::*;
        match code {
            0x02..=0x0D => Some([Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64][usize::from(code - 2)]),
            0x18 => Some(ISize),
            0x19 => Some(USize),
            _ => None,
        }
    }

    /// In bytes, on a 64-bit machine.
    pub const fn size(self) -> u32 {
        use Primitive::*;
        match self {
            Bool | I8 | U8 => 1,
            Char | I16 | U16 => 2,
            I32 | U32 | F32 => 4,
            I64 | U64 | F64 | ISize | USize => 8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeSig {
    Void,
    Primitive(Primitive),
    String,
    Object,
    TypedByRef,
    Class(Token),
    ValueType(Token),
    Generic {
        definition: Token,
        is_value_type: bool,
        arguments: Vec<TypeSig>,
    },
    Var(u32),
    MethodVar(u32),
    SzArray(Box<TypeSig>),
    /// Declared sizes and lower bounds are not part of a type's identity, and are dropped.
    Array {
        element: Box<TypeSig>,
        rank: u32,
    },
    Pointer(Box<TypeSig>),
    ByRef(Box<TypeSig>),
    FnPtr(Box<MethodSig>),
    Pinned(Box<TypeSig>),
    Modified {
        required: bool,
        modifier: Token,
        inner: Box<TypeSig>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallingConvention {
    Default,
    C,
    StdCall,
    ThisCall,
    FastCall,
    VarArg,
    Unmanaged,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodSig {
    pub has_this: bool,
    pub explicit_this: bool,
    pub convention: CallingConvention,
    pub generic_count: u32,
    pub result: TypeSig,
    pub parameters: Vec<TypeSig>,
    /// At a vararg call site, the index of the first extra argument.
    pub sentinel: Option<usize>,
}

impl TypeSig {
    /// Tells a `MemberRef` to a field from one to a method.
    pub fn is_field_signature(blob: &[u8]) -> bool {
        blob.first().is_some_and(|first| first & KIND_MASK == FIELD)
    }

    pub fn parse_field(blob: &[u8]) -> Result<Self> {
        read_type(&mut open(blob, FIELD, "a field signature")?, 0)
    }

    pub fn parse_type_spec(blob: &[u8]) -> Result<Self> {
        read_type(&mut Cursor::new(blob, "a type signature"), 0)
    }

    pub fn parse_locals(blob: &[u8]) -> Result<Vec<Self>> {
        read_types(&mut open(blob, LOCALS, "a signature of locals")?, 0)
    }

    /// The type arguments of a generic method.
    pub fn parse_method_spec(blob: &[u8]) -> Result<Vec<Self>> {
        read_types(&mut open(blob, INSTANTIATION, "a method instantiation")?, 0)
    }

    /// The type under any outer custom modifiers and `pinned`.
    pub fn unmodified(&self) -> &Self {
        match self {
            Self::Modified { inner, .. } | Self::Pinned(inner) => inner.unmodified(),
            _ => self,
        }
    }
}

impl MethodSig {
    pub fn parse(blob: &[u8]) -> Result<Self> {
        read_method(&mut Cursor::new(blob, "a method signature"), 0)
    }

    /// The result is the property's type, and the parameters are an indexer's.
    pub fn parse_property(blob: &[u8]) -> Result<Self> {
        let mut cursor = open(blob, PROPERTY, "a property signature")?;
        read_method_rest(&mut cursor, blob[0], CallingConvention::Default, 0)
    }
}

fn open<'a>(blob: &'a [u8], kind: u8, subject: &'static str) -> Result<Cursor<'a>> {
    let mut cursor = Cursor::new(blob, subject);
    if cursor.u8()? & KIND_MASK != kind {
        return Err(damaged(format_args!("{subject} has the wrong kind")));
    }
    Ok(cursor)
}

fn read_method(cursor: &mut Cursor, depth: u32) -> Result<MethodSig> {
    let header = cursor.u8()?;
    let convention = match header & KIND_MASK {
        0 => CallingConvention::Default,
        1 => CallingConvention::C,
        2 => CallingConvention::StdCall,
        3 => CallingConvention::ThisCall,
        4 => CallingConvention::FastCall,
        5 => CallingConvention::VarArg,
        9 => CallingConvention::Unmanaged,
        _ => return Err(damaged("a method signature has an unknown calling convention")),
    };
    read_method_rest(cursor, header, convention, depth)
}

fn read_method_rest(cursor: &mut Cursor, header: u8, convention: CallingConvention, depth: u32) -> Result<MethodSig> {
    let generic_count = if header & GENERIC != 0 { cursor.compressed()? } else { 0 };
    if generic_count as usize > limits::GENERIC_PARAMETERS {
        return Err(beyond_limit("more than", limits::GENERIC_PARAMETERS, "type parameters"));
    }
    let count = cursor.compressed()? as usize;
    let result = read_type(cursor, depth)?;
    let mut parameters = Vec::new();
    let mut sentinel = None;
    for index in 0..count {
        if cursor.accept(element::SENTINEL) {
            sentinel = Some(index);
        }
        parameters.push(read_type(cursor, depth)?);
    }
    let (has_this, explicit_this) = (header & HAS_THIS != 0, header & EXPLICIT_THIS != 0);
    Ok(MethodSig { has_this, explicit_this, convention, generic_count, result, parameters, sentinel })
}

fn read_types(cursor: &mut Cursor, depth: u32) -> Result<Vec<TypeSig>> {
    (0..cursor.compressed()?).map(|_| read_type(cursor, depth)).collect()
}

fn read_token(cursor: &mut Cursor) -> Result<Token> {
    decode_index(TYPE_DEF_OR_REF, cursor.compressed()?)
}

/// .NET allows no `TypeSpec` here, through which a signature could contain itself or double at every level.
fn read_named_type(cursor: &mut Cursor) -> Result<Token> {
    match read_token(cursor)? {
        token if token.is_nil() || token.table() == Table::TypeSpec => Err(damaged("a signature names no type")),
        token => Ok(token),
    }
}

fn read_type(cursor: &mut Cursor, depth: u32) -> Result<TypeSig> {
    if depth > limits::SIGNATURE_NESTING {
        return Err(beyond_limit("a signature nested more than", limits::SIGNATURE_NESTING, "deep"));
    }
    if cursor.position() > limits::SIGNATURE_LENGTH {
        return Err(beyond_limit("a signature of more than", limits::SIGNATURE_LENGTH, "bytes"));
    }
    let nested = |cursor: &mut Cursor| read_type(cursor, depth + 1).map(Box::new);
    Ok(match cursor.u8()? {
        element::VOID => TypeSig::Void,
        element::STRING => TypeSig::String,
        element::OBJECT => TypeSig::Object,
        element::TYPED_BY_REF => TypeSig::TypedByRef,
        element::CLASS => TypeSig::Class(read_named_type(cursor)?),
        element::VALUE_TYPE => TypeSig::ValueType(read_named_type(cursor)?),
        element::GENERIC => TypeSig::Generic {
            is_value_type: match cursor.u8()? {
                element::VALUE_TYPE => true,
                element::CLASS => false,
                _ => return Err(damaged("a generic instantiation is neither a class nor a value type")),
            },
            definition: read_named_type(cursor)?,
            arguments: read_types(cursor, depth + 1)?,
        },
        element::VAR => TypeSig::Var(cursor.compressed()?),
        element::METHOD_VAR => TypeSig::MethodVar(cursor.compressed()?),
        element::SZ_ARRAY => TypeSig::SzArray(nested(cursor)?),
        element::ARRAY => TypeSig::Array { element: nested(cursor)?, rank: read_shape(cursor)? },
        element::POINTER => TypeSig::Pointer(nested(cursor)?),
        element::BY_REF => TypeSig::ByRef(nested(cursor)?),
        element::FN_PTR => TypeSig::FnPtr(Box::new(read_method(cursor, depth + 1)?)),
        element::PINNED => TypeSig::Pinned(nested(cursor)?),
        code @ (element::REQUIRED_MODIFIER | element::OPTIONAL_MODIFIER) => TypeSig::Modified {
            required: code == element::REQUIRED_MODIFIER,
            modifier: read_token(cursor)?,
            inner: nested(cursor)?,
        },
        code => match Primitive::from_element(code) {
            Some(primitive) => TypeSig::Primitive(primitive),
            None => return Err(damaged(format_args!("a signature holds the unknown element type {code:#x}"))),
        },
    })
}

/// II.23.2.13. Returns the rank.
fn read_shape(cursor: &mut Cursor) -> Result<u32> {
    let rank = cursor.compressed()?;
    if !(1..=MAX_RANK).contains(&rank) {
        return Err(damaged(format_args!("an array has rank {rank}")));
    }
    for _size in 0..cursor.compressed()? {
        cursor.compressed()?;
    }
    for _lower_bound in 0..cursor.compressed()? {
        cursor.compressed_signed()?;
    }
    Ok(rank)
}
