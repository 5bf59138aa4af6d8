//! Splits a source into tokens, so that a word in a comment or a string is not taken for code.

/// Returns the identifiers, numbers, string literals and single punctuation characters of `text`.
/// Never fails: an unterminated literal ends with its line, and a comment with the text.
pub fn tokenize(mut text: &str, is_python: bool) -> Vec<&str> {
    let line_comment = if is_python { "#" } else { "//" };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let (length, is_token) = match first {
            _ if text.starts_with(line_comment) => (text.find(['\n', '\r']), false),
            '/' if !is_python && text.starts_with("/*") => (find_end(text, 2, "*/"), false),
            '"' | '\'' if text.starts_with("\"\"\"") || text.starts_with("'''") => {
                (find_end(text, 3, &text[..3]), true)
            }
            '"' => (find_string_end(text, first), true),
            // Outside Python it may start a Rust lifetime instead.
            '\'' if is_python || text.chars().nth(2) == Some('\'') || text.starts_with("'\\") => {
                (find_string_end(text, first), true)
            }
            _ if is_word(first) => (text.find(|c| !is_word(c)), true),
            _ => (Some(first.len_utf8()), !first.is_whitespace()),
        };
        let (token, rest) = text.split_at(length.unwrap_or(text.len()));
        tokens.extend(is_token.then_some(token));
        text = rest;
    }
    tokens
}

/// The offset after the first `delimiter` from `start` on.
fn find_end(text: &str, start: usize, delimiter: &str) -> Option<usize> {
    Some(start + text[start..].find(delimiter)? + delimiter.len())
}

fn find_string_end(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (offset, c) if c == quote || c == '\n' => return Some(offset + 1),
            _ => {}
        }
    }
}
