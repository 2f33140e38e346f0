//! Races a [`Transfer`] against the lead.
//!
//! No bound tells how large its layers will get, so it is judged leap by leap. While they grow, it
//! is a gamble. Once they are *steady*, the work that is left can be read off.

use super::LAST_STAGE;
use crate::count::Halt;
use crate::count::transfer::Transfer;
use crate::run::Watch;
use crate::{Count, SearchError};

/// Layers are steady if those so far have taken this many times the work of the next.
const STEADY_LEAPS: f64 = 6.0;
/// A transfer may take so many times the work of its rivals: if it is favoured, and if not.
const FAST_PACE: f64 = 16.0;
const SLOW_PACE: f64 = 0.25;

pub(super) enum Race {
    Awaited,
    On(Box<Transfer>),
    Won { count: Count, nodes: u64 },
    Off,
}

/// How a transfer stands after its turn, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// It has not begun, has no room, or looks like more work than it may have.
    Behind,
    /// It waits only for its rivals to do their share.
    Hopeful,
    Favoured,
    Finished,
}

/// What a transfer may do in one turn.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// The work that its rivals have done.
    pub spent: f64,
    /// The most work that it may look like needing.
    pub most: f64,
    /// The most work until it is steady.
    pub stake: f64,
    /// Whether it is favoured even before that.
    pub is_likely: bool,
}

impl Race {
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Off)
    }

    pub fn turn(&mut self, terms: Terms, watch: &Watch) -> Result<Standing, SearchError> {
        while let Self::On(transfer) = self {
            let (done, leap) = (transfer.work(), transfer.next());
            let is_steady = done >= STEADY_LEAPS * leap.work;
            let (pace, standing) = match is_steady || terms.is_likely {
                // The lead has one thread, so its share must dwindle.
                true => (
                    FAST_PACE * (terms.spent / LAST_STAGE as f64).max(1.0),
                    Standing::Favoured,
                ),
                false => (SLOW_PACE, Standing::Hopeful),
            };
            if leap.work_left > terms.most || !is_steady && done + leap.work > terms.stake {
                break;
            } else if done + leap.work > pace * terms.spent {
                return Ok(standing);
            }
            match transfer.leap(watch) {
                Ok(None) => {}
                Ok(Some(count)) => {
                    let nodes = transfer.nodes();
                    *self = Self::Won { count, nodes };
                }
                Err(Halt::OutOfRoom) => *self = Self::Off,
                Err(Halt::Stopped(error)) => return Err(error),
            }
        }
        Ok(match self {
            Self::Won { .. } => Standing::Finished,
            _ => Standing::Behind,
        })
    }
}
