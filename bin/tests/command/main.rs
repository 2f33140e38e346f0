//! Runs the program as a user does.
#![cfg(unix)]

mod best;
mod docs;
mod known_faults;
mod long_runs;
mod matrices;
mod puzzles;
mod shell;
mod stopping;
mod sudoku;
mod usage;
