//! Builds a table from a residual, in time linear in its cells and its masks.

use std::hint::black_box;
use std::ops::Range;

use super::{Table, state_blocks};
use crate::engine::bits::effects::{Term, block_work};
use crate::engine::block::{BLOCK_BITS, Block, LANES, SHORT, insert, words, words_mut};
use crate::engine::{Matrix, Residual};
use crate::tuning::{IS_TINY, threshold};

/// Maps columns and shades to their masks while a table is built.
#[derive(Default)]
pub(crate) struct Slots {
    of: Vec<u32>,
    assigned: Vec<u32>,
    /// A term for each shade that has rows.
    shades: Vec<Term>,
}

const UNASSIGNED: u32 = u32::MAX;
/// Modelled cycles to count one lane by its reach, apart from reading that.
const LANE_WORK: usize = threshold(8, 0) as usize;

impl Slots {
    #[inline]
    fn assign(&mut self, key: u32) -> u32 {
        if self.of[key as usize] == UNASSIGNED {
            self.of[key as usize] = self.assigned.len() as u32;
            self.assigned.push(key);
        }
        self.of[key as usize]
    }

    fn clear(&mut self, keys: usize) {
        self.of.resize(keys, UNASSIGNED);
        for key in self.assigned.drain(..) {
            self.of[key as usize] = UNASSIGNED;
        }
    }
}

impl Table {
    /// Fills the table anew, in its old allocations.
    pub fn build(&mut self, matrix: &Matrix, residual: &Residual, slots: &mut Slots) {
        self.rows.clone_from(&residual.rows);
        self.quotas.clone_from(&residual.quotas);
        self.row_words = self.rows.len().div_ceil(32);
        self.blocks = state_blocks(self.rows.len(), self.quotas.len());
        self.lane_word = self.blocks * LANES - self.quotas.len().div_ceil(32);
        if self.places.is_empty() {
            self.places = vec![0; matrix.row_count()];
        }
        self.has_shades = matrix.shade_count() > 0;
        self.scatter(matrix, slots);
        self.block_work = block_work(self.rows.len(), self.blocks, self.cell_count);
        self.cut_tiles();
        self.find_reaches();
        self.choose_scan();
        self.find_counted_lanes(matrix);
        let needs = || self.quotas.iter().map(|quota| quota.need).enumerate();
        let is_idle = |&(lane, need): &_| need == 0 && self.effects.keeps_open(lane);
        self.idle_lanes = needs().filter(is_idle).count();
        self.open_at_first = needs().filter(|&(_, need)| need > 0).count() + self.idle_lanes;
        self.measure_frame();
    }

    /// A ledger pays if entering the rows that a take is likely to kill beats a fresh count.
    fn choose_scan(&mut self) {
        let lanes = self.quotas.len();
        let pairs = self.sizes.iter().enumerate().map(|(mask, &size)| {
            let room = self.quotas.get(mask).map_or(1, |quota| quota.room.max(1));
            (size * size / room) as usize
        });
        let deaths = pairs.sum::<usize>() / self.rows.len().max(1) / 2;
        let work = 2 * self.row_words + (30 + 2 * deaths) * lanes.div_ceil(BLOCK_BITS);
        let mut pays = self.blocks > 1 && work < self.count_work();
        self.is_narrow = self.blocks == 1 && lanes <= 64;
        if IS_TINY {
            // All tables are narrow in unit tests, which must reach each kind of scan.
            let kind = self.rows.len() % 3;
            (pays, self.is_narrow) = (kind == 0, kind == 1 && self.is_narrow);
        }
        self.ledger.clear();
        if pays && lanes > 0 {
            let most = self
                .sizes
                .iter()
                .zip(&self.quotas)
                .map(|(&size, quota)| size.max(quota.need));
            let lane_bits = self.lane_bit(0)..self.lane_bit(lanes);
            self.ledger.build(
                &self.effects,
                self.rows.len(),
                lane_bits,
                most.max().unwrap_or(0),
            );
        }
    }

