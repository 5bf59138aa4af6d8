//! The mahjong oracle, which tries every draw of up to two tiles and tests for a meld.

use std::collections::BTreeSet;

/// The tiles to draw and the meld that they complete, both sorted.
pub type Completion = (Vec<String>, Vec<String>);

pub fn list_tiles(suits: &str, rank_count: u8) -> Vec<String> {
    suits
        .chars()
        .flat_map(|suit| (1..=rank_count).map(move |rank| format!("{rank}{suit}")))
        .collect()
}

pub fn list_standard_tiles() -> Vec<String> {
    list_tiles("mps", 9)
}

pub fn list_hands(tiles: &[String]) -> Vec<String> {
    let mut hands = Vec::new();
    for first in tiles {
        for second in tiles {
            hands.extend(tiles.iter().map(|third| format!("{first} {second} {third}")));
        }
    }
    hands
}

pub fn list_standard_hands() -> Vec<String> {
    list_hands(&list_standard_tiles())
}

/// Whether `indices` form a meld. Tiles are indexed by suit and then rank, with `rank_count` per
/// suit.
fn is_meld(mut indices: [usize; 3], rank_count: usize, rule: &str) -> bool {
    indices.sort_unstable();
    let [low, middle, high] = indices;
    let is_one_suit = low / rank_count == high / rank_count || rule == "runs-across-suits";
    let max_step = if rule == "takes-135" { 2 } else { 1 };
    is_one_suit && middle - low == high - middle && middle - low <= max_step
}

pub fn find_completions(hand: &str, rule: &str) -> BTreeSet<Completion> {
    find_completions_among(&list_standard_tiles(), hand, rule)
}

/// The completions of `hand` with the fewest draws, in a game whose tiles are `tile_names`.
pub fn find_completions_among(
    tile_names: &[String],
    hand: &str,
    rule: &str,
) -> BTreeSet<Completion> {
    let rank_count = tile_names.iter().filter(|name| name.ends_with('m')).count();
    let find_index = |tile| tile_names.iter().position(|name| name == tile).unwrap();
    let held_indices: Vec<usize> = hand.split(' ').map(find_index).collect();
    let to_sorted_names = |tiles: &[usize]| {
        let mut tiles: Vec<String> = tiles.iter().map(|&tile| tile_names[tile].clone()).collect();
        tiles.sort();
        tiles
    };
    let mut completions_by_draws: [BTreeSet<Completion>; 3] = Default::default();
    let mut add_if_meld = |indices: [usize; 3], kept_count: usize| {
        let fills_gap = kept_count == 2 && indices[0].abs_diff(indices[1]) == 2;
        if is_meld(indices, rank_count, rule) && !(fills_gap && rule == "ignores-gaps") {
            completions_by_draws[3 - kept_count]
                .insert((to_sorted_names(&indices[kept_count..]), to_sorted_names(&indices)));
        }
    };
    add_if_meld([held_indices[0], held_indices[1], held_indices[2]], 3);
    for held_index in 0..3 {
        for first in 0..tile_names.len() {
            add_if_meld([held_indices[held_index], held_indices[(held_index + 1) % 3], first], 2);
            for second in first..tile_names.len() {
                add_if_meld([held_indices[held_index], first, second], 1);
            }
        }
    }
    completions_by_draws.into_iter().find(|candidates| !candidates.is_empty()).unwrap()
}

pub fn count_draws(hand: &str, rule: &str) -> usize {
    find_completions(hand, rule).first().unwrap().0.len()
}

/// The equivalence class of `hand`: its ranks per suit, ignoring the order of tiles and suits.
pub fn classify_hand(hand: &str) -> [String; 3] {
    let mut suits = ['m', 'p', 's'].map(|suit| {
        let mut ranks: Vec<_> =
            hand.split(' ').filter_map(|tile| tile.strip_suffix(suit)).collect();
        ranks.sort_unstable();
        ranks.concat()
    });
    suits.sort();
    suits
}
