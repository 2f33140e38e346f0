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
    /// The number of links in a tour.
    length: usize,
    /// For the end of a path, its other end; for an untouched vertex, itself.
    mates: Vec<u32>,
    /// For each link taken, the ends of the path that it made.
    trail: Vec<[u32; 2]>,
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
            length: course.squares.len() + usize::from(!course.closed),
            mates: (0..vertices as u32).collect(),
            trail: Vec::new(),
        };
        if !course.closed {
            let [start, end] = course.terminals().map(|vertex| vertex as u32);
            rule.mates.swap(start as usize, end as usize);
        }
        rule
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
        self.mates[a as usize] = b;
        self.mates[b as usize] = a;
        self.trail.push([a, b]);
        let missing = self.length.saturating_sub(self.trail.len());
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
        }
    }

    /// The columns' needs say which vertices are ends, so the key only pairs them: for each path,
    /// by its earlier end, the distance to the other, seven bits a byte.
    fn write_key(&self, key: &mut Vec<u8>) {
        for (end, &mate) in (0..).zip(&self.mates) {
            // A vertex inside a path keeps its last mate, which has since been given another.
            if mate > end && self.mates[mate as usize] == end {
                let mut distance = mate - end;
                while distance > 0 {
                    key.push(distance as u8 & 0x7f | u8::from(distance > 0x7f) << 7);
                    distance >>= 7;
                }
            }
        }
    }

    fn name(&self) -> &str {
        "one cycle"
    }
}
