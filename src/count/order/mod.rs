//! Finds an order of the columns that keeps the frontier narrow.
//!
//! Once some columns are settled, the *frontier* is the others that their rows touch. A sweep
//! meets at most about 2^frontier different subproblems at each step.

mod frontier;
mod polish;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::{Matrix, Residual, RowsByColumn};
use crate::run::Watch;
use crate::tuning::threshold;
use crate::{RowId, SearchError};
use frontier::{Frontier, subsets};

/// Modelled cycles to [`find`] an order, for each cell.
pub(crate) const ORDER_WORK: f64 = threshold(400, 1) as f64;
/// Greedy sweeps to try. Each starts where the last ended, and so at a far end of the matrix.
const GREEDY_SWEEPS: usize = 4;

/// A subproblem in sweep order.
pub(crate) struct Sweep {
    pub layout: Residual,
    /// About the most nodes that a cached search can take.
    pub most_nodes: f64,
}

/// Which columns share rows. Its first columns are the quotas of the residual, in order.
struct Incidence {
    matrix: Matrix,
    rows_of: RowsByColumn,
    /// Whether a column has a place in an order: a quota has, and so has any column that limits a
    /// row which no quota places.
    is_ordered: Vec<bool>,
    /// A column with more rows than this is a *hub*, such as a piece that can go anywhere.
    hub_size: usize,
}

pub(crate) fn find(matrix: &Matrix, residual: &Residual) -> Sweep {
    let incidence = Incidence::new(matrix.extract(residual), residual.quotas.len());
    let mut order = Vec::from_iter(incidence.columns());
    let mut best = (incidence.most_nodes(&order), order.clone());
    order.sort_by_key(|&column| incidence.is_hub(column));
    let mut consider = |order: &Vec<u32>| {
        let most_nodes = incidence.most_nodes(order);
        if most_nodes < best.0 {
            best = (most_nodes, order.clone());
        }
    };
    consider(&order);
    for attempt in 0..GREEDY_SWEEPS {
        let smallest = order
            .iter()
            .min_by_key(|&&column| incidence.rows_of.get(column).len());
        let Some(&start) = (if attempt == 0 {
            smallest
        } else {
            order.iter().rfind(|&&column| !incidence.is_hub(column))
        }) else {
            break;
        };
        order = incidence.greedy(start, attempt >= GREEDY_SWEEPS / 2);
        consider(&order);
    }

    let (most_nodes, order) = best;
    Sweep {
        layout: incidence.layout(residual, &order),
        most_nodes: most_nodes.min(incidence.most_nodes_by_rows(&order)),
    }
}

/// `layout` with small changes of order that make its sweep cheaper. They take long to find.
pub(crate) fn polished(
    matrix: &Matrix,
    layout: &Residual,
    watch: &Watch,
) -> Result<Residual, SearchError> {
    let incidence = Incidence::new(matrix.extract(layout), layout.quotas.len());
    let mut order = Vec::from_iter(incidence.columns());
    polish::polish(&incidence, &mut order, watch)?;
    Ok(incidence.layout(layout, &order))
}

/// Twice the median.
fn hub_size(sizes: impl Iterator<Item = usize>) -> usize {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    sizes.get(sizes.len() / 2).map_or(0, |median| 2 * median)
}

impl Incidence {
    fn new(matrix: Matrix, quotas: usize) -> Self {
        let rows_of = matrix.rows_by_column();
        let mut is_ordered = Vec::from_iter((0..matrix.column_count()).map(|at| at < quotas));
        // A hub does not tell where its rows belong. One that takes several may be the only quota.
        let among_quotas = hub_size(rows_of.sizes().take(quotas));
        let among_all = hub_size(rows_of.sizes().filter(|&size| size > 1));
        let places_rows = |column: u32| {
            let most = if matrix.is_exclusive(column) {
                among_quotas
            } else {
                among_all
            };
            (column as usize) < quotas && rows_of.get(column).len() <= most
        };
        let rows = matrix.usable_rows().map(|row| matrix.cells(row));
        let loose = rows.filter(|cells| !cells.iter().any(|cell| places_rows(cell.column)));
        for cell in loose.flatten() {
            is_ordered[cell.column as usize] |= matrix.is_exclusive(cell.column);
        }
        let sizes = rows_of.sizes().zip(&is_ordered);
        let hub_size = hub_size(sizes.filter_map(|(size, is_ordered)| is_ordered.then_some(size)));
        Self {
            matrix,
            rows_of,
            is_ordered,
            hub_size,
        }
    }

