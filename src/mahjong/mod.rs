//! "Tokitsukaze and Mahjong", Codeforces 1191B: how few extra tiles give three tiles a meld?
//!
//! ```
//! use prejudge::Query;
//! use prejudge::mahjong::{Draws, Hand};
//!
//! let hand: Hand = "3p 9m 2p".parse()?;
//! assert_eq!(hand.answer(), Draws::One);
//!
//! let ways = hand.proof();
//! assert_eq!(ways[0].draw, ["1p".parse()?]);
//! assert_eq!(ways[1].draw, ["4p".parse()?]);
//! assert_eq!(ways[1].meld.to_string(), "234p");
//! # Ok::<(), prejudge::SyntaxError>(())
//! ```

mod class;
mod contract;
mod package;
mod parse;
#[cfg(feature = "render")]
mod render;
mod rules;
mod table;
mod tile;

use std::{fmt, sync::LazyLock};

pub use table::{HandClass, classes};
pub use tile::{Meld, Suit, Tile};

use crate::{
    Query, SyntaxError,
    contract::{answers, format_query},
    syntax::Cursor,
};

/// A query: three tiles, in the order they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(pub [Tile; 3]);

answers! {
    /// The minimum number of tiles that a hand must draw to contain a meld.
    pub enum Draws { Zero = "0", One = "1", Two = "2" }
}

/// A set of tiles that completes a meld.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The tiles to draw, in ascending order.
    pub draw: Vec<Tile>,
    /// The meld that the drawn tiles complete.
    pub meld: Meld,
}

impl From<Draws> for u8 {
    fn from(draws: Draws) -> u8 {
        draws as u8
    }
}

impl From<Draws> for usize {
    fn from(draws: Draws) -> usize {
        draws as usize
    }
}

impl Hand {
    /// Returns all 19,683 ordered hands.
    ///
    /// ```
    /// use prejudge::{Query, mahjong::Hand};
    ///
    /// let melds = Hand::all().filter(|hand| u8::from(hand.answer()) == 0);
    /// assert_eq!(melds.count(), 153);
    /// ```
    pub fn all() -> impl Iterator<Item = Hand> {
        class::list_ordered_hands().map(Hand)
    }

    /// Returns the melds that the hand can complete with the minimum number of draws.
    fn find_nearest_melds(self) -> impl Iterator<Item = Meld> + Clone {
        static MELDS: LazyLock<Vec<(Meld, u64)>> = LazyLock::new(|| {
            Meld::all().map(|meld| (meld, build_tile_mask(meld.tiles()))).collect()
        });

        // Most melds contain none of the hand's tiles, and the bit masks reject those cheaply.
        let (hand_mask, draw_count) = (build_tile_mask(self.0), usize::from(self.answer()));
        let candidates = MELDS
            .iter()
            .filter(move |(_, meld_mask)| meld_mask & hand_mask != 0)
            .map(|&(meld, _)| meld);
        candidates.filter(move |meld| meld.distance_from(self.0) == draw_count)
    }
}

/// Returns a bit mask with the bit at [`Tile::index`] set for each of `tiles`.
fn build_tile_mask(tiles: [Tile; 3]) -> u64 {
    const { assert!(Tile::ALL.len() <= 64, "a set of tiles must fit 64 bits") };
    tiles.iter().fold(0, |mask, tile| mask | 1 << tile.index())
}

impl Query for Hand {
    type Answer = Draws;
    /// Every meld that the minimum number of draws completes, in the order of [`Meld::all`].
    type Proof = Vec<Completion>;

    const NAME: &str = "mahjong";

    #[inline]
    fn parse(line: &[u8]) -> Result<Self, SyntaxError> {
        Cursor::parse(line, parse::parse_hand)
    }

    #[inline]
    fn answer(&self) -> Draws {
        table::look_up_draws(*self)
    }

    fn proof(&self) -> Vec<Completion> {
        let melds = self.find_nearest_melds();
        melds.map(|meld| Completion { draw: meld.missing_from(self.0), meld }).collect()
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_query(self, f)
    }
}
