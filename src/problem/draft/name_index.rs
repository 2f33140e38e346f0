//! Finds a column or color by its name.

use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;

use super::table::Table;
use crate::problem::names::Names;

/// The number that goes with each name.
#[derive(Clone, Debug, Default)]
pub(super) struct NameIndex {
    /// Most names are short enough to be their own key, which saves a visit to the text.
    short: Table<u64, u32>,
    /// The second word of each name of two words, and its number.
    medium: Table<u64, (u64, u32)>,
    /// Under the digest of each other name, its position in the list that is indexed, and its number.
    long: Table<u32, (u32, u32)>,
    hasher: RandomState,
}

/// A name's bytes, inverted. UTF-8 has no 0xFF, so the zeros that follow them tell the length.
enum Key {
    Short(u64),
    Medium(u64, u64),
    Long,
}

impl NameIndex {
    #[inline(always)]
    pub fn find(&self, names: &Names, name: &str) -> Option<u32> {
        match Key::of(name.as_bytes()) {
            Key::Short(key) => self.short.find(key, |_| true),
            Key::Medium(head, rest) => {
                let found = self
                    .medium
                    .find(self.blend(head, rest), |(other, _)| other == rest);
                found.map(|(_, number)| number)
            }
            Key::Long => self.find_long(names, name.as_bytes()),
        }
    }

    #[inline(never)]
    fn find_long(&self, names: &Names, name: &[u8]) -> Option<u32> {
        let found = self
            .long
            .find(self.digest(name), |(at, _)| names.bytes(at) == name);
        found.map(|(_, number)| number)
    }

    /// Adds a new name, which is `at` this position in the list that is indexed.
    pub fn insert(&mut self, name: &str, at: u32, number: u32) {
        match Key::of(name.as_bytes()) {
            Key::Short(key) => self.short.insert(key, number),
            Key::Medium(head, rest) => self.medium.insert(self.blend(head, rest), (rest, number)),
            Key::Long => self.long.insert(self.digest(name.as_bytes()), (at, number)),
        }
    }

    /// Brings all that [`Self::find`] will read into the cache. Each step is a short loop of its
    /// own, so that many reads are under way at once.
    pub fn warm<'n>(&self, names: &Names, expected: impl Iterator<Item = &'n [u8]>) {
        let count = expected.size_hint().1.unwrap_or(0);
        let (mut short, mut medium, mut long) = (
            Vec::with_capacity(count),
            Vec::with_capacity(count),
            Vec::with_capacity(count),
        );
        for name in expected {
            match Key::of(name) {
                Key::Short(key) => short.push(key),
                Key::Medium(head, rest) => medium.push(self.blend(head, rest)),
                Key::Long => long.push(self.digest(name)),
            }
        }
        self.short.warm(&short);
        self.medium.warm(&medium);
        self.long.warm(&long);
        let found = Vec::from_iter(long.iter().filter_map(|&key| self.long.find(key, |_| true)));
        for text in Vec::from_iter(found.iter().map(|&(at, _)| names.bytes(at))) {
            black_box((text.first().copied(), text.last().copied()));
        }
    }

    /// One word to compare. Together with `rest` it determines `head`.
    #[inline]
    fn blend(&self, head: u64, rest: u64) -> u64 {
        head ^ self.hasher.hash_one(rest)
    }

    #[inline]
    fn digest(&self, name: &[u8]) -> u32 {
        self.hasher.hash_one(name) as u32
    }
}

impl Key {
    /// Reads the head and the tail, which may overlap, since a copy of any length is a call.
    #[inline(always)]
    fn of(name: &[u8]) -> Self {
        let length = name.len();
        match (
            length,
            name.first_chunk().zip(name.last_chunk()),
            name.first_chunk().zip(name.last_chunk()),
        ) {
            (4..=8, Some((&head, &tail)), _) => {
                let [head, tail] = [head, tail].map(|word| u64::from(!u32::from_le_bytes(word)));
                Self::Short(head | tail << (8 * (length - 4)))
            }
            (9..=16, _, Some((&head, &tail))) => {
                let [head, tail] = [head, tail].map(|word| !u64::from_le_bytes(word));
                let rest = tail >> (8 * (16 - length));
                Self::Medium(head, rest)
            }
            (1..4, ..) => {
                let byte = |at: usize| u64::from(!name[at]) << (8 * at);
                Self::Short(byte(0) | byte(length / 2) | byte(length - 1))
            }
            _ => Self::Long,
        }
    }
}
