//! Finds a first solution where one early mistake would trap a depth-first search.
//!
//! The steady search is never thrown away, so proving that there is no solution costs at most
//! twice as much. A rival takes turns with it, and starts afresh with other choices each time.
//! Whichever finds a solution first carries on alone. Both are complete, and neither has reported
//! anything yet, so nothing is missed or repeated.

use super::Recipe;
use crate::search::{Branch, Pause, Search, Variety};
use crate::tuning::threshold;

/// A turn is enough for a dive to the bottom, which unlinks every cell, and some backtracking.
const TURN_PER_CELL: u64 = threshold(40, 0);
const SHORTEST_TURN: u64 = threshold(2_000_000, 300);
/// Attempts that are worth keeping other threads waiting for.
const HOPEFUL_ATTEMPTS: u64 = 40;

pub(super) struct Restarts {
    seed: u64,
    rival: Option<Box<Search>>,
    attempts: u64,
    turn: u64,
    is_rivals_turn: bool,
    left_in_turn: u64,
}

impl Restarts {
    pub fn new(seed: u64, recipe: &Recipe) -> Self {
        let turn = SHORTEST_TURN + TURN_PER_CELL * recipe.matrix.cell_count() as u64;
        Self {
            seed,
            rival: None,
            attempts: 0,
            turn,
            is_rivals_turn: false,
            left_in_turn: turn,
        }
    }

    pub fn is_hopeful(&self) -> bool {
        self.attempts < HOPEFUL_ATTEMPTS
    }

    /// Runs one of the two. If the rival gets anywhere, it becomes `steady`.
    pub fn run(
        &mut self,
        steady: &mut Box<Search>,
        recipe: &Recipe,
        branch: &Branch,
        budget: u64,
    ) -> Pause {
        if self.left_in_turn == 0 {
            self.next_turn(steady, recipe, branch);
        }
        let mut rival = self.rival.as_mut().filter(|_| self.is_rivals_turn);
        let search = rival.as_deref_mut().unwrap_or(steady);
        let before = search.work();
        let pause = search.run(budget.min(self.left_in_turn));
        self.left_in_turn = self.left_in_turn.saturating_sub(search.work() - before);
        if let Some(rival) = rival.filter(|rival| pause != Pause::Budget || rival.found() != 0) {
            rival.set_variety(None);
            std::mem::swap(steady, rival);
        }
        pause
    }

    fn next_turn(&mut self, steady: &Search, recipe: &Recipe, branch: &Branch) {
        self.is_rivals_turn = !self.is_rivals_turn;
        if self.is_rivals_turn {
            let rival = self.rival.get_or_insert_with(|| recipe.search());
            rival.collect_like(steady);
            rival.set_variety(Some(Variety::new(self.seed, self.attempts)));
            recipe.begin(rival, &branch.decisions);
            self.attempts += 1;
            self.left_in_turn = self.turn;
        } else {
            // Turns grow, in case every solution is hard, and so does the steady share, in case
            // there is none.
            self.turn = self.turn.saturating_add(self.turn / 20);
            self.left_in_turn = self.turn.saturating_mul(1 + self.attempts / 8) / 2;
        }
    }
}
