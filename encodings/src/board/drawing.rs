//! Reads drawings of `#` and `.`, and the text between them.

use super::Point;
use crate::{Limit, LineError, LineFault, PuzzleError, lines};

const MARKS: [char; 3] = ['#', '.', '|'];

pub(crate) enum Paragraph<'t> {
    /// A title or a name.
    Text {
        line: usize,
        text: &'t str,
    },
    /// A line such as `# the corner`, which is too wordy for a drawing.
    Remark {
        line: usize,
        text: &'t str,
    },
    Drawing(Drawing),
}

impl Paragraph<'_> {
    pub(crate) fn line(&self) -> usize {
        match *self {
            Self::Text { line, .. }
            | Self::Remark { line, .. }
            | Self::Drawing(Drawing { line, .. }) => line,
        }
    }
}

pub(crate) struct Drawing {
    pub(crate) line: usize,
    /// Layers, rows and columns.
    pub(crate) size: [usize; 3],
    /// Where the `#` are; never empty.
    pub(crate) points: Vec<Point>,
}

/// Splits a file into lines of text and drawings. A line of `//` comment is like a blank one.
pub(crate) fn paragraphs(text: &str) -> Result<Vec<Paragraph<'_>>, PuzzleError> {
    let mut paragraphs = Vec::new();
    let mut drawn = Vec::new();
    // One more blank line ends the last drawing.
    for (line, text) in lines::numbered(text).chain([(0, "")]) {
        let text = text.split("//").next().unwrap_or(text).trim_end();
        let trimmed = text.trim();
        let is_remark = is_remark(trimmed);
        if !is_remark && is_drawn(trimmed).map_err(|fault| fault.at(line))? {
            drawn.push((line, text));
            continue;
        }
        if !drawn.is_empty() {
            paragraphs.push(Paragraph::Drawing(Drawing::read(&drawn)?));
            drawn.clear();
        }
        if is_remark {
            paragraphs.push(Paragraph::Remark {
                line,
                text: trimmed,
            });
        } else if !trimmed.is_empty() {
            paragraphs.push(Paragraph::Text {
                line,
                text: trimmed,
            });
        }
    }
    Ok(paragraphs)
}

/// Lone letters are no words: `# x x #` is a row with a typing error.
fn is_remark(text: &str) -> bool {
    let mut words = text
        .strip_prefix("# ")
        .unwrap_or("")
        .split_whitespace()
        .peekable();
    words.peek().is_some_and(|word| !word.contains(MARKS))
        && words.any(|word| word.matches(char::is_alphanumeric).count() > 1)
}

/// Whether a line is part of a drawing. One that mostly is has a typing error, and is no name.
fn is_drawn(text: &str) -> Result<bool, LineFault> {
    let marks = text.matches(MARKS).count();
    let mut others = text
        .chars()
        .filter(|c| !c.is_whitespace() && !MARKS.contains(c));
    match others.next() {
        None => Ok(marks > 0),
        Some(stray) if marks > others.count() || text.starts_with(MARKS) => {
            Err(LineFault::StrayMark(stray))
        }
        Some(_) => Ok(false),
    }
}

/// Whether the inked columns are equally far apart, except beside a `|`. A wider gap may be a hole,
/// or the space between two pieces.
fn is_evenly_spaced(lines: &[(usize, &str)], inked: &[bool]) -> bool {
    let mut has_bar = vec![false; inked.len()];
    for (_, text) in lines {
        for (has_bar, mark) in has_bar.iter_mut().zip(text.chars()) {
            *has_bar |= mark == '|';
        }
    }
    let columns = (0..inked.len()).filter(|&column| inked[column]);
    let mut steps = (columns.clone().zip(columns.skip(1)))
        .filter(|&(left, right)| !has_bar[left] && !has_bar[right])
        .map(|(left, right)| right - left);
    steps
        .next()
        .is_none_or(|first| steps.all(|step| step == first))
}

impl Drawing {
    /// Refuses a title that may well be the top row, drawn with other marks.
    pub(crate) fn check_title(&self, line: usize, title: &str) -> Result<(), LineError> {
        let mut others = title.chars().filter(|c| !MARKS.contains(c));
        let is_in_line = line + 1 == self.line && title.chars().count() == self.size[2];
        match others.next() {
            Some(stray) if is_in_line && others.all(|other| other == stray) => {
                Err(LineFault::StrayMark(stray).at(line))
            }
            _ => Ok(()),
        }
    }

    fn read(lines: &[(usize, &str)]) -> Result<Self, PuzzleError> {
        let width = lines
            .iter()
            .map(|(_, text)| text.chars().count())
            .max()
            .unwrap_or(0);
        let squares = lines.iter().map(|(_, text)| text.matches('#').count());
        Limit::Squares.check(squares.sum())?;
        // A column that is blank in every line is only indentation or spacing.
        let mut inked = vec![false; width];
        for (_, text) in lines {
            for (inked, mark) in inked.iter_mut().zip(text.chars()) {
                *inked |= !mark.is_whitespace();
            }
        }
        let (line, first) = lines[0];
        if !is_evenly_spaced(lines, &inked) {
            return Err(LineFault::UnevenSpacing.at(line).into());
        }
        let is_frame =
            |has_bar: fn(&str) -> bool| lines.iter().all(|(_, text)| has_bar(text.trim()));
        if is_frame(|text| text.starts_with('|')) || is_frame(|text| text.ends_with('|')) {
            return Err(LineFault::StrayMark('|').at(line).into());
        }
        let size = [first.split('|').count(), lines.len(), 0];
        let mut drawing = Self {
            line,
            size,
            points: Vec::new(),
        };
        for (row, &(line, text)) in lines.iter().enumerate() {
            let marks = text
                .chars()
                .zip(&inked)
                .filter_map(|(mark, &inked)| inked.then_some(mark));
            drawing
                .add_row(row, &marks.collect::<String>())
                .map_err(|fault| fault.at(line))?;
        }
        Limit::Squares.check(drawing.size.into_iter().fold(1, usize::saturating_mul))?;
        if drawing.points.is_empty() {
            return Err(LineFault::EmptyDrawing.at(line).into());
        }
        Ok(drawing)
    }

    fn add_row(&mut self, row: usize, text: &str) -> Result<(), LineFault> {
        let (found, expected) = (text.split('|').count(), self.size[0]);
        if found != expected {
            return Err(LineFault::LayerCount { found, expected });
        }
        for (layer, marks) in text.split('|').enumerate() {
            for (column, mark) in marks.trim_end().chars().enumerate() {
                self.size[2] = self.size[2].max(column + 1);
                match mark {
                    '#' => self.points.push([layer, row, column].map(|x| x as i32)),
                    // A tab has no certain width, and a blank beside `|` may be padding.
                    blank if blank == '\t' || (blank != '.' && expected > 1) => {
                        return Err(LineFault::StrayMark(blank));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
