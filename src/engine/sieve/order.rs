//! Which column a plan takes next, and a contest between the ways to choose.
//!
//! Each way is the best by far on some matrices, and two runs on one subproblem tell which.

/// Runs between contests: often at first, and then seldom.
const INTERVAL: std::ops::RangeInclusive<u32> = 2..=48;
/// The mean share of the work that a rival must save, to take over.
const CLEAR_LEAD: f32 = 0.1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Order {
    /// Few rows left, and many gone, so the column is likely to be settled already.
    #[default]
    Settled,
    Fewest,
    /// As in the matrix, but for columns with one row left.
    Given,
    /// The same, for the layout of a sweep: a row that no column needs keeps its place too.
    Swept,
}

/// Those that compete.
pub(super) const ORDERS: [Order; 3] = [Order::Settled, Order::Fewest, Order::Given];

impl Order {
    #[inline(always)]
    pub fn is_given(self) -> bool {
        matches!(self, Self::Given | Self::Swept)
    }

    /// The column of least rank is next. It has `waiting` of its `rows` left, and at least one.
    #[inline(always)]
    pub fn rank(self, waiting: u32, rows: u32) -> u32 {
        match self {
            // Positive floats sort as their bits do.
            Self::Settled => ((waiting as f32).powi(3) / rows as f32).to_bits(),
            Self::Fewest => waiting,
            Self::Given | Self::Swept => waiting.min(2),
        }
    }
}

#[derive(Default)]
pub(super) struct Contest {
    pub champion: Order,
    /// For each order, a running mean of the share of the champion's work that it saves.
    leads: [f32; ORDERS.len()],
    held: u32,
    runs_since: u32,
}

impl Contest {
    /// Counts a run of the champion, and says whether a rival is to repeat it.
    pub fn challenger(&mut self) -> Option<Order> {
        self.runs_since += 1;
        if self.runs_since < self.held.clamp(*INTERVAL.start(), *INTERVAL.end()) {
            return None;
        }
        (self.held, self.runs_since) = (self.held.saturating_add(1), 0);
        let mut rivals = ORDERS.into_iter().filter(|&order| order != self.champion);
        rivals.nth(self.held as usize % (ORDERS.len() - 1))
    }

    /// `rival` took this many times the champion's work.
    pub fn record(&mut self, rival: Order, ratio: f32) {
        let lead = &mut self.leads[rival as usize];
        *lead += (1.0 - ratio - *lead) / 3.0;
        if *lead > CLEAR_LEAD {
            (self.champion, self.leads) = (rival, Default::default());
        }
    }
}
