//! The problem model and its text formats.

mod builder;
mod causes;
mod dlx;
mod json;
mod round_trip;

use pavane::{ColumnId, ColumnKind, Cost, Entry, Format, Problem, Row, RowId};

/// The problem in one line, such as `a 0:2|b ~x / a x:red / late=b $3`, where `~` marks a secondary
/// column and `$` a cost.
fn sketch(problem: &Problem) -> String {
    let column = |(column, kind)| match (problem.column_name(column), kind) {
        (name, ColumnKind::ONCE) => name.into_owned(),
        (name, ColumnKind::Secondary) => format!("~{name}"),
        (name, ColumnKind::Primary(bounds)) => {
            let max = bounds.max.map(|max| max.to_string()).unwrap_or_default();
            format!("{}:{max}|{name}", bounds.min)
        }
    };
    let entry = |Entry { column, color }| match (problem.column_name(column), color) {
        (name, Some(color)) => format!("{name}:{}", problem.color_name(color)),
        (name, None) => name.into_owned(),
    };
    let row = |row: Row| {
        let name = row
            .name()
            .map(|name| format!("{name}="))
            .unwrap_or_default();
        let cost = (row.cost() != Cost::ZERO).then(|| format!("${}", row.cost()));
        name + &Vec::from_iter(row.entries().map(entry).chain(cost)).join(" ")
    };
    let columns = Vec::from_iter(problem.columns().map(column)).join(" ");
    Vec::from_iter([columns].into_iter().chain(problem.rows().map(row))).join(" / ")
}

fn ids(rows: &[u32]) -> Vec<RowId> {
    rows.iter().copied().map(RowId::new).collect()
}

fn written(format: Format, problem: &Problem) -> String {
    let mut text = Vec::new();
    format.write(problem, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Each text has this sketch, also as Windows saves it.
#[track_caller]
fn assert_reads(format: Format, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let saved = format!("\u{feff}\r\n{} \t\r\n\r\n", text.replace('\n', "\r\n"));
        for text in [text, &saved] {
            assert_eq!(Format::detect(None, text.as_bytes()), format, "{text}");
            let read = format.read(text).map(|problem| sketch(&problem));
            assert_eq!(read.as_deref(), Ok(expected), "{text}");
        }
    }
}

/// Each text is refused on this line, with a cause that has these words.
#[track_caller]
fn assert_refuses(format: Format, cases: &[(&str, usize, &str)]) {
    for &(text, line, words) in cases {
        let error = format.read(text).expect_err(text);
        assert!(error.cause().contains(words), "{text}\n{error}");
        assert_eq!(error.line(), line, "{text}\n{error}");
    }
}

#[test]
fn the_extension_outranks_the_first_character() {
    let detect = |path: &str, text| Format::detect(Some(path.as_ref()), text);
    assert_eq!(detect("a.JSON", b"a b"), Format::Json);
    assert_eq!(detect("a.dlx", b"[a] b"), Format::Dlx);
    assert_eq!(detect("a.txt", b" \n[[1]]"), Format::Json);
    assert_eq!(detect("json", b""), Format::Dlx);
}

#[test]
fn many_names_of_every_length_keep_their_columns() {
    const COLUMNS: u32 = 150_000;
    let name = |column: u32| {
        format!(
            "{}{column}",
            ["", "é", "c\"", "column_", "a_longer_column_"][column as usize % 5]
        )
    };
    let rows = Vec::from_iter((0..COLUMNS).map(|row| [row, (row * 7 + 1) % COLUMNS]));
    let primary = Vec::from_iter((0..COLUMNS).map(name));
    let named = Vec::from_iter(rows.iter().map(|row| row.map(name)));
    let json = serde_json::json!({"primary": primary, "rows": named}).to_string();
    let dlx = Vec::from_iter(named.iter().map(|row| row.join(" "))).join("\n");
    for (format, text) in [
        (Format::Json, json),
        (Format::Dlx, primary.join(" ") + "\n" + &dlx),
    ] {
        let problem = format.read(text).unwrap();
        assert_eq!(problem.row_count(), rows.len());
        for (row, expected) in problem.rows().zip(&rows) {
            assert_eq!(row.columns(), expected.map(ColumnId::new));
        }
    }
}

#[test]
fn errors_count_characters_and_are_harmless_in_a_terminal() {
    let message = |format: Format, text: &[u8]| format.read(text).unwrap_err().to_string();
    assert_eq!(
        message(Format::Dlx, "é\né\né \x1b[2J".as_bytes()),
        r#"line 3, column 3: row 1 has the unknown column "\u{1b}[2J""#
    );
    assert_eq!(
        message(
            Format::Json,
            r#"{"primary": ["é"], "rows": [["é", 7]]}"#.as_bytes()
        ),
        r#"line 1, column 35: row 0 has the unknown column "7""#
    );
    assert_eq!(
        message(Format::Dlx, b"a\ncaf\xe9"),
        "line 2, column 4: the text is not UTF-8; save it with that encoding"
    );
}
