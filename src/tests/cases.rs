//! One table of corner cases, through every engine.

use super::{ENGINES, visited};
use crate::{Format, RowId};

const CASES: &[(&str, &[&[u32]])] = &[
    (r#"{"primary": [], "rows": []}"#, &[&[]]),
    (
        r#"{"primary": [], "secondary": ["x"], "rows": [["x"], []]}"#,
        &[&[]],
    ),
    (r#"{"primary": ["a"], "rows": []}"#, &[]),
    (r#"{"primary": ["a"], "rows": [["a"]]}"#, &[&[0]]),
    (r#"{"primary": ["a", "b"], "rows": [["a"]]}"#, &[]),
    (r#"{"primary": 100000000, "rows": [[0], [99999999]]}"#, &[]),
    (
        r#"{"primary": 1, "secondary": 99999999, "rows": [[0], [0, 99999999]]}"#,
        &[&[0], &[1]],
    ),
    (
        r#"{"primary": ["a"], "rows": [["a"], ["a"]]}"#,
        &[&[0], &[1]],
    ),
    (
        r#"{"primary": ["a"], "secondary": ["x"], "rows": [[], ["x"], ["a"]]}"#,
        &[&[2]],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 0}], "rows": []}"#,
        &[&[]],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 0, "max": 0}], "rows": [["a"]]}"#,
        &[&[]],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 2, "max": 2}], "rows": [["a"]]}"#,
        &[],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 4000000000, "max": null}], "rows": [["a"]]}"#,
        &[],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 0, "max": null}], "rows": [["a"], ["a"]]}"#,
        &[&[], &[0], &[0, 1], &[1]],
    ),
    (
        r#"{"primary": [{"name": "a", "min": 2, "max": 2}], "rows": [["a"], ["a"], ["a"]]}"#,
        &[&[0, 1], &[0, 2], &[1, 2]],
    ),
    (
        r#"{"primary": ["a", "b"], "secondary": ["x"], "rows": [
            ["a", {"column": "x", "color": 1}], ["a", "x"],
            ["b", {"column": "x", "color": 1}], ["b", {"column": "x", "color": 2}], ["b", "x"], ["b"]]}"#,
        &[&[0, 2], &[0, 5], &[1, 5]],
    ),
    (
        r#"{"rows": [[3, 5], [1, 4, 7], [2, 3, 6], [1, 4, 6], [2, 7], [4, 5, 7]]}"#,
        &[&[0, 3, 4]],
    ),
];

#[test]
fn every_engine_solves_every_case() {
    for &(json, expected) in CASES {
        let problem = Format::Json.read(json.as_bytes()).unwrap();
        let expected: Vec<Vec<_>> = expected
            .iter()
            .map(|rows| rows.iter().copied().map(RowId::new).collect())
            .collect();
        for engine in ENGINES {
            let mut solver = problem.solver();
            assert_eq!(
                visited(solver.engine(engine)),
                expected,
                "{engine:?} on {json}"
            );
            assert_eq!(
                solver.count().unwrap().count,
                expected.len() as u64,
                "{engine:?} on {json}"
            );
            assert_eq!(
                solver.first().unwrap().is_some(),
                !expected.is_empty(),
                "{engine:?} on {json}"
            );
        }
    }
}
