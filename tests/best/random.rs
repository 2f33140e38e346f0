//! Seeded random problems, against brute force and against plain enumeration.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use pavane::{
    Bounds, ColumnKind, Cost, Draft, Effects, Engine, Entry, Problem, RowId, Rule, Solver,
};
use quickcheck::{Gen, QuickCheck};

use crate::{cost, costs, partitioning};

fn for_seeds(count: u64, property: fn(u64)) {
    let seeds = Gen::from_size_and_seed(100, 7);
    QuickCheck::new()
        .rng(seeds)
        .tests(count)
        .quickcheck(property);
}

/// Costs that tie, are negative, are decimal, or differ by less than a float can tell.
fn random_cost(random: &mut Rng, style: u8) -> Cost {
    match style {
        0 => Cost::from(random.i64(0..3)),
        1 => Cost::from(random.i64(-50..50)),
        2 => cost(&format!("{}e-2", random.i64(-100..900))),
        3 => Cost::from((1 << 55) + random.i64(0..9)),
        4 => Cost::from(random.i64(-9..9) * 10_i64.pow(random.u32(0..16))),
        _ => cost(&format!("{}.{:018}", random.i64(-2..3), random.u8(0..4))),
    }
}

fn random_problem(random: &mut Rng, primaries: usize, rows: usize) -> Problem {
    let mut draft = Draft::new();
    let (has_bounds, style) = (random.bool(), random.u8(0..6));
    let primaries = Vec::from_iter((0..primaries).map(|_| {
        let min = random.u32(0..3);
        let max = (random.u8(0..6) > 0).then(|| min + random.u32(0..3));
        let bounds = if has_bounds && random.bool() {
            Bounds { min, max }
        } else {
            Bounds::ONCE
        };
        draft.column(ColumnKind::Primary(bounds)).unwrap()
    }));
    let secondaries =
        Vec::from_iter((0..random.u8(0..4)).map(|_| draft.column(ColumnKind::Secondary).unwrap()));
    let colors = [None, Some(draft.color("red")), Some(draft.color("blue"))];
    for _ in 0..rows {
        let mut entries = Vec::new();
        for &column in &primaries {
            entries
                .extend((random.usize(0..primaries.len() + 2) < 2).then_some(Entry::from(column)));
        }
        for &column in &secondaries {
            let color = colors[random.usize(0..3)];
            entries.extend((random.u8(0..4) == 0).then_some(Entry { column, color }));
        }
        let row = draft.row(entries).unwrap();
        draft.set_cost(row, random_cost(random, style));
    }
    draft.build()
}

/// Row `n` and row `n + 1` may not both be taken, for any `n` that 3 divides.
#[derive(Clone)]
struct Feud;

impl Feud {
    fn allows(rows: &[RowId]) -> bool {
        let is_feud =
            |pair: &[RowId]| pair[0].get().is_multiple_of(3) && pair[1].get() == pair[0].get() + 1;
        !rows.windows(2).any(is_feud)
    }
}

impl Rule for Feud {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        match row.get() % 3 {
            0 => effects.forbid(RowId::new(row.get() + 1)),
            1 => effects.forbid(RowId::new(row.get() - 1)),
            _ => {}
        }
    }

    fn undo(&mut self, _: RowId) {}
}

/// The solver's `limit` cheapest are different solutions, and cost the least of `all`.
#[track_caller]
fn assert_cheapest(
    solver: &mut Solver,
    limit: usize,
    mut all: Vec<Cost>,
    judge: impl Fn(&[RowId]) -> Option<Cost>,
) {
    all.sort_unstable();
    all.truncate(limit);
    let best = solver.limit(limit as u64).best().unwrap();
    assert!(best.stopped.is_none());
    assert_eq!(costs(&best), all);
    assert_eq!(best.bound, all.first().copied());
    for (place, (solution, cost)) in best.solutions.iter().enumerate() {
        assert_eq!(judge(solution), Some(*cost));
        assert!(
            best.solutions[..place]
                .iter()
                .all(|(other, _)| other != solution)
        );
    }
}

fn enumerated_costs(problem: &Problem, solver: &mut Solver) -> Option<Vec<Cost>> {
    let mut all = Vec::new();
    let total = solver.visit(|rows| {
        all.extend(problem.cost(rows));
        ControlFlow::Continue(())
    });
    total.unwrap().complete.then_some(all)
}

fn checked_cost(problem: &Problem, rows: &[RowId]) -> Option<Cost> {
    problem.check(rows).ok().and(problem.cost(rows))
}

#[test]
fn the_cheapest_agree_with_brute_force() {
    for_seeds(1500, |seed| {
        let random = &mut Rng::with_seed(seed);
        let (primaries, row_count) = (random.usize(0..5), random.u32(1..12));
        let problem = random_problem(random, primaries, row_count as usize);
        let mut some_row = || (random.u8(0..4) == 0).then(|| RowId::new(random.u32(0..row_count)));
        let (forced, forbidden) = (some_row(), some_row());
        let (has_rule, fewest_rows) = (random.u8(0..4) == 0, random.u8(0..6) == 0);
        let judge = |rows: &[RowId]| {
            let cost = checked_cost(&problem, rows)?;
            let is_allowed = forced.is_none_or(|row| rows.contains(&row))
                && forbidden.is_none_or(|row| !rows.contains(&row))
                && (!has_rule || Feud::allows(rows));
            is_allowed.then(|| {
                if fewest_rows {
                    Cost::from(rows.len() as i64)
                } else {
                    cost
                }
            })
        };
        let subsets = (0..1 << row_count).map(|set: u32| {
            Vec::from_iter(
                (0..row_count)
                    .filter(|row| set >> row & 1 == 1)
                    .map(RowId::new),
            )
        });
        let all = Vec::from_iter(subsets.filter_map(|rows| judge(&rows)));

        let mut solver = problem.solver();
        solver
            .force(forced)
            .forbid(forbidden)
            .fewest_rows(fewest_rows);
        if has_rule {
            solver.rule(Feud);
        }
        for (engine, limit) in [(Engine::Links, 1), (Engine::Auto, 1), (Engine::Auto, 6)] {
            assert_cheapest(solver.engine(engine), limit, all.clone(), judge);
        }
    });
}

#[test]
fn the_cheapest_agree_with_enumeration() {
    for_seeds(300, |seed| {
        let random = &mut Rng::with_seed(seed);
        let (primaries, rows) = (random.usize(6..14), random.usize(25..60));
        let problem = random_problem(random, primaries, rows);
        let mut solver = problem.solver();
        let Some(all) = enumerated_costs(&problem, solver.limit(50_000)) else {
            return;
        };
        for (engine, limit) in [(Engine::Auto, 1), (Engine::Links, 20)] {
            let judge = |rows: &[RowId]| checked_cost(&problem, rows);
            assert_cheapest(solver.engine(engine), limit, all.clone(), judge);
        }
    });
}

#[test]
fn threads_find_the_same_costs_and_one_thread_the_same_solutions() {
    let problem = partitioning(1, 32, 300, 4);
    let best = |threads| {
        let threads = NonZeroUsize::new(threads).unwrap();
        let mut solver = problem.solver();
        let best = solver.threads(threads).limit(10).best().unwrap();
        let is_shared = solver.stats().to_string().contains("threads: 3");
        assert_eq!(is_shared, threads.get() == 3);
        best
    };
    let alone = best(1);
    assert_eq!(best(1).solutions, alone.solutions);
    assert_eq!(costs(&best(3)), costs(&alone));
}
