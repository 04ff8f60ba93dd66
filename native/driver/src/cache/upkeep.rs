//! Listing, verifying and pruning. They touch only what is named like ours, so the wrong folder comes to no harm.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::{Cache, Entry, LOCK_SUFFIX, PREFIX, STAGING_SUFFIX};
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::report::Summary;

/// No conversion takes this long, so an older lock file or staging folder belongs to a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// An entry as upkeep sees it.
pub struct Stored {
    pub key: Key,
    /// Absent if the manifest cannot be read.
    pub summary: Option<Summary>,
    pub unused_for: Duration,
}

impl Cache {
    /// Every entry, the most recently used first.
    pub fn list(&self) -> Result<Vec<Stored>> {
        let mut entries = Vec::new();
        for (key, _, path) in self.contents()?.into_iter().filter(|(_, suffix, _)| suffix.is_empty()) {
            let unused_for = age(Entry::last_used(&path));
            let summary = Entry::open(path, key).ok().map(|entry| entry.summary().clone());
            entries.push(Stored { key, summary, unused_for });
        }
        entries.sort_by_key(|entry| entry.unused_for);
        Ok(entries)
    }

    /// Checks that an entry holds exactly the bytes that were stored, and no other file.
    pub fn verify(&self, key: Key) -> Result<()> {
        let entry = Entry::open(self.path(key, ""), key)?;
        let classes = entry.class_directory();
        let present = WalkDir::new(&classes).into_iter().flatten().filter(|found| !found.file_type().is_dir());
        if entry.read()?.len() != present.count() {
            return Err(Error::file(&classes, "holds files that were not stored"));
        }
        Ok(())
    }

    /// Removes the entries unused for `limit` or longer, and what dead processes left. Returns those entries.
    pub fn prune(&self, limit: Duration) -> Result<Vec<Stored>> {
        for (_, suffix, path) in self.contents()? {
            if age(fs::metadata(&path).and_then(|metadata| metadata.modified()).ok()) < ABANDONED_AFTER {
                continue;
            }
            if suffix == LOCK_SUFFIX {
                // Someone else may be pruning too.
                let _ = fs::remove_file(&path);
            } else if suffix.starts_with(STAGING_SUFFIX) {
                let _ = fs::remove_dir_all(&path);
            }
        }
        let mut entries = self.list()?;
        entries.retain(|entry| entry.unused_for >= limit);
        entries.iter().try_for_each(|entry| self.discard(entry.key))?;
        Ok(entries)
    }

    /// The key, suffix and path of everything of ours.
    fn contents(&self) -> Result<Vec<(Key, String, PathBuf)>> {
        let listing = match fs::read_dir(&self.root) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing.cannot("list", &self.root)?,
        };
        let recognise = |found: fs::DirEntry| {
            let name = found.file_name().into_string().ok()?;
            let name = name.strip_prefix(PREFIX)?;
            let (key, suffix) = name.split_at(name.find('.').unwrap_or(name.len()));
            Some((Key::parse(key)?, suffix.to_owned(), found.path()))
        };
        Ok(listing.flatten().filter_map(recognise).collect())
    }
}

/// What has no time is as old as can be, and what lies in the future is new.
fn age(time: Option<SystemTime>) -> Duration {
    time.map_or(Duration::MAX, |time| time.elapsed().unwrap_or_default())
}
