//! Random matrices with the structure that each shortcut looks for, and the oracle.

use std::collections::BTreeSet;

use fastrand::Rng;
use quickcheck::{Arbitrary, Gen};

use super::Solutions;
use crate::{Bounds, ColumnId, ColumnKind, Draft, Effects, Entry, Problem, RowId, Rule, Shortcuts};

/// A column and perhaps a color.
type Cell = (usize, Option<u8>);

#[derive(Clone, Debug)]
pub struct Sketch {
    pub columns: Vec<ColumnKind>,
    pub rows: Vec<Vec<Cell>>,
    /// The matrix is this many turns of one piece, so row `i` maps to the same row of the next.
    pub turns: usize,
    pub seed: u64,
}

impl Arbitrary for Sketch {
    fn arbitrary(generator: &mut Gen) -> Self {
        let mut rng = Rng::with_seed(u64::from_le_bytes(std::array::from_fn(|_| {
            u8::arbitrary(generator)
        })));
        let (turns, width) = if rng.bool() {
            (1, rng.usize(1..=10))
        } else {
            (rng.usize(2..=4), rng.usize(1..=3))
        };
        let (variety, reach) = (rng.u8(..3), [2, 3, 99][rng.usize(..3)]);
        let kinds: Vec<_> = (0..width).map(|_| random_kind(&mut rng, variety)).collect();
        let mut columns = kinds.repeat(turns);
        let ring = columns.len();
        // Every turn leaves the hub where it is.
        let has_hub = rng.u8(..3) == 0;
        columns.extend(has_hub.then(|| random_kind(&mut rng, variety)));

        let mut piece: Vec<Vec<Cell>> = Vec::new();
        for _ in 0..rng.usize(..=if variety == 0 { 28 } else { 15 } / turns) {
            let start = rng.usize(..ring);
            let mut row: Vec<_> = (0..rng.usize(1..=3))
                .map(|_| (start + rng.usize(..reach)) % ring)
                .collect();
            row.extend((has_hub && rng.u8(..3) == 0).then_some(ring));
            row.sort_unstable();
            row.dedup();
            let mut color = |column: usize| {
                (!columns[column].is_primary() && rng.u8(..4) > 0).then(|| rng.u8(..2))
            };
            piece.push(
                row.into_iter()
                    .map(|column| (column, color(column)))
                    .collect(),
            );
        }
        let turn = |by: usize| {
            let turn_cell = move |&(column, color): &Cell| {
                (
                    if column < ring {
                        (column + by * width) % ring
                    } else {
                        column
                    },
                    color,
                )
            };
            piece
                .iter()
                .map(move |row| row.iter().map(turn_cell).collect())
        };
        let mut sketch = Self {
            columns,
            rows: (0..turns).flat_map(turn).collect(),
            turns,
            seed: rng.u64(..),
        };
        // Without its own rows, a column would make most matrices unsolvable.
        if turns == 1 && rng.bool() {
            sketch.rows.extend(
                (0..ring)
                    .filter(|_| rng.bool())
                    .take(4)
                    .map(|column| vec![(column, None)]),
            );
        }
        sketch
    }
}

fn random_kind(rng: &mut Rng, variety: u8) -> ColumnKind {
    match rng.u8(..6) {
        0 => ColumnKind::Secondary,
        1 if variety > 0 => ColumnKind::Secondary,
        2..=4 if variety > 1 => {
            let min = rng.u32(..3);
            ColumnKind::Primary(Bounds {
                min,
                max: (rng.u8(..5) > 0).then(|| min + rng.u32(..3)),
            })
        }
        _ => ColumnKind::Primary(Bounds::ONCE),
    }
}

impl Sketch {
    pub fn problem(&self) -> Problem {
        self.draft().build()
    }

    pub fn draft(&self) -> Draft {
        let mut draft = Draft::new();
        let colors = ["red", "blue"].map(|name| draft.color(name));
        for &kind in &self.columns {
            draft.column(kind).unwrap();
        }
        for row in &self.rows {
            let entry = |&(column, color): &Cell| Entry {
                column: ColumnId::new(column as u32),
                color: color.map(|color| colors[usize::from(color)]),
            };
            draft.row(row.iter().map(entry)).unwrap();
        }
        draft
    }

    /// Tries each row in and out, and gives up on a set only when a column is overfull.
    pub fn brute_force(&self) -> Solutions {
        let problem = self.problem();
        let mut sets: Solutions = vec![Vec::new()];
        for row in problem.rows().filter(|row| row.has_primary()) {
            let grown = sets.iter().map(|set| [&set[..], &[row.id()]].concat());
            let grown: Vec<_> = grown.filter(|set| self.has_room(set)).collect();
            sets.extend(grown);
        }
        sets.retain(|set| problem.check(set).is_ok());
        sets.sort();
        sets
    }

    fn has_room(&self, set: &[RowId]) -> bool {
        self.columns.iter().enumerate().all(|(column, kind)| {
            let uses = set.iter().flat_map(|row| &self.rows[row.index()]).filter(|cell| cell.0 == column).count();
            !matches!(kind, ColumnKind::Primary(Bounds { max: Some(max), .. }) if uses > *max as usize)
        })
    }

