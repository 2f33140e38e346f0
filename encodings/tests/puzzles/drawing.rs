use pavane_encodings::{
    Board, Encoding, Ink, Knight, KnightOptions, PackOptions, Queens, QueensOptions, SudokuFile,
    write_svg,
};
use serde_json::json;

use crate::pack::pack;
use crate::support::{first, json, text, with};

fn svg(puzzle: &dyn Encoding, copies: usize) -> String {
    let mut out = Vec::new();
    write_svg(
        &vec![puzzle.picture(&first(puzzle).unwrap()); copies],
        &mut out,
    )
    .unwrap();
    String::from_utf8(out).unwrap()
}

fn svg_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

fn assert_shown(puzzle: &dyn Encoding, plain: &str, cells: serde_json::Value, labels: usize) {
    let grid = first(puzzle).unwrap();
    assert_eq!(text(puzzle, &grid, Ink::Plain), plain);
    assert_eq!(json(puzzle, &grid), cells);
    assert_eq!(svg_texts(&svg(puzzle, 3)).len(), 3 * labels);

    let colored = text(puzzle, &grid, Ink::Color);
    assert!(colored.contains("\x1b[0m"));
    let uncolored: String = colored
        .split('\x1b')
        .map(|part| part.split_once('m').map_or(part, |(_, text)| text))
        .collect();
    let marks = |text: &str| text.replace([' ', '.', '|'], "");
    assert_eq!(marks(&uncolored), marks(plain));
}

#[test]
fn queens() {
    let options = with(|it: &mut QueensOptions| it.placed = vec!["b1".parse().unwrap()]);
    let cells = json!([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0]]);
    assert_shown(
        &Queens::new(4, &options).unwrap(),
        ". . Q .\nQ . . .\n. . . Q\n. Q . .\n",
        cells,
        0,
    );
}

#[test]
fn a_tour_with_holes() {
    let options = with(|it: &mut KnightOptions| {
        it.start = "a3".parse().ok();
        it.leaper = "0,1".parse().unwrap();
    });
    let knight = Knight::new(Board::read("#####\n....#\n.####").unwrap(), &options).unwrap();
    let cells = json!([
        [1, 2, 3, 4, 5],
        [null, null, null, null, 6],
        [null, 10, 9, 8, 7]
    ]);
    assert_shown(
        &knight,
        " 1  2  3  4  5\n             6\n   10  9  8  7\n",
        cells,
        10,
    );
}

#[test]
fn a_sudoku() {
    let file = SudokuFile::read("12.43412214343.1", &Default::default()).unwrap();
    let plain = "1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 1\n";
    assert_shown(
        &file.puzzle(0).unwrap(),
        plain,
        json!([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]),
        16,
    );
}

#[test]
fn a_box_with_a_gap() {
    let pack = pack(
        "#.#|#..",
        "dominoes",
        &with(|it: &mut PackOptions| it.gaps = true),
    );
    assert_shown(
        &pack,
        "D   . | D\n",
        json!([[["D", null, null]], [["D", null, null]]]),
        0,
    );
}

#[test]
fn names_stay_text() {
    let name = "</text>&\"\\\x1b[31m\u{202e}";
    let pack = pack("1x3", &format!("{name}\n##\nb\n#"), &Default::default());
    let grid = first(&pack).unwrap();
    let shown = "</text>&\"\\\\u{1b}[31m\\u{202e}";
    assert_eq!(json(&pack, &grid)[0][1], name);
    assert_eq!(svg_texts(&svg(&pack, 1)), [shown, "b"]);
    let plain = text(&pack, &grid, Ink::Plain);
    assert!(plain.contains(shown) && !plain.contains('\x1b'));
}

#[test]
fn labels_of_copies_differ_from_other_names() {
    let pack = pack("1x4", "P x2\n#\nP1\n#\nP#1\n#", &Default::default());
    let [mut labels]: [Vec<String>; 1] =
        serde_json::from_value(json(&pack, &first(&pack).unwrap())).unwrap();
    labels.sort();
    assert_eq!(labels, ["P##1", "P##2", "P#1", "P1"]);
}
