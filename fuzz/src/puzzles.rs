//! What must hold of any puzzle that was read.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::time::Duration;

use pavane::SearchError;
use pavane_encodings::{Encoding, Ink, write_svg};

/// Long enough for most small puzzles, without stalling the fuzzer on the rest.
const PATIENCE: Duration = Duration::from_millis(5);

/// The value, or else nothing but a message that a terminal will not obey.
pub fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    outcome.inspect_err(assert_harmless).ok()
}

fn assert_harmless(text: &impl Display) {
    let text = text.to_string();
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}

/// If a solution comes quickly, it passes the checker and is drawn well formed in every way.
pub fn solve_and_draw(puzzle: &impl Encoding) {
    let obstacle = puzzle.obstacle().inspect(assert_harmless);
    let mut solver = puzzle.solver();
    let solution = match solver.threads(NonZeroUsize::MIN).timeout(PATIENCE).first() {
        Ok(None) | Err(SearchError::TimedOut) => return,
        outcome => outcome.unwrap().unwrap(),
    };
    assert!(obstacle.is_none(), "{obstacle:?}");
    let grid = puzzle.grid(&solution);
    let rows = puzzle.matrix_rows(&solution).unwrap();
    assert_eq!(puzzle.decode(&rows).unwrap(), grid);

    let (mut text, mut json, mut svg) = (Vec::new(), Vec::new(), Vec::new());
    puzzle.write_text(&grid, Ink::Plain, &mut text);
    assert_harmless(&str::from_utf8(&text).unwrap());
    puzzle.write_json(&grid, &mut json);
    serde_json::from_slice::<serde_json::Value>(&json).unwrap();
    write_svg(&[puzzle.picture(&grid)], &mut svg).unwrap();
    roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).unwrap();
}
