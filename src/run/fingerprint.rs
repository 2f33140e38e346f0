//! Fingerprints that tell one count from another. They are stored, so the recipe must not change.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::search::{Branch, Decision};
use crate::{ColumnKind, Problem};

/// XXH3-128 of a list of numbers, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(String);

#[derive(Default)]
pub(crate) struct Fingerprinter(Xxh3Default);

impl Fingerprinter {
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        self.0.update(&number.into().to_le_bytes());
        self
    }

    pub fn text(&mut self, text: impl fmt::Display) -> &mut Self {
        let text = text.to_string();
        self.number(text.len() as u64).0.update(text.as_bytes());
        self
    }

    /// The matrix, without its names and costs, which change no count.
    pub fn problem(&mut self, problem: &Problem) -> &mut Self {
        self.number(problem.column_count() as u64)
            .number(problem.row_count() as u64);
        for same in problem
            .runs()
            .chunk_by(|left, right| left.kind == right.kind)
        {
            let (min, max) = match same[0].kind {
                ColumnKind::Primary(bounds) => {
                    (bounds.min.into(), bounds.max.map_or(u64::MAX, u64::from))
                }
                ColumnKind::Secondary => (u64::MAX, u64::MAX),
            };
            self.number(same.iter().map(|run| run.ids.len() as u64).sum::<u64>())
                .number(min)
                .number(max);
        }
        for row in problem.rows() {
            self.number(row.columns().len() as u64);
            for entry in row.entries() {
                self.number(
                    entry.color.map_or(0, |color| u64::from(color.get()) + 1) << 32
                        | u64::from(entry.column.get()),
                );
            }
        }
        self
    }

    pub fn decisions(&mut self, decisions: &[Decision]) -> &mut Self {
        self.number(decisions.len() as u64);
        for decision in decisions {
            match *decision {
                Decision::Take(row) => self.number(1 << 32 | u64::from(row.get())),
                Decision::Leave(row) => self.number(row.get()),
            };
        }
        self
    }

    pub fn branch(&mut self, branch: &Branch) -> &mut Self {
        self.decisions(&branch.decisions).text(&branch.weight)
    }

    pub fn finish(&self) -> Fingerprint {
        Fingerprint(format!("{:032x}", self.0.digest128()))
    }
}
