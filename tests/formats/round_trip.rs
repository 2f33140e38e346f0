//! Random problems with awkward names keep their meaning through both formats.

use pavane::{Bounds, ColumnKind, Cost, Draft, Entry, Format, Problem, RowId};
use quickcheck::{Arbitrary, Gen};

use crate::{sketch, written};

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "0", "3", "07", "-1", "", " ", "a b", "x:red", "|", "2|a", "#0", "#1", "{", "\"\\", "\n", "\0",
    "\u{feff}", "\u{a0}", "é", "列", "exactly8", "more than eight bytes",
];

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

/// A problem that DLX can state: it has a primary column, and not both bounds and costs.
fn random_problem(g: &mut Gen) -> Problem {
    let has_costs = bool::arbitrary(g);
    let mut draft = Draft::new();
    let mut columns = Vec::new();
    while columns.len() < 5 {
        let (min, max) = pick(
            g,
            &[
                (0, Some(1)),
                (0, None),
                (1, None),
                (2, Some(2)),
                (1, Some(u32::MAX)),
            ],
        );
        let primary = if has_costs {
            Bounds::ONCE
        } else {
            Bounds { min, max }
        };
        let kinds = [
            ColumnKind::ONCE,
            ColumnKind::Primary(primary),
            ColumnKind::Secondary,
        ];
        let kind = pick(
            g,
            if columns.len() == 2 {
                &kinds[..2]
            } else {
                &kinds
            },
        );
        let added = match bool::arbitrary(g) {
            true => draft.named_column(pick(g, NAMES), kind),
            false => draft.column(kind),
        };
        columns.extend(added.map(|column| (column, kind)));
    }
    for _ in 0..pick(g, &[0, 1, 6, 8, 8]) {
        let mut entries = Vec::new();
        for &(column, kind) in &columns {
            let color = (!kind.is_primary() && bool::arbitrary(g))
                .then(|| draft.color(pick(g, &NAMES[..7])));
            entries.extend(pick(g, &[None, None, Some(Entry { column, color })]));
        }
        let row = draft.row(entries).unwrap();
        if bool::arbitrary(g) {
            draft.name_row(row, pick(g, NAMES));
        }
        if has_costs {
            draft.set_cost(row, i64::from(u8::arbitrary(g)).into());
        }
    }
    draft.build()
}

fn random_problems() -> impl Iterator<Item = Problem> {
    (0..500).map(|seed| random_problem(&mut Gen::from_size_and_seed(8, seed)))
}

/// Every solution with its cost, by trying all sets of rows.
fn solutions(problem: &Problem) -> Vec<(Option<Cost>, Vec<RowId>)> {
    let subset =
        |bits: u32| Vec::from_iter((0..32).filter(|row| bits >> row & 1 == 1).map(RowId::new));
    let subsets = (0..1 << problem.row_count()).map(subset);
    let solutions = subsets.filter(|rows| problem.check(rows).is_ok());
    solutions.map(|rows| (problem.cost(&rows), rows)).collect()
}

#[test]
fn both_formats_keep_the_solutions() {
    let mut solvable = 0;
    for problem in random_problems() {
        let expected = solutions(&problem);
        solvable += usize::from(!expected.is_empty());
        assert!(expected.is_empty() || problem.obstacle(&[], &[]).is_none());
        for format in [Format::Json, Format::Dlx] {
            let text = written(format, &problem);
            let again = Format::detect(None, text.as_bytes())
                .read(&text)
                .expect(&text);
            assert_eq!(again.row_count(), problem.row_count(), "{text}");
            assert_eq!(solutions(&again), expected, "{text}");
        }
    }
    assert!(solvable > 100, "only {solvable} problems had a solution");
}

#[test]
fn json_keeps_every_name() {
    let rows = |problem: &Problem| {
        sketch(problem)
            .split_once(" / ")
            .map(|(_, rows)| rows.to_owned())
    };
    for problem in random_problems() {
        let again = Format::Json.read(written(Format::Json, &problem)).unwrap();
        assert_eq!(rows(&again), rows(&problem));
    }
}

#[test]
fn a_damaged_text_is_read_or_refused_at_a_place_within_it() {
    let mut g = Gen::from_size_and_seed(8, 0);
    for problem in random_problems() {
        for format in [Format::Json, Format::Dlx] {
            let mut text = written(format, &problem).into_bytes();
            let at = usize::arbitrary(&mut g) % text.len();
            text[at] = pick(&mut g, b"\n \"[]{},:|09a\\\xff");
            if let Err(error) = format.read(&text) {
                let line = text.split(|&byte| byte == b'\n').nth(error.line() - 1);
                assert!(error.column() <= line.unwrap().len() + 1, "{error}");
            }
        }
    }
}
