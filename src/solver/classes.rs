//! Picks one solution to show for each class under a group: its least member.
//!
//! A search can run for long before it meets a least member. So at first it shows that of each
//! class that it meets, and remembers it.

use foldhash::HashSet;

use crate::RowId;
use crate::count::distinct::Group;
use crate::tuning::threshold;

/// The most rows in all the solutions that are shown early.
const EARLY_ROWS: usize = threshold(200_000, 8) as usize;

pub(super) struct Classes {
    pub group: Group,
    shown_early: HashSet<Vec<RowId>>,
    rows_left: usize,
}

impl Classes {
    /// A search that `is_whole` is the only one to meet these classes.
    pub fn new(group: Group, is_whole: bool) -> Self {
        let rows_left = if is_whole && group.order() > 1 {
            EARLY_ROWS
        } else {
            0
        };
        Self {
            group,
            shown_early: HashSet::default(),
            rows_left,
        }
    }

    /// Says whether there is a solution to show for the rows `taken`, and if so puts it in `rows`.
    /// `image` is scratch space.
    #[inline]
    pub fn pick(&mut self, taken: &[RowId], rows: &mut Vec<RowId>, image: &mut Vec<RowId>) -> bool {
        if self.rows_left == 0 {
            return self.pick_late(taken, rows, image);
        }
        sort_into(taken, rows);
        self.group.make_least(rows, image);
        self.rows_left = self.rows_left.saturating_sub(rows.len());
        self.shown_early.insert(rows.clone())
    }

    /// The same with no more to remember. It must not be followed by [`Self::pick`].
    #[inline]
    pub fn pick_late(
        &self,
        taken: &[RowId],
        rows: &mut Vec<RowId>,
        image: &mut Vec<RowId>,
    ) -> bool {
        sort_into(taken, rows);
        self.group.is_least(rows, image) && !self.shown_early.contains(rows)
    }
}

#[inline]
fn sort_into(taken: &[RowId], rows: &mut Vec<RowId>) {
    rows.clear();
    rows.extend_from_slice(taken);
    rows.sort_unstable();
}
