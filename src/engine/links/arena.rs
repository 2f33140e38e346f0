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

    /// Unlinks each row of `column` from its other columns. With `watch`, it stops at a row whose
    /// loss starves one. Returns the number of rows, and whether it stopped.
    #[inline(always)]
    pub fn hide_rows(&mut self, column: u32, watch: bool) -> (u32, bool) {
        let mut rows = 0;
        let is_starved = self.unlinking(
            #[inline(always)]
            |unlinker| {
                let mut node = unlinker.nodes[column as usize].down;
                while node != column && !(watch && unlinker.signs < 0) {
                    let Node {
                        down, mut right, ..
                    } = unlinker.nodes[node as usize];
                    while right != node {
                        right = unlinker.unlink(right);
                    }
                    (node, rows) = (down, rows + 1);
                }
            },
        );
        (rows, watch && is_starved)
    }

    /// Unlinks the whole row of `node`. Says whether a column starved.
    #[inline]
    pub fn unlink_row(&mut self, NodeId(node): NodeId) -> bool {
        self.unlinking(
            #[inline(always)]
            |unlinker| {
                let mut right = unlinker.unlink(node);
                while right != node {
                    right = unlinker.unlink(right);
                }
            },
        )
    }

    /// Unlinks `node` alone. Says whether its column starved.
    #[inline(always)]
    pub fn unlink(&mut self, node: NodeId) -> bool {
        self.unlinking(
            #[inline(always)]
            |unlinker| _ = unlinker.unlink(node.0),
        )
    }

    /// Says whether a column starved.
    #[inline(always)]
    fn unlinking(&mut self, work: impl FnOnce(&mut Unlinker)) -> bool {
        let mut unlinker = Unlinker {
            nodes: &mut self.nodes,
            trail: &mut self.trail,
            slack: self.slack.values(),
            unlinked: self.unlinked,
            signs: 0,
        };
        work(&mut unlinker);
        let Unlinker {
            unlinked, signs, ..
        } = unlinker;
        let nodes = self.trail[self.unlinked..unlinked].iter();
        self.slack
            .lowered(nodes.map(|&node| self.nodes[node as usize].column));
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

/// The parts of an arena that unlinking needs, where they can stay in registers.
struct Unlinker<'a> {
    nodes: &'a mut [Node],
    trail: &'a mut [u32],
    slack: &'a mut [i32],
    unlinked: usize,
    /// Negative once a slack has been.
    signs: i32,
}

impl Unlinker<'_> {
    /// Returns the next node of the row.
    #[inline(always)]
    fn unlink(&mut self, node: u32) -> u32 {
        let Node {
            up,
            down,
            right,
            column,
        } = self.nodes[node as usize];
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        self.slack[column as usize] -= 1;
        self.signs |= self.slack[column as usize];
        self.trail[self.unlinked] = node;
        self.unlinked += 1;
        right
    }
}
