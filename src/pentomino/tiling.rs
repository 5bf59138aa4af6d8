//! Tilings of a shape by a pair, which are the proof of a `YES`.

use super::{
    Pair,
    gallery::{EMPTY_CELL, FIRST_PIECE, SECOND_PIECE},
    table::FRAME,
};

/// A shape that two pairs both make. The two tilings cover the same cells, in the same orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SharedShape {
    /// The tiling by the yellow pair.
    pub yellow: Tiling,
    /// The tiling by the red pair.
    pub red: Tiling,
}

/// Which of a pair's pieces covers a cell, in the order that the pair was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first piece: `P` in `PU`.
    First,
    /// The second piece: `U` in `PU`.
    Second,
}

/// A placement of a pair's two pieces, adjacent and without overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    pair: Pair,
    height: u8,
    width: u8,
    cells: [[Option<Part>; FRAME.width]; FRAME.height],
}

impl Tiling {
    /// Parses the gallery picture at the start of `lines`. The picture shows `pair.sorted()`.
    pub(super) fn from_picture(pair: Pair, lines: [&[u8]; FRAME.height]) -> Tiling {
        let [first, second] = if pair == pair.sorted() {
            [Part::First, Part::Second]
        } else {
            [Part::Second, Part::First]
        };
        let mut tiling = Tiling { pair, height: 0, width: 0, cells: [[None; _]; _] };
        for ((cells, line), height) in tiling.cells.iter_mut().zip(lines).zip(1..) {
            for ((cell, &symbol), width) in cells.iter_mut().zip(line).zip(1..) {
                *cell = match symbol {
                    FIRST_PIECE => Some(first),
                    SECOND_PIECE => Some(second),
                    EMPTY_CELL => None,
                    _ => break,
                };
                (tiling.height, tiling.width) = (height, width);
            }
        }
        tiling
    }

    /// Returns the pair whose pieces form the tiling.
    pub fn pair(&self) -> Pair {
        self.pair
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Returns the piece that covers the cell at the 0-based `row` and `column`, or `None` if that
    /// cell is empty or out of bounds.
    #[inline]
    pub fn part(&self, row: usize, column: usize) -> Option<Part> {
        *self.cells.get(row)?.get(column)?
    }

    /// Returns the letter of the cell at `row` and `column`: uppercase for the first piece,
    /// lowercase for the second, and `.` for an empty cell.
    #[inline]
    pub fn letter(&self, row: usize, column: usize) -> char {
        let [first, second] = self.pair.letters().map(char::from);
        match self.part(row, column) {
            Some(Part::First) => first,
            Some(Part::Second) => second.to_ascii_lowercase(),
            None => '.',
        }
    }

    /// Returns the tiling as rows of [letters](Self::letter).
    pub fn rows(&self) -> Vec<String> {
        (0..self.height()).map(|row| self.list_row_letters(row).map(char::from).collect()).collect()
    }

    pub(super) fn list_row_letters(&self, row: usize) -> impl Iterator<Item = u8> {
        (0..self.width()).map(move |column| self.letter(row, column) as u8)
    }
}
