#![no_main]

use pavane_encodings::{Regions, SudokuFile, SudokuOptions};
use pavane_fuzz::puzzles::{accepted, solve_and_draw};

// The puzzles, then after each `~` the symbols, the box, the regions and the diagonals.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let field = |index| text.split('~').nth(index).filter(|field| !field.is_empty());
    let mut options = SudokuOptions::default();
    options.symbols = field(1).and_then(|symbols| accepted(symbols.parse()));
    options.box_shape = field(2).and_then(|shape| accepted(shape.parse()));
    options.regions = field(3).and_then(|regions| accepted(Regions::read(regions)));
    options.diagonal = field(4).is_some();
    if let Some(file) = accepted(SudokuFile::read(field(0).unwrap_or(""), &options)) {
        let puzzles = Vec::from_iter(file.puzzles().filter_map(accepted));
        puzzles.first().inspect(|&puzzle| solve_and_draw(puzzle));
    }
});
