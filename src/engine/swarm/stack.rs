//! The nodes that wait. Each has whole words to itself here, so it can move to any place in hand.

use fearless_simd::{prelude::*, u32x16};

use super::Nodes;
use super::square::{SIDE, Square};
use crate::engine::block::{Block, LANES, Ones, lanes, nonzero};

#[derive(Default)]
pub(super) struct Stack {
    /// For each word of a node, that word of all of them.
    words: Vec<Vec<u32>>,
    height: usize,
    square: Square,
}

/// Of the nodes in hand that are one bit of each lane, those that move, and their place here.
#[derive(Clone, Copy, Default)]
struct Squad {
    members: u16,
    start: usize,
}

impl Stack {
    /// Empties it, for nodes of so many rows.
    pub fn start(&mut self, rows: usize) {
        self.words.resize_with(rows.div_ceil(SIDE), Vec::new);
        self.height = 0;
    }

    /// Adds `nodes`, each with its rows that are `live` and not `left`.
    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        nodes: Nodes<S>,
        live: &[Block],
        left: Option<&[Block]>,
    ) {
        let mut squads = [Squad::default(); SIDE];
        for (bit, squad) in squads.iter_mut().enumerate() {
            (squad.members, squad.start) = (nonzero(nodes & 1 << bit) as u16, self.height);
            self.height += squad.members.count_ones() as usize;
        }
        for (word, (words, live)) in self
            .words
            .iter_mut()
            .zip(live.as_chunks::<SIDE>().0)
            .enumerate()
        {
            if words.len() < self.height + LANES {
                words.resize(2 * self.height + LANES, 0);
            }
            let (words, left) = (
                &mut words[..],
                left.map(|left| &left.as_chunks::<SIDE>().0[word]),
            );
            self.square.transpose(
                simd,
                #[inline(always)]
                |row| match left {
                    Some(left) => live[row].load(simd) & !left[row].load(simd),
                    None => live[row].load(simd),
                },
                #[inline(always)]
                |bit, vector| {
                    let Squad { members, start } = squads[bit];
                    let packed = vector.compress(lanes(simd, members));
                    packed.store_slice(&mut words[start..start + LANES]);
                },
            );
        }
    }

    /// Moves nodes to as many of the `vacant` places as there are nodes for, and returns those.
    /// There must have been a push, if only of no nodes.
    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, simd: S, vacant: Nodes<S>, live: &mut [Block]) -> Nodes<S> {
        let (mut squads, mut filled) = ([Squad::default(); SIDE], Nodes::splat(simd, 0));
        for (bit, squad) in squads.iter_mut().enumerate() {
            squad.members = nonzero(vacant & 1 << bit) as u16;
            if squad.members.count_ones() as usize > self.height {
                let first = Ones(squad.members.into()).take(self.height);
                squad.members = first.map(|lane| 1 << lane).sum();
            }
            self.height -= squad.members.count_ones() as usize;
            squad.start = self.height;
            filled = lanes(simd, squad.members).select(filled | 1 << bit, filled);
        }
        for (words, live) in self.words.iter().zip(live.as_chunks_mut::<SIDE>().0) {
            let words = &words[..];
            self.square.transpose(
                simd,
                #[inline(always)]
                |bit| {
                    let Squad { members, start } = squads[bit];
                    u32x16::from_slice(simd, &words[start..start + LANES])
                        .expand(lanes(simd, members))
                },
                #[inline(always)]
                |row, vector| live[row].store(live[row].load(simd) & !vacant | vector),
            );
        }
        filled
    }

    /// The live rows of each node.
    pub fn nodes(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        (0..self.height).map(|node| {
            let words = self.words.iter().enumerate();
            words.flat_map(move |(word, words)| {
                Ones(words[node].into()).map(move |bit| word * SIDE + bit)
            })
        })
    }
}
