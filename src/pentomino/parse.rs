//! Parses a pentomino line: two pairs such as `PU` or `P+U`, with a separator between them.

use super::{Pair, Pairing, Piece};
use crate::syntax::{Cursor, SyntaxError, impl_from_str};

const QUERY_FORMAT_HINT: &str = "a query is two pairs, such as PU VZ";

impl_from_str!(Piece => parse_piece, Pair => parse_pair, Pairing => parse_pairing);

#[inline]
pub fn parse_pairing(cursor: &mut Cursor) -> Result<Pairing, SyntaxError> {
    let yellow = parse_pair(cursor)?;
    // Only the separator distinguishes `TT TT` from the blackjack query `TTTT`.
    let has_separator = cursor.skip_separators();
    if !has_separator && is_at_piece(cursor) {
        return Err(cursor
            .unexpected("a space after the yellow pair")
            .with_hint(QUERY_FORMAT_HINT));
    }
    let red = parse_pair(cursor)?;
    cursor.skip_separators();
    if is_at_piece(cursor) {
        let error = cursor.unexpected("the end of the line");
        return Err(error.with_hint(format!("too many pieces: {QUERY_FORMAT_HINT}")));
    }
    Ok(Pairing { yellow, red })
}

#[inline]
fn parse_pair(cursor: &mut Cursor) -> Result<Pair, SyntaxError> {
    let first = parse_piece(cursor)?;
    if !is_at_piece(cursor) {
        let mut lookahead = *cursor;
        lookahead.take_while(|byte| byte == b' ');
        if lookahead.eat(b"+") {
            lookahead.take_while(|byte| byte == b' ');
            *cursor = lookahead;
        }
    }
    Ok(Pair(first, parse_piece(cursor)?))
}

#[inline]
fn parse_piece(cursor: &mut Cursor) -> Result<Piece, SyntaxError> {
    cursor.take(Piece::from_letter).ok_or_else(|| expected_piece_error(*cursor))
}

#[inline]
fn is_at_piece(cursor: &Cursor) -> bool {
    cursor.peek().and_then(Piece::from_letter).is_some()
}

#[cold]
fn expected_piece_error(mut cursor: Cursor) -> SyntaxError {
    let letters = Piece::ALL.map(|piece| piece.to_string()).join(" ");
    let error = cursor.unexpected(&format!("a piece ({letters})"));
    if cursor.skip_separators() || cursor.peek().is_none() {
        return error.with_hint(format!("too few pieces in this pair: {QUERY_FORMAT_HINT}"));
    }
    error
}
