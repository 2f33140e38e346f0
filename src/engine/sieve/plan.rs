//! Puts the rows of a subproblem in steps, and turns each into a move on states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::field::{Demand, Field, VOID, Word};
use super::order::Order;
use crate::RowId;
use crate::engine::{Matrix, Residual};

/// It applies to a state if `(state + add) & test == want`, and then sets `set` in that sum.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub add: Word,
    pub test: Word,
    pub want: Word,
    pub set: Word,
    pub kind: Kind,
    /// The number of gates that it is behind.
    pub depth: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It takes none of its step's rows.
    Pass,
    Take(RowId),
    /// It picks the states for the moves before `end`.
    Gate {
        end: u32,
    },
}

impl Move {
    /// Changes nothing, and applies if all of `test` is clear.
    pub fn filter(test: Word) -> Self {
        Self {
            add: 0,
            test,
            want: 0,
            set: 0,
            kind: Kind::Pass,
            depth: 0,
        }
    }

    /// Bits that fail a state if they are set. Of a counter that is only the top bit, which no sum
    /// clears.
    #[inline]
    pub fn clear_bits(&self) -> Word {
        self.test & !self.want & !VOID
    }
}

/// Rows of which a solution has at most one.
#[derive(Clone)]
pub(super) struct Step {
    pub moves: Range<usize>,
    /// The place of the quota that its rows were chosen from, if there is one.
    pub quota: Option<usize>,
    /// The fields of the columns that have no rows in later steps.
    pub finished: Word,
    pub has_gates: bool,
}

#[derive(Clone, Copy, Default)]
struct Column {
    /// Its number in the matrix.
    number: u32,
    demand: Demand,
    field: Field,
    last_code: Word,
    /// Its rows that are in no step yet.
    waiting: u32,
    /// Where its rows end in the members.
    end: u32,
}

const ABSENT: u32 = u32::MAX;
/// The rank of a column that is not to be chosen.
const DONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub moves: Vec<Move>,
    /// The bits that are ever in use.
    pub used: Word,
    free: Word,
    order: Order,
    /// The quotas in order, and then the other columns that have rows.
    columns: Vec<Column>,
    /// The place of each column of the matrix in those.
    places: Vec<u32>,
    /// For each shade, 0 until it is seen, then [`VOID`] until it has a code.
    codes: Vec<Word>,
    shades: Vec<u32>,
    /// The rows of each quota, by their places in the residual.
    members: Vec<u32>,
    is_placed: Vec<bool>,
    /// For each quota, its rank in the order, or [`DONE`].
    ranks: Vec<u32>,
    /// In the given order: the quotas that are done from the first on, and any that have come down
    /// to one row. A scan of the ranks for each step would be quadratic on a long strip.
    passed: usize,
    lone: BinaryHeap<Reverse<usize>>,
}

impl Plan {
    /// Fails if the states do not fit in their bits. Each quota must have the rows that it needs.
    #[inline(always)]
    pub fn build(&mut self, matrix: &Matrix, residual: &Residual, order: Order) -> Option<()> {
        self.order = order;
        self.survey(matrix, residual);
        self.steps.clear();
        self.moves.clear();
        (self.free, self.used) = (!VOID, VOID);
        let mut passed_rows = 0;
        while let Some(quota) = self.next_quota() {
            let Column { demand, end, .. } = self.columns[quota];
            let mut rows = (end - demand.rows) as usize..end as usize;
            let first = rows.find(|&at| !self.is_placed[self.members[at] as usize])?;
            if order == Order::Swept && quota == self.passed {
                let row = passed_rows.max(self.members[first] as usize);
                self.add_singly(matrix, residual, passed_rows..row)?;
                passed_rows = row;
            }
            let end = if demand.room > 1 { first + 1 } else { rows.end };
            self.add_step(matrix, residual, Some(quota), first..end)?;
        }
        self.add_singly(matrix, residual, passed_rows..residual.rows.len())
    }

    /// Makes a step of each of these rows that is in none yet.
    fn add_singly(
        &mut self,
        matrix: &Matrix,
        residual: &Residual,
        rows: Range<usize>,
    ) -> Option<()> {
        for row in rows {
            if !self.is_placed[row] {
                self.members.push(row as u32);
                let member = self.members.len() - 1..self.members.len();
                self.add_step(matrix, residual, None, member)?;
            }
        }
        Some(())
    }

    /// The first of least rank, unless all are done.
    #[inline(always)]
    fn next_quota(&mut self) -> Option<usize> {
        let ranks = &self.ranks;
        if !self.order.is_given() {
            let least = ranks.iter().min().filter(|&&least| least != DONE)?;
            return ranks.iter().position(|rank| rank == least);
        }
        let is_open = |&quota: &usize| ranks[quota] != DONE;
        self.passed = (self.passed..ranks.len()).find(is_open)?;
        let mut lone = std::iter::from_fn(|| self.lone.pop().map(|Reverse(quota)| quota));
        lone.find(is_open).or(Some(self.passed))
    }

