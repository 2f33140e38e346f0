//! The counting shortcuts.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::matrices::{Even, Neighbours, Remainders, Sketch};
use super::{ENGINES, check, threads, visited};
use crate::count::order;
use crate::count::transfer::Transfer;
use crate::engine::Matrix;
use crate::run::{Recipe, Watch};
use crate::{Part, PartResult, RowId, Solver};

thread_local! {
    /// How often components, symmetry and cache hits have been seen.
    static SEEN: Cell<[u32; 3]> = const { Cell::new([0; 3]) };
}

fn counted(solver: &mut Solver) -> u64 {
    let count = solver.count().unwrap().count.to_u64().unwrap();
    let stats = solver.stats();
    let used = [
        stats.components > 0,
        stats.symmetric_branches > 0,
        stats.swept && stats.cache_hits > 0,
    ];
    SEEN.set(std::array::from_fn(|shortcut| {
        SEEN.get()[shortcut] + u32::from(used[shortcut])
    }));
    count
}

fn assert_every_shortcut_was_used() {
    assert!(
        SEEN.get().iter().all(|&times| times >= 5),
        "{:?}",
        SEEN.get()
    );
}

#[test]
fn shortcuts_agree_with_brute_force_even_in_a_cache_that_always_evicts() {
    fn property(sketch: Sketch) {
        let (problem, expected) = (sketch.problem(), sketch.brute_force().len() as u64);
        for (engine, (memory, count)) in
            ENGINES
                .into_iter()
                .zip([(1 << 20, 1), (0, 2), (600, 3), (1200, 1)])
        {
            assert_eq!(
                counted(
                    problem
                        .solver()
                        .engine(engine)
                        .memory(memory)
                        .threads(threads(count))
                ),
                expected
            );
        }
    }
    check(1500, property as fn(_));
    assert_every_shortcut_was_used();
}

#[test]
fn a_transfer_may_win_at_any_point_of_the_plan() {
    thread_local! {
        static WINS: Cell<u32> = const { Cell::new(0) };
    }
    fn property(first: Sketch, second: Sketch) {
        // The count of the smaller component is a weight on that of the larger.
        let expected = first.brute_force().len() * second.brute_force().len();
        let problem = first.beside(&second).problem();
        let mut solver = problem.solver();
        assert_eq!(counted(&mut solver), expected as u64);
        WINS.set(WINS.get() + u32::from(solver.stats().layered));
    }
    check(2500, property as fn(_, _));
    assert!(WINS.get() >= 10, "{}", WINS.get());
}

#[test]
fn equal_rows_and_columns_agree_with_brute_force() {
    fn property(mut sketch: Sketch) {
        // Only some turns get the copies, so twins also break symmetries that were there.
        let mut rng = fastrand::Rng::with_seed(sketch.seed);
        sketch.rows.truncate(12);
        for _ in 0..3 {
            sketch.rows.extend(rng.choice(&sketch.rows).cloned());
            let (column, copy) = (rng.usize(..sketch.columns.len()), sketch.columns.len());
            sketch.columns.push(sketch.columns[column]);
            for row in &mut sketch.rows {
                let cell = row.iter().find(|cell| cell.0 == column);
                row.extend(cell.map(|&(_, color)| (copy, color)));
            }
        }
        let expected = sketch.brute_force().len() as u64;
        for engine in ENGINES {
            assert_eq!(counted(sketch.problem().solver().engine(engine)), expected);
        }
    }
    check(600, property as fn(_));
    assert_every_shortcut_was_used();
}

#[test]
fn components_multiply() {
    fn property(first: Sketch, second: Sketch) {
        let (once, other) = (
            first.brute_force().len() as u64,
            second.brute_force().len() as u64,
        );
        let (all, _) = first.clone().beside(&second).beside(&first).shuffled();
        assert_eq!(counted(&mut all.problem().solver()), once * other * once);
    }
    check(500, property as fn(_, _));
    assert!(SEEN.get()[0] >= 5);
}

