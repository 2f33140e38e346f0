//! Names, stored end to end so that millions of them need no allocation each.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::DefaultHashBuilder;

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
        &self.text[self.span(position)]
    }

    /// As [`get`](Self::get), without its look at the characters on both ends.
    #[inline]
    pub fn bytes(&self, position: u32) -> &[u8] {
        &self.text.as_bytes()[self.span(position)]
    }

    #[inline]
    fn span(&self, position: u32) -> Range<usize> {
        let position = position as usize;
        position.checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[position]
    }

    /// The position of the first name that equals an earlier one. Sorting hashes takes less time
    /// and memory than a table would.
    pub fn first_repeat(&self) -> Option<u32> {
        // Names that a program numbered usually ascend, and so differ.
        let names = (0..self.len() as u32).map(|at| self.bytes(at));
        if names.is_sorted_by(|a, b| (a.len(), a) < (b.len(), b)) {
            return None;
        }
        let hasher = DefaultHashBuilder::default();
        let hashed = |at| hasher.hash_one(self.bytes(at)) << 32 | u64::from(at);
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

/// The number whose usual spelling is `name`: `7`, but neither `07` nor `+7`.
pub(crate) fn as_number(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => name.parse().ok(),
        _ => None,
    }
}
