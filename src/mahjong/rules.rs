//! The rules of mahjong. The generator also compiles this file.
//!
//! The rules must treat all suits alike, list each meld once, and leave every hand within two draws
//! of a meld. The generator checks all three conditions.

use super::tile::{Meld, Tile};

/// Returns the tile that follows `tile` in a run. Ranks do not wrap.
fn next_in_run(tile: Tile) -> Option<Tile> {
    Tile::new(tile.rank() + 1, tile.suit())
}

impl Meld {
    /// Returns the 48 melds, ordered by first tile: three equal tiles, or a run of three.
    pub fn all() -> impl Iterator<Item = Meld> {
        let triplet = |tile| Some(Meld([tile; 3]));
        let run = |tile| Some(Meld([tile, next_in_run(tile)?, next_in_run(next_in_run(tile)?)?]));
        Tile::ALL.into_iter().flat_map(move |tile| [triplet(tile), run(tile)]).flatten()
    }
}
