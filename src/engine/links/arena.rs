//! The nodes of dancing links: u32 indices into flat vectors.

use super::slack::{CLOSED, Slack};
use crate::RowId;
use crate::engine::Matrix;

/// A place in the arena. The first places are the heads of the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(pub u32);

#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    /// The next node of the same row, in a circle.
    right: u32,
    column: u32,
}

pub(super) struct Arena {
    nodes: Vec<Node>,
    heads: u32,
    /// The row of each node.
    rows: Vec<RowId>,
    /// The shade of each node, or nothing in a matrix without colors.
    shades: Vec<u32>,
    /// The first node of each row, and the end of the last.
    starts: Vec<u32>,
    /// The unlinked nodes in order, in the first `unlinked` places.
    trail: Vec<u32>,
    unlinked: usize,
    pub longest_row: u32,
    pub slack: Slack,
}

impl Arena {
    pub fn new(matrix: &Matrix) -> Self {
        let heads = matrix.column_count() as u32;
        let length = matrix.column_count() + matrix.cell_count();
        let mut nodes = Vec::with_capacity(length);
        nodes.extend((0..heads).map(|head| Node {
            up: head,
            down: head,
            right: head,
            column: head,
        }));
        let mut rows = vec![RowId::new(0); length];
        let mut shades = vec![0; if matrix.shade_count() > 0 { length } else { 0 }];
        let mut starts = Vec::with_capacity(matrix.row_count() + 1);
        starts.push(heads);
        let mut longest_row = 0;
        let mut slack = vec![CLOSED; heads as usize];
        for quota in matrix.quotas().iter().filter(|quota| quota.need > 0) {
            slack[quota.column as usize] = -(quota.need as i32);
        }
        for row in (0..matrix.row_count() as u32).map(RowId::new) {
            let start = nodes.len() as u32;
            let end = start + matrix.cells(row).len() as u32;
            for (node, cell) in (start..).zip(matrix.cells(row)) {
                let right = if node + 1 == end { start } else { node + 1 };
                nodes.push(Node {
                    up: cell.column,
                    down: cell.column,
                    right,
                    column: cell.column,
                });
                rows[node as usize] = row;
                if cell.shade != 0 {
                    shades[node as usize] = cell.shade;
                }
            }
            starts.push(end);
            longest_row = longest_row.max(end - start);
        }
        // In a loop this short, the waits for the heads of a large matrix overlap.
        for node in heads..length as u32 {
            let column = nodes[node as usize].column as usize;
            let up = std::mem::replace(&mut nodes[column].up, node);
            nodes[up as usize].down = node;
            nodes[node as usize].up = up;
            slack[column] += 1;
        }
        let slack = Slack::new(slack, matrix.quotas().len());
        Self {
            nodes,
            heads,
            rows,
            shades,
            starts,
            trail: vec![0; length],
            unlinked: 0,
            longest_row,
            slack,
        }
    }

    /// The number of rows that have nodes.
    pub fn row_count(&self) -> u32 {
        self.starts
            .windows(2)
            .filter(|ends| ends[0] < ends[1])
            .count() as u32
    }

    #[inline]
    pub fn is_head(&self, node: NodeId) -> bool {
        node.0 < self.heads
    }

    #[inline]
    pub fn is_linked(&self, node: NodeId) -> bool {
        self.down(NodeId(self.nodes[node.0 as usize].up)) == node
    }

    /// The first node of `column`, or its head if it has none.
    #[inline]
    pub fn top(&self, column: u32) -> NodeId {
        self.down(NodeId(column))
    }

    #[inline]
    pub fn down(&self, node: NodeId) -> NodeId {
        NodeId(self.nodes[node.0 as usize].down)
    }

    #[inline]
    pub fn column(&self, node: NodeId) -> u32 {
        self.nodes[node.0 as usize].column
    }

    #[inline]
    pub fn shade(&self, node: NodeId) -> u32 {
        self.shades.get(node.0 as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn row(&self, node: NodeId) -> RowId {
        self.rows[node.0 as usize]
    }

    #[inline]
    pub fn first_node(&self, row: RowId) -> Option<NodeId> {
        (self.starts[row.index()]..self.starts[row.index() + 1])
            .next()
            .map(NodeId)
    }

    /// The nodes in the row of `node`. It reads only those, which in a large matrix saves two
    /// waits for memory.
    #[inline]
    pub fn row_around(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + use<> {
        let mut last = node.0;
        while self.nodes[last as usize].right > last {
            last += 1;
        }
        (self.nodes[last as usize].right..last + 1).map(NodeId)
    }

    /// The linked nodes of `column`, from the top.
    pub fn list(&self, column: u32) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(self.top(column)), |&node| Some(self.down(node)))
            .take_while(|&node| !self.is_head(node))
    }

    #[inline]
    pub fn unlinked(&self) -> usize {
        self.unlinked
    }

    /// Unlinks the other nodes in the row of `node`. Says whether a column starved.
    #[inline(always)]
    pub fn hide(&mut self, node: NodeId) -> bool {
        self.unlink_run(self.nodes[node.0 as usize].right, node.0, false)
    }

    /// Unlinks the whole row of `node`. Says whether a column starved.
    #[inline]
    pub fn unlink_row(&mut self, node: NodeId) -> bool {
        self.unlink_run(node.0, node.0, true)
    }

    /// Unlinks `node` alone. Says whether its column starved.
    #[inline]
    pub fn unlink(&mut self, node: NodeId) -> bool {
        self.unlink_run(node.0, self.nodes[node.0 as usize].right, true)
    }

    /// Unlinks from `node` rightwards up to `end`.
    #[inline(always)]
    fn unlink_run(&mut self, mut node: u32, end: u32, mut at_least_one: bool) -> bool {
        let (nodes, trail) = (&mut self.nodes[..], &mut self.trail[..]);
        let (slack, mut unlinked, mut signs) = (self.slack.values(), self.unlinked, 0);
        while std::mem::take(&mut at_least_one) || node != end {
            let Node {
                up,
                down,
                right,
                column,
            } = nodes[node as usize];
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            slack[column as usize] -= 1;
            signs |= slack[column as usize];
            trail[unlinked] = node;
            unlinked += 1;
            node = right;
        }
        self.slack.lowered(
            trail[self.unlinked..unlinked]
                .iter()
                .map(|&node| nodes[node as usize].column),
        );
        self.unlinked = unlinked;
        signs < 0
    }

    /// The dance: links nodes back, latest first, until only `keep` are unlinked.
    #[inline]
    pub fn relink(&mut self, keep: usize) {
        let (nodes, slack) = (&mut self.nodes[..], self.slack.values());
        let trail = &self.trail[keep..self.unlinked];
        for &node in trail.iter().rev() {
            let Node {
                up, down, column, ..
            } = nodes[node as usize];
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            slack[column as usize] += 1;
        }
        self.slack
            .raised(trail.iter().map(|&node| nodes[node as usize].column));
        self.unlinked = keep;
    }
}
