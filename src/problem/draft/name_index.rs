//! Finds a column or color by its name.

use std::hash::BuildHasher;

use hashbrown::{HashMap, HashTable};

use crate::problem::names::Names;

#[derive(Clone, Debug)]
pub(super) struct NameIndex<T> {
    /// Most names are short enough to be their own key, which saves a visit to the text.
    short: HashMap<Packed<u64>, T>,
    medium: HashMap<Packed<u128>, T>,
    /// Each other value, with the position of its name in the list that is indexed.
    long: HashTable<(u32, T)>,
}

/// Leaves no padding beside an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Packed<W: Copy>(W);

/// A name's bytes, inverted. UTF-8 has no 0xFF, so the zeros that follow them tell the length.
enum Key {
    Short(Packed<u64>),
    Medium(Packed<u128>),
    Long,
}

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self {
            short: HashMap::new(),
            medium: HashMap::new(),
            long: HashTable::new(),
        }
    }
}

impl<T: Copy> NameIndex<T> {
    #[inline]
    pub fn find(&self, names: &Names, name: &str) -> Option<T> {
        match Key::of(name.as_bytes()) {
            Key::Short(key) => self.short.get(&key).copied(),
            Key::Medium(key) => self.medium.get(&key).copied(),
            Key::Long => self.find_long(names, name),
        }
    }

    #[inline(never)]
    fn find_long(&self, names: &Names, name: &str) -> Option<T> {
        let hash = self.short.hasher().hash_one(name.as_bytes());
        let found = self
            .long
            .find(hash, |&(at, _)| names.bytes(at) == name.as_bytes());
        found.map(|&(_, value)| value)
    }

    /// Appends a name that `names` does not hold yet.
    pub fn insert(&mut self, names: &mut Names, name: &str, value: T) {
        let entry = (names.push(name), value);
        match Key::of(name.as_bytes()) {
            Key::Short(key) => drop(self.short.insert(key, value)),
            Key::Medium(key) => drop(self.medium.insert(key, value)),
            Key::Long => {
                let hash = |&(at, _): &(u32, T)| self.short.hasher().hash_one(names.bytes(at));
                self.long.insert_unique(hash(&entry), entry, hash);
            }
        }
    }
}

impl Key {
    /// Reads the head and the tail, which may overlap, since a copy of any length is a call.
    #[inline]
    fn of(name: &[u8]) -> Self {
        let length = name.len();
        match (
            length,
            name.first_chunk().zip(name.last_chunk()),
            name.first_chunk().zip(name.last_chunk()),
        ) {
            (4..=8, Some((&head, &tail)), _) => {
                let [head, tail] = [head, tail].map(|word| u64::from(!u32::from_le_bytes(word)));
                Self::Short(Packed(head | tail << (8 * (length - 4))))
            }
            (9..=16, _, Some((&head, &tail))) => {
                let [head, tail] = [head, tail].map(|word| !u64::from_le_bytes(word));
                let rest = tail >> (8 * (16 - length));
                Self::Medium(Packed(u128::from(head) | u128::from(rest) << 64))
            }
            (1..4, ..) => {
                let byte = |at: usize| u64::from(!name[at]) << (8 * at);
                Self::Short(Packed(byte(0) | byte(length / 2) | byte(length - 1)))
            }
            _ => Self::Long,
        }
    }
}
