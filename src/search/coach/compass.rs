//! Learns whether to branch on the column with the fewest rows or on the most troubled one.
//!
//! One choice changes a subtree by less than chance does, so trials are pooled over wide bands of
//! size, each measured against what is usual for its own size.

/// Doublings of work in a band.
const BAND_BITS: u32 = 3;
/// The trials of each choice that a verdict needs. A band with fewer borrows from those below.
const ENOUGH: f32 = 150.0;
/// Records are halved at this many trials, since the failure counts keep changing.
const MEMORY: f32 = 20_000.0;
/// The losing choice is tried once in so many nodes: often at first, and then seldom.
const CURIOSITY: std::ops::RangeInclusive<f32> = 4.0..=48.0;
/// It is never tried on a subtree over this share of the work so far.
const AFFORDABLE: u64 = 300;
/// A trial counts for at most this many usual subtrees.
const OUTLIER: f32 = 30.0;

#[derive(Clone, Copy, Default)]
struct Band {
    /// Relative work and trials, for the fewest and for the most troubled.
    records: [(f32, f32); 2],
    prefers_fewest: bool,
    /// Nodes until the next review.
    countdown: u32,
}

#[derive(Default)]
pub(super) struct Compass {
    bands: [Band; 64 / BAND_BITS as usize + 1],
}

fn band(expected: u64) -> usize {
    ((expected | 1).ilog2() / BAND_BITS) as usize
}

impl Compass {
    /// Whether to branch on the most troubled column, where it is not the one with fewest rows.
    #[inline(always)]
    pub fn points_to_trouble(&mut self, expected: u64, work: u64) -> bool {
        let number = band(expected);
        if self.bands[number].countdown > 0 {
            self.bands[number].countdown -= 1;
            return !self.bands[number].prefers_fewest;
        }
        self.review(number);
        self.bands[number].prefers_fewest == (expected < work / AFFORDABLE)
    }

    #[inline(always)]
    pub fn record(&mut self, troubled: bool, expected: u64, work: u64) {
        let record = &mut self.bands[band(expected)].records[usize::from(troubled)];
        *record = (
            record.0 + (work as i64 as f32 / expected as i64 as f32).min(OUTLIER),
            record.1 + 1.0,
        );
    }

    pub fn leans_to_trouble(&self) -> bool {
        !self.is_fewest_better(self.bands.len() - 1)
    }

    fn is_fewest_better(&self, number: usize) -> bool {
        let mut pooled = [(0.0, 0.0); 2];
        for band in self.bands[..=number].iter().rev() {
            for (pool, record) in pooled.iter_mut().zip(band.records) {
                *pool = (pool.0 + record.0, pool.1 + record.1);
            }
            if pooled.iter().all(|pool| pool.1 >= ENOUGH) {
                break;
            }
        }
        let [fewest, troubled] = pooled;
        fewest.0 * troubled.1 < troubled.0 * fewest.1
    }

    fn review(&mut self, number: usize) {
        self.bands[number].prefers_fewest = self.is_fewest_better(number);
        let band = &mut self.bands[number];
        let trials = band.records[0].1 + band.records[1].1;
        band.countdown = (trials.sqrt() / 3.0).clamp(*CURIOSITY.start(), *CURIOSITY.end()) as u32;
        if trials > MEMORY {
            band.records = band
                .records
                .map(|(work, trials)| (work / 2.0, trials / 2.0));
        }
    }
}
