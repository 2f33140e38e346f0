//! The words and flags that state a problem.

use std::ffi::OsString;
use std::path::Path;

use clap::{Args, ValueHint};
use pavane::Format;
use pavane_encodings::{BoxShape, Copies, Leaper, Square, Symbols};

use super::Source;
use crate::failure::{Failure, Result};

#[derive(Args)]
pub struct ProblemFlags {
    /// One of:
    ///   FILE, - or nothing       a matrix in JSON or DLX text; standard input by default
    ///   queens N
    ///   sudoku [FILE or PUZZLE]  one puzzle or many
    ///   knight BOARD             6x10 (rows by columns), or a file with a drawing of # and .
    ///   pack BOARD PIECES        also 3x4x5; pentominoes, pentominoes:Y, soma, ..., or a file
    #[arg(value_name = "PROBLEM", value_hint = ValueHint::FilePath, verbatim_doc_comment)]
    pub(super) words: Vec<OsString>,

    /// json or dlx [default: by the file's extension, else by its first character]
    #[arg(long, help_heading = "Matrix", value_name = "FORMAT")]
    pub(super) from: Option<Format>,

    /// Diagonals wrap around the edges
    #[arg(long, help_heading = "Queens")]
    pub(super) toroidal: bool,
    /// Queens that already stand on the board, such as b1,d2
    #[arg(
        long,
        help_heading = "Queens",
        value_name = "SQUARES",
        value_delimiter = ','
    )]
    pub(super) place: Vec<Square>,

    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", help_heading = "Sudoku", value_name = "RxC")]
    pub(super) box_shape: Option<BoxShape>,
    /// The symbols in order, such as 0123456789ABCDEF
    #[arg(long, help_heading = "Sudoku")]
    pub(super) symbols: Option<Symbols>,
    /// Both long diagonals hold every symbol too
    #[arg(long, help_heading = "Sudoku")]
    pub(super) diagonal: bool,
    /// Jigsaw regions: a grid that gives each cell its region's label
    #[arg(long, help_heading = "Sudoku", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) regions: Option<Source>,

    /// The last square is one move from the first
    #[arg(long, help_heading = "Knight")]
    pub(super) closed: bool,
    /// The first square; a1 is at the bottom left
    #[arg(long, help_heading = "Knight", value_name = "SQUARE")]
    pub(super) start: Option<Square>,
    /// The last square
    #[arg(long, help_heading = "Knight", value_name = "SQUARE")]
    pub(super) end: Option<Square>,
    /// The piece's move [default: 1,2]
    #[arg(long, help_heading = "Knight", value_name = "A,B")]
    pub(super) leaper: Option<Leaper>,

    /// How often each piece is placed: a number, or "any" [default: 1]
    #[arg(long, help_heading = "Pack", value_name = "N")]
    pub(super) copies: Option<Copies>,
    /// Flat pieces may not be turned over
    #[arg(long, help_heading = "Pack")]
    pub(super) one_sided: bool,
    /// Cells may stay empty
    #[arg(long, help_heading = "Pack")]
    pub(super) gaps: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Matrix,
    Queens,
    Sudoku,
    Knight,
    Pack,
}

impl Kind {
    pub(super) fn usage(self) -> &'static str {
        match self {
            Self::Matrix => "a matrix",
            Self::Queens => "`queens N`",
            Self::Sudoku => "`sudoku [FILE or PUZZLE]`",
            Self::Knight => "`knight BOARD`",
            Self::Pack => "`pack BOARD PIECES`",
        }
    }
}

impl ProblemFlags {
    /// The kind of problem, and the words that follow its name.
    pub(super) fn split(&self) -> (Kind, &[OsString]) {
        let kind = match self.words.first().and_then(|word| word.to_str()) {
            Some("queens") => Kind::Queens,
            Some("sudoku") => Kind::Sudoku,
            Some("knight") => Kind::Knight,
            Some("pack") => Kind::Pack,
            _ => return (Kind::Matrix, &self.words),
        };
        (kind, &self.words[1..])
    }

    /// Refuses a problem on standard input, for verbs that read solutions from there.
    pub fn leave_stdin_free(&self) -> Result<()> {
        let (kind, words) = self.split();
        let by_default = words.is_empty() && matches!(kind, Kind::Matrix | Kind::Sudoku);
        if by_default || words.iter().any(|word| Source::from(word) == Source::Stdin) {
            return Err(Failure::refused(
                "the solutions come from standard input, so the problem cannot; name it",
            ));
        }
        Ok(())
    }

    /// Refuses to let `flag` write to a file that the run reads.
    pub fn protect_inputs(&self, flag: &str, output: &Path) -> Result<()> {
        let words = self.split().1.iter().map(Source::from);
        let mut inputs = words.chain(self.regions.clone()).chain([Source::Stdin]);
        if inputs.any(|input| input.is_file_at(output)) {
            return Err(Failure::Refused(format!(
                "{flag} would overwrite {}, which is an input",
                output.display()
            )));
        }
        Ok(())
    }

    /// Refuses the flags of other kinds of problem, which would otherwise be ignored.
    pub(super) fn refuse_foreign(&self, kind: Kind) -> Result<()> {
        let flags = [
            ("--from", Kind::Matrix, self.from.is_some()),
            ("--toroidal", Kind::Queens, self.toroidal),
            ("--place", Kind::Queens, !self.place.is_empty()),
            ("--box", Kind::Sudoku, self.box_shape.is_some()),
            ("--symbols", Kind::Sudoku, self.symbols.is_some()),
            ("--diagonal", Kind::Sudoku, self.diagonal),
            ("--regions", Kind::Sudoku, self.regions.is_some()),
            ("--closed", Kind::Knight, self.closed),
            ("--start", Kind::Knight, self.start.is_some()),
            ("--end", Kind::Knight, self.end.is_some()),
            ("--leaper", Kind::Knight, self.leaper.is_some()),
            ("--copies", Kind::Pack, self.copies.is_some()),
            ("--one-sided", Kind::Pack, self.one_sided),
            ("--gaps", Kind::Pack, self.gaps),
        ];
        match flags
            .into_iter()
            .find(|&(_, owner, given)| given && owner != kind)
        {
            Some((flag, owner, _)) => Err(Failure::Refused(format!(
                "{flag} is for {}, not for {}",
                owner.usage(),
                kind.usage()
            ))),
            None => Ok(()),
        }
    }
}
