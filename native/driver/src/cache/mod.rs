//! Class directories by key. `docs/cache.md` gives the layout and the guarantees.

mod entry;
mod eviction;
mod lock;
mod manifest;
mod upkeep;
mod usage;

use std::env;
use std::fs::{self, DirBuilder};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use cil2jvm_compiler::Observer;
use tempfile::TempDir;

pub(crate) use entry::Entry;
use eviction::Limits;
pub use eviction::Pruned;
use lock::Lock;
use manifest::Manifest;
pub use upkeep::{Contents, Stored, Verified};
pub use usage::Lease;

use crate::class_directory::File;
use crate::error::{Error, IoContext, Result};
use crate::key::Key;
use crate::options::Settings;
use crate::report::Summary;

/// Everything of ours in the cache folder is named by this, a key, and perhaps a suffix.
const PREFIX: &str = "cil2jvm-";
const LOCK_SUFFIX: &str = ".lock";
const STAGING_SUFFIX: &str = ".staging-";

/// All that a staging folder holds: an entry on its way in, and one on its way out.
const INCOMING: &str = "incoming";
const OUTGOING: &str = "outgoing";

pub struct Cache {
    root: PathBuf,
    limits: Limits,
}

impl Cache {
    /// Finds the cache folder. It is created when the first entry is stored.
    pub fn locate(settings: &Settings) -> Result<Cache> {
        let from_environment = || env::var_os("CIL2JVM_CACHE_DIR").filter(|value| !value.is_empty()).map(PathBuf::from);
        let by_default = || dirs::cache_dir().map(|folder| folder.join("cil2jvm"));
        let root = settings.cache_dir.clone().or_else(from_environment).or_else(by_default);
        let root = root.ok_or_else(|| Error::Failed("the user has no cache folder; set CIL2JVM_CACHE_DIR".into()))?;
        Ok(Cache { root: path::absolute(&root).cannot("locate", &root)?, limits: Limits::from_environment()? })
    }

    /// The entry for `key`, if there is one and it passes `check`, with what that gave.
    pub(crate) fn find<T>(&self, key: Key, check: impl Fn(&Entry) -> Result<T>) -> Result<Option<(Entry, T)>> {
        let path = self.path(key, "");
        let opened = Entry::open(path.clone(), key);
        self.refuse_planted(&path)?;
        let Ok(found) = opened.and_then(|entry| check(&entry).map(|outcome| (entry, outcome))) else { return Ok(None) };
        if found.0.lease.mark_used().is_some_and(eviction::is_before_today) {
            self.evict(None);
        }
        Ok(Some(found))
    }

    /// Waits until no other thread or process is storing or removing `key`.
    pub(crate) fn lock(&self, key: Key, observer: &dyn Observer) -> Result<Lock> {
        let attempt = || self.create_root().and_then(|()| Lock::try_acquire(&self.path(key, LOCK_SUFFIX)));
        Lock::wait(observer, attempt).map_err(|error| self.explain(error))
    }

    /// Publishes an entry in one rename, in place of a damaged one if need be.
    pub(crate) fn store(&self, key: Key, lock: &Lock, summary: Summary, files: &[File]) -> Result<Entry> {
        self.evict(Some((key, lock, summary.bytes)));
        self.publish(key, Manifest::new(summary, files), files).map_err(|error| self.explain(error))
    }

    fn publish(&self, key: Key, manifest: Manifest, files: &[File]) -> Result<Entry> {
        // The user may have deleted the cache while the compiler ran.
        self.create_root()?;
        let (staging, path) = (self.stage(key)?, self.path(key, ""));
        let incoming = staging.path().join(INCOMING);
        Entry::write(&incoming, &path, key, &manifest, files)?;
        // Without locks, or once the lock's file has been deleted, someone else may have been quicker.
        let rival = || Ok(self.find(key, Entry::read)?.map(|(entry, _)| entry));
        if let Some(entry) = rival()? {
            return Ok(entry);
        }
        if path.symlink_metadata().is_ok() {
            if !upkeep::is_entry(&path) {
                return Err(Error::file(&path, "cil2jvm did not write this and will not replace it; move it away"));
            }
            fs::rename(&path, staging.path().join(OUTGOING)).cannot("replace", &path)?;
        }
        if let Err(error) = fs::rename(&incoming, &path).cannot("publish", &path) {
            return rival()?.ok_or(error);
        }
        let entry = Entry::published(path, manifest)?;
        entry.lease.mark_used();
        // The user may also have been deleting the cache while it was written.
        entry.check().map(|()| entry)
    }

    /// Keeps a class directory, if it is the cache's, for as long as this process or what it turns into runs.
    pub(crate) fn hold(&self, class_path: &Path) -> Result<Option<Lease>> {
        let Some(entry) = class_path.parent().filter(|entry| upkeep::key_of(entry).is_some()) else { return Ok(None) };
        let lease = Lease::acquire(entry)?;
        lease.bequeath().cannot("lock", entry)?;
        Ok(Some(lease))
    }

    /// The folder for NuGet packages, which eviction leaves alone. Only the cache's own folder is created.
    pub(crate) fn packages(&self) -> Result<PathBuf> {
        self.create_root().map(|()| self.root.join("cil2jvm-packages"))
    }

    fn create_root(&self) -> Result<()> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.root).cannot("create", &self.root)
    }

    /// In a folder such as `/tmp`, anyone could put their own code under the key that the user is about to want.
    #[cfg(unix)]
    fn refuse_planted(&self, entry: &Path) -> Result<()> {
        use std::os::unix::fs::MetadataExt;
        let trusted = [0, rustix::process::geteuid().as_raw()];
        if entry.symlink_metadata().is_ok_and(|entry| !trusted.contains(&entry.uid()))
            && self.root.metadata().is_ok_and(|root| root.mode() & 0o002 != 0)
        {
            let cause = "another user's entry, in a folder that anyone can write to; share a cache through a group";
            return Err(Error::file(entry, cause));
        }
        Ok(())
    }

    #[cfg(not(unix))]
    fn refuse_planted(&self, _entry: &Path) -> Result<()> {
        Ok(())
    }

    /// The user cares about the cache, and not about which of its files was the first to fail.
    fn explain(&self, error: Error) -> Error {
        let Error::Io { cause, .. } = &error else { return error };
        let advice = match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room, as `cil2jvm cache prune --all` does, or",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "make it writable, or",
            ErrorKind::NotFound => "it was deleted meanwhile, so try again, or",
            _ => "put that right, or",
        };
        let root = self.root.display();
        Error::Failed(format!("cannot write to the cache in {root}: {cause}; {advice} set CIL2JVM_CACHE_DIR"))
    }

    /// The caller holds the key's lock for as long as the folder exists, which tells it from an abandoned one.
    fn stage(&self, key: Key) -> Result<TempDir> {
        let prefix = format!("{PREFIX}{key}{STAGING_SUFFIX}");
        tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.root).cannot("write to", &self.root)
    }

    fn path(&self, key: Key, suffix: &str) -> PathBuf {
        self.root.join(format!("{PREFIX}{key}{suffix}"))
    }
}
