//! Exact decimal costs, so that 0.1 + 0.2 ties with 0.3.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::limits::{COST_DECIMALS, COST_WHOLE_DIGITS};

const UNITS_IN_ONE: i128 = 10_i128.pow(COST_DECIMALS);

/// The units that each digit of a cost stands for, from the last.
const PLACES: [i128; (COST_WHOLE_DIGITS + COST_DECIMALS) as usize] = {
    let (mut places, mut at) = ([1; _], 1);
    while at < places.len() {
        places[at] = 10 * places[at - 1];
        at += 1;
    }
    places
};

/// The cost of a row or of a solution: an exact decimal number, which may be negative.
///
/// ```
/// use pavane::Cost;
///
/// let sum = "0.1".parse::<Cost>()?.checked_add("2e-1".parse()?);
/// assert_eq!(sum, Some(Cost::try_from(0.3)?));
/// assert_eq!(sum.map(Cost::to_f64), Some(0.3));
/// # Ok::<(), pavane::ParseCostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(i128);

/// Why a text is not a [`Cost`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseCostError {
    /// It is not a decimal number.
    #[error("a cost must be a decimal number")]
    NotANumber,
    /// It has too many digits before the point.
    #[error("a cost may have at most {COST_WHOLE_DIGITS} digits before the point")]
    TooLarge,
    /// It has too many digits after the point.
    #[error("a cost may have at most {COST_DECIMALS} digits after the point; round it")]
    TooPrecise,
}

impl Cost {
    /// The cost of a row that was given none.
    pub const ZERO: Self = Self(0);

    /// The sum, or `None` if it is beyond about ±1.7e20.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    /// The nearest float, or nearly so.
    pub fn to_f64(self) -> f64 {
        (self.0 / UNITS_IN_ONE) as f64 + (self.0 % UNITS_IN_ONE) as f64 / UNITS_IN_ONE as f64
    }

    pub(crate) fn from_u64(whole: u64) -> Self {
        Self(i128::from(whole) * UNITS_IN_ONE)
    }

    pub(crate) fn to_u64(self) -> Option<u64> {
        let whole = u64::try_from(self.0 / UNITS_IN_ONE).ok();
        whole.filter(|_| self.0 % UNITS_IN_ONE == 0)
    }

    /// The cost in units of 1e-18.
    pub(crate) const fn units(self) -> i128 {
        self.0
    }

    pub(crate) const fn from_units(units: i128) -> Self {
        Self(units)
    }
}

impl From<i64> for Cost {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * UNITS_IN_ONE)
    }
}

/// Takes the decimal that the float prints as, so `0.1` is exactly a tenth.
impl TryFrom<f64> for Cost {
    type Error = ParseCostError;

    fn try_from(number: f64) -> Result<Self, ParseCostError> {
        format!("{number:e}").parse()
    }
}

impl FromStr for Cost {
    type Err = ParseCostError;

    fn from_str(text: &str) -> Result<Self, ParseCostError> {
        use ParseCostError::{NotANumber, TooLarge, TooPrecise};

        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = split(unsigned, b'e');
        let exponent = exponent.map_or(Ok(0), str::parse::<i32>);
        let exponent = exponent.map_err(|_| NotANumber)?;
        let (whole, fraction) = split(mantissa, b'.');
        let fraction = fraction.unwrap_or("");
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|d| d.is_ascii_digit()) {
            return Err(NotANumber);
        }

        let mut place = whole.len() as i64 + i64::from(exponent) + i64::from(COST_DECIMALS);
        let mut units = 0;
        for digit in digits {
            place -= 1;
            if digit != b'0' {
                let place = usize::try_from(place).map_err(|_| TooPrecise)?;
                units += i128::from(digit - b'0') * PLACES.get(place).ok_or(TooLarge)?;
            }
        }
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Ok(Self::from_units(sign * units))
    }
}

/// What comes before the first `mark`, in either case, and what follows it.
fn split(text: &str, mark: u8) -> (&str, Option<&str>) {
    match text
        .bytes()
        .position(|byte| byte.to_ascii_lowercase() == mark)
    {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = COST_DECIMALS as usize;
        let digits = format!("{:01$}", self.units().unsigned_abs(), decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let text = format!("{whole}.{}", fraction.trim_end_matches('0'));
        f.pad_integral(*self >= Self::ZERO, "", text.trim_end_matches('.'))
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({self})")
    }
}
