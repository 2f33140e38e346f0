//! A node of the search tree, for those who walk the tree themselves.

use super::Decision;
use super::driver::{Driver, Stage};
use crate::RowId;
use crate::engine::{Choice, Log, Scan, Subproblem};

/// How much to spend on a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// The column with the fewest rows. The node is the same whatever the search has learnt.
    Quick,
    /// Prune and choose as the search does where much is at stake.
    Full,
}

/// A node once its forced rows are taken.
pub(crate) enum Node {
    Dead,
    Solved,
    /// Its solutions are parted by the first of `rows` that they have.
    Fork {
        rows: Vec<RowId>,
        kind: Forking,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forking {
    /// A solution has exactly one of the rows.
    Exclusive,
    /// It has at least one.
    Shared,
    /// It may have none, which is the last alternative.
    Optional,
}

impl Driver {
    #[inline(always)]
    pub fn node<E: Subproblem>(&mut self, engine: &mut E, care: Care) -> Node {
        let is_careful = care == Care::Full && !self.tally.is_caching();
        while self.stage != Stage::Done {
            match self.examine(engine) {
                Scan::Forced => {}
                Scan::Dead => self.stage = Stage::Done,
                Scan::Solved => return Node::Solved,
                Scan::Optional(row) => return Node::on_row(engine.id(row)),
                Scan::Open(_) if is_careful && engine.prune(&mut self.log) => {}
                Scan::Open(mut choice) => {
                    if self.tally.is_caching() {
                        choice = engine.earliest(choice);
                        if let Some(row) = engine.straggler(choice.column) {
                            return Node::on_row(engine.id(row));
                        }
                    } else if is_careful && self.coach.leans_to_trouble() {
                        choice = engine.most_troubled(choice, &mut self.log);
                    }
                    return Node::on(engine, choice);
                }
            }
        }
        Node::Dead
    }
}

impl Node {
    fn on_row(row: RowId) -> Self {
        Self::Fork {
            rows: vec![row],
            kind: Forking::Optional,
        }
    }

    #[inline(always)]
    fn on<E: Subproblem>(engine: &E, choice: Choice) -> Self {
        let mut rows = Vec::new();
        engine.rows(choice.column, |row| rows.push(engine.id(row)));
        rows.truncate(choice.degree as usize);
        let kind = if engine.is_exclusive(choice.column) {
            Forking::Exclusive
        } else {
            Forking::Shared
        };
        Self::Fork { rows, kind }
    }

    /// The number of alternatives.
    pub fn degree(&self) -> usize {
        match self {
            Self::Fork { rows, kind } => rows.len() + usize::from(*kind == Forking::Optional),
            Self::Dead | Self::Solved => 0,
        }
    }

    /// Whether all its alternatives together take little memory.
    pub fn is_compact(&self) -> bool {
        matches!(self, Self::Fork { rows, kind } if *kind == Forking::Exclusive || rows.len() <= 256)
    }

    /// A guess at the relative work of each alternative, if this node is in hand: the cube of the
    /// rows that it leaves.
    #[inline(always)]
    pub(super) fn sizes<E: Subproblem>(&self, engine: &mut E, log: &mut Log) -> Vec<f64> {
        let (mut sizes, taken) = (Vec::new(), log.taken.len());
        for number in 0..self.degree() {
            let mark = engine.save();
            for decision in self.alternative(number) {
                decision.apply(engine, log);
            }
            let rows = (engine.size().0 + 1) as f64;
            sizes.push(rows * rows * rows);
            engine.restore(mark);
            log.taken.truncate(taken);
        }
        sizes
    }

    /// The decisions that lead to one alternative.
    pub fn alternative(&self, number: usize) -> impl Iterator<Item = Decision> {
        let (left, taken) = match self {
            Self::Fork {
                rows,
                kind: Forking::Exclusive,
            } => (&[][..], rows.get(number)),
            Self::Fork { rows, .. } => (&rows[..number], rows.get(number)),
            Self::Dead | Self::Solved => (&[][..], None),
        };
        left.iter()
            .copied()
            .map(Decision::Leave)
            .chain(taken.copied().map(Decision::Take))
    }
}
