//! Parses a mahjong line: groups of ranks, each followed by its suit, optionally in brackets.

use super::{Hand, Suit, Tile, tile::RANKS};
use crate::syntax::{Cursor, SyntaxError, format_alternatives, impl_from_str};

const HAND_FORMAT_HINT: &str = "a hand is three tiles, such as 3p 9m 2p";

impl_from_str!(Tile => parse_tile, Hand => parse_hand);

#[inline]
pub fn parse_hand(cursor: &mut Cursor) -> Result<Hand, SyntaxError> {
    let is_bracketed = cursor.eat(b"[");
    let tiles = [parse_tile(cursor)?, parse_tile(cursor)?, parse_tile(cursor)?];
    cursor.skip_separators();
    if cursor.peek().is_some_and(is_rank) {
        let error = cursor.unexpected("the end of the hand");
        return Err(error.with_hint(format!("too many tiles: {HAND_FORMAT_HINT}")));
    }
    if is_bracketed && !cursor.eat(b"]") {
        return Err(cursor.unexpected("']'"));
    }
    Ok(Hand(tiles))
}

/// Parses one tile. In a group such as `23p`, each rank reads the suit by lookahead, and only the
/// last rank consumes it.
#[inline]
fn parse_tile(cursor: &mut Cursor) -> Result<Tile, SyntaxError> {
    cursor.skip_separators();
    let Some(rank) = cursor.take(|byte| is_rank(byte).then_some(byte)) else {
        return Err(expected_rank_error(*cursor));
    };
    let mut lookahead = *cursor;
    let is_last_in_group = lookahead.take_while(is_rank).is_empty();
    let tile = lookahead.take(|suit| Tile::from_letters([rank, suit]));
    if is_last_in_group {
        *cursor = lookahead;
    }
    tile.ok_or_else(|| expected_suit_error(lookahead))
}

#[inline]
fn is_rank(byte: u8) -> bool {
    Tile::from_letters([byte, Suit::ALL[0].letter()]).is_some()
}

#[cold]
fn expected_rank_error(cursor: Cursor) -> SyntaxError {
    let error = cursor.unexpected(&format!("a rank (1 to {RANKS})"));
    match cursor.peek() {
        Some(b'0') => error.with_hint("this game has no red fives: write 5"),
        Some(b']') | None => error.with_hint(format!("too few tiles: {HAND_FORMAT_HINT}")),
        _ => error,
    }
}

#[cold]
fn expected_suit_error(cursor: Cursor) -> SyntaxError {
    let error = cursor.unexpected(&format!("a suit ({})", format_alternatives(Suit::ALL)));
    match cursor.peek() {
        Some(b'0') => expected_rank_error(cursor),
        Some(b'z' | b'Z') => error.with_hint("this game has no honour tiles"),
        _ => error,
    }
}
