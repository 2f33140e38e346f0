//! The lanes of each row, for keeping the lanes' sizes up to date one dead row at a time.

use super::block::LANES;
use super::effects::Effects;

/// Rows are padded to one length, in fours, so that the loop over a row is predictable.
#[derive(Default)]
pub(super) struct RowLanes {
    fours: Vec<[u16; 4]>,
    fours_per_row: usize,
}

impl RowLanes {
    /// The padding names lanes of the group after the last. Says whether that and the rows fit.
    pub fn build(
        &mut self,
        effects: &Effects,
        rows: usize,
        lane_count: usize,
        most_work: usize,
    ) -> bool {
        let lanes = |row| {
            effects
                .terms(row)
                .iter()
                .map(|term| term.column)
                .filter(|&lane| (lane as usize) < lane_count)
        };
        self.fours_per_row = (0..rows)
            .map(|row| lanes(row).count())
            .max()
            .unwrap_or(0)
            .div_ceil(4)
            .max(1);
        let Ok(spare) = u16::try_from(lane_count.next_multiple_of(LANES) + 3) else {
            return false;
        };
        if self.work(1) > most_work {
            return false;
        }
        self.fours.clear();
        self.fours.resize(
            rows * self.fours_per_row,
            [spare - 3, spare - 2, spare - 1, spare],
        );
        for (row, fours) in self.fours.chunks_mut(self.fours_per_row).enumerate() {
            for (place, lane) in fours.as_flattened_mut().iter_mut().zip(lanes(row)) {
                *place = lane as u16;
            }
        }
        true
    }

    /// Modelled cycles to subtract so many rows.
    #[inline(always)]
    pub fn work(&self, rows: usize) -> usize {
        rows * (2 + 6 * self.fours_per_row)
    }

    /// The sizes of closed lanes are not kept, and may wrap.
    #[inline(always)]
    pub fn subtract(&self, rows: &[u16], sizes: &mut [u32]) {
        let mut subtract = |four: &[u16; 4]| {
            for &lane in four {
                sizes[usize::from(lane)] = sizes[usize::from(lane)].wrapping_sub(1);
            }
        };
        if self.fours_per_row == 1 {
            rows.iter()
                .for_each(|&row| subtract(&self.fours[usize::from(row)]));
        } else {
            for &row in rows {
                self.fours[usize::from(row) * self.fours_per_row..][..self.fours_per_row]
                    .iter()
                    .for_each(&mut subtract);
            }
        }
    }
}
