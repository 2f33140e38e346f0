//! Objects whose keys are known beforehand.

use thiserror::Error;

use super::value::Value;
use crate::ReadError;

/// The keys that one kind of object may have. As constants, they are compared without a call.
pub trait Known: Copy + 'static {
    const KEYS: &[(&str, Self)];
}

#[derive(Debug, Error)]
pub enum KeyError {
    #[error("unknown key {key:?}; the nearest known key is {nearest:?} (of {})", all.join(", "))]
    Unknown {
        key: String,
        nearest: &'static str,
        all: Vec<&'static str>,
    },
    #[error("the key {0:?} is repeated")]
    Repeated(String),
}

impl<'t> Value<'_, 't> {
    /// Reads an object in which each key may occur once.
    #[inline(always)]
    pub fn fields<K: Known>(
        &mut self,
        wanted: &str,
        mut read: impl FnMut(K, &mut Value<'_, 't>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut seen = 0_u32;
        self.members(
            wanted,
            #[inline(always)]
            |key| match K::KEYS.iter().position(|&(name, _)| name == key) {
                Some(position) if seen & 1 << position == 0 => {
                    seen |= 1 << position;
                    Ok(K::KEYS[position].1)
                }
                _ => Err(refuse::<K>(key)),
            },
            #[inline(always)]
            |key, value| read(key.map_err(|error| value.fault(error))?, value),
        )
    }
}

#[cold]
fn refuse<K: Known>(key: &str) -> Box<KeyError> {
    let all = Vec::from_iter(K::KEYS.iter().map(|&(name, _)| name));
    if all.contains(&key) {
        return Box::new(KeyError::Repeated(key.into()));
    }
    let lowercase = key.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&lowercase, name);
    let nearest = all
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Box::new(KeyError::Unknown {
        key: key.into(),
        nearest: nearest.copied().unwrap_or_default(),
        all,
    })
}
