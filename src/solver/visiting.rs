//! Questions that are answered with the solutions themselves.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::Classes;
use super::{SearchError, Solution, Solver, Total};
use crate::RowId;
use crate::run::{Crew, Job, Watch, split};
use crate::search::Pause;

/// A search on the caller's thread that yields one solution at a time.
struct Stream<'p> {
    job: Box<Job>,
    watch: Watch<'p>,
    classes: Classes,
    limit: Option<u64>,
    yielded: u64,
    is_complete: bool,
    image: Vec<RowId>,
}

impl Stream<'_> {
    /// Searches on, unless it `may_go_on` no longer. If it finds a solution, that is in `rows`.
    #[inline]
    fn next(
        &mut self,
        rows: &mut Vec<RowId>,
        may_go_on: impl Fn(&Job) -> bool,
    ) -> Result<Pause, SearchError> {
        while self.limit != Some(self.yielded) {
            match self.job.advance(&self.watch)? {
                Pause::Solution
                    if self
                        .classes
                        .pick(self.job.search.taken(), rows, &mut self.image) =>
                {
                    self.yielded += 1;
                    return Ok(Pause::Solution);
                }
                Pause::Budget if !may_go_on(&self.job) => return Ok(Pause::Budget),
                Pause::Solution | Pause::Budget => {}
                Pause::Exhausted => {
                    self.is_complete = true;
                    break;
                }
            }
        }
        Ok(Pause::Exhausted)
    }

    /// Shows solutions to `visitor` while it `may_go_on`. Returns the total if that is the end.
    #[inline]
    fn feed(
        &mut self,
        rows: &mut Vec<RowId>,
        mut visitor: impl FnMut(&[RowId]) -> ControlFlow<()>,
        may_go_on: impl Fn(&Job) -> bool,
    ) -> Result<ControlFlow<()>, SearchError> {
        loop {
            match self.next(rows, &may_go_on)? {
                Pause::Solution if visitor(rows).is_continue() => {}
                Pause::Budget => return Ok(ControlFlow::Continue(())),
                Pause::Solution | Pause::Exhausted => return Ok(ControlFlow::Break(())),
            }
        }
    }

    fn total(&self) -> Total {
        Total::within(self.yielded.into(), self.is_complete, self.limit)
    }
}

impl<'p> Solver<'p> {
    /// One solution, if there is any. It is the same on every run and every machine.
    pub fn first(&mut self) -> Result<Option<Solution>, SearchError> {
        let mut first = None;
        self.visit(|rows| {
            first = Some(Solution::new(rows));
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// The solutions in a fixed order, each found when it is asked for. An error is the last item.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Solution, SearchError>> + use<'p> {
        let mut stream = Some(self.stream());
        let mut rows = Vec::new();
        std::iter::from_fn(move || {
            let outcome = match stream.as_mut()? {
                Ok(stream) => stream.next(&mut rows, |_| true),
                Err(_) => return stream.take()?.err().map(Err),
            };
            if !matches!(outcome, Ok(Pause::Solution)) {
                stream = None;
            }
            outcome
                .map(|pause| (pause == Pause::Solution).then(|| Solution::new(&rows)))
                .transpose()
        })
    }

    /// Calls `visitor` with the ascending rows of each solution, in a fixed order, on this thread.
    pub fn visit(
        &mut self,
        visitor: impl FnMut(&[RowId]) -> ControlFlow<()>,
    ) -> Result<Total, SearchError> {
        let mut stream = self.stream()?;
        let outcome = stream
            .feed(&mut self.rows, visitor, |_| true)
            .map(|_| stream.total());
        self.put_away(stream.job);
        outcome
    }

    /// As [`Self::visit`], on all threads and in no fixed order. Each thread calls `new_visitor`
    /// for its own. When one breaks off, the others may still see a few more solutions.
    pub fn visit_parallel<V>(
        &mut self,
        new_visitor: impl Fn() -> V + Sync,
    ) -> Result<Total, SearchError>
    where
        V: FnMut(&[RowId]) -> ControlFlow<()>,
    {
        let mut stream = self.stream()?;
        let settings = &self.settings;
        let is_solo = |job: &Job| !job.wants_help() || settings.threads() == 1;
        let outcome = match stream.feed(&mut self.rows, new_visitor(), is_solo) {
            Ok(ControlFlow::Continue(())) => self.share_out(&mut stream, new_visitor),
            outcome => outcome.map(|_| stream.total()),
        };
        self.put_away(stream.job);
        outcome
    }

    fn share_out<V>(
        &mut self,
        stream: &mut Stream,
        new_visitor: impl Fn() -> V + Sync,
    ) -> Result<Total, SearchError>
    where
        V: FnMut(&[RowId]) -> ControlFlow<()>,
    {
        let (classes, limit, yielded) = (
            &stream.classes,
            stream.limit,
            &AtomicU64::new(stream.yielded),
        );
        // A shared counter is slow, so it is kept only if the crew's own total will not do.
        let must_count = limit.is_some() || classes.group.order() > 1;
        let crew = Crew {
            threads: self.settings.threads(),
            watch: &stream.watch,
            limit: None,
            saver: None,
        };
        let (found, is_complete) = crew.visit(&mut stream.job, &mut self.stats, &|| {
            let (mut visitor, mut rows, mut image) = (new_visitor(), Vec::new(), Vec::new());
            move |taken: &[RowId]| {
                if !classes.pick_late(taken, &mut rows, &mut image) {
                    return ControlFlow::Continue(());
                }
                let number = if must_count {
                    yielded.fetch_add(1, Relaxed) + 1
                } else {
                    0
                };
                if limit.is_none_or(|limit| number <= limit) {
                    visitor(&rows)?;
                }
                if limit.is_some_and(|limit| number >= limit) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }
        })?;
        Ok(Total::within(
            if must_count {
                yielded.load(Relaxed).into()
            } else {
                found
            },
            is_complete,
            limit,
        ))
    }

    #[inline]
    fn stream(&mut self) -> Result<Stream<'p>, SearchError> {
        let (mut job, watch, group) = self.start()?;
        match self.settings.part {
            Some(part) => drop(split::keep_part(&mut job, part, &watch)?),
            None => job.seek_with_restarts(self.settings.seed),
        }
        job.search.set_visiting(true);
        Ok(Stream {
            job,
            watch,
            classes: Classes::new(group, self.settings.part.is_none()),
            limit: self.settings.limit,
            yielded: 0,
            is_complete: false,
            image: Vec::new(),
        })
    }
}
