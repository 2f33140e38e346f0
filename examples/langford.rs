//! Langford pairs: arrange 1, 1, 2, 2, ..., n, n so that k numbers stand between the two ks.

use std::error::Error;

use pavane::Problem;

const PAIRS: usize = 7;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Column {
    Number(usize),
    Slot(usize),
}

fn main() -> Result<(), Box<dyn Error>> {
    use Column::{Number, Slot};

    let mut builder = Problem::builder();
    builder
        .primary((1..=PAIRS).map(Number))
        .primary((0..2 * PAIRS).map(Slot));
    let mut placements = Vec::new();
    for number in 1..=PAIRS {
        for (left, right) in (number + 1..2 * PAIRS).enumerate() {
            builder.row([Number(number), Slot(left), Slot(right)]);
            placements.push((number, left, right));
        }
    }
    let problem = builder.build()?;

    // The iterator is lazy: it searches only as far as the third solution.
    for solution in problem.solutions().take(3) {
        let mut slots = [0; 2 * PAIRS];
        for row in solution.iter() {
            let (number, left, right) = placements[row.index()];
            (slots[left], slots[right]) = (number, number);
        }
        println!("{slots:?}");
    }
    println!("{} in all", problem.solver().count()?.count);
    Ok(())
}
