//! The counts of subproblems, shared between threads and bounded in memory.
//!
//! Whole keys are compared: a hash only says where to look.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Count;

/// Separate locks: more mean less waiting, and more memory in a small cache.
const MOST_SHARDS: u64 = 256;
/// A generation's bytes are addressed by `u32`.
const MOST_BYTES: u64 = u32::MAX as u64;
/// The two lengths before an entry's key and count.
const HEADER: usize = 4;

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
    /// The bytes that one generation may hold.
    allowance: usize,
}

/// When the young generation is full, it replaces the old one. What is still in use gets copied
/// back as it is found.
#[derive(Default)]
#[repr(align(64))]
struct Shard {
    young: Generation,
    old: Generation,
}

#[derive(Default)]
struct Generation {
    /// Each entry's hash, so that growing reads no keys, and its place in `entries`.
    index: HashTable<(u32, u32)>,
    entries: Vec<u8>,
}

impl Cache {
    pub fn new(memory: u64) -> Self {
        let shards = (memory >> 20).clamp(1, MOST_SHARDS);
        Self {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            // A fifth is kept for the copies made while growing, and the gaps that they leave.
            allowance: (memory / 5 * 2 / shards).min(MOST_BYTES) as usize,
        }
    }

    /// Half of the memory that is free now, within any limit on the container, and at most 8 GiB.
    pub fn default_memory() -> u64 {
        let free = || {
            let mut system = System::new().ok()?;
            system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
            let me = sysinfo::get_current_pid().ok()?;
            system.refresh_processes_specifics(
                ProcessesToUpdate::Some(&[me]),
                false,
                ProcessRefreshKind::nothing(),
            );
            let limits = [
                system.cgroup_limits(),
                system.process(me).and_then(Process::cgroup_limits),
            ];
            let contained = limits
                .iter()
                .flatten()
                .map(|limits| limits.total_memory.saturating_sub(limits.rss));
            contained.chain([system.available_memory()]).min()
        };
        free()
            .map_or(1 << 30, |free| free / 2)
            .clamp(16 << 20, 8 << 30)
    }

    pub fn get(&self, key: &[u8]) -> Option<Count> {
        let (hash, mut shard) = self.shard(key);
        shard.young.get(hash, key).or_else(|| {
            let count = shard.old.get(hash, key)?;
            shard.insert(hash, key, &count, self.allowance);
            Some(count)
        })
    }

    pub fn insert(&self, key: &[u8], count: &Count) {
        let (hash, mut shard) = self.shard(key);
        shard.insert(hash, key, count, self.allowance);
    }

    fn shard(&self, key: &[u8]) -> (u32, MutexGuard<'_, Shard>) {
        let hash = FixedState::default().hash_one(key);
        let shard = &self.shards[((hash >> 32) * self.shards.len() as u64 >> 32) as usize];
        (
            hash as u32,
            shard.lock().unwrap_or_else(PoisonError::into_inner),
        )
    }
}

impl Shard {
    fn insert(&mut self, hash: u32, key: &[u8], count: &Count, allowance: usize) {
        let (Ok(key_length), Ok(count_length)) =
            (u16::try_from(key.len()), u16::try_from(count.byte_len()))
        else {
            return;
        };
        let length = HEADER + key.len() + count.byte_len();
        if !self.young.make_room(length, allowance) {
            self.old = std::mem::take(&mut self.young);
            if !self.young.make_room(length, allowance) {
                return;
            }
        }
        let Generation { index, entries } = &mut self.young;
        index.insert_unique(spread(hash), (hash, entries.len() as u32), |&(hash, _)| {
            spread(hash)
        });
        entries.extend(key_length.to_le_bytes());
        entries.extend(count_length.to_le_bytes());
        entries.extend(key);
        count.write_bytes(entries);
    }
}

impl Generation {
    fn get(&self, hash: u32, key: &[u8]) -> Option<Count> {
        let entry = |place: u32| {
            let (header, rest) = self.entries[place as usize..].split_at(HEADER);
            let length = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
            rest[..length(0) + length(2)].split_at(length(0))
        };
        let &(_, place) = self.index.find(spread(hash), |&(other, place)| {
            other == hash && entry(place).0 == key
        })?;
        Some(Count::from_bytes(entry(place).1))
    }

    /// Makes room for one more entry, if both the allowance and the system permit.
    fn make_room(&mut self, length: usize, allowance: usize) -> bool {
        let index_is_full = self.index.len() == self.index.capacity();
        let index_bytes = self.index.allocation_size() << u8::from(index_is_full);
        let most = allowance.saturating_sub(index_bytes);
        let needed = self.entries.len() + length;
        if needed.max(self.entries.capacity()) > most {
            return false;
        }
        let capacity = if needed > self.entries.capacity() {
            (needed + needed / 2).min(most)
        } else {
            needed
        };
        self.entries
            .try_reserve_exact(capacity - self.entries.len())
            .is_ok()
            && self.index.try_reserve(1, |&(hash, _)| spread(hash)).is_ok()
    }
}

/// The table uses both the low and the top bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
