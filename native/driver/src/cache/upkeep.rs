//! Listing and verifying. Only what is named and shaped like ours is ours, so the wrong folder comes to no harm.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cil2jvm_compiler::Observer;

use super::entry::{CLASSES, MANIFEST, read_manifest};
use super::manifest::Unreadable;
use super::usage::{self, USAGE};
use super::{Cache, Entry, INCOMING, LOCK_SUFFIX, OUTGOING, PREFIX, STAGING_SUFFIX};
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::report::Summary;

/// An entry as upkeep sees it.
pub struct Stored {
    pub key: Key,
    /// What it takes on the disk.
    pub bytes: u64,
    pub unused_for: Duration,
}

pub enum Contents {
    Conversion(Summary),
    OtherFormat,
    Damaged,
}

#[derive(Default)]
pub struct Verified {
    pub intact: usize,
    /// What was wrong with each entry that will not be used again.
    pub damage: Vec<Error>,
}

/// What a process that dies can leave behind.
pub(super) enum Transient {
    Lock,
    Staging(PathBuf),
}

impl Cache {
    /// Every entry, the most recently used first.
    pub fn list(&self) -> Result<Vec<Stored>> {
        let describe = |path: PathBuf| {
            let key = key_of(&path).filter(|_| is_entry(&path))?;
            Some(Stored { key, bytes: usage::size(&path).unwrap_or(0), unused_for: usage::unused_for(&path) })
        };
        let mut entries: Vec<_> = self.children()?.into_iter().filter_map(describe).collect();
        entries.sort_by_key(|entry| entry.unused_for);
        Ok(entries)
    }

    pub fn contents(&self, key: Key) -> Contents {
        match read_manifest(&self.path(key, ""), key) {
            Ok(manifest) => Contents::Conversion(manifest.summary),
            Err(Unreadable::OtherFormat) => Contents::OtherFormat,
            Err(Unreadable::Damaged) => Contents::Damaged,
        }
    }

    /// Checks that each entry of this format holds exactly the bytes that were stored, and retires those that do not.
    pub fn verify(&self, observer: &dyn Observer) -> Result<Verified> {
        let (entries, mut verified) = (self.list()?, Verified::default());
        for (done, &Stored { key, .. }) in entries.iter().enumerate() {
            observer.progress("verifying", done, entries.len());
            let path = self.path(key, "");
            if matches!(self.contents(key), Contents::OtherFormat) {
                continue;
            }
            if check_every_byte(&path, key).is_ok() {
                verified.intact += 1;
                continue;
            }
            // Someone may have been replacing or removing it. A read-only cache has no lock, but gets its report.
            let lock = self.lock(key, observer);
            match check_every_byte(&path, key) {
                Ok(()) => verified.intact += 1,
                Err(_) if !path.exists() => {}
                Err(damage) => verified.damage.push(match lock.and_then(|_lock| self.retire(key)) {
                    Ok(()) => damage,
                    Err(failure) => Error::Failed(format!("{damage}, and it stays: {failure}")),
                }),
            }
        }
        Ok(verified)
    }

    /// A running program keeps its files, but without a manifest the entry is never a hit again.
    fn retire(&self, key: Key) -> Result<()> {
        let manifest = self.path(key, "").join(MANIFEST);
        if !self.remove_unused(key, Duration::ZERO, &usage::command_lines())? && manifest.exists() {
            fs::remove_file(&manifest).cannot("remove", &manifest)?;
        }
        Ok(())
    }

    pub(super) fn transients(&self) -> Result<Vec<(Key, Transient)>> {
        let recognise = |path: PathBuf| {
            let key = key_of(&path.with_extension(""))?;
            let suffix = format!(".{}", path.extension()?.to_str()?);
            if suffix == LOCK_SUFFIX {
                let metadata = path.symlink_metadata().ok()?;
                return (metadata.is_file() && metadata.len() == 0).then_some((key, Transient::Lock));
            }
            let is_staging = suffix.starts_with(STAGING_SUFFIX) && holds_only(&path, &[INCOMING, OUTGOING]);
            is_staging.then_some((key, Transient::Staging(path)))
        };
        Ok(self.children()?.into_iter().filter_map(recognise).collect())
    }

    fn children(&self) -> Result<Vec<PathBuf>> {
        match fs::read_dir(&self.root) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            listing => Ok(listing.cannot("list", &self.root)?.flatten().map(|found| found.path()).collect()),
        }
    }
}

fn check_every_byte(path: &Path, key: Key) -> Result<()> {
    Entry::open(path.to_owned(), key)?.read()?;
    usage::size(path).map(drop).ok_or_else(|| Error::file(&path.join(USAGE), Unreadable::Damaged))
}

/// The key, if the path is named like an entry.
pub fn key_of(path: &Path) -> Option<Key> {
    Key::parse(path.file_name()?.to_str()?.strip_prefix(PREFIX)?)
}

/// Whether a path that is named like an entry is one, of any format, or what is left of one.
pub fn is_entry(path: &Path) -> bool {
    !path.is_symlink() && usage::size(path).is_some() || holds_only(path, &[CLASSES, MANIFEST, USAGE])
}

fn holds_only(folder: &Path, names: &[&str]) -> bool {
    let is_named = |found: fs::DirEntry| names.iter().any(|&name| found.file_name() == name);
    !folder.is_symlink() && fs::read_dir(folder).is_ok_and(|mut listing| listing.all(|it| it.is_ok_and(is_named)))
}
