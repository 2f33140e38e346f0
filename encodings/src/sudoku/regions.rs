//! The regions of a jigsaw Sudoku.

use super::read::{characters, is_comment, words};
use crate::{Limit, LineFault, PuzzleError, lines};

/// Jigsaw regions, which take the place of boxes.
#[derive(Clone, Debug)]
pub struct Regions(pub(super) Vec<usize>);

impl Regions {
    /// Reads a grid, or one line, that gives each cell its region's label. A title may stand above it.
    pub fn read(text: &str) -> Result<Self, PuzzleError> {
        let text = &*lines::as_typed(text);
        let lines = lines::numbered(text)
            .filter(|(_, text)| !is_comment(text) && text.contains(char::is_alphanumeric));
        let mut rows: Vec<(usize, Vec<&str>)> =
            lines.map(|(line, text)| (line, labels(text))).collect();
        let (line, width) = rows
            .last()
            .map(|(line, labels)| (*line, labels.len()))
            .ok_or(PuzzleError::NoRegions)?;
        let is_one_line = rows.len() < 4;
        let side = if is_one_line { width.isqrt() } else { width };
        Limit::Symbols.check(side)?;
        let (height, expected) = if is_one_line {
            (1, side * side)
        } else {
            (side, side)
        };
        if rows.len() == height + 1
            && rows[0]
                .1
                .iter()
                .any(|label| !rows[1..].iter().any(|(_, row)| row.contains(label)))
        {
            rows.remove(0);
        }
        if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != expected) {
            return Err(LineFault::CellCount {
                found: row.len(),
                expected,
            }
            .at(*line)
            .into());
        }
        if rows.len() != height {
            let line = rows.first().map_or(line, |&(line, _)| line);
            return Err(LineFault::RowCount {
                found: rows.len(),
                expected: height,
            }
            .at(line)
            .into());
        }

        let cells: Vec<(usize, String)> = rows
            .iter()
            .flat_map(|(line, row)| row.iter().map(|label| (*line, label.to_uppercase())))
            .collect();
        let mut known = Vec::new();
        for (line, label) in &cells {
            let found = cells.iter().filter(|(_, other)| other == label).count();
            if found != side {
                return Err(LineFault::RegionSize {
                    label: label.clone(),
                    found,
                    expected: side,
                }
                .at(*line)
                .into());
            }
            if !known.contains(&label) {
                known.push(label);
            }
        }
        Ok(Self(
            cells
                .iter()
                .filter_map(|(_, label)| known.iter().position(|&other| other == label))
                .collect(),
        ))
    }

    pub(super) fn side(&self) -> usize {
        self.0.len().isqrt()
    }
}

/// The words of a line if they are short enough to be labels, or else its characters.
fn labels(text: &str) -> Vec<&str> {
    match words(text).all(|word| word.chars().count() <= 2) {
        true => words(text).collect(),
        false => words(text).flat_map(characters).collect(),
    }
}
