//! Cards. The build script also compiles this file.

use super::Total;
use crate::letters::impl_letters;

/// The number of cards of each rank in a standard pack.
pub const COPIES_PER_RANK: usize = 4;
pub const PACK_SIZE: usize = COPIES_PER_RANK * Card::ALL.len();

/// A card's rank. Suits do not affect the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the variant names are self-explanatory")]
#[rustfmt::skip]
pub enum Card { Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King }

impl Card {
    /// Every card, from ace to king.
    pub const ALL: [Card; 13] = {
        use Card::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    /// Returns whether this card and `other` add the same value to a hand, as a ten and a king do.
    pub(super) fn has_same_value(self, other: Card) -> bool {
        Total::default() + self == Total::default() + other
    }
}

impl_letters!(Card, b"A23456789TJQK");
