//! The cheapest solutions.

mod cases;
mod limits;
mod random;

use pavane::{Best, ColumnKind, Cost, Draft, Problem};

fn cost(text: &str) -> Cost {
    text.parse().unwrap()
}

fn costs(best: &Best) -> Vec<Cost> {
    best.solutions.iter().map(|&(_, cost)| cost).collect()
}

/// A set-partitioning problem with rows of `length` random columns, and one dear row for each
/// column alone. Its relaxation is well below its optimum.
fn partitioning(seed: u64, columns: usize, rows: usize, length: usize) -> Problem {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut draft = Draft::new();
    let mut columns = Vec::from_iter((0..columns).map(|_| draft.column(ColumnKind::ONCE).unwrap()));
    for &column in &columns {
        let row = draft.row([column]).unwrap();
        draft.set_cost(row, Cost::from(300));
    }
    for _ in 0..rows {
        random.shuffle(&mut columns);
        let row = draft.row(columns[..length].iter().copied()).unwrap();
        draft.set_cost(row, Cost::from(random.i64(100..200)));
    }
    draft.build()
}
