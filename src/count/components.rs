//! Splits a subproblem into parts that share no column, whose counts multiply.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::{Matrix, Residual};
use crate::search::rule::AnyRule;
use crate::{Effects, RowId, Rule, Shortcuts};

/// The parts of `residual`, smallest first. Only `linking` rows join columns together.
pub(super) fn find(matrix: &Matrix, residual: &Residual, linking: &[RowId]) -> Vec<Residual> {
    let mut sets = DisjointSets::new(matrix.column_count());
    for &row in linking {
        matrix
            .cells(row)
            .windows(2)
            .for_each(|pair| sets.join(pair[0].column, pair[1].column));
    }
    let mut parts: Vec<Residual> = Vec::new();
    let mut places = HashMap::default();
    for &row in &residual.rows {
        let place = *places
            .entry(sets.find(matrix.cells(row)[0].column))
            .or_insert_with(|| {
                parts.push(Residual::default());
                parts.len() - 1
            });
        parts[place].rows.push(row);
    }
    for &quota in &residual.quotas {
        match places.get(&sets.find(quota.column)) {
            Some(&place) => parts[place].quotas.push(quota),
            None => debug_assert_eq!(quota.need, 0),
        }
    }
    parts.sort_by_key(|part| part.rows.len());
    parts
}

/// Union-find, with path halving.
pub(super) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of the set.
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, left: u32, right: u32) {
        let (left, right) = (self.find(left), self.find(right));
        self.0[left.max(right) as usize] = left.min(right);
    }
}

/// A rule for the whole matrix, applied to a part whose row `i` is `rows[i]`, ascending.
#[derive(Clone)]
pub(super) struct PartRule {
    pub rule: Box<dyn AnyRule>,
    pub rows: Vec<RowId>,
    /// The rows that were taken before the part was cut out, ascending.
    pub taken: Arc<[RowId]>,
}

impl Rule for PartRule {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        self.rule.take(self.rows[row.index()], effects);
        let is_taken = |row: &RowId| self.taken.binary_search(row).is_ok();
        effects.rejected |= effects.forbidden.iter().any(is_taken);
        effects.required.retain(|row| !is_taken(row));
        // A row that is not live in the part gets a number that is in no part.
        for row in effects.forbidden.iter_mut().chain(&mut effects.required) {
            *row = RowId::new(
                self.rows
                    .binary_search(row)
                    .map_or(u32::MAX, |place| place as u32),
            );
        }
    }

    fn undo(&mut self, row: RowId) {
        self.rule.undo(self.rows[row.index()]);
    }

    fn accepts(&self) -> bool {
        self.rule.accepts()
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            symmetry: false,
            components: false,
            ..self.rule.shortcuts()
        }
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        self.rule.write_key(key);
    }
}