    /// The same problem in another order, with the old number of each row.
    pub fn shuffled(&self) -> (Self, Vec<usize>) {
        let mut rng = Rng::with_seed(self.seed);
        let [mut old_rows, mut old_columns] =
            [self.rows.len(), self.columns.len()].map(|count| Vec::from_iter(0..count));
        rng.shuffle(&mut old_rows);
        rng.shuffle(&mut old_columns);
        let moved = |&(column, color): &Cell| {
            (
                old_columns.iter().position(|&old| old == column).unwrap(),
                color,
            )
        };
        let rows = old_rows
            .iter()
            .map(|&old| self.rows[old].iter().map(moved).collect())
            .collect();
        (
            Self {
                columns: old_columns.iter().map(|&old| self.columns[old]).collect(),
                rows,
                turns: 1,
                seed: 0,
            },
            old_rows,
        )
    }

    /// This and `other`, with no column in common.
    pub fn beside(mut self, other: &Self) -> Self {
        let shift = self.columns.len();
        self.columns.extend(&other.columns);
        self.rows.extend(other.rows.iter().map(|row| {
            row.iter()
                .map(|&(column, color)| (column + shift, color))
                .collect()
        }));
        Self { turns: 1, ..self }
    }

    pub fn rotations(&self) -> Vec<Vec<RowId>> {
        let count = self.rows.len();
        let turn = |by| {
            (0..count)
                .map(|row| RowId::new(((row + by * count / self.turns) % count) as u32))
                .collect()
        };
        (0..self.turns).map(turn).collect()
    }

    /// A few rows, chosen by the seed and `salt`.
    pub fn some_rows(&self, salt: u64) -> Vec<RowId> {
        let mut rng = Rng::with_seed(self.seed ^ salt);
        let count = rng.usize(..3).min(self.rows.len());
        (0..count)
            .map(|_| RowId::new(rng.u32(..self.rows.len() as u32)))
            .collect()
    }
}

/// Allows an even number of rows. Any automorphism keeps that.
#[derive(Clone, Default)]
pub struct Even(bool);

impl Rule for Even {
    fn take(&mut self, _: RowId, _: &mut Effects) {
        self.0 = !self.0;
    }

    fn undo(&mut self, _: RowId) {
        self.0 = !self.0;
    }

    fn accepts(&self) -> bool {
        !self.0
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            symmetry: true,
            components: false,
            cache: true,
            layers: false,
        }
    }

    fn write_key(&mut self, key: &mut Vec<u8>) {
        key.push(self.0.into());
    }
}

/// Allows rows whose numbers leave no remainder twice, and add up to no multiple of three.
#[derive(Clone, Default)]
pub struct Remainders {
    /// A row that is rejected is counted too.
    times: [u8; 11],
    sum: u32,
}

impl Remainders {
    pub fn allows(rows: &[RowId]) -> bool {
        let remainders: BTreeSet<_> = rows.iter().map(|row| row.index() % 11).collect();
        remainders.len() == rows.len() && rows.iter().map(|row| row.get()).sum::<u32>() % 3 != 0
    }
}

impl Rule for Remainders {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        let times = &mut self.times[row.index() % 11];
        (*times, self.sum) = (*times + 1, self.sum + row.get());
        if *times > 1 {
            effects.reject();
        }
        effects.forbid(RowId::new(row.get() + 11));
    }

    fn undo(&mut self, row: RowId) {
        self.times[row.index() % 11] -= 1;
        self.sum -= row.get();
    }

    fn accepts(&self) -> bool {
        !self.sum.is_multiple_of(3)
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            cache: true,
            layers: true,
            ..Shortcuts::default()
        }
    }

    /// Keys are of many lengths.
    fn write_key(&mut self, key: &mut Vec<u8>) {
        key.push((self.sum % 3) as u8);
        key.extend((0..11).filter(|&remainder| self.times[usize::from(remainder)] > 0));
    }

    fn read_key(&mut self, key: &[u8]) {
        self.sum = key[0].into();
        self.times = std::array::from_fn(|remainder| key[1..].contains(&(remainder as u8)).into());
    }
}

/// Each row forbids or requires the next, if they share a column, as its number decides.
#[derive(Clone)]
pub struct Neighbours {
    rows: Vec<Vec<Cell>>,
    pub shortcuts: Shortcuts,
}

impl Neighbours {
    pub fn new(sketch: &Sketch) -> Self {
        let has_primary =
            |row: &Vec<Cell>| row.iter().any(|cell| sketch.columns[cell.0].is_primary());
        let usable = |row: &Vec<Cell>| has_primary(row) && sketch.has_room_for(row);
        let rows = sketch
            .rows
            .iter()
            .map(|row| if usable(row) { row.clone() } else { Vec::new() })
            .collect();
        Self {
            rows,
            shortcuts: Shortcuts::default(),
        }
    }

    /// The row that `row` has a say in, and whether it is wanted.
    fn demand(&self, row: RowId) -> Option<(RowId, bool)> {
        let (own, next) = (&self.rows[row.index()], self.rows.get(row.index() + 1)?);
        let shares = own
            .iter()
            .any(|cell| next.iter().any(|other| other.0 == cell.0));
        shares.then_some((RowId::new(row.get() + 1), row.get().is_multiple_of(5)))
    }

    pub fn allows(&self, rows: &[RowId]) -> bool {
        rows.iter()
            .filter_map(|&row| self.demand(row))
            .all(|(other, wanted)| rows.contains(&other) == wanted)
    }
}

impl Sketch {
    fn has_room_for(&self, row: &[Cell]) -> bool {
        row.iter().all(|cell| {
            !matches!(
                self.columns[cell.0],
                ColumnKind::Primary(Bounds { max: Some(0), .. })
            )
        })
    }
}

impl Rule for Neighbours {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        match self.demand(row) {
            Some((other, true)) => effects.require(other),
            Some((other, false)) => effects.forbid(other),
            None => {}
        }
    }

    fn undo(&mut self, _: RowId) {}

    fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }
}
