//! States of a rule, each with the number of ways to reach it, packed in words.
//!
//! An entry is the length of a key, the key, and then the count. A large count is a marked length
//! and then its bytes.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use super::Halt;
use crate::Count;
use crate::engine::State;

type Word = [u8; 8];
type KeyLength = u16;

const LARGE: u64 = 1 << 63;

/// Entries that are being written.
#[derive(Default)]
pub(super) struct Parcel(Vec<u8>);

impl Parcel {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds an entry, if `write_key` appends a key and says so.
    #[inline]
    pub fn push(
        &mut self,
        count: &Count,
        write_key: impl FnOnce(&mut Vec<u8>) -> bool,
    ) -> Result<(), Halt> {
        let (start, bytes) = (self.0.len(), &mut self.0);
        bytes.extend_from_slice(&KeyLength::MIN.to_le_bytes());
        let key_start = bytes.len();
        if !write_key(bytes) {
            bytes.truncate(start);
            return Ok(());
        }
        let length = KeyLength::try_from(bytes.len() - key_start).map_err(|_| Halt::OutOfRoom)?;
        bytes[start..key_start].copy_from_slice(&length.to_le_bytes());
        pad(bytes);
        if let Some(small) = count.to_u64().filter(|&small| small < LARGE) {
            bytes.extend_from_slice(&small.to_le_bytes());
        } else {
            bytes.extend_from_slice(&(LARGE | count.byte_len() as u64).to_le_bytes());
            let start = bytes.len();
            bytes.resize(start + count.byte_len(), 0);
            count.write_bytes(&mut bytes[start..]);
            pad(bytes);
        }
        Ok(())
    }
}

#[inline]
fn pad(bytes: &mut Vec<u8>) {
    let length = bytes.len().next_multiple_of(size_of::<Word>());
    bytes.extend_from_slice(&Word::default());
    bytes.truncate(length);
}

/// Parcels in the order that they came, each after its state and its length in words.
#[derive(Default)]
pub(super) struct Shard(Vec<Word>);

/// Some entries that go with one state of the matrix.
pub(super) type Delivery<'a> = (State, &'a [Word]);

impl Shard {
    /// Moves the entries of `parcel` here.
    pub fn receive(&mut self, state: State, parcel: &mut Parcel) -> Result<(), Halt> {
        let (state, entries): ([Word; 2], _) = (bytemuck::cast(state), parcel.0.as_chunks().0);
        self.0
            .try_reserve(3 + entries.len())
            .map_err(|_| Halt::OutOfRoom)?;
        self.0
            .extend([state[0], state[1], (entries.len() as u64).to_le_bytes()]);
        self.0.extend_from_slice(entries);
        parcel.0.clear();
        Ok(())
    }

    pub fn memory(&self) -> i64 {
        (self.0.capacity() * size_of::<Word>()) as i64
    }

    /// All that it has received, with each pile together.
    pub fn deliveries(&self) -> Vec<Delivery<'_>> {
        let (mut deliveries, mut words) = (Vec::new(), &self.0[..]);
        while let Some((&[low, high, length], rest)) = words.split_first_chunk() {
            let entries;
            (entries, words) = rest.split_at(u64::from_le_bytes(length) as usize);
            deliveries.push((bytemuck::cast([low, high]), entries));
        }
        deliveries.sort_unstable_by_key(|delivery: &Delivery| delivery.0);
        deliveries
    }
}

/// Each key of a pile once, with the sum of its counts. `slots` is scratch space.
pub(super) fn merged<'a>(
    pile: &[Delivery<'a>],
    slots: &mut Vec<usize>,
) -> impl Iterator<Item = (&'a [u8], Count)> + use<'a> {
    let most = pile.iter().map(|(_, words)| words.len() / 2).sum::<usize>();
    // For linear probing: each is a place in the sums, plus one.
    slots.clear();
    slots.resize((most + 1).next_power_of_two(), 0);
    let (mask, mut sums) = (
        slots.len() - 1,
        Vec::<(Key, Count)>::with_capacity(most / 2),
    );
    for &(_, mut words) in pile {
        while let Some(key) = Key::take(&mut words) {
            let (count, mut at) = (take_count(&mut words), key.hash() & mask);
            loop {
                match slots[at].checked_sub(1).map(|place| &mut sums[place]) {
                    Some((other, sum)) if other.is(key) => break *sum += &count,
                    Some(_) => at = (at + 1) & mask,
                    None => {
                        sums.push((key, count));
                        break slots[at] = sums.len();
                    }
                }
            }
        }
    }
    sums.into_iter().map(|(key, count)| (key.bytes(), count))
}

/// A key with its length and padding.
#[derive(Clone, Copy)]
struct Key<'a>(&'a [Word]);

impl<'a> Key<'a> {
    #[inline]
    fn take(words: &mut &'a [Word]) -> Option<Self> {
        let bytes = size_of::<KeyLength>() + Self::length(words.first()?);
        words
            .split_off(..bytes.div_ceil(size_of::<Word>()))
            .map(Self)
    }

    #[inline]
    fn length(first: &Word) -> usize {
        KeyLength::from_le_bytes([first[0], first[1]]).into()
    }

    #[inline]
    fn bytes(self) -> &'a [u8] {
        &self.0.as_flattened()[size_of::<KeyLength>()..][..Self::length(&self.0[0])]
    }

    #[inline]
    fn hash(self) -> usize {
        let mut hasher = FixedState::default().build_hasher();
        self.0
            .iter()
            .for_each(|&word| hasher.write_u64(u64::from_ne_bytes(word)));
        hasher.finish() as usize
    }

    /// Keys of different lengths differ in their first words.
    #[inline]
    fn is(self, other: Self) -> bool {
        std::iter::zip(self.0, other.0).all(|(left, right)| left == right)
    }
}

#[inline]
fn take_count(words: &mut &[Word]) -> Count {
    let first = words
        .split_off_first()
        .map_or(0, |&word| u64::from_le_bytes(word));
    let Some(length) = first.checked_sub(LARGE).map(|length| length as usize) else {
        return first.into();
    };
    let count;
    (count, *words) = words.split_at(length.div_ceil(size_of::<Word>()));
    Count::from_bytes(&count.as_flattened()[..length])
}
