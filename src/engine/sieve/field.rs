//! The bits of a state that stand for one column.

/// A state, or a mask on one. It is stored as 32-bit words, and no field spans two.
pub(super) type Word = u128;

/// Set only in the states that pad a vector, and tested by every move.
pub(super) const VOID: Word = 1;

/// What a column asks of its live rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub need: u32,
    pub room: u32,
    pub rows: u32,
    /// The rows that give it no color, and the colors that the others give it.
    pub uncolored: u32,
    pub shades: u32,
}

/// A row in the column adds `add`, must then find `test` clear, and sets `set`.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub add: Word,
    pub test: Word,
    pub set: Word,
    /// The value before any row.
    pub start: Word,
    /// The bits that are set in the end, if the column has the rows that it needs.
    pub goal: Word,
    pub all: Word,
}

impl Field {
    /// A field in some of the `free` bits, if there are enough in a row.
    #[inline]
    pub fn new(demand: Demand, free: &mut Word) -> Option<Self> {
        let field = Self::at_bottom(demand)?;
        // The places where a run of the field's width begins.
        let (mut starts, mut within) = (*free, *free);
        for _ in 1..field.all.count_ones() {
            within = (within >> 1) & !((Word::MAX / Word::from(u32::MAX)) << 31);
            starts &= within;
        }
        let shift =
            (starts != 0 || field.all == 0).then(|| starts.trailing_zeros() % Word::BITS)?;
        *free &= !(field.all << shift);
        Some(Self {
            add: field.add << shift,
            test: field.test << shift,
            set: field.set << shift,
            start: field.start << shift,
            goal: field.goal << shift,
            all: field.all << shift,
        })
    }

    #[inline]
    fn at_bottom(demand: Demand) -> Option<Self> {
        let Demand {
            need,
            room,
            rows,
            uncolored,
            shades,
        } = demand;
        let (mut field, can_fill) = (Self::default(), room < rows && shades + uncolored > 1);
        if can_fill && room == 1 {
            let width = if shades == 0 { 1 } else { code_width(shades)? };
            field.all = (1 << width) - 1;
            (field.test, field.set, field.goal) = (field.all, field.all, Word::from(need));
            return Some(field);
        }
        if can_fill {
            // A counter that overflows into its top bit at one row too many.
            let top = field.add_counter(room + 1, 0);
            field.test = top;
            if need == room {
                field.goal = top - 1;
                return Some(field);
            }
        }
        if need == 1 {
            field.set = field.all + 1;
            (field.goal, field.all) = (field.set, field.all | field.set);
        } else if need > 1 {
            field.goal = field.add_counter(need, room.min(rows) - need);
        }
        Some(field)
    }

    /// Adds a counter whose top bit, which it returns, is set from `count` rows to `more` beyond.
    fn add_counter(&mut self, count: u32, more: u32) -> Word {
        let (one, span) = (
            self.all + 1,
            Word::from(count.max(more + 1)).next_power_of_two(),
        );
        self.add |= one;
        self.start |= one * (span - Word::from(count));
        self.all = 2 * one * span - 1;
        one * span
    }

    /// The code of a color, given that of the one before, or 0.
    ///
    /// Each sets half of the bits, so none lies within another, and a row tests the other half.
    #[inline]
    pub fn next_code(&self, code: Word) -> Word {
        if code == 0 {
            return self.all & (self.all >> self.all.count_ones().div_ceil(2));
        }
        // Gosper's step to the next number with as many ones.
        let (shift, carried) = (code.trailing_zeros(), code + (code & code.wrapping_neg()));
        carried | (code ^ carried) >> (shift + 2) << self.all.trailing_zeros()
    }
}

/// The fewest bits with so many ways to set half of them.
fn code_width(shades: u32) -> Option<usize> {
    const WAYS: [u32; 13] = [0, 0, 2, 3, 6, 10, 20, 35, 70, 126, 252, 462, 924];
    WAYS.iter().position(|&ways| ways >= shades)
}
