//! Generates the mahjong table. Only `build.rs` compiles this file.

#![allow(dead_code, reason = "the library uses the rest of the shared files")]

mod class;
mod rules;
mod tile;

use std::collections::{BTreeMap, BTreeSet};

use quote::{format_ident, quote};

use self::tile::{Meld, Tile};
use crate::codegen::{index, number, source_file};

const HEADER: &str = "\
Mahjong: the fewest extra tiles that give each three-tile hand a meld.
The rules are in src/mahjong/rules.rs, and `class` is defined in src/mahjong/table.rs.

Hands that differ only in order and in the names of their suits share a row. To find a hand's,
put the suit with the most tiles first, and otherwise go by rank. Then rename the suits as they
come, in the order that the table uses them. The last word of that row is the answer.";

pub struct Class {
    example: [Tile; 3],
    /// The number of ordered hands in the class.
    hand_count: usize,
    draw_count: usize,
}

/// The variant names of the library's `Draws`, indexed by the number of draws.
const DRAWS_VARIANTS: [&str; 3] = ["Zero", "One", "Two"];

/// Solves every class of hands, and panics if the rules exceed a limit of the table.
pub fn enumerate() -> Vec<Class> {
    let melds: Vec<Meld> = Meld::all().collect();
    let mut seen_melds = BTreeSet::new();
    for meld in &melds {
        let mut tiles = meld.tiles();
        tiles.sort_unstable();
        assert!(
            seen_melds.insert(tiles),
            "`Meld::all` must list each meld once, and repeats {meld}"
        );
    }

    let mut classes: BTreeMap<[Tile; 3], Class> = BTreeMap::new();
    for hand in class::list_ordered_hands() {
        let example = class::canonicalize(hand);
        let class = classes.entry(example).or_insert_with(|| Class {
            example,
            hand_count: 0,
            draw_count: compute_min_draws(example, &melds),
        });
        class.hand_count += 1;
        // The rules ignore tile order, so checking the sorted order is sufficient.
        assert!(
            !hand.is_sorted() || compute_min_draws(hand, &melds) == class.draw_count,
            "the rules must treat all suits alike, because {} and {} share a row of the table",
            format_hand(hand),
            format_hand(example),
        );
    }
    classes.into_values().collect()
}

fn compute_min_draws(hand: [Tile; 3], melds: &[Meld]) -> usize {
    match melds.iter().map(|meld| meld.distance_from(hand)).min() {
        Some(draw_count) if draw_count < DRAWS_VARIANTS.len() => draw_count,
        _ => panic!(
            "every hand must be within two draws of a meld, and {} is not",
            format_hand(hand)
        ),
    }
}

fn format_hand([first, second, third]: [Tile; 3]) -> String {
    format!("{first} {second} {third}")
}

/// Returns the source of `tables/mahjong.rs`.
pub fn emit(classes: &[Class]) -> String {
    let rows = classes.iter().map(|&Class { example, hand_count, draw_count }| {
        let (example, hand_count) = (format_hand(example), number(hand_count));
        let draw_count = format_ident!("{}", DRAWS_VARIANTS[draw_count]);
        quote!(class(#example, #hand_count, #draw_count))
    });
    let row_count = number(classes.len());
    let index = index(classes.iter().map(|class| class::build_table_key(class.example)));

    let items = quote! {
        /// Each class's example hand, its number of ordered hands, and its minimum number of draws.
        static CLASSES: [HandClass; #row_count] = [#(#rows),*];

        /// Maps an example hand to its index in `CLASSES`.
        static CLASS_INDEX: phf::Map<[u8; 6], u16> = #index;
    };
    source_file(&format!("{HEADER}\n{}", format_lookup_example()), items)
}

/// Returns the header's example of finding a row. The hand is computed, so that it remains valid
/// after a change to the tiles.
fn format_lookup_example() -> String {
    let Some(hand) =
        class::list_ordered_hands().filter(|&hand| needs_sorting_and_renaming(hand)).last()
    else {
        return String::new();
    };
    format!(
        "So `{}` has the row \"{}\".",
        format_hand(hand),
        format_hand(class::canonicalize(hand))
    )
}

/// Returns whether `hand` illustrates both steps of `class::canonicalize`.
fn needs_sorting_and_renaming(hand: [Tile; 3]) -> bool {
    let example = class::canonicalize(hand);
    example.map(Tile::rank) != hand.map(Tile::rank) && example[0].suit() != example[2].suit()
}
