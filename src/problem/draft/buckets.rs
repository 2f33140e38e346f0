//! A hash table for more entries than the processor's cache holds.
//!
//! A lookup reads one bucket, whose place follows from the hash alone, so a loop can ask for many
//! at once. In `hashbrown` it waits for memory twice in a row.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;
use std::mem;

use foldhash::quality::RandomState;

/// So many entries of twelve bytes fill a cache line.
const SLOTS: usize = 5;
/// The most entries for each bucket. With more, too many spill into the next.
const LOAD: usize = 4;

/// A key may have several values. Nothing is ever removed.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets<K, V> {
    buckets: Vec<Bucket<K, V>>,
    len: usize,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Bucket<K, V> {
    keys: [K; SLOTS],
    values: [V; SLOTS],
    len: u8,
}

impl<K: Copy + Default + Eq + Hash, V: Copy + Default> Buckets<K, V> {
    /// The first value under `key` that is `wanted`.
    #[inline(never)]
    pub fn find(&self, key: K, wanted: impl Fn(V) -> bool) -> Option<V> {
        let mut place = self.home(key);
        loop {
            let bucket = self.buckets.get(place)?;
            // All are compared, since a branch on which one matches would be mispredicted.
            let matches = (0..SLOTS).map(|slot| u32::from(bucket.keys[slot] == key) << slot);
            let mut matches = matches.sum::<u32>() & ((1 << bucket.len) - 1);
            while matches != 0 {
                let value = bucket.values[matches.trailing_zeros() as usize];
                if wanted(value) {
                    return Some(value);
                }
                matches &= matches - 1;
            }
            if usize::from(bucket.len) < SLOTS {
                return None;
            }
            place = self.after(place);
        }
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.len == LOAD * self.buckets.len() {
            self.grow();
        }
        self.put(key, value);
        self.len += 1;
    }

    /// Brings the buckets of these keys into the processor's cache.
    pub fn warm(&self, keys: &[K]) {
        let homes = Vec::from_iter(keys.iter().map(|&key| self.home(key)));
        // Entries spill into the next bucket, and wide ones spread a bucket over two lines.
        let near = (homes.iter()).filter_map(|&home| self.buckets.get(home..)?.first_chunk());
        let touch = |[own, next]: &[Bucket<K, V>; 2]| {
            own.len ^ next.len ^ u8::from(own.keys[0] == next.keys[0])
        };
        black_box(near.map(touch).fold(0, |sum, byte| sum ^ byte));
    }

    /// Places ascend with hashes, so growing reads and writes in order.
    #[inline]
    fn home(&self, key: K) -> usize {
        ((u128::from(self.hasher.hash_one(key)) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.buckets.len() {
            0
        } else {
            place + 1
        }
    }

    #[inline]
    fn put(&mut self, key: K, value: V) {
        let mut place = self.home(key);
        while usize::from(self.buckets[place].len) == SLOTS {
            place = self.after(place);
        }
        let bucket = &mut self.buckets[place];
        let slot = usize::from(bucket.len);
        (bucket.keys[slot], bucket.values[slot]) = (key, value);
        bucket.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let size = (2 * self.buckets.len()).max(4);
        for bucket in mem::replace(&mut self.buckets, vec![Bucket::default(); size]) {
            for slot in 0..usize::from(bucket.len) {
                self.put(bucket.keys[slot], bucket.values[slot]);
            }
        }
    }
}
