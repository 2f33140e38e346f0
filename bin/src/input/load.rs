//! From the words of the command line to a problem.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;

use pavane::{ColumnId, Format, Problem};
use pavane_encodings::{
    Board, Encoding, Knight, KnightOptions, Pack, PackOptions, Pieces, PuzzleError, Queens,
    QueensOptions, Regions, SudokuFile, SudokuOptions,
};

use super::advice::with_advice;
use super::flags::Kind;
use super::{Input, ProblemFlags, Source, Sudokus, guess};
use crate::failure::{About, Failure, Result};
use crate::output;

/// What a verb needs beyond the quickest way to each task in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// A search on the rows of `encode`. The model of a tour or a hopeless packing has others.
    EncodedRows,
    /// Any puzzle of a Sudoku file at any time.
    WholeFile,
}

impl ProblemFlags {
    pub fn load(&self, need: Need) -> Result<Input> {
        let (kind, words) = self.split();
        self.refuse_foreign(kind)?;
        match (kind, words) {
            (Kind::Matrix, []) => self.matrix(&Source::Stdin),
            (Kind::Matrix, [file]) => self.matrix(&file.into()),
            (Kind::Queens, [side]) => self.queens(side),
            (Kind::Sudoku, []) => self.sudoku(Source::Stdin, need),
            (Kind::Sudoku, [file]) => self.sudoku(file.into(), need),
            (Kind::Knight, [board]) => self.knight(read_board(board)?, need),
            (Kind::Pack, [board, pieces]) => {
                self.pack(read_board(board)?, &read_pieces(pieces)?, need)
            }
            (Kind::Matrix, [word, ..]) => Err(Failure::Refused(format!(
                "expected one file, or a puzzle; {word:?} is not queens, sudoku, knight or pack"
            ))),
            _ => Err(Failure::Refused(format!("expected {}", kind.usage()))),
        }
    }

    fn matrix(&self, source: &Source) -> Result<Input> {
        if source.is_missing() && guess::is_sudoku(source.to_string().as_bytes()) {
            return Err(sudoku_for_matrix(source));
        }
        let text = source.read()?;
        let format = self
            .from
            .unwrap_or_else(|| Format::detect(source.path(), &text));
        let extension = source.path().and_then(|path| path.extension()?.to_str());
        let is_guess =
            self.from.is_none() && extension.is_none_or(|end| end.parse::<Format>().is_err());
        // Any text that is not JSON is taken for DLX, and any one line passes for its columns.
        let is_fallback = is_guess && format == Format::Dlx;
        let note = if is_fallback { " (read as DLX)" } else { "" };
        let problem = match format.read(&text) {
            Ok(problem) if is_fallback && problem.row_count() == 0 => {
                Err("there are no rows; if that is meant, give --from dlx".into())
            }
            read => read.map_err(|error| error.to_string()),
        };
        let problem = match problem {
            Err(_) if self.from.is_none() && guess::is_sudoku(&text) => {
                return Err(sudoku_for_matrix(source));
            }
            problem => problem.about(format_args!("{source}{note}"))?,
        };
        mention_idle_rows(&problem);
        if format == Format::Json {
            mention_unused_secondary(&problem);
        }
        Ok(Input::Matrix(Box::new(problem)))
    }

    fn queens(&self, side: &OsStr) -> Result<Input> {
        let side = side
            .to_string_lossy()
            .parse()
            .about(format_args!("{side:?} is not a number of queens"))?;
        let mut options = QueensOptions::default();
        options.toroidal = self.toroidal;
        options.placed.clone_from(&self.place);
        Ok(Input::Puzzle(Box::new(Queens::new(side, &options)?)))
    }

    fn sudoku(&self, source: Source, need: Need) -> Result<Input> {
        let mut options = SudokuOptions::default();
        options.box_shape = self.box_shape;
        options.symbols.clone_from(&self.symbols);
        options.diagonal = self.diagonal;
        if let Some(file) = &self.regions {
            options.regions = Some(file.parse(Regions::read)?);
        }
        let sudokus = if let Some(file) = read_inline(&source, &options)? {
            Sudokus::whole(source, file)
        } else if need == Need::WholeFile {
            let file = source.parse(|text| SudokuFile::read(text, &options))?;
            Sudokus::whole(source, file)
        } else {
            Sudokus::open(source, &options)?
        };
        Ok(Input::Sudokus(Box::new(sudokus)))
    }

