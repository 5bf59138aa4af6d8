//! Lookups in the generated pentomino tables.
//!
//! The tables write pairs as text, for readability. The `const fn`s in this file convert that text
//! at compile time, so the binary has no pointers to relocate at startup.

use std::iter;

use super::{
    Pair, Piece, SharedShape, Tiling,
    gallery::{FRAME_GAP, FRAMES_PER_BAND},
};
use crate::memo::Memo;

include!(concat!(env!("OUT_DIR"), "/pentomino.rs"));
include!(concat!(env!("OUT_DIR"), "/pentomino_shapes.rs"));

struct PairRow {
    pair: Pair,
    shapes: u16,
    partners: PairSet,
}

/// A bit set of unordered pairs, indexed by [`pair_index`].
#[derive(Clone, Copy)]
struct PairSet(u128);

impl PairSet {
    #[inline]
    fn contains(self, pair: Pair) -> bool {
        self.0 & (1 << pair_index(pair.sorted())) != 0
    }
}

/// A width and a height, in cells.
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// The number of columns from the start of one gallery frame to the start of the next.
const FRAME_STRIDE: usize = FRAME.width + FRAME_GAP;

/// A line of captions above a row of framed pictures.
type Band = [[u8; FRAME_STRIDE * FRAMES_PER_BAND]; 1 + FRAME.height];

/// For each row of `PAIRS`, the index of its first band in `GALLERY`. Pairs do not share bands.
static FIRST_BAND_INDICES: [u16; PAIRS.len()] = {
    let (mut starts, mut row) = ([0; _], 1);
    while row < PAIRS.len() {
        starts[row] = starts[row - 1] + PAIRS[row - 1].shapes.div_ceil(FRAMES_PER_BAND as u16);
        row += 1;
    }
    starts
};

/// Two pairs in ascending order, and each pair's picture number for a shape that both make.
struct SharedRow {
    pairs: [Pair; 2],
    pictures: [u16; 2],
}

impl Pair {
    /// Returns whether this pair and `other` can make the same shape.
    #[inline]
    pub fn matches(self, other: Pair) -> bool {
        static ANSWER_CACHE: Memo<{ Piece::ALL.len().pow(4) }> = Memo::new();
        let pieces = [self.0, self.1, other.0, other.1];
        let slot = pieces.iter().fold(0, |slot, &piece| slot * Piece::ALL.len() + piece as usize);
        ANSWER_CACHE.get_or_insert_with(slot, || u8::from(self.look_up_match(other))) == 1
    }

    /// Computes [`Pair::matches`] from `PAIRS`, without the cache.
    fn look_up_match(self, other: Pair) -> bool {
        let row = &PAIRS[self.row_index()];
        if self.sorted() == other.sorted() { row.shapes > 0 } else { row.partners.contains(other) }
    }

    /// Returns the other pairs that this pair matches, in alphabetical order.
    ///
    /// ```
    /// use prejudge::pentomino::Pair;
    ///
    /// let partners = "IF".parse::<Pair>()?.partners().map(|pair| pair.to_string());
    /// assert_eq!(partners.collect::<Vec<_>>(), ["LP", "LY"]);
    /// # Ok::<(), prejudge::SyntaxError>(())
    /// ```
    pub fn partners(self) -> impl Iterator<Item = Pair> {
        let PairSet(mut remaining) = PAIRS[self.row_index()].partners;
        iter::from_fn(move || {
            let first = PAIRS.get(remaining.trailing_zeros() as usize)?;
            // Clears the lowest set bit.
            remaining &= remaining - 1;
            Some(first.pair)
        })
    }

    /// Returns one tiling for each shape that the pair makes, the most compact shape first.
    pub fn shapes(self) -> impl ExactSizeIterator<Item = Tiling> {
        (0..PAIRS[self.row_index()].shapes).map(move |i| self.read_picture(i + 1))
    }

    /// Returns the pair's index in `PAIRS`. The generator emits every pair, so the lookup cannot
    /// fail.
    #[inline]
    fn row_index(self) -> usize {
        PAIR_INDEX[&self.key()].into()
    }

    /// Reads one of the pair's tilings from `GALLERY`. `number` is 1-based, as in the captions.
    fn read_picture(self, number: u16) -> Tiling {
        let frame_index = usize::from(number - 1);
        let [_captions, lines @ ..] = &GALLERY
            [usize::from(FIRST_BAND_INDICES[self.row_index()]) + frame_index / FRAMES_PER_BAND];
        let left = frame_index % FRAMES_PER_BAND * FRAME_STRIDE;
        Tiling::from_picture(self, lines.each_ref().map(|line| &line[left..]))
    }
}

/// Returns the shapes that `yellow` and `red` both make, each read lazily from `GALLERY`.
pub fn iter_shared_shapes(
    yellow: Pair,
    red: Pair,
) -> impl ExactSizeIterator<Item = SharedShape> + Clone {
    // `SHARED` has no rows for a pair with itself, because such a pair shares all its shapes.
    let is_same_pair = yellow.sorted() == red.sorted();
    let rows = find_shared_rows(yellow.sorted(), red.sorted());
    let shape_count = if is_same_pair { yellow.shapes().len() } else { rows.len() };
    (0..shape_count).map(move |i| {
        let mut pictures = if is_same_pair { [i as u16 + 1; 2] } else { rows[i].pictures };
        if yellow.sorted() > red.sorted() {
            pictures.reverse();
        }
        SharedShape { yellow: yellow.read_picture(pictures[0]), red: red.read_picture(pictures[1]) }
    })
}

/// Returns the rows of `SHARED` for the sorted pairs `first` and `second`, given in either order.
fn find_shared_rows(first: Pair, second: Pair) -> &'static [SharedRow] {
    // Most pairs share no shape, and this check is faster than the binary search.
    if !first.matches(second) {
        return &[];
    }
    let pairs = [first.min(second), first.max(second)];
    let rows = &SHARED[SHARED.partition_point(|row| row.pairs < pairs)..];
    &rows[..rows.iter().take_while(|row| row.pairs == pairs).count()]
}

/// Returns the index of a sorted pair in [`Pair::all`].
#[inline]
pub const fn pair_index(Pair(first, second): Pair) -> u8 {
    let (first, second) = (first as u8, second as u8);
    // The unsorted pairs that precede this pair are skipped. Their count is a triangular number.
    first * Piece::ALL.len() as u8 + second - first * (first + 1) / 2
}

/// Builds a row of `SHARED` from its generated text.
const fn same(first: &str, first_picture: u16, second: &str, second_picture: u16) -> SharedRow {
    SharedRow { pairs: [pair(first), pair(second)], pictures: [first_picture, second_picture] }
}

/// Parses the space-separated pairs in `names`.
const fn pairs(names: &str) -> PairSet {
    let (mut bits, mut start) = (0, 0);
    while start < names.len() {
        bits |= 1 << pair_index(pair(names.split_at(start).1));
        start += "PU ".len();
    }
    PairSet(bits)
}

/// Parses the pair at the start of `name`.
const fn pair(name: &str) -> Pair {
    let name = name.as_bytes();
    match (Piece::from_letter(name[0]), Piece::from_letter(name[1])) {
        (Some(first), Some(second)) => Pair(first, second),
        _ => panic!("a generated table names an unknown piece"),
    }
}
