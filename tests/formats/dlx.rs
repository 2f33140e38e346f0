//! The corners of Knuth's format.

use pavane::{Format, Problem};

use crate::{assert_reads, assert_refuses, written};

#[test]
#[rustfmt::skip]
fn forms() {
    assert_reads(Format::Dlx, &[
        ("| about\n\n  | more\n a\tb | x\n\na x\n|between\n\tb", "a b ~x / a x / b"),
        ("a", "a"),
        ("a |x\nx\na\na", "a ~x / x / a / a"),
        ("a |\na", "a / a"),
        ("2|a 0:3|b :4|c 1|d\na", "2:2|a 0:3|b 0:4|c d / a"),
        ("a | x y z\na x:: y:| z:09:00", "a ~x ~y ~z / a x:: y:| z:09:00"),
        ("a b\na |3 b |4\nb |18446744073709551615", "a b / a b $7 / b $18446744073709551615"),
        ("a A 1 01 überlänge_列\n01 überlänge_列 A", "a A 1 01 überlänge_列 / 01 überlänge_列 A"),
        ("aaaa aaaaa aaaaaaaaa aaaabaaaa\naaaabaaaa aaaaa", "aaaa aaaaa aaaaaaaaa aaaabaaaa / aaaabaaaa aaaaa"),
        ("a\u{a0}b \u{a0}\na\u{3000}b", "a b / a b"),
        ("a\x0bb\ra\rb", "a b / a / b"),
    ]);
}

#[test]
#[rustfmt::skip]
fn faults() {
    assert_refuses(Format::Dlx, &[
        ("", 1, "no line that declares the columns"),
        ("| a\n| b\n", 2, "no line that declares the columns"),
        ("a b | a", 1, r#"column "a" is declared twice"#),
        ("a | x | y", 1, "a second `|`"),
        ("a| x", 1, "a blank before the `|`"),
        ("0|a", 1, "a max above 0"),
        ("1:|a", 1, "write bounds as"),
        ("99999999999|a", 1, "write bounds as"),
        ("3:2|a", 1, r#""a" has min 3, which is above its max of 2"#),
        ("2| a", 1, "needs a name"),
        ("a:b", 1, "a name without `:`"),
        ("a | 2|x", 1, "a secondary column has no bounds"),
        ("a\n\na z", 3, r#"row 0 has the unknown column "z""#),
        ("a | x\na\na x:r x:r", 3, r#"row 1 has column "x" twice"#),
        ("a | x\na:r x", 2, r#"row 0 gives a color to the primary column "a""#),
        ("a | x\na x:", 2, "no color after"),
        ("a\na | why", 2, "a comment needs a line of its own"),
        ("a\na |-1", 2, "whole numbers"),
        ("a\na |18446744073709551615 |1", 2, "less than 2^64"),
    ]);
}

#[test]
#[rustfmt::skip]
fn writes_what_knuth_can_read() {
    for (json, dlx) in [
        (r#"{"secondary": ["x"], "rows": [["a", {"column": "x", "color": 7}], {"columns": ["b"], "cost": 5}]}"#,
         "a b | x\na x:7\nb |5\n"),
        (r#"{"primary": [{"name": 0, "min": 2, "max": 2}, {"name": 1, "max": null}], "rows": [[1], [0, 1]]}"#,
         "2|0 1:2|1\n1\n0 1\n"),
        (r##"{"rows": [["ninebytes", "#1", "a\nb", "[a]"]]}"##,
         "| #2 is \"ninebytes\"\n| #3 is \"a\\nb\"\n| #4 is \"[a]\"\n#2 #1 #3 #4\n#2 #1 #3 #4\n"),
        (r#"{"secondary": ["x"], "rows": [[1, {"column": "x", "color": "red"}], [1, {"column": "x", "color": "a"}]]}"#,
         "| x:a is \"red\"\n| x:b is \"a\"\n1 | x\n1 x:a\n1 x:b\n"),
        (r#"{"rows": [[], ["a"]]}"#, "a | #0\n#0\na\n"),
    ] {
        assert_eq!(written(Format::Dlx, &Format::Json.read(json).unwrap()), dlx);
    }
}

#[test]
#[rustfmt::skip]
fn says_what_knuth_cannot_read() {
    for (json, words) in [
        (r#"{"secondary": ["x"], "rows": [["x"]]}"#, "no primary column"),
        (r#"{"primary": [{"name": "a", "min": 0, "max": 0}], "rows": []}"#, r#"bounds of column "a""#),
        (r#"{"primary": [{"name": "a", "min": 10000000, "max": null}], "rows": []}"#, r#"bounds of column "a""#),
        (r#"{"rows": [[1], {"columns": [1], "cost": 0.5}]}"#, "the cost 0.5 of row 1"),
        (r#"{"rows": [{"columns": [1], "cost": -1}]}"#, "the cost -1 of row 0"),
        (r#"{"primary": [{"name": 1, "min": 0}], "rows": [{"columns": [1], "cost": 1}]}"#, "both costs and bounds"),
        (r#"{"primary": 100000000, "rows": []}"#, "at most 99990 columns"),
    ] {
        assert_unwritable(&Format::Json.read(json).unwrap(), words);
    }

    let mut builder = Problem::builder();
    builder.primary([0]).secondary([1]);
    for color in 0..95 {
        builder.row([0]).color(1, color);
    }
    assert_unwritable(&builder.build().unwrap(), r#"colors of column "1""#);
    assert_unwritable(&builder.bounded(0..90_000, 10..=20).build().unwrap(), "bytes in a line");
}

#[track_caller]
fn assert_unwritable(problem: &Problem, words: &str) {
    let mut text = Vec::new();
    let error = Format::Dlx.write(problem, &mut text).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(text, b"");
}

#[test]
fn a_title_is_named_as_the_cause() {
    let error = pavane::Format::Dlx.read("# mine\na b\na\nb").unwrap_err();
    assert!(error.cause().contains("first line declares the columns"));
}
