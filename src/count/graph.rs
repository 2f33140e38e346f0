//! A matrix as a coloured graph, whose automorphisms are those of the matrix.
//!
//! There is a vertex for each row, column and shade, in that order. A row is joined to its
//! uncolored columns and to its shades, and a shade to its column.

use std::hash::BuildHasher;
use std::sync::mpsc::{self, RecvTimeoutError};

use std::time::Duration;

use canonaut::structs::{SparseCanonautManager, SparseGraph};
use foldhash::quality::FixedState;

use super::components::DisjointSets;
use crate::engine::Matrix;
use crate::run::Watch;
use crate::{RowId, SearchError};

/// A graph with more vertices is searched on a thread of its own, with a deep stack, so that the
/// caller can still be cancelled.
const SMALL: usize = 1000;
const STACK_PER_VERTEX: usize = 1024;

pub(super) struct Graph {
    edges: SparseGraph,
    colours: Vec<u32>,
    /// For each colour, what the vertex is: the need and room of a column, or neither.
    meanings: Vec<(u32, u32)>,
}

const ROW: (u32, u32) = (u32::MAX, 0);
const SHADE: (u32, u32) = (u32::MAX, 1);

pub(super) struct Symmetries {
    /// The least vertex in each vertex's orbit.
    pub orbits: Vec<u32>,
    /// The order of the group, as the library reports it. Only plans rest on it.
    pub order: f64,
    /// If it was asked for, the graph under a canonical numbering. Equal forms mean isomorphic
    /// matrices whatever the numbering was, so this too needs no trust.
    pub form: Option<Vec<u32>>,
    /// The nodes of the library's search.
    pub nodes: u64,
}

impl Graph {
    pub fn new(matrix: &Matrix) -> Self {
        let (first_column, first_shade) = (
            matrix.row_count(),
            matrix.row_count() + matrix.column_count(),
        );
        let mut edges = Vec::with_capacity(matrix.cell_count());
        let mut sizes = vec![0; matrix.column_count()];
        for row in 0..matrix.row_count() {
            for cell in matrix.cells(RowId::new(row as u32)) {
                let (column, shade) = (
                    first_column + cell.column as usize,
                    first_shade + cell.shade as usize - 1,
                );
                sizes[cell.column as usize] += 1;
                if cell.shade == 0 {
                    edges.push((row, column));
                } else {
                    edges.extend([(row, shade), (shade, column)]);
                }
            }
        }
        let mut kinds = vec![ROW; first_column];
        kinds.extend(
            matrix
                .quotas()
                .iter()
                .zip(&sizes)
                .map(|(quota, &size)| (quota.need, quota.room.min(size))),
        );
        kinds.resize(first_shade, (0, 1));
        kinds.resize(first_shade + matrix.shade_count(), SHADE);
        let mut meanings = kinds.clone();
        meanings.sort_unstable();
        meanings.dedup();
        let colours = kinds
            .iter()
            .map(|kind| meanings.partition_point(|other| other < kind) as u32)
            .collect();
        Self {
            edges: SparseGraph::from_edges(kinds.len(), &edges),
            colours,
            meanings,
        }
    }

    fn neighbours(&self, vertex: usize) -> &[u32] {
        &self.edges.adjacency_list[self.edges.edge_indices[vertex]..]
            [..self.edges.vertex_out_degrees[vertex] as usize]
    }

    /// The size of the largest set of vertices that look alike from a few steps away. It is 1 if
    /// there is no symmetry, and it bounds the first fork of the search for one.
    pub fn largest_class(&self) -> usize {
        let mut labels: Vec<u64> = self
            .colours
            .iter()
            .map(|&colour| FixedState::default().hash_one(colour))
            .collect();
        for _ in 0..4 {
            let around = |vertex| {
                self.neighbours(vertex)
                    .iter()
                    .fold(0u64, |sum, &other| sum.wrapping_add(labels[other as usize]))
            };
            labels = (0..labels.len())
                .map(|vertex| FixedState::default().hash_one((labels[vertex], around(vertex))))
                .collect();
        }
        labels.sort_unstable();
        labels.chunk_by(u64::eq).map(<[_]>::len).max().unwrap_or(1)
    }

