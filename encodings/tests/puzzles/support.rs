//! Checks that apply to every puzzle.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use pavane::{RowId, Solver};
use pavane_encodings::{Encoding, Grid, Ink};
use quickcheck::Gen;
use serde_json::Value;

pub fn count(puzzle: &dyn Encoding) -> u64 {
    puzzle.solver().count().unwrap().count.to_u64().unwrap()
}

pub fn distinct(puzzle: &dyn Encoding) -> u64 {
    puzzle
        .solver()
        .distinct(puzzle.symmetries())
        .count()
        .unwrap()
        .count
        .to_u64()
        .unwrap()
}

pub fn first(puzzle: &dyn Encoding) -> Option<Grid> {
    puzzle
        .solver()
        .first()
        .unwrap()
        .map(|solution| puzzle.grid(&solution))
}

fn solutions(mut solver: Solver) -> BTreeSet<Vec<RowId>> {
    let mut found = BTreeSet::new();
    let visit = |rows: &[RowId]| {
        assert!(found.insert(rows.to_vec()));
        ControlFlow::Continue(())
    };
    solver.visit(visit).unwrap();
    found
}

/// Every solution, after checking that the model and the plain matrix have the same ones, that
/// they decode alike, that damaged ones do not decode, and that the symmetries map them to each other.
pub fn grids(puzzle: &dyn Encoding) -> BTreeSet<Grid> {
    let found = solutions(puzzle.solver());
    let matrix = puzzle.matrix().unwrap();
    let (mut grids, mut mapped) = (BTreeSet::new(), BTreeSet::new());
    for solution in &found {
        let (grid, rows) = (
            puzzle.grid(solution),
            puzzle.matrix_rows(solution).unwrap().into_owned(),
        );
        let backward: Vec<RowId> = rows.iter().rev().copied().collect();
        assert_eq!(puzzle.decode(&backward).unwrap(), grid);
        for at in 0..rows.len() {
            let mut damaged = rows.clone();
            damaged[at] = RowId::new(rows[at].get() + 1 + grids.len() as u32 % 7);
            assert_eq!(
                puzzle.decode(&damaged).is_ok(),
                matrix.check(&damaged).is_ok()
            );
        }
        assert!(grids.insert(grid));
        mapped.insert(rows);
    }
    assert_eq!(mapped, solutions(matrix.solver()));
    assert_eq!(count(puzzle), found.len() as u64);
    assert!(puzzle.obstacle().is_none() || found.is_empty());
    for symmetry in puzzle.symmetries() {
        for solution in &found {
            let mut image: Vec<RowId> = solution.iter().map(|row| symmetry[row.index()]).collect();
            image.sort_unstable();
            assert!(found.contains(&image));
        }
    }
    grids
}

pub fn text(puzzle: &dyn Encoding, grid: &Grid, ink: Ink) -> String {
    let mut out = Vec::new();
    puzzle.write_text(grid, ink, &mut out);
    String::from_utf8(out).unwrap()
}

pub fn json(puzzle: &dyn Encoding, grid: &Grid) -> Value {
    let mut out = Vec::new();
    puzzle.write_json(grid, &mut out);
    serde_json::from_slice(&out).unwrap()
}

/// The default options, changed.
pub fn with<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut options = T::default();
    change(&mut options);
    options
}

pub fn refusal<T>(result: Result<T, impl ToString>) -> String {
    result.err().expect("should be refused").to_string()
}

/// The same text as other editors and systems save it.
pub fn resaved(text: &str) -> [String; 8] {
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\n\u{200b}"),
        text.replace("...", "…"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n"),
        text.trim_end_matches('\n').to_owned(),
        format!("\nMy favourite one\n\n{text}\n\n"),
    ]
}

/// Seeded choices.
pub struct Dice(Gen);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Gen::from_size_and_seed(10, seed))
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.0.choose(choices).unwrap().clone()
    }

    /// A drawing that has at least one `#`.
    pub fn drawing(&mut self, rows: usize, columns: usize, marks: &[char]) -> String {
        loop {
            let mut row = |_| {
                (0..columns)
                    .map(|_| self.pick(marks))
                    .chain(['\n'])
                    .collect::<String>()
            };
            let drawing: String = (0..rows).map(&mut row).collect();
            if drawing.contains('#') {
                return drawing;
            }
        }
    }
}