#[test]
fn rules_get_the_shortcuts_that_they_opt_in_to() {
    fn property(sketch: Sketch) {
        let (problem, all) = (sketch.problem(), sketch.brute_force());
        let even = all.iter().filter(|rows| rows.len() % 2 == 0).count() as u64;
        assert_eq!(counted(problem.solver().rule(Even::default())), even);
        let mut rule = Neighbours::new(&sketch);
        let (allowed, seen) = (
            all.iter().filter(|rows| rule.allows(rows)).count() as u64,
            SEEN.get(),
        );
        assert_eq!(counted(problem.solver().rule(rule.clone())), allowed);
        assert_eq!(SEEN.get(), seen);
        let both = all
            .iter()
            .filter(|rows| rows.len() % 2 == 0 && rule.allows(rows));
        assert_eq!(
            counted(problem.solver().rule(rule.clone()).rule(Even::default())),
            both.count() as u64
        );
        rule.shortcuts.components = true;
        assert_eq!(counted(problem.solver().rule(rule)), allowed);
    }
    check(1500, property as fn(_));
    assert_every_shortcut_was_used();
}

#[test]
fn two_rules_share_a_cache() {
    fn property(sketch: Sketch) {
        let all = sketch.brute_force();
        let both = all
            .iter()
            .filter(|rows| rows.len() % 2 == 0 && Remainders::allows(rows));
        let problem = sketch.problem();
        let mut solver = problem.solver();
        solver.rule(Remainders::default()).rule(Even::default());
        assert_eq!(counted(&mut solver), both.count() as u64);
    }
    check(500, property as fn(_));
}

#[test]
fn layers_agree_with_brute_force_even_if_they_run_out_of_memory() {
    thread_local! {
        static LAYERED: Cell<[u32; 2]> = const { Cell::new([0; 2]) };
    }
    fn property(sketch: Sketch) {
        let (problem, forced) = (sketch.problem(), sketch.some_rows(1));
        let is_wanted = |rows: &&Vec<RowId>| {
            Remainders::allows(rows) && forced.iter().all(|row| rows.contains(row))
        };
        let (expected, mut layered) = (
            sketch.brute_force().iter().filter(is_wanted).count() as u64,
            LAYERED.get(),
        );
        for (memory, times) in [1 << 20, 2000].into_iter().zip(&mut layered) {
            let mut solver = problem.solver();
            solver
                .rule(Remainders::default())
                .force(forced.clone())
                .memory(memory)
                .threads(threads(1 + sketch.seed as usize % 3));
            assert_eq!(counted(&mut solver), expected);
            *times += u32::from(solver.stats().layered);
        }
        LAYERED.set(layered);
    }
    check(2500, property as fn(_));
    let [roomy, cramped] = LAYERED.get();
    assert!(roomy >= 50 && cramped < roomy, "{roomy} {cramped}");
}

#[test]
fn a_transfer_in_any_order_agrees_with_brute_force_or_runs_out_of_room() {
    thread_local! {
        static ENDS: Cell<[u32; 2]> = const { Cell::new([0; 2]) };
    }
    fn property(sketch: Sketch, engine: usize, is_cramped: bool) {
        let matrix = Arc::new(Matrix::new(&sketch.problem()));
        let recipe = Recipe::new(matrix.clone(), ENGINES[engine % ENGINES.len()]);
        let Some((scout, mut residual)) = recipe.scout() else {
            return;
        };
        let (found, mut rng) = (order::find(&matrix, &residual), Rng::with_seed(sketch.seed));
        rng.shuffle(&mut residual.rows);
        rng.shuffle(&mut residual.quotas);
        let memory = if is_cramped { 500 } else { 1 << 20 };
        for layout in [found.layout, residual] {
            let conveyor = scout.conveyor(&layout).unwrap();
            let count = Transfer::new(conveyor, rng.usize(1..=3), memory).and_then(|mut it| {
                let watch = Watch::start(None, None, None);
                std::iter::repeat_with(|| it.leap(&watch))
                    .find_map(Result::transpose)?
                    .ok()
            });
            let mut ends = ENDS.get();
            ends[usize::from(count.is_none())] += 1;
            ENDS.set(ends);
            assert!(count.is_none_or(|count| count == sketch.brute_force().len() as u64));
        }
    }
    check(2500, property as fn(_, _, _));
    let [counted, given_up] = ENDS.get();
    assert!(counted >= 1000 && given_up >= 50, "{counted} {given_up}");
}

