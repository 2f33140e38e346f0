//! Names, stored end to end so that millions of them need no allocation each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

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
    /// Most names are short enough to be their own key, which saves a visit to the text.
    short: HashMap<ShortName, T>,
    /// Each other value, with the position of its name in the list that is indexed.
    long: HashTable<(u32, T)>,
}

impl<T> Default for NameIndex<T> {
    fn default() -> Self {
        Self {
            short: HashMap::new(),
            long: HashTable::new(),
        }
    }
}

impl<T: Copy> NameIndex<T> {
    #[inline]
    pub fn find(&self, names: &Names, name: &str) -> Option<T> {
        match shorten(name) {
            Some(key) => self.short.get(&key).copied(),
            None => self.find_long(names, name),
        }
    }

    fn find_long(&self, names: &Names, name: &str) -> Option<T> {
        let hash = self.short.hasher().hash_one(name);
        let found = self.long.find(hash, |&(at, _)| names.get(at) == name);
        found.map(|&(_, value)| value)
    }

    /// Appends a name that `names` does not hold yet.
    pub fn insert(&mut self, names: &mut Names, name: &str, value: T) {
        let entry = (names.push(name), value);
        if let Some(key) = shorten(name) {
            self.short.insert(key, value);
        } else {
            let hash = |&(at, _): &(u32, T)| self.short.hasher().hash_one(names.get(at));
            self.long.insert_unique(hash(&entry), entry, hash);
        }
    }
}

/// The head, tail and length of a name. They may overlap, but they leave no byte out.
type ShortName = (u32, u32, u8);

#[inline]
fn shorten(name: &str) -> Option<ShortName> {
    let bytes = name.as_bytes();
    let (head, tail) = match bytes.len() {
        len @ 1..4 => ([bytes[0], bytes[len / 2], bytes[len - 1], 0], [0; 4]),
        4..=8 => (*bytes.first_chunk()?, *bytes.last_chunk()?),
        _ => return None,
    };
    Some((
        u32::from_ne_bytes(head),
        u32::from_ne_bytes(tail),
        bytes.len() as u8,
    ))
}

/// The number whose usual spelling is `name`: `7`, but neither `07` nor `+7`.
pub(crate) fn as_number(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => name.parse().ok(),
        _ => None,
    }
}
