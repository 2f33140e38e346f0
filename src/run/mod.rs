//! Gets through a list of branches: alone or in threads, within limits, and with checkpoints.

mod board;
pub(crate) mod checkpoint;
mod crew;
mod doubt;
pub(crate) mod fingerprint;
mod job;
pub(crate) mod part;
mod recipe;
mod restarts;
pub(crate) mod split;
mod watch;

pub(crate) use board::Frontier;
pub(crate) use crew::{Crew, Saver};
pub(crate) use job::Job;
pub(crate) use recipe::{Pin, Recipe};
pub use watch::{CancelToken, Progress};
pub(crate) use watch::{ProgressFn, Watch};

use crate::tuning::threshold;

/// Work between looks at the clock and at other threads: about 0.1 ms.
pub(crate) const SLICE: u64 = threshold(400_000, 150);
