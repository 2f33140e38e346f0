use pavane::PartResult;
use pavane_encodings::{Board, Encoding, Grid, Knight, KnightOptions, Leaper};

use crate::support::{Dice, count, distinct, first, grids, refusal, with};

fn options(closed: bool, start: &str, end: &str) -> KnightOptions {
    with(|it: &mut KnightOptions| {
        it.closed = closed;
        it.start = start.parse().ok();
        it.end = end.parse().ok();
    })
}

fn knight(size: &str, options: &KnightOptions) -> Knight {
    Knight::new(size.parse().unwrap(), options).unwrap()
}

/// The rules of a tour, with no matrix.
struct Referee<'b>(&'b Board, &'b KnightOptions);

impl Referee<'_> {
    fn is_move(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.0.square(a), self.0.square(b));
        Leaper::new(
            a.file.abs_diff(b.file) as u16,
            a.rank.abs_diff(b.rank) as u16,
        ) == Some(self.1.leaper)
    }

    fn has_right_ends(&self, tour: &[usize]) -> bool {
        let (start, end) = (tour[0], tour[tour.len() - 1]);
        self.1
            .start
            .is_none_or(|square| square == self.0.square(start))
            && self.1.end.is_none_or(|square| square == self.0.square(end))
            && (!self.1.closed || (tour.len() > 2 && self.is_move(start, end)))
    }

    fn assert_tour(&self, grid: &Grid) {
        let mut tour: Vec<usize> = self.0.cells().collect();
        tour.sort_by_key(|&square| grid.cells[square]);
        assert!(
            tour.iter()
                .zip(1..)
                .all(|(&square, number)| grid.cells[square] == number)
        );
        assert!(tour.windows(2).all(|pair| self.is_move(pair[0], pair[1])));
        assert!(self.has_right_ends(&tour));
    }

    fn numberings(&self, path: &mut Vec<usize>) -> usize {
        if path.len() == self.0.cells().count() {
            return self.has_right_ends(path).into();
        }
        let mut total = 0;
        for next in self.0.cells() {
            if !path.contains(&next) && path.last().is_none_or(|&last| self.is_move(last, next)) {
                path.push(next);
                total += self.numberings(path);
                path.pop();
            }
        }
        total
    }

    fn count(&self) -> usize {
        let numberings = self.numberings(&mut Vec::new());
        match (self.1.closed, self.1.start.is_some(), self.1.end.is_some()) {
            (true, false, false) => numberings / (2 * self.0.cells().count()),
            (true, false, true) | (true, true, false) => numberings / 2,
            _ => numberings,
        }
    }
}

#[test]
fn published_counts() {
    for (size, tours) in [
        ("6x5", 8),
        ("6x6", 9862),
        ("5x8", 44202),
        ("3x10", 16),
        ("3x12", 176),
        ("14x3", 1536),
        ("3x20", 1_448_416),
        ("5x10", 13_311_268),
    ] {
        assert_eq!(
            count(&knight(size, &options(true, "", ""))),
            tours,
            "{size}"
        );
    }
    for (size, tours) in [
        ("1x1", 1),
        ("5x5", 1728),
        ("3x4", 16),
        ("3x7", 104),
        ("3x8", 792),
        ("4x5", 164),
        ("5x4", 164),
    ] {
        assert_eq!(
            count(&knight(size, &options(false, "", ""))),
            tours,
            "{size}"
        );
    }
    for (start, tours) in [("a1", 304), ("c1", 56), ("b2", 56), ("c3", 64), ("b1", 0)] {
        assert_eq!(
            count(&knight("5x5", &options(false, start, ""))),
            tours,
            "{start}"
        );
    }
}

#[test]
fn layers_count_what_the_cache_does() {
    // Places are numbered by rows, so a path's ends are far apart on one board and near on the other.
    for (size, options) in [
        ("3x140", options(true, "", "")),
        ("140x3", options(true, "", "")),
        ("3x30", options(false, "", "")),
        ("4x14", options(false, "a1", "")),
        ("5x10", options(true, "a1", "b3")),
    ] {
        let knight = knight(size, &options);
        let mut solver = knight.solver();
        let layered = solver.count().unwrap().count;
        assert!(
            solver.stats().to_string().contains("layer by layer"),
            "{size}"
        );
        let cached = solver.count_part().unwrap();
        assert!(
            solver.stats().to_string().contains("hits in a sweep"),
            "{size}"
        );
        assert_eq!(PartResult::merge(&[cached]).unwrap(), layered, "{size}");
    }
}

