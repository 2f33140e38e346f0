//! The public face of the search: its settings here, and one file for each kind of question.

mod classes;
mod counting;
mod optimizing;
mod outcome;
mod prepared;
mod sampling;
mod stats;
mod visiting;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use optimizing::Best;
pub use outcome::{SearchError, Solution, Total};
pub(crate) use prepared::Prepared;
pub use stats::Stats;

use crate::count::distinct::{Group, Permutation};
use crate::run::{Job, ProgressFn, Watch};
use crate::search::rule::AnyRule;
use crate::search::{Both, Branch, Decision};
use crate::{CancelToken, Engine, Part, Problem, Progress, RowId, Rule};

/// Settings for searches of one [`Problem`].
///
/// Chain the setters and then ask a question, or keep the solver and ask many: after its first
/// search, a small one allocates nothing.
///
/// ```
/// use pavane::{Problem, RowId};
///
/// let problem: Problem = serde_json::from_str(r#"[["a"], ["b"], ["a", "b"]]"#)?;
/// assert_eq!(problem.solver().count()?.count, 2);
/// assert_eq!(problem.solver().forbid([RowId::new(2)]).count()?.count, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'p> {
    problem: &'p Problem,
    settings: Settings<'p>,
    stats: Stats,
    /// The tables and stacks of the last search.
    job: Option<Box<Job>>,
    /// Room for a solution's rows in order.
    rows: Vec<RowId>,
}

#[derive(Clone, Default)]
struct Settings<'p> {
    decisions: Vec<Decision>,
    threads: Option<NonZeroUsize>,
    limit: Option<u64>,
    timeout: Option<Duration>,
    cancel: Option<CancelToken>,
    on_progress: Option<Arc<ProgressFn<'p>>>,
    memory: Option<u64>,
    seed: u64,
    engine: Engine,
    enumerate: bool,
    fewest_rows: bool,
    rule: Option<Arc<dyn AnyRule>>,
    symmetries: Vec<Permutation>,
    part: Option<Part>,
    checkpoint: Option<(PathBuf, Duration)>,
}

impl Problem {
    /// A solver with the default settings, which suit nearly everyone.
    pub fn solver(&self) -> Solver<'_> {
        Solver {
            problem: self,
            settings: Settings::default(),
            stats: Stats::default(),
            job: None,
            rows: Vec::new(),
        }
    }

    /// Every solution, each found when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Solution> {
        // Every error needs a setting that was not made.
        self.solver().solutions().map_while(Result::ok)
    }
}

impl<'p> Solver<'p> {
    /// Keeps only the solutions that have all these rows.
    pub fn force(&mut self, rows: impl IntoIterator<Item = RowId>) -> &mut Self {
        self.settings
            .decisions
            .extend(rows.into_iter().map(Decision::Take));
        self
    }

    /// Keeps only the solutions that have none of these rows.
    pub fn forbid(&mut self, rows: impl IntoIterator<Item = RowId>) -> &mut Self {
        self.settings
            .decisions
            .extend(rows.into_iter().map(Decision::Leave));
        self
    }

    /// Forgets the forced and the forbidden rows.
    pub fn reset_rows(&mut self) -> &mut Self {
        self.settings.decisions.clear();
        self
    }

    /// Keeps only the solutions that `rule` allows, as well as any rules given before. To
    /// change a rule, make a new solver: the problem keeps the tables.
    pub fn rule(&mut self, rule: impl Rule + Clone + 'static) -> &mut Self {
        self.settings.rule = Some(Both::of(self.settings.rule.as_deref(), rule));
        self
    }

    /// Treats solutions as the same if one of `symmetries` maps one to the other.
    ///
    /// Each lists the image of every row, and must map solutions to solutions, under any rules too.
    /// Together they must be a whole group, though the identity may be left out. Any that moves the
    /// set of forced or of forbidden rows is ignored.
    pub fn distinct(&mut self, symmetries: Vec<Vec<RowId>>) -> &mut Self {
        self.settings.symmetries = symmetries.into_iter().map(Permutation::from).collect();
        self
    }

    /// Stops at this many solutions.
    pub fn limit(&mut self, solutions: u64) -> &mut Self {
        self.settings.limit = Some(solutions);
        self
    }

