//! Why rows are not a solution, and why a problem has none.

use pavane::Format;

use crate::ids;

const PROBLEM: &str = "a 2:3|b | x\na x:r\nb x:r\nb\nb x:g\nb x\nx\na\nb\nb\nb x";

#[test]
fn the_checker_names_the_violation() {
    let problem = Format::Dlx.read(PROBLEM).unwrap();
    for (rows, expected) in [
        (&[2, 0, 1][..], Ok(())),
        (&[6, 2, 4, 7], Ok(())),
        (&[10], Err("there is no row 10")),
        (&[0, 2, 2], Err("row 2 is listed twice")),
        (
            &[6, 2, 7, 5],
            Err("row 5 has no primary column, so it is never chosen"),
        ),
        (&[0, 6], Err(r#"rows 0 and 6 clash in column "a""#)),
        (&[0, 1, 3], Err(r#"rows 0 and 3 clash in column "x""#)),
        (&[0, 2, 4], Err(r#"rows 0 and 4 clash in column "x""#)),
        (&[6, 4, 9], Err(r#"rows 4 and 9 clash in column "x""#)),
        (
            &[0, 1, 2, 7, 8],
            Err(r#"column "b" is covered more often than its max of 3"#),
        ),
        (&[1, 2], Err(r#"column "a" is not covered"#)),
        (
            &[0, 1],
            Err(r#"column "b" is covered by only 1 of the 2 rows that it needs"#),
        ),
    ] {
        let verdict = problem
            .check(&ids(rows))
            .map_err(|violation| violation.to_string());
        assert_eq!(verdict, expected.map_err(String::from), "{rows:?}");
    }
}

#[test]
#[rustfmt::skip]
fn simple_causes_of_no_solution_are_told() {
    for (text, forced, forbidden, expected) in [
        (PROBLEM, &[0, 0, 1][..], &[6][..], None),
        ("0:1|a | x", &[], &[], None),
        ("a b\na", &[], &[], Some(r#"no row covers column "b""#)),
        ("3|a\na\na", &[], &[], Some(r#"column "a" needs 3 rows but is in only 2"#)),
        (PROBLEM, &[], &[0, 6], Some(r#"too many of the rows that cover column "a" are forbidden"#)),
        (PROBLEM, &[1, 2], &[2], Some("row 2 is both forced and forbidden")),
        (PROBLEM, &[3, 0], &[], Some(r#"among the forced rows, rows 0 and 3 clash in column "x""#)),
    ] {
        let obstacle = Format::Dlx.read(text).unwrap().obstacle(&ids(forced), &ids(forbidden));
        assert_eq!(obstacle.map(|obstacle| obstacle.to_string()).as_deref(), expected, "{text}");
    }
}
