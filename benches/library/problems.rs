//! Generated problems of different shapes.

use pavane::{Builder, Problem};

type Label = (char, usize);

fn build(builder: &mut Builder<Label>) -> Problem {
    builder
        .build()
        .expect("the generator makes a valid problem")
}

/// Dense, with secondary columns.
pub fn queens(side: usize) -> Problem {
    let mut builder = Problem::builder();
    builder.primary((0..side).flat_map(|line| [('r', line), ('f', line)]));
    builder.secondary((0..2 * side).flat_map(|line| [('a', line), ('b', line)]));
    for (rank, file) in pairs(side) {
        builder.row([
            ('r', rank),
            ('f', file),
            ('a', rank + file),
            ('b', side + rank - file),
        ]);
    }
    build(&mut builder)
}

/// Sparse and highly symmetric. Row `(i * order + j) * order + k` puts `k` in cell `(i, j)`.
pub fn latin_squares(order: usize) -> Problem {
    let mut builder = Problem::builder();
    builder.primary((0..order * order).flat_map(|at| [('p', at), ('r', at), ('c', at)]));
    for (i, j) in pairs(order) {
        for k in 0..order {
            builder.row([
                ('p', i * order + j),
                ('r', i * order + k),
                ('c', j * order + k),
            ]);
        }
    }
    build(&mut builder)
}

/// Narrow, so that subproblems repeat.
pub fn dominoes(side: usize) -> Problem {
    let mut builder = Problem::builder();
    let cell = |i, j| ('c', i * side + j);
    builder.primary(pairs(side).map(|(i, j)| cell(i, j)));
    for (i, j) in pairs(side).filter(|&(_, j)| j + 1 < side) {
        builder.rows([[cell(i, j), cell(i, j + 1)], [cell(j, i), cell(j + 1, i)]]);
    }
    build(&mut builder)
}

/// With bounds and costs: square 0/1 matrices with two ones in every line.
pub fn two_a_line(side: usize) -> Problem {
    let mut builder = Problem::builder();
    builder.bounded((0..side).flat_map(|line| [('r', line), ('c', line)]), 2..=2);
    for (i, j) in pairs(side) {
        builder
            .row([('r', i), ('c', j)])
            .cost(((i + 3) * (j + 5) * 7919 % 101) as i64);
    }
    build(&mut builder)
}

fn pairs(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |i| (0..side).map(move |j| (i, j)))
}
