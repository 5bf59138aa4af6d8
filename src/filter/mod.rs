//! Answers blocks of lines and writes the answers, on one thread or several.

mod answer_text;
mod answer_worker;
mod schedule;
#[cfg(test)]
#[path = "../../tests/unit/filter.rs"]
mod tests;

use std::{
    io::{Read, Write},
    num::NonZero,
};

pub(crate) use answer_worker::AnswerWorker;
pub(crate) use schedule::{Parallel, Schedule, Serial, Sink, Worker};

use crate::{
    Error,
    input::{BlockReader, DecodedReader, Position, Scan, decode_input, detect_problem},
    problem::{Problem, with_query},
};

/// Writes one answer to `output` for each query in `input`. If `problem` is `None`, it is detected
/// from the first query.
///
/// The filter streams: it answers and flushes every complete line before it waits for more input.
///
/// # Errors
///
/// Returns [`Error::Syntax`] at the first invalid line, after writing the answers to the preceding
/// lines. Returns [`Error::Read`] or [`Error::Write`] if `input` or `output` fails.
///
/// # Examples
///
/// ```
/// let mut output = Vec::new();
/// prejudge::filter(None, "II PP\nwf,ii\r\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"YES\nNO\n");
/// # Ok::<(), prejudge::Error>(())
/// ```
pub fn filter(problem: Option<Problem>, input: impl Read, output: impl Write) -> Result<(), Error> {
    run_filter(problem, input, output, Serial)
}

/// Runs [`filter`] on up to `thread_count` threads, with the same output.
///
/// It reads ahead, so `input` should never block, as with a file or a slice. If no thread can be
/// spawned, the calling thread does all the work.
///
/// # Errors
///
/// Returns the same errors as [`filter`].
pub fn filter_parallel(
    problem: Option<Problem>,
    input: impl Read + Send,
    output: impl Write + Send,
    thread_count: NonZero<usize>,
) -> Result<(), Error> {
    run_filter(problem, input, output, Parallel(thread_count))
}

fn run_filter<R: Read, W: Write>(
    problem: Option<Problem>,
    input: R,
    output: W,
    schedule: impl Schedule<DecodedReader<R>, AnswerWriter<W>>,
) -> Result<(), Error> {
    let mut blocks = BlockReader::new(decode_input(input));
    let Some((problem, position)) = detect_problem(problem, &mut blocks)? else { return Ok(()) };
    let mut writer = AnswerWriter { output, position };
    with_query!(problem, Q => schedule.run::<AnswerWorker<Q>>(blocks, &mut writer))
}

struct AnswerWriter<W> {
    output: W,
    /// The input position of the next block.
    position: Position,
}

impl<W: Write> Sink for AnswerWriter<W> {
    type Error = Error;

    fn consume_block(&mut self, _block: &[u8], scan: Scan, answers: &[u8]) -> Result<bool, Error> {
        self.output.write_all(answers).map_err(Error::Write)?;
        self.output.flush().map_err(Error::Write)?;
        self.position.advance(scan)
    }
}