#[test]
fn distinct_solutions_are_the_classes_and_parts_merge_to_them() {
    fn property(sketch: Sketch, parts: u8) {
        let (problem, rotations, parts) = (
            sketch.problem(),
            sketch.rotations(),
            u32::from(parts % 4 + 1),
        );
        let least = |rows: &Vec<RowId>| {
            let images = rotations.iter().map(|images| {
                rows.iter()
                    .map(|row| images[row.index()])
                    .collect::<BTreeSet<_>>()
            });
            images.map(Vec::from_iter).min().unwrap()
        };
        let classes = Vec::from_iter(
            sketch
                .brute_force()
                .iter()
                .map(least)
                .collect::<BTreeSet<_>>(),
        );
        let mut solver = problem.solver();
        assert_eq!(visited(solver.distinct(rotations.clone())), classes);
        assert_eq!(counted(&mut solver), classes.len() as u64);
        let part = |index| {
            solver
                .engine(ENGINES[index as usize])
                .threads(threads(index as usize + 1))
                .memory(600u64 << index);
            solver
                .part(Part::new(index, parts).unwrap())
                .count_part()
                .unwrap()
        };
        let results: Vec<_> = (0..parts).map(part).collect();
        assert_eq!(PartResult::merge(&results).unwrap(), classes.len() as u64);
    }
    check(600, property as fn(_, _));
}

#[test]
fn samples_pass_a_chi_square_test() {
    fn property(sketch: Sketch) {
        const EACH: usize = 30;
        let (problem, mut all) = (sketch.problem(), sketch.brute_force());
        let mut solver = problem.solver();
        solver.engine(ENGINES[(sketch.seed / 2 % 4) as usize]);
        if sketch.seed.is_multiple_of(2) {
            let rule = Neighbours::new(&sketch);
            all.retain(|rows| rule.allows(rows));
            solver.rule(rule);
        }
        if all.len() > 150 {
            return;
        }
        let mut times = vec![0.0; all.len()];
        for drawn in solver
            .seed(sketch.seed)
            .samples()
            .unwrap()
            .take(EACH * all.len().max(1))
        {
            times[all.binary_search(&drawn.unwrap().to_vec()).unwrap()] += 1.0;
        }
        let chi_square: f64 = times
            .iter()
            .map(|times: &f64| (times - EACH as f64).powi(2) / EACH as f64)
            .sum();
        // Laurent and Massart: a fair draw exceeds this with a chance under e^-16.
        let freedom = all.len() as f64;
        assert!(
            chi_square <= freedom + 8.0 * freedom.sqrt() + 32.0 && !times.contains(&0.0),
            "{times:?}"
        );
    }
    check(600, property as fn(_));
}

#[test]
fn a_count_that_is_stopped_again_and_again_resumes_to_the_same_total() {
    fn property(sketch: Sketch) {
        let (problem, all) = (sketch.problem(), sketch.brute_force());
        let (rule, folder) = (Neighbours::new(&sketch), tempfile::tempdir().unwrap());
        let has_rule = sketch.seed.is_multiple_of(2);
        let expected = all
            .iter()
            .filter(|rows| !has_rule || rule.allows(rows))
            .count() as u64;
        // Each limit stops the count a little further on, on another engine.
        let mut steps = (1..=6)
            .map(|step| expected * step / 7)
            .chain([u64::MAX])
            .zip(ENGINES.iter().cycle());
        let total = steps.find_map(|(limit, &engine)| {
            let mut solver = problem.solver();
            solver
                .engine(engine)
                .threads(threads(1 + limit as usize % 2))
                .limit(limit);
            solver
                .checkpoint(folder.path().join("count"), Duration::MAX)
                .enumerate(sketch.seed.is_multiple_of(3));
            if has_rule {
                solver.rule(rule.clone());
            }
            Some(solver.count().unwrap()).filter(|total| total.complete)
        });
        assert_eq!(total.unwrap().count, expected);
    }
    check(300, property as fn(_));
}
