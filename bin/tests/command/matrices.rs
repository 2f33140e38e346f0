//! The verbs on matrices.

use std::collections::BTreeSet;

use serde_json::json;

use crate::shell::{Shell, run};

#[test]
fn solves_and_counts_in_both_forms() {
    run("pavane solve examples/knuth.json").prints("A\nD\nE");
    run("pavane solve --json < examples/knuth.json")
        .prints(r#"{"rows": [0, 3, 4], "names": ["A", "D", "E"]}"#);
    run("pavane encode examples/knuth.json --to dlx | pavane solve -")
        .prints("0: c e f\n3: a d\n4: b g");
    run("pavane count queens 8 --json").prints(r#"{"count": "92", "complete": true}"#);
    run("pavane count queens 8 --json --limit 5").prints(r#"{"count": "5", "complete": false}"#);
}

#[test]
fn the_format_is_the_flag_then_the_extension_then_the_text() {
    let shell = Shell::new()
        .with("m.dlx", "[a b\n[a\nb\n")
        .with("m.txt", "[a b\n[a\nb\n");
    shell.run("pavane count m.dlx").prints("1");
    shell.run("pavane count m.txt --from dlx").prints("1");
    shell.run("pavane count m.txt").refuses("m.txt: line 1");
    shell
        .run("pavane count m.dlx --from json")
        .refuses("m.dlx: line 1");
}

#[test]
fn engines_and_threads_print_the_same_solutions_once_each() {
    let shell = Shell::new();
    shell.run("pavane encode queens 11 > q.json").exits(0);
    let solutions = |flags: &str| {
        let text = shell
            .run(&format!("pavane solve q.json --all --json {flags}"))
            .exits(0)
            .stdout;
        assert_eq!(text.lines().count(), 2680, "{flags}");
        text.lines().map(String::from).collect::<BTreeSet<_>>()
    };
    let expected = solutions("-j 1 --engine links");
    assert_eq!(expected.len(), 2680);
    for flags in [
        "-j 1 --engine bits",
        "-j 3 --engine portable",
        "-j 4 --memory 1MB",
    ] {
        assert!(solutions(flags) == expected, "{flags}");
    }
    assert_eq!(
        shell
            .run("pavane solve q.json --limit 7 --json")
            .exits(0)
            .json_lines()
            .len(),
        7
    );
}

#[test]
fn rows_are_forced_and_forbidden_by_name_or_number() {
    let shell = Shell::new()
        .with(
            "m.json",
            r#"{"rows": {"1": ["a"], "0": ["b"], "both": ["a", "b"]}}"#,
        )
        .with(
            "twins.json",
            r#"{"rows": [{"name": "x", "columns": [1]}, {"name": "x", "columns": [1]}, [1]]}"#,
        );
    shell
        .run("pavane solve m.json --all --force 0")
        .prints("1\n0");
    shell
        .run("pavane solve m.json --all --force-index 2")
        .prints("both");
    shell
        .run("pavane count m.json --forbid both --forbid-index 0")
        .prints("0");
    shell
        .run("pavane count m.json --force neither")
        .refuses(r#"no row is named "neither""#);
    shell
        .run("pavane count m.json --forbid-index 3")
        .refuses("there is no row 3");
    shell
        .run("pavane count twins.json --force x")
        .refuses("use --force-index");
    shell
        .run("pavane solve twins.json --all --json --forbid x")
        .prints(r#"{"rows": [2], "names": [null]}"#);
}

#[test]
fn simple_causes_of_no_solution_are_given() {
    let shell = Shell::new().with("m.dlx", "a b\na\n");
    shell
        .run("pavane solve m.dlx")
        .exits(1)
        .shows("")
        .says(r#"no row covers column "b""#);
    shell
        .run("pavane solve m.dlx --all")
        .exits(1)
        .says(r#""b""#);
    shell.run("pavane sample m.dlx").exits(1).says(r#""b""#);
    shell.run("pavane count m.dlx").prints("0").says(r#""b""#);
    shell
        .run("pavane solve examples/knuth.json --force A --force C")
        .exits(1)
        .says(r#"(row 0 is "A", row 2 is "C")"#);
    shell
        .run("pavane count queens 8 --force a1 --forbid a1")
        .says(r#"(row 56 is "a1")"#);
    shell
        .run("pavane solve pack 8x8 pentominoes")
        .exits(1)
        .says("cover 60 cells, but the board has 64");
    shell
        .run("pavane solve knight 9x9 --closed")
        .exits(1)
        .says("no solution: ");
}

#[test]
fn rows_without_a_primary_column_are_mentioned_once() {
    let shell = Shell::new().with(
        "m.json",
        r#"{"secondary": ["x"], "rows": [["x"], [], ["a"]]}"#,
    );
    let ran = shell
        .run("pavane solve m.json --all --json")
        .prints(r#"{"rows": [2]}"#)
        .says("row 0 and 1 more");
    assert_eq!(ran.stderr.lines().count(), 1);
    assert_eq!(
        shell.run("pavane count m.json --quiet").prints("1").stderr,
        ""
    );
}

#[test]
fn a_misspelt_secondary_column_is_mentioned() {
    let rows = r#""rows": [["a", "hall"], ["a"]]"#;
    let shell = Shell::new()
        .with("slip.json", format!(r#"{{"secondary": ["hal"], {rows}}}"#))
        .with(
            "spare.json",
            format!(r#"{{"primary": ["a"], "secondary": ["hall", "hal"], {rows}}}"#),
        );
    shell
        .run("pavane count slip.json")
        .prints("1")
        .says(r#"no row has the secondary column "hal""#);
    assert_eq!(shell.run("pavane count spare.json").prints("2").stderr, "");
}

#[test]
fn check_describes_and_verifies() {
    let ran = run("pavane check examples/rota.json --json").exits(0);
    assert_eq!(
        (
            &ran.json_lines()[0]["rows"],
            &ran.json_lines()[0]["bounded"]
        ),
        (&json!(11), &json!(4))
    );

    let check = |lines: &str| {
        Shell::new()
            .with("s", lines)
            .run("pavane check examples/knuth.json --solutions s")
    };
    check("\u{feff}{\"rows\": [4, 0, 3]}\r\n\r\n").prints("right: 1\nwrong: 0");
    check("{\"rows\": [0, 3, 4]}\n{\"rows\": [0, 3]}")
        .exits(1)
        .shows("right: 1\nwrong: 1")
        .says("s: line 2: column");
    check(r#"{"rows": [0, 3, 4, 99]}"#)
        .exits(1)
        .says("no row 99");
    check(r#"{"rose": [0, 3, 4]}"#).refuses(r#"line 1: "rows" is missing"#);
    check("\nA D E").refuses("s: line 2");
    check("").exits(1).says("s holds no solution");
    check(r#"{"status": "none"}"#)
        .exits(1)
        .says("the status is unique, not none");
    check(r#"{"rows": [0, 3, 4], "names": ["A", "D", "F"]}"#)
        .exits(1)
        .says("names");
    check(r#"{"rows": [0, 3, 4], "cost": 3}"#)
        .exits(1)
        .says("the cost is 0, not 3");
    for (cost, status) in [
        ("1.5", 0),
        ("15e-1", 0),
        ("1.50000000000000001", 1),
        ("true", 1),
    ] {
        run(&format!("pavane best examples/rota.json --json | sed 's/1.5/{cost}/' | pavane check examples/rota.json --solutions -")).exits(status);
    }
}

#[test]
fn samples_follow_the_seed() {
    let draw = |flags: &str| {
        run(&format!("pavane sample queens 8 --limit 30 --json {flags}"))
            .exits(0)
            .stdout
    };
    assert_eq!(draw("--seed 1 -j 1"), draw("--seed 1 -j 2"));
    assert_ne!(draw("--seed 1"), draw("--seed 2"));
    run("pavane sample queens 8 --limit 30 --json | pavane check queens 8 --solutions -")
        .prints("right: 30\nwrong: 0");
}

#[test]
fn names_are_harmless_in_a_terminal() {
    let name = "é\u{1b}[2J\u{9b}\u{202e}\nx";
    let shell = Shell::new()
        .with("named.json", json!({"rows": {name: ["a"]}}).to_string())
        .with(
            "columns.json",
            json!({"secondary": ["s"], "rows": [[name, {"column": "s", "color": name}]]})
                .to_string(),
        )
        .with(
            "bad.json",
            json!({"primary": ["a"], "rows": [[name]]}).to_string(),
        );
    for line in [
        "solve named.json",
        "encode named.json",
        "encode columns.json --to dlx",
        "solve named.json --json",
        "solve columns.json",
        "solve bad.json",
        "solve $'é\\e[2J'",
    ] {
        let ran = shell.run(&format!("pavane {line}"));
        let shown = ran.stdout + &ran.stderr;
        assert!(
            shown.contains('é') && (shown.lines().count() == 1 || line.starts_with("encode")),
            "{shown:?}"
        );
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{shown:?}"
        );
    }
    assert_eq!(
        shell.run("pavane solve named.json --json").json_lines()[0]["names"],
        json!([name])
    );
}
