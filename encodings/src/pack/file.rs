//! A file of pieces: which line of text names which drawing.

use std::collections::HashSet;

use super::heading::{Heading, counts_plainly, may_be_one_heading, may_count};
use super::pieces::Piece;
use super::shape::Shape;
use crate::board::drawing::{self, Drawing, Paragraph};
use crate::{Limit, LineError, LineFault, PuzzleError, Square, lines};

/// A drawing, and the number and text of the line that heads it.
struct Entry<'t> {
    heading: Option<(usize, &'t str)>,
    drawing: Drawing,
}

impl Entry<'_> {
    /// Whether other lines stand between the heading and the drawing.
    fn is_detached(&self) -> bool {
        (self.heading).is_some_and(|(line, _)| line + 1 != self.drawing.line)
    }
}

pub(super) fn read(text: &str) -> Result<Vec<Piece>, PuzzleError> {
    let text = &*lines::as_typed(text);
    let entries = entries(drawing::paragraphs(text)?)?;
    Limit::Pieces.check(entries.len())?;
    let (first, others) = entries.split_first().ok_or(PuzzleError::NoPieces)?;
    let doubt = check_title(first, others);
    let (mut pieces, mut names) = (Vec::new(), HashSet::new());
    for entry in entries {
        let (line, text) = entry.heading.unwrap_or_default();
        let Heading { name, copies } = Heading::read(text).map_err(|fault| fault.at(line))?;
        // It may be meant for the drawing above it.
        if name.is_empty() && copies.is_some() && entry.is_detached() {
            return Err(LineFault::UnclearCopies(text.to_owned()).at(line).into());
        }
        if !name.is_empty() && !names.insert(name) {
            return Err(LineFault::RepeatedName(name.to_owned()).at(line).into());
        }
        pieces.push(Piece {
            name: name.to_owned(),
            shape: Shape(entry.drawing.points),
            copies,
        });
    }
    doubt?;
    let letters = (0..).map(|file| Square { file, rank: 0 }.file_name().to_uppercase());
    let unnamed = pieces.iter_mut().filter(|piece| piece.name.is_empty());
    for (piece, name) in unnamed.zip(letters.filter(|name| !names.contains(name.as_str()))) {
        piece.name = name;
    }
    Ok(pieces)
}

fn entries(paragraphs: Vec<Paragraph<'_>>) -> Result<Vec<Entry<'_>>, LineError> {
    let mut entries = Vec::new();
    // A remark such as `# L x2` may be the heading, unless another follows it.
    let (mut heading, mut rival) = (None, None);
    for paragraph in paragraphs {
        match paragraph {
            Paragraph::Remark { line, text } if may_count(text.trim_start_matches('#')) => {
                rival = Some(LineFault::CommentOrCopies(text.to_owned()).at(line));
            }
            Paragraph::Remark { .. } => {}
            // Only the first piece may have a title above its name.
            Paragraph::Text { line, text } => {
                let is_no_title = |(at, above)| {
                    !entries.is_empty() || at + 1 == line && may_be_one_heading(above, text)
                };
                if heading.is_some_and(is_no_title) {
                    break;
                }
                (heading, rival) = (Some((line, text)), None);
            }
            Paragraph::Drawing(drawing) => {
                rival.take().map_or(Ok(()), Err)?;
                entries.push(Entry {
                    heading: heading.take(),
                    drawing,
                });
            }
        }
    }
    match heading {
        Some((line, text)) => Err(LineFault::NoDrawing(text.to_owned()).at(line)),
        None => Ok(entries),
    }
}

/// Refuses a first heading with copies that may be the file's title, such as `Set 2`. A name
/// often has one sign of a title, and seldom two.
fn check_title(first: &Entry, others: &[Entry]) -> Result<(), LineError> {
    let Some((line, text)) = first.heading.filter(|(_, text)| may_count(text)) else {
        return Ok(());
    };
    let signs = [
        !counts_plainly(text),
        first.is_detached() && !others.iter().any(Entry::is_detached),
        !others.is_empty() && others.iter().all(|entry| entry.heading.is_none()),
    ];
    match signs.into_iter().filter(|&sign| sign).count() {
        0 | 1 => Ok(()),
        _ => Err(LineFault::TitleOrCopies(text.to_owned()).at(line)),
    }
}
