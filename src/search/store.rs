//! Chooses the engine that holds the node in hand.

use std::sync::Arc;

use fearless_simd::Level;

use super::driver::{Driver, Exit};
use crate::engine::bits::{Bits, BitsOn};
use crate::engine::links::Links;
use crate::engine::{Log, Matrix, Residual, Subproblem, take_forced};
use crate::tuning::threshold;
use crate::{RowId, Stats};

/// How subproblems are stored. The choice changes the speed, and never the solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Dancing links for a large matrix, and bitsets as soon as they are faster.
    #[default]
    Auto,
    /// Dancing links alone. Memory is linear in the matrix, and counts make no sweep.
    Links,
    /// Bitsets as soon as they fit in memory.
    Bits,
    /// As [`Self::Bits`], with only the instructions that every processor of this kind has.
    Portable,
}

/// The most rows times open columns at which a scan of bitsets beats the updates of links.
const FAST_BITS: usize = threshold(1 << 23, 60) as usize;
/// A search that has begun to branch in links stays there for this much work a cell, since one
/// that hardly backtracks cannot repay a table.
const DIVE_WORK: u64 = threshold(60, 0);
/// The most that memory allows.
const MOST_BITS: usize = 1 << 28;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Links,
    /// Bits has a subproblem of the node that links has.
    Both,
    Bits,
}

pub(super) struct Store {
    pub matrix: Arc<Matrix>,
    pub engine: Engine,
    pub is_pinned: bool,
    pub level: Level,
    pub bits: Bits,
    /// Present unless bits holds the start of every branch.
    links: Option<Links>,
    holder: Holder,
    hand_offs: u64,
    /// No hand-off before this much work, so that building tables takes at most a third of it.
    next_hand_off: u64,
}

/// Evaluates `$body` with `$engine` as the engine that holds the node in hand.
macro_rules! with_engine {
    ($store:expr, $engine:ident => $body:expr) => {
        if let Some($engine) = $store.links_in_hand() {
            $body
        } else {
            fearless_simd::dispatch!($store.level, simd => {
                let $engine = &mut $crate::engine::bits::BitsOn { simd, bits: &mut $store.bits, is_eager: false };
                $body
            })
        }
    };
}
pub(super) use with_engine;

impl Store {
    /// Also returns the rows, ascending, that are taken already in the state that it starts from.
    pub fn new(matrix: Arc<Matrix>, engine: Engine) -> (Self, Vec<RowId>) {
        let mut bits = Bits::new(matrix.clone());
        let forced = load_start(&mut bits, &matrix, engine);
        let in_bits = forced.is_some();
        let store = Self {
            engine,
            is_pinned: false,
            level: if engine == Engine::Portable {
                Level::baseline()
            } else {
                Level::new()
            },
            bits,
            links: (!in_bits).then(|| Links::new(matrix.clone())),
            holder: if in_bits { Holder::Bits } else { Holder::Links },
            hand_offs: 0,
            next_hand_off: 0,
            matrix,
        };
        (store, forced.unwrap_or_default())
    }

    pub fn links_in_hand(&mut self) -> Option<&mut Links> {
        self.links.as_mut().filter(|_| self.holder == Holder::Links)
    }

    pub fn forget(&mut self) {
        self.bits.forget();
        (self.hand_offs, self.next_hand_off) = (0, 0);
    }

    pub fn rewind(&mut self) {
        self.take_back();
        match &mut self.links {
            Some(links) => links.rewind(),
            None => self.bits.rewind(),
        }
    }

    /// Makes the node in hand, whose residual is `layout`, the start. Says whether it is in bits.
    pub fn pin(&mut self, layout: &Residual, log: &mut Log) -> bool {
        self.is_pinned = true;
        let engine = if self.engine == Engine::Auto {
            Engine::Bits
        } else {
            self.engine
        };
        let fits = self.links.is_none()
            || fits(
                &self.matrix,
                engine,
                (layout.rows.len(), layout.quotas.len()),
            );
        if fits && self.bits.load(layout, log) {
            (self.links, self.holder) = (None, Holder::Bits);
        }
        self.links.as_mut().map(Links::pin).is_none()
    }

    pub fn run(&mut self, driver: &mut Driver, floor: usize, until: u64) -> Exit {
        match &mut self.links {
            Some(links) if self.holder == Holder::Links => {
                let dive_work = DIVE_WORK * self.matrix.cell_count() as u64;
                driver.run(links, floor, until, |links, log| {
                    let may_be_dive = log.nodes > 0 && log.work < dive_work;
                    log.work >= self.next_hand_off
                        && !may_be_dive
                        && fits(&self.matrix, self.engine, links.size())
                })
            }
            _ => fearless_simd::dispatch!(self.level, simd => {
                // Rows that go early would make a sweep's keys differ.
                let is_eager = !driver.tally.is_caching();
                driver.run(&mut BitsOn { simd, bits: &mut self.bits, is_eager }, floor, until, |_, _| false)
            }),
        }
    }

    /// Copies the node in hand from links to bits, and says whether it fitted.
    pub fn hand_off(&mut self, residual: &mut Residual, log: &mut Log) -> bool {
        let Some(links) = &self.links else {
            return false;
        };
        let before = log.work;
        links.residual(residual);
        log.work += 2 * self.matrix.quotas().len() as u64;
        if self.bits.load(residual, log) {
            self.holder = Holder::Both;
            self.hand_offs += 1;
        }
        self.next_hand_off = self.next_hand_off.max(before / 2) + 3 * (log.work - before);
        // A refusal must not be followed at once by the same offer.
        if self.holder == Holder::Links {
            self.next_hand_off = self.next_hand_off.max(2 * log.work);
        }
        self.holder == Holder::Both
    }

    /// Returns from bits to links, and says whether there was a hand-off to return from.
    pub fn take_back(&mut self) -> bool {
        let was_handed_off = self.holder == Holder::Both;
        if was_handed_off {
            self.holder = Holder::Links;
        }
        was_handed_off
    }

    pub fn add_stats(&self, stats: &mut Stats) {
        stats.used_links |= self.links.is_some();
        stats.used_bits |= self.links.is_none() || self.hand_offs > 0;
    }
}

/// Loads the whole matrix if that fits, or else what its forced rows leave, which it returns.
fn load_start(bits: &mut Bits, matrix: &Matrix, engine: Engine) -> Option<Vec<RowId>> {
    let (forced, start) = if fits(matrix, engine, (matrix.row_count(), matrix.quotas().len())) {
        (Vec::new(), Residual::whole(matrix))
    } else {
        let left = (engine != Engine::Links).then(|| take_forced(matrix))?;
        left.filter(|(_, left)| fits(matrix, engine, (left.rows.len(), left.quotas.len())))?
    };
    bits.load(&start, &mut Log::default()).then_some(forced)
}

fn fits(matrix: &Matrix, engine: Engine, (rows, open_columns): (usize, usize)) -> bool {
    match engine {
        Engine::Links => false,
        Engine::Auto => Bits::fits(matrix, rows, open_columns, FAST_BITS),
        Engine::Bits | Engine::Portable => Bits::fits(matrix, rows, open_columns, MOST_BITS),
    }
}
