//! The linear relaxation of a subproblem, in which a row may be taken in part.
//!
//! It is solved roughly, by coordinate descent on the augmented Lagrangian. That yields a
//! multiplier for each column, and any multipliers at all prove a bound: see [`super::bound`].

use std::ops::Range;

use crate::RowId;
use crate::engine::{Matrix, Residual};

/// How far the multipliers move in a sweep. Above about 0.4 they swing ever wider.
const STEP: f64 = 0.3;
/// Rows are swept if their reduced price is under this many penalties, until it is over one.
const NEAR: f64 = 0.15;
/// Sweeps between looks at the idle rows. With more, the multipliers run away from those rows.
const SWEEPS: u32 = 10;
/// A typical reduced price below this counts as this. Prices differ by at least 1.
const LEAST_SCALE: f64 = 0.02;
/// Modelled cycles to read a cell.
pub(crate) const CELL_WORK: u64 = 4;
/// The most work in the sweeps of a round, so that a huge matrix can still be cancelled.
pub(crate) const ROUND_WORK: u64 = 30_000_000;

/// A column that limits the live rows.
#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    pub column: u32,
    pub need: f64,
    pub room: f64,
}

/// A live row.
pub(crate) struct Variable {
    pub row: RowId,
    pub price: f64,
    /// A row that a column keeps to 1 needs no cap, and then the multipliers prove more.
    is_capped: bool,
    cells: Range<u32>,
}

/// A point to start from. It only affects the speed.
#[derive(Clone, Default)]
pub(crate) struct Guess {
    multipliers: Vec<(u32, f64)>,
    /// By ascending row.
    shares: Vec<(RowId, f64)>,
    penalty: f64,
}

/// All that a sweep changes.
#[derive(Clone, Default)]
pub(crate) struct Point {
    /// How much of each active row is taken.
    pub active: Vec<(u32, f64)>,
    /// Each constraint's multiplier, with the penalty on its shortfall added in.
    pulls: Vec<f64>,
    /// The cover that each constraint aims at, between its need and its room.
    targets: Vec<f64>,
    shortfalls: Vec<f64>,
}

#[derive(Default)]
pub(crate) struct Relaxation {
    pub constraints: Vec<Constraint>,
    pub variables: Vec<Variable>,
    pub multipliers: Vec<f64>,
    pub point: Point,
    /// The weight on the squares of the shortfalls.
    pub penalty: f64,
    cells: Vec<u32>,
    /// The constraint of each column of the matrix.
    places: Vec<Option<u32>>,
}

impl Relaxation {
    /// Turns to a subproblem whose rows ascend. Colored cells are left to the engine.
    pub fn load(&mut self, matrix: &Matrix, price: impl Fn(RowId) -> f64, residual: &Residual) {
        self.places.resize(matrix.column_count(), None);
        for constraint in self.constraints.drain(..) {
            self.places[constraint.column as usize] = None;
        }
        for quota in &residual.quotas {
            self.constrain(quota.column, quota.need, quota.room);
        }
        self.variables.clear();
        self.cells.clear();
        for &row in &residual.rows {
            let (start, mut is_capped) = (self.cells.len() as u32, true);
            for cell in matrix.cells(row).iter().filter(|cell| cell.shade == 0) {
                let place = match self.places[cell.column as usize] {
                    Some(place) => place,
                    None if matrix.is_exclusive(cell.column) => self.constrain(cell.column, 0, 1),
                    None => continue,
                };
                is_capped = is_capped && self.constraints[place as usize].room > 1.0;
                self.cells.push(place);
            }
            self.variables.push(Variable {
                row,
                price: price(row),
                is_capped,
                cells: start..self.cells.len() as u32,
            });
        }
    }

