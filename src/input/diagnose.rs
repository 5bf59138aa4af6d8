//! Diagnoses causes of an invalid line that a single problem's parser cannot detect.

use super::MAX_LINE;
use crate::{
    problem::Problem,
    syntax::{SyntaxError, trim},
};

const COUNT_LINE_HINT: &str = "if this line is a count of test cases, remove it";
const TITLE_LINE_HINT: &str = "if this line is a title or a header, remove it";

/// A line that a parser or the validator rejected.
pub struct InvalidLine<'a> {
    /// The name of the problem that the line was parsed as.
    pub problem: &'static str,
    pub text: &'a [u8],
    pub error: SyntaxError,
}

impl InvalidLine<'_> {
    /// Returns the error with the likely cause as its hint. `preceding_query_count` is the number
    /// of queries before this line.
    #[cold]
    pub fn diagnose(self, preceding_query_count: u64) -> SyntaxError {
        let InvalidLine { problem, text, error } = self;
        // An overlong line is read only in part, and the length of that part depends on the read
        // sizes.
        if text.len() > MAX_LINE {
            return error;
        }
        let actual_problem = Problem::of(text);
        // The line parses as this problem, so the error came from the validator.
        if actual_problem.is_some_and(|actual_problem| actual_problem.name() == problem) {
            return error;
        }
        let is_before_queries = preceding_query_count == 0;
        let content = trim(text);
        let is_number = !content.is_empty() && content.iter().all(u8::is_ascii_digit);
        // An error at the end of the line suggests a truncated query rather than other content.
        let is_truncated = error.column() > content.len();

        if is_before_queries && is_number {
            if is_truncated {
                error.with_extra_hint(COUNT_LINE_HINT)
            } else {
                error.with_hint(COUNT_LINE_HINT)
            }
        } else if let Some(actual_problem) = actual_problem {
            error.with_hint(format!("this line is a {actual_problem} query, not {problem}"))
        } else if is_before_queries && !is_truncated && looks_like_prose(content) {
            error.with_extra_hint(TITLE_LINE_HINT)
        } else {
            error
        }
    }
}

fn looks_like_prose(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    // These prefixes start a comment, a Markdown fence, or Excel's separator declaration.
    let has_marker = ["#", "```", "sep="].iter().any(|prefix| text.starts_with(prefix));
    has_marker || words.any(|word| word.chars().count() >= 4)
}
