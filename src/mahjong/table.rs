//! Lookups in the generated mahjong table.
//!
//! The table writes tiles as text, for readability. The `const fn`s in this file convert that text
//! at compile time, so the binary has no pointers to relocate at startup.

use super::{
    Draws::{self, One, Two, Zero},
    Hand, Tile, class,
};
use crate::memo::Memo;

include!(concat!(env!("OUT_DIR"), "/mahjong.rs"));

/// A class of hands that differ only in tile order and in suit names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandClass {
    /// The hand that represents the class.
    pub example: Hand,
    /// The number of ordered hands in the class.
    pub hands: u8,
    /// The answer for every hand in the class.
    pub draws: Draws,
}

/// Returns the 735 classes, sorted by example hand.
pub fn classes() -> impl ExactSizeIterator<Item = HandClass> {
    CLASSES.iter().copied()
}

/// Returns the answer for `hand`. The generator emits every class, so the lookup cannot fail.
#[inline]
pub fn look_up_draws(hand: Hand) -> Draws {
    static ANSWER_CACHE: Memo<{ Tile::ALL.len().pow(3) }> = Memo::new();
    let slot = hand.0.iter().fold(0, |slot, tile| slot * Tile::ALL.len() + tile.index());
    let look_up_class =
        || CLASSES[usize::from(CLASS_INDEX[&class::build_table_key(hand.0)])].draws as u8;
    [Zero, One, Two][usize::from(ANSWER_CACHE.get_or_insert_with(slot, look_up_class))]
}

/// Builds a row of `CLASSES` from its generated text.
const fn class(example: &str, hands: u8, draws: Draws) -> HandClass {
    let text = example.as_bytes();
    let example = Hand([
        parse_tile(text[0], text[1]),
        parse_tile(text[3], text[4]),
        parse_tile(text[6], text[7]),
    ]);
    HandClass { example, hands, draws }
}

const fn parse_tile(rank: u8, suit: u8) -> Tile {
    Tile::from_letters([rank, suit]).expect("the generated table names an unknown tile")
}
