//! Finds every shape that each pair of pieces can make, and the shapes that pairs share.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    piece::Pair,
    rules::{self, Cell},
};

/// Maps each pair to its shapes, and each shape to one tiling by that pair.
pub type Shapes = BTreeMap<Pair, BTreeMap<Shape, Tiling>>;

/// The cells that two placed pieces cover. Shapes sort by the area of their bounding box first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    box_area: usize,
    pub height: usize,
    pub width: usize,
    /// Sorted in descending order.
    cells: Vec<Cell>,
}

/// The cells of a pair's first piece, then those of its second.
pub type Tiling = [Vec<Cell>; 2];

/// Maps two pairs, in ascending order, to the shapes that both make. Each shape is given as its
/// 1-based picture number for the first pair and for the second.
pub type SharedShapes = BTreeMap<(Pair, Pair), Vec<(usize, usize)>>;

/// Finds every shape of every pair.
pub fn find_all_shapes() -> Shapes {
    Pair::all().map(|pair| (pair, find_shapes(pair))).collect()
}

pub fn find_shared_shapes(shapes: &Shapes) -> SharedShapes {
    let mut pairs_by_shape: BTreeMap<&Shape, Vec<(Pair, usize)>> = BTreeMap::new();
    let mut shared = SharedShapes::new();
    for (&pair, tilings) in shapes {
        for (shape, number) in tilings.keys().zip(1..) {
            let earlier_pairs = pairs_by_shape.entry(shape).or_default();
            for &(other, other_number) in earlier_pairs.iter() {
                shared.entry((other, pair)).or_default().push((other_number, number));
            }
            earlier_pairs.push((pair, number));
        }
    }
    shared
}

/// Finds the shapes of one pair. The first piece is fixed, and each cell of each orientation of the
/// second piece is placed on each cell adjacent to the first.
fn find_shapes(Pair(first, second): Pair) -> BTreeMap<Shape, Tiling> {
    let fixed_cells: Vec<Cell> = first.cells().collect();
    let neighbours: BTreeSet<Cell> = fixed_cells.iter().copied().flat_map(rules::beside).collect();

    let mut placements = BTreeSet::new();
    for orientation in rules::orientations(&Vec::from_iter(second.cells())) {
        for (row, col) in &orientation {
            for (target_row, target_col) in &neighbours {
                let mut placement =
                    translate_cells(&orientation, (target_row - row, target_col - col));
                placement.sort_unstable();
                placements.insert(placement);
            }
        }
    }
    placements
        .into_iter()
        .filter(|placement| are_disjoint(&fixed_cells, placement))
        .map(|placement| canonicalize(&fixed_cells, &placement))
        .filter(|(shape, _)| shape.is_allowed_in_any_orientation())
        .collect()
}

fn are_disjoint(first: &[Cell], second: &[Cell]) -> bool {
    first.iter().all(|cell| !second.contains(cell))
}

/// Returns the placed pieces `first` and `second` in the orientation that all congruent layouts
/// share: the minimum by [`Shape`]'s order. That one is at least as wide as it is tall, if the
/// rules allow quarter turns.
fn canonicalize(first: &[Cell], second: &[Cell]) -> (Shape, Tiling) {
    let layout = [first, second].concat();
    let candidates =
        normalized_orientations(&layout).map(|cells| (Shape::from_cells(&cells), cells));
    let (shape, cells) = candidates.min().expect("there is an orientation");
    let (first, second) = cells.split_at(first.len());
    (shape, [first.to_vec(), second.to_vec()])
}

impl Shape {
    fn from_cells(cells: &[Cell]) -> Shape {
        let (mut height, mut width) = (0, 0);
        for &(row, col) in cells {
            height = height.max(row as usize + 1);
            width = width.max(col as usize + 1);
        }
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.reverse();
        Shape { box_area: height * width, height, width, cells }
    }

    fn is_allowed_in_any_orientation(&self) -> bool {
        normalized_orientations(&self.cells).any(|cells| rules::is_allowed(&cells))
    }
}

fn normalized_orientations(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    rules::orientations(cells).map(|cells| translate_to_origin(&cells))
}

/// Translates `cells` so that the minimum row and the minimum column are 0.
fn translate_to_origin(cells: &[Cell]) -> Vec<Cell> {
    let (mut min_row, mut min_col) = cells[0];
    for &(row, col) in cells {
        min_row = min_row.min(row);
        min_col = min_col.min(col);
    }
    translate_cells(cells, (-min_row, -min_col))
}

fn translate_cells(cells: &[Cell], (row_offset, col_offset): Cell) -> Vec<Cell> {
    cells.iter().map(|(row, col)| (row + row_offset, col + col_offset)).collect()
}
