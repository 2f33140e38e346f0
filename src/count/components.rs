//! Splits a subproblem into components that share no column, whose counts multiply.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::Residual;
use crate::run::Recipe;
use crate::search::rule::AnyRule;
use crate::{Effects, RowId, Rule, Shortcuts};

pub(super) struct Component {
    pub residual: Residual,
    /// Under a rule, the rows of this component that are already taken.
    taken: Vec<RowId>,
}

/// The components of `residual`, smallest first.
pub(super) fn find(recipe: &Recipe, taken: &[RowId], residual: &Residual) -> Vec<Component> {
    let matrix = &recipe.matrix;
    let mut sets = DisjointSets::new(matrix.column_count());
    // A rule may see connections through rows that are taken or gone.
    let everything = recipe.rule.as_ref().map(|_| Residual::whole(matrix));
    for &row in &everything.as_ref().unwrap_or(residual).rows {
        matrix
            .cells(row)
            .windows(2)
            .for_each(|pair| sets.join(pair[0].column, pair[1].column));
    }
    let mut components: Vec<Component> = Vec::new();
    let mut places = HashMap::default();
    for &row in &residual.rows {
        let place = *places
            .entry(sets.find(matrix.cells(row)[0].column))
            .or_insert_with(|| {
                components.push(Component {
                    residual: Residual::default(),
                    taken: Vec::new(),
                });
                components.len() - 1
            });
        components[place].residual.rows.push(row);
    }
    for &quota in &residual.quotas {
        match places.get(&sets.find(quota.column)) {
            Some(&place) => components[place].residual.quotas.push(quota),
            None => debug_assert_eq!(quota.need, 0),
        }
    }
    for &row in taken.iter().filter(|_| everything.is_some()) {
        if let Some(&place) = places.get(&sets.find(matrix.cells(row)[0].column)) {
            components[place].taken.push(row);
        }
    }
    components.sort_by_key(|component| component.residual.rows.len());
    components
}

impl Component {
    /// The component as a problem of its own, whose row `i` is `residual.rows[i]`.
    pub fn recipe(&self, whole: &Recipe) -> Recipe {
        let mut recipe = Recipe::new(Arc::new(whole.matrix.extract(&self.residual)), whole.engine);
        if let Some(rule) = &whole.rule {
            let (mut rule, mut taken) = (rule.boxed_clone(), self.taken.clone());
            // What follows from these rows is in the residual already.
            taken
                .iter()
                .for_each(|&row| rule.take(row, &mut Effects::default()));
            taken.sort_unstable();
            recipe.rule = Some(Arc::new(Renumbered {
                rule,
                rows: self.residual.rows.clone(),
                taken,
            }));
        }
        recipe
    }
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

/// A rule for the whole matrix, applied to a component.
#[derive(Clone)]
struct Renumbered {
    rule: Box<dyn AnyRule>,
    /// The component's live rows and its taken ones, ascending.
    rows: Vec<RowId>,
    taken: Vec<RowId>,
}

impl Rule for Renumbered {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        self.rule.take(self.rows[row.index()], effects);
        let is_taken = |row: &RowId| self.taken.binary_search(row).is_ok();
        effects.rejected |= effects.forbidden.iter().any(is_taken);
        effects.required.retain(|row| !is_taken(row));
        // A row that is not live in the component gets a number that no row has.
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
            layers: false,
            symmetry: false,
            components: false,
            ..self.rule.shortcuts()
        }
    }

    fn write_key(&mut self, key: &mut Vec<u8>) {
        self.rule.write_key(key);
    }
}
