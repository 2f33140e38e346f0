//! Searches a subtree with one node in each lane of a vector.
//!
//! The rows are put in a fixed order of *steps*, so that all nodes at a step try the same rows.
//! A node's *state* then needs only the columns that have rows both behind and ahead, which is
//! often one word. The tree is larger than one that chooses its columns, but a node costs about a
//! cycle. Every node and solution is still reached: none are merged.

mod conveyor;
mod field;
mod gates;
mod order;
mod plan;
mod queue;
mod stages;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Batch, Lineage, Log, Matrix, Residual};
use crate::tuning::threshold;
pub(crate) use conveyor::{Conveyor, Key};
use order::{Contest, Order};
use plan::{Kind, Plan};
use queue::{LANES, MOST_WORDS, Queue, move_work};
pub(crate) use stages::{Stages, State, Way};

/// The states that a step waits for: more waste less of each loop, and fewer stay in the cache.
const FULL: usize = threshold(1024, 2) as usize;
/// The fewest states at once, and moves, that make a step worth gates.
const BUSY: usize = threshold(128, 1) as usize;
const GATED_MOVES: usize = threshold(5, 2) as usize;
/// The most pairs of a state and a move to try at once, which bounds the queues.
const MOST_TRIES: usize = 1 << 17;
/// The most states in an outlet.
const MOST_KEPT: usize = threshold(1 << 24, 200) as usize;
/// What a rival order is taken to cost, in runs of the champion, if it needs more than one.
const OUTRUN: f32 = 1.4;

pub(crate) struct Sieve {
    matrix: Arc<Matrix>,
    level: Level,
    plan: Plan,
    /// One for each step in hand, and one for the states that have passed them all.
    queues: Vec<Queue>,
    /// Where those are kept, if they are not solutions.
    outlet: Option<Queue>,
    /// The states in hand that have passed one gate, two, and so on.
    gated: [Queue; gates::MOST_DEPTH],
    contest: Contest,
}

impl Sieve {
    pub fn new(matrix: Arc<Matrix>, level: Level) -> Self {
        Self {
            matrix,
            level,
            plan: Plan::default(),
            queues: vec![Queue::default()],
            outlet: None,
            gated: Default::default(),
            contest: Contest::default(),
        }
    }

    pub fn forget(&mut self) {
        self.contest = Contest::default();
    }

    /// Modelled cycles to plan for so many rows and open columns.
    pub fn plan_work(&self, (rows, columns): (usize, usize)) -> u64 {
        let cells = self.matrix.cells_in(rows);
        (500 + 30 * cells + 40 * rows + columns * (100 + columns / 8)) as u64
    }

    /// Counts the solutions, unless the states are too wide or the work is over budget.
    #[inline(never)]
    pub fn run(&mut self, residual: &Residual, batch: &mut Batch) -> Option<u64> {
        let before = batch.log.work;
        let solutions = self.run_in(self.contest.champion, residual, batch);
        if let Some(rival) = self.contest.challenger() {
            let (work, mut log, mut lineage) =
                (batch.log.work - before, Log::default(), Lineage::default());
            let lineage = batch.lineage.is_some().then_some(&mut lineage);
            let again = self.run_in(rival, residual, &mut Batch::new(&mut log, work, lineage));
            debug_assert!(
                again
                    .zip(solutions)
                    .is_none_or(|(left, right)| left == right)
            );
            batch.log.work += log.work;
            batch.log.rehearsed += log.work;
            let ratio = match (again, solutions) {
                (Some(_), _) => log.work as f32 / work as f32,
                (None, Some(_)) => OUTRUN,
                (None, None) => 1.0,
            };
            self.contest.record(rival, ratio);
        }
        solutions
    }

    fn run_in(&mut self, order: Order, residual: &Residual, batch: &mut Batch) -> Option<u64> {
        batch.log.work += self.plan_work((residual.rows.len(), residual.quotas.len()));
        dispatch!(self.level, _ => self.plan.build(&self.matrix, residual, order))?;
        self.queues[0].restart(1).for_each(|word| word[0] = 0);
        let words = self.plan.used.ilog2() / u32::BITS + 1 + u32::from(batch.lineage.is_some());
        self.flow(0..self.plan.steps.len(), words as usize, batch)
    }

