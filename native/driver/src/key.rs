//! The cache key: a hash of everything that the output depends on, and of nothing else.

use std::fmt;

use cil2jvm_compiler::{Options, Request, Role};
use sha2::{Digest, Sha256};

/// A hash of the native crates' sources.
const COMPILER_BUILD: &str = env!("CIL2JVM_BUILD");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key([u8; 32]);

impl Key {
    /// `pack_digest` stands for the request's framework and overlay images, which are not read.
    pub(crate) fn new(request: &Request<'_>, pack_digest: &[u8]) -> Key {
        let mut hash = Sha256::new();
        let mut add = |field: Option<&[u8]>| {
            hash.update(field.map_or(u64::MAX, |bytes| bytes.len() as u64).to_le_bytes());
            hash.update(field.unwrap_or_default());
        };
        add(Some(COMPILER_BUILD.as_bytes()));
        add(Some(pack_digest));

        // Without `..`, a new option does not compile until it is part of the key.
        let Options { runtime_package, invariant_globalization, optimize, specialize, verify } = &request.options;
        add(runtime_package.as_deref().map(str::as_bytes));
        add(Some(&[*invariant_globalization, *optimize, *specialize, *verify].map(u8::from)));

        for input in request.inputs.iter().filter(|input| !matches!(input.role, Role::Framework | Role::Overlay)) {
            add(Some(&[input.role as u8]));
            add(Some(input.image));
            add(input.pdb);
        }
        Key(hash.finalize().into())
    }

    pub(crate) fn parse(text: &str) -> Option<Key> {
        hex::FromHex::from_hex(text).ok().map(Key)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&hex::encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use cil2jvm_compiler::Input;

    use super::*;

    #[test]
    fn every_part_changes_the_key() {
        let first = Input { name: "A", role: Role::Named, image: b"ab", pdb: None };
        let second = Input { name: "B", role: Role::Named, image: b"c", pdb: None };
        let key = |inputs: &[Input<'_>], options, pack: &[u8]| {
            Key::new(&Request { inputs: inputs.to_vec(), options }, pack).to_string()
        };
        let defaults = Options::default;
        let keys = [
            key(&[first], defaults(), b"pack"),
            key(&[first], defaults(), b"other pack"),
            key(&[Input { image: b"aB", ..first }], defaults(), b"pack"),
            key(&[Input { pdb: Some(b""), ..first }], defaults(), b"pack"),
            key(&[Input { image: b"a", pdb: Some(b"b"), ..first }], defaults(), b"pack"),
            key(&[first, second], defaults(), b"pack"),
            key(&[second, first], defaults(), b"pack"),
            key(&[first, Input { role: Role::Dependency, ..second }], defaults(), b"pack"),
            key(&[first, Input { role: Role::Satellite, ..second }], defaults(), b"pack"),
            key(&[first], Options { runtime_package: Some("net".into()), ..defaults() }, b"pack"),
            key(&[first], Options { invariant_globalization: true, ..defaults() }, b"pack"),
            key(&[first], Options { optimize: false, ..defaults() }, b"pack"),
            key(&[first], Options { specialize: false, ..defaults() }, b"pack"),
            key(&[first], Options { verify: true, ..defaults() }, b"pack"),
        ];
        assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
    }
}
