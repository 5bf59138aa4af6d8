//! "Flower Pots", CTU Open Contest 2013: can two yellow pentominoes be laid into the same shape as
//! two red ones?
//!
//! ```
//! use prejudge::Query;
//! use prejudge::pentomino::{Match, Pairing};
//!
//! let pairing: Pairing = "PU VZ".parse()?;
//! assert_eq!(pairing.answer(), Match::Yes);
//!
//! let shape = &pairing.proof()[0];
//! assert_eq!(shape.yellow.rows(), ["uuPP",
//!                                  "uPPP",
//!                                  "uu.."]);
//! # Ok::<(), prejudge::SyntaxError>(())
//! ```

mod contract;
mod gallery;
mod package;
mod parse;
mod piece;
#[cfg(feature = "render")]
mod render;
mod rules;
mod table;
mod tiling;

use std::fmt;

pub use piece::{Pair, Piece};
pub use tiling::{Part, SharedShape, Tiling};

use crate::{
    Query, SyntaxError,
    contract::{answers, format_query},
    syntax::Cursor,
};

/// A query: two yellow pieces and two red ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pairing {
    /// The first pair of the query.
    pub yellow: Pair,
    /// The second pair of the query.
    pub red: Pair,
}

answers! {
    /// Whether the two pairs share a shape.
    pub enum Match { No = "NO", Yes = "YES" }
}

impl From<Match> for bool {
    fn from(answer: Match) -> bool {
        answer == Match::Yes
    }
}

const PIECE_COUNT: u16 = Piece::ALL.len() as u16;
const QUERY_COUNT: u16 = PIECE_COUNT.pow(4);

impl Pairing {
    /// Returns all 20,736 queries, in alphabetical order.
    ///
    /// ```
    /// use prejudge::{Query, pentomino::Pairing};
    ///
    /// assert_eq!(Pairing::all().filter(|pairing| pairing.answer().into()).count(), 3104);
    /// ```
    pub fn all() -> impl ExactSizeIterator<Item = Pairing> {
        (0..QUERY_COUNT).map(Pairing::from_index)
    }

    /// Returns the query at `index` in alphabetical order. Its pieces are the four digits of
    /// `index` in base [`PIECE_COUNT`].
    #[inline]
    fn from_index(index: u16) -> Pairing {
        let piece_at =
            |exponent| Piece::ALL[usize::from(index / PIECE_COUNT.pow(exponent) % PIECE_COUNT)];
        Pairing { yellow: Pair(piece_at(3), piece_at(2)), red: Pair(piece_at(1), piece_at(0)) }
    }
}

impl Query for Pairing {
    type Answer = Match;
    /// Every shape that both pairs make, the most compact first.
    type Proof = Vec<SharedShape>;

    const NAME: &str = "pentomino";

    #[inline]
    fn parse(line: &[u8]) -> Result<Self, SyntaxError> {
        Cursor::parse(line, parse::parse_pairing)
    }

    #[inline]
    fn answer(&self) -> Match {
        if self.yellow.matches(self.red) { Match::Yes } else { Match::No }
    }

    fn proof(&self) -> Vec<SharedShape> {
        table::iter_shared_shapes(self.yellow, self.red).collect()
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_query(self, f)
    }
}
