//! The constant pool (JVMS 4.4) and the bootstrap methods that its call sites refer to (JVMS 4.7.23).
//!
//! An entry is encoded in place and taken back if an equal one exists, so adding one allocates nothing, and
//! floating-point constants are told apart by their bits.

use crate::instruction::CallSite;
use crate::types::CONSTRUCTOR;
use crate::{BootstrapArgument, Constant, Descriptor, ErrorKind, FieldRef, Invoke, JType, MethodRef};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const INVOKE_DYNAMIC: u8 = 18;

/// Big-endian output.
pub(crate) trait Bytes {
    fn u16(&mut self, value: u16);
    fn i32(&mut self, value: i32);
    fn tagged(&mut self, tag: u8, value: u16);
    fn count(&mut self, count: usize, what: &'static str) -> Result<(), ErrorKind>;
}

impl Bytes for Vec<u8> {
    fn u16(&mut self, value: u16) {
        self.extend_from_slice(&value.to_be_bytes());
    }

    fn i32(&mut self, value: i32) {
        self.extend_from_slice(&value.to_be_bytes());
    }

    fn tagged(&mut self, tag: u8, value: u16) {
        let [high, low] = value.to_be_bytes();
        self.extend_from_slice(&[tag, high, low]);
    }

    fn count(&mut self, count: usize, what: &'static str) -> Result<(), ErrorKind> {
        u16::try_from(count).map(|count| self.u16(count)).map_err(|_| ErrorKind::TooMany(what))
    }
}

/// Distinct byte strings, laid end to end and numbered.
struct Entries {
    bytes: Vec<u8>,
    table: HashTable<(Range<usize>, u16)>,
    next: u16,
}

impl Entries {
    fn new(first: u16, capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(16 * capacity), table: HashTable::with_capacity(capacity), next: first }
    }

    /// The number of the entry that was just written from `start` on, unless numbers have run out.
    fn intern(&mut self, start: usize, width: u16) -> Option<u16> {
        let bytes = &self.bytes;
        let hash = FxBuildHasher.hash_one(&bytes[start..]);
        if let Some(&(_, number)) = self.table.find(hash, |(range, _)| bytes[range.clone()] == bytes[start..]) {
            self.bytes.truncate(start);
            return Some(number);
        }
        let number = self.next;
        self.next = number.checked_add(width)?;
        let rehash = |(range, _): &(Range<usize>, u16)| FxBuildHasher.hash_one(&bytes[range.clone()]);
        self.table.insert_unique(hash, (start..bytes.len(), number), rehash);
        Some(number)
    }
}

/// A failed addition yields index 0 and is reported by [`Pool::status`].
pub(crate) struct Pool {
    entries: Entries,
    bootstrap_methods: Entries,
    failure: Option<ErrorKind>,
}

impl Pool {
    pub fn new() -> Self {
        Self { entries: Entries::new(1, 100), bootstrap_methods: Entries::new(0, 0), failure: None }
    }

    pub fn status(&self) -> Result<(), ErrorKind> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The `constant_pool_count` and the entries.
    pub fn contents(&self) -> (u16, &[u8]) {
        (self.entries.next, &self.entries.bytes)
    }

    /// The contents of the `BootstrapMethods` attribute, if one is needed.
    pub fn bootstrap_methods(&self) -> Option<Vec<u8>> {
        let Entries { bytes, next, .. } = &self.bootstrap_methods;
        (*next > 0).then(|| [&next.to_be_bytes()[..], bytes].concat())
    }

    pub fn utf8(&mut self, text: &str) -> u16 {
        self.text(|bytes| encode_text(text, bytes))
    }

    pub fn field_descriptor(&mut self, ty: &JType) -> u16 {
        self.text(|bytes| ty.descriptor_parts().into_iter().for_each(|part| encode_text(part, bytes)))
    }

    pub fn method_descriptor(&mut self, descriptor: &Descriptor) -> u16 {
        self.text(|bytes| descriptor.parts().for_each(|part| encode_text(part, bytes)))
    }

    pub fn class(&mut self, name: &str) -> u16 {
        let name = self.utf8(name);
        self.entry(CLASS, &name.to_be_bytes())
    }

    pub fn constant(&mut self, constant: &Constant) -> u16 {
        match constant {
            Constant::Null => self.fail(ErrorKind::invalid("the constant pool cannot hold null")),
            Constant::Int(value) => self.entry(INTEGER, &value.to_be_bytes()),
            Constant::Long(value) => self.entry(LONG, &value.to_be_bytes()),
            Constant::Float(value) => self.entry(FLOAT, &value.to_be_bytes()),
            Constant::Double(value) => self.entry(DOUBLE, &value.to_be_bytes()),
            Constant::String(units) => {
                let text = self.text(|bytes| units.iter().for_each(|&unit| encode_unit(unit, bytes)));
                self.entry(STRING, &text.to_be_bytes())
            }
            Constant::Class(name) => self.class(name),
        }
    }

    pub fn field(&mut self, field: &FieldRef) -> u16 {
        let (class, descriptor) = (self.class(&field.class), self.field_descriptor(&field.ty));
        self.member(FIELD, class, &field.name, descriptor)
    }

    pub fn method(&mut self, invoke: Invoke, method: &MethodRef) -> u16 {
        let tag = if method.interface || invoke == Invoke::Interface { INTERFACE_METHOD } else { METHOD };
        let (class, descriptor) = (self.class(&method.class), self.method_descriptor(&method.descriptor));
        self.member(tag, class, &method.name, descriptor)
    }

