//! The slips of people who type JSON, for which the parser only says what it expected.

use jiter::{JiterErrorType, JsonErrorType};

use crate::{ReadError, limits};

/// How the text goes on at a fault, and what that shows.
const SLIPS: &[(&[&str], &str)] = &[
    (&["/", "#"], "JSON has no comments"),
    (
        &["'", "“", "”", "„", "‘"],
        "JSON strings take plain double quotes",
    ),
    (
        &["True", "False", "None"],
        "JSON writes true, false and null",
    ),
    (&["NaN", "Infinity"], "JSON has no NaN or Infinity"),
    (&["("], "JSON lists take square brackets"),
    (&["+", "."], "a JSON number starts with a digit or a minus"),
    (&["```"], "a Markdown fence is no part of JSON"),
    (
        &["\u{a0}", "\u{200b}", "\u{feff}"],
        "JSON allows no space here but a plain one",
    ),
];

pub fn explain(text: &str, offset: usize, error: &JiterErrorType) -> ReadError {
    let (before, rest) = text.as_bytes().split_at(offset.min(text.len()));
    let is_next = |start: &&str| rest.starts_with(start.as_bytes());
    let slip = SLIPS.iter().find(|(starts, _)| starts.iter().any(is_next));
    let JiterErrorType::JsonError(kind) = error else {
        return ReadError::after(before, error);
    };
    match (kind, slip) {
        (JsonErrorType::TrailingComma, _) => {
            let before = before.trim_ascii_end();
            let before = before.strip_suffix(b",").unwrap_or(before);
            ReadError::after(before, "JSON allows no trailing comma")
        }
        (JsonErrorType::RecursionLimitExceeded, _) => {
            let most = limits::NESTING;
            ReadError::after(before, format_args!("a value may nest at most {most} deep"))
        }
        (JsonErrorType::ControlCharacterWhileParsingString, _)
            if is_next(&"\n") || is_next(&"\r") =>
        {
            ReadError::after(before, "a string on this line has no closing quote")
        }
        (
            JsonErrorType::LoneLeadingSurrogateInHexEscape
            | JsonErrorType::UnexpectedEndOfHexEscape,
            _,
        ) => ReadError::after(before, r"a \u escape has only half of a surrogate pair"),
        (JsonErrorType::EofWhileParsingValue, _) if before.trim_ascii().is_empty() => {
            ReadError::after(before, "the text is empty")
        }
        (JsonErrorType::InvalidEscape, _) | (_, None) => ReadError::after(before, error),
        (_, Some((_, cause))) => ReadError::after(before, cause),
    }
}
