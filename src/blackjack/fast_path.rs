//! Blackjack's fast path: validates a line's cards in fixed-size windows, and simulates the plays
//! directly on the input bytes.

use super::{
    Card,
    play::{SUFFICIENT_DECK_SIZE, solve_deck},
};
use crate::{
    contract::fast_path::{Consumed, FastPath, Strictness, encode_answer},
    syntax::{LINE_END, is_separator},
};

/// The number of bytes that are validated at once. A full pack and its line end fit in one window.
const WINDOW_SIZE: usize = 64;
/// The most windows that are scanned in one line. Longer lines go to the parser, which enforces the
/// line length limit.
const MAX_WINDOWS: usize = 1024;

/// The bit that distinguishes a lowercase ASCII letter from its uppercase form.
const CASE_BIT: u8 = b'a' - b'A';

pub struct DeckScanner {
    strictness: Strictness,
}

impl FastPath for DeckScanner {
    fn answer_lines(&mut self, lines: &[u8], codes: &mut [u8]) -> Consumed {
        let mut consumed = Consumed::default();
        while let Some(code_slot) = codes.get_mut(consumed.line_count)
            && let Some((letters, line_length)) =
                self.scan_first_deck(&lines[consumed.byte_count..])
            && let Some(answer) = self.compute_code(letters)
        {
            *code_slot = answer;
            consumed.line_count += 1;
            consumed.byte_count += line_length;
        }
        consumed
    }
}

impl DeckScanner {
    pub fn new(strictness: Strictness) -> Self {
        DeckScanner { strictness }
    }

    /// Returns the answer code for the deck `letters`, or `None` if the parser must decide.
    #[inline]
    fn compute_code(&self, letters: &[u8]) -> Option<u8> {
        match self.strictness {
            Strictness::Lenient => {
                solve_deck(letters.iter().map_while(|&letter| Card::from_letter(letter)))
                    .map(encode_answer)
            }
            Strictness::Strict => (letters.len() >= SUFFICIENT_DECK_SIZE).then_some(0),
        }
    }

    /// Returns the cards of the first line of `lines` and that line's length with its line end, or
    /// `None` unless the line holds only cards and surrounding separators.
    #[inline]
    fn scan_first_deck<'a>(&self, lines: &'a [u8]) -> Option<(&'a [u8], usize)> {
        let is_lenient = self.strictness == Strictness::Lenient;
        let count_separators = |text: &[u8]| {
            let max_count = if is_lenient { WINDOW_SIZE } else { 0 };
            text.iter().take(max_count).take_while(|&&byte| is_separator(byte)).count()
        };
        let line = &lines[count_separators(lines)..];
        let (letters, rest) = line.split_at(self.count_cards(line));
        let (line_end_length, rest) = match &rest[count_separators(rest)..] {
            [b'\n', rest @ ..] => (1, rest),
            [b'\r', b'\n', rest @ ..] => (2, rest),
            _ => return None,
        };
        let line_length = lines.len() - rest.len();
        (is_lenient || line_end_length == LINE_END.len()).then_some((letters, line_length))
    }

    /// Counts the leading bytes of `lines` that are cards. Only complete windows are scanned.
    #[inline]
    fn count_cards(&self, lines: &[u8]) -> usize {
        let mut card_count = 0;
        for window in lines.as_chunks::<WINDOW_SIZE>().0.iter().take(MAX_WINDOWS) {
            let window_card_count = self.count_window_cards(window);
            card_count += window_card_count;
            if window_card_count < WINDOW_SIZE {
                break;
            }
        }
        card_count
    }

    /// Counts the leading cards of `window`. It uses no branch or lookup table, so that the
    /// compiler vectorizes it.
    #[inline(never)]
    fn count_window_cards(&self, window: &[u8; WINDOW_SIZE]) -> usize {
        let ignored_bits = if self.strictness == Strictness::Lenient { CASE_BIT } else { 0 };
        // The minimum of this array is the index of the first byte that is not a card.
        let indices: [u8; WINDOW_SIZE] = std::array::from_fn(|index| {
            if is_card(window[index], ignored_bits) { u8::MAX } else { index as u8 }
        });
        WINDOW_SIZE.min(indices.into_iter().fold(u8::MAX, u8::min).into())
    }
}

/// Returns whether [`Card::from_letter`] accepts `byte`, using only comparisons. A letter may
/// differ in `ignored_bits`.
#[inline(always)]
const fn is_card(byte: u8, ignored_bits: u8) -> bool {
    let letter = byte & !ignored_bits;
    let is_face_card = (letter == b'J') | (letter == b'Q') | (letter == b'K');
    matches!(byte, b'2'..=b'9') | (letter == b'T') | is_face_card | (letter == b'A')
}

const _: () = {
    let mut byte = 0;
    while byte < u8::MAX {
        let is_consistent = is_card(byte, CASE_BIT) == Card::from_letter(byte).is_some();
        assert!(is_consistent, "`is_card` must name the same letters as `Card`");
        byte += 1;
    }
};
