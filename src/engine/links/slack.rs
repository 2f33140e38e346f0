//! Finds the column with the fewest rows to spare, without scanning a wide matrix.

use crate::tuning::threshold;

/// Added to the slack of a column that needs no row, so that it is never the least.
pub(super) const CLOSED: i32 = 1 << 30;

/// Columns under one leaf of the tournament: scanning more is slower, and so is a taller tree.
const BUCKET: usize = threshold(32, 2) as usize;
/// Up to this many primary columns, scanning the open ones is cheaper than tracking changes.
const NARROW: usize = threshold(256, 5) as usize;

/// Each column's live rows less its need.
pub(super) struct Slack {
    values: Vec<i32>,
    primaries: usize,
    /// The primary columns, the open ones first, and the place of each, or nothing if wide.
    order: Vec<u32>,
    places: Vec<u32>,
    /// A tournament tree over the buckets' least ranks, or nothing if narrow.
    tree: Vec<i64>,
    /// The buckets that changed since the tree was last mended.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
    /// Columns that have come down to no slack since the last backtrack, if wide.
    tight: Vec<u32>,
}

impl Slack {
    pub fn new(values: Vec<i32>, primaries: usize) -> Self {
        let (scanned, buckets) = if primaries > NARROW {
            (0, primaries.div_ceil(BUCKET))
        } else {
            (primaries, 0)
        };
        let mut order = Vec::from_iter(0..scanned as u32);
        order.sort_by_key(|&column| values[column as usize] >= CLOSED);
        let mut places = vec![0; scanned];
        (0..)
            .zip(&order)
            .for_each(|(place, &column)| places[column as usize] = place);
        Self {
            values,
            primaries,
            order,
            places,
            tree: vec![i64::MAX; 2 * buckets],
            stale: (0..buckets as u32).collect(),
            is_stale: vec![true; buckets],
            tight: Vec::new(),
        }
    }

    pub fn of(&self, column: u32) -> i32 {
        self.values[column as usize]
    }

    /// For changes in bulk, which must be reported to [`Self::lowered`] or [`Self::raised`].
    #[inline]
    pub fn values(&mut self) -> &mut [i32] {
        &mut self.values
    }

    #[inline]
    pub fn add(&mut self, column: u32, change: i32) {
        self.values[column as usize] += change;
        if self.is_wide() {
            self.touch(column);
        }
    }

    #[inline(always)]
    pub fn lowered(&mut self, columns: impl Iterator<Item = u32>) {
        if self.is_wide() {
            for column in columns {
                self.touch(column);
                if self.of(column) == 0 {
                    self.tight.push(column);
                }
            }
        }
    }

    #[inline(always)]
    pub fn raised(&mut self, columns: impl Iterator<Item = u32>) {
        if self.is_wide() {
            self.tight.clear();
            columns.for_each(|column| self.touch(column));
        }
    }

    #[inline]
    fn is_wide(&self) -> bool {
        !self.tree.is_empty()
    }

    #[inline]
    fn touch(&mut self, column: u32) {
        let bucket = column as usize / BUCKET;
        if let Some(is_stale @ false) = self.is_stale.get_mut(bucket) {
            *is_stale = true;
            self.stale.push(bucket as u32);
        }
    }

    /// Moves `column` out of the first `open` columns, which then are one fewer. To undo that, it
    /// is enough to count them as one more again.
    #[inline]
    pub fn close(&mut self, column: u32, open: u32) {
        if self.is_wide() {
            return;
        }
        let (place, last) = (self.places[column as usize], self.order[open as usize - 1]);
        (self.order[place as usize], self.order[open as usize - 1]) = (last, column);
        (self.places[last as usize], self.places[column as usize]) = (place, open - 1);
    }

    /// As [`Self::least`], but any column with no slack will do. A run of forced rows then never
    /// mends the tree.
    #[inline(always)]
    pub fn most_urgent(&mut self, open: u32) -> (i32, u32) {
        while let Some(column) = self.tight.pop() {
            if self.of(column) <= 0 {
                return (self.of(column), column);
            }
        }
        self.least(open)
    }

    /// The least slack among the `open` columns, and the earliest that has it.
    #[inline(always)]
    pub fn least(&mut self, open: u32) -> (i32, u32) {
        let rank = if !self.is_wide() {
            self.least_rank(self.order[..open as usize].iter().copied())
        } else {
            while let Some(bucket) = self.stale.pop() {
                self.mend(bucket as usize);
            }
            self.tree[1]
        };
        ((rank >> 32) as i32, rank as u32)
    }

    /// A *rank* holds a slack above a column.
    #[inline]
    fn least_rank(&self, columns: impl Iterator<Item = u32>) -> i64 {
        let ranks = columns.map(|column| i64::from(self.of(column)) << 32 | i64::from(column));
        ranks.fold(i64::MAX, i64::min)
    }

    #[inline(never)]
    fn mend(&mut self, bucket: usize) {
        self.is_stale[bucket] = false;
        let mut winner = self
            .least_rank((bucket * BUCKET) as u32..self.primaries.min((bucket + 1) * BUCKET) as u32);
        let mut place = self.is_stale.len() + bucket;
        while place > 0 && self.tree[place] != winner {
            self.tree[place] = winner;
            if place > 1 {
                winner = winner.min(self.tree[place ^ 1]);
            }
            place /= 2;
        }
    }
}
