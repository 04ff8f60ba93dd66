//! Lets one thread or process at a time convert a key.
//!
//! The lock only saves work. Its file is deleted on release, so after a failed conversion two others may
//! both convert; entries are published by a rename, which makes that harmless.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use cil2jvm_compiler::Observer;

use crate::error::{Error, IoContext, Result};

/// Polling, unlike blocking, leaves the wait open to cancellation.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The operating system releases it if the process dies.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn acquire(path: PathBuf, observer: &dyn Observer) -> Result<Lock> {
        let file = File::create(&path).cannot("create", &path)?;
        // Any other error means a file system without locks, where everyone converts for themselves.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if observer.cancelled() {
                return Err(Error::Cancelled);
            }
            observer.progress("waiting for another conversion", 0, 0);
            thread::sleep(POLL_INTERVAL);
        }
        Ok(Lock { path, _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // An earlier holder may have deleted it already.
        let _ = fs::remove_file(&self.path);
    }
}
