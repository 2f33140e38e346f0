#![no_main]

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use pavane::{
    Bounds, ColumnKind, Cost, Draft, Engine, Entry, Part, PartResult, Problem, RowId, Solver,
    Violation,
};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Links, Engine::Bits, Engine::Portable];
/// A matrix that needs more checks than this is skipped.
const MOST_CHECKS: usize = 4000;

type Solutions = Vec<Vec<RowId>>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = compare(&mut Unstructured::new(bytes));
});

fn compare(input: &mut Unstructured) -> Result<()> {
    let [seed, threads, memory, parts, limit, choices] = input.arbitrary::<[u8; 6]>()?;
    let picks: [u8; 4] = input.arbitrary()?;
    let problem = matrix(input)?;
    let Some(mut expected) = every_solution(&problem) else {
        return Ok(());
    };
    let pick = |picks: &[u8]| {
        let rows = picks.iter().map(|&pick| RowId::new(u32::from(!pick)));
        Vec::from_iter(rows.filter(|row| row.index() < problem.row_count()))
    };
    let (forced, forbidden) = (pick(&picks[..2]), pick(&picks[2..]));
    expected.retain(|rows| {
        forced.iter().all(|row| rows.contains(row))
            && !forbidden.iter().any(|row| rows.contains(row))
    });
    assert!(expected.is_empty() || problem.obstacle(&forced, &forbidden).is_none());

    let threads = NonZeroUsize::MIN.saturating_add(usize::from(threads.saturating_sub(253)));
    let solver = |engine| {
        let mut solver = problem.solver();
        solver.engine(engine).threads(threads).seed(seed.into());
        solver.force(forced.clone()).forbid(forbidden.clone());
        solver.memory(u64::from(memory) * 32);
        solver
    };
    for engine in ENGINES {
        check_whole(&mut solver(engine), &expected, limit.into());
    }
    let nth_solver = |index: u32| solver(ENGINES[(index + u32::from(choices)) as usize % 4]);
    check_parts(nth_solver, &expected, u32::from(parts % 4) + 1);
    let (most, fewest_rows) = (usize::from(limit % 5) + 1, choices & 4 != 0);
    check_best(&mut nth_solver(0), &problem, &expected, most, fewest_rows);
    Ok(())
}

/// Columns come in rings, and some rows are repeated around them, which makes symmetries likely.
fn matrix(input: &mut Unstructured) -> Result<Problem> {
    let mut draft = Draft::new();
    let colors = [None, Some(draft.color("a")), Some(draft.color("b"))];
    let turns = input.int_in_range(1..=4)?;
    let mut columns = Vec::new();
    for _ in 0..input.int_in_range(1..=16 / turns)? {
        let [kind, min, slack] = input.arbitrary::<[u8; 3]>()?.map(u32::from);
        let kind = match kind % 4 {
            0 | 1 => ColumnKind::ONCE,
            2 => ColumnKind::Secondary,
            _ => ColumnKind::Primary(Bounds {
                min: min % 4,
                max: (slack % 4 < 3).then_some(min % 4 + slack % 4),
            }),
        };
        for _ in 0..turns {
            columns.push((draft.column(kind).unwrap(), kind));
        }
    }
    for _ in 0..40 / turns {
        if input.is_empty() {
            break;
        }
        let [shape, cost] = input.arbitrary::<[u8; 2]>()?;
        let cells = input.bytes(usize::from(shape % 5).min(input.len()))?;
        for turn in 0..if shape < 200 { turns } else { 1 } {
            let mut entries = Vec::from_iter(cells.iter().map(|&cell| {
                let at = usize::from(cell % 16) % columns.len();
                let (column, kind) = columns[at - at % turns + (at + turn) % turns];
                let color = colors[usize::from(cell / 16 % 3)];
                let color = color.filter(|_| kind == ColumnKind::Secondary);
                Entry { column, color }
            }));
            entries.sort_by_key(|entry| entry.column);
            entries.dedup_by_key(|entry| entry.column);
            let row = draft.row(entries).unwrap();
            let cost = format!("{}e{}", cost as i8 / 4, i32::from(cost % 4) * 2 - 2);
            draft.set_cost(row, cost.parse().unwrap());
        }
    }
    Ok(draft.build())
}

