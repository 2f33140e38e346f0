//! The largest inputs that Pavane accepts. Anything larger is refused with an error.

/// Columns in one problem.
pub const COLUMNS: u32 = 100_000_000;

/// Rows in one problem.
pub const ROWS: u32 = 100_000_000;

/// Entries in one problem, that is, the sum of the lengths of its rows.
pub const ENTRIES: u32 = 1_000_000_000;

/// Digits of a cost before the decimal point.
pub const COST_WHOLE_DIGITS: u32 = 20;

/// Digits of a cost after the decimal point.
pub const COST_DECIMALS: u32 = 18;

/// Bytes in one JSON or DLX text.
pub const INPUT_BYTES: u64 = 4_000_000_000;

/// Levels of lists and objects in one JSON value, such as `meta`.
pub const NESTING: u32 = 200;

/// Threads in one search. A greater number is taken as this one.
pub const THREADS: usize = 4096;
