//! Threads that share a job. One that runs dry is given the largest waiting piece of another's
//! branch, so they stay balanced however lopsided the tree.

use std::ops::ControlFlow;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::board::{Board, Desk, Frontier, PanicAlarm, Shared};
use super::{Job, SLICE, Watch};
use crate::search::Pause;
use crate::tuning::threshold;
use crate::{Count, RowId, SearchError, Stats};

/// When a long run queues its large waiting forks, even if no one is idle. In the queue their
/// alternatives are weighed by size, which makes the progress truer.
struct Spreading {
    due: u64,
}

impl Spreading {
    const FIRST_WORK: u64 = threshold(2_000_000_000, 1000);
    const LARGE_SHARE: f64 = 1.0 / 32.0;

    /// A guide has its own idea of what should come next.
    fn of(job: &Job) -> Option<Self> {
        job.recipe.guide.is_none().then_some(Self {
            due: Self::FIRST_WORK,
        })
    }

    /// The least share that is to be queued at this much work, if any is.
    fn least_share(&mut self, work: u64) -> Option<f64> {
        (work >= self.due).then(|| {
            self.due = work + Self::FIRST_WORK / 4;
            Self::LARGE_SHARE
        })
    }
}

pub(crate) struct Saver<'a> {
    pub every: Duration,
    pub save: &'a (dyn Fn(Frontier) -> Result<(), SearchError> + Sync),
}

pub(crate) struct Crew<'a> {
    pub threads: usize,
    pub watch: &'a Watch<'a>,
    /// It stops once it has this many solutions.
    pub limit: Option<u64>,
    pub saver: Option<Saver<'a>>,
}

