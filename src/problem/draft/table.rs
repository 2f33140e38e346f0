//! A table that changes its layout when it outgrows the processor's cache.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::buckets::Buckets;
use crate::tuning::threshold;

/// Up to this many entries, lookups seldom wait for memory, and `hashbrown` is quicker.
pub(super) const CACHED_ENTRIES: usize = threshold(1 << 17, 2) as usize;

/// A key may have several values.
#[derive(Clone, Debug)]
pub(super) enum Table<K, V> {
    Small(HashTable<(K, V)>, RandomState),
    Large(Buckets<K, V>),
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::Small(HashTable::new(), RandomState::default())
    }
}

impl<K: Copy + Default + Eq + Hash, V: Copy + Default> Table<K, V> {
    /// A value under `key` that is `wanted`.
    #[inline(always)]
    pub fn find(&self, key: K, wanted: impl Fn(V) -> bool) -> Option<V> {
        match self {
            Self::Small(entries, hasher) => {
                let is_match = |&(other, value): &_| other == key && wanted(value);
                entries
                    .find(hasher.hash_one(key), is_match)
                    .map(|entry| entry.1)
            }
            Self::Large(buckets) => buckets.find(key, wanted),
        }
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self {
            Self::Small(entries, hasher) if entries.len() < CACHED_ENTRIES => {
                let hash = |entry: &(K, V)| hasher.hash_one(entry.0);
                entries.insert_unique(hash(&(key, value)), (key, value), hash);
            }
            Self::Small(entries, _) => {
                let mut buckets = Buckets::default();
                for (key, value) in entries.drain().chain([(key, value)]) {
                    buckets.insert(key, value);
                }
                *self = Self::Large(buckets);
            }
            Self::Large(buckets) => buckets.insert(key, value),
        }
    }

    /// A hint that these keys will soon be used.
    pub fn warm(&self, keys: &[K]) {
        if let Self::Large(buckets) = self {
            buckets.warm(keys);
        }
    }
}
