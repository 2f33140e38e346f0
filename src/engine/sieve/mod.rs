//! Searches a subtree with one node in each lane of a vector.
//!
//! The rows are put in a fixed order of *steps*, so that all nodes at a step try the same rows.
//! A node's *state* then needs only the columns that have rows both behind and ahead, which is
//! often one word. The tree is larger than one that chooses its columns, but a node costs about a
//! cycle. Every node and solution is still reached: none are merged.

mod field;
mod order;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Batch, Lineage, Log, Matrix, Residual};
use crate::tuning::threshold;
use field::{VOID, Word};
use order::{Contest, Order};
use plan::{Move, Plan};

/// States in the widest vector.
const LANES: usize = 16;
/// The states that a step waits for: more waste less of each loop, and fewer stay in the cache.
const FULL: usize = threshold(512, 2) as usize;
/// The most pairs of a state and a move to try at once, which bounds the queues.
const MOST_TRIES: usize = 16_384;
/// What a rival order is taken to cost, in runs of the champion, if it needs more than one.
const OUTRUN: f32 = 1.4;
/// The most words in a state, with the one for its number in the lineage.
const MOST_WORDS: usize = size_of::<Word>() / size_of::<u32>() + 1;

/// The states that are waiting at one step, word by word.
#[derive(Default)]
struct Queue {
    words: [Vec<u32>; MOST_WORDS],
    length: usize,
}

pub(crate) struct Sieve {
    matrix: Arc<Matrix>,
    level: Level,
    plan: Plan,
    /// One for each step, and one for the solutions.
    queues: Vec<Queue>,
    /// The states in hand that pass the gate of their step.
    gated: Queue,
    contest: Contest,
}

impl Sieve {
    pub fn new(matrix: Arc<Matrix>, level: Level) -> Self {
        Self {
            matrix,
            level,
            plan: Plan::default(),
            queues: Vec::new(),
            gated: Queue::default(),
            contest: Contest::default(),
        }
    }

    pub fn forget(&mut self) {
        self.contest = Contest::default();
    }

    /// Modelled cycles to plan for so many rows and open columns.
    pub fn plan_work(&self, (rows, columns): (usize, usize)) -> u64 {
        let cells = rows * self.matrix.cell_count() / self.matrix.row_count().max(1);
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
            let again = self.run_in(
                rival,
                residual,
                &mut Batch {
                    log: &mut log,
                    until: work,
                    lineage,
                },
            );
            debug_assert!(
                again
                    .zip(solutions)
                    .is_none_or(|(left, right)| left == right)
            );
            batch.log.work += log.work;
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
        dispatch!(self.level, simd => {
            self.plan.build(&self.matrix, residual, order)?;
            match self.plan.used.ilog2() / u32::BITS + 1 + u32::from(batch.lineage.is_some()) {
                1 => self.search::<_, 1>(simd, batch),
                2 => self.search::<_, 2>(simd, batch),
                3 => self.search::<_, 3>(simd, batch),
                4 => self.search::<_, 4>(simd, batch),
                _ => self.search::<_, MOST_WORDS>(simd, batch),
            }
        })
    }

    /// Works on the last step that has a full queue, or else on the first that has any state.
    #[inline(always)]
    fn search<S: Simd, const N: usize>(&mut self, simd: S, batch: &mut Batch) -> Option<u64> {
        let steps = self.plan.steps.len();
        self.queues
            .resize_with(self.queues.len().max(steps + 1), Queue::default);
        self.queues[..=steps]
            .iter_mut()
            .for_each(|queue| queue.length = 0);
        for word in self.queues[0].reserve::<N>(1) {
            word[0] = 0;
        }
        self.queues[0].length = 1;
        let (mut first, mut at, mut solutions) = (0, 0, 0);
        while first <= steps {
            let length = self.queues[at].length;
            if length == 0 && at == first {
                (first, at) = (first + 1, first + 1);
            } else if length < FULL && at > first {
                at -= 1;
            } else if at == steps {
                solutions += length as u64;
                self.queues[at].length = 0;
                if let Some(lineage) = &mut batch.lineage {
                    lineage.add_solved(self.queues[at].words[N - 1][..length].iter().copied());
                }
            } else if batch.log.work < batch.until {
                self.advance::<S, N>(simd, at, batch);
                at += 1;
            } else {
                return None;
            }
        }
        Some(solutions)
    }

