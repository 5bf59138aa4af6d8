//! Scans the lines of a block, and tracks the position in the input.

use std::collections::VecDeque;

use super::{MAX_LINE, diagnose::InvalidLine};
use crate::{
    Error, Query,
    contract::fast_path::Consumed,
    syntax::{LONE_CR_HINT, SyntaxError, trim_start},
};

pub enum Line<Q> {
    /// An empty line, or one with only separators, such as a spreadsheet's empty row.
    Blank,
    EndMark,
    Query(Q),
}

/// Parses `text`, a line without its line end, as the filter does.
#[inline]
pub fn parse_line<Q: Query>(text: &[u8]) -> Result<Line<Q>, SyntaxError> {
    if text.len() > MAX_LINE {
        return Err(line_too_long_error(text));
    }
    // Only the start is trimmed, because the parser skips trailing separators itself.
    let content = trim_start(text);
    if content.is_empty() {
        Ok(Line::Blank)
    } else if Q::END_MARK.is_some_and(|mark| is_end_mark(content, mark)) {
        Ok(Line::EndMark)
    } else {
        Q::parse(text).map(Line::Query)
    }
}

/// Returns whether `content` is `mark`, in any letter case, followed only by separators.
#[inline]
fn is_end_mark(content: &[u8], mark: &str) -> bool {
    let Some((token, rest)) = content.split_at_checked(mark.len()) else { return false };
    token.eq_ignore_ascii_case(mark.as_bytes()) && trim_start(rest).is_empty()
}

#[cold]
fn line_too_long_error(text: &[u8]) -> SyntaxError {
    let error = SyntaxError::new(MAX_LINE, "a line longer than 1 MiB", "the end of the line");
    if text[..MAX_LINE].contains(&b'\r') { error.with_hint(LONE_CR_HINT) } else { error }
}

/// Returns the first line of `lines`, without and with its line end.
#[inline]
pub fn split_first_line(lines: &[u8]) -> (&[u8], &[u8]) {
    let (text, raw_line) = match memchr::memchr(b'\n', lines) {
        Some(newline) => (&lines[..newline], &lines[..=newline]),
        None => (lines, lines),
    };
    (text.trim_suffix(b"\r"), raw_line)
}

/// Receives the queries that [`scan_block`] finds.
pub trait Visitor<Q> {
    /// Optionally handles a prefix of `_lines` without the parser. The consumed lines are not
    /// visited.
    fn run_fast_path(&mut self, _lines: &[u8]) -> Consumed {
        Consumed::default()
    }

    /// Optionally rejects a line that the filter would accept. `_raw_line` includes the line end.
    fn check_line(&mut self, _line: &Line<Q>, _raw_line: &[u8]) -> Result<(), SyntaxError> {
        Ok(())
    }

    /// Handles `query`. `raw_line` is its line with the line end, and `rest` is the remainder of
    /// the block.
    fn visit(&mut self, query: Q, raw_line: &[u8], rest: &[u8]);
}

impl<Q> Visitor<Q> for VecDeque<Q> {
    fn visit(&mut self, query: Q, _raw_line: &[u8], _rest: &[u8]) {
        self.push_back(query);
    }
}

/// The result of scanning a block: how far the scan got, and why it stopped early, if it did.
pub struct Scan<'a> {
    /// The numbers of lines and queries before the point where the scan stopped.
    pub progress: Position,
    pub stop: Option<StopReason<'a>>,
}

pub enum StopReason<'a> {
    EndMark { rest: &'a [u8] },
    Invalid(InvalidLine<'a>),
}

/// Passes each query in `block` to `visitor`, up to the end mark or the first invalid line.
#[inline]
pub fn scan_block<'a, Q: Query>(block: &'a [u8], visitor: &mut impl Visitor<Q>) -> Scan<'a> {
    let mut rest = block;
    let mut progress = Position::default();
    let stop = loop {
        let consumed = visitor.run_fast_path(rest);
        progress.line_count += consumed.line_count as u64;
        progress.query_count += consumed.line_count as u64;
        rest = &rest[consumed.byte_count..];
        if rest.is_empty() {
            break None;
        }

        let (text, raw_line) = split_first_line(rest);
        rest = &rest[raw_line.len()..];
        let line = parse_line(text).and_then(|line| {
            visitor.check_line(&line, raw_line)?;
            Ok(line)
        });
        match line {
            Ok(Line::Blank) => {}
            Ok(Line::Query(query)) => {
                progress.query_count += 1;
                visitor.visit(query, raw_line, rest);
            }
            Ok(Line::EndMark) => break Some(StopReason::EndMark { rest }),
            Err(error) => {
                break Some(StopReason::Invalid(InvalidLine { problem: Q::NAME, text, error }));
            }
        }
        progress.line_count += 1;
    };
    Scan { progress, stop }
}

/// The numbers of lines and queries that have been read.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub line_count: u64,
    pub query_count: u64,
}

impl Position {
    /// Advances past the block that gave `scan`. Returns `false` at the end mark, and an error if
    /// the scan stopped at an invalid line.
    pub fn advance(&mut self, scan: Scan) -> Result<bool, Error> {
        self.line_count += scan.progress.line_count;
        self.query_count += scan.progress.query_count;
        match scan.stop {
            None => Ok(true),
            Some(StopReason::EndMark { .. }) => Ok(false),
            Some(StopReason::Invalid(line)) => {
                Err(self.next_line_error(line.diagnose(self.query_count)))
            }
        }
    }

    /// Attaches the number of the next line to `error`.
    pub fn next_line_error(self, error: SyntaxError) -> Error {
        Error::Syntax { line: self.line_count + 1, error }
    }
}
