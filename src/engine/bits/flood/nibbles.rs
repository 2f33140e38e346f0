//! Ranks a whole batch with byte lookups, where vectors have no population count.
//!
//! The states are transposed, so that a vector holds the same four bits of each. One lookup then
//! counts the rows that a lane has among those four, in every state, and most lanes have none there.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u8x16, u8x32};

use super::{BATCH, SOLVED};
use crate::engine::bits::table::Table;
use crate::engine::block::{BLOCK_BITS, Block, Ones, contains, keep_rolled, words};

/// The bits of each state that are transposed together.
const STRIP_BITS: usize = 128;
/// Terms are read so many at a time.
const STRIDE: usize = 4;
/// The count of a closed lane, and so one more than a lane may have.
const CLOSED: u8 = u8::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Bytes([u8; BATCH]);

/// The nibbles. There is a vector at any offset that a term can hold, so no read needs a check.
type Transposed = [Bytes; TRANSPOSED];
const TRANSPOSED: usize = (1 << u16::BITS) / BATCH + 1;

/// For each mask of four bits, and each nibble, how many bits they share. It is there twice, for
/// the halves of a vector. A spare one at the end serves as in [`Transposed`].
static SHARED: [Bytes; 17] = {
    let (mut shared, mut at) = ([Bytes([0; BATCH]); 17], 0);
    while at < 16 * BATCH {
        shared[at / BATCH].0[at % BATCH] = ((at / BATCH) & at).count_ones() as u8;
        at += 1;
    }
    shared
};

/// Some bits of one nibble, as two offsets: of the nibble in the low half, and of their mask among
/// the shared, halved, in the top byte. The default has no bits.
#[derive(Clone, Copy, Default)]
struct Term(u32);

struct Lane {
    number: u8,
    own_bit: Term,
    strides: usize,
}

#[derive(Default)]
pub(super) struct Nibbles {
    /// Those that are open at the root.
    lanes: Vec<Lane>,
    /// The root's rows in each of them, one after another.
    terms: Vec<Term>,
    /// A bit for each strip in which the root has any.
    strips: u64,
    transposed: Vec<Bytes>,
}

impl Nibbles {
    /// Readies it for the states below `root`, and says whether their counts and lanes fit in bytes.
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, table: &Table, root: &[Block]) -> bool {
        self.transposed.resize(TRANSPOSED, Bytes([0; BATCH]));
        self.lanes.clear();
        self.terms.clear();
        let strips = words(root).chunks(STRIP_BITS / 32).enumerate();
        self.strips = strips
            .map(|(at, strip)| u64::from(strip != [0; 4]) << at)
            .sum();
        for lane in (0..table.quotas.len()).filter(|&lane| contains(root, table.lane_bit(lane))) {
            let (first, mut rows) = (self.terms.len(), 0);
            for (place, (live, mask)) in root.iter().zip(table.mask(lane)).enumerate() {
                let mut own = Block::default();
                own.store(live.load(simd) & mask.load(simd) & table.row_bits(simd, place));
                let own: &[u64; 8] = bytemuck::cast_ref(&own);
                for (word, &bits) in own.iter().enumerate() {
                    rows += bits.count_ones();
                    let any = (bits | bits >> 1 | bits >> 2 | bits >> 3) & 0x1111_1111_1111_1111;
                    for shift in Ones(any) {
                        let bit = place * BLOCK_BITS + 64 * word + shift;
                        self.terms.push(Term::new(bit, bits >> shift));
                    }
                }
            }
            self.terms
                .resize(self.terms.len().next_multiple_of(STRIDE), Term::default());
            let (Ok(number), true) = (u8::try_from(lane), rows < CLOSED.into()) else {
                return false;
            };
            let bit = table.lane_bit(lane);
            self.lanes.push(Lane {
                number,
                own_bit: Term::new(bit, 1 << (bit % 4)),
                strides: (self.terms.len() - first) / STRIDE,
            });
        }
        true
    }

    /// Sets the least rank of each state.
    #[inline(always)]
    pub fn rank<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        states: &[[Block; N]],
        ranks: &mut [u32; BATCH],
    ) {
        let transposed: &mut Transposed = (&mut self.transposed[..])
            .try_into()
            .expect("it has a plan");
        for strip in Ones(self.strips) {
            transpose(
                simd,
                states,
                strip,
                &mut transposed[strip * STRIP_BITS / 4..],
            );
        }
        let (zero, closed) = (u8x32::splat(simd, 0), u8x32::splat(simd, CLOSED));
        let (mut least, mut best, mut terms) = (closed, zero, self.terms.as_chunks::<STRIDE>().0);
        for lane in &self.lanes {
            let own;
            (own, terms) = terms.split_at(lane.strides);
            let is_closed = lane.own_bit.count(simd, transposed).simd_eq(0);
            if is_closed.all_true() {
                continue;
            }
            let mut count = zero;
            for stride in own {
                keep_rolled();
                for term in stride {
                    count += term.count(simd, transposed);
                }
            }
            let fewest = least.min(is_closed.select(closed, count));
            best = fewest
                .simd_eq(least)
                .select(best, u8x32::splat(simd, lane.number));
            least = fewest;
        }
        let (least, best) = (least.to_array(), best.to_array());
        for ((rank, least), best) in ranks.iter_mut().zip(least).zip(best) {
            *rank = match least {
                CLOSED => SOLVED,
                degree => u32::from(degree) << 16 | u32::from(best),
            };
        }
    }
}

impl Term {
    /// The low four bits of `mask`, in the nibble that has `bit`.
    #[inline(always)]
    fn new(bit: usize, mask: u64) -> Self {
        Self((bit / 4 * BATCH) as u32 | (mask as u32 % 16 * BATCH as u32 / 2) << 24)
    }

    /// How many of its bits each state has.
    #[inline(always)]
    fn count<S: Simd>(self, simd: S, transposed: &Transposed) -> u8x32<S> {
        let shared = &bytemuck::bytes_of(&SHARED)[2 * (self.0 >> 24) as usize..][..BATCH];
        let nibbles = &bytemuck::cast_slice(transposed)[usize::from(self.0 as u16)..][..BATCH];
        u8x32::from_slice(simd, shared).swizzle_dyn_within_blocks(u8x32::from_slice(simd, nibbles))
    }
}

/// Spreads one strip of each state over `nibbles`.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(
    simd: S,
    states: &[[Block; N]],
    strip: usize,
    nibbles: &mut [Bytes],
) {
    const HALF: usize = BATCH / 2;
    let mut rows = [u8x32::splat(simd, 0); HALF];
    for (at, row) in rows.iter_mut().enumerate() {
        let [low, high] = [&states[at], &states[at + HALF]].map(
            #[inline(always)]
            |state| u8x16::load_array_ref(simd, &bytemuck::cast_slice(state)[strip]),
        );
        *row = low.combine(high);
    }
    // Four perfect shuffles transpose each half.
    for _ in 0..HALF.ilog2() {
        let old = rows;
        for at in 0..HALF / 2 {
            let ((a, b), (c, d)) = (old[at].split(), old[at + HALF / 2].split());
            rows[2 * at] = a.zip_low(c).combine(b.zip_low(d));
            rows[2 * at + 1] = a.zip_high(c).combine(b.zip_high(d));
        }
    }
    for (row, [low, high]) in rows.into_iter().zip(&mut nibbles.as_chunks_mut().0[..HALF]) {
        (row & 15).store_array(&mut low.0);
        (row >> 4).store_array(&mut high.0);
    }
}
