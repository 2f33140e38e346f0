//! Times each way into the library, on one thread: `cargo bench --bench library`.

mod problems;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pavane::{Engine, Format, Problem, RowId, Solver};
use problems::{dominoes, latin_squares, queens, two_a_line};

fn solver(problem: &Problem) -> Solver<'_> {
    let mut solver = problem.solver();
    solver.threads(NonZeroUsize::MIN);
    solver
}

fn input(criterion: &mut Criterion) {
    let problem = latin_squares(40);
    let mut group = criterion.benchmark_group("input");
    group.throughput(Throughput::Elements(problem.entry_count() as u64));
    group.bench_function("builder", |bench| {
        bench.iter(|| latin_squares(black_box(40)))
    });
    for format in [Format::Json, Format::Dlx] {
        let mut text = Vec::new();
        format.write(&problem, &mut text).unwrap();
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(format!("{format:?}"), |bench| {
            bench.iter(|| format.read(&text).unwrap())
        });
    }
}

fn solutions(criterion: &mut Criterion) {
    let problem = queens(10);
    let mut group = criterion.benchmark_group("solutions");
    group.throughput(Throughput::Elements(problem.solutions().count() as u64));
    group.bench_function("iterator", |bench| {
        bench.iter(|| problem.solutions().map(black_box).count())
    });
    let visitor = |rows: &[RowId]| {
        black_box(rows);
        ControlFlow::Continue(())
    };
    group.bench_function("visitor", |bench| {
        bench.iter(|| solver(&problem).visit(visitor).unwrap())
    });
}

fn engines(criterion: &mut Criterion) {
    for (name, problem) in [
        ("queens", queens(10)),
        ("dominoes", dominoes(6)),
        ("bounds", two_a_line(5)),
    ] {
        let mut group = criterion.benchmark_group(format!("enumerate {name}"));
        for engine in [Engine::Auto, Engine::Links, Engine::Bits, Engine::Portable] {
            group.bench_function(format!("{engine:?}"), |bench| {
                bench.iter(|| {
                    solver(&problem)
                        .engine(engine)
                        .enumerate(true)
                        .count()
                        .unwrap()
                });
            });
        }
    }
}

fn counting(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("count");
    for (name, problem) in [("symmetric", latin_squares(6)), ("narrow", dominoes(10))] {
        group.bench_function(name, |bench| {
            bench.iter(|| solver(&problem).count().unwrap())
        });
    }
}

fn one_answer(criterion: &mut Criterion) {
    let (large, costed) = (queens(100), two_a_line(6));
    criterion.bench_function("first", |bench| {
        bench.iter(|| solver(&large).first().unwrap())
    });
    criterion.bench_function("best", |bench| {
        bench.iter(|| solver(&costed).best().unwrap())
    });

    // All but the first line of the cyclic square is given, as in an easy Sudoku.
    let square = latin_squares(9);
    let givens = (9..81).map(|cell| RowId::new(cell * 9 + (cell / 9 + cell) % 9));
    let mut reused = solver(&square);
    criterion.bench_function("reused solver", |bench| {
        bench.iter(|| reused.reset_rows().force(givens.clone()).count().unwrap());
    });
}

criterion_group!(benches, input, solutions, engines, counting, one_answer);
criterion_main!(benches);
