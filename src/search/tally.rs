//! Adds up solutions, and files the count of each finished subtree in the cache.

use std::sync::Arc;

use crate::Count;
use crate::count::Cache;
use crate::engine::Log;

/// Modelled cycles to look a key up, which mostly waits on memory.
const LOOKUP_WORK: u64 = 300;

/// A subtree in progress whose count the cache lacks.
struct Pending {
    depth: usize,
    key_start: usize,
    /// What had been found around it when it began.
    outer: Count,
}

#[derive(Default)]
pub(super) struct Tally {
    /// Found in the innermost pending subtree, or in all if there is none.
    found: Count,
    /// The search pauses when it has found this many.
    pub enough: Option<u64>,
    pub cache: Option<Arc<Cache>>,
    pending: Vec<Pending>,
    /// The pending keys, and then the one being written.
    keys: Vec<u8>,
    key_start: usize,
    pub hits: u64,
}

impl Tally {
    pub fn clear(&mut self) {
        self.found = Count::default();
        self.pending.clear();
        self.keys.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, solutions: u64) {
        self.found += solutions;
    }

    pub fn total(&self) -> Count {
        self.pending
            .iter()
            .map(|pending| &pending.outer)
            .chain([&self.found])
            .sum()
    }

    #[inline(always)]
    pub fn is_enough(&self) -> bool {
        self.enough
            .is_some_and(|enough| self.found.to_u64().is_none_or(|found| found >= enough))
    }

    #[inline(always)]
    pub fn is_caching(&self) -> bool {
        self.cache.is_some()
    }

    /// Where to append the key for [`Self::recall`], if there is a cache.
    #[inline(always)]
    pub fn begin_key(&mut self) -> Option<&mut Vec<u8>> {
        self.cache.as_ref()?;
        self.key_start = self.keys.len();
        Some(&mut self.keys)
    }

    /// Adds the cached count of the subtree at `depth`, or else starts to keep count of it.
    pub fn recall(&mut self, depth: usize, log: &mut Log) -> bool {
        log.work += LOOKUP_WORK;
        let known = self
            .cache
            .as_ref()
            .and_then(|cache| cache.get(&self.keys[self.key_start..]));
        if let Some(count) = &known {
            self.found += count;
            self.hits += 1;
            self.keys.truncate(self.key_start);
        } else {
            let outer = std::mem::take(&mut self.found);
            self.pending.push(Pending {
                depth,
                key_start: self.key_start,
                outer,
            });
        }
        known.is_some()
    }

    /// Every subtree from `depth` down is done.
    #[inline(always)]
    pub fn finish(&mut self, depth: usize) {
        while let Some(pending) = self.pending.pop_if(|pending| pending.depth >= depth) {
            if let Some(cache) = &self.cache {
                cache.insert(&self.keys[pending.key_start..], &self.found);
            }
            self.keys.truncate(pending.key_start);
            self.found += &pending.outer;
        }
    }

    /// Part of the subtree at `depth` has gone elsewhere, so it and those around it will be short.
    pub fn spoil(&mut self, depth: usize) {
        let spoilt = self
            .pending
            .partition_point(|pending| pending.depth <= depth);
        let outer: Count = self
            .pending
            .drain(..spoilt)
            .map(|pending| pending.outer)
            .sum();
        *self
            .pending
            .first_mut()
            .map_or(&mut self.found, |first| &mut first.outer) += &outer;
    }
}