    /// Sets each row's bit in the masks of its columns and shades.
    fn scatter(&mut self, matrix: &Matrix, slots: &mut Slots) {
        let no_shade = matrix.column_count() as u32;
        slots.clear(no_shade as usize + 1 + matrix.shade_count());
        for quota in &self.quotas {
            slots.assign(quota.column);
        }
        let lanes = slots.assign(no_shade);
        self.effects
            .clear(self.rows.len(), self.blocks, lanes, matrix);
        // In a short loop of their own, the waits for the rows of a large matrix overlap.
        self.cell_count = 0;
        for (place, &row) in self.rows.iter().enumerate() {
            let cells = matrix.cells(row);
            self.places[row.index()] = place as u32;
            self.cell_count += cells.len();
            black_box(
                cells
                    .first()
                    .zip(cells.last())
                    .map(|(first, last)| first.column ^ last.column),
            );
        }
        for &row in &self.rows {
            self.effects.add_row(matrix.cells(row).iter().map(|cell| {
                let column = slots.assign(cell.column);
                let exclusive = match self.quotas.get(column as usize) {
                    Some(quota) => quota.room == 1,
                    None => matrix.is_exclusive(cell.column),
                };
                let excluded = match (exclusive, cell.shade) {
                    (false, _) => lanes,
                    (true, 0) => column,
                    (true, shade) => slots.assign(no_shade + shade),
                };
                Term { column, excluded }
            }));
        }

        self.sizes.clear();
        self.sizes.resize(slots.assigned.len(), 0);
        self.masks.clear();
        self.masks
            .resize(slots.assigned.len() * self.blocks, Block::default());
        let (masks, stride) = (words_mut(&mut self.masks), self.blocks * LANES);
        for place in 0..self.rows.len() {
            let (word, bit) = (place / 32, 1 << (place % 32));
            for term in self.effects.terms(place) {
                masks[term.column as usize * stride + word] |= bit;
                self.sizes[term.column as usize] += 1;
                if term.excluded != term.column && term.excluded != lanes {
                    masks[term.excluded as usize * stride + word] |= bit;
                    if std::mem::replace(&mut self.sizes[term.excluded as usize], 1) == 0 {
                        slots.shades.push(*term);
                    }
                }
            }
        }
        for Term { column, excluded } in slots.shades.drain(..) {
            // A shade is assigned after its column.
            let (columns, shades) = masks.split_at_mut(excluded as usize * stride);
            for (rows, column) in shades[..stride]
                .iter_mut()
                .zip(&columns[column as usize * stride..])
            {
                *rows ^= column;
            }
        }
        for lane in 0..lanes as usize {
            insert(
                &mut self.masks[lane * self.blocks..],
                self.lane_word * 32 + lane,
            );
        }
    }

    /// Transposes the lanes' masks.
    fn cut_tiles(&mut self) {
        let groups = self.quotas.len().div_ceil(LANES);
        self.tiles.clear();
        self.tiles.resize(
            groups.next_multiple_of(4) * self.row_words,
            Block::default(),
        );
        for lane in 0..self.quotas.len() {
            let mask = words(&self.masks[lane * self.blocks..]);
            let tiles = &mut self.tiles[lane / LANES * self.row_words..][..self.row_words];
            for (tile, &word) in tiles.iter_mut().zip(mask) {
                tile.0[lane % LANES] = word;
            }
        }
        self.spans.clear();
        self.spans.extend((0..groups).map(|group| {
            let tiles = &self.tiles[group * self.row_words..][..self.row_words];
            span_of(tiles, |tile| tile.0 != [0; LANES])
        }));
        self.tile_count = self.spans.iter().map(Range::len).sum();
    }

    fn find_reaches(&mut self) {
        self.reaches.clear();
        let lanes = self.quotas.len();
        // A flood counts by tiles, and it takes only short states.
        if self.blocks <= SHORT && !IS_TINY || LANE_WORK * lanes >= self.tile_count {
            return;
        }
        for mask in self.masks.chunks(self.blocks).take(lanes) {
            let span = span_of(&words(mask)[..self.row_words], |&word| word != 0);
            self.reaches
                .push(span.start / LANES..span.end.div_ceil(LANES));
        }
        let work = self.reaches.iter().map(Range::len).sum::<usize>() + LANE_WORK * lanes;
        if work < self.tile_count || IS_TINY && lanes.is_multiple_of(2) {
            self.tile_count = work;
        } else {
            self.reaches.clear();
        }
    }
}

/// From the first item that is `in_use` to the last.
fn span_of<T>(items: &[T], in_use: impl Fn(&T) -> bool) -> Range<usize> {
    let end = items.iter().rposition(&in_use).map_or(0, |last| last + 1);
    items.iter().position(in_use).unwrap_or(0)..end
}
