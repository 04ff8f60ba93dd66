//! Whether an entry is in use, when it last was, and how large it is.
//!
//! One small file in the entry says all three: users hold a shared lock on it, its date is the last use, and its text
//! is the size. That stays so in every format of entry, so that each version of cil2jvm can evict the others' entries.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::lock::is_at;
use crate::error::{Error, IoContext, Result};

pub const USAGE: &str = "usage";
const SIGNATURE: &str = "cil2jvm cache entry, bytes: ";

/// What most file systems round a file's size up to. A class directory is thousands of small files.
const BLOCK_SIZE: u64 = 4096;

/// Keeps an entry from being evicted until it is dropped, or its process ends.
pub struct Lease(File);

impl Lease {
    pub(super) fn acquire(entry: &Path) -> Result<Lease> {
        let path = entry.join(USAGE);
        let file = open(&path).cannot("read", &path)?;
        // Any other error means a file system without locks, where the time of the last use has to do.
        if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) || !is_at(&file, &path) {
            return Err(Error::file(entry, "it is being removed"));
        }
        Ok(Lease(file))
    }

    /// Returns the time of the use before. A read-only cache records nothing, and still gives hits.
    pub(super) fn mark_used(&self) -> Option<SystemTime> {
        let before = self.0.metadata().and_then(|metadata| metadata.modified()).ok();
        touch(&self.0);
        before
    }

    /// Makes the lease last through `exec`. Without `exec`, the parent waits and keeps it.
    pub(super) fn bequeath(&self) -> io::Result<()> {
        #[cfg(unix)]
        rustix::io::fcntl_setfd(&self.0, rustix::io::FdFlags::empty())?;
        Ok(())
    }
}

/// Keeps new users out of an entry that has none, while it is being removed.
pub struct Exclusion {
    _file: Option<File>,
}

impl Exclusion {
    /// `None` if the entry is in use.
    pub fn acquire(entry: &Path) -> Option<Exclusion> {
        let file = open(&entry.join(USAGE)).ok();
        let is_used = file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        // Windows renames no folder with an open file in it, and so keeps users safe by itself.
        (!is_used).then(|| Exclusion { _file: file.filter(|_| !cfg!(windows)) })
    }
}

/// The new entry shares the file of a damaged one at `replaced`, whose users will go on with the new one.
pub fn create(entry: &Path, replaced: &Path, file_sizes: impl Iterator<Item = usize>) -> Result<()> {
    let bytes: u64 = file_sizes.map(|size| (size as u64).next_multiple_of(BLOCK_SIZE)).sum();
    let path = entry.join(USAGE);
    if size(replaced) == Some(bytes) && fs::hard_link(replaced.join(USAGE), &path).is_ok() {
        return Ok(());
    }
    fs::write(&path, format!("{SIGNATURE}{bytes}\n")).cannot("write", &path)
}

pub fn size(entry: &Path) -> Option<u64> {
    fs::read_to_string(entry.join(USAGE)).ok()?.strip_prefix(SIGNATURE)?.strip_suffix('\n')?.parse().ok()
}

pub fn unused_for(entry: &Path) -> Duration {
    age(&entry.join(USAGE))
}

/// What has no time is as old as can be, and what lies in the future is new.
pub fn age(path: &Path) -> Duration {
    let time = fs::symlink_metadata(path).and_then(|metadata| metadata.modified());
    time.map_or(Duration::MAX, |time| time.elapsed().unwrap_or_default())
}

/// For writing too if that is allowed, as exclusive locks on NFS and dates on Windows need.
pub fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

/// Only a file's owner may give it a date, but any writer may ask for the present.
#[cfg(unix)]
pub fn touch(file: &File) {
    let now = rustix::fs::Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW };
    let _ = rustix::fs::futimens(file, &rustix::fs::Timestamps { last_access: now, last_modification: now });
}

#[cfg(not(unix))]
pub fn touch(file: &File) {
    let _ = file.set_modified(SystemTime::now());
}

/// The command lines of the running processes, where Linux shows them. A JVM that the user started on a printed
/// class path holds no lease, but has the entry's name among its arguments.
pub fn command_lines() -> Vec<u8> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.flat_map(|process| fs::read(process.path().join("cmdline")).unwrap_or_default()).collect()
}
