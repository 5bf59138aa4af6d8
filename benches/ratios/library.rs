//! Benchmarks of library calls, timed in this process.

use std::{hint::black_box, io};

use prejudge::{Problem, Queries, Query, blackjack::Deck, mahjong::Hand, pentomino::Pairing};

use crate::{
    benchmark::{Benchmark, measure_time, run_benchmark},
    fixture::Fixture,
};

const QUERY_COUNT: u32 = 100_000;

/// Times `workload`, which handles `QUERY_COUNT` queries, and reports the time per query.
fn make_per_query_benchmark<'a>(workload: impl Fn() + 'a) -> Benchmark<'a> {
    Benchmark::new(Box::new(move || measure_time(&workload) / QUERY_COUNT))
}

pub fn bench_calls(fixture: &Fixture, problem: Problem) {
    let input = fixture.generate_input(problem, QUERY_COUNT as usize);
    run_benchmark(&format!("{problem}: library, `filter`, for each line"), || {
        make_per_query_benchmark(|| {
            prejudge::filter(Some(problem), &input[..], black_box(io::sink())).unwrap()
        })
    });
    match problem {
        Problem::Pentomino => bench_query_type::<Pairing>(&input),
        Problem::Mahjong => bench_query_type::<Hand>(&input),
        _ => bench_query_type::<Deck>(&input),
    }
}

fn bench_query_type<Q: Query>(input: &[u8]) {
    let queries: Vec<Q> = Queries::new(input).map(Result::unwrap).collect();
    let lines: Vec<String> = queries.iter().map(Q::to_string).collect();
    run_benchmark(&format!("{}: library, `parse` and `answer`", Q::NAME), || {
        make_per_query_benchmark(|| {
            for line in &lines {
                black_box(Q::parse(line.as_bytes()).unwrap().answer());
            }
        })
    });
    run_benchmark(&format!("{}: library, `proof`", Q::NAME), || {
        make_per_query_benchmark(|| {
            for query in &queries {
                black_box(query.proof());
            }
        })
    });
}
