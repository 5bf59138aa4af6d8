//! Compares an output, and the jury's answer file, with the answers computed from the input.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, BufReader, Read},
    num::NonZero,
};

use super::output::{Blanks, Mistake, TokenReader};
use crate::{
    Answer, Error, Problem,
    contract::Contract,
    filter::{AnswerWorker, Parallel, Schedule, Serial, Sink},
    input::{self, BlockReader, DecodedReader, Position, Scan, decode_input},
    problem::with_query,
};

/// How an output's tokens are compared. The amount of whitespace between them is always ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// Whether to ignore letter case, so that `yes` matches `YES`.
    pub ignore_case: bool,
    /// Whether the output may start with a UTF-8 byte-order mark.
    pub skip_mark: bool,
}

/// The verdict on an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checked {
    /// The output contains this number of correct answers and nothing else.
    Accepted(u64),
    /// The output contains a mistake.
    Rejected(Rejection),
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Checked::Accepted(1) => f.write_str("accepted: 1 right answer"),
            Checked::Accepted(count) => write!(f, "accepted: {count} right answers"),
            Checked::Rejected(rejection) => write!(f, "rejected: {rejection}"),
        }
    }
}

/// The first mistake in an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The number of correct answers before the mistake.
    pub passed: u64,
    /// The query, truncated if it is long, and its expected answer. `None` if the mistake follows
    /// the last query.
    pub expected: Option<(String, &'static str)>,
    /// What the output contains instead of the expected answer.
    pub mistake: Mistake,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rejection { passed, expected, mistake } = self;
        match expected {
            Some((query, answer)) => {
                write!(f, "query {} ({query}): expected '{answer}'", passed + 1)?;
            }
            None => write!(f, "after query {passed}: expected the end of the output")?,
        }
        write!(f, ", found {mistake}")?;
        match mistake {
            Mistake::WrongCase(_) => f.write_str("; letter case matters"),
            _ => Ok(()),
        }
    }
}

/// An error that prevents a verdict. None of these is the contestant's fault.
#[derive(Debug)]
pub enum JuryError {
    /// The input is invalid or unreadable.
    Input(Error),
    /// The answer file differs from the computed answers.
    WrongAnswers(Rejection),
    /// The answer file is unreadable.
    ReadAnswers(io::Error),
    /// The output is unreadable.
    ReadOutput(io::Error),
}

impl fmt::Display for JuryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            JuryError::Input(error) => write!(f, "input file: {error}"),
            JuryError::WrongAnswers(rejection) => {
                write!(f, "the answer file is wrong: {rejection}")
            }
            JuryError::ReadAnswers(error) => write!(f, "answer file: cannot read: {error}"),
            JuryError::ReadOutput(error) => write!(f, "output: cannot read: {error}"),
        }
    }
}

impl std::error::Error for JuryError {}

impl From<Error> for JuryError {
    fn from(error: Error) -> Self {
        JuryError::Input(error)
    }
}

/// Compares `output` with the answers of `problem` for `input`, under `comparison`. The jury's
/// `answers` file is compared with them too.
///
/// # Errors
///
/// Returns a [`JuryError`] if `input` is invalid, `answers` is wrong, or a read fails. Errors in
/// `input` and `answers` take precedence over a mistake in `output`, so both are read to the end.
///
/// # Examples
///
/// ```
/// use prejudge::{Problem, judge::{Checked, Comparison, check}};
///
/// let [input, output, answers] = ["PU VZ\nWF II\n", "YES YES", "YES\nNO\n"].map(str::as_bytes);
/// let verdict = check(Problem::Pentomino, input, output, answers, Comparison::default())?;
/// assert_eq!(verdict.to_string(), "rejected: query 2 (WF II): expected 'NO', found 'YES'");
/// let Checked::Rejected(why) = verdict else { panic!() };
/// assert_eq!(why.passed, 1);
/// # Ok::<(), prejudge::judge::JuryError>(())
/// ```
pub fn check(
    problem: Problem,
    input: impl Read,
    output: impl Read,
    answers: impl Read,
    comparison: Comparison,
) -> Result<Checked, JuryError> {
    run_check(problem, input, output, answers, comparison, Blanks::Ascii, Serial)
}

