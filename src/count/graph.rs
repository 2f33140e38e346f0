//! A matrix as a coloured graph, whose automorphisms are those of the matrix.
//!
//! There is a vertex for each row, column and shade, in that order. A row is joined to its
//! uncolored columns and to its shades, and a shade to its column. Equal rows are *twins*, as are
//! equal columns, and share a vertex: the library would take long to find that they can be swapped.

use std::hash::BuildHasher;
use std::sync::mpsc::{self, RecvTimeoutError};

use std::time::Duration;

use canonaut::structs::{SparseCanonautManager, SparseGraph};
use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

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
    /// For each colour, what its vertices are and how many twins each stands for.
    meanings: Vec<(Kind, u32)>,
    /// The vertex of each row, column and shade.
    vertex_of: Vec<u32>,
}

/// The need and room of a column, or neither.
type Kind = (u32, u32);

const ROW: Kind = (u32::MAX, 0);
const SHADE: Kind = (u32::MAX, 1);

pub(super) struct Symmetries {
    /// For each row, column and shade, the first in its orbit.
    pub orbits: Vec<u32>,
    /// The order of the group, without swaps of twin columns, which move no row. Only plans rest on it.
    pub order: f64,
    /// If it was asked for, the graph under a canonical numbering. Equal forms mean isomorphic
    /// matrices whatever the numbering was, so this too needs no trust.
    pub form: Option<Vec<u32>>,
    /// The nodes of the library's search.
    pub nodes: u64,
}

impl Graph {
    pub fn new(matrix: &Matrix) -> Self {
        let (kinds, mut pairs) = kinds_and_pairs(matrix);
        let mut edges = joined(kinds.len(), &pairs);
        let mut vertices = HashMap::with_capacity(kinds.len());
        let (mut twins, mut vertex_of) = (Vec::new(), Vec::with_capacity(kinds.len()));
        let mut is_first = Vec::with_capacity(kinds.len());
        for (member, &kind) in kinds.iter().enumerate() {
            let key = (kind, edges.neighbors(member));
            let vertex = *vertices.entry(key).or_insert_with(|| {
                twins.push((kind, 0));
                twins.len() - 1
            });
            twins[vertex].1 += 1;
            is_first.push(twins[vertex].1 == 1);
            vertex_of.push(vertex as u32);
        }
        if twins.len() < kinds.len() {
            pairs.retain(|pair| pair.iter().all(|&end| is_first[end as usize]));
            for end in pairs.as_flattened_mut() {
                *end = vertex_of[*end as usize];
            }
            edges = joined(twins.len(), &pairs);
        }
        let mut meanings = twins.clone();
        meanings.sort_unstable();
        meanings.dedup();
        let colours = twins
            .iter()
            .map(|meaning| meanings.partition_point(|other| other < meaning) as u32)
            .collect();
        Self {
            edges,
            colours,
            meanings,
            vertex_of,
        }
    }

    /// The ways to permute twin rows among themselves.
    pub fn twin_order(&self) -> f64 {
        let meanings = self
            .colours
            .iter()
            .map(|&colour| self.meanings[colour as usize]);
        meanings
            .filter(|&(kind, _)| kind == ROW)
            .flat_map(|(_, twins)| 2..=twins)
            .map(f64::from)
            .product()
    }

    /// The size of the largest set of vertices that look alike from a few steps away. It is 1 if
    /// only twins are symmetric, and it bounds the first fork of the search for one.
    pub fn largest_class(&self) -> usize {
        let mut labels: Vec<u64> = self
            .colours
            .iter()
            .map(|&colour| FixedState::default().hash_one(colour))
            .collect();
        for _ in 0..4 {
            let around = |vertex| {
                self.edges
                    .neighbors(vertex)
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
        let mut firsts = vec![None; vertices];
        let factors = manager.group_order_factors().iter().copied().map(f64::from);
        Symmetries {
            orbits: (0..)
                .zip(&self.vertex_of)
                .map(|(member, &vertex)| {
                    *firsts[orbits.find(vertex) as usize].get_or_insert(member)
                })
                .collect(),
            order: factors.product::<f64>() * self.twin_order(),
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
                    let (before, after) = (
                        self.edges.neighbors(vertex),
                        self.edges.neighbors(image as usize),
                    );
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
        form.extend(
            self.meanings
                .iter()
                .flat_map(|&((need, room), twins)| [need, room, twins]),
        );
        for (number, &vertex) in (0..).zip(order) {
            form.push(u32::MAX - self.colours[vertex as usize]);
            let start = form.len();
            let neighbours = self
                .edges
                .neighbors(vertex as usize)
                .iter()
                .map(|&other| numbers[other as usize]);
            form.extend(neighbours.filter(|&other| other < number));
            form[start..].sort_unstable();
        }
        Some(form)
    }
}

/// What each row, column and shade is, and which of them are joined. No pair comes twice.
fn kinds_and_pairs(matrix: &Matrix) -> (Vec<Kind>, Vec<[u32; 2]>) {
    let first_column = matrix.row_count() as u32;
    let first_shade = first_column + matrix.column_count() as u32;
    let mut pairs = Vec::with_capacity(matrix.cell_count() + matrix.shade_count());
    let mut sizes = vec![0; matrix.column_count()];
    let mut is_joined = vec![false; matrix.shade_count() + 1];
    for row in 0..first_column {
        for cell in matrix.cells(RowId::new(row)) {
            let (column, shade) = (first_column + cell.column, first_shade + cell.shade - 1);
            sizes[cell.column as usize] += 1;
            pairs.push([row, if cell.shade == 0 { column } else { shade }]);
            if cell.shade != 0 && !std::mem::replace(&mut is_joined[cell.shade as usize], true) {
                pairs.push([shade, column]);
            }
        }
    }
    let mut kinds = vec![ROW; first_column as usize];
    let quotas = matrix.quotas().iter().zip(sizes);
    kinds.extend(quotas.map(|(quota, size)| (quota.need, quota.room.min(size))));
    kinds.resize(first_shade as usize, (0, 1));
    kinds.resize(first_shade as usize + matrix.shade_count(), SHADE);
    (kinds, pairs)
}

/// As [`SparseGraph::from_edges`], which spends most of its time on sorting all the edges at once.
fn joined(vertices: usize, pairs: &[[u32; 2]]) -> SparseGraph {
    let mut graph = SparseGraph::new(vertices);
    for &end in pairs.as_flattened() {
        graph.vertex_out_degrees[end as usize] += 1;
    }
    for (start, &degree) in graph.edge_indices.iter_mut().zip(&graph.vertex_out_degrees) {
        graph.number_of_directed_edges += degree as usize;
        *start = graph.number_of_directed_edges;
    }
    graph.adjacency_list = vec![0; graph.number_of_directed_edges];
    for &[left, right] in pairs.iter().rev() {
        for (from, to) in [(left, right), (right, left)] {
            graph.edge_indices[from as usize] -= 1;
            graph.adjacency_list[graph.edge_indices[from as usize]] = to;
        }
    }
    for (&start, &degree) in graph.edge_indices.iter().zip(&graph.vertex_out_degrees) {
        graph.adjacency_list[start..][..degree as usize].sort_unstable();
    }
    graph
}
