//! What the fuzz targets share.

pub mod puzzles;

use pavane::{Format, Problem, RowId, WriteError};

/// Larger problems are only read: writing 100 million columns would stall the fuzzer.
const WRITTEN_COLUMNS: usize = 1000;

/// Brute force tries every set of this many rows.
const TRIED_ROWS: usize = 8;

/// Every solution among the first rows, in a fixed order, by trying each set with the checker.
pub fn brute_force(problem: &Problem) -> Vec<Vec<RowId>> {
    let rows = problem.row_count().min(TRIED_ROWS) as u32;
    let subset = |bits: u32| {
        (0..rows)
            .filter(move |row| bits >> row & 1 == 1)
            .map(RowId::new)
    };
    let subsets = (0..1 << rows).map(|bits| Vec::from_iter(subset(bits)));
    let mut solutions = Vec::from_iter(subsets.filter(|rows| problem.check(rows).is_ok()));
    solutions.sort();
    solutions
}

/// A text is either refused with a harmless message, or keeps its meaning through both formats.
pub fn read_and_rewrite(format: Format, text: &[u8]) {
    let problem = match format.read(text) {
        Ok(problem) => problem,
        Err(error) => return assert!(!error.cause().contains(char::is_control), "{error:?}"),
    };
    let solutions = brute_force(&problem);
    assert!(solutions.is_empty() || problem.obstacle(&[], &[]).is_none());
    if problem.column_count() > WRITTEN_COLUMNS {
        return;
    }
    for format in [Format::Json, Format::Dlx] {
        let mut text = Vec::new();
        match format.write(&problem, &mut text) {
            Ok(()) => {}
            Err(WriteError::Io(error)) => panic!("{error}"),
            Err(_) => continue,
        }
        let again = Format::detect(None, &text).read(&text).unwrap();
        let costs = |problem: &Problem| Vec::from_iter(problem.rows().map(|row| row.cost()));
        assert_eq!(costs(&again), costs(&problem));
        assert_eq!(brute_force(&again), solutions);
    }
}
