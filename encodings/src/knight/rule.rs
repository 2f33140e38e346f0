//! The rule that makes the chosen links one cycle rather than several.

use std::sync::Arc;

use pavane::{Effects, RowId, Rule, Shortcuts};

use super::course::Course;
use super::model::sorted;

/// A vertex has at most four moves to later places, and links to `start` and `end`.
/// The table is padded to a width that is compared in one or two instructions.
const SLOTS: usize = 8;

/// The rows from one vertex to later ones. An unused slot leads to vertex 0, which is never later.
#[derive(Clone, Copy, Default)]
struct Onward {
    vertices: [u32; SLOTS],
    /// Each row's number plus one.
    rows: [u32; SLOTS],
}

/// The links taken so far form paths. This tracks their ends, and forbids the link between the two
/// ends of a path until it is the last one missing.
#[derive(Clone)]
pub(super) struct OneCycle {
    links: Arc<[[u32; 2]]>,
    onward: Arc<[Onward]>,
    /// The length of the trail in a whole tour.
    length: usize,
    /// For the end of a path, its other end; for an untouched vertex, itself.
    mates: Vec<u32>,
    /// The ends of each path that it began with, and of the one that each link has made since.
    trail: Vec<[u32; 2]>,
    /// A bitset for putting paths in order, which is empty between uses.
    early_ends: Vec<u64>,
}

impl OneCycle {
    pub(super) fn new(course: &Course, links: &[[usize; 2]]) -> Self {
        let vertices = course.board.places() + 2;
        let mut onward = vec![Onward::default(); vertices];
        for (row, &link) in (1..).zip(links) {
            let [early, late] = sorted(link);
            let Onward { vertices, rows } = &mut onward[early];
            let slot = rows.iter().take_while(|&&row| row != 0).count();
            (vertices[slot], rows[slot]) = (late as u32, row);
        }
        let mut rule = Self {
            links: links
                .iter()
                .map(|link| link.map(|vertex| vertex as u32))
                .collect(),
            onward: onward.into(),
            length: course.squares.len() + 2 * usize::from(!course.closed),
            mates: (0..vertices as u32).collect(),
            trail: Vec::new(),
            early_ends: vec![0; vertices.div_ceil(64)],
        };
        if !course.closed {
            let [start, end] = course.terminals().map(|vertex| vertex as u32);
            rule.join(start, end);
        }
        rule
    }

    #[inline]
    fn join(&mut self, a: u32, b: u32) {
        self.mates[a as usize] = b;
        self.mates[b as usize] = a;
        self.trail.push([a, b]);
    }

    #[inline]
    fn missing(&self) -> usize {
        self.length.saturating_sub(self.trail.len())
    }

    #[inline]
    fn link_between(&self, a: u32, b: u32) -> Option<RowId> {
        let (Onward { vertices, rows }, late) = (&self.onward[a.min(b) as usize], a.max(b));
        let found = (0..SLOTS).fold(0, |found, slot| {
            found
                | if vertices[slot] == late {
                    rows[slot]
                } else {
                    0
                }
        });
        found.checked_sub(1).map(RowId::new)
    }
}

impl Rule for OneCycle {
    #[inline]
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        let [u, v] = self.links[row.index()];
        let (a, b) = (self.mates[u as usize], self.mates[v as usize]);
        self.join(a, b);
        let missing = self.missing();
        if a == v && missing > 0 {
            effects.reject();
        } else if let Some(closing) = self.link_between(a, b)
            && closing != row
            && missing > 1
        {
            effects.forbid(closing);
        }
    }

    #[inline]
    fn undo(&mut self, row: RowId) {
        let [u, v] = self.links[row.index()];
        if let Some([a, b]) = self.trail.pop() {
            self.mates[a as usize] = u;
            self.mates[b as usize] = v;
        }
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            symmetry: true,
            components: false,
            cache: true,
            layers: true,
        }
    }

    /// The links that are missing, and then each path: the gap from the last one's earlier end to
    /// its own, and the distance to its other end.
    #[inline]
    fn write_key(&mut self, key: &mut Vec<u8>) {
        let missing = self.missing() as u32;
        let (mates, early_ends) = (&self.mates[..], &mut self.early_ends[..]);
        for &[a, b] in &self.trail {
            // A path that has grown since has a new mate for one of these.
            let is_path = (mates[a as usize] == b) & (mates[b as usize] == a);
            early_ends[a.min(b) as usize / 64] |= u64::from(is_path) << (a.min(b) % 64);
        }
        // Out here, its length can stay in a register.
        let mut own = std::mem::take(key);
        let mut last = 0;
        write_pair([missing, last], &mut own);
        for (first, ends) in (0..).step_by(64).zip(early_ends) {
            let mut ends = std::mem::take(ends);
            while ends != 0 {
                let end = first + ends.trailing_zeros();
                ends &= ends - 1;
                write_pair([end - last, mates[end as usize] - end], &mut own);
                last = end;
            }
        }
        *key = own;
    }

    #[inline]
    fn read_key(&mut self, mut key: &[u8]) {
        for vertex in self.trail.drain(..).flatten() {
            self.mates[vertex as usize] = vertex;
        }
        let [missing, mut end] = read_pair(&mut key);
        while !key.is_empty() {
            let [gap, distance] = read_pair(&mut key);
            end += gap;
            self.join(end, end + distance);
        }
        self.length = self.trail.len() + missing as usize;
    }

    fn name(&self) -> &str {
        "one cycle"
    }
}

/// Seven bits of each at a time, low ones first. The top bit of the first byte says that more follow.
#[inline(always)]
fn write_pair(mut pair: [u32; 2], key: &mut Vec<u8>) {
    while pair[0] | pair[1] >= 0x80 {
        key.extend_from_slice(&pair.map(|number| number as u8 | 0x80));
        pair = pair.map(|number| number >> 7);
    }
    key.extend_from_slice(&pair.map(|number| number as u8));
}

#[inline(always)]
fn read_pair(key: &mut &[u8]) -> [u32; 2] {
    let (mut pair, mut shift) = ([0; 2], 0);
    while let Some((bytes, rest)) = key.split_first_chunk::<2>() {
        *key = rest;
        pair = [0, 1].map(|at| pair[at] | u32::from(bytes[at] & 0x7f) << shift);
        if bytes[0] < 0x80 {
            break;
        }
        shift += 7;
    }
    pair
}
