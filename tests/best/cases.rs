//! Particular problems whose answers are known.

use pavane::{ColumnKind, Cost, Draft, Format, Part, Problem, RowId, SearchError};

use crate::{cost, costs};

/// Each row is a string of one-letter columns, with its cost.
fn priced(rows: &[(&str, &str)]) -> Problem {
    let rows = rows.iter().map(|(columns, cost)| {
        let columns = serde_json::json!(Vec::from_iter(columns.chars()));
        format!(r#"{{"columns": {columns}, "cost": {cost}}}"#)
    });
    let rows = Vec::from_iter(rows).join(",");
    Format::Json
        .read(format!(r#"{{"rows": [{rows}]}}"#))
        .unwrap()
}

/// Dominoes on a square board, less the squares with these numbers.
fn dominoes(side: usize, holes: &[usize]) -> Problem {
    let mut draft = Draft::new();
    let squares =
        Vec::from_iter((0..side * side).map(|square| {
            (!holes.contains(&square)).then(|| draft.column(ColumnKind::ONCE).unwrap())
        }));
    for (square, &first) in squares.iter().enumerate() {
        let right = squares.get(square + 1).filter(|_| (square + 1) % side > 0);
        for &second in right.into_iter().chain(squares.get(square + side)) {
            if let Some(pair) = first.zip(second) {
                draft.row([pair.0, pair.1]).unwrap();
            }
        }
    }
    draft.build()
}

#[test]
fn decimals_add_exactly() {
    let problem = priced(&[("a", "0.1"), ("b", "0.2"), ("ab", "0.3")]);
    let best = problem.solver().limit(5).best().unwrap();
    assert_eq!(costs(&best), [cost("0.3"); 2]);
}

#[test]
fn a_total_out_of_range_is_an_error() {
    for large in ["9e19", "-9e19"] {
        let problem = priced(&[("a", large), ("b", large)]);
        let best = problem.solver().best();
        assert!(matches!(best, Err(SearchError::CostOutOfRange)), "{best:?}");
    }
    let problem = priced(&[("a", "9e19"), ("b", "9e19"), ("ab", "1")]);
    assert_eq!(costs(&problem.solver().best().unwrap()), [cost("1")]);
}

#[test]
fn questions_with_no_meaning_are_refused() {
    let problem = dominoes(2, &[]);
    let mut solver = problem.solver();
    assert!(matches!(solver.best(), Err(SearchError::NoCosts)));
    solver.fewest_rows(true).part(Part::new(0, 2).unwrap());
    assert!(matches!(solver.best(), Err(SearchError::NotForParts)));
}

#[test]
fn a_limit_of_zero_asks_for_nothing() {
    let best = priced(&[("a", "1")]).solver().limit(0).best().unwrap();
    assert!(best.solutions.is_empty() && best.stopped.is_none());
}

#[test]
fn a_class_is_represented_by_its_cheapest_member() {
    let problem = priced(&[("a", "5"), ("a", "1"), ("b", "2"), ("b", "4")]);
    let swap = [1, 0, 3, 2].map(RowId::new).to_vec();
    let best = problem
        .solver()
        .distinct(vec![swap])
        .limit(9)
        .best()
        .unwrap();
    assert_eq!(costs(&best), [cost("3"), cost("5")]);
    assert_eq!(*best.solutions[0].0, [1, 2].map(RowId::new));
}

#[test]
fn ties_are_not_enumerated() {
    let problem = dominoes(20, &[]);
    let best = problem.solver().fewest_rows(true).limit(3).best().unwrap();
    assert_eq!(costs(&best), [Cost::from(200); 3]);
}

#[test]
fn ties_with_a_whole_optimum_take_one_dive() {
    let mut draft = Draft::new();
    for number in 0..50_000 {
        let column = draft.column(ColumnKind::ONCE).unwrap();
        for cost in [1, 1 + number % 4] {
            let row = draft.row([column]).unwrap();
            draft.set_cost(row, Cost::from(cost));
        }
    }
    let problem = draft.build();
    let mut solver = problem.solver();
    assert_eq!(
        costs(&solver.limit(3).best().unwrap()),
        [Cost::from(50_000); 3]
    );
    // A quarter of the columns have a tie.
    assert!(solver.stats().nodes() < 13_000, "{}", solver.stats());
}

#[test]
fn a_long_strip_is_swept() {
    let mut draft = Draft::new();
    let squares = Vec::from_iter((0..2001).map(|_| draft.column(ColumnKind::ONCE).unwrap()));
    for pair in squares.windows(2) {
        draft.row([pair[0]]).unwrap();
        draft.row([pair[0], pair[1]]).unwrap();
    }
    let problem = draft.build();
    let mut solver = problem.solver();
    // The one single square has a thousand places.
    let best = solver.fewest_rows(true).limit(1001).best().unwrap();
    assert_eq!(costs(&best)[..1000], [Cost::from(1001); 1000]);
    assert_eq!(costs(&best)[1000], Cost::from(1002));
    assert!(solver.stats().to_string().contains("layer by layer"));
}

#[test]
fn a_problem_with_no_solution_ends() {
    let problem = dominoes(6, &[0, 35]);
    let best = problem.solver().fewest_rows(true).best().unwrap();
    assert!(best.solutions.is_empty() && best.stopped.is_none());
    assert_eq!(best.bound, None);
}
