//! Detects the problem from the first query of an input.

use std::io::Read;

use super::{
    MAX_LINE,
    blocks::{Block, BlockReader},
    diagnose::InvalidLine,
    lines::{self, Line, Position},
};
use crate::{
    Error, Query,
    problem::{Problem, with_query},
    syntax::{SyntaxError, trim},
};

/// Returns `named_problem`, or else the problem of the first query in `blocks`, together with the
/// position of the next block. Returns `None` if no problem is named and every line is blank.
pub fn detect_problem(
    named_problem: Option<Problem>,
    blocks: &mut BlockReader<impl Read>,
) -> Result<Option<(Problem, Position)>, Error> {
    let mut position = Position::default();
    if let Some(problem) = named_problem {
        return Ok(Some((problem, position)));
    }
    let mut block = Block::default();
    while blocks.read_block(&mut block)? {
        let block_start = position;
        let mut rest = &*block;
        while !rest.is_empty() {
            let (text, raw_line) = lines::split_first_line(rest);
            if let Some(problem) =
                identify_line(text).map_err(|error| position.next_line_error(error))?
            {
                blocks.push_back(&mut block);
                return Ok(Some((problem, block_start)));
            }
            rest = &rest[raw_line.len()..];
            position.line_count += 1;
        }
    }
    Ok(None)
}

/// Returns the problem that accepts the line `text`, or `None` if the line is blank. If no problem
/// accepts it, the error is that of the parser that read furthest.
fn identify_line(text: &[u8]) -> Result<Option<Problem>, SyntaxError> {
    let mut failures = Vec::new();
    for &problem in Problem::ALL {
        match with_query!(problem, Q => is_blank::<Q>(text)) {
            Ok(true) => return Ok(None),
            Ok(false) => return Ok(Some(problem)),
            Err(error) => failures.push(InvalidLine { problem: problem.name(), text, error }),
        }
    }
    let rank_by_progress =
        |failure: &InvalidLine| (failure.error.column(), failure.error.hint().is_some());
    let Some(mut furthest_failure) = failures.into_iter().max_by_key(rank_by_progress) else {
        return Ok(None);
    };
    let offset = furthest_failure.error.column() - 1;
    // If every parser failed on the first character, one parser's expectation would be misleading.
    if text.len() <= MAX_LINE && trim(&text[..offset]).is_empty() {
        let examples: Vec<_> = Problem::ALL.iter().map(|problem| problem.example()).collect();
        let expected = format!("a query (such as '{}')", examples.join("', '"));
        furthest_failure.error = SyntaxError::unexpected(text, offset, expected);
    }
    Err(furthest_failure.diagnose(0))
}

fn is_blank<Q: Query>(text: &[u8]) -> Result<bool, SyntaxError> {
    Ok(matches!(lines::parse_line::<Q>(text)?, Line::Blank))
}
