//! Learns a file's dialect from its first records, by majority, so that a few bad lines do no harm.

use super::ballot::{Ballot, WIDEST_ROW, elect, is_width, whole_side};
use super::cut::{BARS, is_ruling, words};
use super::dialect::Dialect;
use super::margins;
use super::pitfalls::{refuse_labels, refuse_spaces_as_blanks};
use super::records::{Layout, Record};
use super::tally::Tally;
use crate::sudoku::{BoxShape, Symbols};
use crate::{LineFault, PuzzleError};

/// More records give a surer vote and a slower start.
pub(super) const SAMPLE: usize = 128;
/// Longer records are no puzzle, and are not cut up for the vote.
const LONGEST: usize = 1 << 16;

/// The records that vote. A line of tabs is blank, unless it has the width of the `tabbed` rows.
fn sample<'t>(
    records: impl Iterator<Item = Record<'t>>,
    tabbed: Option<usize>,
) -> impl Iterator<Item = Record<'t>> {
    let votes = move |text: &str| match text.trim().is_empty() {
        true => tabbed == Some(text.split('\t').count()),
        false => !is_ruling(text),
    };
    records
        .filter(move |(_, text)| text.len() < LONGEST && votes(text))
        .take(SAMPLE)
}

/// Whether further records would have no vote.
pub(super) fn has_full_sample<'t>(records: impl Iterator<Item = Record<'t>>) -> bool {
    sample(records, None).count() == SAMPLE
}

/// The sample, cut up. Only the other lines tell whether a line of tabs belongs in it.
fn ballots(layout: Layout, start: &str, side: Option<usize>) -> Vec<Ballot<'_>> {
    let cut = |(line, text)| Ballot::cut(line, text, side);
    let collect = |tabbed| Vec::from_iter(sample(layout.records(start), tabbed).map(cut));
    let ballots = collect(None);
    match elect(ballots.iter().filter(|ballot| ballot.is_tabbed())) {
        None => ballots,
        tabbed => collect(tabbed),
    }
}

pub(super) fn survey(
    layout: Layout,
    start: &str,
    side: Option<usize>,
    symbols: Option<&Symbols>,
) -> Result<Dialect, PuzzleError> {
    let mut ballots = ballots(layout, start, side);
    let is_cut_short = ballots.len() == SAMPLE;
    let is_titled = ballots.iter().any(Ballot::is_padded_title);
    ballots.retain(|ballot| !ballot.is_header());
    let margins = margins::trim_columns(&mut ballots, side, is_cut_short, is_titled)?;
    if side.is_none() {
        refuse_labels(&ballots)?;
    }
    refuse_spaces_as_blanks(&ballots)?;
    let width = choose_width(&ballots, side)?;
    ballots.retain(|ballot| ballot.cells.len() == width);
    // A title may happen to be as wide as a row.
    if !ballots.iter().all(Ballot::is_prose) {
        ballots.retain(|ballot| !ballot.is_prose() || !ballot.text.contains(char::is_lowercase));
    }
    let tally = Tally::new(
        ballots
            .iter()
            .flat_map(|ballot| ballot.cells.iter().copied()),
    );
    let side = side.map_or_else(|| choose_side(width, &ballots, &tally), Ok)?;
    let symbols = symbols.cloned().map_or_else(
        || tally.symbols(side, ballots.iter().any(|ballot| ballot.is_packed)),
        Ok,
    )?;
    let blanks = tally.blanks(&symbols);
    let boxes = ballots
        .first()
        .filter(|_| width == side)
        .and_then(|ballot| drawn_boxes(ballot.text, side));
    let mut dialect = Dialect::new(symbols, blanks);
    dialect.boxes = boxes;
    dialect.one_line = width != side;
    dialect.margins = margins;
    dialect.marks_blanks = ballots.iter().any(Ballot::marks_blanks);
    Ok(dialect)
}

/// The number of cells in a well-formed line.
fn choose_width(ballots: &[Ballot], side: Option<usize>) -> Result<usize, PuzzleError> {
    let commonest = elect(ballots.iter());
    match (
        elect(
            ballots
                .iter()
                .filter(|ballot| is_width(ballot.cells.len(), side)),
        ),
        side,
    ) {
        // A narrow width that only a minority has is the accident of a title.
        (Some(width), _) if side.is_some() || width > WIDEST_ROW || Some(width) == commonest => {
            Ok(width)
        }
        (_, Some(side)) => Ok(if commonest > Some(3 * side) {
            side * side
        } else {
            side
        }),
        (_, None) => Err(
            match ballots
                .iter()
                .find(|ballot| Some(ballot.cells.len()) == commonest && !ballot.is_prose())
            {
                Some(ballot) => LineFault::NoSide(ballot.cells.len()).at(ballot.line).into(),
                None => PuzzleError::NoSudoku,
            },
        ),
    }
}

/// A line of 16 or 36 cells may be a small puzzle or a row of a large one. The givens tell which.
fn choose_side(width: usize, ballots: &[Ballot], tally: &Tally) -> Result<usize, PuzzleError> {
    let (Some(whole), Some(row)) = (
        whole_side(width).and_then(BoxShape::usual),
        BoxShape::usual(width),
    ) else {
        return Ok(whole_side(width).unwrap_or(width));
    };
    let (small, lines) = (whole.side(), ballots.len());
    let givens = tally.givens(width);
    let count = |skip: usize| {
        givens
            .iter()
            .skip(skip)
            .map(|&(_, count)| count)
            .sum::<usize>()
    };
    let is_given = |cell: &str| {
        givens
            .iter()
            .any(|(mark, _)| mark.eq_ignore_ascii_case(cell))
    };
    let repeats = |Ballot { cells, .. }: &&Ballot| {
        (0..width).any(|at| is_given(cells[at]) && cells[..at].contains(&cells[at]))
    };

    let has_few_symbols = count(small) * 10 <= count(0);
    let fills_grids = lines.is_multiple_of(width) || lines + width > SAMPLE;
    let could_be_rows = fills_grids && ballots.iter().filter(repeats).count() * 2 <= lines;
    let has_high_value = givens
        .iter()
        .any(|(mark, _)| mark.parse().is_ok_and(|value: usize| value > small));
    if lines < small || (has_few_symbols && !could_be_rows) {
        Ok(small)
    } else if givens.is_empty() || givens.len() > small || has_high_value {
        Ok(width)
    } else {
        Err(PuzzleError::AmbiguousSide { whole, row })
    }
}

/// The boxes, if bars cut a row into equal parts.
fn drawn_boxes(text: &str, side: usize) -> Option<BoxShape> {
    let rows = text
        .split(BARS)
        .filter(|part| words(part).next().is_some())
        .count();
    (1 < rows && rows < side && side.is_multiple_of(rows)).then(|| BoxShape {
        rows,
        columns: side / rows,
    })
}