    /// Takes the first queue, whose states have so many words, through `steps`. Counts what passes.
    fn flow(&mut self, steps: Range<usize>, words: usize, batch: &mut Batch) -> Option<u64> {
        dispatch!(self.level, simd => match words {
            1 => self.search::<_, 1>(simd, steps, batch),
            2 => self.search::<_, 2>(simd, steps, batch),
            3 => self.search::<_, 3>(simd, steps, batch),
            4 => self.search::<_, 4>(simd, steps, batch),
            _ => self.search::<_, MOST_WORDS>(simd, steps, batch),
        })
    }

    /// Works on the last step that has a full queue, or else on the first that has any state.
    #[inline(always)]
    fn search<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        steps: Range<usize>,
        batch: &mut Batch,
    ) -> Option<u64> {
        let (start, steps) = (steps.start, steps.len());
        self.queues
            .resize_with(self.queues.len().max(steps + 1), Queue::default);
        self.queues[1..=steps]
            .iter_mut()
            .for_each(|queue| queue.length = 0);
        let (mut first, mut at, mut solutions) = (0, 0, 0);
        while first <= steps {
            let length = self.queues[at].length;
            if length == 0 && at == first {
                (first, at) = (first + 1, first + 1);
            } else if length < FULL && at > first {
                at -= 1;
            } else if at == steps {
                solutions += length as u64;
                if let Some(lineage) = &mut batch.lineage {
                    lineage.add_solved(self.queues[at].words[N - 1][..length].iter().copied());
                } else if let Some(outlet) = &mut self.outlet {
                    outlet.append::<N>(&self.queues[at]);
                    (outlet.length <= MOST_KEPT).then_some(())?;
                }
                self.queues[at].length = 0;
            } else if batch.log.work < batch.until {
                self.advance::<S, N>(simd, start + at, at, batch);
                at += 1;
            } else {
                return None;
            }
        }
        Some(solutions)
    }

    /// Tries each move of a step on some of its states, which are in the queue `at`.
    #[inline(always)]
    fn advance<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        step: usize,
        at: usize,
        batch: &mut Batch,
    ) {
        let (step, moves) = (&mut self.plan.steps[step], &mut self.plan.moves);
        let (behind, ahead) = self.queues.split_at_mut(at + 1);
        let (parents, children) = (&mut behind[at], &mut ahead[0]);
        let most = (MOST_TRIES / step.moves.len().max(1)).clamp(BUSY, FULL);
        let taken = parents.length.saturating_sub(most) / LANES * LANES..parents.length;
        parents.pad();
        parents.length = taken.start;
        let (all, before, mut work) = (parents.states::<N>(taken.clone()), children.length, 40);
        if !step.has_gates && taken.len() >= BUSY && step.moves.len() >= GATED_MOVES {
            let (mut ungated, start) = (moves[step.moves.clone()].to_vec(), moves.len());
            work += gates::arrange(&mut ungated, all, taken.len(), moves);
            (step.moves, step.has_gates) = (start..moves.len(), true);
        }

        let mut place = step.moves.start;
        while let Some(next) = moves[..step.moves.end].get(place) {
            place += 1;
            let (passed, deeper) = self.gated.split_at_mut(next.depth.into());
            let states = match passed.last() {
                Some(passed) => passed.states(0..passed.length),
                None => all,
            };
            work += move_work(states[0].len() / LANES, N);
            let (queue, clear) = match next.kind {
                Kind::Gate { .. } => {
                    deeper[0].length = 0;
                    (&mut deeper[0], 0)
                }
                _ => (&mut *children, step.finished),
            };
            let first_born = queue.length;
            queue.extend(simd, next, clear, states);
            match (next.kind, &mut batch.lineage) {
                (Kind::Gate { end }, _) if queue.length == 0 => place = end as usize,
                (Kind::Gate { .. }, _) => queue.pad(),
                (Kind::Take(row), Some(lineage)) => {
                    let numbers = &mut queue.words[N - 1][first_born..queue.length];
                    let first = lineage.add(numbers.iter().map(|&parent| (parent, row)));
                    numbers
                        .iter_mut()
                        .zip(first..)
                        .for_each(|(number, own)| *number = own);
                    work += 20 + 4 * numbers.len();
                }
                _ => {}
            }
        }
        batch.log.nodes += (children.length - before) as u64;
        batch.log.work += work as u64;
    }
}
