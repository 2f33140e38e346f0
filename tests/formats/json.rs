//! Every form of JSON, and every way to get one wrong.

use pavane::{Format, Problem, limits};

use crate::{assert_reads, assert_refuses, sketch, written};

const EVERY_FEATURE: &str = r#"{
  "primary": ["a", "b", {"name": "c", "min": 0, "max": 2}],
  "secondary": ["x"],
  "rows": [
    {"columns": ["a", "x"], "cost": 0},
    {"name": "late", "columns": ["b", {"column": "x", "color": "red"}], "cost": 12345678.000000000000000001}
  ]
}
"#;

#[test]
#[rustfmt::skip]
fn lists_of_rows() {
    assert_reads(Format::Json, &[
        (EVERY_FEATURE, "a b 0:2|c ~x / a x / late=b x:red $12345678.000000000000000001"),
        (r#"{"rows": []}"#, ""),
        (r#"{"primary": 1, "rows": [[0], [], [0]]}"#, "0 / 0 /  / 0"),
        (r#"{"primary": 2, "secondary": 1, "rows": [[2, "1"]]}"#, "0 1 ~2 / 2 1"),
        (r#"{"primary": 1, "secondary": ["x", 7], "rows": [[7, 0, "x"]]}"#, "0 ~x ~7 / 7 0 x"),
        (r#"{"primary": ["a"], "secondary": 2, "rows": [["a", 2]]}"#, "a ~1 ~2 / a 2"),
        (r#"{"primary": [1, 0, -1, "01"], "rows": [[0, "-1"], ["1", "01", -1]]}"#, "1 0 -1 01 / 0 -1 / 1 01 -1"),
        (r#"{"primary": [{"name": "a", "max": null}, {"min": 0, "name": 5, "max": 2.0}], "rows": []}"#, "1:|a 0:2|5"),
        (r#"{"rows": [[18446744073709551615, 3], [3]]}"#, "18446744073709551615 3 / 18446744073709551615 3 / 3"),
        (r#"{"secondary": ["x"], "rows": [["a", "x"], ["b", "a:x"]]}"#, "~x a b a:x / a x / b a:x"),
        (r#"{"rows": {"B": [1, 4], "A": {"columns": [4], "cost": -2.50}}}"#, "1 4 / B=1 4 / A=4 $-2.5"),
        (r#"{"rows": [{"name": 7, "columns": ["é"]}, {"name": 7, "columns": ["\u00e9"]}]}"#, "é / 7=é / 7=é"),
        (r#"{"rows": [{"name": null, "cost": "1e-2", "columns": [{"column": "", "color": null}]}]}"#, " /  $0.01"),
        (r#"{"secondary": ["at:"], "rows": [[{"color": "09:00", "column": "at:"}]]}"#, "~at: / at::09:00"),
        (r#"{"$schema": "s", "rows": [["a"]], "name": "n", "description": "d", "meta": {"rows": 1}}"#, "a / a"),
        (r#"[["a", "b"], ["b"]]"#, "a b / a b / b"),
        ("[[0, 1], [1]]", "0 1 / 0 1 / 1"),
        ("[[0, 1], [1, 2]]", "0 1 2 / 0 1 / 1 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn dense_matrices() {
    assert_reads(Format::Json, &[
        (r#"{"matrix": [[1, 0], [0, 1]]}"#, "0 1 / 0 / 1"),
        (r#"{"matrix": [[1.0, 0.0, true], [false, 0, 0]]}"#, "0 1 2 / 0 2 / "),
        (r#"{"matrix": [[1, 1, 1]], "secondary": [1]}"#, "0 ~1 2 / 0 1 2"),
        (r#"{"columns": ["x", 0], "secondary": ["x"], "matrix": [[1, 1]]}"#, "~x 0 / x 0"),
        (r#"{"columns": ["a"], "matrix": []}"#, "a"),
        ("[[1, 0, 1], [0, 1, 0]]", "0 1 2 / 0 2 / 1"),
        ("[[true, false]]", "0 1 / 0"),
        ("[]", ""),
    ]);
}

#[test]
fn keys_come_in_any_order() {
    let mut keys = [
        r#""primary": ["b", "a"]"#,
        r#""secondary": ["x"]"#,
        r#""rows": [["a", "x"]]"#,
    ];
    for step in 0..6 {
        keys.swap(step % 2, 2);
        assert_reads(
            Format::Json,
            &[(&format!("{{{}}}", keys.join(",")), "b a ~x / a x")],
        );
    }
}

#[test]
#[rustfmt::skip]
fn faults_of_the_matrix() {
    assert_refuses(Format::Json, &[
        ("{\"primary\": 2, \"rows\": [[0],\n[1, \"1\"]]}", 2, r#"row 1 has column "1" twice"#),
        ("{\"primary\": 2, \"rows\": [[0],\n[2]]}", 2, r#"row 1 has the unknown column "2""#),
        ("{\"rows\": [\n[\"z\"]],\n\"primary\": [\"a\"]}", 2, r#"row 0 has the unknown column "z""#),
        (r#"{"primary": 2, "rows": [["01"]]}"#, 1, r#"unknown column "01""#),
        ("{\"rows\": [],\n\"primary\": [1,\n\"1\"]}", 3, r#"column "1" is declared twice"#),
        (r#"{"primary": 2, "secondary": [1], "rows": []}"#, 1, r#"column "1" is declared twice"#),
        (r#"{"primary": [2], "secondary": 2, "rows": []}"#, 1, r#"column "2" is declared twice"#),
        (r#"{"rows": [[{"column": "a", "color": 1}]]}"#, 1, r#"row 0 gives a color to the primary column "a""#),
        (r#"{"primary": [{"name": "a", "min": 2}], "rows": []}"#, 1, r#""a" has min 2, which is above its max of 1"#),
        (r#"{"primary": [{"name": "a", "min": -1}], "rows": []}"#, 1, "an integer from 0 to 4294967295, but found -1"),
        (r#"{"primary": [{"name": "a", "max": 1.5}], "rows": []}"#, 1, "an integer from 0 to 4294967295, but found 1.5"),
        (r#"{"secondary": [{"name": "x", "max": 2}], "rows": []}"#, 1, "a secondary column has no bounds"),
        (r#"{"secondary": 2, "rows": [[0]]}"#, 1, r#"needs "primary""#),
        (r#"{"rows": [["x:09:00"]], "secondary": ["x"]}"#, 1, r#"write {"column": "x", "color": "09:00"}"#),
        (r#"{"rows": [{"columns": [], "cost": 1e-19}]}"#, 1, "row 0: a cost may have at most 18 digits after"),
        (r#"{"rows": [{"columns": [], "cost": null}]}"#, 1, "a cost must be a decimal number"),
        ("{\"matrix\": [[1, 0],\n[1]]}", 2, "row 1 has length 1, but the matrix has width 2"),
        (r#"{"matrix": [[1]], "columns": ["a", "b"]}"#, 1, "row 0 has length 1, but the matrix has width 2"),
        (r#"{"matrix": [[2]]}"#, 1, "expected 0, 1, true or false"),
        (r#"{"matrix": [[0.5]]}"#, 1, "expected 0, 1, true or false"),
        (r#"{"matrix": [[1]], "secondary": [1]}"#, 1, r#""1" is not a column of the matrix"#),
        ("{\"matrix\": [[1]],\n\"columns\": [\"a\"],\n\"secondary\": [0]}", 3, r#""0" is not a column of the matrix"#),
        ("{\"matrix\": [[1, 1]],\n\"columns\": [\"a\", \"a\"]}", 2, r#"column "a" is declared twice"#),
        (r#"{"matrix": [[1]], "secondary": [0, 0]}"#, 1, r#"column "0" is declared twice"#),
    ]);
}

#[test]
#[rustfmt::skip]
fn faults_of_the_document() {
    assert_refuses(Format::Json, &[
        ("a b\na", 1, "expected value"),
        ("3", 1, "expected a problem"),
        ("{}", 1, r#"needs "rows" or "matrix""#),
        ("{\"rows\": [\n[1],\n]}", 2, "trailing comma"),
        ("{\"rows\": [\n[1] // first\n]}", 2, "no comments"),
        ("[['a']]", 1, "double quotes"),
        ("{“rows”: []}", 1, "plain double quotes"),
        ("[[True, False]]", 1, "true, false and null"),
        ("[[NaN]]", 1, "no NaN"),
        ("[(1, 2)]", 1, "square brackets"),
        ("[[.5]]", 1, "starts with a digit"),
        ("[[\"a\"],\r\n[\"b],\r\n[\"c\"]]", 2, "no closing quote"),
        (r#"[["\ud83d"]]"#, 1, "half of a surrogate pair"),
        (r#"[["\ude00"]]"#, 1, "half of a surrogate pair"),
        ("", 1, "the text is empty"),
        ("{\"rows\": []}\n```", 2, "Markdown fence"),
        ("{\n\u{a0}\"rows\": []}", 2, "a plain one"),
        ("{\"primary\": [\"a\",\n],\n\"rows\": []}", 1, "trailing comma"),
        ("{\"rows\": [],\n}", 1, "trailing comma"),
        ("{\"rows\": []}\n{\"rows\": []}", 2, "trailing characters"),
        ("{\"rows\": [[1],\n[2", 2, "EOF"),
        ("{\"rows\": [],\n\"secondry\": []}", 2, r#"unknown key "secondry"; the nearest known key is "secondary""#),
        (r#"{"rows": [], "remarks": 1}"#, 1, "description, meta"),
        (r#"{"ROWS": []}"#, 1, r#"nearest known key is "rows""#),
        (r#"{"rows": [[{"column": 1, "colour": 1}]]}"#, 1, r#"nearest known key is "color""#),
        ("{\"rows\": [],\n\"rows\": []}", 2, r#"the key "rows" is repeated"#),
        ("{\"rows\": {\"A\": [1],\n\"B\": [1],\n\"\\u0041\": [2],\n\"B\": []}}", 3, r#"the key "A" is repeated"#),
        (r#"{"rows": {"A": {"name": "B", "columns": []}}}"#, 1, "its key is its name"),
        (r#"{"rows": [{"name": "B"}]}"#, 1, r#"a row needs "columns""#),
        (r#"{"rows": [[1.5]]}"#, 1, "expected a column"),
        (r#"{"rows": ["a b"]}"#, 1, "expected a row"),
        (r#"{"rows": [], "matrix": []}"#, 1, "not both"),
        (r#"{"rows": [], "columns": []}"#, 1, r#""columns" goes with "matrix""#),
        (r#"{"matrix": [], "primary": 0}"#, 1, r#""primary" goes with "rows""#),
        ("[[0, 1], [1, 0]]", 1, r#"write {"matrix": [...]} or {"rows": [...]}"#),
        ("[[1, 0, 1],\n[0, 1]]", 2, "row 1 has length 2"),
        ("[[\"a\"],\n[\"b\", \"b\"]]", 2, r#"row 1 has column "b" twice"#),
    ]);
}

#[test]
fn columns_are_accepted_up_to_the_limit() {
    let most = limits::COLUMNS;
    let text = format!(
        "{{\n  \"primary\": {most},\n  \"rows\": [\n    [{}]\n  ]\n}}\n",
        most - 1
    );
    assert_eq!(
        written(Format::Json, &Format::Json.read(&text).unwrap()),
        text
    );
    for primary in [u64::from(most), u64::MAX] {
        let text = format!(r#"{{"primary": {primary}, "secondary": ["x"], "rows": []}}"#);
        assert_refuses(Format::Json, &[(&text, 1, "at most 100000000 columns")]);
    }
}

#[test]
fn nesting_is_accepted_up_to_the_limit() {
    let nest = |depth| "[".repeat(depth) + "0" + &"]".repeat(depth);
    let text = |depth| format!(r#"{{"meta": {}, "rows": [[1]]}}"#, nest(depth));
    let most = limits::NESTING as usize;
    assert_reads(Format::Json, &[(&text(most), "1 / 1")]);
    for depth in [most + 1, 1_000_000] {
        assert_refuses(Format::Json, &[(&text(depth), 1, "at most 200 deep")]);
        assert!(Format::Json.read(nest(depth)).is_err());
    }
}

#[test]
fn only_a_key_of_the_document_declares_columns() {
    let padding = " ".repeat(2000);
    for (end, expected) in [
        (r#""secondary": ["x"]"#, "~x a / a x"),
        (r#""\u0073econdary": ["x"]"#, "~x a / a x"),
        (r#""meta": {"secondary": ["x"]}"#, "a x / a x"),
        (r#""meta": {"primary": ["z"]}"#, "a x / a x"),
        (
            r#""secondary": ["x"], "meta": {"secondary": ["a"]}"#,
            "~x a / a x",
        ),
        (r#""name": "secondary""#, "a x / a x"),
    ] {
        let text = format!(r#"{{"rows": [["a", "x"]], {padding} {end}}}"#);
        assert_reads(Format::Json, &[(&text, expected)]);
    }
}

#[test]
fn writes_one_row_a_line() {
    let problem = Format::Json.read(EVERY_FEATURE).unwrap();
    assert_eq!(written(Format::Json, &problem), EVERY_FEATURE);
}

#[test]
fn serde_keeps_every_digit_in_readable_and_compact_formats() {
    let problem = Format::Json.read(EVERY_FEATURE).unwrap();
    let value = serde_json::to_value([&problem]).unwrap();
    assert_eq!(value[0]["rows"][1]["name"], "late");
    let [from_value]: [Problem; 1] = serde_json::from_value(value).unwrap();
    let from_bytes: Problem =
        postcard::from_bytes(&postcard::to_allocvec(&problem).unwrap()).unwrap();
    assert_eq!(sketch(&from_value), sketch(&problem));
    assert_eq!(sketch(&from_bytes), sketch(&problem));

    let error = serde_json::from_str::<Problem>(r#"{"rows": [[1, 1]]}"#).unwrap_err();
    assert!(error.to_string().contains("twice"), "{error}");
}

#[test]
fn the_examples_of_the_schema_are_read() {
    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../schema/problem.schema.json")).unwrap();
    let examples: Vec<Problem> = serde_json::from_value(schema["examples"].clone()).unwrap();
    assert_eq!(
        Vec::from_iter(examples.iter().map(Problem::row_count)),
        [2, 2, 2]
    );
}
