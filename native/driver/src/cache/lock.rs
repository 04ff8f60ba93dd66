//! Lets one thread or process at a time store or remove the entry of a key.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use cil2jvm_compiler::Observer;
use same_file::Handle;

use crate::error::{Error, IoContext, Result};

/// Polling, unlike blocking, leaves the wait open to cancellation.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The operating system releases it if the process dies.
pub struct Lock {
    path: PathBuf,
    /// False on a file system without locks, where everyone goes ahead and renames keep entries whole.
    pub is_exclusive: bool,
    file: File,
}

impl Lock {
    /// `None` if someone else has it, or has only just let go.
    pub fn try_acquire(path: &Path) -> Result<Option<Lock>> {
        let file = File::options().create(true).append(true).read(true).open(path).cannot("create", path)?;
        let is_exclusive = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            outcome => outcome.is_ok(),
        };
        // Each holder deletes the file, and a lock on a deleted file keeps nobody out.
        Ok((!is_exclusive || is_at(&file, path)).then(|| Lock { path: path.to_owned(), is_exclusive, file }))
    }

    pub fn wait(observer: &dyn Observer, attempt: impl Fn() -> Result<Option<Lock>>) -> Result<Lock> {
        loop {
            if let Some(lock) = attempt()? {
                return Ok(lock);
            }
            if observer.cancelled() {
                return Err(Error::Cancelled);
            }
            observer.progress("waiting for another conversion", 0, 0);
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// False once someone has deleted the file, or the whole cache.
    pub fn is_in_place(&self) -> bool {
        is_at(&self.file, &self.path)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_in_place() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether `path` still names the open file.
pub fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| open == named))
}