/// Runs [`check`] with `blanks` as the token separators, on up to `thread_count` threads.
///
/// # Errors
///
/// Returns the same errors as [`check`].
pub fn check_with(
    problem: Problem,
    [input, output, answers]: [&mut (dyn Read + Send); 3],
    comparison: Comparison,
    blanks: Blanks,
    thread_count: NonZero<usize>,
) -> Result<Checked, JuryError> {
    run_check(problem, input, output, answers, comparison, blanks, Parallel(thread_count))
}

fn run_check<I: Read, O: Read, A: Read>(
    problem: Problem,
    input: I,
    output: O,
    answers: A,
    comparison: Comparison,
    blanks: Blanks,
    schedule: impl Schedule<DecodedReader<I>, Checker<O, DecodedReader<A>>>,
) -> Result<Checked, JuryError> {
    let mut checker = Checker {
        problem,
        output: create_token_reader(output, comparison, blanks),
        answers: create_token_reader(decode_input(answers), comparison, blanks),
        position: Position::default(),
        rejection: None,
    };
    if comparison.skip_mark {
        checker.output.skip_byte_order_mark().map_err(JuryError::ReadOutput)?;
    }
    let blocks = BlockReader::new(decode_input(input));
    with_query!(problem, Q => schedule.run::<AnswerWorker<Q>>(blocks, &mut checker))?;
    checker.finish()
}

fn create_token_reader<R: Read>(
    file: R,
    comparison: Comparison,
    blanks: Blanks,
) -> TokenReader<BufReader<R>> {
    TokenReader::new(BufReader::with_capacity(64 << 10, file), comparison.ignore_case, blanks)
}

/// Compares the output and the answer file with the expected answers of each input block.
struct Checker<O, A> {
    problem: Problem,
    output: TokenReader<BufReader<O>>,
    answers: TokenReader<BufReader<A>>,
    position: Position,
    /// The output's first mistake. The input and the answer file are still read to the end.
    rejection: Option<Rejection>,
}

impl<O: Read, A: Read> Sink for Checker<O, A> {
    type Error = JuryError;

    fn consume_block(
        &mut self,
        block: &[u8],
        scan: Scan,
        expected_answers: &[u8],
    ) -> Result<bool, JuryError> {
        let preceding_query_count = self.position.query_count;
        let should_continue = self.position.advance(scan)?;
        with_query!(self.problem, Q => {
            self.compare::<Q>(block, expected_answers, preceding_query_count)
        })?;
        Ok(should_continue)
    }
}

impl<O: Read, A: Read> Checker<O, A> {
    fn compare<Q: Contract>(
        &mut self,
        block: &[u8],
        expected_answers: &[u8],
        preceding_query_count: u64,
    ) -> Result<(), JuryError> {
        let to_rejection = |(index, mistake)| Rejection {
            passed: preceding_query_count + index as u64,
            expected: find_query_and_answer::<Q>(block, index),
            mistake,
        };
        let mismatch =
            self.answers.compare::<Q::Answer>(expected_answers).map_err(JuryError::ReadAnswers)?;
        if let Some(mismatch) = mismatch {
            return Err(JuryError::WrongAnswers(to_rejection(mismatch)));
        }
        if self.rejection.is_none() {
            let mismatch = self
                .output
                .compare::<Q::Answer>(expected_answers)
                .map_err(JuryError::ReadOutput)?;
            self.rejection = mismatch.map(to_rejection);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Checked, JuryError> {
        let passed = self.position.query_count;
        let to_rejection = |mistake| Rejection { passed, expected: None, mistake };
        if let Some(extra_token) = self.answers.finish().map_err(JuryError::ReadAnswers)? {
            return Err(JuryError::WrongAnswers(to_rejection(extra_token)));
        }
        if let Some(rejection) = self.rejection {
            return Ok(Checked::Rejected(rejection));
        }
        Ok(match self.output.finish().map_err(JuryError::ReadOutput)? {
            Some(extra_token) => Checked::Rejected(to_rejection(extra_token)),
            None => Checked::Accepted(passed),
        })
    }
}

fn find_query_and_answer<Q: Contract>(
    block: &[u8],
    index: usize,
) -> Option<(String, &'static str)> {
    let mut queries = VecDeque::<Q>::new();
    input::scan_block(block, &mut queries);
    let query = queries.get(index)?;
    let mut query_text = Vec::new();
    query.write_truncated(&mut query_text);
    Some((String::from_utf8_lossy_owned(query_text), query.answer().as_str()))
}
