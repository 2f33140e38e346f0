//! Moves piles from one stage to later ones.

use std::ops::Range;

use super::pile::{Parcel, Shard, merged};
use super::{Halt, Layers};
use crate::engine::{State, Way};
use crate::search::rule::AnyRule;
use crate::tuning::threshold;
use crate::{Count, Effects, RowId};

/// Entries that are written between looks at the limits.
const BATCH: usize = threshold(4096, 3) as usize;
/// Sorting and merging a shard takes up to about so many times its memory.
const SCRATCH: i64 = 6;

/// A way from the pile in hand to the next stage that offers a choice, or to the end.
struct Leg {
    rows: Range<usize>,
    stage: usize,
    state: State,
}

pub(super) struct Worker<'a> {
    layers: &'a Layers<'a>,
    rule: Box<dyn AnyRule>,
    effects: Effects,
    legs: Vec<Leg>,
    rows: Vec<RowId>,
    ways: [Vec<Way>; 2],
    /// The entries for each leg.
    parcels: Vec<Parcel>,
    slots: Vec<usize>,
    /// Since the last look at the limits: the entries written, and the memory claimed.
    written: usize,
    claimed: i64,
}

impl<'a> Worker<'a> {
    pub fn new(layers: &'a Layers<'a>) -> Self {
        Self {
            layers,
            rule: layers.rule.boxed_clone(),
            effects: Effects::default(),
            legs: Vec::new(),
            rows: Vec::new(),
            ways: Default::default(),
            parcels: Vec::new(),
            slots: Vec::new(),
            written: 0,
            claimed: 0,
        }
    }

    /// Makes the first pile, from the rows that are taken before the first stage.
    pub fn start(mut self, taken: &[RowId]) -> Result<(), Halt> {
        let mut parcel = Parcel::default();
        parcel.push(&1.into(), |key| {
            self.rule.write_key_after(taken, &mut self.effects, key)
        })?;
        self.layers
            .check(self.layers.deliver(0, State::default(), &mut parcel)?)
    }

    /// Returns the solutions in `shard`, which has some only after the last stage.
    pub fn advance(&mut self, stage: usize, shard: Shard) -> Result<Count, Halt> {
        let (mut solutions, scratch) = (Count::default(), SCRATCH * shard.memory());
        self.layers.check(scratch)?;
        for pile in shard.deliveries().chunk_by(|left, right| left.0 == right.0) {
            self.find_legs(stage, pile[0].0);
            for (key, count) in merged(pile, &mut self.slots) {
                self.rule.read_key(key);
                debug_assert_eq!(
                    self.key(),
                    key,
                    "a rule must return to the state of its key"
                );
                if stage == self.layers.stages.len() && self.rule.accepts() {
                    solutions += &count;
                }
                self.follow_legs(&count)?;
            }
            self.deliver()?;
        }
        self.claimed -= shard.memory() + scratch;
        self.check().map(|()| solutions)
    }

    /// Takes the state that the rule is in, which is reached in `count` ways, along each leg.
    #[inline]
    fn follow_legs(&mut self, count: &Count) -> Result<(), Halt> {
        for (leg, parcel) in self.legs.iter().zip(&mut self.parcels) {
            let rows = &self.rows[leg.rows.clone()];
            parcel.push(count, |key| {
                self.rule.write_key_after(rows, &mut self.effects, key)
            })?;
        }
        self.written += self.legs.len();
        if self.written >= BATCH {
            self.deliver()?;
            self.check()?;
        }
        Ok(())
    }

    fn deliver(&mut self) -> Result<(), Halt> {
        let parcels = self.legs.iter().zip(&mut self.parcels);
        for (leg, parcel) in parcels.filter(|(_, parcel)| !parcel.is_empty()) {
            self.claimed += self.layers.deliver(leg.stage, leg.state, parcel)?;
        }
        Ok(())
    }

    fn check(&mut self) -> Result<(), Halt> {
        self.written = 0;
        self.layers.check(std::mem::take(&mut self.claimed))
    }

    fn key(&mut self) -> Vec<u8> {
        let mut key = Vec::new();
        self.rule.write_key(&mut key);
        key
    }

    fn find_legs(&mut self, stage: usize, state: State) {
        let (stages, [ways, onward]) = (&self.layers.stages, &mut self.ways);
        self.legs.clear();
        self.rows.clear();
        if stage == stages.len() {
            return;
        }
        stages.ways(stage, state, ways);
        'ways: for way in ways {
            let (first, mut stage, mut state) = (self.rows.len(), stage + 1, way.state);
            self.rows.extend(way.rows());
            while stage < stages.len() {
                stages.ways(stage, state, onward);
                match onward[..] {
                    [] => continue 'ways,
                    [only] => {
                        self.rows.extend(only.rows());
                        (stage, state) = (stage + 1, only.state);
                    }
                    _ => break,
                }
            }
            self.legs.push(Leg {
                rows: first..self.rows.len(),
                stage,
                state,
            });
        }
        self.parcels
            .resize_with(self.parcels.len().max(self.legs.len()), Parcel::default);
    }
}
