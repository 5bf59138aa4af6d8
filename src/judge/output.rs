//! Compares a solution's output with the expected answers, token by token and in bounded memory.

use std::{
    fmt,
    io::{self, BufRead},
};

use crate::Answer;

/// The length at which a token is truncated. Every valid answer is much shorter.
const MAX_TOKEN_LENGTH: usize = 32;

/// A token that a solution printed, truncated if it is long. `Display` quotes and escapes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    prefix: Vec<u8>,
    /// Whether this is a whole line that should have contained one answer.
    pub(crate) is_line: bool,
}

impl Token {
    fn from_prefix(prefix: &[u8]) -> Token {
        Token { prefix: prefix.into(), is_line: false }
    }

    pub(crate) fn from_line(line: &[u8]) -> Token {
        Token { prefix: line[..line.len().min(MAX_TOKEN_LENGTH + 1)].into(), is_line: true }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (displayed, rest) = self.prefix.split_at(self.prefix.len().min(MAX_TOKEN_LENGTH));
        f.write_str("'")?;
        let mut chunks = displayed.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            for character in chunk.valid().chars() {
                match u8::try_from(character) {
                    Ok(byte) if byte.is_ascii() => [byte].escape_ascii().fmt(f)?,
                    _ => character.escape_debug().fmt(f)?,
                }
            }
            // Truncation may split a character, so omit the invalid bytes at the truncation point.
            if rest.is_empty() || chunks.peek().is_some() {
                chunk.invalid().escape_ascii().fmt(f)?;
            }
        }
        f.write_str(if rest.is_empty() { "'" } else { "...'" })
    }
}

/// What an output contains instead of the expected answer. `Display` shows what was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A different one of the problem's answers.
    WrongAnswer(Token),
    /// The expected answer in the wrong letter case.
    WrongCase(Token),
    /// A token that is not an answer of this problem, such as a prompt.
    NotAnAnswer(Token),
    /// The output ends early.
    Missing,
    /// The output continues after the last answer.
    Extra(Token),
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Mistake::*;
        match self {
            WrongAnswer(token) | WrongCase(token) | NotAnAnswer(token) | Extra(token) => {
                token.fmt(f)
            }
            Missing => f.write_str("the end of the output"),
        }
    }
}

/// Which bytes separate the tokens of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blanks {
    /// Space, tab, CR and LF.
    Testlib,
    /// Space, tab, CR, LF and form feed.
    Ascii,
    /// Space, tab, CR, LF, form feed and vertical tab.
    Kattis,
}

impl Blanks {
    fn contains(self, byte: u8) -> bool {
        match byte {
            b'\x0C' => self != Blanks::Testlib,
            b'\x0B' => self == Blanks::Kattis,
            _ => byte.is_ascii_whitespace(),
        }
    }
}

pub struct TokenReader<R> {
    reader: R,
    ignore_case: bool,
    blanks: Blanks,
    token: Vec<u8>,
}

impl<R: BufRead> TokenReader<R> {
    pub fn new(reader: R, ignore_case: bool, blanks: Blanks) -> Self {
        TokenReader { reader, ignore_case, blanks, token: Vec::new() }
    }

    /// Skips a UTF-8 byte-order mark at the start of the output.
    pub fn skip_byte_order_mark(&mut self) -> io::Result<()> {
        const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
        if self.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            self.reader.consume(BYTE_ORDER_MARK.len());
        }
        Ok(())
    }

    /// Reads one token for each line of `expected`. Returns the index of the first mismatched line
    /// and its mistake, or `None` if all match.
    pub fn compare<A: Answer>(&mut self, expected: &[u8]) -> io::Result<Option<(usize, Mistake)>> {
        let mut offset = 0;
        while offset < expected.len() {
            let buffered = self.reader.fill_buf()?;
            let expected_lines = take_leading_lines(&expected[offset..], buffered.len());
            // Most outputs equal the expected text byte for byte, and need no tokenizing.
            if buffered.starts_with(expected_lines) {
                self.reader.consume(expected_lines.len());
                offset += expected_lines.len();
                continue;
            }
            for line in expected_lines.split_inclusive(is_newline) {
                if let Some(mistake) = self.expect_answer::<A>(line.trim_ascii_end())? {
                    let line_index = expected[..offset].split_inclusive(is_newline).count();
                    return Ok(Some((line_index, mistake)));
                }
                offset += line.len();
            }
        }
        Ok(None)
    }

    /// Returns a mistake if anything but whitespace remains in the output.
    pub fn finish(&mut self) -> io::Result<Option<Mistake>> {
        self.read_token()?;
        if self.token.is_empty() {
            return Ok(None);
        }
        Ok(Some(Mistake::Extra(Token::from_prefix(&self.token))))
    }

    fn expect_answer<A: Answer>(&mut self, answer: &[u8]) -> io::Result<Option<Mistake>> {
        self.read_token()?;
        let matches_ignoring_case = |answer: &[u8]| self.token.eq_ignore_ascii_case(answer);
        if self.token.iter().eq(answer) || (self.ignore_case && matches_ignoring_case(answer)) {
            return Ok(None);
        }
        let token = Token::from_prefix(&self.token);
        Ok(Some(if self.token.is_empty() {
            Mistake::Missing
        } else if matches_ignoring_case(answer) {
            Mistake::WrongCase(token)
        } else if A::WORDS.iter().any(|other| matches_ignoring_case(other.as_bytes())) {
            Mistake::WrongAnswer(token)
        } else {
            Mistake::NotAnAnswer(token)
        }))
    }

    /// Reads the next token into `self.token`. It also consumes the whitespace byte after the
    /// token, which leaves a well-formed output at the start of a line.
    fn read_token(&mut self) -> io::Result<()> {
        self.token.clear();
        loop {
            let buffered = self.reader.fill_buf()?;
            let (mut consumed_count, mut is_done) = (0, buffered.is_empty());
            for &byte in buffered {
                consumed_count += 1;
                if self.blanks.contains(byte) {
                    is_done = !self.token.is_empty();
                } else {
                    self.token.push(byte);
                    is_done = self.token.len() > MAX_TOKEN_LENGTH;
                }
                if is_done {
                    break;
                }
            }
            self.reader.consume(consumed_count);
            if is_done {
                return Ok(());
            }
        }
    }
}

fn is_newline(byte: &u8) -> bool {
    *byte == b'\n'
}

/// Returns as many leading lines of `text` as fit in `max_length` bytes, but at least one.
fn take_leading_lines(text: &[u8], max_length: usize) -> &[u8] {
    let last_newline = text[..text.len().min(max_length)].iter().rposition(is_newline);
    match last_newline.or_else(|| text.iter().position(is_newline)) {
        Some(newline) => &text[..=newline],
        None => text,
    }
}
