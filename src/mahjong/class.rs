//! Equivalence classes of hands, which ignore tile order and suit names. The generator also
//! compiles this file.

use super::tile::{Suit, Tile};

/// Returns the representative of the class of `hand`. Tiles of the most frequent suit come first,
/// and ties are ordered by rank. The suits are then renamed `m`, `p` and `s` in order of
/// appearance.
pub fn canonicalize(hand: [Tile; 3]) -> [Tile; 3] {
    let mut tiles = hand;
    tiles.sort_unstable_by_key(|tile| {
        let other_suit_count = hand.iter().filter(|other| other.suit() != tile.suit()).count();
        (other_suit_count, tile.rank())
    });
    // Each change of suit between adjacent tiles advances to the next suit name.
    let second_suit = usize::from(tiles[1].suit() != tiles[0].suit());
    let third_suit = second_suit + usize::from(tiles[2].suit() != tiles[1].suit());
    let suits = [Suit::ALL[0], Suit::ALL[second_suit], Suit::ALL[third_suit]];
    std::array::from_fn(|i| tiles[i].with_suit(suits[i]))
}

/// Returns the key of `hand` in `CLASS_INDEX`: the letters of its canonical form, without spaces.
pub fn build_table_key(hand: [Tile; 3]) -> [u8; 6] {
    let [[rank1, suit1], [rank2, suit2], [rank3, suit3]] = canonicalize(hand).map(Tile::letters);
    [rank1, suit1, rank2, suit2, rank3, suit3]
}

/// Returns all 19,683 ordered hands.
pub fn list_ordered_hands() -> impl Iterator<Item = [Tile; 3]> {
    let iter_tiles = || Tile::ALL.into_iter();
    iter_tiles().flat_map(move |first| {
        iter_tiles().flat_map(move |second| iter_tiles().map(move |third| [first, second, third]))
    })
}
