//! Every puzzle, checked against its own rules and against published counts.

mod boards;
mod drawing;
mod knight;
mod pack;
mod queens;
mod sudoku;
mod sudoku_files;
mod support;
