//! Generates the pentomino tables. Only `build.rs` compiles this directory.

#[path = "../gallery.rs"]
mod gallery;
mod limits;
#[path = "../piece.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod piece;
#[path = "../rules.rs"]
mod rules;
mod search;

use std::collections::BTreeMap;

use proc_macro2::Literal;
use quote::quote;

use self::{
    gallery::{EMPTY_CELL, FIRST_PIECE, FRAME_GAP, FRAMES_PER_BAND, SECOND_PIECE},
    piece::Pair,
    search::{Shape, Shapes, Tiling, find_shared_shapes},
};
use crate::codegen::{index, number, source_file};

const PAIRS_HEADER: &str = "\
Pentomino: which pairs of pieces can be laid into the same shape.
The rules are in src/pentomino/rules.rs, and `pair` and `pairs` are defined in
src/pentomino/table.rs.

To answer a query, put each pair's letters in alphabetical order, and find the first pair in PAIRS.
The answer is YES if the second is among its partners, or is the same pair and makes any shape.
The shapes are drawn in pentomino_shapes.rs.";

const SHAPES_HEADER: &str = "\
Pentomino: a picture of every shape that each pair makes, and which pictures show the same shape.
`same`, `Size` and `Band` are defined in src/pentomino/table.rs.

To see why two different pairs match, find a row of SHARED that names both. It gives the number of
one picture of each. A picture's caption in GALLERY is its pair, a space and that number.";

/// Finds every shape of every pair, and panics if the rules exceed a limit of the tables.
pub fn enumerate() -> Shapes {
    limits::check_rules();
    let shapes = search::find_all_shapes();
    limits::check_shapes(&shapes);
    shapes
}

/// Returns the source of `tables/pentomino.rs`.
pub fn emit_pairs(shapes: &Shapes) -> String {
    let shared = find_shared_shapes(shapes);
    let rows = shapes.iter().map(|(&pair, tilings)| {
        let is_partner = |&other: &Pair| shared.contains_key(&(pair.min(other), pair.max(other)));
        let partners: Vec<_> =
            Pair::all().filter(is_partner).map(|other| other.to_string()).collect();
        let (name, shape_count, partners) =
            (pair.to_string(), number(tilings.len()), partners.join(" "));
        quote!(PairRow { pair: pair(#name), shapes: #shape_count, partners: pairs(#partners) })
    });
    let row_count = number(shapes.len());
    let index = index(shapes.keys().map(|pair| pair.key()));

    let items = quote! {
        /// Each pair, its number of shapes, and the other pairs that share one of those shapes.
        static PAIRS: [PairRow; #row_count] = [#(#rows),*];

        /// Maps a sorted pair to its index in `PAIRS`.
        static PAIR_INDEX: phf::Map<[u8; 2], u16> = #index;
    };
    source_file(PAIRS_HEADER, items)
}

/// Returns the source of `tables/pentomino_shapes.rs`.
pub fn emit_shapes(shapes: &Shapes) -> String {
    let mut rows = Vec::new();
    for ((first, second), pictures) in find_shared_shapes(shapes) {
        let (first, second) = (first.to_string(), second.to_string());
        rows.extend(pictures.into_iter().map(|(first_number, second_number)| {
            let (first_number, second_number) = (number(first_number), number(second_number));
            quote!(same(#first, #first_number, #second, #second_number))
        }));
    }
    let row_count = number(rows.len());

    let frame = Frame::from_shapes(shapes);
    let (width, height) = (number(frame.width), number(frame.height));
    let bands: Vec<Band> =
        shapes.iter().flat_map(|(&pair, tilings)| frame.draw_bands(pair, tilings)).collect();
    let band_count = number(bands.len());
    let bands = bands.iter().map(|band| {
        let lines = band.iter().map(|line| Literal::byte_string(line));
        quote!([#(*#lines),*])
    });

    let items = quote! {
        /// Two pairs, each with a picture number. Both pictures cover the same cells.
        static SHARED: [SharedRow; #row_count] = [#(#rows),*];

        /// The size of a picture's frame, which fits every shape and every caption.
        pub const FRAME: Size = Size { width: #width, height: #height };

        /// `#` is the pair's first piece and `o` its second. The binary reads these pictures.
        static GALLERY: [Band; #band_count] = [#(#bands),*];
    };
    source_file(SHAPES_HEADER, items)
}

/// One row of pictures, as lines of text. The first line holds the captions.
type Band = Vec<Vec<u8>>;

/// The area reserved for one picture, in characters.
struct Frame {
    width: usize,
    height: usize,
}

impl Frame {
    fn from_shapes(shapes: &Shapes) -> Frame {
        let (mut width, mut height) = (0, 0);
        for (&pair, tilings) in shapes {
            width = width.max(format_caption(pair, tilings.len()).len());
            for shape in tilings.keys() {
                width = width.max(shape.width);
                height = height.max(shape.height);
            }
        }
        Frame { width, height }
    }

    fn draw_bands(&self, pair: Pair, tilings: &BTreeMap<Shape, Tiling>) -> Vec<Band> {
        let frame_stride = self.width + FRAME_GAP;
        let blank_band: Band = vec![vec![b' '; frame_stride * FRAMES_PER_BAND]; 1 + self.height];
        let mut bands = vec![blank_band; tilings.len().div_ceil(FRAMES_PER_BAND)];
        for (shape_index, (shape, tiling)) in tilings.iter().enumerate() {
            let band = &mut bands[shape_index / FRAMES_PER_BAND];
            let left_offset = shape_index % FRAMES_PER_BAND * frame_stride;

            let caption = format_caption(pair, shape_index + 1);
            band[0][left_offset..][..caption.len()].copy_from_slice(caption.as_bytes());
            let lines = &mut band[1..];
            for line in &mut lines[..shape.height] {
                line[left_offset..][..shape.width].fill(EMPTY_CELL);
            }
            for (cells, symbol) in tiling.iter().zip([FIRST_PIECE, SECOND_PIECE]) {
                for &(row, col) in cells {
                    lines[row as usize][left_offset + col as usize] = symbol;
                }
            }
        }
        bands
    }
}

fn format_caption(pair: Pair, number: usize) -> String {
    format!("{pair} {number}")
}
