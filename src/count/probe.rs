//! Knuth's estimate of a search tree from random paths (1975).
//!
//! A path ends in a small subtree that is searched whole. That lowers the variance, and measures
//! the search as it really runs. The estimate is unbiased wherever the path stops.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::SearchError;
use crate::run::{Recipe, Watch};
use crate::search::{Care, Decision, Node, Pause, Search};

/// Modelled cycles to list a row of a fork or to repeat a decision. The search counts neither.
const ITEM_WORK: u64 = 4;

/// A mean over random probes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Approximation {
    /// The estimate.
    pub mean: f64,
    /// Its standard error. On a lopsided tree it tends to be too small.
    pub error: f64,
}

/// The likely size of a search that visits every solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions. If there were no `hits`, its 0 says nothing.
    pub solutions: Approximation,
    /// The nodes of the search tree.
    pub nodes: Approximation,
    /// The time on one thread of this machine.
    pub seconds: Approximation,
    /// The number of random probes.
    pub probes: u64,
    /// The probes that found a solution.
    pub hits: u64,
}

/// What one probe says of the whole tree.
#[derive(Default)]
struct Reading {
    solutions: f64,
    nodes: f64,
    work: f64,
}

pub(crate) struct Prober<'a> {
    recipe: &'a Recipe,
    search: &'a mut Search,
    rng: Rng,
    care: Care,
    /// The work of a subtree that is searched whole.
    subtree_work: u64,
    /// The depth at which to try that first, learnt from earlier probes.
    depth: usize,
    path: Vec<Decision>,
    /// The rows listed and the decisions repeated so far.
    items: u64,
}

impl<'a> Prober<'a> {
    /// A quick one, for planning.
    pub fn new(recipe: &'a Recipe, search: &'a mut Search, seed: u64) -> Self {
        Self {
            recipe,
            search,
            rng: Rng::with_seed(seed),
            care: Care::Quick,
            subtree_work: 10_000,
            depth: usize::MAX,
            path: Vec::new(),
            items: 0,
        }
    }

    /// The mean work under `decisions`, from about `budget` work of probes.
    pub fn work(
        &mut self,
        decisions: &[Decision],
        budget: u64,
        watch: &Watch,
    ) -> Result<f64, SearchError> {
        let (until, mut work) = (self.spent() + budget, Mean::default());
        while work.count == 0.0 || self.spent() < until {
            work.add(self.probe(decisions, watch)?.work);
        }
        Ok(work.mean)
    }

    fn spent(&self) -> u64 {
        self.search.work() + ITEM_WORK * self.items
    }

    pub fn estimate(mut self, duration: Duration, watch: &Watch) -> Result<Estimate, SearchError> {
        (self.care, self.subtree_work) = (Care::Full, 400_000);
        let (started, work_before) = (Instant::now(), self.search.work());
        let [mut solutions, mut nodes, mut work] = [Mean::default(); 3];
        let mut hits = 0;
        while work.count < 2.0 || started.elapsed() < duration {
            let (was_at_root, reading) = (self.depth == 0, self.probe(&[], watch)?);
            solutions.add(reading.solutions);
            nodes.add(reading.nodes);
            work.add(reading.work);
            hits += u64::from(reading.solutions > 0.0);
            if was_at_root && self.path.is_empty() {
                // The whole tree was searched, so this one reading is exact.
                for (mean, value) in [
                    (&mut solutions, reading.solutions),
                    (&mut nodes, reading.nodes),
                    (&mut work, reading.work),
                ] {
                    *mean = Mean {
                        mean: value,
                        squares: 0.0,
                        ..*mean
                    };
                }
                break;
            }
        }
        let seconds_per_work =
            started.elapsed().as_secs_f64() / (self.search.work() - work_before).max(1) as f64;
        Ok(Estimate {
            solutions: solutions.scaled(1.0),
            nodes: nodes.scaled(1.0),
            seconds: work.scaled(seconds_per_work),
            probes: work.count as u64,
            hits,
        })
    }

    fn begin(&mut self) {
        self.recipe.begin(self.search, &self.path);
        self.items += (self.recipe.prefix.len() + self.path.len()) as u64;
    }

    fn probe(&mut self, decisions: &[Decision], watch: &Watch) -> Result<Reading, SearchError> {
        self.path.clear();
        self.path.extend(decisions);
        self.begin();
        let (mut reading, mut weight, mut depth) = (Reading::default(), 1.0, 0);
        let (mut next_try, mut stride) = (self.depth, 1);
        loop {
            watch.check()?;
            let (mut work, nodes) = (self.search.work(), self.search.nodes());
            if depth >= next_try {
                if self.search.run(self.subtree_work) == Pause::Exhausted {
                    reading.solutions = scale(self.search.found().to_f64(), weight);
                    reading.nodes += weight * (self.search.nodes() - nodes + 1) as f64;
                    reading.work += weight * (self.search.work() - work + 1) as f64;
                    self.depth = depth.saturating_sub(usize::from(
                        self.search.work() - work < self.subtree_work / 8,
                    ));
                    return Ok(reading);
                }
                self.begin();
                work = self.search.work();
                (next_try, stride) = (depth + stride, 2 * stride);
            }
            let node = self.search.node(self.care);
            self.items += node.degree() as u64;
            reading.nodes += weight;
            reading.work += weight * (self.search.work() - work + 1) as f64;
            if node.degree() == 0 {
                reading.solutions = if let Node::Solved = node { weight } else { 0.0 };
                self.depth = self.depth.min(depth);
                return Ok(reading);
            }
            let start = self.path.len();
            self.path
                .extend(node.alternative(self.rng.u32(..node.degree() as u32) as usize));
            self.search.decide(self.path[start..].iter().copied());
            weight *= node.degree() as f64;
            depth += 1;
        }
    }
}

/// A product in which 0 times infinity is 0.
fn scale(value: f64, weight: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value * weight }
}

/// Welford's running mean and sum of squared deviations.
#[derive(Clone, Copy, Default)]
struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        if self.mean.max(value) == f64::INFINITY {
            (self.mean, self.squares) = (f64::INFINITY, f64::INFINITY);
            return;
        }
        let deviation = value - self.mean;
        self.mean += deviation / self.count;
        self.squares += deviation * (value - self.mean);
    }

    fn scaled(self, factor: f64) -> Approximation {
        let variance = self.squares / (self.count - 1.0).max(1.0);
        // Squares overflow long before the mean does, and then the error is about the mean.
        let error = if variance.is_finite() {
            (variance / self.count).sqrt()
        } else {
            self.mean
        };
        Approximation {
            mean: self.mean * factor,
            error: error * factor,
        }
    }
}
