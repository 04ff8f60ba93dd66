//! What an entry must hold. The manifest has a checksum of its own, so that no damage to it goes unnoticed either.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::class_directory::{self, File, checksum};
use crate::key::Key;
use crate::report::Summary;

const FORMAT: u32 = 2;

/// The size and the checksum of each file, by name.
pub type Folder = BTreeMap<String, (u64, u64)>;

#[derive(Deserialize, Serialize)]
pub struct Manifest {
    pub summary: Summary,
    /// By relative path, which is empty for the class directory itself.
    pub folders: BTreeMap<String, Folder>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("written by another version of cil2jvm")]
    OtherFormat,
    #[error("changed since it was stored")]
    Damaged,
}

#[derive(Deserialize, Serialize)]
struct Envelope<'a> {
    format: u32,
    key: &'a str,
    checksum: u64,
    #[serde(borrow)]
    contents: &'a RawValue,
}

/// All that every format has in common.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Manifest {
    pub fn new(summary: Summary, files: &[File]) -> Manifest {
        let mut folders: BTreeMap<_, _> =
            class_directory::folders(files).into_iter().map(|name| (name.to_owned(), Folder::new())).collect();
        let checksums: Vec<_> = files.par_iter().map(|(_, contents)| checksum(contents)).collect();
        for ((path, contents), checksum) in files.iter().zip(checksums) {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            folders.entry(folder.to_owned()).or_default().insert(name.to_owned(), (contents.len() as u64, checksum));
        }
        Manifest { summary, folders }
    }

    pub fn encode(&self, key: Key) -> serde_json::Result<Vec<u8>> {
        let contents = &*serde_json::value::to_raw_value(self)?;
        let checksum = checksum(contents.get().as_bytes());
        serde_json::to_vec(&Envelope { format: FORMAT, key: &key.to_string(), checksum, contents })
    }

    pub fn decode(json: &[u8], key: Key) -> Result<Manifest, Unreadable> {
        let intact = serde_json::from_slice(json).ok().filter(|envelope: &Envelope| {
            (envelope.format, Key::parse(envelope.key)) == (FORMAT, Some(key))
                && envelope.checksum == checksum(envelope.contents.get().as_bytes())
        });
        let manifest = intact.and_then(|envelope| serde_json::from_str(envelope.contents.get()).ok());
        let is_contained = |name: &String| name.is_empty() || class_directory::is_contained(name);
        manifest.filter(|manifest: &Manifest| manifest.folders.keys().all(is_contained)).ok_or_else(|| {
            match serde_json::from_slice(json) {
                Ok(Version { format }) if format != FORMAT => Unreadable::OtherFormat,
                _ => Unreadable::Damaged,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_changed_byte_is_noticed() {
        let key = Key::parse(&"ab".repeat(32)).unwrap();
        let summary = Summary { main_class: Some("a.Main".into()), ..Summary::default() };
        let json = Manifest::new(summary, &[("a/b/Main.class".into(), vec![1, 2])]).encode(key).unwrap();
        assert!(Manifest::decode(&json, key).unwrap().folders.keys().eq(["", "a", "a/b"]));
        assert_eq!(Manifest::decode(&json, Key::parse(&"ac".repeat(32)).unwrap()).err(), Some(Unreadable::Damaged));
        for position in 0..json.len() {
            let mut changed = json.clone();
            changed[position] ^= 1;
            assert!(Manifest::decode(&changed, key).is_err(), "byte {position}");
        }
    }
}
