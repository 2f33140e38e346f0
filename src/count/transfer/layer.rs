//! The states at one step, cut by their hashes into shards that fit in the processor's cache.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;

use crate::engine::Key;

/// The entries that one worker has dealt to each shard. An *entry* is a key and then a count, with
/// its low words first. A state may have many.
pub(super) type Hands = Vec<Vec<u64>>;

pub(super) struct Layer {
    pub step: usize,
    pub shards: usize,
    /// The words of each count.
    pub width: usize,
    /// Those of each worker.
    pub hands: Vec<Hands>,
}

impl Layer {
    /// The one way to the first state, whose key has so many words.
    pub fn first(key_words: usize) -> Self {
        let entry = std::iter::repeat_n(0, key_words).chain([1]).collect();
        Self {
            step: 0,
            shards: 1,
            width: 1,
            hands: vec![vec![entry]],
        }
    }

    pub fn shard(&self, shard: usize) -> impl Iterator<Item = &[u64]> {
        let hands = self.hands.iter().filter_map(move |hands| hands.get(shard));
        hands.map(Vec::as_slice)
    }

    /// The words of all the entries in a shard.
    pub fn words(&self, shard: usize) -> usize {
        self.shard(shard).map(<[_]>::len).sum()
    }

    /// The words for any sum of its counts, if none has more than so many bits.
    pub fn width_of_sums(&self, bits: usize) -> usize {
        let sizes = (0..self.shards).map(|shard| self.words(shard));
        let most_terms = sizes.fold(1, usize::max);
        let width = (bits + most_terms.ilog2() as usize + 1).div_ceil(64);
        width.min(self.width + 1)
    }
}

/// Shards go by its high bits, which leaves the low ones for use within a shard.
#[inline(always)]
pub(super) fn hash<const K: usize>(key: Key<K>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    key.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

#[inline(always)]
pub(super) fn shard_of<const K: usize>(key: Key<K>, shards: usize) -> usize {
    (((hash(key) >> 32) * shards as u64) >> 32) as usize
}