#[test]
fn distinct_tours() {
    assert_eq!(distinct(&knight("6x6", &options(true, "", ""))), 1245);
    // No symmetry but the identity keeps an open tour's numbering.
    assert_eq!(distinct(&knight("5x5", &options(false, "", ""))), 1728 / 8);
    assert_eq!(distinct(&knight("5x5", &options(false, "a1", ""))), 304 / 2);
}

#[test]
fn both_models_give_the_same_tours() {
    for (size, options) in [
        ("4x5", options(false, "", "")),
        ("5x5", options(false, "a1", "e5")),
        ("3x8", options(false, "", "a1")),
    ] {
        let knight = knight(size, &options);
        let grids = grids(&knight);
        assert!(!grids.is_empty());
        grids
            .iter()
            .for_each(|grid| Referee(knight.board(), &options).assert_tour(grid));
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let mut dice = Dice::new(1);
    let mut toured = [0, 0];
    for _ in 0..1500 {
        let (rows, columns) = (dice.pick(&[1, 2, 3, 3, 3, 4]), dice.pick(&[1, 2, 3, 4, 4]));
        let board =
            Board::read(&dice.drawing(rows, columns, &['#', '#', '#', '#', '#', '#', '#', '.']))
                .unwrap();
        let squares: Vec<_> = board
            .cells()
            .flat_map(|cell| [None, None, Some(board.square(cell))])
            .collect();
        let leaper = dice
            .pick(&["1,2", "1,2", "0,1", "0,1", "1,1"])
            .parse()
            .unwrap();
        let (start, end) = (dice.pick(&squares), dice.pick(&squares));
        let options = with(|it: &mut KnightOptions| {
            it.closed = dice.pick(&[false, true]);
            it.start = start;
            it.end = end;
            it.leaper = leaper;
        });
        let grids = grids(&Knight::new(board.clone(), &options).unwrap());
        let referee = Referee(&board, &options);
        assert_eq!(grids.len(), referee.count(), "{board:?} {options:?}");
        grids.iter().for_each(|grid| referee.assert_tour(grid));
        toured[usize::from(options.closed)] += usize::from(!grids.is_empty());
    }
    assert!(toured.iter().all(|&boards| boards > 30), "{toured:?}");
}

#[test]
fn every_rectangle_has_a_tour_or_a_reason() {
    for (m, n) in (1..=12).flat_map(|m| (m..=12).map(move |n| (m, n))) {
        let has_closed = m * n % 2 == 0 && !matches!((m, n), (1 | 2 | 4, _) | (3, 4 | 6 | 8));
        let has_open = !matches!((m, n), (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4));
        for (closed, exists) in [(true, has_closed), (false, has_open)] {
            let options = options(closed, "", "");
            let knight = knight(&format!("{m}x{n}"), &options);
            assert_eq!(knight.obstacle().is_none(), exists, "{m}x{n}");
            let tour =
                first(&knight).inspect(|grid| Referee(knight.board(), &options).assert_tour(grid));
            assert_eq!(tour.is_some(), exists, "{m}x{n}");
        }
    }
}

#[test]
fn obstacles_name_their_cause() {
    for (size, options, cause) in [
        ("7x7", options(true, "", ""), "color parity"),
        ("4x30", options(true, "", ""), "Schwenk"),
        ("9x9", options(false, "a2", ""), "cannot start or end on a2"),
        (
            "8x8",
            options(false, "a1", "h8"),
            "start on a1 and end on h8",
        ),
        (
            "8x8",
            options(true, "a1", "a2"),
            "start on a1 and end on a2",
        ),
        ("4x9", options(false, "c2", ""), "c2 is on an inner one"),
        ("3x3", options(false, "", ""), "b2"),
    ] {
        let knight = knight(size, &options);
        assert_eq!(knight.model().row_count(), 0);
        let obstacle = knight.obstacle().unwrap().to_string();
        assert!(obstacle.contains(cause), "{obstacle}");
    }
}

#[test]
fn refusals() {
    let open = options(false, "", "");
    assert!(refusal(knight("100x100", &open).matrix()).starts_with("too many matrix entries"));
    assert_eq!(
        refusal(Knight::new("3x4x5".parse().unwrap(), &open)),
        "a tour needs a flat board"
    );
    assert_eq!(
        refusal(knight("5x5", &open).decode(&[])),
        "a tour of this board has 24 moves, not 0"
    );
    assert!("0,0".parse::<Leaper>().is_err());
}
