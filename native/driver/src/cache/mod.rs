//! Class directories by key. `docs/cache.md` gives the layout and the guarantees.

mod entry;
mod lock;
mod upkeep;

use std::env;
use std::fs::{self, DirBuilder};
use std::path::{self, PathBuf};

use cil2jvm_compiler::Observer;
use tempfile::TempDir;

pub(crate) use entry::Entry;
use lock::Lock;
pub use upkeep::Stored;

use crate::class_directory::File;
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::options::Settings;
use crate::report::Summary;

/// Everything of ours in the cache folder is named by this, a key, and perhaps a suffix.
const PREFIX: &str = "cil2jvm-";
const LOCK_SUFFIX: &str = ".lock";
const STAGING_SUFFIX: &str = ".staging-";

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    /// Finds the cache folder. It is created when the first entry is stored.
    pub fn locate(settings: &Settings) -> Result<Cache> {
        let from_environment = || env::var_os("CIL2JVM_CACHE_DIR").filter(|value| !value.is_empty()).map(PathBuf::from);
        let by_default = || dirs::cache_dir().map(|folder| folder.join("cil2jvm"));
        let root = settings.cache_dir.clone().or_else(from_environment).or_else(by_default);
        let root = root.ok_or_else(|| Error::Failed("the user has no cache folder; set CIL2JVM_CACHE_DIR".into()))?;
        Ok(Cache { root: path::absolute(&root).cannot("locate", &root)? })
    }

    /// The entry for `key`, unless it is absent or a file of it is missing or has the wrong size.
    pub(crate) fn find(&self, key: Key) -> Option<Entry> {
        let entry = Entry::open(self.path(key, ""), key).ok()?;
        entry.check_sizes().ok()?;
        entry.mark_used();
        Some(entry)
    }

    /// Waits until no other thread or process is converting `key`.
    pub(crate) fn lock(&self, key: Key, observer: &dyn Observer) -> Result<Lock> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.root).cannot("create the cache folder", &self.root)?;
        Lock::acquire(self.path(key, LOCK_SUFFIX), observer)
    }

    /// Publishes an entry in one rename, in place of a damaged one if need be. The caller holds the lock.
    pub(crate) fn store(&self, key: Key, summary: Summary, files: &[File]) -> Result<Entry> {
        let staging = self.stage(key)?;
        let entry = Entry::write(staging.path().join("entry"), key, summary, files)?;
        if let Some(published) = self.find(key) {
            return Ok(published);
        }
        self.discard(key)?;
        entry.move_to(self.path(key, "")).or_else(|error| self.find(key).ok_or(error))
    }

    /// Removes an entry, by a rename first so that nobody sees half of it.
    pub fn discard(&self, key: Key) -> Result<()> {
        let path = self.path(key, "");
        if path.exists() {
            let staging = self.stage(key)?;
            fs::rename(&path, staging.path().join("entry")).cannot("remove", &path)?;
            staging.close().cannot("remove", &path)?;
        }
        Ok(())
    }

    fn stage(&self, key: Key) -> Result<TempDir> {
        let prefix = format!("{PREFIX}{key}{STAGING_SUFFIX}");
        tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.root).cannot("write to the cache in", &self.root)
    }

    fn path(&self, key: Key, suffix: &str) -> PathBuf {
        self.root.join(format!("{PREFIX}{key}{suffix}"))
    }
}
