//! A word square with colors. Each cell is a secondary column whose color is its letter, so the
//! word across and the word down must agree on it.

use std::error::Error;

use pavane::Problem;

const SIDE: usize = 4;

const WORDS: [&str; 12] = [
    "aloe", "area", "bake", "care", "cork", "echo", "iron", "knee", "lack", "limb", "lime", "mere",
];

#[derive(Debug, PartialEq, Eq, Hash)]
enum Column {
    Across(usize),
    Down(usize),
    Cell(usize, usize),
    /// Secondary and without a color, so that no word is used twice.
    Word(&'static str),
}

fn main() -> Result<(), Box<dyn Error>> {
    use Column::{Across, Cell, Down, Word};

    let mut builder = Problem::builder();
    builder
        .primary((0..SIDE).map(Across))
        .primary((0..SIDE).map(Down));
    builder.secondary((0..SIDE * SIDE).map(|cell| Cell(cell / SIDE, cell % SIDE)));
    builder.secondary(WORDS.map(Word));
    for line in 0..SIDE {
        for word in WORDS {
            let mut across = builder.row([Across(line), Word(word)]).name(word);
            for (place, letter) in word.chars().enumerate() {
                across = across.color(Cell(line, place), letter);
            }
            let mut down = builder.row([Down(line), Word(word)]);
            for (place, letter) in word.chars().enumerate() {
                down = down.color(Cell(place, line), letter);
            }
        }
    }
    let problem = builder.build()?;

    // A solution's rows ascend, and only the words across have names.
    let square = problem
        .solver()
        .first()?
        .ok_or("these words make no square")?;
    for word in square.iter().filter_map(|&row| problem.row(row).name()) {
        println!("{word}");
    }
    Ok(())
}
