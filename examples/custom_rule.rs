//! A custom rule: queens of which no three stand on one straight line, whatever its slope.
//! The matrix would need a column for each such line; the rule finds them as it goes.

use std::error::Error;

use pavane::{Effects, Problem, RowId, Rule};

const SIDE: i32 = 9;

/// The rank and file of a row's queen.
fn square(row: RowId) -> (i32, i32) {
    let number = row.get() as i32;
    (number / SIDE, number % SIDE)
}

fn in_line(rows: [RowId; 3]) -> bool {
    let [a, b, c] = rows.map(square);
    (b.0 - a.0) * (c.1 - a.1) == (b.1 - a.1) * (c.0 - a.0)
}

#[derive(Clone, Default)]
struct NoThreeInLine {
    placed: Vec<RowId>,
}

impl Rule for NoThreeInLine {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        for &earlier in &self.placed {
            for third in (0..SIDE * SIDE).map(|number| RowId::new(number as u32)) {
                if third != row && third != earlier && in_line([earlier, row, third]) {
                    effects.forbid(third);
                }
            }
        }
        self.placed.push(row);
    }

    fn undo(&mut self, _: RowId) {
        self.placed.pop();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Problem::builder();
    builder.primary((0..SIDE).flat_map(|line| [("rank", line), ("file", line)]));
    builder.secondary((0..2 * SIDE).flat_map(|line| [("falling", line), ("rising", line)]));
    for rank in 0..SIDE {
        for file in 0..SIDE {
            let (falling, rising) = (rank + file, SIDE + rank - file);
            builder.row([
                ("rank", rank),
                ("file", file),
                ("falling", falling),
                ("rising", rising),
            ]);
        }
    }
    let problem = builder.build()?;

    let all = problem.solver().count()?.count;
    let kept = problem
        .solver()
        .rule(NoThreeInLine::default())
        .count()?
        .count;
    println!("{kept} of the {all} placements of {SIDE} queens have no three in line");
    Ok(())
}