impl Crew<'_> {
    /// Counts what is left of `job`. Returns the total, and whether that is all.
    pub fn count(&self, job: &mut Job, stats: &mut Stats) -> Result<(Count, bool), SearchError> {
        self.visit(job, stats, &|| |_: &[RowId]| ControlFlow::Continue(()))
    }

    /// As [`Self::count`]. If the job is visiting, each thread shows its solutions to a visitor.
    pub fn visit<V>(
        &self,
        job: &mut Job,
        stats: &mut Stats,
        new_visitor: &(impl Fn() -> V + Sync),
    ) -> Result<(Count, bool), SearchError>
    where
        V: FnMut(&[RowId]) -> ControlFlow<()>,
    {
        // The first branches fill the cache, and the rest take almost no time.
        if job.search.is_caching() {
            self.watch.stop_predicting();
        }
        let shared = Shared::new(std::mem::take(&mut job.queue), self.threads);
        self.post(job, 0, &mut shared.board());

        // If the system has no threads to give, the caller's does all the work.
        let pool = (self.threads > 1).then(|| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(self.threads - 1)
                .build()
        });
        if let Some(Ok(pool)) = pool {
            let (recipe, visiting) = (job.recipe.clone(), job.search.is_visiting());
            let lessons = job.search.lessons();
            pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, thread| {
                    let mut job = Job::new(recipe.clone(), []);
                    job.search.set_visiting(visiting);
                    job.search.share(lessons.clone());
                    shared.board().busy += 1;
                    self.work(&mut job, thread.index() + 1, &shared, new_visitor);
                    job.add_stats(&mut shared.board().stats);
                });
                self.work(job, 0, &shared, new_visitor);
            });
        } else {
            self.work(job, 0, &shared, new_visitor);
        }

        let mut board = shared.board();
        stats.absorb(&board.stats);
        stats.threads = stats.threads.max(self.threads);
        if let Some(saver) = &self.saver {
            (saver.save)(board.frontier())?;
        }
        let is_complete = board.stop.take().transpose()?.is_none();
        Ok((board.found(), is_complete))
    }

    fn work<V: FnMut(&[RowId]) -> ControlFlow<()>>(
        &self,
        job: &mut Job,
        desk: usize,
        shared: &Shared,
        new_visitor: &impl Fn() -> V,
    ) {
        let _alarm = PanicAlarm(shared);
        job.commit();
        let mut visitor = new_visitor();
        let (mut next_look, mut last_post) = (0u64, Instant::now());
        let mut spreading = Spreading::of(job);
        let post_every = self
            .saver
            .as_ref()
            .map_or(Duration::MAX, |saver| saver.every / 2)
            .min(Duration::from_millis(50));
        loop {
            match job.run(next_look.saturating_sub(job.search.work())) {
                // A visitor may be slow, so the limits are checked for each solution.
                Pause::Solution => {
                    let is_done =
                        visitor(job.search.taken()).is_break() || shared.stopped.load(Relaxed);
                    job.knock_off = job.knock_off.saturating_sub(job.visit_work());
                    let outcome = self.watch.check();
                    if is_done || outcome.is_err() {
                        return self.post(job, desk, &mut shared.stop(outcome));
                    }
                }
                Pause::Exhausted if self.fetch(job, desk, shared) => {}
                Pause::Exhausted => return,
                Pause::Budget => {
                    next_look = job.search.work() + SLICE;
                    if let Err(error) = self.watch.check() {
                        drop(shared.stop(Err(error)));
                    } else if job.search.work() >= job.knock_off {
                        drop(shared.stop(Ok(())));
                    }
                    let least_share = spreading
                        .as_mut()
                        .and_then(|spreading| spreading.least_share(job.search.work()));
                    if shared.urgent.load(Relaxed)
                        || least_share.is_some()
                        || self.limit.is_some()
                        || last_post.elapsed() >= post_every
                    {
                        if self.confer(job, desk, shared, least_share).is_break() {
                            return;
                        }
                        last_post = Instant::now();
                    }
                }
            }
        }
    }

    /// Hands in a finished branch and waits for another. Says whether there is one.
    fn fetch(&self, job: &mut Job, desk: usize, shared: &Shared) -> bool {
        let mut board = shared.board();
        self.post(job, desk, &mut board);
        board.busy -= 1;
        while board.queue.is_empty() && board.busy > 0 && board.stop.is_none() {
            board.waiting += 1;
            shared.urgent.store(true, Relaxed);
            board = shared
                .changed
                .wait(board)
                .unwrap_or_else(PoisonError::into_inner);
            board.waiting -= 1;
        }
        // A gift is every waiting alternative of a fork. Taken whole, it would be given back after
        // each one, and the fork would be worked out again every time.
        while board.gifts > 0
            && let Some(gift) = board.queue.pop_back()
        {
            board.gifts -= 1;
            let pieces = job.pieces(gift).into_iter().rev();
            pieces.for_each(|piece| board.queue.push_front(piece));
            shared.changed.notify_all();
        }
        let is_on = board.stop.is_none();
        let branch = board.queue.pop_front_if(|_| is_on);
        let Some(branch) = branch else {
            shared.changed.notify_all();
            return false;
        };
        board.busy += 1;
        job.queue.push_back(branch);
        self.post(job, desk, &mut board);
        true
    }

    /// Shares any work that is wanted or has `least_share`, brings the board up to date, and
    /// reports and saves from it.
    fn confer(
        &self,
        job: &mut Job,
        desk: usize,
        shared: &Shared,
        least_share: Option<f64>,
    ) -> ControlFlow<()> {
        let mut board = shared.board();
        while let Some(start) = &job.underway
            && let Some(share) = (board.waiting > board.queue.len())
                .then_some(0.0)
                .or(least_share)
            && let Some(branch) = job.search.split(start, share)
        {
            board.queue.push_back(branch);
            board.gifts += 1;
            shared.changed.notify_one();
        }
        self.post(job, desk, &mut board);
        if board.stop.is_some() {
            return ControlFlow::Break(());
        }
        shared
            .urgent
            .store(board.waiting > board.queue.len(), Relaxed);
        let is_enough = self.limit.is_some_and(|limit| board.found() >= limit);
        self.watch
            .report(|| (1.0 - board.share_left(), board.found()));

        let mut outcome = Ok(());
        if let Some(saver) = &self.saver
            && let Ok(mut last_save) = shared.last_save.try_lock()
            && last_save.elapsed() >= saver.every
        {
            let frontier = board.frontier();
            drop(board);
            outcome = (saver.save)(frontier);
            *last_save = Instant::now();
        } else {
            drop(board);
        }
        if is_enough || outcome.is_err() {
            drop(shared.stop(outcome));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn post(&self, job: &mut Job, desk: usize, board: &mut Board) {
        board.total += &std::mem::take(&mut job.total);
        let mut branches = Vec::new();
        if self.saver.is_some() {
            branches.extend(job.underway.iter().map(|start| job.search.rest(start)));
            branches.extend(job.queue.iter().cloned());
        }
        board.desks[desk] = Desk {
            frontier: Frontier {
                total: job.found(),
                branches,
            },
            share_left: job.share_left(),
        };
    }
}