/// Grows every set of rows that the checker finds no worse than incomplete.
fn every_solution(problem: &Problem) -> Option<Solutions> {
    let (mut open, mut solutions) = (vec![Vec::new()], Vec::new());
    for _ in 0..MOST_CHECKS {
        let Some(rows) = open.pop() else {
            solutions.sort();
            return Some(solutions);
        };
        match problem.check(&rows) {
            Ok(()) => solutions.push(rows.clone()),
            Err(Violation::Uncovered { .. } | Violation::TooSeldom { .. }) => {}
            Err(_) => continue,
        }
        let later = rows.last().map_or(0, |row| row.get() + 1)..problem.row_count() as u32;
        open.extend(later.map(|row| [&rows[..], &[RowId::new(row)]].concat()));
    }
    None
}

fn visited(solver: &mut Solver) -> Solutions {
    let found = Mutex::new(Vec::new());
    let visitor = |rows: &[RowId]| {
        found.lock().unwrap().push(rows.to_vec());
        ControlFlow::Continue(())
    };
    solver.visit_parallel(|| visitor).unwrap();
    let mut found = found.into_inner().unwrap();
    found.sort();
    found
}

fn check_whole(solver: &mut Solver, expected: &Solutions, limit: u64) {
    let count = expected.len() as u64;
    assert_eq!(solver.count().unwrap().count, count);
    assert_eq!(solver.enumerate(true).count().unwrap().count, count);
    assert_eq!(&visited(solver.enumerate(false)), expected);
    match solver.first().unwrap() {
        Some(first) => assert!(expected.contains(&first.to_vec())),
        None => assert_eq!(count, 0),
    }
    let total = solver.limit(limit).count().unwrap();
    assert_eq!(total.count, count.min(limit));
    assert_eq!(total.complete, count < limit);
}

fn check_parts<'p>(solver: impl Fn(u32) -> Solver<'p>, expected: &Solutions, parts: u32) {
    let (mut results, mut found) = (Vec::new(), Vec::new());
    for index in 0..parts {
        let mut solver = solver(index);
        solver.part(Part::new(index, parts).unwrap());
        results.push(solver.count_part().unwrap());
        found.extend(visited(&mut solver));
    }
    found.sort();
    assert_eq!(&found, expected);
    assert_eq!(PartResult::merge(&results).unwrap(), expected.len() as u64);
}

fn check_best(solver: &mut Solver, problem: &Problem, all: &Solutions, most: usize, fewest: bool) {
    let fewest = fewest || !problem.has_costs();
    let cost = |rows: &[RowId]| match fewest {
        true => Cost::from(rows.len() as i64),
        false => rows.iter().fold(Cost::ZERO, |sum, &row| {
            sum.checked_add(problem.row(row).cost()).unwrap()
        }),
    };
    let mut least = Vec::from_iter(all.iter().map(|rows| cost(rows)));
    least.sort();
    least.truncate(most);

    let best = solver
        .fewest_rows(fewest)
        .limit(most as u64)
        .best()
        .unwrap();
    assert!(best.stopped.is_none());
    for (at, (rows, claimed)) in best.solutions.iter().enumerate() {
        assert!(all.contains(&rows.to_vec()) && cost(rows) == *claimed);
        assert!(best.solutions[..at].iter().all(|other| other.0 != *rows));
    }
    let costs = Vec::from_iter(best.solutions.iter().map(|(_, cost)| *cost));
    assert_eq!(costs, least);
    assert!(least.is_empty() || best.bound == Some(least[0]));
}
