//! The file format. Integers are little-endian, and text is a `u32` length followed by UTF-8.
//!
//! | Part | Holds |
//! |---|---|
//! | header | the magic bytes, a `u32` format version, and the SHA-256 of everything after the header |
//! | index | the notice; a `u32` count; for each assembly its name, a byte that is 1 for an overlay, and a `u32` size |
//! | images | each assembly, in the order of the index |

use std::fmt;

use sha2::{Digest, Sha256};

const MAGIC: &[u8; 12] = b"cil2jvm-pack";
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Assembly<'a> {
    /// The simple name, as in the assembly's manifest.
    pub name: &'a str,
    pub is_overlay: bool,
    pub image: &'a [u8],
}

#[derive(Clone)]
pub struct Pack<'a> {
    /// A copy, so that it stays the same if a mapped file does not.
    digest: [u8; 32],
    contents: &'a [u8],
    notice: &'a str,
    assemblies: Vec<Assembly<'a>>,
}

/// The message is written to follow a file name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    NotAPack,
    Version(u32),
    Truncated,
    Damaged,
    DuplicateName(String),
    TooLarge,
}

impl<'a> Pack<'a> {
    /// Reads the header and the index, and touches no image.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(Error::NotAPack)?);
        let version = reader.u32()?;
        if version != FORMAT_VERSION {
            return Err(Error::Version(version));
        }
        let digest = *reader.array()?;
        let contents = reader.0;
        let notice = reader.text()?;
        let index = (0..reader.u32()?)
            .map(|_| Ok((reader.text()?, reader.array()? == &[1], reader.u32()?)))
            .collect::<Result<Vec<_>, Error>>()?;
        let assemblies = index
            .into_iter()
            .map(|(name, is_overlay, size)| Ok(Assembly { name, is_overlay, image: reader.take(size)? }))
            .collect::<Result<_, Error>>()?;
        if !reader.0.is_empty() {
            return Err(Error::Damaged);
        }
        Ok(Self { digest, contents, notice, assemblies })
    }

    /// Makes a pack's bytes, which do not depend on the order of `assemblies`.
    pub fn write(notice: &str, assemblies: &[Assembly]) -> Result<Vec<u8>, Error> {
        let mut assemblies = assemblies.to_vec();
        assemblies.sort_by_cached_key(|assembly| assembly.name.to_ascii_lowercase());
        if let Some(pair) = assemblies.windows(2).find(|pair| pair[0].name.eq_ignore_ascii_case(pair[1].name)) {
            return Err(Error::DuplicateName(pair[1].name.into()));
        }
        let length = |length: usize| u32::try_from(length).map(u32::to_le_bytes).map_err(|_| Error::TooLarge);
        let mut contents = [&length(notice.len())?, notice.as_bytes(), &length(assemblies.len())?].concat();
        for assembly in &assemblies {
            contents.extend(length(assembly.name.len())?);
            contents.extend_from_slice(assembly.name.as_bytes());
            contents.push(assembly.is_overlay.into());
            contents.extend(length(assembly.image.len())?);
        }
        for assembly in &assemblies {
            contents.extend_from_slice(assembly.image);
        }
        Ok([&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &Sha256::digest(&contents), &contents].concat())
    }

    /// In order of name. Names are unique without regard to case.
    pub fn assemblies(&self) -> &[Assembly<'a>] {
        &self.assemblies
    }

    /// The SHA-256 of the contents, as the header records it.
    pub fn digest(&self) -> &[u8; 32] {
        &self.digest
    }

    /// The licence notice of .NET, which goes into every output.
    pub fn notice(&self) -> &'a str {
        self.notice
    }

    /// Checks the digest, which reads the whole file.
    pub fn verify(&self) -> Result<(), Error> {
        if Sha256::digest(self.contents)[..] == self.digest[..] { Ok(()) } else { Err(Error::Damaged) }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: u32) -> Result<&'a [u8], Error> {
        self.0.split_off(..count as usize).ok_or(Error::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<&'a [u8; N], Error> {
        let (array, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(array)
    }

    fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(|&bytes| u32::from_le_bytes(bytes))
    }

    fn text(&mut self) -> Result<&'a str, Error> {
        let length = self.u32()?;
        str::from_utf8(self.take(length)?).map_err(|_| Error::Damaged)
    }
}

impl fmt::Debug for Assembly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes)", self.name, self.image.len())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPack => f.write_str("not a cil2jvm platform pack"),
            Self::Version(found) => write!(
                f,
                "the platform pack has format {found}, but this cil2jvm reads format {FORMAT_VERSION}: \
                 use the pack from the same release"
            ),
            Self::Truncated => f.write_str("the platform pack is truncated"),
            Self::Damaged => f.write_str("the platform pack is damaged"),
            Self::DuplicateName(name) => write!(f, "two assemblies are named {name}"),
            Self::TooLarge => f.write_str("a platform pack cannot hold an entry of 4 GiB or more"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERLAY: Assembly = Assembly { name: "cil2jvm.Overlay", is_overlay: true, image: b"overlay" };
    const CORE: Assembly = Assembly { name: "System.Private.CoreLib", is_overlay: false, image: b"core" };

    fn sample() -> Vec<u8> {
        Pack::write("MIT", &[CORE, OVERLAY]).unwrap()
    }

    #[test]
    fn a_pack_reads_back_whatever_the_order_of_its_inputs() {
        let bytes = sample();
        let pack = Pack::parse(&bytes).unwrap();
        assert_eq!((pack.notice(), pack.assemblies(), pack.verify()), ("MIT", &[OVERLAY, CORE][..], Ok(())));
        assert_eq!(Pack::write("MIT", &[OVERLAY, CORE]).unwrap(), bytes);
    }

    #[test]
    fn the_digest_covers_every_input() {
        let digest = |notice, core| *Pack::parse(&Pack::write(notice, &[core]).unwrap()).unwrap().digest();
        let original = digest("MIT", CORE);
        assert_ne!(digest("MIT.", CORE), original);
        assert_ne!(digest("MIT", Assembly { name: "Other", ..CORE }), original);
        assert_ne!(digest("MIT", Assembly { is_overlay: true, ..CORE }), original);
        assert_ne!(digest("MIT", Assembly { image: b"cord", ..CORE }), original);
    }

    #[test]
    fn every_truncation_and_changed_byte_is_noticed() {
        let bytes = sample();
        for position in 0..bytes.len() {
            let expected = if position < MAGIC.len() { Error::NotAPack } else { Error::Truncated };
            assert_eq!(Pack::parse(&bytes[..position]).err(), Some(expected));
            let mut changed = bytes.clone();
            changed[position] ^= 0xFF;
            assert!(Pack::parse(&changed).and_then(|pack| pack.verify()).is_err(), "byte {position}");
        }
    }

    #[test]
    fn another_format_version_is_refused() {
        let mut bytes = sample();
        bytes[MAGIC.len()] = 99;
        assert_eq!(Pack::parse(&bytes).err(), Some(Error::Version(99)));
    }

    #[test]
    fn names_may_not_differ_only_in_case() {
        let twin = Assembly { name: "system.private.corelib", ..CORE };
        assert_eq!(Pack::write("", &[CORE, twin]), Err(Error::DuplicateName(twin.name.into())));
    }
}
