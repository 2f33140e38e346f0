//! Time limits, cancellation and progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::{Cost, Count, SearchError};

const REPORT_MILLIS: u64 = 100;

/// Stops searches from another thread. Its clones are the same token.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that has this token end with [`SearchError::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a search has got.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// A guess at the share of the work that is done, from 0 to 1.
    pub share: f64,
    /// The solutions found so far.
    pub solutions: Count,
    /// The time since this search began or resumed.
    pub elapsed: Duration,
    /// A guess at the time to come, once there is ground for one.
    pub remaining: Option<Duration>,
    /// In a search for the cheapest solutions, the least cost so far.
    pub best: Option<Cost>,
    /// In a search for the cheapest solutions, a cost that none is below.
    pub bound: Option<Cost>,
}

pub(crate) type ProgressFn<'a> = dyn Fn(&Progress) + Send + Sync + 'a;

/// The limits of one search.
pub(crate) struct Watch<'a> {
    timeout: Option<Duration>,
    cancel: Option<CancelToken>,
    on_progress: Option<Arc<ProgressFn<'a>>>,
    /// Absent if nothing needs the clock.
    started: Option<Instant>,
    next_report: AtomicU64,
    /// The share that was done before a resumption.
    head_start: OnceLock<f64>,
    is_unpredictable: AtomicBool,
}

impl<'a> Watch<'a> {
    #[inline]
    pub fn start(
        timeout: Option<Duration>,
        cancel: Option<CancelToken>,
        on_progress: Option<Arc<ProgressFn<'a>>>,
    ) -> Self {
        let started = (timeout.is_some() || on_progress.is_some()).then(Instant::now);
        Self {
            timeout,
            cancel,
            on_progress,
            started,
            next_report: REPORT_MILLIS.into(),
            head_start: OnceLock::new(),
            is_unpredictable: false.into(),
        }
    }

    /// The same limits, for side work whose progress would mislead.
    pub fn silent(&self) -> Self {
        Self {
            started: self.started,
            ..Self::start(self.timeout, self.cancel.clone(), None)
        }
    }

    #[inline]
    pub fn check(&self) -> Result<(), SearchError> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(SearchError::Cancelled)
        } else if self
            .timeout
            .zip(self.started)
            .is_some_and(|(timeout, started)| started.elapsed() >= timeout)
        {
            Err(SearchError::TimedOut)
        } else {
            Ok(())
        }
    }

    pub fn resume_from(&self, share: f64) {
        self.head_start.get_or_init(|| share);
    }

    /// From now on, the share done says nothing of the time left.
    pub fn stop_predicting(&self) {
        self.is_unpredictable.store(true, Relaxed);
    }

    /// Reports the share done and the solutions so far, if a report is due.
    #[inline]
    pub fn report(&self, measure: impl FnOnce() -> (f64, Count)) {
        let Some((on_progress, started)) = self.on_progress.as_ref().zip(self.started) else {
            return;
        };
        let elapsed = started.elapsed();
        let now = elapsed.as_millis() as u64;
        if self
            .next_report
            .try_update(Relaxed, Relaxed, |due| {
                (due <= now).then_some(now + REPORT_MILLIS)
            })
            .is_err()
        {
            return;
        }
        let (share, solutions) = measure();
        let share = share.clamp(0.0, 1.0);
        let gained = share - self.head_start.get().unwrap_or(&0.0);
        let seconds_left = elapsed.as_secs_f64() * (1.0 - share) / gained;
        let remaining = Duration::try_from_secs_f64(seconds_left)
            .ok()
            .filter(|_| gained > 1e-12 && !self.is_unpredictable.load(Relaxed));
        on_progress(&Progress {
            share,
            solutions,
            elapsed,
            remaining,
            best: None,
            bound: None,
        });
    }
}
