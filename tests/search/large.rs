//! Counts against published ones and against plain dancing links.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use pavane::{ColumnKind, Count, Engine, Part, PartResult, Problem, RowId};

use crate::problems::{
    ONCE, between, dominoes, latin, matrix, painting, queens, sudoku, with_copies,
};

fn count(problem: &Problem) -> String {
    problem.solver().count().unwrap().count.to_string()
}

/// The ways to write `sum` with ones and twos.
fn fibonacci(sum: u32) -> Count {
    let (mut fewer, mut ways) = (Count::from(1), Count::from(1));
    for _ in 1..sum {
        fewer += &ways;
        std::mem::swap(&mut fewer, &mut ways);
    }
    ways
}

#[test]
fn every_engine_agrees_with_links_on_tables_of_every_width() {
    for (seed, rows_per_slot) in (0..).zip([60, 60, 110, 110, 150, 150, 190, 190, 270, 270]) {
        let problem = painting(seed, rows_per_slot);
        // Forbidding most rows of one slot keeps the search short and the table as wide.
        let forbidden = (rows_per_slot.pow(2) / 8000 + 1..rows_per_slot)
            .filter(|_| rows_per_slot > 120)
            .map(RowId::new);
        let mut solver = problem.solver();
        let expected = solver
            .forbid(forbidden)
            .engine(Engine::Links)
            .enumerate(true)
            .count()
            .unwrap();
        assert!(expected.count > 0 || rows_per_slot < 100);
        for engine in [Engine::Auto, Engine::Portable] {
            assert_eq!(
                solver.engine(engine).enumerate(true).count().unwrap(),
                expected
            );
            assert_eq!(solver.enumerate(false).count().unwrap(), expected);
        }
    }
}

/// Four colors for the numbers from 1, with no x + y = z in one color. Most columns soon limit
/// nothing, and a table that kept them would seem worth repacking for ever.
#[test]
fn columns_that_have_run_out_of_rows_do_not_stall_a_search() {
    let (numbers, wanted) = (30, 100_000);
    let mut builder = Problem::builder();
    builder.primary((1..=numbers).map(|number| (0, number, 0)));
    let mut sums = Vec::new();
    for (x, y) in (1..numbers).flat_map(|x| (x..=numbers - x).map(move |y| (x, y))) {
        let most = if x == y { 1 } else { 2 };
        for color in 1..=4 {
            builder.bounded([(color, x, y)], ..=most);
        }
        sums.push((x, y));
    }
    for (number, color) in (1..=numbers).flat_map(|n| (1..=4).map(move |color| (n, color))) {
        let own = sums
            .iter()
            .filter(|&&(x, y)| [x, y, x + y].contains(&number));
        builder.row(own.map(|&(x, y)| (color, x, y)).chain([(0, number, 0)]));
    }
    let problem = builder.build().unwrap();
    let mut solver = problem.solver();
    let total = solver
        .limit(wanted)
        .timeout(Duration::from_secs(60))
        .count();
    assert_eq!(total.unwrap().count, wanted);
}

#[test]
fn each_visited_solution_is_right_and_new() {
    let problem = queens(11);
    let mut solutions: Vec<_> = problem.solutions().collect();
    assert!(solutions.iter().all(|rows| problem.check(rows).is_ok()));
    solutions.sort();
    solutions.dedup();
    assert_eq!(solutions.len(), 2680);
}

#[test]
fn shortcuts_reach_published_counts() {
    assert_eq!(count(&dominoes(14, 14)), "112202208776036178000000");
    assert_eq!(count(&latin(6, 1)), "812851200");
    assert_eq!(count(&latin(6, 3)), 812_851_200u128.pow(3).to_string());
}

#[test]
fn a_sweep_goes_by_layers_until_its_states_are_too_wide() {
    let once = dominoes(12, 12);
    // A state takes one word, two words, and more than it may.
    for (copies, sweep) in [(1, "by layer"), (7, "by layer"), (12, "hits in a sweep")] {
        let problem = matrix(&[(144 * copies, ONCE)], with_copies(&once, copies));
        for engine in [Engine::Auto, Engine::Portable] {
            let mut solver = problem.solver();
            let total = solver.engine(engine).memory(2_000_000).count().unwrap();
            assert_eq!(total.count, 53_060_477_521_960_000);
            assert!(solver.stats().to_string().contains(sweep), "{copies}");
        }
    }
}

#[test]
fn threads_share_large_layers_of_large_counts() {
    let problem = dominoes(18, 18);
    for threads in [1, 3].into_iter().filter_map(NonZeroUsize::new) {
        let total = problem.solver().threads(threads).count().unwrap();
        let published = "548943583215388338077567813208427340288";
        assert_eq!(total.count.to_string(), published);
    }
}

