//! Finds the column with the fewest rows to spare, without scanning a wide matrix.

use crate::tuning::threshold;
/// Added to the slack of a column that needs no row, so that it is never the least.
pub(super) const CLOSED: i32 = 1 << 30;

/// Columns under one leaf of the tournament: scanning more is slower, and so is a taller tree.
const BUCKET: usize = threshold(32, 2) as usize;
/// Up to this many primary columns, scanning them all is cheaper than tracking changes.
const NARROW: usize = threshold(512, 5) as usize;

/// Each column's live rows less its need.
pub(super) struct Slack {
    values: Vec<i32>,
    primaries: usize,
    /// A tournament tree over the buckets' least (slack, column), or nothing if narrow.
    tree: Vec<(i32, u32)>,
    /// The buckets that changed since the tree was last mended.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
}

impl Slack {
    pub fn new(values: Vec<i32>, primaries: usize) -> Self {
        let buckets = if primaries > NARROW {
            primaries.div_ceil(BUCKET)
        } else {
            0
        };
        Self {
            values,
            primaries,
            tree: vec![(i32::MAX, 0); 2 * buckets],
            stale: (0..buckets as u32).collect(),
            is_stale: vec![true; buckets],
        }
    }

    pub fn of(&self, column: u32) -> i32 {
        self.values[column as usize]
    }

    /// For changes in bulk, which must be reported to [`Self::touch`].
    #[inline]
    pub fn values(&mut self) -> &mut [i32] {
        &mut self.values
    }

    #[inline]
    pub fn add(&mut self, column: u32, change: i32) {
        self.values[column as usize] += change;
        self.touch(std::iter::once(column));
    }

    #[inline]
    pub fn touch(&mut self, columns: impl Iterator<Item = u32>) {
        if self.tree.is_empty() {
            return;
        }
        for bucket in columns.map(|column| column as usize / BUCKET) {
            if let Some(is_stale @ false) = self.is_stale.get_mut(bucket) {
                *is_stale = true;
                self.stale.push(bucket as u32);
            }
        }
    }

    /// The least slack of a primary column, and the earliest column that has it.
    #[inline]
    pub fn least(&mut self) -> (i32, u32) {
        if self.tree.is_empty() {
            return self.least_in(0, self.primaries);
        }
        while let Some(bucket) = self.stale.pop() {
            self.mend(bucket as usize);
        }
        self.tree[1]
    }

    #[inline]
    fn least_in(&self, start: usize, end: usize) -> (i32, u32) {
        let values = &self.values[start..end];
        let least = values
            .iter()
            .fold(i32::MAX, |least, &value| least.min(value));
        let place = values.iter().position(|&value| value == least).unwrap_or(0);
        (least, (start + place) as u32)
    }

    fn mend(&mut self, bucket: usize) {
        self.is_stale[bucket] = false;
        let mut winner = self.least_in(bucket * BUCKET, self.primaries.min((bucket + 1) * BUCKET));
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
