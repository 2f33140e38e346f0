//! How many subproblems a sweep can meet, once some columns are settled.

use super::Incidence;
use crate::RowId;

pub(super) struct Frontier<'a> {
    incidence: &'a Incidence,
    /// For each column, its colors, and its rows that no settled column has.
    colors: Vec<u32>,
    unseen: Vec<u32>,
    is_seen: Vec<bool>,
    /// The rows seen, in order.
    seen: Vec<RowId>,
    /// The product of the states of all columns.
    pub states: f64,
}

/// A frontier to go back to.
#[derive(Clone, Copy)]
pub(super) struct Earlier(usize, f64);

impl<'a> Frontier<'a> {
    pub fn new(incidence: &'a Incidence) -> Self {
        let matrix = &incidence.matrix;
        let mut colors = vec![0; matrix.column_count()];
        let mut is_counted = vec![false; matrix.shade_count() + 1];
        for cell in (0..matrix.row_count() as u32).flat_map(|row| matrix.cells(RowId::new(row))) {
            if cell.shade != 0 && !std::mem::replace(&mut is_counted[cell.shade as usize], true) {
                colors[cell.column as usize] += 1;
            }
        }
        Self {
            incidence,
            colors,
            unseen: incidence.rows_of.sizes().map(|size| size as u32).collect(),
            is_seen: vec![false; matrix.row_count()],
            seen: Vec::new(),
            states: 1.0,
        }
    }

    /// About the most nodes that it takes to settle `column` from here.
    pub fn nodes(&self, column: u32) -> f64 {
        match self.unseen[column as usize] {
            // The states may be infinite.
            0 => 0.0,
            unseen => self.states * subsets(unseen, self.incidence.room(column)),
        }
    }

    pub fn settle(&mut self, column: u32) -> Earlier {
        let earlier = Earlier(self.seen.len(), self.states);
        for &row in self.incidence.rows_of.get(column) {
            if std::mem::replace(&mut self.is_seen[row.index()], true) {
                continue;
            }
            self.seen.push(row);
            for cell in self.incidence.matrix.cells(row) {
                let before = self.states_of(cell.column as usize);
                self.unseen[cell.column as usize] -= 1;
                let after = self.states_of(cell.column as usize);
                if after != before {
                    self.states = self.states * f64::from(after) / f64::from(before);
                }
            }
        }
        earlier
    }

    pub fn go_back(&mut self, Earlier(seen, states): Earlier) {
        self.states = states;
        for row in self.seen.drain(seen..) {
            self.is_seen[row.index()] = false;
            for cell in self.incidence.matrix.cells(row) {
                self.unseen[cell.column as usize] += 1;
            }
        }
    }

    /// How many rows a column can have so far and still be met, or which color.
    fn states_of(&self, column: usize) -> u32 {
        let unseen = self.unseen[column];
        let seen = self.incidence.rows_of.get(column as u32).len() as u32 - unseen;
        match self.incidence.matrix.quotas().get(column) {
            _ if seen == 0 || unseen == 0 => 1,
            Some(quota) => {
                quota
                    .room
                    .min(seen)
                    .saturating_sub(quota.need.saturating_sub(unseen))
                    + 1
            }
            None => 2 + self.colors[column],
        }
    }
}

/// The ways to choose from 1 to `most` out of `count`.
pub(super) fn subsets(count: u32, most: u32) -> f64 {
    let (mut ways, mut sum) = (1.0, 0.0);
    for size in 1..=count.min(most) {
        ways *= f64::from(count + 1 - size) / f64::from(size);
        sum += ways;
    }
    sum
}
