//! Compares a solution's output with the expected answers, each of which must be on its own line.

use std::io;

use crate::{
    Answer,
    contract::Contract,
    judge::{Blanks, Mistake, Token, generate::format_answers, output::TokenReader},
};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Returns the first mistake in `output`, with the index of its query in `queries`.
pub fn find_first_mistake<Q: Contract>(
    queries: &[Q],
    output: &[u8],
) -> io::Result<Option<(usize, Mistake)>> {
    let output = output.trim_prefix(BYTE_ORDER_MARK);
    let expected_output = format_answers(queries, b"\n");
    if output == expected_output {
        return Ok(None);
    }
    let mut reader = TokenReader::new(output, false, Blanks::Ascii);
    let token_mistake = match reader.compare::<Q::Answer>(&expected_output)? {
        None => reader.finish()?.map(|extra| (queries.len() - 1, extra)),
        mistake => mistake,
    };
    if Q::ONE_PER_FILE {
        return Ok(token_mistake);
    }

    let Some((index, line)) = find_mismatched_line(queries, output) else {
        return Ok(token_mistake);
    };
    let has_wrong_line_breaks = match token_mistake {
        None => true,
        // Answers with no separator between them form one token, which is not a valid answer.
        Some((_, Mistake::NotAnAnswer(_))) => starts_with_two_answers(line, &queries[index..]),
        Some(_) => false,
    };
    Ok(if has_wrong_line_breaks {
        Some((index, Mistake::NotAnAnswer(Token::from_line(line))))
    } else {
        token_mistake
    })
}

/// Returns the first line of `output` that differs from its query's answer, with its index.
fn find_mismatched_line<'a, Q: Contract>(
    queries: &[Q],
    output: &'a [u8],
) -> Option<(usize, &'a [u8])> {
    let lines = output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    for (index, (line, query)) in lines.zip(queries).enumerate() {
        if line != query.answer().as_str().as_bytes() {
            return Some((index, line));
        }
    }
    None
}

/// Whether `line` starts with the answers to the first two of `queries`.
fn starts_with_two_answers<Q: Contract>(line: &[u8], queries: &[Q]) -> bool {
    let [first, second, ..] = queries else { return false };
    line.strip_prefix(first.answer().as_str().as_bytes())
        .is_some_and(|rest| rest.trim_ascii().starts_with(second.answer().as_str().as_bytes()))
}
