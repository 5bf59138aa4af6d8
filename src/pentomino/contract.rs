//! Pentomino's [`Contract`]: its test queries, its fast path and its canonical text.

use fastrand::Rng;

use super::{Pair, Pairing, Piece, QUERY_COUNT, piece::PAIR_COUNT, table};
use crate::{
    contract::{
        Contract, Kit,
        fast_path::{FastPath, Strictness},
    },
    word_index::{TokenSequence, WordIndex},
};

impl Contract for Pairing {
    const SUMMARY: &str = "Can two yellow pentominoes make the same shape as two red ones?";
    const EXAMPLE: &str = "PU VZ";
    const KIT: Option<Kit> = Some(super::package::KIT);

    fn all() -> Vec<Pairing> {
        Pairing::all().collect()
    }

    fn random() -> impl FnMut(&mut Rng) -> Pairing {
        |rng| Pairing::from_index(rng.u16(..QUERY_COUNT))
    }

    fn class(&self) -> u64 {
        let [yellow, red] = [self.yellow, self.red].map(|pair| u64::from(Self::token_id(pair)));
        yellow.min(red) << 8 | yellow.max(red)
    }

    fn fast_path(strictness: Strictness) -> Box<dyn FastPath> {
        Box::new(WordIndex::<Pairing, 2>::new(strictness))
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let ([yellow1, yellow2], [red1, red2]) = (self.yellow.letters(), self.red.letters());
        out.extend_from_slice(&[yellow1, yellow2, b' ', red1, red2]);
    }
}

impl TokenSequence<2> for Pairing {
    type Token = Pair;

    const TOKEN_ID_COUNT: usize = PAIR_COUNT;

    fn parse_token([first, second]: [u8; 2]) -> Option<Pair> {
        Some(Pair(Piece::from_letter(first)?, Piece::from_letter(second)?))
    }

    fn format_token(pair: Pair) -> [u8; 2] {
        pair.letters()
    }

    fn token_id(pair: Pair) -> u8 {
        table::pair_index(pair.sorted())
    }

    fn from_tokens([yellow, red]: [Pair; 2]) -> Self {
        Pairing { yellow, red }
    }
}
