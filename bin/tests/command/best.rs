//! Cheapest solutions.

use serde_json::{Value, json};

use crate::shell::{Shell, run};

#[test]
fn the_cheapest_come_in_order_and_agree_with_the_full_list() {
    let costs = |line: &str| -> Vec<f64> {
        run(line)
            .exits(0)
            .json_lines()
            .iter()
            .map(|line| line["cost"].as_f64().unwrap())
            .collect()
    };
    let mut all = costs("pavane solve examples/rota.json --all --json");
    all.sort_by(f64::total_cmp);
    assert_eq!(
        costs("pavane best examples/rota.json --limit 5 --json"),
        all[..5]
    );
}

#[test]
fn costs_are_printed_exactly() {
    let rows =
        r#"[{"columns": ["a"], "cost": 10000000000000000.1}, {"columns": ["b"], "cost": 0.2}]"#;
    Shell::new().with("m.json", rows).run("pavane best m.json --json").prints(
        r#"{"rows": [0, 1], "cost": 10000000000000000.3, "proved": true, "bound": 10000000000000000.3}"#,
    );
}

#[test]
fn a_matrix_without_costs_points_to_fewest_rows() {
    let shell = Shell::new().with("m.dlx", "a b\na\nb\na b\n");
    shell.run("pavane best m.dlx").refuses("--fewest-rows");
    shell
        .run("pavane best m.dlx --fewest-rows")
        .prints("2: a b\ncost 1");
    shell
        .run("pavane best m.dlx --fewest-rows --forbid-index 0,2")
        .exits(1)
        .shows("");
}

/// Covering an odd number of columns by pairs needs one costly single. The linear relaxation
/// needs none, so a cover is found at once and the proof takes for ever.
#[test]
fn a_timeout_prints_the_best_so_far_as_not_proved() {
    let columns = 61;
    let singles = (0..columns).map(|a| json!({"columns": [a], "cost": 100_000}));
    let pairs = (0..columns)
        .flat_map(|a| (0..a).map(move |b| json!({"columns": [a, b], "cost": (a * b + a) % 97})));
    let shell = Shell::new().with("m.json", Value::from_iter(singles.chain(pairs)).to_string());

    let best = &shell
        .run("pavane best m.json --timeout 1.5 -j 1 --json | tee found")
        .exits(3)
        .json_lines()[0];
    assert_eq!(best["proved"], false);
    assert!(
        best["bound"]
            .as_f64()
            .is_none_or(|bound| bound < best["cost"].as_f64().unwrap())
    );
    shell
        .run("pavane check m.json --solutions found")
        .prints("right: 1\nwrong: 0");
}
