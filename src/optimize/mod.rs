//! The search for the cheapest solutions. `docs/cheapest.md` describes the method.
//!
//! Three searches take turns, and any of them may finish the proof. The prover looks below a
//! ceiling that rises from the bound. The diver has no ceiling, so it finds solutions early. The
//! plain search has no bound either, and wins where a bound is not worth its cost. Between turns, a
//! sweep settles a problem whose frontier is narrow.

mod chart;
mod lane;
mod pilot;
mod podium;
mod prices;
mod root;
mod sweeper;

use lane::Lane;
pub(crate) use lane::Track;
pub(crate) use podium::Podium;
pub(crate) use prices::Prices;
use root::Root;
use sweeper::Sweeper;

use crate::linear::Price;
use crate::run::Recipe;
use crate::{SearchError, Stats};

/// The most rounds of descent at the root.
const ROOT_ROUNDS: u32 = 300;
/// The least work in the prover's first turn, which is all that a small problem needs.
const FIRST_TURN: u64 = 1_000_000;
/// Rows for each column in the diver's first core.
const FIRST_WIDTH: usize = 8;
/// The work to set up an engine, for each cell.
const SETUP_WORK: u64 = 50;
/// Ample work for a plain search that seldom backtracks, for each cell.
const DIVE_WORK: u64 = 1000;

/// Fills the podium, and proves that nothing else belongs on it.
pub(crate) fn optimize(
    recipe: &Recipe,
    track: &Track,
    stats: &mut Stats,
) -> Result<(), SearchError> {
    let mut race = Race {
        root: Root::new(recipe, track.podium),
        track,
        stats,
        lanes: [None, None, None],
        sweeper: Sweeper::Waiting,
        setup_work: SETUP_WORK * recipe.matrix.cell_count() as u64,
        width: FIRST_WIDTH,
        step: 0,
        last_proof: FIRST_TURN,
    };
    let outcome = race.run();
    for lane in race.lanes.into_iter().flatten() {
        lane.job.add_stats(stats);
    }
    outcome
}

#[derive(Clone, Copy)]
enum Runner {
    Prover,
    Diver,
    Plain,
}

struct Race<'a> {
    root: Root<'a>,
    track: &'a Track<'a>,
    stats: &'a mut Stats,
    lanes: [Option<Lane>; 3],
    sweeper: Sweeper,
    /// The plain search waits for a turn as long as this, so that a huge matrix seldom needs one.
    setup_work: u64,
    /// Rows for each column in the diver's core.
    width: usize,
    /// How far the prover's ceiling is above the floor.
    step: Price,
    /// The work that the prover's last lane took.
    last_proof: u64,
}

impl Race<'_> {
    fn run(&mut self) -> Result<(), SearchError> {
        self.bound_root()?;
        self.try_hunch()?;
        self.take_turns()
    }

    fn bound_root(&mut self) -> Result<(), SearchError> {
        let Track { podium, watch, .. } = self.track;
        for _ in 0..ROOT_ROUNDS {
            watch.check()?;
            watch.report(Default::default);
            self.try_sweep(self.root.work)?;
            if self.is_puzzle() {
                self.give(Runner::Plain, (8 * self.root.work).max(FIRST_TURN))?;
            }
            if podium.is_final() || self.root.improve() {
                break;
            }
        }
        self.step = self.root.unit();
        Ok(())
    }

    /// If the relaxation has a whole optimum, this finds it and its ties without a bound at each
    /// node.
    fn try_hunch(&mut self) -> Result<(), SearchError> {
        let podium = self.track.podium;
        if !podium.is_final() {
            self.dive(self.root.hunch())?;
        }
        let proved = podium.standings().proved_best();
        if let Some(best) = proved.filter(|_| !podium.is_final()) {
            self.dive(self.root.lane(best + 1, None))?;
        }
        Ok(())
    }

    fn dive(&mut self, mut lane: Lane) -> Result<(), SearchError> {
        let dive = DIVE_WORK * lane.job.recipe.matrix.cell_count() as u64;
        lane.run(dive + self.root.work / 8, self.track, self.stats)?;
        lane.job.add_stats(self.stats);
        Ok(())
    }

    fn take_turns(&mut self) -> Result<(), SearchError> {
        let podium = self.track.podium;
        let mut turn = self.root.work.max(FIRST_TURN);
        while !podium.is_final() {
            self.give(Runner::Prover, turn)?;
            let side_turn = turn / if podium.is_full() { 8 } else { 3 };
            self.give(Runner::Diver, side_turn)?;
            // The plain search is favoured if it looks like ending within 16 times the turns so
            // far, which add up to about three of the last.
            let plain = self.lanes[Runner::Plain as usize].as_ref();
            let is_near = plain.is_some_and(|lane| lane.work_left() < 48.0 * turn as f64);
            if is_near || self.is_puzzle() {
                self.give(Runner::Plain, turn.saturating_mul(8))?;
            } else if side_turn > self.setup_work {
                self.give(Runner::Plain, side_turn)?;
            }
            self.try_sweep(turn.saturating_mul(3))?;
            turn = turn.saturating_add(turn / 2);
        }
        Ok(())
    }

    fn try_sweep(&mut self, spent: u64) -> Result<(), SearchError> {
        let Self { root, track, .. } = self;
        if !track.podium.is_final() && self.sweeper.settles(root.recipe, spent, track)? {
            (self.stats.swept, self.stats.layered) = (true, true);
        }
        Ok(())
    }

    /// Whether any solution would do for now, and the bound is no help in finding one.
    fn is_puzzle(&self) -> bool {
        !self.track.podium.is_full() && self.root.is_flat()
    }

    /// Gives `runner` a turn of `work`, and a wider lane whenever it comes to the end of one.
    fn give(&mut self, runner: Runner, mut work: u64) -> Result<(), SearchError> {
        while work > 0 && !self.track.podium.is_final() {
            let kept = self.lanes[runner as usize].take();
            let lane = kept.unwrap_or_else(|| self.open(runner));
            let lane = self.lanes[runner as usize].insert(lane);
            let before = lane.work;
            let is_over = lane.run(work, self.track, self.stats)?;
            if !is_over {
                break;
            }
            lane.job.add_stats(self.stats);
            let spent = lane.work;
            self.lanes[runner as usize] = None;
            self.widen(runner, spent);
            work = work.saturating_sub(spent - before);
        }
        Ok(())
    }

    fn open(&self, runner: Runner) -> Lane {
        let (root, podium) = (&self.root, self.track.podium);
        match runner {
            Runner::Prover => {
                let ceiling = podium.standings().floor.saturating_add(self.step);
                let cutoff = podium.cutoff();
                let is_close = cutoff <= ceiling.saturating_add(self.step);
                let ceiling = if is_close { cutoff } else { ceiling };
                root.lane(ceiling, Some(ceiling))
            }
            Runner::Diver => root.lane(root.ceiling_for(self.width), Some(Price::MAX)),
            Runner::Plain => {
                let mut lane = root.lane(Price::MAX, None);
                lane.job.seek_with_restarts(self.track.seed);
                lane
            }
        }
    }

    /// Plans the lane after one that took `work`.
    fn widen(&mut self, runner: Runner, work: u64) {
        match runner {
            Runner::Prover => {
                // Each lane repeats the last, which is little waste if it is a few times longer.
                if work / 4 < self.last_proof {
                    self.step = self.step.saturating_mul(2);
                }
                self.last_proof = work.max(FIRST_TURN);
            }
            Runner::Diver => self.width = self.width.saturating_mul(2),
            Runner::Plain => {}
        }
    }
}
