//! Renders mahjong proofs and the table of classes.

use anstyle::Style;
use serde_core::ser::SerializeMap;

use super::{Draws, Hand, HandClass, Meld, Tile, classes, tile::RANKS};
use crate::{
    Query,
    contract::render::{Detail, Render, Table},
    format::{AsciiString, JsonArray, JsonObject, TextBuffer},
};

impl Render for Hand {
    const TABLE: Option<fn() -> Table> = Some(build_table);

    fn text(&self, _detail: Detail, buffer: &mut TextBuffer) {
        buffer.push(match self.answer() {
            Draws::Zero => "The hand is a meld already.",
            Draws::One => "The hand is not a meld, and one tile completes one.",
            Draws::Two => "No two of the tiles lie in one meld, so it takes two more.",
        });
        buffer.end_line();
        buffer.end_line();
        buffer.push_table(&["draw", "meld", "kind"], |buffer| {
            for meld in self.find_nearest_melds() {
                match self.answer() {
                    Draws::Zero => buffer.push("nothing"),
                    _ => buffer.push_joined(iter_letters(meld.find_missing_tiles(self.0)), " "),
                };
                buffer.end_cell().push_joined(meld.tiles().map(Tile::letters), " ").end_cell();
                buffer.push(describe_meld(meld)).end_row(Style::new());
            }
        });
    }

    fn json<M: SerializeMap>(&self, _detail: Detail, object: &mut M) -> Result<(), M::Error> {
        let to_tile_array = |tiles| JsonArray(iter_letters(tiles).map(AsciiString));
        let to_object = |meld: Meld| {
            JsonObject([
                ("draw", to_tile_array(meld.find_missing_tiles(self.0))),
                ("meld", to_tile_array(meld.tiles().map(Some))),
            ])
        };
        object.serialize_entry("options", &JsonArray(self.find_nearest_melds().map(to_object)))
    }
}

/// Returns the name of the kind of `meld`. A rule change may add melds that are neither triplets
/// nor runs.
fn describe_meld(meld: Meld) -> &'static str {
    let [first, second, third] = meld.tiles();
    let are_consecutive = |tile: Tile, next: Tile| {
        let next_rank = tile.rank() % RANKS as u8 + 1;
        (next.rank(), next.suit()) == (next_rank, tile.suit())
    };
    if first == second && second == third {
        "koutsu (triplet)"
    } else if are_consecutive(first, second) && are_consecutive(second, third) {
        "shuntsu (run)"
    } else {
        "other"
    }
}

fn iter_letters(tiles: [Option<Tile>; 3]) -> impl Iterator<Item = [u8; 2]> + Clone {
    tiles.into_iter().filter_map(|tile| Some(tile?.letters()))
}

fn build_table() -> Table {
    let to_row = |HandClass { example, hands, draws }| {
        vec![example.to_string().into(), hands.into(), draws.to_string().into()]
    };
    Table { columns: &["example", "hands", "answer"], rows: classes().map(to_row).collect() }
}
