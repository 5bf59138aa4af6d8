//! Generates test input.

use std::io::Write;

use fastrand::Rng;

use crate::{Answer, Error, Problem, contract::Contract, problem::with_query, syntax::LINE_END};

/// Which queries to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// Every query or, if there are infinitely many, a set that covers the rules.
    All,
    /// Random queries. The same seed gives the same queries.
    Random {
        /// The number of queries.
        count: usize,
        /// The seed of the random number generator.
        seed: u64,
    },
}

/// An input that [`validate`](fn@super::validate) accepts, and its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFile {
    /// The contents of the `.in` file.
    pub input: Vec<u8>,
    /// The contents of the `.ans` file.
    pub answers: Vec<u8>,
}

/// Returns the maximum number of queries of `problem` in one test file, or in one run of a
/// solution.
pub fn queries_per_file(problem: Problem) -> usize {
    with_query!(problem, Q => max_queries_per_file::<Q>())
}

/// Returns the maximum number of queries in a file. A thousand is few enough for a slow solution to
/// finish in time, and enough to amortize a slow startup.
pub fn max_queries_per_file<Q: Contract>() -> usize {
    if Q::ONE_PER_FILE { 1 } else { 1000 }
}

/// Writes the queries of `problem` that `selection` specifies to `output`, as one input file.
///
/// # Errors
///
/// Returns [`Error::Write`] if `output` fails.
///
/// # Examples
///
/// ```
/// use prejudge::{Problem, judge::{Selection, generate}};
///
/// let mut input = Vec::new();
/// generate(Problem::Pentomino, Selection::All, &mut input)?;
/// assert_eq!(String::from_utf8_lossy(&input).lines().count(), 20_736);
/// # Ok::<(), prejudge::Error>(())
/// ```
pub fn generate(problem: Problem, selection: Selection, output: impl Write) -> Result<(), Error> {
    with_query!(problem, Q => write_queries(select_queries::<Q>(selection), output))
        .map_err(Error::Write)
}

fn write_queries<Q: Contract>(
    queries: impl Iterator<Item = Q>,
    mut output: impl Write,
) -> std::io::Result<()> {
    let mut block = Vec::new();
    for query in queries {
        query.write_line(&mut block);
        if block.len() >= 128 << 10 {
            output.write_all(&block)?;
            block.clear();
        }
    }
    Q::write_end_mark(&mut block);
    output.write_all(&block)?;
    output.flush()
}

/// Returns the queries that [`generate`] writes for `problem` and `selection`, split into test
/// files.
pub fn test_files(
    problem: Problem,
    selection: Selection,
) -> Box<dyn ExactSizeIterator<Item = TestFile>> {
    with_query!(problem, Q => {
        let batches = split_into_files(select_queries::<Q>(selection));
        Box::new(batches.map(|batch| {
            TestFile { input: Q::format_test_file(&batch), answers: format_answers(&batch, LINE_END) }
        }))
    })
}

pub(super) fn split_into_files<Q: Contract>(
    mut queries: impl ExactSizeIterator<Item = Q>,
) -> impl ExactSizeIterator<Item = Vec<Q>> {
    let batch_count = queries.len().div_ceil(max_queries_per_file::<Q>());
    (0..batch_count).map(move |_| queries.by_ref().take(max_queries_per_file::<Q>()).collect())
}

/// Returns the answers to `queries`, each followed by `line_end`.
pub fn format_answers<Q: Contract>(queries: &[Q], line_end: &[u8]) -> Vec<u8> {
    let mut lines = Vec::new();
    for query in queries {
        lines.extend_from_slice(query.answer().as_str().as_bytes());
        lines.extend_from_slice(line_end);
    }
    lines
}

/// Returns the queries that `selection` specifies. Random queries are generated lazily.
pub(super) fn select_queries<Q: Contract>(
    selection: Selection,
) -> impl ExactSizeIterator<Item = Q> {
    let (all_queries, count, seed) = match selection {
        Selection::All => (Q::all(), 0, 0),
        Selection::Random { count, seed } => (Vec::new(), count, seed),
    };
    // Either `all_queries` is empty or `count` is zero. One iterator over both gives the two
    // selections the same return type.
    let (mut all_queries, mut rng) = (all_queries.into_iter(), Rng::with_seed(seed));
    let mut random_query = Q::random();
    (0..all_queries.len() + count)
        .map(move |_| all_queries.next().unwrap_or_else(|| random_query(&mut rng)))
}
