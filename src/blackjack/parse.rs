//! Parses a blackjack line: cards with no separators, or with a separator between every two.

use super::{Card, Deck, play::DEAL_SIZE};
use crate::syntax::{Cursor, SyntaxError, impl_from_str, is_separator};

const EXPECTED_CARD: &str = "a card (2 to 9, T, J, Q, K or A)";
/// Mixed styles are rejected: they could be two decks on one line, or the pentomino query `TT TT`.
const MIXED_STYLE_HINT: &str = "a line is one deck, with its cards all together or all apart";

impl_from_str!(Card => parse_card, Deck => parse_deck);

#[inline]
pub fn parse_deck(cursor: &mut Cursor) -> Result<Deck, SyntaxError> {
    // Parse with a local copy of the cursor, which the compiler keeps in registers.
    let mut local_cursor = *cursor;
    let mut cards = Vec::with_capacity(local_cursor.rest().len());
    cards.push(parse_card(&mut local_cursor)?);
    // The byte after the first card determines whether the whole line uses separators.
    let is_separated = local_cursor.peek().is_some_and(is_separator);
    let end_offset = loop {
        while !is_separated && let Some(card) = local_cursor.take(Card::from_letter) {
            cards.push(card);
        }
        let before_separator = local_cursor;
        let has_separator = local_cursor.skip_separators();
        if local_cursor.peek().is_none() {
            break before_separator.offset();
        }
        cards.push(parse_card(&mut local_cursor)?);
        if has_separator != is_separated {
            let expected = if is_separated { "a space or a comma" } else { EXPECTED_CARD };
            return Err(before_separator.unexpected(expected).with_hint(MIXED_STYLE_HINT));
        }
    };
    *cursor = local_cursor;
    let card_count = cards.len();
    Deck::new(cards).ok_or_else(|| short_deck_error(end_offset, card_count))
}

#[inline(always)]
fn parse_card(cursor: &mut Cursor) -> Result<Card, SyntaxError> {
    if let Some(card) = cursor.take(Card::from_letter) {
        Ok(card)
    } else if cursor.eat(b"10") {
        Ok(Card::Ten)
    } else {
        Err(cursor.unexpected(EXPECTED_CARD))
    }
}

#[cold]
fn short_deck_error(offset: usize, card_count: usize) -> SyntaxError {
    let hint = match card_count {
        ..DEAL_SIZE => "too few cards: a deck has at least four",
        _ => "the deck is too short: no play wins so far, and the dealer runs out of cards",
    };
    missing_card_error(offset, hint)
}

pub fn missing_card_error(offset: usize, hint: &str) -> SyntaxError {
    SyntaxError::new(offset, "the end of the deck", "another card").with_hint(hint)
}
