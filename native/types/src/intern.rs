//! Append-only tables that many threads share.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

/// Enough for what a large conversion uses at one time.
const RECENT_BITS: u32 = 15;

/// Gives each distinct key a small number.
pub struct Interner<K, V = ()> {
    numbers: DashMap<K, u32, FxBuildHasher>,
    /// A number for each hash, which may be wrong. A hit takes no lock, and so writes to no memory that threads share.
    recent: Box<[AtomicU32]>,
    entries: boxcar::Vec<(K, V)>,
}

impl<K: Hash + Eq, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner {
            numbers: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 64),
            recent: (0..1 << RECENT_BITS).map(|_| AtomicU32::new(0)).collect(),
            entries: boxcar::Vec::new(),
        }
    }
}

impl<K: Hash + Eq + Clone, V> Interner<K, V> {
    /// `describe` runs outside any lock, so it may recurse; two threads may both run it for one key.
    pub fn intern_with<Q>(&self, key: &Q, describe: impl FnOnce() -> V) -> u32
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        self.entry(key, describe).0
    }

    #[inline]
    fn entry<Q>(&self, key: &Q, describe: impl FnOnce() -> V) -> (u32, &V)
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        let recent = &self.recent[FxBuildHasher.hash_one(key) as usize & ((1 << RECENT_BITS) - 1)];
        let guess = recent.load(Ordering::Relaxed);
        if let Some((_, value)) = self.entries.get(guess as usize).filter(|(known, _)| known.borrow() == key) {
            return (guess, value);
        }
        let known = self.numbers.get(key).map(|number| *number);
        let number = known.unwrap_or_else(|| {
            let value = describe();
            *self.numbers.entry(key.to_owned()).or_insert_with(|| self.entries.push((key.to_owned(), value)) as u32)
        });
        recent.store(number, Ordering::Relaxed);
        (number, self.value(number))
    }

    pub fn key(&self, number: u32) -> &K {
        &self.entries[number as usize].0
    }

    pub fn value(&self, number: u32) -> &V {
        &self.entries[number as usize].1
    }
}

/// The results of a pure function.
pub struct Memo<K, V>(Interner<K, V>);

impl<K: Hash + Eq, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Interner::default())
    }
}

impl<K: Hash + Eq + Clone, V> Memo<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> &V {
        self.0.entry(&key, compute).1
    }
}
