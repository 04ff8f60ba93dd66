//! The cache key: a hash of everything that the output depends on, and of nothing else.
//!
//! The compiler does no I/O, so its [`Request`] is all that it knows. The key takes in the request through its derived
//! [`Hash`], and so no option or input can reach the compiler without reaching the key.

use std::fmt;
use std::hash::{Hash, Hasher};

use cil2jvm_compiler::{Documentation, Request, Role};
use sha2::{Digest, Sha256};

/// A hash of the native crates' sources.
const COMPILER_BUILD: &str = env!("CIL2JVM_BUILD");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key([u8; 32]);

impl Key {
    /// `pack_digest` stands for the request's framework and overlay images, which are not read.
    pub(crate) fn new(request: Request<'_>, pack_digest: &[u8]) -> Key {
        Key::for_build(COMPILER_BUILD, request, pack_digest)
    }

    fn for_build(build: &str, mut request: Request<'_>, pack_digest: &[u8]) -> Key {
        for input in request.inputs.iter_mut().filter(|input| matches!(input.role, Role::Framework | Role::Overlay)) {
            input.image = &[];
        }
        let mut hasher = KeyHasher(Sha256::new());
        (build, pack_digest, request).hash(&mut hasher);
        Key(hasher.0.finalize().into())
    }

    /// The key of the stubs of this key's classes. Documentation changes them, and not the classes.
    pub(crate) fn of_stubs(self, documentation: &[Documentation<'_>]) -> Key {
        let mut hasher = KeyHasher(Sha256::new());
        (self.0, Vec::from_iter(documentation.iter().map(|it| (it.assembly, it.text)))).hash(&mut hasher);
        Key(hasher.0.finalize().into())
    }

    /// Only what [`Key`] itself prints.
    pub(crate) fn parse(text: &str) -> Option<Key> {
        hex::FromHex::from_hex(text).ok().map(Key).filter(|key| key.to_string() == text)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&hex::encode(self.0))
    }
}

/// [`Hash`] promises that no value's bytes are a prefix of another's, so fields cannot run into each other.
struct KeyHasher(Sha256);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Lengths and discriminants come this way, and are the same on every processor.
    fn write_usize(&mut self, number: usize) {
        self.write(&(number as u64).to_le_bytes());
    }

    fn finish(&self) -> u64 {
        self.0.clone().finalize().iter().fold(0, |all, &byte| all << 8 | u64::from(byte))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use cil2jvm_compiler::{Input, Options};

    use super::*;

    #[test]
    fn every_part_changes_the_key() {
        let (first, second) = (Input::new("A", Role::Named, b"ab"), Input::new("B", Role::Named, b"c"));
        let request = |inputs: &[Input<'static>], options| Request { inputs: inputs.to_vec(), options };
        let of_inputs = |inputs: &[Input<'static>]| Key::new(request(inputs, Options::default()), b"pack");
        let keys = [
            of_inputs(&[first]),
            Key::new(request(&[first], Options::default()), b"other pack"),
            Key::for_build("another compiler", request(&[first], Options::default()), b"pack"),
            Key::new(request(&[first], Options { optimize: false, ..Options::default() }), b"pack"),
            of_inputs(&[Input { image: b"aB", ..first }]),
            of_inputs(&[Input { pdb: Some(b""), ..first }]),
            of_inputs(&[Input { image: b"a", pdb: Some(b"b"), ..first }]),
            of_inputs(&[first, second]),
            of_inputs(&[second, first]),
            of_inputs(&[first, Input { role: Role::Dependency, ..second }]),
            of_inputs(&[first, Input { role: Role::Satellite, ..second }]),
            of_inputs(&[first, Input { role: Role::Framework, ..second }]),
        ];
        assert_eq!(keys.iter().map(Key::to_string).collect::<HashSet<_>>().len(), keys.len());
    }
}
