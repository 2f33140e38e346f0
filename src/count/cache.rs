//! The counts of subproblems, shared between threads and bounded in memory.
//!
//! Whole keys are compared: a hash only says where to look.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::pages::Pages;
use crate::Count;

/// Separate locks: more mean less waiting, and more memory in a small cache.
const SHARDS_PER_THREAD: u64 = 8;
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
    /// Slots for linear probing, a power of two of them.
    index: Pages,
    slots_used: usize,
    entries: Pages,
    bytes_used: usize,
}

/// An entry's hash, so that growing reads no keys, and the place of its key, which is never 0.
type Slot = [u8; 8];

impl Cache {
    pub fn new(memory: u64, threads: usize) -> Self {
        let memory = memory.min(1 << 44);
        let shards = (memory >> 20)
            .clamp(1, SHARDS_PER_THREAD * threads as u64)
            .max(memory / MOST_BYTES);
        Self {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            // One generation's worth is kept for the copy made while growing.
            allowance: (memory / (2 * shards + 1) / 16 * 15).min(MOST_BYTES) as usize,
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
        let shard = &self.shards[(((hash >> 32) * self.shards.len() as u64) >> 32) as usize];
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
        if self.young.make_room(length, allowance).is_none() {
            self.old = std::mem::take(&mut self.young);
            if self.young.make_room(length, allowance).is_none() {
                return;
            }
        }
        let young = &mut self.young;
        let entry = &mut young.entries.bytes_mut()[young.bytes_used..][..length];
        entry[..2].copy_from_slice(&key_length.to_le_bytes());
        entry[2..HEADER].copy_from_slice(&count_length.to_le_bytes());
        entry[HEADER..][..key.len()].copy_from_slice(key);
        count.write_bytes(&mut entry[HEADER + key.len()..]);
        let slot = u64::from(hash) << 32 | (young.bytes_used + HEADER) as u64;
        place(young.index.bytes_mut().as_chunks_mut().0, slot);
        young.slots_used += 1;
        young.bytes_used += length;
    }
}

impl Generation {
    fn get(&self, hash: u32, key: &[u8]) -> Option<Count> {
        let (slots, entries): (&[Slot], _) =
            (self.index.bytes().as_chunks().0, self.entries.bytes());
        let mask = slots.len().checked_sub(1)?;
        let probes = (hash as usize..).map(|at| u64::from_ne_bytes(slots[at & mask]));
        let mut candidates = probes
            .take_while(|&slot| slot != 0)
            .filter(|slot| slot >> 32 == u64::from(hash));
        candidates.find_map(|slot| {
            let (header, rest) = entries[slot as u32 as usize - HEADER..].split_at(HEADER);
            let length = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
            let (other, count) = rest[..length(0) + length(2)].split_at(length(0));
            (other == key).then(|| Count::from_bytes(count))
        })
    }

    /// Makes room for one more entry, if both the allowance and the system permit.
    fn make_room(&mut self, length: usize, allowance: usize) -> Option<()> {
        let (index_bytes, entry_bytes) = (self.index.bytes().len(), self.entries.bytes().len());
        let first_size = (allowance / 4).clamp(32, 4096).next_power_of_two();
        let is_crowded = 3 * size_of::<Slot>() * (self.slots_used + 1) > 2 * index_bytes;
        let wanted_index_bytes = if is_crowded {
            first_size.max(2 * index_bytes)
        } else {
            index_bytes
        };
        let needed = self.bytes_used + length;
        // Pages that are never written cost nothing.
        if wanted_index_bytes + needed > allowance {
            return None;
        }
        if is_crowded {
            let mut index = Pages::new(wanted_index_bytes)?;
            let slots = self
                .index
                .bytes()
                .as_chunks()
                .0
                .iter()
                .map(|&slot| u64::from_ne_bytes(slot));
            slots
                .filter(|&slot| slot != 0)
                .for_each(|slot| place(index.bytes_mut().as_chunks_mut().0, slot));
            self.index = index;
        }
        if needed > entry_bytes {
            let mut entries = Pages::new((4 * needed).max(first_size).min(allowance))?;
            entries.bytes_mut()[..self.bytes_used]
                .copy_from_slice(&self.entries.bytes()[..self.bytes_used]);
            self.entries = entries;
        }
        Some(())
    }
}

fn place(slots: &mut [Slot], slot: u64) {
    let mut at = (slot >> 32) as usize & (slots.len() - 1);
    while slots[at] != [0; 8] {
        at = (at + 1) & (slots.len() - 1);
    }
    slots[at] = slot.to_ne_bytes();
}
