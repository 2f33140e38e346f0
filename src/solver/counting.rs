//! Questions that are answered with a number.

use std::ops::ControlFlow;

use super::{SearchError, Solver, Total};
use crate::count::distinct::{FixedBy, Group};
use crate::count::{Counter, try_plain};
use crate::run::checkpoint::{CheckpointFile, Saved};
use crate::run::fingerprint::{Fingerprint, Fingerprinter};
use crate::run::{Crew, Frontier, Job, Recipe, Saver, Watch, split};
use crate::search::{Both, Branch, Decision, Pause};
use crate::{Count, Engine, Part, PartResult};

/// Up to this limit, reaching the solutions is surer than counting all of some subproblem.
const SMALL_LIMIT: u64 = 1_000_000;
/// The memory that plans a split, which must not depend on the machine.
const PLANNING_MEMORY: u64 = 128 << 20;

/// The most work, about a minute's, that a checkpoint may miss.
const UNSAVED_WORK: f64 = 1.5e11;
/// Modelled cycles that it may take to reach each solution up to a limit.
const SOLUTION_WORK: f64 = 100.0;

/// A count before the division by the number of symmetries.
struct Sum {
    total: Total,
    divisor: u64,
    problem: Option<Fingerprint>,
    split: Option<Fingerprint>,
}

