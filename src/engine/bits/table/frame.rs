//! The layout of a frame, which is all that a fork has to copy.

use super::Table;
use crate::engine::block::{Block, insert, words, words_mut};

/// What changes during a search.
pub(in crate::engine::bits) struct Frame<'a> {
    pub state: &'a mut [Block],
    /// The state when it was last pruned, or an empty set.
    pub pruned: &'a mut [Block],
    /// What each lane still needs, as an `i32` that goes on below 0. Empty if none is counted.
    pub needs: &'a mut [Block],
    /// The rows that the ledger does not know to be dead or taken. Empty if there is no ledger.
    pub entered: &'a mut [Block],
    pub digits: &'a mut [Block],
}

impl Table {
    #[inline(always)]
    pub fn frame_blocks(&self) -> usize {
        self.frame_blocks
    }

    pub(super) fn measure_frame(&mut self) {
        let states = if self.ledger.is_kept() { 3 } else { 2 };
        self.frame_blocks = states * self.blocks + self.spare.len() + self.ledger.len();
    }

    #[inline(always)]
    pub fn split_frame<'a>(&self, frame: &'a mut [Block]) -> Frame<'a> {
        let (state, rest) = frame[..self.frame_blocks].split_at_mut(self.blocks);
        let (pruned, rest) = rest.split_at_mut(self.blocks);
        let (needs, rest) = rest.split_at_mut(self.spare.len());
        let (digits, entered) = rest.split_at_mut(self.ledger.len());
        Frame {
            state,
            pruned,
            needs,
            entered,
            digits,
        }
    }

    pub fn write_first_frame(&self, frame: &mut [Block]) {
        frame.fill(Block::default());
        let Frame {
            state,
            needs,
            entered,
            digits,
            ..
        } = self.split_frame(frame);
        let (full_words, odd_rows) = (self.rows.len() / 32, self.rows.len() % 32);
        words_mut(state)[..full_words].fill(u32::MAX);
        if odd_rows > 0 {
            words_mut(state)[full_words] = (1 << odd_rows) - 1;
        }
        for (lane, quota) in self.quotas.iter().enumerate() {
            if quota.need > 0 || self.effects.keeps_open(lane) {
                insert(state, self.lane_bit(lane));
            }
        }
        for (need, quota) in words_mut(needs).iter_mut().zip(&self.quotas) {
            *need = quota.need;
        }
        if !entered.is_empty() {
            words_mut(entered)[..self.row_words].copy_from_slice(&words(state)[..self.row_words]);
            self.ledger.open(digits, &self.sizes, &self.quotas);
        }
    }
}
