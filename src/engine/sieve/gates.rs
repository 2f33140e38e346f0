//! Puts the rows of a busy step behind *gates*.
//!
//! Most states fail most rows. A gate passes the states that have one bit clear, and only those
//! try the rows that need it so. Gates are nested, and chosen on a sample of real states.

use super::field::{VOID, Word};
use super::plan::{Kind, Move};
use super::queue::{LANES, States, move_work};
use crate::tuning::IS_TINY;

pub(super) const MOST_DEPTH: usize = 8;
const BITS: usize = Word::BITS as usize;
/// A set of sampled states, one bit each.
type Sample = u32;

pub(super) struct Gates<'a> {
    /// For each bit, the sampled states that have it set.
    holders: [Sample; BITS],
    /// The number of states that a step takes at once, and their words.
    states: usize,
    words: usize,
    program: &'a mut Vec<Move>,
    work: usize,
}

/// Appends `moves`, with gates, to `program`. There are `count` states. Returns the work done.
#[inline(always)]
pub(super) fn arrange<const N: usize>(
    moves: &mut [Move],
    states: States<N>,
    count: usize,
    program: &mut Vec<Move>,
) -> usize {
    let mut holders = [0; BITS];
    for number in 0..Sample::BITS as usize {
        let at = number * count / Sample::BITS as usize;
        for (holders, word) in holders.as_chunks_mut::<32>().0.iter_mut().zip(states) {
            for (bit, holders) in holders.iter_mut().enumerate() {
                *holders |= (word[at] >> bit & 1) << number;
            }
        }
    }
    let mut gates = Gates {
        holders,
        states: count,
        words: N,
        program,
        work: 300 * N,
    };
    gates.arrange(moves, Sample::MAX, 0);
    gates.work
}

impl Gates<'_> {
    /// `sample` has passed the gates so far.
    fn arrange(&mut self, mut moves: &mut [Move], sample: Sample, depth: u8) {
        let mut users = [0u32; BITS];
        let mut bits = 0;
        for next in &*moves {
            bits |= next.clear_bits();
            each_bit(next.clear_bits(), |bit| users[bit] += 1);
        }
        self.work += 60 + 30 * moves.len();
        while usize::from(depth) < MOST_DEPTH
            && let Some(bit) = self.best_bit(bits, &users, sample)
        {
            let mut inside = 0;
            for place in 0..moves.len() {
                if moves[place].clear_bits() >> bit & 1 != 0 {
                    each_bit(moves[place].clear_bits(), |bit| users[bit] -= 1);
                    moves.swap(inside, place);
                    inside += 1;
                }
            }
            self.work += 100 + 4 * moves.len() + 30 * inside;
            let (behind, rest) = moves.split_at_mut(inside);
            let gate = self.program.len();
            self.program.push(Move {
                depth,
                ..Move::filter(VOID | 1 << bit)
            });
            self.arrange(behind, sample & !self.holders[bit], depth + 1);
            self.program[gate].kind = Kind::Gate {
                end: self.program.len() as u32,
            };
            moves = rest;
        }
        self.program
            .extend(moves.iter().map(|&next| Move { depth, ..next }));
    }

    /// The bit whose gate saves the most, if that is more than it costs.
    fn best_bit(&self, bits: Word, users: &[u32; BITS], sample: Sample) -> Option<usize> {
        let mut best = (0, 0);
        each_bit(bits, |bit| {
            best = best.max((users[bit] * (self.holders[bit] & sample).count_ones(), bit))
        });
        let vectors = |sampled: u32| sampled as usize * self.states / Sample::BITS as usize / LANES;
        let saving = move_work(vectors(best.0), self.words) - move_work(0, self.words);
        let cost = 2 * move_work(vectors(sample.count_ones()), self.words);
        (saving > cost || IS_TINY && best.0 > 0).then_some(best.1)
    }
}

fn each_bit(mut bits: Word, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
