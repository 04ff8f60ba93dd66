//! Removes entries that are too old or too many, but none that is in use, and what dead processes left.

use std::env;
use std::fs;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::lock::Lock;
use super::upkeep::Transient;
use super::usage::{self, Exclusion};
use super::{Cache, LOCK_SUFFIX, OUTGOING, PREFIX};
use crate::error::{Error, IoContext, Result};
use crate::key::Key;

const DAY_SECONDS: u64 = 24 * 60 * 60;
const DEFAULT_DAYS: u64 = 30;
const DEFAULT_MEGABYTES: u64 = 5000;

/// Whoever was given an entry's path this recently may be about to use it, and holds no lease.
const GRACE: Duration = Duration::from_secs(60 * 60);

/// Without locks, only its age shows that a staging folder is abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(DAY_SECONDS);

#[derive(Clone, Copy)]
pub struct Limits {
    age: Duration,
    bytes: u64,
}

#[derive(Default)]
pub struct Pruned {
    pub removed: usize,
    pub bytes: u64,
    /// How many more would have gone, had they not been in use.
    pub in_use: usize,
}

impl Limits {
    /// They are not options of a build, because all builds share the cache.
    pub fn from_environment() -> Result<Limits> {
        let read = |name: &str, default: u64| match env::var_os(name).filter(|value| !value.is_empty()) {
            None => Ok(default),
            Some(value) => (value.to_str().and_then(|text| text.trim().parse().ok()))
                .ok_or_else(|| Error::Failed(format!("{name} must be a whole number, and is {value:?}"))),
        };
        Ok(Limits {
            age: Duration::from_secs(read("CIL2JVM_CACHE_MAX_DAYS", DEFAULT_DAYS)?.saturating_mul(DAY_SECONDS)),
            bytes: read("CIL2JVM_CACHE_MAX_MB", DEFAULT_MEGABYTES)?.saturating_mul(1_000_000),
        })
    }
}

pub fn is_before_today(time: SystemTime) -> bool {
    let day = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / DAY_SECONDS;
    day(time) < day(SystemTime::now())
}

impl Cache {
    /// Applies the limits, with room for an entry that the caller has the lock of and is about to store. Failing to
    /// tidy up, as in a read-only cache, is no reason to fail a conversion.
    pub(super) fn evict(&self, incoming: Option<(Key, &Lock, u64)>) {
        let bytes = self.limits.bytes.saturating_sub(incoming.map_or(0, |(.., bytes)| bytes));
        self.remove_abandoned(incoming.map(|(key, lock, _)| (key, lock)));
        let _ = self.shrink(Limits { bytes, ..self.limits }, GRACE);
    }

    /// Applies the limits now, with `age` in place of the usual one. Only a running user protects an entry.
    pub fn prune(&self, age: Option<Duration>) -> Result<Pruned> {
        self.remove_abandoned(None);
        self.shrink(Limits { age: age.unwrap_or(self.limits.age), ..self.limits }, Duration::ZERO)
    }

    /// The least recently used go first. One that cannot be removed does not save the rest.
    fn shrink(&self, limits: Limits, grace: Duration) -> Result<Pruned> {
        let entries = self.list()?;
        let mut total = entries.iter().fold(0, |total: u64, entry| total.saturating_add(entry.bytes));
        let (mut pruned, mut command_lines, mut failure) = (Pruned::default(), None, None);
        for entry in entries.iter().rev() {
            let idle = if total > limits.bytes { grace } else { grace.max(limits.age) };
            if entry.unused_for < idle {
                break;
            }
            let command_lines = command_lines.get_or_insert_with(usage::command_lines);
            let removed = Lock::try_acquire(&self.path(entry.key, LOCK_SUFFIX))
                .and_then(|lock| lock.map_or(Ok(false), |_lock| self.remove_unused(entry.key, idle, command_lines)));
            match removed {
                Ok(true) => {
                    total = total.saturating_sub(entry.bytes);
                    pruned.bytes = pruned.bytes.saturating_add(entry.bytes);
                    pruned.removed += 1;
                }
                Ok(false) => pruned.in_use += 1,
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(pruned), Err)
    }

    /// Removes an entry that has been `idle` for long enough, by a rename first so that nobody sees half of it.
    /// Returns whether it is gone. The caller holds the key's lock.
    pub(super) fn remove_unused(&self, key: Key, idle: Duration, command_lines: &[u8]) -> Result<bool> {
        let path = self.path(key, "");
        let is_on_class_path = memchr::memmem::find(command_lines, format!("{PREFIX}{key}").as_bytes()).is_some();
        let exclusion = Exclusion::acquire(&path);
        if is_on_class_path || exclusion.is_none() || usage::unused_for(&path) < idle {
            return Ok(false);
        }
        match self.stage(key) {
            _ if !path.exists() => {}
            Ok(staging) => {
                fs::rename(&path, staging.path().join(OUTGOING)).cannot("remove", &path)?;
                staging.close().cannot("remove", &path)?;
            }
            // A full disk has no room even for a folder. No hit accepts what this leaves if it is cut short.
            Err(_) => fs::remove_dir_all(&path).cannot("remove", &path)?,
        }
        Ok(true)
    }

    /// Taking and dropping a dead process's lock deletes its file.
    fn remove_abandoned(&self, held: Option<(Key, &Lock)>) {
        for (key, transient) in self.transients().unwrap_or_default() {
            let own = held.filter(|&(held, lock)| held == key && lock.is_in_place()).map(|(_, lock)| lock);
            let taken = Lock::try_acquire(&self.path(key, LOCK_SUFFIX)).ok().flatten();
            if let (Some(lock), Transient::Staging(path)) = (own.or(taken.as_ref()), transient)
                && (lock.is_exclusive || usage::age(&path) >= ABANDONED_AFTER)
            {
                let _ = fs::remove_dir_all(path);
            }
        }
    }
}