    fn knight(&self, board: Board, need: Need) -> Result<Input> {
        let mut options = KnightOptions::default();
        options.closed = self.closed;
        options.start = self.start;
        options.end = self.end;
        options.leaper = self.leaper.unwrap_or_default();
        as_needed(Knight::new(board, &options)?, need)
    }

    fn pack(&self, board: Board, pieces: &Pieces, need: Need) -> Result<Input> {
        let mut options = PackOptions::default();
        options.copies = self.copies.unwrap_or_default();
        options.one_sided = self.one_sided;
        options.gaps = self.gaps;
        as_needed(Pack::new(board, pieces, &options)?, need)
    }
}

fn sudoku_for_matrix(source: &Source) -> Failure {
    let word = source.path().map_or("-".into(), Path::to_string_lossy);
    Failure::Refused(format!(
        "{source}: this is no matrix, but looks like a Sudoku; write `sudoku {word}` after the verb"
    ))
}

/// The Sudoku that a word spells out, if it names no file and may be meant as one.
fn read_inline(source: &Source, options: &SudokuOptions) -> Result<Option<SudokuFile>> {
    let Some(word) = source.path().filter(|_| source.is_missing()) else {
        return Ok(None);
    };
    let file = SudokuFile::read(&word.to_string_lossy(), options).and_then(|file| {
        file.puzzle(0)?;
        Ok(file)
    });
    match file {
        Err(_) if !guess::looks_like_cells(word) => Ok(None),
        file => (file.map(Some).map_err(with_advice))
            .about(format_args!("{source}: no such file, nor is that a Sudoku")),
    }
}

fn as_needed(puzzle: impl Encoding + 'static, need: Need) -> Result<Input> {
    if need == Need::EncodedRows
        && let Cow::Owned(matrix) = puzzle.matrix()?
    {
        return Ok(Input::Encoded(Box::new(puzzle), Box::new(matrix)));
    }
    Ok(Input::Puzzle(Box::new(puzzle)))
}

fn mention_idle_rows(problem: &Problem) {
    let mut idle = problem.rows().filter(|row| !row.has_primary());
    let Some(first) = idle.next() else { return };
    output::remark(match (first.id(), idle.count()) {
        (row, 0) => format!("row {row} has no primary column, so it is never chosen"),
        (row, more) => {
            format!("row {row} and {more} more have no primary column, so they are never chosen")
        }
    });
}

/// Without `primary`, a slip in `secondary` makes the column that was meant primary. Only then do
/// a list of rows' secondary columns come first.
fn mention_unused_secondary(problem: &Problem) {
    let Some(leading @ 1..) = problem.columns().position(|(_, kind)| kind.is_primary()) else {
        return;
    };
    let mut is_used = vec![false; leading];
    for column in problem.rows().flat_map(|row| row.columns()) {
        if let Some(is_used) = is_used.get_mut(column.index()) {
            *is_used = true;
        }
    }
    if let Some(unused) = is_used.iter().position(|is_used| !is_used) {
        let name = problem.column_name(ColumnId::new(unused as u32));
        output::remark(format_args!(
            "no row has the secondary column {name:?}; if that is misspelt, the column that was meant counts as primary"
        ));
    }
}

fn read_board(word: &OsStr) -> Result<Board> {
    match word.to_string_lossy().parse() {
        Err(PuzzleError::Syntax { expected, .. }) => read_file(word, Board::read, expected),
        size => Ok(size?),
    }
}

fn read_pieces(word: &OsStr) -> Result<Pieces> {
    match Pieces::built_in(&word.to_string_lossy()) {
        Err(PuzzleError::UnknownSet(_)) => {
            let sets = Vec::from_iter(Pieces::set_names()).join(", ");
            read_file(word, Pieces::read, format_args!("one of {sets}"))
        }
        set => Ok(set?),
    }
}

/// Takes a word for a file, since it is not the `alternative`.
fn read_file<T>(
    word: &OsStr,
    reader: fn(&str) -> std::result::Result<T, PuzzleError>,
    alternative: impl Display,
) -> Result<T> {
    match Source::from(word) {
        source if source.is_missing() => {
            Err(format_args!("no such file, nor is that {alternative}")).about(source)
        }
        source => source.parse(reader),
    }
}
