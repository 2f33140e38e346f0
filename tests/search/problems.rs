//! Families of problems.

use fastrand::Rng;
use pavane::{Bounds, ColumnId, ColumnKind, Draft, Entry, Problem};

pub const ONCE: ColumnKind = ColumnKind::Primary(Bounds::ONCE);

pub fn between(min: u32, max: u32) -> ColumnKind {
    let max = Some(max);
    ColumnKind::Primary(Bounds { min, max })
}

pub fn matrix(columns: &[(u32, ColumnKind)], rows: impl IntoIterator<Item = Vec<u32>>) -> Problem {
    let mut draft = Draft::new();
    for &(count, kind) in columns {
        draft.columns(count as usize, kind).unwrap();
    }
    for row in rows {
        draft.row(row.into_iter().map(ColumnId::new)).unwrap();
    }
    draft.build()
}

/// The rows of `problem`, with each column so many times.
pub fn with_copies(problem: &Problem, copies: u32) -> impl Iterator<Item = Vec<u32>> {
    let copy = move |column: &ColumnId| copies * column.get()..copies * (column.get() + 1);
    (problem.rows()).map(move |row| row.columns().iter().flat_map(copy).collect())
}

fn pairs(height: u32, width: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..height * width).map(move |cell| (cell / width, cell % width))
}

pub fn queens(n: u32) -> Problem {
    let rows = pairs(n, n).map(|(r, c)| vec![r, n + c, 2 * n + r + c, 5 * n + r - c]);
    matrix(&[(2 * n, ONCE), (4 * n, ColumnKind::Secondary)], rows)
}

pub fn dominoes(height: u32, width: u32) -> Problem {
    let cells = pairs(height, width).zip(0..);
    let across = cells
        .clone()
        .filter(|((_, c), _)| c + 1 < width)
        .map(|(_, cell)| vec![cell, cell + 1]);
    let down = cells
        .filter(|((r, _), _)| r + 1 < height)
        .map(|(_, cell)| vec![cell, cell + width]);
    matrix(&[(height * width, ONCE)], across.chain(down))
}

/// `copies` Latin squares that have nothing to do with each other.
pub fn latin(n: u32, copies: u32) -> Problem {
    let rows = pairs(copies, n).flat_map(|(copy, symbol)| {
        pairs(n, n).map(move |(r, c)| {
            [r * n + c, (n + r) * n + symbol, (2 * n + c) * n + symbol]
                .map(|column| column + copy * 3 * n * n)
                .to_vec()
        })
    });
    matrix(&[(copies * 3 * n * n, ONCE)], rows)
}

/// A 9 x 9 Sudoku, without the rows and columns that its clues settle.
pub fn sudoku(clues: &str) -> Problem {
    let row = |cell: u32, digit: u32| {
        let (r, c) = (cell / 9, cell % 9);
        let block = r / 3 * 3 + c / 3;
        [
            9 * block + digit,
            81 + 9 * c + digit,
            162 + cell,
            243 + 9 * r + digit,
        ]
    };
    let clues = (0..).zip(clues.chars());
    let settled: Vec<_> = clues
        .filter_map(|(cell, clue)| Some(row(cell, clue.to_digit(10)? - 1)))
        .flatten()
        .collect();
    let open: Vec<_> = (0..324)
        .filter(|column| !settled.contains(column))
        .collect();
    let rows = pairs(81, 9).filter_map(|(cell, digit)| {
        let place = |column| Some(open.binary_search(&column).ok()? as u32);
        row(cell, digit).into_iter().map(place).collect()
    });
    matrix(&[(open.len() as u32, ONCE)], rows)
}

/// Eight slots, each of which takes one of many rows that paint shared cells. Some rows leave a
/// cell uncolored, and some draw on a bounded stock.
pub fn painting(seed: u64, rows_per_slot: u32) -> Problem {
    let (mut rng, mut draft) = (Rng::with_seed(seed), Draft::new());
    let colors: Vec<_> = (0..9)
        .map(|color| draft.color(&color.to_string()))
        .collect();
    draft.columns(8, ONCE).unwrap();
    draft.columns(10, ColumnKind::Secondary).unwrap();
    let has_stock = seed.is_multiple_of(2);
    let stock = has_stock.then(|| draft.column(between(2, 4)).unwrap());
    for slot in 0..8 {
        for _ in 0..rows_per_slot {
            let mut row = vec![Entry::from(ColumnId::new(slot))];
            for cell in [0, 1, 3].map(|step| 8 + (slot + step) % 10) {
                let color = (rng.u8(..12) > 0).then(|| colors[rng.usize(..colors.len())]);
                row.push(Entry {
                    column: ColumnId::new(cell),
                    color,
                });
            }
            row.extend(stock.filter(|_| rng.bool()).map(Entry::from));
            draft.row(row).unwrap();
        }
    }
    draft.build()
}
