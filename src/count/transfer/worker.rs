//! Takes shards from one layer to the next.

use std::ops::Range;

use super::layer::{Hands, Layer, shard_of};
use super::sums::Sums;
use crate::engine::{Conveyor, Log};
use crate::tuning::threshold;

/// A step costs far less than a merge, so a leap goes on until the states have grown so much.
const GROWTH: f64 = 2.5;
const LONGEST_LEAP: usize = threshold(32, 3) as usize;
/// Modelled cycles to deal and merge an entry, and more for each of its words.
const ENTRY_WORK: usize = 25;
const WORD_WORK: usize = 8;

/// Each method that returns an option fails only if memory runs out.
pub(super) struct Worker {
    pub conveyor: Conveyor,
    pub sums: Sums,
    pub hands: Hands,
    pub log: Log,
    /// The bits of the largest count that it has dealt.
    pub bits: usize,
}

impl Worker {
    pub fn new(conveyor: Conveyor) -> Self {
        Self {
            conveyor,
            sums: Sums::default(),
            hands: Hands::new(),
            log: Log::default(),
            bits: 1,
        }
    }

    /// Merges a shard, and puts its states on the conveyor.
    pub fn load(&mut self, layer: &Layer, shard: usize) -> Option<()> {
        if self.conveyor.key_words() == 1 {
            self.sums.merge::<1>(layer, shard)?;
            self.conveyor.load::<1>(self.sums.keys());
        } else {
            self.sums.merge::<2>(layer, shard)?;
            self.conveyor.load::<2>(self.sums.keys());
        }
        Some(())
    }

    pub fn carry(&mut self, steps: Range<usize>) -> Option<()> {
        self.conveyor.carry(steps, &mut self.log)
    }

    /// Carries the states from step `start` for as long as a leap should be, and returns its end.
    pub fn carry_until_grown(&mut self, start: usize) -> Option<usize> {
        let (mut end, mut fewest) = (start, self.conveyor.len());
        while end < self.conveyor.steps().min(start + LONGEST_LEAP) {
            self.carry(end..end + 1)?;
            (end, fewest) = (end + 1, fewest.min(self.conveyor.len()));
            if self.conveyor.len() as f64 >= GROWTH * fewest as f64 {
                break;
            }
        }
        Some(end)
    }

    /// Starts on a layer of so many shards.
    pub fn empty_hands(&mut self, shards: usize) {
        self.hands.resize(shards, Vec::new());
        self.hands.iter_mut().for_each(Vec::clear);
    }

    /// The work that the states on the conveyor will take, if their counts have this width.
    pub fn deal_work(&self, width: usize) -> u64 {
        let words = self.conveyor.key_words() + width;
        (self.conveyor.len() * (ENTRY_WORK + WORD_WORK * words)) as u64
    }

    /// Makes an entry of each state on the conveyor, with the count of the one that it comes from.
    pub fn deal(&mut self, width: usize) -> Option<()> {
        self.bits = self.bits.max(self.sums.bits());
        self.log.work += self.deal_work(width);
        // A known width unrolls the copies.
        match (self.conveyor.key_words(), width) {
            (1, 1) => self.deal_as::<1>(1),
            (1, 2) => self.deal_as::<1>(2),
            (1, 3) => self.deal_as::<1>(3),
            (1, _) => self.deal_as::<1>(width),
            (_, 1) => self.deal_as::<2>(1),
            _ => self.deal_as::<2>(width),
        }
    }

    #[inline(always)]
    fn deal_as<const K: usize>(&mut self, width: usize) -> Option<()> {
        let ((counts, stride), hands) = (self.sums.counts(), &mut self.hands[..]);
        for (key, place) in self.conveyor.states::<K>() {
            let hand = &mut hands[shard_of(key, hands.len())];
            if hand.capacity() - hand.len() < K + width {
                hand.try_reserve(K + width).ok()?;
            }
            hand.extend_from_slice(&key);
            hand.extend_from_slice(&counts[place * stride..][..width]);
        }
        Some(())
    }
}