    pub fn call_site(&mut self, site: &CallSite) -> u16 {
        let start = self.bootstrap_methods.bytes.len();
        let handle = self.method_handle(Invoke::Static, &site.bootstrap);
        self.bootstrap_methods.bytes.u16(handle);
        if let Err(failure) = self.bootstrap_methods.bytes.count(site.arguments.len(), "bootstrap arguments") {
            return self.fail(failure);
        }
        for argument in &site.arguments {
            let index = match argument {
                BootstrapArgument::Constant(constant) => self.constant(constant),
                BootstrapArgument::MethodHandle(invoke, method) => self.method_handle(*invoke, method),
                BootstrapArgument::MethodType(descriptor) => {
                    let descriptor = self.method_descriptor(descriptor);
                    self.entry(METHOD_TYPE, &descriptor.to_be_bytes())
                }
            };
            self.bootstrap_methods.bytes.u16(index);
        }
        let Some(bootstrap) = self.bootstrap_methods.intern(start, 1) else {
            return self.fail(ErrorKind::PoolOverflow);
        };
        let descriptor = self.method_descriptor(&site.descriptor);
        self.member(INVOKE_DYNAMIC, bootstrap, &site.name, descriptor)
    }

    fn method_handle(&mut self, invoke: Invoke, method: &MethodRef) -> u16 {
        // JVMS table 5.4.3.5-A.
        let reference_kind = match invoke {
            Invoke::Virtual if !method.interface => 5,
            Invoke::Static => 6,
            Invoke::Special if &*method.name != CONSTRUCTOR => 7,
            Invoke::Special => 8,
            Invoke::Virtual | Invoke::Interface => 9,
        };
        let [high, low] = self.method(invoke, method).to_be_bytes();
        self.entry(METHOD_HANDLE, &[reference_kind, high, low])
    }

    fn member(&mut self, tag: u8, owner: u16, name: &str, descriptor: u16) -> u16 {
        let name = self.utf8(name);
        let name_and_type = self.pair(NAME_AND_TYPE, name, descriptor);
        self.pair(tag, owner, name_and_type)
    }

    fn pair(&mut self, tag: u8, first: u16, second: u16) -> u16 {
        self.entry(tag, [first.to_be_bytes(), second.to_be_bytes()].as_flattened())
    }

    fn entry(&mut self, tag: u8, contents: &[u8]) -> u16 {
        let start = self.entries.bytes.len();
        self.entries.bytes.push(tag);
        self.entries.bytes.extend_from_slice(contents);
        self.intern(start, if matches!(tag, LONG | DOUBLE) { 2 } else { 1 })
    }

    fn text(&mut self, encode: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let bytes = &mut self.entries.bytes;
        let start = bytes.len();
        bytes.tagged(UTF8, 0);
        encode(bytes);
        let length = bytes.len() - start - 3;
        let Ok(length) = u16::try_from(length) else {
            return self.fail(ErrorKind::StringTooLong(length));
        };
        bytes[start + 1..start + 3].copy_from_slice(&length.to_be_bytes());
        self.intern(start, 1)
    }

    fn intern(&mut self, start: usize, width: u16) -> u16 {
        self.entries.intern(start, width).unwrap_or_else(|| self.fail(ErrorKind::PoolOverflow))
    }

    fn fail(&mut self, failure: ErrorKind) -> u16 {
        self.failure.get_or_insert(failure);
        0
    }
}

/// Refuses a string that no pool can hold.
pub(crate) fn check_length(constant: &Constant) -> Result<(), ErrorKind> {
    let Constant::String(units) = constant else { return Ok(()) };
    let length = units.iter().map(|&unit| encoded_length(unit)).sum();
    if length > u16::MAX.into() { Err(ErrorKind::StringTooLong(length)) } else { Ok(()) }
}

fn encode_text(text: &str, bytes: &mut Vec<u8>) {
    // Modified UTF-8 differs from UTF-8 only for NUL and for the characters that take four bytes (JVMS 4.4.7).
    if text.bytes().fold(true, |is_plain, byte| is_plain & (1..0xf0).contains(&byte)) {
        bytes.extend_from_slice(text.as_bytes());
    } else {
        text.encode_utf16().for_each(|unit| encode_unit(unit, bytes));
    }
}

fn encoded_length(unit: u16) -> usize {
    match unit {
        1..=0x7f => 1,
        0 | 0x80..=0x7ff => 2,
        _ => 3,
    }
}

fn encode_unit(unit: u16, bytes: &mut Vec<u8>) {
    let continuation = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    match encoded_length(unit) {
        1 => bytes.push(unit as u8),
        2 => bytes.extend([0xc0 | (unit >> 6) as u8, continuation(unit)]),
        _ => bytes.extend([0xe0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_modified_utf8_and_is_shared_with_strings() {
        let mut pool = Pool::new();
        assert_eq!(pool.utf8("\0é😀"), 1);
        assert_eq!(pool.constant(&Constant::string("\0é😀")), 2);
        let expected = [1, 0, 10, 0xc0, 0x80, 0xc3, 0xa9, 0xed, 0xa0, 0xbd, 0xed, 0xb8, 0x80, 8, 0, 1];
        assert_eq!(pool.contents(), (3, &expected[..]));
    }

    #[test]
    fn doubles_are_compared_by_bits_and_take_two_indices() {
        let mut pool = Pool::new();
        let indices = [0.0, -0.0, f64::NAN, f64::NAN, 0.0].map(|value| pool.constant(&Constant::Double(value)));
        assert_eq!(indices, [1, 3, 5, 5, 1]);
    }

    #[test]
    fn the_last_index_is_65534() {
        let mut pool = Pool::new();
        assert_eq!((0..65_534).map(|value| pool.constant(&Constant::Int(value))).last(), Some(65_534));
        assert_eq!(pool.status(), Ok(()));
        pool.utf8("one more");
        assert_eq!(pool.status(), Err(ErrorKind::PoolOverflow));
    }
}
