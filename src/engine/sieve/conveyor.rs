//! A sieve that takes given states through some of its steps, for those who merge equal states.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::Sieve;
use super::order::Order;
use super::queue::Queue;
use crate::engine::{Batch, Log, Matrix, Residual};

/// All that the rows of earlier steps mean for those of later ones. The first is all zeros, and
/// none is odd in its first word.
pub(crate) type Key<const K: usize> = [u64; K];

/// A sieve cannot be paused, so it is given up at this much work.
const MOST_WORK: u64 = 1_000_000_000;

pub(crate) struct Conveyor(Sieve);

impl Conveyor {
    /// It has the columns in the order of `layout`. Nothing, if the states do not fit in their bits.
    pub fn new(matrix: Arc<Matrix>, level: Level, layout: &Residual) -> Option<Self> {
        let mut sieve = Sieve::new(matrix, level);
        sieve.plan.build(&sieve.matrix, layout, Order::Swept)?;
        sieve.outlet = Some(Queue::default());
        Some(Self(sieve))
    }

    /// Another with the same steps, and no states.
    pub fn twin(&self) -> Self {
        Self(Sieve {
            plan: self.0.plan.clone(),
            outlet: Some(Queue::default()),
            ..Sieve::new(self.0.matrix.clone(), self.0.level)
        })
    }

    pub fn steps(&self) -> usize {
        self.0.plan.steps.len()
    }

    /// The `K` of its keys.
    pub fn key_words(&self) -> usize {
        (self.0.plan.used.ilog2() / u64::BITS + 1) as usize
    }

    /// How many states it holds.
    pub fn len(&self) -> usize {
        self.0.queues[0].length
    }

    /// Starts again with these states.
    pub fn load<const K: usize>(&mut self, keys: &[Key<K>]) {
        let mut words = self.0.queues[0].restart(keys.len());
        for (half, word) in words.by_ref().take(2 * K).enumerate() {
            for (word, key) in word.iter_mut().zip(keys) {
                *word = (key[half / 2] >> (half % 2 * 32)) as u32;
            }
        }
        let places = words.next().unwrap_or_default();
        (places.iter_mut().zip(0..)).for_each(|(place, number)| *place = number);
    }

    /// Replaces the states by all that `steps` make of them, unless those are too many.
    pub fn carry(&mut self, steps: Range<usize>, log: &mut Log) -> Option<()> {
        let (words, sieve) = (2 * self.key_words() + 1, &mut self.0);
        sieve.outlet.as_mut()?.length = 0;
        sieve.flow(steps, words, &mut Batch::new(log, MOST_WORK, None))?;
        std::mem::swap(&mut sieve.queues[0], sieve.outlet.as_mut()?);
        Some(())
    }

    /// Each state, with the place among those loaded of the one that it comes from.
    #[inline]
    pub fn states<const K: usize>(&self) -> impl Iterator<Item = (Key<K>, usize)> {
        let Queue { words, length } = &self.0.queues[0];
        let halves: [_; K] = std::array::from_fn(|word| {
            [2 * word, 2 * word + 1].map(|half| &words[half][..*length])
        });
        let places = words[2 * K][..*length].iter().enumerate();
        places.map(move |(at, &place)| {
            let key = halves.map(|[low, high]| u64::from(low[at]) | u64::from(high[at]) << 32);
            (key, place as usize)
        })
    }
}
