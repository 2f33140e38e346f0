//! Faults that other exact-cover tools have had.

use serde_json::{Value, json};

use crate::shell::{Ran, Shell, run};

fn on(problem: &str, verb: &str) -> Ran {
    Shell::new()
        .with("problem", problem)
        .run(&format!("pavane {verb} problem"))
}

#[test]
fn row_zero_is_in_its_solution() {
    for verb in [
        "solve",
        "solve --all",
        "solve --limit 2",
        "solve --force-index 0",
        "sample",
        "best --fewest-rows",
    ] {
        let lines = on("a b\na\nb\n", &format!("{verb} --json"))
            .exits(0)
            .json_lines();
        assert_eq!(lines[0]["rows"], json!([0, 1]), "{verb}");
    }
}

#[test]
fn solutions_are_whole_whatever_their_length() {
    let mut rows = Vec::from_iter((0..300).map(|column| vec![column]));
    rows.extend([(0..300).collect(), (0..200).collect()]);
    let lines = on(&json!({"rows": rows}).to_string(), "solve --all --json")
        .exits(0)
        .json_lines();
    let mut lengths = Vec::from_iter(
        lines
            .iter()
            .map(|line| line["rows"].as_array().unwrap().len()),
    );
    lengths.sort_unstable();
    assert_eq!(lengths, [1, 101, 300]);
}

#[test]
fn one_column_no_rows_and_no_columns_are_problems_like_any_other() {
    for (problem, count) in [
        ("a\na\n", 1),
        ("a\n", 0),
        (r#"{"matrix": [[1], [1]]}"#, 2),
        (r#"{"primary": ["a"], "rows": []}"#, 0),
        (r#"{"rows": []}"#, 1),
    ] {
        let from = if problem.starts_with('{') {
            "json"
        } else {
            "dlx"
        };
        let on = |problem, verb: &str| on(problem, &format!("{verb} --from {from}"));
        on(problem, "count").prints(&count.to_string());
        on(problem, "estimate --seconds 0.01").exits(0);
        for verb in ["solve", "solve --all", "sample", "best --fewest-rows"] {
            on(problem, verb).exits(if count == 0 { 1 } else { 0 });
        }
    }
}

#[test]
fn a_column_twice_in_a_row_is_refused() {
    on("2|a\na a\n", "count").refuses("line 2").says(r#""a""#);
    on("{\"rows\": [[\"b\"],\n[1, \"1\"]]}", "count")
        .refuses("line 2")
        .says(r#""1""#);
}

#[test]
fn an_unknown_column_is_refused() {
    on("a\na\nb\n", "solve").refuses("line 3").says(r#""b""#);
    on(r#"{"primary": ["a"], "rows": [["b"]]}"#, "solve").refuses(r#""b""#);
}

#[test]
fn a_colon_does_not_split_a_name_or_color() {
    let row = |column, color| json!([column, {"column": "room:1", "color": color}]);
    let rows = [
        row("a:x", "09:00"),
        row("a:y", "09:00"),
        row("a:y", "09:30"),
    ];
    let problem = json!({"secondary": ["room:1"], "rows": rows}).to_string();
    on(&problem, "solve --all --json").prints(r#"{"rows": [0, 1]}"#);
    Shell::new()
        .with("m.json", problem)
        .run("pavane encode m.json --to dlx | pavane count")
        .prints("1");
}

#[test]
fn the_first_solution_is_the_same_on_every_run() {
    for problem in [
        "queens 40",
        "knight 10x10",
        "pack 6x10 pentominoes",
        "examples/rota.json",
    ] {
        let [first, others @ ..] = [1, 1, 2, 4].map(|threads| {
            run(&format!("pavane solve {problem} -j {threads}"))
                .exits(0)
                .stdout
        });
        assert!(others.iter().all(|other| *other == first), "{problem}");
    }
}

#[test]
fn a_puzzle_with_two_solutions_is_not_called_solved() {
    let puzzle = "sudoku .2.4.4.221434321";
    run(&format!("pavane count {puzzle}")).prints("2");
    assert!(
        run(&format!("pavane solve {puzzle}"))
            .stdout
            .ends_with("\nmultiple\n")
    );
    assert_eq!(
        run(&format!("pavane solve {puzzle} --json")).json_lines()[0]["status"],
        "multiple"
    );
}

#[test]
fn conflicting_givens_are_named_at_once() {
    let puzzle = format!("sudoku {:.>81}", "5.5");
    run(&format!("pavane solve {puzzle}"))
        .exits(1)
        .shows("none")
        .says("r9c7 and r9c9");
    run(&format!("pavane count {puzzle}"))
        .prints("0")
        .says("r9c7 and r9c9");
    run("pavane solve queens 50 --place a1,c3")
        .exits(1)
        .says("attack");
}

#[test]
fn depth_needs_no_call_stack() {
    let depth = 100_000;
    let twins = Value::from_iter((0..2 * depth).map(|row| json!([format!("c{}", row / 2)])));
    let shell = Shell::new().with("deep.json", twins.to_string());
    let solution = &shell
        .run("ulimit -s 1024; pavane solve deep.json --json")
        .exits(0)
        .json_lines()[0];
    assert_eq!(solution["rows"].as_array().unwrap().len(), depth);
    shell
        .run("ulimit -s 1024; pavane count deep.json --limit 3")
        .prints("3");
}

#[test]
fn a_stopped_search_is_not_mistaken_for_no_solution() {
    // Forty-one people cannot pair off, but a search cannot see that.
    let pairs = (0..41).flat_map(|one| (0..one).map(move |other| json!([other, one])));
    let people = json!({"rows": Value::from_iter(pairs)}).to_string();
    for verb in [
        "solve",
        "solve --all",
        "count --enumerate",
        "count --enumerate --json",
    ] {
        let ran = on(&people, &format!("{verb} --engine links --timeout 0.1"))
            .exits(3)
            .shows("")
            .says("timed out");
        assert!(!ran.stderr.contains("no solution"));
    }
}

/// The input alone is 17 MB.
#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_over_a_million_solves() {
    let shell = Shell::new().with("many.txt", ".2343.1221.3432.\n".repeat(1_000_000));
    shell
        .run("ulimit -d 10000; cat many.txt | pavane count sudoku -j 1 | uniq -c | xargs")
        .prints("1000000 1");
}