/// The matchings of a path, whose edges are rows that no column needs, in any order.
#[test]
fn optional_rows_do_not_widen_a_sweep() {
    let optional = between(0, 1);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut points = Vec::from_iter(0..500);
    rng.shuffle(&mut points);
    let mut edges = Vec::from_iter(points.windows(2).map(Vec::from));
    rng.shuffle(&mut edges);
    let problem = matrix(&[(500, optional)], edges);
    let mut solver = problem.solver();
    assert_eq!(solver.count().unwrap().count, fibonacci(500));
    assert!(solver.stats().to_string().contains("by layer"));
}

/// Each point of a path pairs with a neighbour or takes its own seat, and three other rows may
/// take any seats.
#[test]
fn a_bounded_hub_does_not_widen_a_sweep_even_in_parts() {
    let (length, few) = (30, between(0, 3));
    let columns = [(length, ONCE), (1, few), (length, ColumnKind::Secondary)];
    let rows = (0..length).flat_map(|point| {
        let seat = length + 1 + point;
        let pair = (point + 1 < length).then(|| vec![point, point + 1]);
        [vec![point], vec![point, seat], vec![length, seat]]
            .into_iter()
            .chain(pair)
    });
    let problem = matrix(&columns, rows);
    let results = [0, 1].map(|index| {
        let mut solver = problem.solver();
        solver.timeout(Duration::from_secs(60));
        solver
            .part(Part::new(index, 2).unwrap())
            .count_part()
            .unwrap()
    });
    assert_eq!(PartResult::merge(&results).unwrap(), 334_955_678_155_014);
}

#[test]
fn a_strip_with_rows_to_spare_is_sampled() {
    let once_or_twice = between(1, 2);
    let rows = (0..399).map(|row| Vec::from_iter(row / 2..=row / 2 + row % 2));
    let problem = matrix(&[(200, once_or_twice)], rows);
    let mut solver = problem.solver();
    let mut samples = solver.timeout(Duration::from_secs(60)).samples().unwrap();
    assert_eq!(problem.check(&samples.next().unwrap().unwrap()), Ok(()));
}

#[test]
fn equal_rows_are_searched_once() {
    // Links makes no sweep, and there are too many solutions to visit.
    const COPIES: usize = 30_000;
    let rows = [vec![0], vec![1], vec![2], vec![0, 1], vec![1, 2]];
    let problem = matrix(&[(3, ONCE)], rows.into_iter().cycle().take(5 * COPIES));
    let mut solver = problem.solver();
    let expected = (COPIES as u64).pow(3) + 2 * (COPIES as u64).pow(2);
    assert_eq!(count(&problem), expected.to_string());
    solver.engine(Engine::Links);
    assert_eq!(solver.count().unwrap().count, expected);
    assert!(
        solver
            .stats()
            .to_string()
            .contains("over 1e308, in 3 branches")
    );
}

#[test]
fn equal_columns_add_nothing_to_the_group() {
    let once = queens(13);
    let columns = [(4 * 13, ONCE), (8 * 13, ColumnKind::Secondary)];
    let problem = matrix(&columns, with_copies(&once, 2));
    let mut solver = problem.solver();
    assert_eq!(solver.count().unwrap().count, 73_712);
    assert!(
        solver.stats().to_string().contains("a group of order 8,"),
        "{}",
        solver.stats()
    );
}

#[test]
fn a_sweep_that_only_outruns_the_first_stage_is_dropped() {
    let problem =
        sudoku("1.34.67..4...8...378.....5.....6.....6...1...8...3.........8...6..9........34....");
    let mut solver = problem.solver();
    assert_eq!(solver.count().unwrap().count, 881_499);
    assert!(solver.stats().to_string().contains("shortcuts: none"));
}

#[test]
fn one_long_row_does_not_hide_a_narrow_sweep() {
    let pairs = (0..2000).map(|row| vec![row / 2]);
    let problem = matrix(&[(1000, ONCE)], pairs.chain([(0..1000).collect()]));
    let mut expected = Count::from(1);
    for _ in 0..1000 {
        expected += &expected.clone();
    }
    expected += 1;
    let mut solver = problem.solver();
    assert_eq!(solver.count().unwrap().count, expected);
    assert!(!solver.stats().to_string().contains("symmetry"));
}

#[test]
fn counts_go_past_128_bits() {
    assert_eq!(fibonacci(300).to_u128(), None);
    for length in [300, 10_000] {
        assert_eq!(count(&dominoes(2, length)), fibonacci(length).to_string());
    }
}

#[test]
fn a_subproblem_that_turns_out_too_wide_for_bits_stays_in_links() {
    let flexible = between(0, 2);
    let rows = std::iter::repeat_n(vec![0], 15_000).chain([(1..=70_000).collect()]);
    let problem = matrix(&[(1, ONCE), (70_000, flexible)], rows);
    assert_eq!(
        problem
            .solver()
            .enumerate(true)
            .limit(100)
            .count()
            .unwrap()
            .count,
        100
    );
}

#[test]
fn depth_costs_no_call_stack() {
    let problem = matrix(&[(200_000, ONCE)], (0..400_000).map(|row| vec![row / 2]));
    assert_eq!(problem.solver().first().unwrap().unwrap().len(), 200_000);
}