    /// The columns that are ordered, ascending.
    fn columns(&self) -> impl Iterator<Item = u32> {
        let columns = (0..).zip(&self.is_ordered);
        columns.filter_map(|(column, is_ordered)| is_ordered.then_some(column))
    }

    /// The most rows that a solution has in `column`, if they have no color.
    fn room(&self, column: u32) -> u32 {
        let quota = self.matrix.quotas().get(column as usize);
        quota.map_or(1, |quota| quota.room)
    }

    /// `residual` with its quotas in `order`, and its rows by the first of its columns that they have.
    fn layout(&self, residual: &Residual, order: &[u32]) -> Residual {
        let mut rank = vec![u32::MAX; self.matrix.column_count()];
        for (place, &column) in order.iter().enumerate() {
            rank[column as usize] = place as u32;
        }
        let mut rows: Vec<_> = (0..residual.rows.len() as u32).map(RowId::new).collect();
        rows.sort_by_cached_key(|&row| {
            self.matrix
                .cells(row)
                .iter()
                .map(|cell| rank[cell.column as usize])
                .min()
        });
        Residual {
            rows: rows.iter().map(|row| residual.rows[row.index()]).collect(),
            quotas: order
                .iter()
                .filter_map(|&column| residual.quotas.get(column as usize).copied())
                .collect(),
        }
    }

    fn is_hub(&self, column: u32) -> bool {
        self.rows_of.get(column).len() > self.hub_size
    }

    /// Calls `touch` for each column of each row of `column` that is not yet `seen`.
    fn spread(&self, column: u32, seen: &mut [bool], mut touch: impl FnMut(u32)) {
        for &row in self.rows_of.get(column) {
            if !std::mem::replace(&mut seen[row.index()], true) {
                self.matrix
                    .cells(row)
                    .iter()
                    .for_each(|cell| touch(cell.column));
            }
        }
    }

    fn most_nodes(&self, order: &[u32]) -> f64 {
        let (mut frontier, mut nodes) = (Frontier::new(self), 0.0);
        for &column in order {
            nodes += frontier.nodes(column);
            frontier.settle(column);
        }
        nodes
    }

    /// Another bound, from the subsets of the rows that reach across each step. It is the lesser
    /// where a few long rows make the frontier wide.
    fn most_nodes_by_rows(&self, order: &[u32]) -> f64 {
        let mut settled = vec![0; self.matrix.row_count()];
        let (mut across, mut nodes) = (0, 0.0);
        for &column in order {
            let (states, mut unseen) = (2f64.powi(across), 0);
            for &row in self.rows_of.get(column) {
                let settled = &mut settled[row.index()];
                *settled += 1;
                unseen += u32::from(*settled == 1);
                across -= i32::from(*settled == self.matrix.cells(row).len());
            }
            across += unseen as i32;
            if unseen > 0 {
                nodes += states * subsets(unseen, self.room(column));
            }
        }
        nodes
    }

    /// Takes next the frontier column that has been there longest or, if `thrifty`, the one that
    /// has the fewest rows unseen. Hubs come last, even where nothing else joins two regions.
    fn greedy(&self, start: u32, thrifty: bool) -> Vec<u32> {
        let mut seen = vec![false; self.matrix.row_count()];
        let mut unseen: Vec<_> = self.rows_of.sizes().map(|size| size as u32).collect();
        let mut arrival = vec![u32::MAX; unseen.len()];
        let mut is_touched = vec![false; unseen.len()];
        let mut is_placed = vec![false; unseen.len()];
        let (mut order, mut frontier, mut touched) = (Vec::new(), BinaryHeap::new(), Vec::new());
        let (hubs, others): (Vec<_>, Vec<_>) = self.columns().partition(|&it| self.is_hub(it));
        let mut starts = std::iter::once(start).chain(others).chain(hubs);
        let mut step = 0;
        while let Some(column) = frontier
            .pop()
            .map(|Reverse((_, _, column))| column)
            .or_else(|| starts.next())
        {
            if std::mem::replace(&mut is_placed[column as usize], true) {
                continue;
            }
            if self.is_ordered[column as usize] {
                order.push(column);
            }
            self.spread(column, &mut seen, |other| {
                unseen[other as usize] -= 1;
                if !std::mem::replace(&mut is_touched[other as usize], true) {
                    touched.push(other);
                }
            });
            step += 1;
            for other in touched.drain(..) {
                let place = other as usize;
                is_touched[place] = false;
                arrival[place] = arrival[place].min(step);
                let (first, second) = if thrifty {
                    (unseen[place], arrival[place])
                } else {
                    (arrival[place], unseen[place])
                };
                if !self.is_hub(other) {
                    frontier.push(Reverse((first, second, other)));
                }
            }
        }
        order
    }
}
