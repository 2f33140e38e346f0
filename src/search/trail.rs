//! The forks between the start of a branch and the node in hand.

use super::{Branch, Decision};
use crate::engine::{Column, Log, Mark, Row, Subproblem};

/// A node with alternatives. Each takes one row, and leaves the rows of those before it.
struct Fork {
    /// The column whose rows are tried in turn. Without one, the second and last alternative
    /// leaves the row and looks at the subproblem afresh.
    column: Option<Column>,
    row: Row,
    mark: Mark,
    /// Alternatives not yet begun.
    left: u32,
    /// The alternative in hand is 1/degree of the work, unless it `is_rest`.
    degree: f32,
    is_rest: bool,
    /// Where the take is in the decisions and in the log.
    decision: usize,
    taken: usize,
}

#[derive(Default)]
pub(super) struct Trail {
    forks: Vec<Fork>,
    decisions: Vec<Decision>,
}

impl Trail {
    pub fn clear(&mut self) {
        self.forks.clear();
        self.decisions.clear();
    }

    /// Drops the forks above `floor`, finished or not.
    pub fn truncate(&mut self, floor: usize) {
        self.forks.truncate(floor);
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.forks.len()
    }

    /// Begins a fork by taking `row`, which must be the first of `column` if there is one.
    #[inline(always)]
    pub fn fork<E: Subproblem>(
        &mut self,
        engine: &mut E,
        column: Option<Column>,
        row: Row,
        degree: u32,
        log: &mut Log,
    ) {
        self.forks.push(Fork {
            column,
            row,
            mark: engine.save(),
            left: if column.is_some() { degree - 1 } else { 1 },
            degree: degree as f32,
            is_rest: false,
            decision: self.decisions.len(),
            taken: log.taken.len(),
        });
        self.decisions.push(Decision::Take(engine.id(row)));
        engine.take(row, log);
    }

    /// Drops finished forks above `floor`. Returns the number of rows taken before the next one.
    #[inline(always)]
    pub fn unwind(&mut self, floor: usize) -> Option<usize> {
        while self.forks.len() > floor {
            let fork = self.forks.last()?;
            if fork.left > 0 {
                return Some(fork.taken);
            }
            self.forks.pop();
        }
        None
    }

    /// Begins the next alternative of the fork that [`Self::unwind`] found.
    #[inline(always)]
    pub fn advance<E: Subproblem>(&mut self, engine: &mut E, log: &mut Log) {
        let Some(fork) = self.forks.last_mut() else {
            return;
        };
        engine.restore(fork.mark);
        log.taken.truncate(fork.taken);
        self.decisions.truncate(fork.decision);
        self.decisions.push(Decision::Leave(engine.id(fork.row)));
        engine.leave(fork.row, log);
        fork.left -= 1;
        let Some(column) = fork.column else {
            fork.is_rest = true;
            return;
        };
        fork.row = engine.first_row(column);
        fork.decision += 1;
        self.decisions.push(Decision::Take(engine.id(fork.row)));
        if fork.left > 0 {
            fork.mark = engine.save();
        }
        engine.take(fork.row, log);
    }

    /// Each fork's depth, with the share of the branch that is in its alternatives not yet begun,
    /// and then the share of the node in hand.
    fn shares(&self) -> impl Iterator<Item = (usize, f64)> {
        let mut here = 1.0;
        (0..=self.forks.len()).map(move |depth| {
            let Some(fork) = self.forks.get(depth) else {
                return (depth, here);
            };
            let one = here / f64::from(fork.degree);
            let waiting = f64::from(fork.left)
                * if fork.column.is_some() {
                    one
                } else {
                    here - one
                };
            here = if fork.is_rest { here - one } else { one };
            (depth, waiting)
        })
    }

    pub fn share_left(&self) -> f64 {
        self.shares().map(|(_, share)| share).sum()
    }

    /// All that is left of `start`, counting the node in hand as not begun.
    pub fn rest(&self, start: &Branch) -> Branch {
        let shares: Vec<_> = self.shares().map(|(_, share)| share).collect();
        let (mut forks, mut below) = (Vec::new(), shares[self.forks.len()]);
        for (fork, share) in self
            .forks
            .iter()
            .zip(&shares)
            .rev()
            .filter(|(fork, _)| fork.left > 0)
        {
            below += share;
            forks.push((
                start.decisions.len() + fork.decision,
                share / below.max(f64::MIN_POSITIVE),
            ));
        }
        forks.reverse();
        Branch {
            forks,
            ..start.narrowed(self.decisions.iter().copied(), below)
        }
    }

    /// Gives up the largest piece of waiting work. Returns it with the depth that it came from.
    pub fn split(&mut self, start: &Branch, least_share: f64) -> Option<(usize, Branch)> {
        let (depth, share) = self
            .shares()
            .zip(&self.forks)
            .find(|(_, fork)| fork.left > 0)
            .filter(|((_, share), _)| share * start.share >= least_share)?
            .0;
        self.forks[depth].left = 0;
        let (before, take) = self.decisions.split_at(self.forks[depth].decision);
        Some((
            depth,
            start.narrowed(
                before
                    .iter()
                    .copied()
                    .chain([Decision::Leave(take[0].row())]),
                share,
            ),
        ))
    }

    /// Records a decision that has no alternative.
    pub fn note(&mut self, decision: Decision) {
        self.decisions.push(decision);
    }

    /// Sets the share of the latest fork that is in its leave.
    pub fn weigh(&mut self, share: f64) {
        if let Some(fork) = self.forks.last_mut() {
            fork.degree = (1.0 / (1.0 - share)).clamp(1.0, 1e30) as f32;
        }
    }
}