#[test]
fn a_long_forced_chain_leaves_its_end_to_bits() {
    // The chain takes its even rows. The last four columns then have five tilings.
    let chain = (0..20_000).map(|column| vec![column, column + 1]);
    let end = (20_000..20_004).map(|column| vec![column]);
    let dominoes = (20_000..20_003).map(|column| vec![column, column + 1]);
    let problem = matrix(&[(20_004, ONCE)], chain.chain(end).chain(dominoes));
    let mut solver = problem.solver();
    assert_eq!(solver.count().unwrap().count, 5);
    assert!(solver.stats().to_string().contains("engine: bits"));
    assert_eq!(problem.check(&solver.first().unwrap().unwrap()), Ok(()));
    for (row, forced, forbidden) in [(8, 5, 0), (9, 0, 5), (20_000, 3, 2)] {
        let rows = [RowId::new(row)];
        assert_eq!(
            solver.reset_rows().force(rows).count().unwrap().count,
            forced
        );
        assert_eq!(
            solver.reset_rows().forbid(rows).count().unwrap().count,
            forbidden
        );
    }
}

#[test]
fn restarts_place_many_queens_the_same_way_each_time() {
    let problem = queens(120);
    let first = problem.solver().first().unwrap().unwrap();
    assert_eq!(problem.check(&first), Ok(()));
    assert_eq!(
        problem.solver().engine(Engine::Auto).first().unwrap(),
        Some(first)
    );
}

#[test]
fn a_rota_with_too_few_staff_is_refuted_and_one_with_just_enough_is_not() {
    let staff = between(0, 6);
    for shifts in [60, 61] {
        let rows = (0..10 * shifts).map(|row| vec![row / 10, shifts + row % 10]);
        let problem = matrix(&[(shifts, ONCE), (10, staff)], rows);
        assert_eq!(problem.solver().first().unwrap().is_some(), shifts == 60);
    }
}

#[test]
fn a_count_refutes_such_a_rota_too() {
    let staff = between(0, 6);
    // Days off leave too little symmetry to count by, but enough to go on looking for.
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..610).map(|row| vec![row / 10, 61 + row % 10]);
    let problem = matrix(
        &[(61, ONCE), (10, staff)],
        rows.filter(|_| rng.u8(..10) < 7),
    );
    assert_eq!(count(&problem), "0");
}

#[test]
fn swarms_agree_with_links_on_sparse_rows() {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..260).map(|_| rng.choose_multiple(0..84, 3));
    let problem = matrix(&[(84, ONCE)], rows);
    let mut solver = problem.solver();
    let total = solver
        .threads(NonZeroUsize::MIN)
        .enumerate(true)
        .count()
        .unwrap();
    assert!(
        solver.stats().to_string().contains("swarmed") && total.count > 0,
        "{total:?} {}",
        solver.stats()
    );
    let visited = solver.visit(|rows| {
        assert_eq!(problem.check(rows), Ok(()));
        ControlFlow::Continue(())
    });
    assert_eq!(visited.unwrap(), total);
    assert!(solver.stats().to_string().contains("swarmed"));
    assert_eq!(solver.engine(Engine::Links).count().unwrap(), total);
}

#[test]
fn samples_of_separate_components_are_solutions() {
    let problem = latin(5, 4);
    let samples: Vec<_> = problem
        .solver()
        .limit(20)
        .samples()
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(samples.iter().all(|rows| problem.check(rows).is_ok()));
    assert!(samples.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn estimates_are_unbiased() {
    for (problem, known) in [(queens(13), 73_712.0), (dominoes(8, 8), 12_988_816.0)] {
        // With no time, each estimate is two probes, and so depends on its seed alone.
        let estimate = |seed| {
            problem
                .solver()
                .seed(seed)
                .estimate(Duration::ZERO)
                .unwrap()
                .solutions
                .mean
        };
        let means: Vec<f64> = (0..3000).map(estimate).collect();
        let mean = means.iter().sum::<f64>() / 3000.0;
        let error = (means
            .iter()
            .map(|other| (other - mean).powi(2))
            .sum::<f64>())
        .sqrt()
            / 3000.0;
        assert!(
            (mean - known).abs() < 4.0 * error && error < known / 8.0,
            "{mean} and {error}"
        );
    }
}

#[test]
fn small_solves_allocate_nothing() {
    let problem = queens(8);
    let mut solver = problem.solver();
    solver.threads(NonZeroUsize::MIN).limit(2);
    let mut solve_all = || {
        for row in (0..64).map(RowId::new) {
            assert_eq!(solver.reset_rows().force([row]).count().unwrap().count, 2);
            assert_eq!(
                solver.visit(|_| ControlFlow::Continue(())).unwrap().count,
                2
            );
        }
    };
    solve_all();
    assert_eq!(allocation_counter::measure(solve_all).count_total, 0);
}