    /// Nothing, if no thread could be had or the library failed.
    pub fn symmetries(
        self,
        with_form: bool,
        watch: &Watch,
    ) -> Result<Option<Symmetries>, SearchError> {
        if self.colours.len() <= SMALL {
            return Ok(Some(self.search(with_form)));
        }
        let (sender, receiver) = mpsc::channel();
        let thread = std::thread::Builder::new()
            .stack_size((1 << 20) + STACK_PER_VERTEX * self.colours.len());
        drop(thread.spawn(move || sender.send(self.search(with_form)).is_ok()));
        loop {
            match receiver.recv_timeout(Duration::from_millis(5)) {
                Err(RecvTimeoutError::Timeout) => watch.check()?,
                result => return Ok(result.ok()),
            }
        }
    }

    fn search(&self, with_form: bool) -> Symmetries {
        let vertices = self.colours.len();
        let mut manager = SparseCanonautManager::new(vertices);
        if with_form {
            manager = manager.with_canonization();
        }
        let mut orbits = DisjointSets::new(vertices);
        manager.canonize_graph_with_generators(&self.edges, Some(&self.colours), |images| {
            if self.is_automorphism(images) {
                (0..)
                    .zip(images)
                    .for_each(|(vertex, &image)| orbits.join(vertex, image));
            }
        });
        Symmetries {
            orbits: (0..vertices as u32)
                .map(|vertex| orbits.find(vertex))
                .collect(),
            order: manager
                .group_order_factors()
                .iter()
                .map(|&factor| f64::from(factor))
                .product(),
            form: with_form
                .then(|| self.renumbered(manager.labeling()))
                .flatten(),
            nodes: manager.statistics().number_of_nodes as u64,
        }
    }

    fn is_automorphism(&self, images: &[u32]) -> bool {
        let mut marks = vec![usize::MAX; self.colours.len()];
        self.inverse(images).is_some()
            && images
                .iter()
                .enumerate()
                .filter(|&(vertex, &image)| vertex != image as usize)
                .all(|(vertex, &image)| {
                    let (before, after) =
                        (self.neighbours(vertex), self.neighbours(image as usize));
                    after
                        .iter()
                        .for_each(|&other| marks[other as usize] = vertex);
                    self.colours[vertex] == self.colours[image as usize]
                        && before.len() == after.len()
                        && before
                            .iter()
                            .all(|&other| marks[images[other as usize] as usize] == vertex)
                })
    }

    /// The inverse of `images`, if that is a permutation of the vertices.
    fn inverse(&self, images: &[u32]) -> Option<Vec<u32>> {
        let mut inverse = vec![u32::MAX; self.colours.len()];
        for (vertex, &image) in (0..).zip(images) {
            *inverse.get_mut(image as usize)? = vertex;
        }
        (images.len() == inverse.len() && !inverse.contains(&u32::MAX)).then_some(inverse)
    }

    /// The whole graph, with `order[i]` as vertex `i`. Each edge is listed at its later end.
    fn renumbered(&self, order: &[u32]) -> Option<Vec<u32>> {
        let numbers = self.inverse(order)?;
        let mut form = vec![self.meanings.len() as u32];
        form.extend(self.meanings.iter().flat_map(|&(need, room)| [need, room]));
        for (number, &vertex) in (0..).zip(order) {
            form.push(u32::MAX - self.colours[vertex as usize]);
            let start = form.len();
            let neighbours = self
                .neighbours(vertex as usize)
                .iter()
                .map(|&other| numbers[other as usize]);
            form.extend(neighbours.filter(|&other| other < number));
            form[start..].sort_unstable();
        }
        Some(form)
    }
}
