//! Validates an input against the statement's format, byte for byte.

use std::{io::Read, marker::PhantomData, num::NonZero};

use crate::{
    Error, Problem, Query, SyntaxError,
    contract::{
        Contract,
        fast_path::{Consumed, FastPath, Strictness},
    },
    filter::{Parallel, Schedule, Serial, Sink, Worker},
    input::{self, BlockReader, Line, Position, Scan, StopReason, Visitor},
    problem::with_query,
    syntax::describe_first_character,
};

const END_OF_FILE: &str = "the end of the file";

/// Checks that `input` follows the statement of `problem` byte for byte, and returns its number of
/// queries.
///
/// # Errors
///
/// Returns [`Error::Syntax`] at the first violation, and [`Error::Read`] if `input` fails.
///
/// # Examples
///
/// ```
/// use prejudge::{Problem, judge::validate};
///
/// let error = validate(Problem::Pentomino, "PU vz\n".as_bytes()).unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 4: found 'v', expected 'V'");
/// ```
pub fn validate(problem: Problem, input: impl Read) -> Result<u64, Error> {
    run_validator(problem, input, Serial)
}

/// Runs [`validate`] on up to `thread_count` threads.
///
/// # Errors
///
/// Returns the same errors as [`validate`].
pub fn validate_parallel(
    problem: Problem,
    input: impl Read + Send,
    thread_count: NonZero<usize>,
) -> Result<u64, Error> {
    // The one-query limit is tracked per worker, so such a file needs a single worker.
    if with_query!(problem, Q => Q::ONE_PER_FILE) {
        return validate(problem, input);
    }
    run_validator(problem, input, Parallel(thread_count))
}

fn run_validator<R: Read>(
    problem: Problem,
    input: R,
    schedule: impl Schedule<R, FileState>,
) -> Result<u64, Error> {
    let mut file_state = FileState::default();
    with_query!(problem, Q => {
        schedule.run::<StrictWorker<Q>>(BlockReader::new(input), &mut file_state)?;
        file_state.finish(Q::END_MARK)
    })
}

/// The state of the file, over all blocks validated so far.
#[derive(Default)]
struct FileState {
    position: Position,
    has_end_mark: bool,
    has_trailing_input: bool,
}

impl Sink for FileState {
    type Error = Error;

    fn consume_block(&mut self, _block: &[u8], scan: Scan, _answers: &[u8]) -> Result<bool, Error> {
        if self.has_end_mark {
            self.has_trailing_input = true;
        } else {
            if let Some(StopReason::EndMark { rest }) = scan.stop {
                self.has_end_mark = true;
                self.has_trailing_input = !rest.is_empty();
            }
            self.position.advance(scan)?;
        }
        Ok(!self.has_trailing_input)
    }
}

impl FileState {
    fn finish(mut self, end_mark: Option<&str>) -> Result<u64, Error> {
        let is_empty = self.position.query_count == 0;
        let error = match end_mark {
            Some(mark) if is_empty && self.has_end_mark => no_query_error(mark),
            _ if is_empty => no_query_error(END_OF_FILE),
            Some(mark) if !self.has_end_mark => SyntaxError::new(0, END_OF_FILE, mark),
            Some(mark) if self.has_trailing_input => {
                self.position.line_count += 1;
                SyntaxError::new(0, format!("a line after {mark}"), END_OF_FILE)
            }
            _ => return Ok(self.position.query_count),
        };
        Err(self.position.next_line_error(error))
    }
}

fn no_query_error(found: &str) -> SyntaxError {
    SyntaxError::new(0, found, "a query").with_hint("a file holds at least one")
}

/// Parses each line as the filter does, formats it again, and requires identical bytes.
struct StrictWorker<Q> {
    fast_path: Box<dyn FastPath>,
    /// Receives the fast path's answer codes, which the validator ignores.
    ignored_codes: [u8; 4096],
    expected_line: Vec<u8>,
    /// Whether a file that may hold only one query has already had it.
    is_at_query_limit: bool,
    query: PhantomData<Q>,
}

impl<Q: Contract> Default for StrictWorker<Q> {
    fn default() -> Self {
        let fast_path = Q::fast_path(Strictness::Strict);
        StrictWorker {
            fast_path,
            ignored_codes: [0; _],
            expected_line: Vec::new(),
            is_at_query_limit: false,
            query: PhantomData,
        }
    }
}

impl<Q: Contract> Worker for StrictWorker<Q> {
    fn process_block<'a>(&mut self, block: &'a [u8]) -> (Scan<'a>, &[u8]) {
        (input::scan_block(block, self), &[])
    }
}

impl<Q: Contract> Visitor<Q> for StrictWorker<Q> {
    fn run_fast_path(&mut self, lines: &[u8]) -> Consumed {
        self.fast_path.answer_lines(lines, &mut self.ignored_codes)
    }

    fn check_line(&mut self, line: &Line<Q>, raw_line: &[u8]) -> Result<(), SyntaxError> {
        if self.is_at_query_limit {
            let hint = format!("a {} file holds one query", Q::NAME);
            return Err(SyntaxError::new(0, "a second line", END_OF_FILE).with_hint(hint));
        }
        self.expected_line.clear();
        match line {
            Line::Blank => return Err(SyntaxError::new(0, "a blank line", "a query")),
            Line::EndMark => Q::write_end_mark(&mut self.expected_line),
            Line::Query(query) => query.write_line(&mut self.expected_line),
        }
        if raw_line != self.expected_line {
            return Err(mismatch_error(raw_line, &self.expected_line));
        }
        if let Line::Query(query) = line { query.check_constraints() } else { Ok(()) }
    }

    fn visit(&mut self, _query: Q, raw_line: &[u8], rest: &[u8]) {
        self.is_at_query_limit = Q::ONE_PER_FILE;
        if !self.is_at_query_limit {
            self.fast_path.observe_line(raw_line, rest);
        }
    }
}

#[cold]
fn mismatch_error(line: &[u8], expected_line: &[u8]) -> SyntaxError {
    let offset = line
        .iter()
        .zip(expected_line)
        .take_while(|(actual_byte, expected_byte)| actual_byte == expected_byte)
        .count();
    let (expected, _) = describe_first_character(&expected_line[offset..]);
    if offset == line.len() {
        SyntaxError::new(offset, END_OF_FILE, expected)
    } else {
        SyntaxError::unexpected(line, offset, expected)
    }
}
