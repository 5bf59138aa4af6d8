//! Renders pentomino proofs and the table of pairs.

mod outline;
mod svg;

use serde_core::ser::SerializeMap;

use super::{Pair, Pairing, SharedShape, Tiling, table};
use crate::{
    contract::render::{Detail, Render, SvgWriter, Table},
    format::{AsciiString, JsonArray, JsonObject, TextBuffer},
};

impl Render for Pairing {
    const SVG: Option<SvgWriter<Self>> = Some(svg::write_svg);
    const TABLE: Option<fn() -> Table> = Some(build_table);

    fn text(&self, detail: Detail, buffer: &mut TextBuffer) {
        write_summary(*self, detail, buffer, TextBuffer::end_paragraph);
        for shape in select_shapes(*self, detail) {
            buffer.end_line();
            outline::draw_shared_shape(&shape, buffer);
        }
    }

    fn json<M: SerializeMap>(&self, detail: Detail, object: &mut M) -> Result<(), M::Error> {
        let to_row_array = |tiling: Tiling| {
            JsonArray(
                (0..tiling.height())
                    .map(move |row| AsciiString(tiling.list_row_letters(row).collect::<Vec<u8>>())),
            )
        };
        let to_object = |SharedShape { yellow, red }| {
            JsonObject([("yellow", to_row_array(yellow)), ("red", to_row_array(red))])
        };
        object.serialize_entry("shapes", &JsonArray(select_shapes(*self, detail).map(to_object)))
    }
}

/// Returns the shared shapes that a proof shows at the level `detail`.
fn select_shapes(
    Pairing { yellow, red }: Pairing,
    detail: Detail,
) -> impl Iterator<Item = SharedShape> + Clone {
    let max_count = if detail == Detail::All { usize::MAX } else { 1 };
    table::iter_shared_shapes(yellow, red).take(max_count)
}

/// Writes the summary that the text and SVG proofs share, and calls `end_line` after each line.
fn write_summary(
    pairing: Pairing,
    detail: Detail,
    buffer: &mut TextBuffer,
    end_line: fn(&mut TextBuffer),
) {
    let Pairing { yellow, red } = pairing;
    let shared_count = table::iter_shared_shapes(yellow, red).len();
    if yellow.sorted() == red.sorted() && shared_count > 0 {
        buffer.push("The pairs are the same, so they share all ");
        buffer.push_number(shared_count).push(" of their shapes.");
    } else {
        buffer
            .push(yellow.letters())
            .push(" makes ")
            .push_number(yellow.shapes().len())
            .push(" shapes and ");
        buffer.push(red.letters()).push(" makes ").push_number(red.shapes().len());
        match shared_count {
            0 => buffer.push(". None is shared."),
            _ => buffer.push(". They share ").push_number(shared_count).push("."),
        };
    }
    end_line(buffer);

    if shared_count == 0 {
        for pair in [yellow, red] {
            write_partners(pair, buffer);
            end_line(buffer);
        }
    } else if shared_count > 1
        && let Detail::First { how_to_see_all } = detail
    {
        match how_to_see_all {
            Some(option_name) => {
                buffer.push("This is the first; ").push(option_name).push(" draws every one.")
            }
            None => buffer.push("This is the first."),
        };
        end_line(buffer);
    }
}

fn write_partners(pair: Pair, buffer: &mut TextBuffer) {
    let mut partners = pair.partners().map(Pair::letters).peekable();
    buffer.push(pair.letters());
    if partners.peek().is_some() {
        buffer.push(" matches itself and ").push_joined(partners, " ").push(".");
    } else if pair.matches(pair) {
        buffer.push(" matches only itself.");
    } else {
        buffer.push(" matches nothing.");
    }
}

fn build_table() -> Table {
    let to_row = |pair: Pair| {
        let partners: Vec<String> = pair.partners().map(|other| other.to_string()).collect();
        vec![pair.to_string().into(), pair.shapes().len().into(), partners.into()]
    };
    Table { columns: &["pair", "shapes", "partners"], rows: Pair::all().map(to_row).collect() }
}
