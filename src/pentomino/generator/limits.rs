//! Checks the search's assumptions about the rules. A violation fails the build with the reason.

use std::collections::BTreeSet;

use super::{
    piece::Piece,
    rules::{self, Cell},
    search::Shapes,
};

/// The maximum side of a piece. Two such pieces and their offsets fit the `i8` of a [`Cell`].
const MAX_SIDE: usize = 20;
/// The maximum distance, in rows or columns, from a cell to one that is `beside` it.
const MAX_NEIGHBOUR_DISTANCE: i8 = 4;

pub fn check_rules() {
    check_pictures();
    check_orientations();
    check_beside();
}

pub fn check_shapes(shapes: &Shapes) {
    let iter_tilings = || shapes.values().flat_map(|pair_shapes| pair_shapes.values());
    assert!(iter_tilings().next().is_some(), "some pair must make a shape that `is_allowed` takes");
    assert!(
        u16::try_from(iter_tilings().count()).is_ok(),
        "there may be at most 65,535 shapes in all, because a picture's number is 16 bits"
    );
    for tiling in iter_tilings() {
        check_uniform_transforms(&tiling.concat());
    }
}

fn check_pictures() {
    for piece in Piece::ALL {
        let picture = piece.picture();
        assert!(
            picture.len() <= MAX_SIDE && picture.iter().all(|row| row.len() <= MAX_SIDE),
            "the picture of {piece} may be at most {MAX_SIDE} cells on a side"
        );
        assert!(
            piece.cells().next().is_some() && picture.concat().chars().all(|c| "#.".contains(c)),
            "the picture of {piece} must be drawn in `#` and `.`, with at least one `#`"
        );
    }
}

fn check_orientations() {
    // These two cells have no symmetry, so each rotation or reflection gives a different result.
    let orientation_set = |cells: &[Cell]| rules::orientations(cells).collect::<BTreeSet<_>>();
    let expected = orientation_set(&[(1, 2), (0, 1)]);
    assert!(
        expected.contains(&vec![(1, 2), (0, 1)])
            && expected.iter().all(|oriented| orientation_set(oriented) == expected),
        "`orientations` must give the same set from any one of them, or congruent shapes would differ"
    );
    for piece in Piece::ALL {
        check_uniform_transforms(&Vec::from_iter(piece.cells()));
    }
}

/// Checks that `orientations` applies the same linear maps to `cells` as to the two unit vectors.
/// The search assumes that every piece and shape is transformed alike.
fn check_uniform_transforms(cells: &[Cell]) {
    let apply_basis = |basis: Vec<Cell>| -> Vec<Cell> {
        let [down, right] = basis[..] else { return Vec::new() };
        let transform_cell =
            |&(row, col): &Cell| (row * down.0 + col * right.0, row * down.1 + col * right.1);
        cells.iter().map(transform_cell).collect()
    };
    let expected: BTreeSet<_> = rules::orientations(&[(1, 0), (0, 1)]).map(apply_basis).collect();
    assert!(
        expected == rules::orientations(cells).collect(),
        "`orientations` must turn every piece and every shape alike, and keep the cells in order"
    );
}

/// Checks that adjacency is symmetric and invariant under translation and orientation. The search
/// fixes one piece, so the result must not depend on which one, or on its position or orientation.
fn check_beside() {
    let offsets = Vec::from_iter(rules::beside((0, 0)));
    assert!(
        offsets.iter().all(|(row, col)| row.abs().max(col.abs()) <= MAX_NEIGHBOUR_DISTANCE),
        "`beside` may reach at most {MAX_NEIGHBOUR_DISTANCE} cells away"
    );
    for (row, col) in Piece::ALL.into_iter().flat_map(Piece::cells) {
        let expected: BTreeSet<Cell> =
            offsets.iter().map(|offset| (row + offset.0, col + offset.1)).collect();
        assert!(
            expected == BTreeSet::from_iter(rules::beside((row, col))),
            "`beside` must take the same steps from every cell"
        );
    }
    let reversed = offsets.iter().map(|&(row, col)| (-row, -col)).collect();
    for oriented in rules::orientations(&offsets).chain([reversed]) {
        assert!(
            oriented.iter().all(|offset| offsets.contains(offset)),
            "`beside` must be mutual, and the same in every orientation"
        );
    }
}
