//! Adds up the counts of equal states.

use super::layer::{Layer, hash};
use crate::Count;
use crate::engine::Key;

/// Each state of a shard once, with its count.
#[derive(Default)]
pub(super) struct Sums {
    /// For linear probing: keys that are made odd, so that zero is vacant, and their places.
    slots: Vec<u64>,
    places: Vec<u32>,
    keys: Vec<u64>,
    counts: Vec<u64>,
    /// The words of each count, which are one more than those of an entry.
    width: usize,
}

impl Sums {
    /// Starts again with a shard of `layer`, unless memory runs out.
    pub fn merge<const K: usize>(&mut self, layer: &Layer, shard: usize) -> Option<()> {
        let entries = layer.words(shard) / (K + layer.width);
        let slots = u32::try_from((2 * entries).next_power_of_two()).ok()? as usize;
        self.width = layer.width + 1;
        zero(&mut self.slots, slots * K)?;
        zero(&mut self.places, slots)?;
        zero(&mut self.keys, entries * K)?;
        zero(&mut self.counts, entries * self.width)?;
        // A known width unrolls the additions.
        let distinct = match layer.width {
            1 => self.add_all::<K>(layer, shard, 1),
            2 => self.add_all::<K>(layer, shard, 2),
            3 => self.add_all::<K>(layer, shard, 3),
            width => self.add_all::<K>(layer, shard, width),
        };
        self.keys.truncate(distinct * K);
        self.counts.truncate(distinct * self.width);
        Some(())
    }

    /// Returns the number of states.
    #[inline(always)]
    fn add_all<const K: usize>(&mut self, layer: &Layer, shard: usize, width: usize) -> usize {
        let (slots, keys) = (self.slots.as_chunks_mut().0, self.keys.as_chunks_mut().0);
        let (places, counts) = (&mut self.places[..slots.len()], &mut self.counts[..]);
        let (mask, mut distinct) = (slots.len() - 1, 0);
        for entries in layer.shard(shard) {
            for entry in entries.chunks_exact(K + width) {
                let key: Key<K> = std::array::from_fn(|word| entry[word]);
                let (mut odd, mut at) = (key, hash(key) as usize & mask);
                debug_assert_eq!(key[0] % 2, 0);
                odd[0] |= 1;
                while is_other(slots[at], odd) {
                    at = (at + 1) & mask;
                }
                // Whether a state is new cannot be guessed, so nothing branches on that. A vacant
                // slot's place is 0, and a key past the last distinct one will be overwritten.
                let is_new = !slots[at][0] as u32 & 1;
                (slots[at], keys[distinct as usize]) = (odd, key);
                places[at] += is_new * distinct;
                distinct += is_new;
                let sum = &mut counts[places[at] as usize * (width + 1)..][..width + 1];
                add(sum, &entry[K..]);
            }
        }
        distinct as usize
    }

    pub fn keys<const K: usize>(&self) -> &[Key<K>] {
        self.keys.as_chunks().0
    }

    /// The counts of those keys, each of this many words.
    pub fn counts(&self) -> (&[u64], usize) {
        (&self.counts, self.width)
    }

    /// The bits of the largest count.
    pub fn bits(&self) -> usize {
        let bits_to = |word: usize| {
            let counts = self.counts.chunks_exact(self.width);
            let all = counts.fold(0, |all, count| all | count[word]);
            Some(64 * word + all.checked_ilog2()? as usize + 1)
        };
        (0..self.width).rev().find_map(bits_to).unwrap_or(0)
    }

    /// The sum of the counts, and their number.
    pub fn total(&self) -> (Count, usize) {
        let mut total = vec![0; self.width + 1];
        let counts = self.counts.chunks_exact(self.width);
        counts.clone().for_each(|count| add(&mut total, count));
        let bytes = Vec::from_iter(total.into_iter().flat_map(u64::to_le_bytes));
        (Count::from_bytes(&bytes), counts.len())
    }
}

/// Whether `slot` holds a key, and not this one.
#[inline(always)]
fn is_other<const K: usize>(slot: Key<K>, key: Key<K>) -> bool {
    let difference = (0..K).fold(0, |all, word| all | slot[word] ^ key[word]);
    // One test of both, where `&&` would be two branches.
    difference.min(slot[0]) != 0
}

/// `sum` has one word more than `count`.
#[inline(always)]
fn add(sum: &mut [u64], count: &[u64]) {
    let mut carry = false;
    for (sum, &word) in sum.iter_mut().zip(count) {
        (*sum, carry) = sum.carrying_add(word, carry);
    }
    sum[count.len()] += u64::from(carry);
}

fn zero<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Option<()> {
    items.clear();
    items.try_reserve(length).ok()?;
    items.resize(length, T::default());
    Some(())
}
