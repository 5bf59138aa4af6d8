//! Invariants of the input readers for arbitrary bytes, shared by the property tests and the
//! fuzzer.

use std::{
    io::{self, Read},
    num::NonZero,
};

use prejudge::{
    Error, Problem, Queries, Query,
    blackjack::Deck,
    judge::{self, Blanks, Checked, Comparison},
    mahjong::Hand,
    pentomino::Pairing,
};

use crate::oracle;

/// The problems whose input format `is_strictly_valid` implements.
pub const PROBLEMS: &[Problem] = &[Problem::Pentomino, Problem::Mahjong, Problem::Blackjack];

#[derive(Debug, PartialEq)]
struct Outcome {
    answers: String,
    error: Option<String>,
}

/// A reader that returns `bytes` in chunks whose lengths cycle through `read_sizes`.
struct ChunkedReader<'a> {
    bytes: &'a [u8],
    read_sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

fn make_chunked_reader<'a>(bytes: &'a [u8], read_sizes: &'a [usize]) -> ChunkedReader<'a> {
    ChunkedReader { bytes, read_sizes: read_sizes.iter().cycle() }
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.read_sizes.next().map_or(buffer.len(), |&size| size.clamp(1, buffer.len()));
        self.bytes.read(&mut buffer[..size])
    }
}

/// Asserts that the filter, the validator and the checker agree with the plain path on `bytes`,
/// when it is split into reads of `read_sizes`.
pub fn assert_readers_agree(problem: Problem, bytes: &[u8], read_sizes: &[usize]) {
    let make_reader = || make_chunked_reader(bytes, read_sizes);
    let (expected, canonical_lines) = match problem {
        Problem::Pentomino => run_plain_path::<Pairing>(bytes),
        Problem::Mahjong => run_plain_path::<Hand>(bytes),
        _ => run_plain_path::<Deck>(bytes),
    };

    let named_problem = Some(problem);
    let max_threads = NonZero::new(3).unwrap();
    assert_eq!(capture_outcome(|writer| prejudge::filter(named_problem, bytes, writer)), expected);
    assert_eq!(
        capture_outcome(|writer| prejudge::filter(named_problem, make_reader(), writer)),
        expected
    );
    assert_eq!(
        capture_outcome(|writer| prejudge::filter_parallel(
            named_problem,
            make_reader(),
            writer,
            max_threads
        )),
        expected
    );

    let detected_outcome = capture_outcome(|writer| prejudge::filter(None, bytes, writer));
    assert_eq!(
        capture_outcome(|writer| prejudge::filter(None, make_reader(), writer)),
        detected_outcome
    );
    if !expected.answers.is_empty() {
        assert_eq!(detected_outcome, expected);
    }

    // Starting threads dominates the run time, and a small input gives them little work to divide.
    let is_small = read_sizes.is_empty() && bytes.len() < 8 << 10;
    let thread_count = if is_small { NonZero::<usize>::MIN } else { max_threads };
    let validation = judge::validate(problem, bytes).map_err(|error| error.to_string());
    assert_eq!(
        judge::validate(problem, make_reader()).map_err(|error| error.to_string()),
        validation
    );
    let parallel_validation = judge::validate_parallel(problem, make_reader(), thread_count);
    assert_eq!(parallel_validation.map_err(|error| error.to_string()), validation);
    assert_eq!(
        validation.is_ok(),
        is_strictly_valid(problem, &canonical_lines, bytes),
        "{validation:?}"
    );

    // The checker accepts the correct answers, unless the input is invalid.
    let (expected_bytes, comparison) = (expected.answers.as_bytes(), Comparison::default());
    let expected_verdict =
        expected.error.is_none().then_some(Checked::Accepted(canonical_lines.len() as u64));
    assert_eq!(
        judge::check(
            problem,
            bytes,
            make_chunked_reader(expected_bytes, read_sizes),
            expected_bytes,
            comparison
        )
        .ok(),
        expected_verdict
    );
    let (mut output, mut answers) = (expected_bytes, expected_bytes);
    let files: [&mut (dyn Read + Send); 3] = [&mut make_reader(), &mut output, &mut answers];
    assert_eq!(
        judge::check_with(problem, files, comparison, Blanks::Ascii, thread_count).ok(),
        expected_verdict
    );

    // As a contestant's output, `bytes` is accepted only if its tokens are the correct answers.
    let tokens = bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    let is_correct =
        expected.error.is_none() && tokens.eq(expected.answers.lines().map(str::as_bytes));
    let actual_verdict = judge::check(problem, bytes, make_reader(), expected_bytes, comparison);
    assert_eq!(matches!(actual_verdict, Ok(Checked::Accepted(_))), is_correct);
}

fn capture_outcome(run: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Outcome {
    let mut answers = Vec::new();
    let error = run(&mut answers).err().map(|error| error.to_string());
    Outcome { answers: String::from_utf8(answers).unwrap(), error }
}

/// Answers `bytes` line by line with the grammar and the `phf` maps. Also returns the canonical
/// form of each query.
fn run_plain_path<Q: Query>(bytes: &[u8]) -> (Outcome, Vec<String>) {
    let mut canonical_lines = Vec::new();
    let plain_outcome = capture_outcome(|answers| {
        for query in Queries::<Q, _>::new(bytes) {
            let query = query?;
            answers.extend(format!("{}\n", query.answer()).bytes());
            canonical_lines.push(query.to_string());
        }
        Ok(())
    });
    (plain_outcome, canonical_lines)
}

fn is_strictly_valid(problem: Problem, queries: &[String], bytes: &[u8]) -> bool {
    let mut lines = queries.to_vec();
    let meets_constraints = match problem {
        Problem::Pentomino => true,
        Problem::Mahjong => queries.len() == 1,
        _ => {
            lines.push("JOKER".into());
            queries.iter().all(|deck| oracle::blackjack::is_complete(deck))
        }
    };
    let line_end = if cfg!(windows) { "\r\n" } else { "\n" };
    meets_constraints
        && !queries.is_empty()
        && (lines.join(line_end) + line_end).as_bytes() == bytes
}
