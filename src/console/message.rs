//! Formats, escapes and writes the messages of all the commands.

use std::{
    ffi::OsStr,
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use thousands::Separable;

use crate::Error;

/// The exit status for bad input, bad usage or an I/O error.
pub const EXIT_ERROR: u8 = 2;
pub const STDIN_NAME: &str = "standard input";

/// Adds to `error` the stream in which it occurred: the input `input_name`, or standard output.
pub fn add_context(input_name: impl Display, error: Error) -> anyhow::Error {
    match error {
        Error::Write(error) => wrap_write_error(error),
        Error::Unsupported { .. } => error.into(),
        error => anyhow::Error::new(error).context(input_name.to_string()),
    }
}

pub fn wrap_write_error(error: io::Error) -> anyhow::Error {
    anyhow::Error::new(error).context("cannot write to standard output")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn format_path(path: &Path) -> String {
    escape_text(&path.to_string_lossy())
}

/// Escapes the characters of `text` that a terminal would interpret or hide. Combining marks,
/// joiners and wide spaces are left as they are, because names contain them.
pub fn escape_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn needs_escape(character: char) -> bool {
    let is_bidirectional = matches!(
        character,
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    );
    let is_line_separator = matches!(character, '\u{2028}' | '\u{2029}');
    let is_zero_width_space = matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    character.is_control() || is_bidirectional || is_line_separator || is_zero_width_space
}

/// Unlike `eprintln!`, does not panic when standard error is closed or full.
pub fn write_stderr(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn write_stdout(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(wrap_write_error)
}

/// Whether standard output should be coloured. On Windows, this also enables ANSI escapes.
pub fn is_colour_enabled() -> bool {
    anstream::AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi
}

/// Formats `count` with the matching noun, such as `1 test` or `19,683 tests`.
pub fn format_count(count: u64, singular: &str, plural: &str) -> String {
    format!("{} {}", count.separate_with_commas(), if count == 1 { singular } else { plural })
}

/// Joins `arguments` into a command line with shell quoting. Control characters are not escaped.
pub fn format_command(arguments: &[impl AsRef<OsStr>]) -> String {
    let arguments: Vec<_> =
        arguments.iter().map(|argument| argument.as_ref().to_string_lossy()).collect();
    shlex::try_join(arguments.iter().map(|argument| &**argument))
        .unwrap_or_else(|_| arguments.join(" "))
}
