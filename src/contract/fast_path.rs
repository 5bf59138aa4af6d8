//! The filter's fast path, which answers consecutive well-formed lines without parsing each one.
//!
//! A fast path never reports an error. It stops at the first line that it cannot handle, and leaves
//! that line to the problem's parser.

use super::Answer;

pub trait FastPath {
    /// Receives a line that the parser has accepted, including its line end. `_rest` is the
    /// remainder of the block.
    fn observe_line(&mut self, _line: &[u8], _rest: &[u8]) {}

    /// Answers lines from the start of `lines`, and stores each [`encode_answer`] result in
    /// `codes`. Stops at the first line that it cannot handle, or when `codes` is full.
    fn answer_lines(&mut self, lines: &[u8], codes: &mut [u8]) -> Consumed;
}

/// The fast path of a problem without one: it consumes nothing.
impl FastPath for () {
    fn answer_lines(&mut self, _lines: &[u8], _codes: &mut [u8]) -> Consumed {
        Consumed::default()
    }
}

/// Returns the one-byte code of `answer`. The code zero is reserved for "no answer".
#[inline]
pub fn encode_answer(answer: impl Answer) -> u8 {
    answer.index() as u8 + 1
}

/// Which lines a fast path may accept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// The lines that the filter accepts.
    Lenient,
    /// The lines that the validator accepts. The validator ignores the answer codes.
    Strict,
}

/// The amount of input that a fast path has answered.
#[derive(Default)]
pub struct Consumed {
    pub line_count: usize,
    pub byte_count: usize,
}
