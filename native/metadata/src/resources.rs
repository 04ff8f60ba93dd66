//! The strings of a `.resources` file, the format that `System.Resources.ResourceWriter` writes.

use crate::cursor::{Cursor, utf16_units};
use crate::error::{Error, Result, damaged};

const MAGIC: u32 = 0xBEEF_CACE;
const FORMAT_VERSION: u32 = 2;
const STRING_TYPE_CODE: usize = 1;
const SUBJECT: &str = "a .resources file";

#[derive(Clone, Debug)]
pub struct Resources<'a> {
    bytes: &'a [u8],
    /// The hash of each name, ascending as signed integers.
    hashes: &'a [[u8; 4]],
    /// Where each name starts in `names`, in the order of `hashes`.
    positions: &'a [[u8; 4]],
    names: &'a [u8],
    data_start: usize,
}

impl<'a> Resources<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, SUBJECT);
        if cursor.u32()? != MAGIC {
            return Err(damaged("a resource is not a .resources file"));
        }
        let _header_version = cursor.u32()?;
        let reader_names_size = cursor.u32()?;
        cursor.take(reader_names_size as usize)?;
        let version = cursor.u32()?;
        if version != FORMAT_VERSION {
            return Err(Error::Unsupported(format!("{SUBJECT} of version {version}").into()));
        }
        let index_size = (cursor.u32()? as usize).saturating_mul(4);
        for _type_name in 0..cursor.u32()? {
            counted_bytes(&mut cursor)?;
        }
        cursor.align(8)?;
        let hashes = cursor.take(index_size)?.as_chunks().0;
        let positions = cursor.take(index_size)?.as_chunks().0;
        let data_start = cursor.u32()? as usize;
        Ok(Self { bytes, hashes, positions, names: cursor.rest(), data_start })
    }

    /// `None` when no entry has this exact name, or its value is not a string.
    pub fn string(&self, name: &str) -> Result<Option<&'a str>> {
        let wanted: Vec<u16> = name.encode_utf16().collect();
        let hash = wanted.iter().fold(5381_i32, |hash, &unit| hash.wrapping_mul(33) ^ i32::from(unit));
        let first = self.hashes.partition_point(|&found| i32::from_le_bytes(found) < hash);
        let collisions = self.hashes[first..].iter().take_while(|&&found| i32::from_le_bytes(found) == hash).count();
        for &position in &self.positions[first..first + collisions] {
            let mut entry = Cursor::at(self.names, u32::from_le_bytes(position) as usize, SUBJECT)?;
            if utf16_units(counted_bytes(&mut entry)?) == wanted {
                return self.string_at(entry.u32()?);
            }
        }
        Ok(None)
    }

    fn string_at(&self, offset: u32) -> Result<Option<&'a str>> {
        let mut value = Cursor::at(self.bytes, self.data_start.saturating_add(offset as usize), SUBJECT)?;
        if seven_bit_integer(&mut value)? != STRING_TYPE_CODE {
            return Ok(None);
        }
        str::from_utf8(counted_bytes(&mut value)?).map(Some).map_err(|_| damaged("a resource string is not UTF-8"))
    }
}

fn seven_bit_integer(cursor: &mut Cursor) -> Result<usize> {
    let mut value = 0;
    for shift in (0..32).step_by(7) {
        let byte = cursor.u8()?;
        value |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Ok(value as usize);
        }
    }
    Err(damaged(format_args!("{SUBJECT} holds an overlong integer")))
}

fn counted_bytes<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let length = seven_bit_integer(cursor)?;
    cursor.take(length)
}
