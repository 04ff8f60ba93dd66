//! Bounds-checked reading of little-endian and compressed values.

use crate::error::{Result, beyond_limit, damaged};
use crate::limits;

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    length: usize,
    /// What is being read, for error messages.
    subject: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], subject: &'static str) -> Self {
        Self { rest: bytes, length: bytes.len(), subject }
    }

    pub fn at(bytes: &'a [u8], position: usize, subject: &'static str) -> Result<Self> {
        let rest = bytes.get(position..).ok_or_else(|| damaged(format_args!("{subject} is out of bounds")))?;
        Ok(Self { rest, length: bytes.len(), subject })
    }

    pub fn position(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            return Err(damaged(format_args!("{} ends early", self.subject)));
        };
        self.rest = rest;
        Ok(taken)
    }

    pub fn align(&mut self, alignment: usize) -> Result<()> {
        self.take(self.position().next_multiple_of(alignment) - self.position()).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        Ok(bytes)
    }

    /// Consumes the next byte if it is `expected`.
    pub fn accept(&mut self, expected: u8) -> bool {
        self.rest.strip_prefix(&[expected]).map(|rest| self.rest = rest).is_some()
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// II.23.2.
    pub fn compressed(&mut self) -> Result<u32> {
        match self.u8()? {
            first @ 0x00..0x80 => Ok(first.into()),
            first @ 0x80..0xC0 => Ok(u16::from_be_bytes([first & 0x3F, self.u8()?]).into()),
            first @ 0xC0..0xE0 => Ok(u32::from_be_bytes([first & 0x1F, self.u8()?, self.u8()?, self.u8()?])),
            _ => Err(damaged(format_args!("{} holds an invalid compressed integer", self.subject))),
        }
    }

    /// II.23.2: the sign is rotated into the lowest bit.
    pub fn compressed_signed(&mut self) -> Result<i32> {
        let start = self.position();
        let rotated = self.compressed()? as i32;
        let magnitude_bits = match self.position() - start {
            1 => 6,
            2 => 13,
            _ => 28,
        };
        Ok((rotated >> 1) - ((rotated & 1) << magnitude_bits))
    }

    /// Bytes that follow their compressed length.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.compressed()?;
        self.take(length as usize)
    }

    pub fn terminated_string(&mut self) -> Result<&'a str> {
        let searched = &self.rest[..self.rest.len().min(limits::NAME_LENGTH + 1)];
        let length = memchr::memchr(0, searched).unwrap_or(searched.len());
        if length > limits::NAME_LENGTH {
            return Err(beyond_limit("a name of more than", limits::NAME_LENGTH, "bytes"));
        }
        let text = &self.take(length + 1)?[..length];
        str::from_utf8(text).map_err(|_| damaged(format_args!("{} is not UTF-8", self.subject)))
    }
}

/// Ignores an odd last byte, which in the user-string heap is a flag (II.24.2.4).
pub(crate) fn utf16_units(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect()
}

#[cfg(test)]
mod tests {
    use super::Cursor;

    #[test]
    fn compressed_integers_of_every_width() {
        let mut unsigned = Cursor::new(&[0x7F, 0xAE, 0x57, 0xDF, 0xFF, 0xFF, 0xFF, 0xE0], "a test");
        for expected in [0x7F, 0x2E57, 0x1FFF_FFFF] {
            assert_eq!(unsigned.compressed(), Ok(expected));
        }
        assert!(unsigned.compressed().is_err());

        let mut signed = Cursor::new(&[0x06, 0x7B, 0x80, 0x80, 0x80, 0x01, 0xC0, 0x00, 0x00, 0x01], "a test");
        for expected in [3, -3, 64, -8192, -(1 << 28)] {
            assert_eq!(signed.compressed_signed(), Ok(expected));
        }
    }
}
