//! Improves an order by putting each short stretch of it in its best order.

use super::Incidence;
use super::frontier::Frontier;
use crate::SearchError;
use crate::run::Watch;
use crate::tuning::threshold;

/// The columns in a stretch. Each of their subsets is looked at.
const STRETCH: usize = threshold(10, 4) as usize;
const PASSES: usize = 2;

pub(super) fn polish(
    incidence: &Incidence,
    order: &mut [u32],
    watch: &Watch,
) -> Result<(), SearchError> {
    for _ in 0..PASSES {
        let mut frontier = Frontier::new(incidence);
        for start in (0..order.len()).step_by(STRETCH / 2) {
            watch.check()?;
            let end = order.len().min(start + STRETCH);
            reorder(&mut frontier, &mut order[start..end]);
            for &column in order[start..].iter().take(STRETCH / 2) {
                frontier.settle(column);
            }
        }
    }
    Ok(())
}

/// The frontier depends only on which columns are settled, so the best way to each subset comes
/// from the best ways to smaller ones.
fn reorder(frontier: &mut Frontier, columns: &mut [u32]) {
    let mut best = vec![(f64::INFINITY, 0); 1 << columns.len()];
    best[0].0 = 0.0;
    extend(frontier, columns, (0, columns.len()), &mut best);
    let (given, mut subset) = (columns.to_vec(), best.len() - 1);
    if best[subset].0.is_finite() {
        for column in columns.iter_mut().rev() {
            let last = best[subset].1;
            (*column, subset) = (given[last], subset ^ 1 << last);
        }
    }
}

/// Visits `subset`, and then those that add columns before place `lowest`, in ascending order.
/// `best` has the fewest nodes to each subset, and the place of its last column.
fn extend(
    frontier: &mut Frontier,
    columns: &[u32],
    (subset, lowest): (usize, usize),
    best: &mut [(f64, usize)],
) {
    for place in (0..columns.len()).filter(|place| subset >> place & 1 == 0) {
        let nodes = best[subset].0 + frontier.nodes(columns[place]);
        if nodes < best[subset | 1 << place].0 {
            best[subset | 1 << place] = (nodes, place);
        }
    }
    for (place, &column) in columns[..lowest].iter().enumerate() {
        let earlier = frontier.settle(column);
        extend(frontier, columns, (subset | 1 << place, place), best);
        frontier.go_back(earlier);
    }
}
