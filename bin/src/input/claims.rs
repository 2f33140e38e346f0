//! Reads back the lines of `solve --json`.

use std::io::BufRead;

use pavane::RowId;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Input, Source};
use crate::failure::{About, Result};
use crate::output::Verdict;

/// What one line says. A Sudoku with no solution has a `status` and no `rows`.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"rows": [0, 3, 4]}"#)]
pub struct Claim<'line> {
    pub rows: Option<Vec<RowId>>,
    pub puzzle: Option<usize>,
    pub status: Option<Verdict>,
    #[serde(borrow)]
    pub grid: Option<&'line RawValue>,
    #[serde(borrow)]
    pub names: Option<&'line RawValue>,
    #[serde(borrow)]
    pub cost: Option<&'line RawValue>,
    /// Only `best` says this.
    pub proved: Option<bool>,
}

impl Claim<'_> {
    /// Hands each line's claim to `handle`, with the index of its task and where the line stands.
    pub fn for_each(
        source: &Source,
        input: &Input,
        mut handle: impl FnMut(Claim, usize, &dyn std::fmt::Display) -> Result<()>,
    ) -> Result<()> {
        let count = input.several().map_or(1, |file| file.first.puzzle_count());
        for (lines_before, bytes) in source.open()?.split(b'\n').enumerate() {
            crate::stop::check()?;
            let place = format_args!("{source}: line {}", lines_before + 1);
            let bytes = bytes.about(place)?;
            let line = &*source.decode(&bytes, lines_before)?;
            if !line.trim().is_empty() {
                // The parser sees one line at a time, so its own line number would mislead.
                let claim = serde_json::from_str(line)
                    .map_err(|error| error.to_string().replace(" line 1 ", " "));
                let claim: Claim =
                    claim.about(format_args!("{place}: not a line of `solve --json`"))?;
                let task = claim.task(count).about(place)?;
                handle(claim, task, &place)?;
            }
        }
        Ok(())
    }

    fn task(&self, count: usize) -> std::result::Result<usize, String> {
        match (self.puzzle, &self.rows, self.status) {
            (_, None, None | Some(Verdict::Unique | Verdict::Multiple)) => {
                Err(r#""rows" is missing"#.into())
            }
            (None, ..) if count > 1 => Err(r#""puzzle" is missing, and there are several"#.into()),
            (Some(index), ..) if index >= count => Err(format!("there is no puzzle {index}")),
            (index, ..) => Ok(index.unwrap_or(0)),
        }
    }
}
