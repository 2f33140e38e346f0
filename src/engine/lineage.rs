//! The solutions of a subtree that was searched in batches, kept until they are visited.

use std::hint::select_unpredictable;

use crate::RowId;

#[derive(Default)]
pub(crate) struct Lineage {
    /// The parent and the row of each node. The root is number 0.
    nodes: Vec<(u32, RowId)>,
    /// The nodes that are solutions.
    solved: Vec<u32>,
    /// The tree of the nodes that lead to solutions, while it is being screened.
    family: Vec<Family>,
}

/// Links to nodes, where 0 is none.
#[derive(Clone, Copy, Default)]
struct Family {
    child: u32,
    sibling: u32,
    is_solved: bool,
}

/// Judges partial solutions as they grow and shrink, last in first out.
pub(crate) trait Screen {
    /// Says whether a solution can still follow. It is undone in either case.
    fn enter(&mut self, row: RowId) -> bool;
    fn leave(&mut self, row: RowId);
    /// Whether the rows entered, which solve the matrix, are a solution.
    fn accepts(&self) -> bool;
}

impl Lineage {
    /// Leaves only the root.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push((0, RowId::new(0)));
        self.solved.clear();
    }

    /// Adds nodes by their parents and rows. Returns the number of the first.
    #[inline(always)]
    pub fn add(&mut self, nodes: impl Iterator<Item = (u32, RowId)>) -> u32 {
        let first = self.nodes.len() as u32;
        self.nodes.extend(nodes);
        first
    }

    #[inline(always)]
    pub fn add_solved(&mut self, numbers: impl Iterator<Item = u32>) {
        self.solved.extend(numbers);
    }

    /// Adds a solution that shares no node with the others. Returns how many rows it has.
    #[inline(always)]
    pub fn add_solution(&mut self, rows: impl Iterator<Item = RowId>) -> u64 {
        let (first, mut last) = (self.nodes.len(), 0);
        rows.for_each(|row| {
            self.nodes.push((last, row));
            last = self.nodes.len() as u32 - 1;
        });
        self.solved.push(last);
        (self.nodes.len() - first) as u64
    }

    /// Keeps the solutions that pass `screen`, which sees each node on the way to them once.
    /// Returns how many those are.
    #[inline(always)]
    pub fn screen(&mut self, screen: &mut impl Screen) -> u64 {
        self.link_families();
        let (nodes, family) = (&self.nodes[..], &self.family[..]);
        let (mut number, mut is_alive) = (0, true);
        loop {
            let here = family[number];
            if is_alive && here.is_solved && screen.accepts() {
                self.solved.push(number as u32);
            }
            let mut next = if is_alive { here.child } else { 0 };
            while next == 0 {
                if number == 0 {
                    return self.solved.len() as u64;
                }
                screen.leave(nodes[number].1);
                (next, number) = (family[number].sibling, nodes[number].0 as usize);
            }
            number = next as usize;
            is_alive = screen.enter(nodes[number].1);
        }
    }

    /// Moves the solutions from their list to the tree.
    fn link_families(&mut self) {
        self.family.clear();
        self.family.resize(self.nodes.len(), Family::default());
        for number in self.solved.drain(..) {
            self.family[number as usize].is_solved = true;
        }
        // Children come after their parents. Whether one leads anywhere is hard to guess.
        for (number, &(parent, _)) in self.nodes.iter().enumerate().skip(1).rev() {
            let (here, first) = (self.family[number], self.family[parent as usize].child);
            self.family[number].sibling = first;
            self.family[parent as usize].child =
                select_unpredictable(here.is_solved | (here.child != 0), number as u32, first);
        }
    }

    /// Appends the rows, below the root, of one more solution, if there is one.
    #[inline(always)]
    pub fn pop_solution(&mut self, taken: &mut Vec<RowId>) -> bool {
        let Some(mut number) = self.solved.pop() else {
            return false;
        };
        while number != 0 {
            let (parent, row) = self.nodes[number as usize];
            taken.push(row);
            number = parent;
        }
        true
    }
}
