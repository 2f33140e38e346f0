//! Files of many Sudokus.

use serde_json::{Value, json};

use crate::shell::Shell;

const SOLVED: &str = "1234341221434321";
/// Unique, multiple, conflicting, malformed.
const KINDS: [&str; 4] = [
    ".2343.1221.3432.",
    "12..34..........",
    "11..............",
    "12..34.........",
];

fn file_of(rounds: usize) -> Shell {
    Shell::new().with("many.txt", (KINDS.join("\n") + "\n").repeat(rounds))
}

#[test]
fn each_puzzle_keeps_its_place_on_any_number_of_threads() {
    let shell = file_of(500);
    for threads in [1, 2, 5] {
        let ran = shell
            .run(&format!("pavane count sudoku many.txt -j {threads}"))
            .exits(2);
        assert_eq!(ran.stdout, "1\n12\n0\ninvalid\n".repeat(500));
        let lines: Vec<usize> = ran
            .stderr
            .lines()
            .map(|line| line.split(": ").nth(2).unwrap()[5..].parse().unwrap())
            .collect();
        assert_eq!(
            lines,
            Vec::from_iter((1..=2000).filter(|line| matches!(line % 4, 3 | 0)))
        );
    }
}

#[test]
fn each_answer_has_a_status() {
    let shell = file_of(1);
    let lines = shell
        .run("pavane solve sudoku many.txt --json")
        .exits(2)
        .says("line 4")
        .json_lines();
    let statuses: Value = lines
        .iter()
        .map(|line| json!([line["puzzle"], line["status"]]))
        .collect();
    assert_eq!(
        statuses,
        json!([[0, "unique"], [1, "multiple"], [2, "none"], [3, "invalid"]])
    );
    assert_eq!(
        lines[0]["grid"],
        json!([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
    );

    let text = shell.run("pavane solve sudoku < many.txt").stdout;
    assert!(
        text.starts_with(&format!("{SOLVED} unique\n12"))
            && text.ends_with(" multiple\nnone\ninvalid\n")
    );
    assert_eq!(
        shell
            .run("pavane solve sudoku many.txt --json | pavane decode sudoku many.txt")
            .stdout,
        text
    );
    shell
        .run("head -n 3 many.txt | pavane solve sudoku")
        .exits(1);
    shell
        .run("head -n 2 many.txt | pavane solve sudoku")
        .exits(0);
}

#[test]
fn several_solutions_name_their_puzzle_and_have_no_status() {
    let lines = file_of(1)
        .run("head -n 2 many.txt | pavane solve sudoku --limit 3 --json")
        .exits(0)
        .json_lines();
    assert_eq!(
        Value::from_iter(lines.iter().map(|line| line["puzzle"].clone())),
        json!([0, 1, 1, 1])
    );
    assert!(lines.iter().all(|line| line.get("status").is_none()));
}

#[test]
fn check_tallies_a_file_and_other_verbs_want_one_puzzle() {
    let shell = file_of(2);
    shell
        .run("pavane check sudoku many.txt")
        .exits(2)
        .shows("puzzles: 8\ninvalid: 2\nconflicting: 2");
    for verb in [
        "encode",
        "estimate",
        "best --fewest-rows",
        "count --part 0/2",
    ] {
        shell
            .run(&format!("pavane {verb} sudoku many.txt"))
            .refuses("takes one puzzle, not 8");
    }
}

#[test]
fn an_empty_grid_streams_from_the_first_moment() {
    let shell = Shell::new().with("empty.txt", "0 0 0 0 0 0 0 0 0\n".repeat(9));
    assert!(
        shell
            .run("pavane solve sudoku empty.txt")
            .exits(0)
            .stdout
            .ends_with("\nmultiple\n")
    );
    let line = "pavane solve sudoku empty.txt --all --json | head -n 50 | pavane check sudoku empty.txt --solutions -";
    shell.run(line).prints("right: 50\nwrong: 0");
}
