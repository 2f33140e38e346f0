//! The two builders, and costs.

use pavane::{
    BuildError, ColorId, ColumnId, ColumnKind, Cost, Draft, Entry, ParseCostError, Problem, RowId,
};

use crate::{ids, sketch};

#[test]
fn labels_become_a_problem() {
    let mut builder = Problem::builder();
    builder.name_columns().primary(['a']).secondary(['x']);
    builder
        .bounded(['b'], ..3)
        .bounded(['c'], 1..)
        .bounded(['d'], 2..=2);
    builder.rows([['a', 'b'], ['c', 'd']]);
    let late = builder
        .row(['c'])
        .color('x', "09:00")
        .name("late")
        .cost(-3)
        .id();
    let problem = builder.build().unwrap();
    assert_eq!(
        sketch(&problem),
        "a ~x 0:2|b 1:|c 2:2|d / a b / c d / late=c x:09:00 $-3"
    );
    assert_eq!(Vec::from_iter(problem.rows_named("late")), [late]);
    assert_eq!(problem.cost(&ids(&[0, 2])), Some(Cost::from(-3)));
    assert_eq!(
        problem.summary().to_string(),
        "rows: 3\nprimary columns: 4 (3 with bounds)\nsecondary columns: 1\nentries: 6\ncolors: 1\ncosts: yes"
    );
}

#[test]
fn the_first_mistake_comes_back_with_its_label() {
    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Cell(u8);

    let error = |rows: &[&[u8]]| {
        let rows = rows.iter().map(|row| row.iter().copied().map(Cell));
        Problem::builder()
            .primary([5, 6].map(Cell))
            .rows(rows)
            .build()
            .unwrap_err()
    };
    let (row, column) = (RowId::new(1), Cell(6));
    assert_eq!(
        error(&[&[5], &[6, 6], &[7]]),
        BuildError::RepeatedColumn { row, column }
    );
    assert_eq!(
        error(&[&[5], &[7], &[6, 6]]).to_string(),
        "row 1 has the unknown column Cell(7)"
    );

    let twice = Problem::builder().primary([5]).secondary([5]).build();
    assert_eq!(
        twice.unwrap_err(),
        BuildError::DuplicateColumn { column: 5 }
    );
    for empty in [0..0, 2..2] {
        let built = Problem::builder().bounded([5], empty).build();
        assert!(matches!(
            built,
            Err(BuildError::EmptyBounds { column: 5, .. })
        ));
    }
}

#[test]
fn a_refused_row_leaves_no_trace() {
    let mut draft = Draft::new();
    let a = Entry::from(draft.named_column("a", ColumnKind::ONCE).unwrap());
    let x = draft.column(ColumnKind::Secondary).unwrap();
    let red = Entry::from((x, draft.color("red")));
    for (bad, message) in [
        (x.into(), r#"row 0 has column "1" twice"#),
        (
            ColumnId::new(2).into(),
            r#"row 0 has the unknown column "2""#,
        ),
        ((x, ColorId::new(1)).into(), "row 0 has the unknown color 1"),
    ] {
        assert_eq!(draft.row([red, a, bad]).unwrap_err().to_string(), message);
    }
    draft.row([x.into(), a]).unwrap();
    assert_eq!(sketch(&draft.build()), "a ~1 / 1 a");
}

#[test]
fn a_repeat_is_told_from_columns_that_are_merely_alike() {
    let mut draft = Draft::new();
    draft.columns(1 << 20, ColumnKind::ONCE).unwrap();
    let mut row = Vec::from_iter((0..256).rev().map(|n| ColumnId::new(n << 12)));
    assert!(draft.row(row.clone()).is_ok());
    row.push(row[100]);
    assert!(matches!(
        draft.row(row),
        Err(BuildError::RepeatedColumn { .. })
    ));
}

#[test]
fn costs_are_exact_decimals() {
    use ParseCostError::{NotANumber, TooLarge, TooPrecise};

    let largest = "-99999999999999999999.999999999999999999";
    for (text, expected) in [
        ("-0.0", Ok("0")),
        ("100", Ok("100")),
        ("-0.050", Ok("-0.05")),
        ("1.25E+3", Ok("1250")),
        ("10e-19", Ok("0.000000000000000001")),
        ("0e2000000000", Ok("0")),
        (largest, Ok(largest)),
        ("1e20", Err(TooLarge)),
        ("1e-19", Err(TooPrecise)),
        ("", Err(NotANumber)),
        ("-.", Err(NotANumber)),
        ("1,5", Err(NotANumber)),
        ("NaN", Err(NotANumber)),
    ] {
        let shown = text.parse::<Cost>().map(|cost| cost.to_string());
        assert_eq!(shown, expected.map(String::from), "{text}");
    }
    let largest: Cost = largest.parse().unwrap();
    assert_eq!(largest.checked_add(largest), None);
}

#[test]
fn names_that_differ_in_one_byte_or_in_length_are_different_columns() {
    let mut draft = pavane::Draft::new();
    let mut names = Vec::new();
    for length in 0..20 {
        names.push("\0".repeat(length));
        names.extend((0..length).map(|at| "\0".repeat(at) + "a" + &"\0".repeat(length - at - 1)));
    }
    for is_new in [true, false] {
        for name in &names {
            let added = draft.named_column(name, pavane::ColumnKind::ONCE);
            assert_eq!(added.is_ok(), is_new, "{name:?}");
        }
    }
}

#[test]
fn a_repeated_column_is_found_in_a_row_of_any_length() {
    let mut draft = pavane::Draft::new();
    draft.columns(1000, pavane::ColumnKind::ONCE).unwrap();
    for length in 1..100 {
        let row = Vec::from_iter((0..length).map(|at| pavane::ColumnId::new(at * 337 % 1000)));
        for &again in &row {
            let error = draft.row(row.iter().copied().chain([again])).unwrap_err();
            assert!(error.to_string().ends_with(&format!("\"{again}\" twice")));
        }
        assert_eq!(draft.row(row).unwrap().get(), length - 1);
    }
}
