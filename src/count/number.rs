//! Counts of any size, which allocate only beyond 128 bits.

use std::fmt;
use std::iter::Sum;
use std::ops::{AddAssign, Mul};
use std::str::FromStr;

use fastrand::Rng;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An exact number of solutions, of any size. It is serialized as a string, which no reader rounds.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Size);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Size {
    Small(u128),
    /// Always beyond `u128`.
    Big(BigUint),
}

impl Default for Size {
    fn default() -> Self {
        Self::Small(0)
    }
}

/// Text that is not a [`Count`].
#[derive(Debug, thiserror::Error)]
#[error("a count is a whole number in decimal digits")]
pub struct ParseCountError;

impl Count {
    /// The count, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The count, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match self.0 {
            Size::Small(small) => Some(small),
            Size::Big(_) => None,
        }
    }

    /// The nearest float, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.big().to_f64().unwrap_or(f64::INFINITY)
    }

    fn big(&self) -> BigUint {
        match &self.0 {
            Size::Small(small) => BigUint::from(*small),
            Size::Big(big) => big.clone(),
        }
    }

    fn from_big(big: BigUint) -> Self {
        Self(big.to_u128().map_or(Size::Big(big), Size::Small))
    }

    /// Works in 128 bits if `small` can.
    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: fn(u128, u128) -> Option<u128>,
        big: fn(BigUint, BigUint) -> BigUint,
    ) -> Self {
        match self
            .to_u128()
            .zip(other.to_u128())
            .and_then(|(left, right)| small(left, right))
        {
            Some(result) => Self(Size::Small(result)),
            None => Self::from_big(big(self.big(), other.big())),
        }
    }

    pub(crate) fn checked_sub(&self, other: &Self) -> Option<Self> {
        (self >= other).then(|| self.combine(other, u128::checked_sub, |left, right| left - right))
    }

    /// The quotient, if there is no remainder.
    pub(crate) fn exact_div(&self, divisor: u64) -> Option<Self> {
        (divisor > 0 && self.big() % divisor == BigUint::ZERO)
            .then(|| Self::from_big(self.big() / divisor))
    }

    /// Multiplies in pairs, so that many factors do not take quadratic time.
    pub(crate) fn product(factors: &[Self]) -> Self {
        match factors {
            [] => Self::from(1),
            [factor] => factor.clone(),
            _ => {
                &Self::product(&factors[..factors.len() / 2])
                    * &Self::product(&factors[factors.len() / 2..])
            }
        }
    }

    /// A uniform number below this one, which must not be 0.
    pub(crate) fn random_below(&self, rng: &mut Rng) -> Self {
        let mut bytes = vec![0; self.byte_len()];
        self.write_bytes(&mut bytes);
        let top = bytes.len() - 1;
        let top_mask = u8::MAX >> bytes[top].leading_zeros();
        loop {
            bytes.fill_with(|| rng.u8(..));
            bytes[top] &= top_mask;
            let drawn = Self::from_bytes(&bytes);
            if drawn < *self {
                return drawn;
            }
        }
    }

    /// Fills [`Self::byte_len`] bytes, low ones first.
    #[inline]
    pub(crate) fn write_bytes(&self, bytes: &mut [u8]) {
        match &self.0 {
            Size::Small(small) => bytes.copy_from_slice(&small.to_le_bytes()[..bytes.len()]),
            Size::Big(big) => bytes.copy_from_slice(&big.to_bytes_le()),
        }
    }

    #[inline]
    pub(crate) fn byte_len(&self) -> usize {
        match &self.0 {
            Size::Small(small) => 16 - small.leading_zeros() as usize / 8,
            Size::Big(big) => big.bits().div_ceil(8) as usize,
        }
    }

    #[inline]
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        if bytes.len() > 16 {
            return Self::from_big(BigUint::from_bytes_le(bytes));
        }
        Self(Size::Small(
            bytes
                .iter()
                .rev()
                .fold(0, |number, &byte| number << 8 | u128::from(byte)),
        ))
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(count: u64) -> Self {
        Self(Size::Small(count.into()))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    #[inline]
    fn partial_cmp(&self, other: &u64) -> Option<std::cmp::Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        *self = self.combine(other, u128::checked_add, |left, right| left + right);
    }
}

impl AddAssign<u64> for Count {
    #[inline]
    fn add_assign(&mut self, other: u64) {
        match &mut self.0 {
            Size::Small(small) if *small < u128::MAX / 2 => *small += u128::from(other),
            _ => *self += &Self::from(other),
        }
    }
}

impl Mul for &Count {
    type Output = Count;

    #[inline]
    fn mul(self, other: Self) -> Count {
        self.combine(other, u128::checked_mul, |left, right| left * right)
    }
}

impl<C: std::borrow::Borrow<Self>> Sum<C> for Count {
    #[inline]
    fn sum<I: Iterator<Item = C>>(counts: I) -> Self {
        let mut sum = Self::default();
        counts.for_each(|count| sum += count.borrow());
        sum
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Size::Small(small) => small.fmt(f),
            Size::Big(big) => big.fmt(f),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, ParseCountError> {
        text.parse()
            .map(Self::from_big)
            .map_err(|_| ParseCountError)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}
