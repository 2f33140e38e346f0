//! Files of many Sudokus.

use serde_json::{Value, json};

use crate::shell::{Shell, wait_until};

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
            .refuses("takes one puzzle, not several");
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

#[test]
fn answers_come_while_the_pipe_is_open() {
    let shell = file_of(40);
    for threads in [1, 3] {
        let running = shell.start(&format!(
            "cat many.txt - | pavane count sudoku -j {threads}"
        ));
        wait_until(|| running.stdout() == "1\n12\n0\ninvalid\n".repeat(40));
    }
}

#[test]
fn a_fault_far_down_a_stream_has_its_line() {
    let good = format!("{}\n", KINDS[0]).repeat(20_000);
    let shell = Shell::new().with("late.txt", [good.as_bytes(), b"12\n\xff\n"].concat());
    let ran = shell.run("pavane count sudoku late.txt -j 3");
    let ran = ran.exits(2).says("line 20002: the text is not UTF-8");
    assert!(ran.stdout.starts_with(&"1\n".repeat(10_000)));
    shell
        .run("head -n 20001 late.txt | pavane count sudoku -j 3 | uniq -c | xargs")
        .says("line 20001: 2 cells")
        .shows("20000 1 1 invalid");
}

#[test]
fn what_is_ambiguous_names_its_flag() {
    for (text, advice) in [
        ("1....2....3.....\n".repeat(16), "--box 2x2 or --box 4x4"),
        ("0....1....2....3".into(), "with --symbols"),
        ("w....o....r.....".into(), "with --symbols"),
        ("1234x...........".into(), "see --symbols"),
    ] {
        let shell = Shell::new().with("s", text);
        shell.run("pavane count sudoku s").exits(2).says(advice);
    }
}

#[test]
fn check_verifies_each_status() {
    let shell = file_of(1);
    shell.run("pavane solve sudoku many.txt --json > answers");
    let check = |edit: &str| {
        shell.run(&format!(
            "sed '{edit}' answers | pavane check sudoku many.txt --solutions -"
        ))
    };
    check("").prints("right: 4\nwrong: 0");
    for edit in [
        "s/unique/multiple/",
        "s/multiple/unique/",
        "s/none/invalid/",
        "s/unique.*/none\"}/",
        "s/unique/none/",
    ] {
        check(edit)
            .exits(1)
            .shows("right: 3\nwrong: 1")
            .says("the status is");
    }
}
