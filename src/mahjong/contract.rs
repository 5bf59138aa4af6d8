//! Mahjong's [`Contract`]: its test queries, its fast path and its canonical text.

use fastrand::Rng;

use super::{Hand, Tile, class};
use crate::{
    contract::{
        Contract, Kit,
        fast_path::{FastPath, Strictness},
    },
    word_index::{TokenSequence, WordIndex},
};

impl Contract for Hand {
    const SUMMARY: &str = "How few extra tiles give a three-tile hand a meld?";
    const EXAMPLE: &str = "3p 9m 2p";
    const KIT: Option<Kit> = Some(super::package::KIT);
    const ONE_PER_FILE: bool = true;

    fn all() -> Vec<Hand> {
        Hand::all().collect()
    }

    fn curated_queries() -> Vec<Hand> {
        // A hand is skipped if a rule change has removed one of its tiles.
        include_str!("package/chosen.txt").lines().filter_map(|line| line.parse().ok()).collect()
    }

    fn random() -> impl FnMut(&mut Rng) -> Hand {
        let random_tile = |rng: &mut Rng| Tile::ALL[usize::from(rng.u8(..Tile::ALL.len() as u8))];
        move |rng| Hand([random_tile(rng), random_tile(rng), random_tile(rng)])
    }

    fn class(&self) -> u64 {
        class::canonicalize(self.0)
            .iter()
            .fold(0, |class_id, tile| class_id << 8 | tile.index() as u64)
    }

    fn fast_path(strictness: Strictness) -> Box<dyn FastPath> {
        Box::new(WordIndex::<Hand, 3>::new(strictness))
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let [[rank1, suit1], [rank2, suit2], [rank3, suit3]] = self.0.map(Tile::letters);
        out.extend_from_slice(&[rank1, suit1, b' ', rank2, suit2, b' ', rank3, suit3]);
    }
}

impl TokenSequence<3> for Hand {
    type Token = Tile;

    const TOKEN_ID_COUNT: usize = Tile::ALL.len();

    fn parse_token(letters: [u8; 2]) -> Option<Tile> {
        Tile::from_letters(letters)
    }

    fn format_token(tile: Tile) -> [u8; 2] {
        tile.letters()
    }

    fn token_id(tile: Tile) -> u8 {
        tile.index() as u8
    }

    fn from_tokens(tiles: [Tile; 3]) -> Self {
        Hand(tiles)
    }
}
