//! The layout of a frame, which is all that a fork has to copy.

use super::Table;
use crate::engine::bits::block::{Block, insert, words_mut};

/// What changes during a search.
pub(in crate::engine::bits) struct Frame<'a> {
    pub state: &'a mut [Block],
    /// The state when it was last pruned, or an empty set.
    pub pruned: &'a mut [Block],
    /// What each lane still needs, as an `i32` that goes on below 0. Empty if none is counted.
    pub needs: &'a mut [Block],
    /// The live rows of each open lane at the last scan, and one spare group.
    pub sizes: &'a mut [Block],
    /// The state at the last scan. Empty unless the table keeps sizes from one to the next.
    pub sized: &'a mut [Block],
}

impl Table {
    /// The blocks of a frame that a child must copy.
    #[inline(always)]
    pub fn kept_blocks(&self) -> usize {
        if self.keeps_sizes {
            self.frame_blocks()
        } else {
            2 * self.blocks + self.spare.len()
        }
    }

    #[inline(always)]
    pub fn frame_blocks(&self) -> usize {
        (2 + usize::from(self.keeps_sizes)) * self.blocks + self.spare.len() + self.spans.len() + 1
    }

    #[inline(always)]
    pub fn split_frame<'a>(&self, frame: &'a mut [Block]) -> Frame<'a> {
        let (state, rest) = frame.split_at_mut(self.blocks);
        let (pruned, rest) = rest.split_at_mut(self.blocks);
        let (needs, rest) = rest.split_at_mut(self.spare.len());
        let (sizes, rest) = rest.split_at_mut(self.spans.len() + 1);
        Frame {
            state,
            pruned,
            needs,
            sizes,
            sized: &mut rest[..usize::from(self.keeps_sizes) * self.blocks],
        }
    }

    pub fn write_first_frame(&self, frame: &mut [Block]) {
        frame.fill(Block::default());
        let Frame {
            state,
            needs,
            sizes,
            sized,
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
        words_mut(sizes)[..self.sizes.len()].copy_from_slice(&self.sizes);
        sized.copy_from_slice(&state[..sized.len()]);
    }
}
