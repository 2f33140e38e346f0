//! Steers a search by the relaxation of each node.

use std::sync::Arc;

use super::{Podium, Price};
use crate::RowId;
use crate::engine::{Log, Matrix, Residual};
use crate::linear::{Bound, CELL_WORK, Guess, ROUND_WORK, Relaxation};
use crate::search::guide::{Advice, Guide};

/// Below the root the reduced prices are small, and the multipliers have far to go.
const STIFFNESS: f64 = 15.0;
/// A node forks once the doubt in its bound is this share of its gap, or after so many rounds.
const TOLERANCE: f64 = 0.3;
const MOST_ROUNDS: u32 = 30;
/// Rows to try out before a fork. More make the tree smaller and each node slower.
const PROBES: usize = 8;
/// The memory for guesses, in columns. Deeper nodes start from the deepest guess that is kept.
const MOST_GUESSED: usize = 1 << 22;

/// Where the work on a node on the way to this one had got to.
struct Note {
    depth: usize,
    node: u64,
    rounds: u32,
    guess: Guess,
}

pub(super) struct Pilot {
    matrix: Arc<Matrix>,
    podium: Arc<Podium>,
    /// Only solutions below this price are wanted.
    ceiling: Price,
    root: Arc<Guess>,
    notes: Vec<Note>,
    relaxation: Relaxation,
    bound: Bound,
}

impl Guide for Pilot {
    fn advise(&mut self, depth: usize, residual: &Residual, log: &mut Log) -> Advice {
        let node = log.nodes;
        while (self.notes)
            .pop_if(|note| note.depth >= depth && note.node != node)
            .is_some()
        {}
        let prices = &self.podium.prices;
        self.relaxation
            .load(&self.matrix, |row| prices.roughly(row), residual);
        let guess = self.notes.last().map_or(&*self.root, |note| &note.guess);
        self.relaxation.start_from(guess);
        log.work += 2 * CELL_WORK * self.relaxation.cell_count() as u64 + 2000;

        let resumed = self.notes.pop_if(|note| note.node == node);
        let mut rounds = resumed.map_or(0, |note| note.rounds);
        let advice = self.judge(prices.total(&log.taken), &mut rounds, &mut log.work);
        if !matches!(advice, Advice::Abandon) {
            (self.notes).truncate(MOST_GUESSED / self.matrix.column_count());
            self.notes.push(Note {
                depth,
                node,
                rounds,
                guess: self.relaxation.guess(),
            });
        }
        advice
    }
}

impl Pilot {
    pub fn new(matrix: Arc<Matrix>, podium: Arc<Podium>, ceiling: Price, root: Arc<Guess>) -> Self {
        Self {
            matrix,
            podium,
            ceiling,
            root,
            notes: Vec::new(),
            relaxation: Relaxation::default(),
            bound: Bound::default(),
        }
    }

    /// Improves the bound until it settles the node, or shows no promise of that.
    fn judge(&mut self, spent: Price, rounds: &mut u32, work: &mut u64) -> Advice {
        let limit = self.ceiling.min(self.podium.cutoff());
        let (relaxation, bound) = (&mut self.relaxation, &mut self.bound);
        let (until, mut must_pause) = (*work + ROUND_WORK, false);
        loop {
            bound.evaluate(relaxation, work);
            if bound.floor(spent) >= limit {
                return Advice::Abandon;
            }
            let gap = limit.saturating_sub(spent) as f64 - 1.0 - bound.value;
            let tolerance = TOLERANCE * gap.min(10.0 * relaxation.penalty).max(0.01);
            let is_settled =
                *rounds >= MOST_ROUNDS || *rounds > 0 && relaxation.doubt(bound.value) < tolerance;

            // The gap is rounded, so it only picks the rows to test.
            let dear: Vec<_> = (relaxation.variables.iter().zip(&bound.reduced))
                .filter(|&(_, &reduced)| reduced > gap && bound.floor_with(reduced, spent) >= limit)
                .map(|(variable, _)| variable.row)
                .collect();
            // Loading the node again is only worth it for many rows.
            if must_pause || dear.len() * if is_settled { 4 } else { 2 } > bound.reduced.len() {
                return Advice::Leave(dear);
            }
            if is_settled {
                return self.pick(work).map_or(Advice::Nothing, Advice::Fork);
            }
            relaxation.improve(&bound.reduced, STIFFNESS, work);
            *rounds += 1;
            must_pause = *work > until;
        }
    }

    /// The row that promises to raise the bound most, both when taken and when left.
    fn pick(&self, work: &mut u64) -> Option<RowId> {
        let relaxation = &self.relaxation;
        let active = &relaxation.point.active;
        let variable = |place: usize| &relaxation.variables[active[place].0 as usize];
        let promise = |place: usize| {
            let (share, cells) = (active[place].1, relaxation.cells(variable(place)));
            share * (1.0 - share).max(0.01) * cells.len() as f64
        };
        let mut places = Vec::from_iter((0..active.len()).filter(|&place| active[place].1 > 0.0));
        places.sort_by(|&left, &right| promise(right).total_cmp(&promise(left)));
        let mut best = (0.0, *places.first()?);

        // A search with no ceiling is after solutions, and not a small tree.
        let probes = if self.ceiling == Price::MAX {
            0
        } else {
            PROBES
        };
        let until = *work + ROUND_WORK;
        places.retain(|&place| (0.05..0.95).contains(&active[place].1));
        for &place in places.iter().take(probes) {
            let mut rise = |share| relaxation.probe(place, share, work).max(1e-3);
            let score = rise(0.0) * rise(1.0);
            if score > best.0 {
                best = (score, place);
            }
            if *work > until {
                break;
            }
        }
        Some(variable(best.1).row)
    }
}
