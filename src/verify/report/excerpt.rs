//! Lays out the text of a report: wrapped paragraphs, and short quotations of a program's output.

use crate::{
    console::message::{self, escape_text},
    verify::{decide::Defect, pattern::regex},
};

const PARAGRAPH_WIDTH: usize = 80;
const MAX_LINE_LENGTH: usize = 160;
/// A truncated line keeps this many of its last characters.
const SUFFIX_LENGTH: usize = MAX_LINE_LENGTH / 4;
const ELLIPSIS: &str = "...";

/// Wraps `text`, and puts a blank line before it.
pub fn format_paragraph(text: &str) -> String {
    format!("\n{}\n", textwrap::fill(text, PARAGRAPH_WIDTH))
}

/// Gives `heading`, the defect with its location, and that line of the source.
pub fn format_defect(heading: &str, Defect { what, place: location, .. }: &Defect) -> String {
    let description = truncate_line(what);
    let Some(location) = location else { return format!("\n{heading}\n{description}\n") };
    let (file, code) =
        (message::format_path(&location.file), format_excerpt(location.text.as_bytes(), 1, 0));
    format!("\n{heading}\n{file}:{}: {description}\n{code}", location.number)
}

/// Quotes the first `head_count` and the last `tail_count` lines of `text` that are not blank.
pub fn format_excerpt(text: &[u8], head_count: usize, tail_count: usize) -> String {
    let text = String::from_utf8_lossy(text).replace('\t', "    ");
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    if lines.len() > head_count + 1 + tail_count {
        lines.splice(head_count..lines.len() - tail_count, [ELLIPSIS]);
    }
    lines.into_iter().map(|line| format!("  | {}\n", truncate_line(line))).collect()
}

/// Escapes `line`, and replaces the middle of a long one with an ellipsis.
pub fn truncate_line(line: &str) -> String {
    let mut line: Vec<char> = escape_text(line.trim_end()).chars().collect();
    if line.len() > MAX_LINE_LENGTH {
        let prefix_length = MAX_LINE_LENGTH - SUFFIX_LENGTH - ELLIPSIS.len();
        line.splice(prefix_length..line.len() - SUFFIX_LENGTH, ELLIPSIS.chars());
    }
    line.into_iter().collect()
}

/// Removes the warnings that precede the first error in `diagnostics`, so that an excerpt shows it.
pub fn skip_leading_warnings(diagnostics: &str) -> &str {
    let error = regex!(r"(?m)^(?:.*(?:: (?:fatal )?error: |required from here)|error[:\[])");
    match error.find(diagnostics).map(|found| diagnostics.split_at(found.start())) {
        Some((before, rest)) if before.contains("warning: ") => rest,
        _ => diagnostics,
    }
}
