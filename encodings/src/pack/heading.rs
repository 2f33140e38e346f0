//! The line above a piece: its name, and perhaps its number of copies.
//!
//! A count that was taken for part of a name would silently change the answer, so whatever looks
//! like one is either understood or refused.

use super::Copies;
use crate::LineFault;
use crate::board::{is_number, sides};

const PUNCTUATION: [char; 10] = [':', ',', ';', '=', '(', ')', '[', ']', '{', '}'];
/// The last is Cyrillic.
const TIMES: [char; 7] = ['x', 'X', '×', '✕', '*', '^', 'х'];
/// These say that the number beside them counts copies.
const UNITS: &str = "x × * copy copies times count qty quantity pcs pieces of";
/// These say that the number beside them is not exact.
const RANGES: &str = "min max least most to upto or optional < > ≤ ≥";
/// These speak of copies in a way that is not read.
const VAGUE: &str = "× * copy copies times once twice one two three four five six seven eight nine ten eleven twelve many unlimited infinite ∞";

pub(super) struct Heading<'t> {
    /// Empty if there is none.
    pub(super) name: &'t str,
    pub(super) copies: Option<Copies>,
}

impl<'t> Heading<'t> {
    pub(super) fn read(text: &'t str) -> Result<Self, LineFault> {
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let is_range = words.iter().skip(1).any(|word| is_among(word, RANGES));
        // As in `bar 1 x 3` or `bar of 3`.
        let is_size = words.last_chunk().is_some_and(|&[a, by, b]| {
            is_number(b) && (is_among(by, "of") || is_number(a) && is_among(by, "x ×"))
        });
        let heading = match split(text, &words) {
            _ if is_range || is_size => None,
            None if !suggests_count(&words) => Some(Self::new(text, None)),
            heading => heading,
        };
        heading.ok_or_else(|| LineFault::UnclearCopies(text.to_owned()))
    }

    fn new(name: &'t str, copies: Option<Copies>) -> Self {
        let name = name.trim_start_matches(|c| is_gap(c) && !"([{".contains(c));
        let name = name.trim_end_matches(|c| is_gap(c) && !")]}".contains(c) || "-–—".contains(c));
        Self { name, copies }
    }
}

/// Whether two adjacent lines may be a name and its count, and so not a title and a name.
pub(super) fn may_be_one_heading(first: &str, second: &str) -> bool {
    Heading::read(first).is_ok_and(|heading| heading.copies.is_some())
        || matches!(second.parse(), Ok(Copies::Any | Copies::Exactly(2..)))
}

/// Whether a line has, or may have, a number of copies.
pub(super) fn may_count(text: &str) -> bool {
    !matches!(Heading::read(text), Ok(Heading { copies: None, .. }))
}

/// Whether a line counts copies in a way that titles do not: `L x2`, but not `Set 2`.
pub(super) fn counts_plainly(text: &str) -> bool {
    let is_sign = |word: &str| {
        let number = word.strip_prefix(TIMES).or(word.strip_suffix(TIMES));
        number.is_some_and(|number| number.is_empty() && word != "X" || is_number(number))
            || is_among(word, "any copy copies times")
    };
    text.split(is_gap).any(is_sign)
}

/// A count at the end or at the start, as in `L x2`, `L (2 copies)` or `2 x L`.
fn split<'t>(text: &'t str, words: &[&'t str]) -> Option<Heading<'t>> {
    let offset = |at: usize| {
        words.get(at).map_or(text.len(), |word| {
            word.as_ptr().addr() - text.as_ptr().addr()
        })
    };
    let at_end = |at: usize, copies| Heading::new(&text[..offset(at)], Some(copies));
    // No count has more than three words, as `2 copies of` does.
    let mut tails = (words.len().saturating_sub(3)..words.len()).filter(|&at| at > 0);
    let mut heads = (1..=words.len().min(3)).rev();
    // `X2` is as likely a name as `P2` is.
    if words.len() == 1 && text.contains('X') {
        return None;
    }
    let marked_tail = tails.find_map(|at| Some(at_end(at, marked(&words[at..])?)));
    let marked_head = || {
        heads.find_map(|at| {
            Some(Heading::new(
                &text[offset(at)..],
                Some(marked(&words[..at])?),
            ))
        })
    };
    let bare_tail = || match words {
        [_, .., last] if !is_numbered_piece(words) => {
            Some(at_end(words.len() - 1, last.parse().ok()?))
        }
        _ => None,
    };
    marked_tail.or_else(marked_head).or_else(bare_tail)
}

/// A number, with nothing but one sign or more that it counts copies.
fn marked(words: &[&str]) -> Option<Copies> {
    // A lone `X` is a pentomino.
    let mut others = words
        .iter()
        .filter(|&&word| word == "X" || !is_among(word, UNITS));
    let (Some(&word), None) = (others.next(), others.next()) else {
        return None;
    };
    match word.strip_prefix(TIMES).or(word.strip_suffix(TIMES)) {
        Some(number) => number.parse().ok(),
        None => word.parse().ok().filter(|_| words.len() > 1),
    }
}

/// `Piece 3` is a name.
fn is_numbered_piece(words: &[&str]) -> bool {
    matches!(words, [piece, number] if is_among(piece, "piece") && is_number(number))
}

fn suggests_count(words: &[&str]) -> bool {
    let is_amount = |word: &str| {
        let bare = word.trim_matches(TIMES);
        bare.contains(char::is_numeric) && !bare.contains(char::is_alphabetic)
            || word.starts_with(char::is_numeric)
                && is_among(word.trim_start_matches(char::is_numeric), UNITS)
            || is_among(word, "any")
            || is_among(word, VAGUE)
    };
    // `Lx2`, `2xL` and `L2x`, but not the size `2x2`.
    let is_product = |word: &str| {
        let (first, last) = (word.split_once(TIMES), word.rsplit_once(TIMES));
        let is_pair =
            |(a, b): (&str, &str)| is_number(a) != is_number(b) && !a.is_empty() && !b.is_empty();
        let ends_in_count = matches!(last, Some((rest, "")) if rest.ends_with(char::is_numeric));
        ends_in_count || sides(word).is_none() && first.into_iter().chain(last).any(is_pair)
    };
    let is_numbered = words.len() == 1 || is_numbered_piece(words);
    (words.iter()).any(|word| is_product(word) || !is_numbered && is_amount(word))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || PUNCTUATION.contains(&c)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|item| item.eq_ignore_ascii_case(word))
}
