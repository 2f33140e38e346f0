use pavane::RowId;
use pavane_encodings::{Encoding, Grid, Obstacle, Queens, QueensOptions};

use crate::support::{count, distinct, first, grids, refusal, with};

fn queens(n: usize, toroidal: bool, placed: &[&str]) -> Queens {
    let placed = placed
        .iter()
        .map(|square| square.parse().unwrap())
        .collect();
    Queens::new(
        n,
        &with(|it: &mut QueensOptions| {
            it.toroidal = toroidal;
            it.placed = placed;
        }),
    )
    .unwrap()
}

fn assert_peaceful(grid: &Grid, n: usize, toroidal: bool) {
    let queens: Vec<_> = (0..n * n)
        .filter(|&at| grid.cells[at] == 1)
        .map(|at| (at / n, at % n))
        .collect();
    assert_eq!(queens.len(), n);
    for (index, a) in queens.iter().enumerate() {
        for b in &queens[..index] {
            let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            assert!(
                down != 0 && across != 0 && down != across && !(toroidal && down + across == n)
            );
        }
    }
}

#[test]
fn published_counts() {
    let all = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];
    let classes = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341];
    let toroidal = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88];
    for n in 1..=all.len() {
        let plain = queens(n, false, &[]);
        assert_eq!(
            (count(&plain), distinct(&plain)),
            (all[n - 1], classes[n - 1]),
            "{n}"
        );
        assert_eq!(count(&queens(n, true, &[])), toroidal[n - 1], "{n}");
    }
}

#[test]
fn no_queen_attacks_another() {
    for (n, toroidal) in (1..=8).flat_map(|n| [(n, false), (n, true)]) {
        grids(&queens(n, toroidal, &[]))
            .iter()
            .for_each(|grid| assert_peaceful(grid, n, toroidal));
    }
    assert_peaceful(&first(&queens(100, false, &[])).unwrap(), 100, false);
}

#[test]
fn placed_queens_stay() {
    let mut expected = grids(&queens(8, false, &[]));
    expected.retain(|grid| grid.cells[7 * 8 + 1] == 1 && grid.cells[6 * 8 + 4] == 1);
    assert!(!expected.is_empty());
    assert_eq!(grids(&queens(8, false, &["b1", "E2", "b1"])), expected);

    let other = queens(4, false, &["c1"]).solver().first().unwrap().unwrap();
    assert_eq!(
        refusal(queens(4, false, &["b1"]).decode(&other)),
        "row 13 is missing, though the puzzle gives it"
    );
    assert!(
        queens(4, false, &[])
            .decode(&[RowId::new(u32::MAX)])
            .is_err()
    );
}

#[test]
fn symmetries_keep_placed_queens() {
    for (square, order) in [("c3", 8), ("a1", 2), ("b1", 1)] {
        assert_eq!(queens(5, false, &[square]).symmetries().len(), order);
    }
}

#[test]
fn obstacles_and_refusals() {
    let attack = queens(8, false, &["a1", "c3"]).obstacle().unwrap();
    assert_eq!(
        attack.to_string(),
        "the queens on c3 and a1 attack each other"
    );
    assert_eq!(queens(30, true, &[]).obstacle(), Some(Obstacle::Polya));
    let off_board = with(|it: &mut QueensOptions| it.placed = vec!["i1".parse().unwrap()]);
    assert_eq!(
        refusal(Queens::new(8, &off_board)),
        "i1 is not a square of the board"
    );
    assert!(refusal(Queens::new(usize::MAX, &Default::default())).starts_with("too many queens"));
    assert_eq!(
        refusal(Queens::new(0, &Default::default())),
        "the board has no squares"
    );
}
