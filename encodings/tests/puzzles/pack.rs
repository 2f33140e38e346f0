use std::collections::{BTreeMap, BTreeSet};

use pavane_encodings::{Board, Copies, Encoding, Pack, PackOptions, Pieces};
use serde_json::json;

use crate::support::{Dice, count, distinct, first, grids, json, refusal, resaved, with};

fn once() -> PackOptions {
    PackOptions::default()
}

fn any() -> PackOptions {
    with(|it: &mut PackOptions| it.copies = Copies::Any)
}

pub fn pack(board: &str, pieces: &str, options: &PackOptions) -> Pack {
    let board = board.parse().or_else(|_| Board::read(board));
    let pieces = Pieces::built_in(pieces).or_else(|_| Pieces::read(pieces));
    Pack::new(board.unwrap(), &pieces.unwrap(), options).unwrap()
}

#[test]
fn published_counts() {
    let ring = "########\n".repeat(3) + &"###..###\n".repeat(2) + &"########\n".repeat(3);
    for (board, pieces, all, classes) in [
        ("3x20", "pentominoes", 8, 2),
        ("4x15", "pentominoes", 1472, 368),
        (&ring, "pentominoes", 520, 65),
        ("2x3x10", "pentominoes", 96, 12),
        ("3x3x3", "soma", 11520, 240),
    ] {
        let pack = pack(board, pieces, &once());
        assert_eq!((count(&pack), distinct(&pack)), (all, classes), "{board}");
    }
    assert_eq!(count(&pack("6x6", "dominoes", &any())), 6728);
    assert_eq!(
        count(&pack(
            "4x4",
            "dominoes",
            &with(|it: &mut PackOptions| it.copies = Copies::Exactly(8))
        )),
        36
    );
    assert_eq!(distinct(&pack("4x4", "dominoes", &any())), 9);
}

#[test]
fn built_in_sets_are_complete() {
    // A set of all free polyominoes places each fixed polyomino once at each position.
    for (set, side, fixed) in [
        ("trominoes", 3, 6),
        ("tetrominoes", 4, 19),
        ("pentominoes", 5, 63),
        ("hexominoes", 6, 216),
    ] {
        let matrix = pack(&format!("{side}x{side}"), set, &any())
            .matrix()
            .unwrap()
            .into_owned();
        let cells = |row: pavane::Row| {
            row.columns()
                .iter()
                .map(|column| column.index())
                .collect::<BTreeSet<_>>()
        };
        let shapes: Vec<_> = matrix
            .rows()
            .map(cells)
            .filter(|cells| {
                cells.first() < Some(&side) && cells.iter().any(|cell| cell % side == 0)
            })
            .collect();
        assert_eq!(
            (shapes.len(), BTreeSet::from_iter(&shapes).len()),
            (fixed, fixed),
            "{set}"
        );
    }
    assert!(Pieces::set_names().all(|name| Pieces::built_in(name).is_ok()));
    assert_eq!(
        refusal(Pieces::built_in("trominoes:Q")),
        "trominoes has no piece \"Q\"; its pieces are I, L"
    );
    assert_eq!(count(&pack("2x3", "Trominoes:l,l", &once())), 2);
}

type Cells = BTreeSet<(i32, i32)>;

fn cells(drawing: &str) -> Cells {
    let row = |(y, line): (i32, &str)| {
        line.match_indices('#')
            .map(|(x, _)| (y, x as i32))
            .collect::<Vec<_>>()
    };
    (0..).zip(drawing.lines()).flat_map(row).collect()
}

/// Every way to lay a shape on a board, with no matrix.
fn placements(shape: &Cells, board: &Cells, one_sided: bool) -> BTreeSet<Cells> {
    let (mut shape, mut found) = (Vec::from_iter(shape.iter().copied()), BTreeSet::new());
    for turn in 0..if one_sided { 4 } else { 8 } {
        shape
            .iter_mut()
            .for_each(|(y, x)| (*y, *x) = if turn == 4 { (*x, *y) } else { (*x, -*y) });
        let at = |&(top, left): &(i32, i32)| {
            shape
                .iter()
                .map(|(y, x)| (y - shape[0].0 + top, x - shape[0].1 + left))
                .collect::<Cells>()
        };
        found.extend(board.iter().map(at).filter(|cells| cells.is_subset(board)));
    }
    found
}