impl Solver<'_> {
    /// The exact number of solutions, or the limit if there are that many.
    ///
    /// It finds and uses the matrix's symmetries, its independent parts and its repeated
    /// subproblems, so the count may be far beyond what could be visited.
    pub fn count(&mut self) -> Result<Total, SearchError> {
        let settings = &self.settings;
        let visits = settings.enumerate || settings.limit.is_some_and(|limit| limit <= SMALL_LIMIT);
        if settings.part.is_some() {
            return Err(SearchError::NotForParts);
        } else if visits && settings.checkpoint.is_none() {
            return self.count_by_visiting();
        }
        let Sum { total, divisor, .. } = self.sum(None)?;
        if !total.complete {
            return Ok(Total {
                count: self.settings.limit.unwrap_or(0).into(),
                ..total
            });
        }
        let count = if divisor == 1 {
            total.count
        } else {
            total
                .count
                .exact_div(divisor)
                .ok_or(SearchError::NotAGroup)?
        };
        Ok(Total::within(count, true, self.settings.limit))
    }

    /// Counts the [part](Self::part), for [`PartResult::merge`]. Without one, it is the whole.
    pub fn count_part(&mut self) -> Result<PartResult, SearchError> {
        let part = self.settings.part.unwrap_or(Part::WHOLE);
        let Sum {
            total,
            divisor,
            problem,
            split,
        } = self.sum(Some(part))?;
        let (problem, split) = problem.zip(split).ok_or(crate::CheckpointError::Damaged)?;
        Ok(PartResult::new(part, total, divisor, problem, split))
    }

    #[inline]
    fn count_by_visiting(&mut self) -> Result<Total, SearchError> {
        if !self.settings.symmetries.is_empty() {
            return self.visit_parallel(|| |_: &[_]| ControlFlow::Continue(()));
        }
        let (mut job, watch, _) = self.start()?;
        let limit = self.settings.limit;
        job.search.set_enough(limit);
        if limit.is_some() {
            job.seek_with_restarts(self.settings.seed);
        }
        let outcome = loop {
            match job.advance(&watch) {
                Err(error) => break Err(error),
                Ok(Pause::Exhausted) => break Ok((job.found(), true)),
                _ if limit.is_some_and(|limit| job.found() >= limit) => {
                    break Ok((job.found(), false));
                }
                _ if !job.wants_help() => {}
                _ => {
                    break Crew {
                        threads: self.settings.threads(),
                        watch: &watch,
                        limit,
                        saver: None,
                    }
                    .count(&mut job, &mut self.stats);
                }
            }
        };
        self.put_away(job);
        outcome.map(|(count, complete)| Total::within(count, complete, limit))
    }

    fn sum(&mut self, part: Option<Part>) -> Result<Sum, SearchError> {
        let (mut job, watch, group) = self.start()?;
        let checkpoint = self.settings.checkpoint.clone();
        let is_stored = part.is_some() || checkpoint.is_some();
        if !is_stored && group.order() == 1 && try_plain(&mut job, &watch)? {
            let total = Total {
                count: job.found(),
                complete: true,
            };
            self.put_away(job);
            return Ok(Sum {
                total,
                divisor: 1,
                problem: None,
                split: None,
            });
        }

        let problem = is_stored.then(|| self.fingerprint(&group));
        let row_count = self.problem.row_count();
        let (file, saved) = (checkpoint.as_ref().zip(problem.as_ref()))
            .map(|((path, _), problem)| CheckpointFile::open(path, problem, part, row_count))
            .transpose()?
            .unzip();
        let stored = file.as_ref().zip(problem.as_ref());
        let save = |prefix: &[Decision], sweep, split: &Option<Fingerprint>, frontier| {
            let Some((file, problem)) = stored else {
                return Ok(());
            };
            let (problem, split, prefix) = (problem.clone(), split.clone(), prefix.to_vec());
            Ok(file.save(&Saved {
                problem,
                part,
                split,
                prefix,
                sweep,
                frontier,
            })?)
        };
        let (mut job, split) = match saved.flatten().filter(Saved::has_begun) {
            Some(saved) => (self.resume(job.recipe, &saved, &watch), saved.split),
            None => {
                let whole = Frontier {
                    total: Count::default(),
                    branches: vec![Branch::whole()],
                };
                save(&job.recipe.prefix, false, &None, whole)?;
                self.plan(*job, part, &group, &watch)?
            }
        };

        let (prefix, sweep) = (job.recipe.prefix.clone(), job.search.is_caching());
        let save = |frontier| save(&prefix, sweep, &split, frontier);
        let saver = checkpoint.map(|(_, every)| Saver { every, save: &save });
        let limit = self
            .settings
            .limit
            .and_then(|limit| limit.checked_mul(group.order()));
        let outcome = Crew {
            threads: self.settings.threads(),
            watch: &watch,
            limit,
            saver,
        }
        .count(&mut job, &mut self.stats);
        self.put_away(Box::new(job));
        let (count, complete) = outcome?;
        Ok(Sum {
            total: Total { count, complete },
            divisor: group.order(),
            problem,
            split,
        })
    }

    /// Makes the job for a new count. Burnside's smaller terms are done here, and in its total.
    fn plan(
        &mut self,
        mut job: Job,
        part: Option<Part>,
        group: &Group,
        watch: &Watch,
    ) -> Result<(Job, Option<Fingerprint>), SearchError> {
        let (recipe, enumerate) = (job.recipe.clone(), self.settings.enumerate);
        let mut split = None;
        if let Some(part) = part {
            let mut planned = Job::new(
                Recipe {
                    engine: Engine::Auto,
                    ..recipe.clone()
                },
                [Branch::whole()],
            );
            if !enumerate {
                let mut counter = Counter {
                    memory: Some(PLANNING_MEMORY),
                    parts: part.of(),
                    longest_transfer: UNSAVED_WORK,
                    ..self.counter(watch)
                };
                let branches;
                (planned, branches) = counter.plan(planned)?;
                if !planned.is_finished() {
                    planned.assign(branches);
                }
            }
            split = Some(split::keep_part(&mut planned, part, watch)?);
            let (sweep, own) = (
                planned.search.is_caching(),
                Recipe {
                    prefix: planned.recipe.prefix,
                    ..recipe.clone()
                },
            );
            job = self.counter(watch).resume(own, sweep, planned.queue.into());
            job.total = planned.total;
            job.search.share(planned.search.lessons());
        } else if !enumerate {
            let branches;
            (job, branches) = self.counter(watch).plan(job)?;
            // Layers are too large to save, and find no solution until the end.
            if self.settings.checkpoint.is_none() && self.settings.limit.is_none() {
                job = self.counter(watch).try_layers(job, branches)?;
            }
        }

        let (part, stats, silent) = (
            part.unwrap_or(Part::WHOLE),
            self.stats.clone(),
            watch.silent(),
        );
        let mut terms = Count::default();
        for symmetry in group
            .0
            .iter()
            .skip(part.index() as usize)
            .step_by(part.of() as usize)
        {
            let rule = Both::of(recipe.rule.as_deref(), FixedBy(symmetry.clone()));
            let (mut counter, fixed) = (
                self.counter(&silent),
                Recipe {
                    rule: Some(rule),
                    ..recipe.clone()
                },
            );
            terms += &if enumerate {
                counter.finish(&mut Job::new(fixed, [Branch::whole()]))?
            } else {
                counter.count(fixed)?
            };
        }
        job.total += &terms;
        self.stats = stats;
        Ok((job, split))
    }

    fn resume(&mut self, recipe: Recipe, saved: &Saved, watch: &Watch) -> Job {
        let Frontier { total, branches } = saved.frontier.clone();
        let sweep = saved.sweep && !self.settings.enumerate && !branches.is_empty();
        let mut job = self.counter(watch).resume(
            Recipe {
                prefix: saved.prefix.clone(),
                ..recipe
            },
            sweep,
            branches,
        );
        job.total = total;
        watch.resume_from(1.0 - job.share_left());
        job
    }

    pub(super) fn counter<'a>(&'a mut self, watch: &'a Watch<'a>) -> Counter<'a> {
        Counter {
            watch,
            threads: self.settings.threads(),
            memory: self.settings.memory,
            parts: 1,
            longest_transfer: match (self.settings.limit, &self.settings.checkpoint) {
                (Some(limit), _) => UNSAVED_WORK.min(SOLUTION_WORK * limit as f64),
                (None, Some(_)) => UNSAVED_WORK,
                (None, None) => f64::INFINITY,
            },
            stats: &mut self.stats,
        }
    }

    /// Everything that the count depends on, and whether it may take shortcuts.
    fn fingerprint(&self, group: &Group) -> Fingerprint {
        let mut fingerprint = Fingerprinter::default();
        fingerprint
            .problem(self.problem)
            .decisions(&self.settings.decisions)
            .number(self.settings.enumerate);
        fingerprint
            .text(self.settings.rule.as_ref().map_or("", |rule| rule.name()))
            .number(group.order());
        group
            .0
            .iter()
            .flat_map(|symmetry| symmetry.iter())
            .for_each(|row| _ = fingerprint.number(row.get()));
        fingerprint.finish()
    }
}
