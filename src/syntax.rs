//! The cursor that the parsers use, and the syntax error that they return.

use std::fmt;

/// The reason that a line is not a valid query.
///
/// ```
/// let error = r#"PU "VZ""#.parse::<prejudge::pentomino::Pairing>().unwrap_err();
/// assert_eq!(error.column(), 4);
/// assert_eq!(error.found(), r#"'"'"#);
/// assert_eq!(error.hint(), Some("queries are written without quotes"));
/// ```
// The details are boxed so that a parser's `Result` fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError(Box<ErrorDetails>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct ErrorDetails {
    column: usize,
    found: String,
    expected: String,
    hint: Option<String>,
}

impl SyntaxError {
    /// Creates an error at the byte `offset`. The preceding bytes are ASCII, so it is also a column
    /// offset.
    #[cold]
    pub(crate) fn new(
        offset: usize,
        found: impl Into<String>,
        expected: impl Into<String>,
    ) -> Self {
        let (found, expected) = (found.into(), expected.into());
        SyntaxError(Box::new(ErrorDetails { column: offset + 1, found, expected, hint: None }))
    }

    /// Creates an error that reports the character at `offset` in `line`.
    #[cold]
    pub(crate) fn unexpected(line: &[u8], offset: usize, expected: impl Into<String>) -> Self {
        let (found, hint) = describe_first_character(line.get(offset..).unwrap_or_default());
        let mut error = SyntaxError::new(offset, found, expected);
        error.0.hint = hint.map(String::from);
        error
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_extra_hint(self, extra_hint: &str) -> Self {
        let hint = self.hint().map_or(extra_hint.into(), |hint| format!("{hint}; {extra_hint}"));
        self.with_hint(hint)
    }

    /// Returns the 1-based column of the error, counted in characters.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// Returns a description of what was found at the column. Control characters are escaped.
    pub fn found(&self) -> &str {
        &self.0.found
    }

    /// Returns a description of what was expected at the column.
    pub fn expected(&self) -> &str {
        &self.0.expected
    }

    /// Returns the likely cause of the error, if one is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ErrorDetails { column, found, expected, hint } = &*self.0;
        write!(f, "column {column}: found {found}, expected {expected}")?;
        if let Some(hint) = hint {
            write!(f, "; {hint}")?;
        }
        Ok(())
    }
}

impl std::error::Error for SyntaxError {}

/// The line end that the validator requires on this platform.
pub(crate) const LINE_END: &[u8] = if cfg!(windows) { b"\r\n" } else { b"\n" };

pub(crate) const LONE_CR_HINT: &str =
    "a lone CR does not end a line: save the file with LF or CRLF";

/// Returns a description of the first character of `text`, and a hint about its likely cause.
pub(crate) fn describe_first_character(text: &[u8]) -> (String, Option<&'static str>) {
    const ENCODING_HINT: &str = "save the file as UTF-8";

    let Some(chunk) = text.utf8_chunks().next() else {
        return ("the end of the line".into(), None);
    };
    let Some(character) = chunk.valid().chars().next() else {
        return (format!("the byte 0x{:02X}, which is not UTF-8", text[0]), Some(ENCODING_HINT));
    };
    let description = match character {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\n' => "a line feed (LF)".into(),
        '\r' => "a carriage return (CR)".into(),
        '\u{A0}' => "a no-break space (U+00A0)".into(),
        '\u{FEFF}' => "a byte-order mark (U+FEFF)".into(),
        '!'..='~' => format!("'{character}'"),
        _ => format!("'{}' (U+{:04X})", character.escape_debug(), u32::from(character)),
    };
    let hint = match character {
        '\r' if !text.starts_with(b"\r\n") => Some(LONE_CR_HINT),
        '\0' => Some("this may be UTF-16 without a byte-order mark: save the file as UTF-8"),
        char::REPLACEMENT_CHARACTER => Some(ENCODING_HINT),
        '"' | '\'' => Some("queries are written without quotes"),
        _ if !character.is_ascii() && character.is_alphanumeric() => {
            Some("only Latin letters and digits are read, and look-alikes are not converted")
        }
        _ => None,
    };
    (description, hint)
}

/// Joins `choices` into a phrase such as `m, p or s`.
pub(crate) fn format_alternatives(choices: impl IntoIterator<Item: ToString>) -> String {
    let choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    match choices.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

/// Returns whether `byte` is a space, a tab, or a spreadsheet's cell delimiter.
#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    // A lookup table avoids a `match`, whose branch between digits and letters is often
    // mispredicted.
    const IS_SEPARATOR: [bool; 256] = {
        let (mut table, mut byte) = ([false; _], 0);
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b' ' | b'\t' | b',' | b';');
            byte += 1;
        }
        table
    };
    IS_SEPARATOR[usize::from(byte)]
}

/// Returns `line` without leading separators.
#[inline]
pub(crate) fn trim_start(mut line: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = line
        && is_separator(*first)
    {
        line = rest;
    }
    line
}

/// Returns `line` without leading and trailing separators.
pub(crate) fn trim(line: &[u8]) -> &[u8] {
    let mut line = trim_start(line);
    while let [rest @ .., last] = line
        && is_separator(*last)
    {
        line = rest;
    }
    line
}

/// Implements `FromStr` for each type with the given parser function.
macro_rules! impl_from_str {
    ($($type:ty => $parser:expr),+) => {$(
        impl std::str::FromStr for $type {
            type Err = SyntaxError;

            fn from_str(text: &str) -> Result<Self, SyntaxError> {
                Cursor::parse(text.as_bytes(), $parser)
            }
        }
    )+};
}
pub(crate) use impl_from_str;

/// A line and a byte offset into it.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    line: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Parses all of `line` with `parser`, and allows leading and trailing separators.
    #[inline]
    pub fn parse<T>(
        line: &'a [u8],
        parser: impl FnOnce(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<T, SyntaxError> {
        let mut cursor = Cursor { line, offset: 0 };
        cursor.skip_separators();
        let value = parser(&mut cursor)?;
        cursor.skip_separators();
        match cursor.peek() {
            None => Ok(value),
            Some(_) => Err(cursor.unexpected("the end of the line")),
        }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.line.get(self.offset..).unwrap_or_default()
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.line.get(self.offset).copied()
    }

    /// Consumes the next byte and returns its value, if `decode` accepts it.
    #[inline]
    pub fn take<T>(&mut self, decode: impl FnOnce(u8) -> Option<T>) -> Option<T> {
        let value = decode(self.peek()?)?;
        self.offset += 1;
        Some(value)
    }

    /// Consumes `text` if the remaining input starts with it, and returns whether it did.
    #[inline]
    pub fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        let is_match = self.rest().first_chunk() == Some(text);
        if is_match {
            self.offset += N;
        }
        is_match
    }

    /// Consumes and returns the leading bytes for which `predicate` holds.
    #[inline]
    pub fn take_while(&mut self, predicate: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.offset;
        while self.peek().is_some_and(&predicate) {
            self.offset += 1;
        }
        self.line.get(start..self.offset).unwrap_or_default()
    }

    /// Consumes any separators, and returns whether there were some.
    #[inline]
    pub fn skip_separators(&mut self) -> bool {
        let start = self.offset;
        self.take_while(is_separator);
        self.offset > start
    }

    /// Returns an error that reports the next character and `expected`.
    #[inline]
    pub fn unexpected(self, expected: &str) -> SyntaxError {
        SyntaxError::unexpected(self.line, self.offset, expected)
    }
}