type Packing = BTreeSet<(char, Cells)>;

/// Every set of placements that do not overlap.
fn packings(placements: &[(char, Cells)], so_far: Packing) -> Vec<Packing> {
    let Some((next, rest)) = placements.split_first() else {
        return vec![so_far];
    };
    let mut all = packings(rest, so_far.clone());
    if so_far.iter().all(|(_, cells)| cells.is_disjoint(&next.1)) {
        all.extend(packings(
            rest,
            so_far.into_iter().chain([next.clone()]).collect(),
        ));
    }
    all
}

#[test]
fn small_puzzles_agree_with_brute_force() {
    let mut dice = Dice::new(2);
    let mut solved = 0;
    for _ in 0..400 {
        let options = with(|it: &mut PackOptions| {
            it.one_sided = dice.pick(&[false, true]);
            it.gaps = dice.pick(&[false, true]);
        });
        let (rows, columns) = dice.pick(&[(2, 3), (2, 4), (3, 3)]);
        let board = dice.drawing(rows, columns, &['#', '#', '#', '#', '#', '.']);
        let pieces = ['A', 'B'].map(|name| {
            (
                name,
                dice.pick(&["any", "any", "0", "1", "1", "2"]),
                dice.drawing(2, 3, &['#', '.']),
            )
        });
        let file: String = pieces
            .iter()
            .map(|(name, copies, drawing)| format!("{name} {copies}\n{drawing}"))
            .collect();

        let lay = |(name, _, drawing): &(char, &str, String)| {
            placements(&cells(drawing), &cells(&board), options.one_sided)
                .into_iter()
                .map(|cells| (*name, cells))
                .collect::<Vec<_>>()
        };
        let mut expected = BTreeSet::from_iter(packings(
            &pieces.iter().flat_map(lay).collect::<Vec<_>>(),
            Packing::new(),
        ));
        expected.retain(|packing| {
            let placed = |name| packing.iter().filter(|(piece, _)| *piece == name).count();
            let area: usize = packing.iter().map(|(_, cells)| cells.len()).sum();
            (options.gaps || area == cells(&board).len())
                && pieces
                    .iter()
                    .all(|&(name, copies, _)| copies == "any" || copies == placed(name).to_string())
        });

        let pack = pack(&board, &file, &options);
        let read = |grid| {
            let labels: Vec<Vec<Option<String>>> =
                serde_json::from_value(json(&pack, grid)).unwrap();
            let mut placed: BTreeMap<String, Cells> = BTreeMap::new();
            for (at, label) in labels
                .concat()
                .into_iter()
                .enumerate()
                .filter_map(|(at, label)| Some((at, label?)))
            {
                placed
                    .entry(label)
                    .or_default()
                    .insert(((at / columns) as i32, (at % columns) as i32));
            }
            placed
                .into_iter()
                .map(|(label, cells)| (label.chars().next().unwrap(), cells))
                .collect()
        };
        let grids = grids(&pack);
        assert_eq!(grids.len(), expected.len(), "{board}{file}{options:?}");
        assert_eq!(
            grids.iter().map(read).collect::<BTreeSet<Packing>>(),
            expected
        );
        solved += usize::from(!expected.is_empty());
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn reflections_need_each_piece_s_mirror_image() {
    let mut one_sided = any();
    one_sided.one_sided = true;
    assert_eq!(pack("4x4", "L\n..#\n###", &one_sided).symmetries().len(), 4);
    assert_eq!(
        pack("4x4", "L\n..#\n###\nJ\n#..\n###", &one_sided)
            .symmetries()
            .len(),
        8
    );
    assert_eq!(
        pack("4x4", "L 1\n..#\n###\nJ 3\n#..\n###", &one_sided)
            .symmetries()
            .len(),
        4
    );
    assert_eq!(pack("2x2x2", "soma:A", &any()).symmetries().len(), 24);
    assert_eq!(pack("2x2x2", "soma:AB", &any()).symmetries().len(), 48);
}

#[test]
fn the_calendar_example_has_a_solution() {
    let board = include_str!("../../../examples/puzzles/calendar.txt");
    let pack = pack(
        board,
        include_str!("../../../examples/puzzles/calendar-pieces.txt"),
        &once(),
    );
    let grid = first(&pack).unwrap();
    assert!(pack.board().cells().all(|cell| grid.cells[cell] != 0));
}

/// The labels of a row that a piece of one square fills, if it fills this length.
fn labels_under(heading: &str, length: usize) -> Option<serde_json::Value> {
    let pack = pack(&format!("1x{length}"), &format!("{heading}\n#"), &once());
    first(&pack).map(|grid| json(&pack, &grid)[0].clone())
}

#[test]
fn copies_are_spelt_in_many_ways() {
    let spellings = "@ x2|@ X2|@ 2x|@ × 2|@ x 2|@ *2|@ * 2|@ 2|@: 2|@:2|@,2|@;2|@\t2|@ = 2|@ - 2|@ (2)|@(2)|@ [2]|@ (x2)\
        |@ (2x)|@ 2 copies|@, 2 copies|@ (2 pcs)|@ 2 times|@ copies=2|@ count: 2|2x @|2 x @|2 × @|2× @|x2 @|2 * @|2 of @\
        |2 copies of @|(2x) @|@ any|@ (any)|@ x any|@ x2 // a pair";
    for name in ["L", "X", "big one"] {
        for spelling in spellings.split('|') {
            let heading = spelling.replace('@', name);
            let labels = json!([format!("{name}1"), format!("{name}2")]);
            assert_eq!(labels_under(&heading, 2), Some(labels), "{heading}");
        }
    }
    assert_eq!(labels_under("x2", 2), Some(json!(["A1", "A2"])));
    assert_eq!(
        labels_under("Piece 3 x2", 2),
        Some(json!(["Piece 3#1", "Piece 3#2"]))
    );
}

#[test]
fn a_name_may_have_digits() {
    for name in [
        "3",
        "P1",
        "X2",
        "2x2",
        "1x2x3",
        "Piece 3",
        "L-4",
        "L (red)",
        "big X",
        "square 2x2",
    ] {
        assert_eq!(labels_under(name, 1), Some(json!([name])));
    }
    assert_eq!(labels_under("Box2 x1", 1), Some(json!(["Box2"])));
}

#[test]
fn what_may_be_a_count_is_never_taken_for_a_name() {
    let headings = "2 L|(2) L|Lx2|L2x|L 2copies|2xL|L*2|L×2|L x2 blue|L -2|L 2.5|L 1-3|L 2+|L max 2|L up to 2 copies|L <= 2\
        |L optional|L twice|two L|L unlimited|L *|1 x 3|bar of 3|L 1 of 2|bar 1 x 3|L x99999999999|x2\n";
    for heading in headings.split('|') {
        let refusal = refusal(Pieces::read(&format!("{heading}\n#")));
        assert!(
            refusal.starts_with("line 1: cannot tell the name from"),
            "{heading}"
        );
    }
}

#[test]
fn a_comment_parts_two_pieces() {
    for pieces in ["# short\n#\n# long\n##", "#\n// long\n##"] {
        assert_eq!(count(&pack("1x3", pieces, &once())), 2, "{pieces:?}");
    }
}

#[test]
fn piece_files_as_people_write_them() {
    let labels = |pieces: &str| {
        let pack = pack(
            "#.###\n##.##",
            pieces,
            &with(|it: &mut PackOptions| it.gaps = true),
        );
        grids(&pack)
            .iter()
            .map(|grid| json(&pack, grid))
            .collect::<Vec<_>>()
    };
    let clean = "Étoile x2\n#.\n##\n\n点\n#\n";
    assert!(labels(clean).contains(&json!([
        ["Étoile2", null, "Étoile1", "Étoile1", "点"],
        ["Étoile2", "Étoile2", null, "Étoile1", null]
    ])));
    let retyped = [
        "Étoile: 2\n  #\n  ##\n点:\n\t#",
        "# two kinds\nÉtoile x 2\n\n# .\n# #\n点\n.#.",
    ];
    for text in resaved(clean).iter().map(String::as_str).chain(retyped) {
        assert_eq!(labels(text), labels(clean), "{text:?}");
    }
    let unnamed = pack("1x3", "#\n\nA\n##", &once());
    assert_eq!(
        grids(&unnamed)
            .iter()
            .map(|grid| json(&unnamed, grid))
            .collect::<Vec<_>>(),
        [json!([["B", "A", "A"]]), json!([["A", "A", "B"]])]
    );
    for (text, message) in [
        ("A\n#\nA\n##", "line 3: a second piece is named \"A\""),
        (
            "A\n#\nB\nC\n##",
            "line 3: no drawing follows the name \"B\"",
        ),
        (
            "I    L\n###  #.\n     ##",
            "line 2: the drawing that starts here is unevenly",
        ),
        ("L x2\nblue\n#", "line 1: no drawing follows"),
        ("L\n2\n#", "line 1: no drawing follows"),
        ("A\n#\nB", "line 3: no drawing follows"),
        ("", "found no drawing of a piece"),
    ] {
        assert!(refusal(Pieces::read(text)).starts_with(message), "{text:?}");
    }
}

#[test]
fn obstacles_and_refusals() {
    for (board, pieces, options, cause) in [
        (
            "8x8",
            "pentominoes",
            once(),
            "the pieces cover 60 cells, but the board has 64",
        ),
        (
            "9x9",
            "dominoes",
            any(),
            "a multiple of 2 cells, but must cover 81",
        ),
        ("2x30", "pentominoes", once(), "piece \"F\" fits nowhere"),
        ("##.#..#", "dominoes", any(), "no piece can cover d1"),
        (".###\n####\n####\n###.", "dominoes", any(), "color parity"),
        ("14x15", "hexominoes", once(), "color parity"),
    ] {
        let obstacle = pack(board, pieces, &options)
            .obstacle()
            .unwrap()
            .to_string();
        assert!(obstacle.contains(cause), "{obstacle}");
    }
    let hexominoes = Pieces::built_in("hexominoes").unwrap();
    assert!(
        refusal(Pack::new("996x1000".parse().unwrap(), &hexominoes, &any()))
            .starts_with("too many matrix entries")
    );
}

#[test]
fn what_counting_rules_out_gets_its_matrix_only_on_demand() {
    let huge = pack("1000x1000", "pentominoes", &once());
    assert_eq!((huge.model().row_count(), count(&huge)), (0, 0));
    assert!(refusal(huge.matrix()).starts_with("too many matrix entries"));
    let small = pack("2x2", "monominoes", &once());
    assert_eq!(small.matrix().unwrap().row_count(), 4);
    assert!(refusal(small.decode(&[])).ends_with("cover 1 cell, but the board has 4"));
}

#[test]
fn a_comment_or_a_title_never_changes_the_copies_unseen() {
    for (text, line) in [
        ("# L x2\n#", 1),
        ("# L 12\n\n#", 1),
        ("# big one: 2\n# in red\n#", 1),
        ("I\n##\n\nL\n# x2\n#", 5),
        ("I\n##\n# 2 copies of L\n#", 3),
    ] {
        let refusal = refusal(Pieces::read(text));
        assert!(
            refusal.starts_with(&format!("line {line}: ")) && refusal.contains("may be a comment"),
            "{refusal}"
        );
    }
    for title in ["Set 2", "Pentominoes 2024", "My 3 pieces", "Mine\n\nSet 2"] {
        for rest in ["\n\n#", "\n\n#\n\nI\n##", "\n#\n\n##"] {
            let text = format!("{title}{rest}");
            assert!(
                refusal(Pieces::read(&text)).contains("may be a title"),
                "{text:?}"
            );
        }
        for above in [
            format!("{title}\n\nM\n"),
            format!("// {}\n\n", title.replace('\n', "")),
        ] {
            assert_eq!(count(&pack("1x3", &format!("{above}#\n\n##"), &once())), 2);
        }
    }
    assert!(refusal(Pieces::read("All x2\n\n#\n\n##")).contains("may be a title"));
    for pieces in [
        "M x2\n\n#\nI\n##",
        "M 2\n\n#\n\nI\n\n##",
        "# My 2 pieces\nM 2\n#\nI\n##",
    ] {
        assert_eq!(count(&pack("1x4", pieces, &once())), 3, "{pieces:?}");
    }
}
