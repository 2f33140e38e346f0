//! Whole sets of solutions.

use std::cell::Cell;

use super::matrices::{Neighbours, Sketch};
use super::{ENGINES, Solutions, check, threads, visited};
use crate::engine::{Matrix, take_forced};
use crate::{Format, Part, RowId, Violation};

#[test]
fn every_engine_and_thread_count_agrees_with_brute_force() {
    fn property(sketch: Sketch) {
        let (problem, expected) = (sketch.problem(), sketch.brute_force());
        for (engine, count) in ENGINES
            .into_iter()
            .flat_map(|engine| [(engine, 1), (engine, 3)])
        {
            let mut solver = problem.solver();
            solver
                .engine(engine)
                .threads(threads(count))
                .enumerate(true);
            assert_eq!(visited(&mut solver), expected, "{engine:?}");
            assert_eq!(
                solver.count().unwrap().count,
                expected.len() as u64,
                "{engine:?}"
            );
        }
    }
    check(500, property as fn(_));
}

#[test]
fn forced_rows_forbidden_rows_and_rules_filter_the_solutions() {
    fn property(sketch: Sketch) {
        let (problem, rule) = (sketch.problem(), Neighbours::new(&sketch));
        let (forced, forbidden) = (sketch.some_rows(1), sketch.some_rows(2));
        let mut expected = sketch.brute_force();
        expected.retain(|rows| {
            forced.iter().all(|row| rows.contains(row))
                && !forbidden.iter().any(|row| rows.contains(row))
        });
        let allowed: Solutions = expected
            .iter()
            .filter(|rows| rule.allows(rows))
            .cloned()
            .collect();
        for engine in ENGINES {
            let mut solver = problem.solver();
            solver
                .engine(engine)
                .force(forced.clone())
                .forbid(forbidden.clone());
            assert_eq!(visited(&mut solver), expected);
            assert_eq!(solver.count().unwrap().count, expected.len() as u64);
            assert_eq!(visited(solver.rule(rule.clone())), allowed);
            assert_eq!(solver.count().unwrap().count, allowed.len() as u64);
        }
    }
    check(500, property as fn(_));
}

#[test]
fn forced_rows_are_in_every_solution_and_leave_just_the_rows_that_fit() {
    thread_local! {
        static NARROWED: Cell<u32> = const { Cell::new(0) };
    }
    fn property(sketch: Sketch) {
        let problem = sketch.problem();
        let matrix = Matrix::new(&problem);
        let Some((forced, left)) = take_forced(&matrix) else {
            return;
        };
        for rows in sketch.brute_force() {
            assert!(forced.iter().all(|row| rows.contains(row)));
        }
        let fits = |row: &RowId| {
            let outcome = problem.check(&[&forced[..], &[*row]].concat());
            !forced.contains(row) && matches!(outcome, Ok(()) | Err(Violation::Uncovered { .. }))
        };
        assert_eq!(left.rows, Vec::from_iter(matrix.usable_rows().filter(fits)));
        let is_narrowed = forced.len() + left.rows.len() < matrix.usable_rows().count();
        NARROWED.set(NARROWED.get() + u32::from(is_narrowed));
    }
    check(5000, property as fn(_));
    assert!(NARROWED.get() > 50, "{}", NARROWED.get());
}

#[test]
fn the_order_of_rows_and_columns_changes_nothing() {
    fn property(sketch: Sketch) {
        let (shuffled, old_rows) = sketch.shuffled();
        let mut found = visited(&mut shuffled.problem().solver());
        for rows in &mut found {
            rows.iter_mut()
                .for_each(|row| *row = RowId::new(old_rows[row.index()] as u32));
            rows.sort();
        }
        found.sort();
        assert_eq!(found, visited(&mut sketch.problem().solver()));
    }
    check(300, property as fn(_));
}

#[test]
fn a_trip_through_either_format_changes_nothing() {
    fn property(sketch: Sketch) {
        let problem = sketch.problem();
        for format in [Format::Json, Format::Dlx] {
            let mut text = Vec::new();
            match format.write(&problem, &mut text) {
                Ok(_) => assert_eq!(
                    format.read(&text).unwrap().solver().count().unwrap(),
                    problem.solver().count().unwrap()
                ),
                Err(_) => assert_eq!(format, Format::Dlx, "JSON can say anything"),
            }
        }
    }
    check(200, property as fn(_));
}

#[test]
fn the_iterator_keeps_one_order_and_limits_cut_it_short() {
    fn property(sketch: Sketch, limit: u8) {
        let (problem, limit) = (sketch.problem(), usize::from(limit % 20));
        let order: Vec<_> = problem.solutions().collect();
        let mut sorted: Solutions = order.iter().map(|rows| rows.to_vec()).collect();
        sorted.sort();
        assert_eq!(sorted, sketch.brute_force());
        let mut solver = problem.solver();
        assert_eq!(solver.first().unwrap().as_ref(), order.first());
        let kept = &order[..limit.min(order.len())];
        assert_eq!(
            solver
                .limit(limit as u64)
                .solutions()
                .map(Result::unwrap)
                .collect::<Vec<_>>(),
            kept
        );
        assert_eq!(visited(solver.threads(threads(3))).len(), kept.len());
        let total = solver.count().unwrap();
        assert_eq!(
            (total.count.to_u64(), total.complete),
            (Some(kept.len() as u64), order.len() < limit)
        );
    }
    check(500, property as fn(_, _));
}

#[test]
fn parts_are_disjoint_and_complete_on_any_engine() {
    fn property(sketch: Sketch, parts: u8) {
        let (problem, parts) = (sketch.problem(), u32::from(parts % 5 + 1));
        let part = |index| {
            visited(
                problem
                    .solver()
                    .engine(ENGINES[index as usize % 4])
                    .part(Part::new(index, parts).unwrap()),
            )
        };
        let mut found: Solutions = (0..parts).flat_map(part).collect();
        found.sort();
        assert_eq!(found, sketch.brute_force());
    }
    check(200, property as fn(_, _));
}
