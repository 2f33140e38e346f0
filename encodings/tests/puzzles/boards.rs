use pavane_encodings::{Board, Pieces, Square};

use crate::support::{Dice, refusal, resaved};

#[test]
fn squares_are_named_as_in_chess() {
    for (name, file, rank) in [
        ("a1", 0, 0),
        ("z9", 25, 8),
        ("aa10", 26, 9),
        ("ba1", 52, 0),
        ("aaa1", 702, 0),
    ] {
        assert_eq!(Square { file, rank }.to_string(), name);
        assert_eq!(
            name.to_uppercase().parse::<Square>().unwrap(),
            Square { file, rank }
        );
    }
    for bad in [
        "",
        "a",
        "1",
        "a0",
        "a+1",
        "é1",
        "a1b",
        "zzzzzzzzz1",
        "a99999999999",
    ] {
        assert!(bad.parse::<Square>().is_err(), "{bad}");
    }
    assert_eq!(
        Board::rectangle(2, 3)
            .unwrap()
            .locate("b1".parse().unwrap())
            .unwrap(),
        4
    );
}

#[test]
fn sizes() {
    for size in ["6x10", "6X10", "6 × 10"] {
        assert_eq!(
            size.parse::<Board>().unwrap(),
            Board::rectangle(6, 10).unwrap()
        );
    }
    let block: Board = "3x4x5".parse().unwrap();
    assert_eq!(
        (block.rows(), block.columns(), block.layers()),
        (3, 4, Some(5))
    );
    let drawn = format!("{}\n", "#".repeat(2000)).repeat(2000);
    for (board, size) in [
        (Board::read(&drawn), "4000000, and "),
        ("2000x2000".parse(), "4000000, and "),
        ("100000x100000".parse(), "10000000000, and "),
        ("99999999999999999999999x2".parse(), ""),
        ("4294967296x4294967296x4".parse(), ""),
    ] {
        assert_eq!(
            refusal(board),
            format!("too many squares: {size}the limit is 1000000")
        );
    }
    assert!(Board::read(&format!("{}\n", "# ".repeat(1000)).repeat(600)).is_ok());
    assert_eq!(refusal("0x5".parse::<Board>()), "the board has no squares");
}

#[test]
fn drawings_as_people_write_them() {
    let clean = ".#.\n###\n#..\n";
    let board = Board::read(clean).unwrap();
    assert_eq!(board.cells().collect::<Vec<_>>(), [1, 3, 4, 5, 6]);
    let retyped = [
        " #\n###\n#",
        "\t.#.\n\t###\n\t#..",
        "Top\n.#. // the tip\n###\n# // the foot",
        ". # .\n# # #\n# . .",
        "# the cross\n.#.\n###\n#..\n// end",
    ];
    for text in resaved(clean).iter().map(String::as_str).chain(retyped) {
        assert_eq!(Board::read(text).unwrap(), board, "{text:?}");
    }
    assert_eq!(
        Board::read("## | ##\n## | ##\n## | ##").unwrap(),
        "3x2x2".parse().unwrap()
    );
}

#[test]
fn faults_in_drawings_name_their_line() {
    for (text, message) in [
        ("###\n#x#", "line 2: 'x' in a drawing"),
        ("##|##\n##", "line 2: 1 layer,"),
        ("##\n\n##", "line 3: the board's drawing has ended"),
        ("###\n\t#", "line 2: '\\t'"),
        ("title\n...", "line 2: the drawing has no #"),
        ("XXX\n###", "line 1: 'X' in a drawing"),
        ("title\noo#\n###", "line 2: 'o' in a drawing"),
        (
            "## ##\n## ##",
            "line 1: the drawing that starts here is unevenly",
        ),
        ("|##|\n|##|", "line 1: '|' in a drawing"),
        ("####\n# 12\n####", "line 3: the board's drawing has ended"),
        ("# x x #\n# # # #", "line 1: 'x' in a drawing"),
        ("XXX", "found no drawing"),
    ] {
        assert!(refusal(Board::read(text)).starts_with(message), "{text:?}");
    }
}

#[test]
fn any_text_is_read_or_refused() {
    let mut dice = Dice::new(3);
    let mut read = 0;
    for _ in 0..3000 {
        let text: String = (0..10)
            .map(|_| dice.pick(&["#", "##", "#.", "\n", "\n", "|", " ", "\t", "é", "x2", "\r"]))
            .collect();
        if let Ok(board) = Board::read(&text) {
            assert!(
                board.cells().count() > 0 && board.cells().count() <= text.matches('#').count()
            );
            // Only a title can keep a board from being a piece.
            assert!(
                Pieces::read(&text).is_ok() || text.contains("x2"),
                "{text:?}"
            );
            read += 1;
        }
    }
    assert!(read > 50, "{read}");
}
