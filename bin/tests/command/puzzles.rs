//! The verbs on queens, tours and packings.

use std::collections::BTreeSet;

use crate::shell::{Shell, run};

/// Each puzzle with its number of solutions.
const PUZZLES: [(&str, usize); 6] = [
    ("queens 6", 4),
    ("queens 8 --place a1", 4),
    ("sudoku 12..34..........", 12),
    ("knight 3x4", 16),
    ("knight 3x10 --closed", 16),
    ("pack 2x2x2 dominoes --copies any", 9),
];

#[test]
fn encode_solve_decode_shows_what_solve_shows() {
    for (puzzle, count) in PUZZLES {
        let answers = |line: String| -> BTreeSet<_> {
            let lines = run(&line).exits(0).json_lines();
            lines
                .iter()
                .map(|line| format!("{} {}", line["rows"], line["grid"]))
                .collect()
        };
        let boards = |line: String| -> BTreeSet<_> {
            run(&line)
                .exits(0)
                .stdout
                .trim_end()
                .split("\n\n")
                .map(String::from)
                .collect()
        };
        let direct = format!("pavane solve {puzzle} --all");
        let expected = answers(format!("{direct} --json"));
        assert_eq!(expected.len(), count, "{puzzle}");
        for format in ["json", "dlx"] {
            let piped = format!(
                "pavane encode {puzzle} --to {format} | pavane solve --all --json | pavane decode {puzzle}"
            );
            assert_eq!(answers(format!("{piped} --json")), expected, "{piped}");
            assert_eq!(boards(piped), boards(direct.clone()), "{puzzle}");
        }
    }
}

#[test]
fn every_verb_takes_every_puzzle() {
    for (puzzle, count) in PUZZLES {
        run(&format!("pavane count {puzzle}")).prints(&count.to_string());
        assert!(
            run(&format!("pavane check {puzzle}"))
                .exits(0)
                .stdout
                .starts_with("rows: ")
        );
        let estimate = run(&format!("pavane estimate {puzzle} --seconds 0.01 --json")).exits(0);
        assert!(estimate.json_lines()[0]["probes"].as_u64() > Some(0));
        for verb in ["solve", "sample", "best --fewest-rows"] {
            let line =
                format!("pavane {verb} {puzzle} --json | pavane check {puzzle} --solutions -");
            run(&line).prints("right: 1\nwrong: 0");
        }
    }
}

#[test]
fn forced_rows_are_those_of_encode() {
    for (puzzle, _) in PUZZLES {
        let solutions = run(&format!("pavane solve {puzzle} --all --json")).json_lines();
        let row = solutions[0]["rows"].as_array().unwrap().last().unwrap();
        let with = solutions
            .iter()
            .filter(|line| line["rows"].as_array().unwrap().contains(row))
            .count();
        run(&format!("pavane count {puzzle} --force-index {row}")).prints(&with.to_string());
        let without = run(&format!(
            "pavane solve {puzzle} --all --json --forbid-index {row}"
        ))
        .json_lines();
        assert_eq!(without.len(), solutions.len() - with, "{puzzle}");
        assert!(
            without
                .iter()
                .all(|line| solutions.iter().any(|known| known["grid"] == line["grid"]))
        );
    }
}

#[test]
fn distinct_counts_and_lists_classes() {
    run("pavane count queens 8 --distinct").prints("12");
    run("pavane count pack 3x20 pentominoes --distinct").prints("2");
    assert_eq!(
        run("pavane solve queens 8 --all --distinct --json")
            .json_lines()
            .len(),
        12
    );
}

#[test]
fn boards_and_pieces_come_from_files() {
    let shell = Shell::new()
        .with("board", "##.\n###\n")
        .with("pieces", "I\n##\n\nL\n#.\n##\n")
        .with("bad", "##\n#x\n");
    shell.run("pavane count pack board pieces").prints("2");
    shell
        .run("pavane count pack bad pieces")
        .refuses("bad: line 2");
    shell
        .with("latin-1", b"I\n##\n\n\xe9\n#\n")
        .run("pavane count pack board latin-1")
        .refuses("latin-1: line 4");
}

#[test]
fn wrong_solutions_are_not_shown_or_passed() {
    run(r#"echo '{"rows": [0, 1]}' | pavane decode queens 4"#)
        .refuses("line 1: rows 0 and 1 clash");
    run("true | pavane decode queens 4").exits(1);
    let flipped =
        r#"{"rows": [1, 7, 8, 14], "grid": [[0,0,1,0], [1,0,0,0], [0,0,0,1], [0,1,0,0]]}"#;
    run(&format!(
        "echo '{flipped}' | pavane check queens 4 --solutions -"
    ))
    .exits(1)
    .says("grid");
}

#[test]
fn svg_draws_at_most_a_hundred_solutions() {
    let shell = Shell::new();
    let queens_drawn = |flags: &str| {
        shell
            .run(&format!("pavane solve queens 9 {flags} --svg q.svg"))
            .exits(0);
        shell.read("q.svg").matches("<path d=\"M").count()
    };
    let [one, two, all] = ["", "--limit 2", "--all"].map(queens_drawn);
    assert!(two > one);
    assert_eq!(all - one, 99 * (two - one));
    shell
        .run("pavane solve queens 4 --svg missing/q.svg")
        .exits(2)
        .says("missing/q.svg");
}

#[test]
fn a_simple_cause_needs_no_matrix() {
    for (puzzle, cause) in [
        ("pack 1000x1000 pentominoes", "cover 60 cells"),
        ("pack 999x999 dominoes --copies any", "a multiple of 2"),
        ("knight 999x999 --closed", "color parity"),
    ] {
        let line = format!("ulimit -d 200000; pavane count {puzzle} -j 1");
        run(&line).prints("0").says(cause);
    }
    run("ulimit -d 200000; pavane encode knight 1000x1000").refuses("too many matrix entries");
    run("ulimit -d 200000; pavane solve knight 1000x1000 --json").refuses("too many rows");
    run("pavane count pack 8x8 pentominoes --force-index 99").prints("0");
    run("pavane encode pack 1x3 dominoes --to dlx").prints("a1 b1 c1 @D\na1 b1 @D\nb1 c1 @D");
}
