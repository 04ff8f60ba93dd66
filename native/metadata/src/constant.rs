use crate::cursor::{Cursor, utf16_units};
use crate::error::{Result, damaged};
use crate::signature::{Primitive, element};

/// The value of a literal field, or a parameter's default (II.22.9).
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Bool(bool),
    Char(u16),
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    String(Vec<u16>),
    Null,
}

impl Constant {
    pub(crate) fn parse(element_type: u8, blob: &[u8]) -> Result<Self> {
        match (element_type, Primitive::from_element(element_type)) {
            (_, Some(primitive)) => Self::read(primitive, &mut Cursor::new(blob, "a constant")),
            (element::STRING, _) => Ok(Self::String(utf16_units(blob))),
            (element::CLASS, _) => Ok(Self::Null),
            _ => Err(damaged(format_args!("a constant has the element type {element_type:#x}"))),
        }
    }

    pub(crate) fn read(primitive: Primitive, cursor: &mut Cursor) -> Result<Self> {
        Ok(match primitive {
            Primitive::Bool => Self::Bool(cursor.u8()? != 0),
            Primitive::Char => Self::Char(cursor.u16()?),
            Primitive::I8 => Self::I8(cursor.u8()? as i8),
            Primitive::U8 => Self::U8(cursor.u8()?),
            Primitive::I16 => Self::I16(cursor.u16()? as i16),
            Primitive::U16 => Self::U16(cursor.u16()?),
            Primitive::I32 => Self::I32(cursor.u32()? as i32),
            Primitive::U32 => Self::U32(cursor.u32()?),
            Primitive::I64 => Self::I64(cursor.u64()? as i64),
            Primitive::U64 => Self::U64(cursor.u64()?),
            Primitive::F32 => Self::F32(f32::from_bits(cursor.u32()?)),
            Primitive::F64 => Self::F64(f64::from_bits(cursor.u64()?)),
            Primitive::ISize | Primitive::USize => return Err(damaged("a constant is a native integer")),
        })
    }

    /// An integer, character or Boolean, extended according to its sign. A `U64` keeps its bits.
    pub fn as_integer(&self) -> Option<i64> {
        Some(match *self {
            Self::Bool(value) => value.into(),
            Self::I8(value) => value.into(),
            Self::U8(value) => value.into(),
            Self::I16(value) => value.into(),
            Self::Char(value) | Self::U16(value) => value.into(),
            Self::I32(value) => value.into(),
            Self::U32(value) => value.into(),
            Self::I64(value) => value,
            Self::U64(value) => value as i64,
            Self::F32(_) | Self::F64(_) | Self::String(_) | Self::Null => return None,
        })
    }
}
