//! A stopped search never looks like a finished one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use pavane::{CancelToken, Part, RowId, SearchError};

use crate::problems::queens;

#[test]
fn a_timeout_is_an_error_for_every_question() {
    let problem = queens(30);
    let mut solver = problem.solver();
    solver.timeout(Duration::from_millis(30));
    assert!(matches!(solver.count(), Err(SearchError::TimedOut)));
    assert!(matches!(
        solver.visit_parallel(|| |_: &[RowId]| ControlFlow::Continue(())),
        Err(SearchError::TimedOut)
    ));
    assert!(matches!(
        solver.solutions().last(),
        Some(Err(SearchError::TimedOut))
    ));
    assert!(matches!(
        solver.samples().err(),
        Some(SearchError::TimedOut)
    ));
}

#[test]
fn a_progress_report_can_cancel_the_count() {
    let (problem, token) = (queens(30), CancelToken::new());
    let outcome = problem
        .solver()
        .cancel_with(&token)
        .on_progress(|_| token.cancel())
        .count();
    assert!(matches!(outcome, Err(SearchError::Cancelled)));
}

#[test]
fn a_visitor_sees_nothing_after_it_cancels() {
    let (problem, token, mut seen) = (queens(12), CancelToken::new(), 0);
    let outcome = problem.solver().cancel_with(&token).visit(|_| {
        seen += 1;
        if seen == 5000 {
            token.cancel();
        }
        ControlFlow::Continue(())
    });
    assert!(matches!(outcome, Err(SearchError::Cancelled)) && seen == 5000);
}

#[test]
fn a_visitor_that_panics_stops_the_other_threads() {
    let (problem, seen) = (queens(13), AtomicU64::new(0));
    let visitor = |_: &[RowId]| {
        assert!(
            seen.fetch_add(1, Relaxed) != 50_000,
            "a fault in the visitor"
        );
        ControlFlow::Continue(())
    };
    let visit = || {
        problem
            .solver()
            .threads(4.try_into().unwrap())
            .visit_parallel(|| visitor)
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(visit)).is_err());
}

#[test]
fn settings_that_cannot_be_right_are_refused() {
    let problem = queens(4);
    assert!(matches!(
        problem.solver().force([RowId::new(16)]).first(),
        Err(SearchError::UnknownRow(_))
    ));
    assert!(matches!(
        problem.solver().part(Part::new(0, 2).unwrap()).count(),
        Err(SearchError::NotForParts)
    ));
    let shift = (0..16).map(|row| RowId::new((row + 1) % 16)).collect();
    assert!(matches!(
        problem.solver().distinct(vec![shift]).count(),
        Err(SearchError::NotAGroup)
    ));
}