    /// Ends each search with [`SearchError::TimedOut`] after this long.
    pub fn timeout(&mut self, timeout: Duration) -> &mut Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Ends a search with [`SearchError::Cancelled`] once `token` is cancelled.
    pub fn cancel_with(&mut self, token: &CancelToken) -> &mut Self {
        self.settings.cancel = Some(token.clone());
        self
    }

    /// Calls `report` about ten times a second, from any of the search's threads.
    pub fn on_progress(&mut self, report: impl Fn(&Progress) + Send + Sync + 'p) -> &mut Self {
        self.settings.on_progress = Some(Arc::new(report));
        self
    }

    /// The most threads to use. The default is one for each core. A short search uses only the
    /// caller's.
    pub fn threads(&mut self, threads: NonZeroUsize) -> &mut Self {
        self.settings.threads = Some(threads);
        self
    }

    /// The most bytes for the counts of subproblems. The default is half of the free memory, within any
    /// limit on the container, and at most 8 GiB.
    pub fn memory(&mut self, bytes: u64) -> &mut Self {
        self.settings.memory = Some(bytes);
        self
    }

    /// The seed for samples, estimates and restarts. The default is 0.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.settings.seed = seed;
        self
    }

    /// Fixes the engine, for comparison.
    pub fn engine(&mut self, engine: Engine) -> &mut Self {
        self.settings.engine = engine;
        self
    }

    /// Makes [`Self::count`] reach every solution, with no symmetry, sweep or components.
    pub fn enumerate(&mut self, enumerate: bool) -> &mut Self {
        self.settings.enumerate = enumerate;
        self
    }

    /// Searches one share of the problem, in [`Self::count_part`], the visitors and the iterator.
    pub fn part(&mut self, part: Part) -> &mut Self {
        self.settings.part = Some(part);
        self
    }

    /// Makes a count resume from `path`, and save there at this interval and when it ends or stops.
    pub fn checkpoint(&mut self, path: impl Into<PathBuf>, every: Duration) -> &mut Self {
        self.settings.checkpoint = Some((path.into(), every));
        self
    }

    /// What the last search did.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Puts the forced and forbidden rows in order, and checks them and the symmetries.
    #[inline]
    fn check_settings(&mut self) -> Result<Group, SearchError> {
        let settings = &mut self.settings;
        if !settings.decisions.is_sorted_by(|left, right| left < right) {
            settings.decisions.sort_unstable();
            settings.decisions.dedup();
        }
        let row_count = self.problem.row_count();
        if let Some(row) = settings
            .decisions
            .iter()
            .map(Decision::row)
            .find(|row| row.index() >= row_count)
        {
            return Err(SearchError::UnknownRow(row));
        }
        Group::new(&settings.symmetries, row_count, &settings.decisions)
    }

    /// Checks the settings, and readies a job on the whole problem.
    #[inline]
    fn start(&mut self) -> Result<(Box<Job>, Watch<'p>, Group), SearchError> {
        let group = self.check_settings()?;
        let settings = &self.settings;
        let watch = Watch::start(
            settings.timeout,
            settings.cancel.clone(),
            settings.on_progress.clone(),
        );

        let kept = self
            .job
            .take()
            .filter(|job| job.search.is_reusable(settings.engine));
        let mut job =
            kept.unwrap_or_else(|| self.problem.prepared.job(self.problem, settings.engine));
        job.recipe.rule.clone_from(&settings.rule);
        job.recipe.prefix.clone_from(&settings.decisions);
        job.recipe.prepare(&mut job.search);
        job.assign([Branch::whole()]);
        self.stats = Stats::default();
        Ok((job, watch, group))
    }

    /// Records what `job` did, and keeps it for the next search.
    #[inline]
    fn put_away(&mut self, job: Box<Job>) {
        job.add_stats(&mut self.stats);
        self.job = Some(job).filter(|job| job.recipe.pin.is_none());
    }
}

impl Settings<'_> {
    fn threads(&self) -> usize {
        // Asking the system reads several files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || {
            *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
        };
        self.threads
            .map_or_else(cores, NonZeroUsize::get)
            .min(crate::limits::THREADS)
    }
}

impl Drop for Solver<'_> {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            self.problem.prepared.keep(job);
        }
    }
}
