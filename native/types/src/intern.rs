//! Append-only tables that many threads share.

use std::borrow::Borrow;
use std::hash::Hash;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

/// Gives each distinct key a small number.
pub struct Interner<K, V = ()> {
    numbers: DashMap<K, u32, FxBuildHasher>,
    entries: boxcar::Vec<(K, V)>,
}

impl<K: Hash + Eq, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { numbers: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 64), entries: boxcar::Vec::new() }
    }
}

impl<K: Hash + Eq + Clone, V> Interner<K, V> {
    /// `describe` runs outside any lock, so it may recurse; two threads may both run it for one key.
    pub fn intern_with<Q>(&self, key: &Q, describe: impl FnOnce() -> V) -> u32
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        if let Some(number) = self.numbers.get(key) {
            return *number;
        }
        let value = describe();
        *self.numbers.entry(key.to_owned()).or_insert_with(|| self.entries.push((key.to_owned(), value)) as u32)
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
        self.0.value(self.0.intern_with(&key, compute))
    }
}
