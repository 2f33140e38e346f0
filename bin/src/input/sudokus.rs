//! A file of Sudokus, of which only a part is in memory at a time.

use std::io::BufRead;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use pavane_encodings::{SudokuFile, SudokuOptions, SudokuReader};

use super::advice::with_advice;
use super::source::Stream;
use super::{Source, Task};
use crate::failure::{About, Result};

/// A file whose layout this many bytes do not settle is read whole. Each try reads them all again.
const LONGEST_START: usize = 1 << 20;

pub struct Sudokus {
    source: Source,
    /// The whole file, or a part with several puzzles.
    pub first: Arc<SudokuFile>,
    feed: Mutex<Feed>,
}

/// What has not been handed out yet.
struct Feed {
    part: Arc<SudokuFile>,
    /// How many puzzles the earlier parts had.
    skipped: usize,
    /// The file's next puzzle.
    next: usize,
    rest: Option<Rest>,
}

struct Rest {
    reader: SudokuReader,
    stream: Stream,
    lines: Vec<u8>,
    unread: Option<u64>,
}

/// Consecutive puzzles of one part.
pub struct Batch<'s> {
    source: &'s Source,
    part: Arc<SudokuFile>,
    skipped: usize,
    pub indices: Range<usize>,
    /// About how many puzzles the file has, if its size is known.
    pub total: Option<usize>,
}

impl Sudokus {
    pub fn whole(source: Source, file: SudokuFile) -> Self {
        Self::new(source, file, None)
    }

    /// Reads no more than it takes to know the layout, and that there are several puzzles.
    pub fn open(source: Source, options: &SudokuOptions) -> Result<Self> {
        let (mut stream, mut lines) = (source.open()?, Vec::new());
        while read_lines(&source, &mut stream, &mut lines)? {
            let start = &*source.decode(&lines, 0)?;
            let reader = SudokuReader::learn(start, options).map_err(with_advice);
            if let Some(mut reader) = reader.about(&source)?
                && let first = reader.read(start)
                && first.puzzle_count() > 1
            {
                let unread = (source.size()).map(|size| size.saturating_sub(lines.len() as u64));
                let rest = Rest {
                    reader,
                    stream,
                    lines,
                    unread,
                };
                return Ok(Self::new(source, first, Some(rest)));
            } else if lines.len() > LONGEST_START {
                source.read_rest(stream, &mut lines)?;
                break;
            }
        }
        let file = SudokuFile::read(&source.decode(&lines, 0)?, options)
            .map_err(with_advice)
            .about(&source)?;
        Ok(Self::whole(source, file))
    }

    fn new(source: Source, first: SudokuFile, rest: Option<Rest>) -> Self {
        let first = Arc::new(first);
        let feed = Mutex::new(Feed {
            part: Arc::clone(&first),
            skipped: 0,
            next: 0,
            rest,
        });
        Self {
            source,
            first,
            feed,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// A bound on the number of puzzles.
    pub fn most_puzzles(&self) -> usize {
        let feed = self.feed.lock();
        feed.rest.as_ref().map_or(feed.read(), |_| usize::MAX)
    }

    /// A puzzle of the first part. Fails if it is malformed.
    pub fn task(&self, index: usize) -> Result<Task<'_>> {
        Ok(Task::Sudoku {
            sudoku: self
                .first
                .puzzle(index)
                .map_err(with_advice)
                .about(&self.source)?,
            index,
            file: (self.first.puzzle_count() > 1).then_some(&self.source),
        })
    }

    /// The next puzzles: as many as `size` wants, given how many have been read so far.
    pub fn take(&self, size: impl FnOnce(usize) -> usize) -> Result<Option<Batch<'_>>> {
        let feed = &mut *self.feed.lock();
        while feed.next == feed.read() {
            // After a failure too, there is no rest.
            let Some(mut rest) = feed.rest.take() else {
                return Ok(None);
            };
            rest.lines.clear();
            let has_more = read_lines(&self.source, &mut rest.stream, &mut rest.lines)?;
            let text = &*self.source.decode(&rest.lines, rest.reader.line_count())?;
            feed.skipped = feed.next;
            if has_more {
                feed.part = Arc::new(rest.reader.read(text));
                let length = rest.lines.len() as u64;
                rest.unread = rest.unread.map(|bytes| bytes.saturating_sub(length));
                feed.rest = Some(rest);
            } else {
                feed.part = Arc::new(rest.reader.finish(text));
            }
        }
        let indices = feed.next..feed.read().min(feed.next + size(feed.read()));
        feed.next = indices.end;
        Ok(Some(Batch {
            source: &self.source,
            part: Arc::clone(&feed.part),
            skipped: feed.skipped,
            indices,
            total: feed.total(),
        }))
    }
}

impl Batch<'_> {
    /// Fails for a malformed puzzle.
    pub fn task(&self, index: usize) -> Result<Task<'_>> {
        Ok(Task::Sudoku {
            sudoku: self
                .part
                .puzzle(index - self.skipped)
                .map_err(with_advice)
                .about(self.source)?,
            index,
            file: Some(self.source),
        })
    }
}

impl Feed {
    fn read(&self) -> usize {
        self.skipped + self.part.puzzle_count()
    }

    /// Supposes that the rest of the file is like the latest part.
    fn total(&self) -> Option<usize> {
        let Some(rest) = &self.rest else {
            return Some(self.read());
        };
        let parts = rest.unread? as f64 / rest.lines.len() as f64;
        Some(self.read() + (parts * self.part.puzzle_count() as f64) as usize)
    }
}

/// Appends the lines that have come, waiting for at least one. False if the source has ended.
fn read_lines(source: &Source, stream: &mut Stream, lines: &mut Vec<u8>) -> Result<bool> {
    loop {
        let bytes = stream.fill_buf().about(source)?;
        let newline = bytes.iter().rposition(|&byte| byte == b'\n');
        let length = newline.map_or(bytes.len(), |at| at + 1);
        lines.extend_from_slice(&bytes[..length]);
        stream.consume(length);
        source.check_size(lines.len() as u64)?;
        if newline.is_some() || length == 0 {
            return Ok(length > 0);
        }
    }
}