    fn constrain(&mut self, column: u32, need: u32, room: u32) -> u32 {
        let (place, need, room) = (self.constraints.len() as u32, need.into(), room.into());
        self.constraints.push(Constraint { column, need, room });
        self.places[column as usize] = Some(place);
        place
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The constraints that `variable` is in.
    pub fn cells(&self, variable: &Variable) -> &[u32] {
        &self.cells[variable.cells.start as usize..variable.cells.end as usize]
    }

    /// Shares each row's price among the columns that need it, and gives each column the least.
    pub fn first_guess(&self) -> Guess {
        let mut least = vec![f64::INFINITY; self.constraints.len()];
        for variable in &self.variables {
            let places = self.cells(variable).iter().map(|&place| place as usize);
            let needy = places.filter(|&place| self.constraints[place].need > 0.0);
            let part = variable.price / needy.clone().count() as f64;
            needy.for_each(|place| least[place] = least[place].min(part));
        }
        let columns = self.constraints.iter().map(|constraint| constraint.column);
        Guess {
            multipliers: (columns.zip(least).filter(|(_, least)| least.is_finite())).collect(),
            ..Guess::default()
        }
    }

    /// The rows that are taken, ascending, and how much of each.
    pub fn shares(&self) -> impl Iterator<Item = (RowId, f64)> {
        let taken = self.point.active.iter().filter(|(_, share)| *share > 0.0);
        taken.map(|&(index, share)| (self.variables[index as usize].row, share))
    }

    pub fn guess(&self) -> Guess {
        let columns = self.constraints.iter().map(|constraint| constraint.column);
        Guess {
            multipliers: columns.zip(self.multipliers.iter().copied()).collect(),
            shares: self.shares().collect(),
            penalty: self.penalty,
        }
    }

    pub fn start_from(&mut self, guess: &Guess) {
        self.penalty = guess.penalty;
        self.multipliers = vec![0.0; self.constraints.len()];
        for &(column, multiplier) in &guess.multipliers {
            if let Some(place) = self.places[column as usize] {
                self.multipliers[place as usize] = multiplier;
            }
        }
        let mut point = Point::default();
        let mut covers = vec![0.0; self.constraints.len()];
        for &(row, share) in &guess.shares {
            if let Ok(index) = self.variables.binary_search_by_key(&row, |live| live.row) {
                point.active.push((index as u32, share));
                for &place in self.cells(&self.variables[index]) {
                    covers[place as usize] += share;
                }
            }
        }
        for (constraint, cover) in self.constraints.iter().zip(covers) {
            let target = cover.min(constraint.room).max(constraint.need);
            point.targets.push(target);
            point.shortfalls.push(target - cover);
        }
        point.pulls.clone_from(&self.multipliers);
        self.point = point;
    }

    /// Makes one round of sweeps over the rows that are promising, given their `reduced` prices.
    /// More `stiffness` moves the multipliers faster, and the shares slower.
    pub fn improve(&mut self, reduced: &[f64], stiffness: f64, work: &mut u64) {
        self.fit_penalty(reduced, stiffness);
        let mut point = std::mem::take(&mut self.point);
        let taken = std::mem::take(&mut point.active).into_iter();
        let mut taken = taken.filter(|&(_, share)| share > 0.0).peekable();
        let near = self.penalty * NEAR;
        for (index, &reduced) in (0..).zip(reduced) {
            let entry = taken.next_if(|&(next, _)| next == index);
            (point.active).extend(entry.or((reduced < near).then_some((index, 0.0))));
        }

        let (until, mut weights) = (*work + ROUND_WORK, 0.0);
        for sweep in (1..=SWEEPS).map(f64::from) {
            self.sweep(&mut point, work);
            // The pulls swing about, and a mean that favours the later ones proves more.
            weights += sweep * sweep;
            for (multiplier, pull) in self.multipliers.iter_mut().zip(&point.pulls) {
                *multiplier += (pull - *multiplier) * (sweep * sweep / weights);
            }
            if *work > until {
                break;
            }
        }
        self.point = point;
    }

    /// The penalty follows the median reduced price of a cell, which outliers and offsets leave be.
    fn fit_penalty(&mut self, reduced: &[f64], stiffness: f64) {
        let rows = self.variables.iter().zip(reduced);
        let mut sample: Vec<_> = (rows.step_by(reduced.len() / 64 + 1))
            .map(|(variable, reduced)| reduced.abs() / variable.cells.len().max(1) as f64)
            .collect();
        sample.sort_unstable_by(f64::total_cmp);
        let median = sample.get(sample.len() / 2).copied().unwrap_or(0.0);
        let fitting = stiffness * median.max(LEAST_SCALE);
        self.penalty = if self.penalty > 0.0 {
            self.penalty * (fitting / self.penalty).sqrt().clamp(0.5, 2.0)
        } else {
            fitting
        };
    }

    /// Moves the multipliers, and then each active share and each target to its best value.
    fn sweep(&self, point: &mut Point, work: &mut u64) {
        let (penalty, softness) = (self.penalty, self.penalty.recip());
        let count = self.constraints.len();
        let (pulls, shortfalls) = (&mut point.pulls[..count], &mut point.shortfalls[..count]);
        for (pull, shortfall) in pulls.iter_mut().zip(&*shortfalls) {
            *pull += STEP * penalty * shortfall;
        }
        let mut cells_read = count;
        point.active.retain_mut(|(index, share)| {
            let variable = &self.variables[*index as usize];
            let cells = self.cells(variable);
            let pull: f64 = cells.iter().map(|&place| pulls[place as usize]).sum();
            let slope = (variable.price - pull) * softness;
            cells_read += cells.len() + 2;
            if *share == 0.0 && slope >= 0.0 {
                return slope < 1.0;
            }
            let best = (*share - slope / cells.len().max(1) as f64).max(0.0);
            let best = if variable.is_capped {
                best.min(1.0)
            } else {
                best
            };
            let change = best - std::mem::replace(share, best);
            for &place in cells {
                pulls[place as usize] -= penalty * change;
                shortfalls[place as usize] -= change;
            }
            cells_read += cells.len();
            true
        });
        // The targets come last, which leaves no pull on a column that is within its bounds.
        for (place, target) in point.targets.iter_mut().enumerate() {
            let Constraint { need, room, .. } = self.constraints[place];
            if need < room {
                let best = (*target - pulls[place] * softness).max(need).min(room);
                let change = best - std::mem::replace(target, best);
                shortfalls[place] += change;
                pulls[place] += penalty * change;
            }
        }
        *work += CELL_WORK * cells_read as u64;
    }

    /// The price of `point`, with its shortfalls paid for and `fines` times the penalty on top.
    fn value(&self, point: &Point, fines: f64) -> f64 {
        let paid = |&(index, share): &(u32, f64)| self.variables[index as usize].price * share;
        let owed = (point.pulls.iter().zip(&point.shortfalls))
            .map(|(pull, shortfall)| (pull + fines * self.penalty * shortfall) * shortfall);
        point.active.iter().map(paid).chain(owed).sum()
    }

    /// How far the point is from meeting all the constraints.
    pub fn shortfall(&self) -> f64 {
        self.point
            .shortfalls
            .iter()
            .map(|shortfall| shortfall.abs())
            .sum()
    }

    /// A guess at how far `bound` is from the optimum. It errs high, since a node that forks too
    /// soon leaves all its work to both children.
    pub fn doubt(&self, bound: f64) -> f64 {
        (self.value(&self.point, 10.0) - bound).abs()
    }

    /// A guess at the rise in the optimum if the active row at `place` had this `share`.
    pub fn probe(&self, place: usize, share: f64, work: &mut u64) -> f64 {
        let mut point = self.point.clone();
        let (index, old) = point.active.remove(place);
        let variable = &self.variables[index as usize];
        for &place in self.cells(variable) {
            point.pulls[place as usize] -= self.penalty * (share - old);
            point.shortfalls[place as usize] -= share - old;
        }
        let until = *work + ROUND_WORK;
        for _ in 0..SWEEPS {
            if *work < until {
                self.sweep(&mut point, work);
            }
        }
        self.value(&point, 2.0) + variable.price * share - self.value(&self.point, 2.0)
    }
}
