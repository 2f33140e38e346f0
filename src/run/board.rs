//! What the threads of a crew share. It always holds a true checkpoint, so nobody stops for a save.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::search::Branch;
use crate::{Count, SearchError, Stats};

/// A count that may be unfinished: the total so far, and the branches still to add to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frontier {
    pub total: Count,
    pub branches: Vec<Branch>,
}

/// What a worker last said of its branch. With the queue, the desks always make a true frontier.
#[derive(Default)]
pub(super) struct Desk {
    /// Its branches are kept only for a saver.
    pub frontier: Frontier,
    pub share_left: f64,
}

#[derive(Default)]
pub(super) struct Board {
    pub queue: VecDeque<Branch>,
    /// How many branches at the back of the queue were split off a worker's.
    pub gifts: usize,
    pub total: Count,
    pub desks: Vec<Desk>,
    pub busy: usize,
    pub waiting: usize,
    /// Why the crew is to stop early.
    pub stop: Option<Result<(), SearchError>>,
    pub stats: Stats,
}

pub(super) struct Shared {
    board: Mutex<Board>,
    pub changed: Condvar,
    /// Whether the board has news that cannot wait: a stop, or a worker with nothing to do.
    pub urgent: AtomicBool,
    pub stopped: AtomicBool,
    pub last_save: Mutex<Instant>,
}

impl Board {
    pub fn found(&self) -> Count {
        self.desks
            .iter()
            .map(|desk| &desk.frontier.total)
            .chain([&self.total])
            .sum()
    }

    pub fn share_left(&self) -> f64 {
        self.desks
            .iter()
            .map(|desk| desk.share_left)
            .chain(self.queue.iter().map(|branch| branch.share))
            .sum()
    }

    pub fn frontier(&self) -> Frontier {
        let underway = self.desks.iter().flat_map(|desk| &desk.frontier.branches);
        Frontier {
            total: self.found(),
            branches: underway.chain(&self.queue).cloned().collect(),
        }
    }
}

impl Shared {
    /// The first of so many workers is already busy.
    pub fn new(queue: VecDeque<Branch>, workers: usize) -> Self {
        let mut board = Board {
            queue,
            busy: 1,
            ..Board::default()
        };
        board.desks.resize_with(workers, Desk::default);
        Self {
            board: board.into(),
            changed: Condvar::new(),
            urgent: false.into(),
            stopped: false.into(),
            last_save: Instant::now().into(),
        }
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stop(&self, why: Result<(), SearchError>) -> MutexGuard<'_, Board> {
        let mut board = self.board();
        board.stop.get_or_insert(why);
        self.stopped.store(true, Relaxed);
        self.urgent.store(true, Relaxed);
        self.changed.notify_all();
        board
    }
}

/// Stops the crew if a visitor or a rule panics, or the others would wait for ever.
pub(super) struct PanicAlarm<'a>(pub &'a Shared);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            drop(self.0.stop(Err(SearchError::Cancelled)));
        }
    }
}