    /// Finds what each column asks, and lists the rows of the quotas.
    #[inline(always)]
    fn survey(&mut self, matrix: &Matrix, residual: &Residual) {
        self.places.resize(matrix.column_count(), ABSENT);
        self.codes.resize(matrix.shade_count() + 1, 0);
        for column in self.columns.drain(..) {
            self.places[column.number as usize] = ABSENT;
        }
        for shade in self.shades.drain(..) {
            self.codes[shade as usize] = 0;
        }
        for quota in &residual.quotas {
            self.add_column(quota.column, quota.need, quota.room);
        }
        for cell in residual.rows.iter().flat_map(|&row| matrix.cells(row)) {
            if self.places[cell.column as usize] == ABSENT {
                let room = if matrix.is_exclusive(cell.column) {
                    1
                } else {
                    u32::MAX
                };
                self.add_column(cell.column, 0, room);
            }
            let demand = &mut self.columns[self.places[cell.column as usize] as usize].demand;
            demand.rows += 1;
            if cell.shade == 0 {
                demand.uncolored += 1;
            } else if self.codes[cell.shade as usize] == 0 {
                self.codes[cell.shade as usize] = VOID;
                self.shades.push(cell.shade);
                demand.shades += 1;
            }
        }

        let (quotas, mut members) = (residual.quotas.len(), 0);
        self.ranks.clear();
        self.lone.clear();
        self.passed = 0;
        for (place, column) in self.columns.iter_mut().enumerate() {
            (column.waiting, column.end) = (column.demand.rows, members);
            if place < quotas {
                debug_assert!(column.demand.need <= column.demand.rows);
                members += column.demand.rows;
                self.ranks.push(column.rank(self.order));
            }
        }
        self.members.resize(members as usize, 0);
        for (place, &row) in (0..).zip(&residual.rows) {
            for cell in matrix.cells(row) {
                if let Some(column) =
                    self.columns[..quotas].get_mut(self.places[cell.column as usize] as usize)
                {
                    self.members[column.end as usize] = place;
                    column.end += 1;
                }
            }
        }
        self.is_placed.clear();
        self.is_placed.resize(residual.rows.len(), false);
    }

    #[inline(always)]
    fn add_column(&mut self, number: u32, need: u32, room: u32) {
        self.places[number as usize] = self.columns.len() as u32;
        let demand = Demand {
            need,
            room,
            ..Demand::default()
        };
        self.columns.push(Column {
            number,
            demand,
            ..Column::default()
        });
    }

    /// Makes a step of those of some members that are in none yet.
    #[inline(always)]
    fn add_step(
        &mut self,
        matrix: &Matrix,
        residual: &Residual,
        quota: Option<usize>,
        members: Range<usize>,
    ) -> Option<()> {
        let none = Move::filter(VOID);
        let (first, was_free) = (self.moves.len(), self.free);
        let (mut start, mut goal, mut finished) = (0, 0, 0);
        self.moves.push(none);
        for &member in &self.members[members] {
            if std::mem::replace(&mut self.is_placed[member as usize], true) {
                continue;
            }
            let row = residual.rows[member as usize];
            let mut next = Move {
                kind: Kind::Take(row),
                ..none
            };
            for cell in matrix.cells(row) {
                let place = self.places[cell.column as usize] as usize;
                let column = &mut self.columns[place];
                if column.waiting == column.demand.rows {
                    column.field = Field::new(column.demand, &mut self.free)?;
                    start |= column.field.start;
                }
                let field = &column.field;
                if cell.shade == 0 || field.all == 0 {
                    next.add |= field.add;
                    next.test |= field.test;
                    next.set |= field.set;
                } else {
                    let code = &mut self.codes[cell.shade as usize];
                    if *code == VOID {
                        column.last_code = field.next_code(column.last_code);
                        *code = column.last_code;
                    }
                    next.test |= field.all & !*code;
                    next.set |= *code;
                }
                column.waiting -= 1;
                if column.waiting == 0 {
                    goal |= field.goal;
                    finished |= field.all;
                }
                if let Some(rank) = self.ranks.get_mut(place) {
                    *rank = column.rank(self.order);
                    if self.order.is_given() && column.waiting == 1 {
                        self.lone.push(Reverse(place));
                    }
                }
            }
            self.moves.push(next);
        }
        let mut kept = first;
        for at in first..self.moves.len() {
            let mut next = self.moves[at];
            next.add += start;
            next.want = goal & !next.set;
            next.test |= next.want;
            self.moves[kept] = next;
            // A field that is new in this step is the same in every state.
            kept += usize::from((next.add ^ next.want) & next.test & was_free == 0);
        }
        self.moves.truncate(kept);
        self.used |= !self.free;
        self.free |= finished;
        self.steps.push(Step {
            moves: first..kept,
            quota,
            finished,
            has_gates: false,
        });
        Some(())
    }
}

impl Column {
    #[inline(always)]
    fn rank(&self, order: Order) -> u32 {
        if self.waiting > 0 && self.demand.need > 0 {
            order.rank(self.waiting, self.demand.rows)
        } else {
            DONE
        }
    }
}