    /// Tries each move of a step on some of its states.
    #[inline(always)]
    fn advance<S: Simd, const N: usize>(&mut self, simd: S, at: usize, batch: &mut Batch) {
        let step = &self.plan.steps[at];
        let (behind, ahead) = self.queues.split_at_mut(at + 1);
        let (parents, children) = (&mut behind[at], &mut ahead[0]);
        let most = (MOST_TRIES / step.moves.len().max(1)).clamp(1, FULL);
        let (start, end) = (
            parents.length.saturating_sub(most) / LANES * LANES,
            parents.length,
        );
        parents.length = start;
        let mut states = parents.padded(start..end);
        let mut gated = Some(&mut self.gated).filter(|_| step.gate != VOID);

        let (before, mut work) = (children.length, 40);
        for next in &self.plan.moves[step.moves.clone()] {
            if next.row.is_some()
                && let Some(gated) = gated.take()
            {
                let gate = Move::filter(step.gate);
                let open = apply::<S, N>(
                    simd,
                    &gate,
                    Word::MAX,
                    states,
                    gated.reserve(states[0].len()),
                );
                work += move_work(states);
                states = gated.padded(0..open);
            }
            let born = apply::<S, N>(
                simd,
                next,
                step.keep,
                states,
                children.reserve(states[0].len()),
            );
            if let Some((lineage, row)) = batch.lineage.as_mut().zip(next.row) {
                let numbers = &mut children.words[N - 1][children.length..][..born];
                let first = lineage.add(numbers.iter().map(|&parent| (parent, row)));
                numbers
                    .iter_mut()
                    .zip(first..)
                    .for_each(|(number, own)| *number = own);
                batch.log.work += 20 + 2 * born as u64;
            }
            children.length += born;
            work += move_work(states);
        }
        batch.log.nodes += (children.length - before) as u64;
        batch.log.work += work as u64;
    }
}

/// Modelled cycles to try a move on these states.
#[inline(always)]
fn move_work<const N: usize>(states: [&[u32]; N]) -> usize {
    12 + 4 * N + states[0].len() / LANES * (1 + 2 * N)
}

impl Queue {
    /// The last states, and enough void ones to fill a vector.
    #[inline(always)]
    fn padded<const N: usize>(&mut self, last: std::ops::Range<usize>) -> [&[u32]; N] {
        self.words[0][last.end..][..LANES].fill(VOID as u32);
        let mut states = [&[][..]; N];
        for (states, word) in states.iter_mut().zip(&self.words) {
            *states = &word[last.start..][..last.len().next_multiple_of(LANES)];
        }
        states
    }

    /// Room for `count` more states, and a vector beyond them.
    #[inline(always)]
    fn reserve<const N: usize>(&mut self, count: usize) -> [&mut [u32]; N] {
        let (start, end) = (self.length, self.length + count + LANES);
        let mut room = [(); N].map(|()| &mut [][..]);
        for (room, word) in room.iter_mut().zip(&mut self.words) {
            if word.len() < end {
                word.resize(end, 0);
            }
            *room = &mut word[start..end];
        }
        room
    }
}

/// Writes what a move makes of the states that it applies to. Returns how many there are.
#[inline(always)]
fn apply<S: Simd, const N: usize>(
    simd: S,
    next: &Move,
    keep: Word,
    states: [&[u32]; N],
    children: [&mut [u32]; N],
) -> usize {
    let (mut masks, wide) = (
        [[0; N]; 5],
        [next.add, next.test, next.want, next.set, !keep],
    );
    for (words, wide) in masks.iter_mut().zip(wide) {
        for (word, shift) in words.iter_mut().zip((0..).step_by(u32::BITS as usize)) {
            *word = wide.unbounded_shr(shift) as u32;
        }
    }
    let [add, test, want, set, clear] = masks;
    let (width, count, mut born) = (S::u32s::LEN, states[0].len(), 0);
    for at in (0..count / width).map(|vector| vector * width) {
        let (mut sums, mut faults) = ([S::u32s::splat(simd, 0); N], S::u32s::splat(simd, 0));
        for word in 0..N {
            sums[word] = S::u32s::from_slice(simd, &states[word][at..at + width]) + add[word];
            faults |= sums[word] & test[word] ^ want[word];
        }
        let applies = faults.simd_eq(0);
        for word in 0..N {
            let child = (sums[word] | set[word]) & !clear[word];
            child
                .compress(applies)
                .store_slice(&mut children[word][born..born + width]);
        }
        born += applies.to_bitmask().count_ones() as usize;
    }
    born
}
