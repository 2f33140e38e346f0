use std::collections::BTreeSet;

use pavane_encodings::{Encoding, Grid, Regions, SudokuFile, SudokuOptions};

use crate::support::{count, distinct, first, grids, refusal, resaved, with};

const JIGSAW: &str = "aaab\nabbb\ncccd\ncddd\n";

fn empty(side: usize, options: &SudokuOptions) -> SudokuFile {
    SudokuFile::read(&".".repeat(side * side), options).unwrap()
}

fn boxes(shape: &str) -> SudokuOptions {
    with(|it: &mut SudokuOptions| it.box_shape = Some(shape.parse().unwrap()))
}

fn jigsaw(regions: &str) -> SudokuOptions {
    with(|it: &mut SudokuOptions| it.regions = Some(Regions::read(regions).unwrap()))
}

/// Whether each row, column and region holds every value.
fn obeys(grid: &Grid, region: impl Fn(usize, usize) -> usize) -> bool {
    let side = grid.cells.len().isqrt();
    let houses: [&dyn Fn(usize, usize) -> usize; 3] = [&|row, _| row, &|_, column| column, &region];
    houses.iter().all(|house| {
        let pairs: BTreeSet<_> = (0..side * side)
            .map(|at| (house(at / side, at % side), grid.cells[at]))
            .collect();
        pairs.len() == side * side
            && pairs
                .iter()
                .all(|&(_, value)| (1..=side as u32).contains(&value))
    })
}

#[test]
fn variants_are_the_latin_squares_that_obey_them() {
    let all = |options: &SudokuOptions| grids(&empty(4, options).puzzle(0).unwrap());
    let latin = all(&boxes("1x4"));
    assert_eq!(latin.len(), 576);
    assert!(latin.iter().all(|grid| obeys(grid, |row, _| row)));
    let those = |keep: &dyn Fn(&Grid) -> bool| {
        latin
            .iter()
            .filter(|grid| keep(grid))
            .cloned()
            .collect::<BTreeSet<_>>()
    };

    let boxed = |grid: &Grid| obeys(grid, |row, column| row / 2 * 2 + column / 2);
    assert_eq!(all(&Default::default()), those(&boxed));
    assert_eq!(those(&boxed).len(), 288);

    let differ =
        |grid: &Grid, cells: [usize; 4]| BTreeSet::from(cells.map(|at| grid.cells[at])).len() == 4;
    let crossed =
        those(&|grid| boxed(grid) && differ(grid, [0, 5, 10, 15]) && differ(grid, [3, 6, 9, 12]));
    assert_eq!(
        all(&with(|it: &mut SudokuOptions| it.diagonal = true)),
        crossed
    );

    let cut = those(&|grid| {
        obeys(grid, |row, column| {
            JIGSAW.as_bytes()[row * 5 + column].into()
        })
    });
    assert!(!cut.is_empty());
    assert_eq!(all(&jigsaw(JIGSAW)), cut);
}

#[test]
fn rectangular_boxes() {
    for (rows, columns, options) in [
        (2, 3, Default::default()),
        (3, 2, boxes("3x2")),
        (3, 4, Default::default()),
        (4, 4, Default::default()),
    ] {
        let grid = first(&empty(rows * columns, &options).puzzle(0).unwrap()).unwrap();
        assert!(obeys(&grid, |row, column| row / rows * 10 + column / columns));
    }
}

#[test]
fn givens_stay() {
    let file = SudokuFile::read(
        include_str!("../../../examples/puzzles/sudoku.txt"),
        &Default::default(),
    )
    .unwrap();
    let sudoku = file.puzzle(0).unwrap();
    let grids = Vec::from_iter(grids(&sudoku));
    let [grid] = &grids[..] else {
        panic!("{} solutions", grids.len())
    };
    assert!(obeys(grid, |row, column| row / 3 * 3 + column / 3));
    assert!(
        sudoku
            .forced()
            .iter()
            .all(|row| grid.cells[row.index() / 9] == row.get() % 9 + 1)
    );
}

#[test]
fn clashing_givens_are_named() {
    let diagonal = with(|it: &mut SudokuOptions| it.diagonal = true);
    for (text, clash) in [
        (
            "....2..2........",
            "\"2\" stands twice in row 2, at r2c1 and r2c4",
        ),
        (
            "..3...........3.",
            "\"3\" stands twice in column 3, at r1c3 and r4c3",
        ),
        (
            "........4....4..",
            "\"4\" stands twice in box 3, at r3c1 and r4c2",
        ),
        (
            "...1........1...",
            "\"1\" stands twice in diagonal 2, at r1c4 and r4c1",
        ),
    ] {
        let file = SudokuFile::read(text, &diagonal).unwrap();
        let sudoku = file.puzzle(0).unwrap();
        assert_eq!(
            sudoku.obstacle().unwrap().to_string(),
            format!("the given {clash}")
        );
        assert!(grids(&sudoku).is_empty());
    }
}

#[test]
fn symmetries_keep_regions_and_givens() {
    let order = |text: &str, options| {
        SudokuFile::read(text, &options)
            .unwrap()
            .puzzle(0)
            .unwrap()
            .symmetries()
            .len()
    };
    assert_eq!(order(&".".repeat(16), Default::default()), 8);
    assert_eq!(order(&".".repeat(36), Default::default()), 4);
    assert_eq!(order(&".".repeat(16), jigsaw(JIGSAW)), 2);
    assert_eq!(order("1..............2", Default::default()), 2);

    let file = empty(4, &Default::default());
    let sudoku = file.puzzle(0).unwrap();
    let turn = |cells: &Vec<u32>, flip: bool| {
        (0..16)
            .map(|at| cells[at % 4 * 4 + if flip { at / 4 } else { 3 - at / 4 }])
            .collect()
    };
    let least = |grid: Grid| {
        (0..8)
            .scan(grid.cells, |cells, step| {
                Some(std::mem::replace(cells, turn(cells, step == 3)))
            })
            .min()
    };
    let classes: BTreeSet<_> = grids(&sudoku).into_iter().map(least).collect();
    assert_eq!(
        (count(&sudoku), distinct(&sudoku)),
        (288, classes.len() as u64)
    );
}

#[test]
fn region_files() {
    let rows = |regions: &str| {
        empty(4, &jigsaw(regions))
            .model()
            .rows()
            .map(|row| row.columns().to_vec())
            .collect::<Vec<_>>()
    };
    let retyped = [
        "AAAbabbbcccdcddd",
        "1 1 1 10\n1 10 10 10\n2 2 2 3\n2 3 3 3",
        "0,0,0,1\n0,1,1,1\n2,2,2,3\n2,3,3,3",
    ];
    for text in resaved(JIGSAW).iter().map(String::as_str).chain(retyped) {
        assert_eq!(rows(text), rows(JIGSAW), "{text:?}");
    }
    assert_eq!(
        refusal(Regions::read("aaab\nacbb\nccd\ncddd")),
        "line 3: 3 cells, but 4 are expected"
    );
    assert_eq!(
        refusal(Regions::read("aaab\naabb\nccdb\ncddd")),
        "line 1: region \"A\" has 5 cells, but 4 are expected"
    );
    let mut both = jigsaw(JIGSAW);
    both.box_shape = "2x3".parse().ok();
    assert_eq!(
        refusal(SudokuFile::read("", &both)),
        "the boxes are for a Sudoku of side 6, but the regions for side 4"
    );
}
