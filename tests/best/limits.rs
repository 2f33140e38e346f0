//! Searches that are cut short.

use std::sync::Mutex;
use std::time::Duration;

use pavane::{CancelToken, SearchError};

use crate::partitioning;

#[test]
fn a_cancelled_search_keeps_its_best_and_its_bound() {
    let problem = partitioning(2, 200, 3000, 5);
    let (token, reported) = (CancelToken::new(), Mutex::new(None));
    let mut solver = problem.solver();
    solver.cancel_with(&token).on_progress(|progress| {
        if let Some(both) = progress.bound.zip(progress.best) {
            *reported.lock().unwrap() = Some(both);
            token.cancel();
        }
    });
    let best = solver.best().unwrap();
    assert!(matches!(best.stopped, Some(SearchError::Cancelled)));
    let (solution, cost) = &best.solutions[0];
    assert_eq!(problem.check(solution), Ok(()));
    let (early_bound, early_cost) = reported.lock().unwrap().unwrap();
    assert!([early_bound, best.bound.unwrap(), *cost, early_cost].is_sorted());
    assert!(best.bound < Some(*cost));
}

#[test]
fn a_search_with_no_time_has_a_true_bound() {
    let problem = partitioning(3, 20, 100, 3);
    let early = problem.solver().timeout(Duration::ZERO).best().unwrap();
    assert!(matches!(early.stopped, Some(SearchError::TimedOut)));
    assert!(early.bound.unwrap() <= problem.solver().best().unwrap().solutions[0].1);
}
