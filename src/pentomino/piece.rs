//! Pieces and pairs. The generator also compiles this file.

use std::fmt;

use crate::letters::impl_letters;

/// One of the twelve pentominoes, named by the letter it resembles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "`Piece::picture` draws each one")]
#[rustfmt::skip]
pub enum Piece { F, I, L, N, P, T, U, V, W, X, Y, Z }

impl Piece {
    /// Every piece, in alphabetical order.
    pub const ALL: [Piece; 12] = {
        use Piece::*;
        [F, I, L, N, P, T, U, V, W, X, Y, Z]
    };
}

impl_letters!(Piece, b"FILNPTUVWXYZ");

/// The number of unordered pairs.
pub const PAIR_COUNT: usize = Piece::ALL.len() * (Piece::ALL.len() + 1) / 2;

const _: () = {
    assert!(
        PAIR_COUNT <= 128,
        "there may be at most 15 pieces, because a set of pairs is 128 bits"
    );
    let mut i = 0;
    while i < Piece::ALL.len() {
        let letter = Piece::ALL[i].letter();
        assert!(
            letter.is_ascii_uppercase() && (i == 0 || Piece::ALL[i - 1].letter() < letter),
            "the pieces must be named by capitals, in alphabetical order"
        );
        i += 1;
    }
};

/// Two pieces of one colour, in the order they were written. `PU` and `UP` make the same shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair(pub Piece, pub Piece);

impl Pair {
    /// Returns the 78 unordered pairs, in alphabetical order.
    pub fn all() -> impl Iterator<Item = Pair> {
        Piece::ALL.into_iter().flat_map(|first| {
            let second_pieces = &Piece::ALL[first as usize..];
            second_pieces.iter().map(move |&second| Pair(first, second))
        })
    }

    /// Returns the pair with its pieces in alphabetical order, as the tables list it.
    #[inline]
    pub fn sorted(self) -> Pair {
        Pair(self.0.min(self.1), self.0.max(self.1))
    }

    #[inline]
    pub(crate) const fn letters(self) -> [u8; 2] {
        [self.0.letter(), self.1.letter()]
    }

    /// Returns the pair's key in `PAIR_INDEX`.
    pub(crate) fn key(self) -> [u8; 2] {
        self.sorted().letters()
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.letters()))
    }
}
