//! The solutions of a subtree that was searched in batches, kept until they are visited.

use crate::RowId;

#[derive(Default)]
pub(crate) struct Lineage {
    /// The parent and the row of each node. The root is number 0.
    nodes: Vec<(u32, RowId)>,
    /// The nodes that are solutions.
    solved: Vec<u32>,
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
