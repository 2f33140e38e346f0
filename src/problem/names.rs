//! Names, stored end to end so that millions of them need no allocation each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// A list of names.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Appends a name and returns its position.
    pub fn push(&mut self, name: &str) -> u32 {
        self.text.push_str(name);
        self.ends.push(self.text.len());
        self.ends.len() as u32 - 1
    }

    #[inline]
    pub fn get(&self, position: u32) -> &str {
        let position = position as usize;
        let start = position.checked_sub(1).map_or(0, |last| self.ends[last]);
        &self.text[start..self.ends[position]]
    }

    /// The position of the first name that equals an earlier one. Sorting hashes takes less time
    /// and memory than a table would.
    pub fn first_repeat(&self) -> Option<u32> {
        let hasher = DefaultHashBuilder::default();
        let hashed = |at| hasher.hash_one(self.get(at)) << 32 | u64::from(at);
        let mut keys = Vec::from_iter((0..self.len() as u32).map(hashed));
        keys.sort_unstable();
        let name = |&key: &u64| self.get(key as u32);
        let repeats = keys.chunk_by(|a, b| a >> 32 == b >> 32).filter_map(|keys| {
            let is_repeat = |&at: &usize| keys[..at].iter().any(|key| name(key) == name(&keys[at]));
            (1..keys.len()).find(is_repeat).map(|at| keys[at] as u32)
        });
        repeats.min()
    }
}

/// Finds a value by name.
#[derive(Clone, Debug)]
pub(super) struct NameIndex<T> {
    /// Each value with the position of its name in the list that is indexed.
    table: HashTable<(u32, T)>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self {
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<T: Copy> NameIndex<T> {
    #[inline]
    pub fn find(&self, names: &Names, name: &str) -> Option<T> {
        let hash = self.hasher.hash_one(name);
        let found = self.table.find(hash, |&(at, _)| names.get(at) == name);
        found.map(|&(_, value)| value)
    }

    /// Appends a name that `names` does not hold yet.
    pub fn insert(&mut self, names: &mut Names, name: &str, value: T) {
        let entry = (names.push(name), value);
        let hash = |&(at, _): &(u32, T)| self.hasher.hash_one(names.get(at));
        self.table.insert_unique(hash(&entry), entry, hash);
    }
}

/// The number whose usual spelling is `name`: `7`, but neither `07` nor `+7`.
pub(crate) fn as_number(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => name.parse().ok(),
        _ => None,
    }
}
