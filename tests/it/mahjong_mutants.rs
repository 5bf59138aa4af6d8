//! A family of plausible mahjong solutions, most of them wrong, for the package's tests to reject.
//!
//! Each mutant encodes a tile as a suit offset plus its rank, and then either sorts the codes or
//! counts them. Every encoding is combined with every variant of the two algorithms. Some
//! combinations are correct.

use std::ops::RangeInclusive;

/// Three tiles, each as the index of its suit in `mps` and its rank.
pub type Hand = [(usize, i32); 3];

pub struct Mutant {
    pub description: String,
    pub solve: Box<dyn Fn(Hand) -> usize>,
}

pub fn parse_hand(text: &str) -> Hand {
    let bytes = text.as_bytes();
    [0, 3, 6].map(|start| {
        let suit = b"mps".iter().position(|&letter| letter == bytes[start + 1]).unwrap();
        (suit, i32::from(bytes[start] - b'0'))
    })
}

pub fn generate_mutants() -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for offsets in list_suit_offsets() {
        for variant in SORTING_VARIANTS {
            for bits in 0..8 {
                let [triplet, run, partial] = [1, 2, 4].map(|bit| bits & bit != 0);
                let checks = SuitChecks { triplet, run, partial };
                mutants.push(Mutant {
                    description: format!("{}, offsets {offsets:?}, {checks:?}", variant.name),
                    solve: Box::new(move |hand| variant.solve(encode_hand(hand, offsets), checks)),
                });
            }
        }
        for variant in COUNTING_VARIANTS {
            mutants.push(Mutant {
                description: format!("{}, offsets {offsets:?}", variant.name),
                solve: Box::new(move |hand| variant.solve(encode_hand(hand, offsets), offsets)),
            });
        }
    }
    mutants
}

/// The offsets of `m`, `p` and `s`. A stride of 11 is the smallest that separates the suits, and a
/// stride of 3 results from adding the suit's ASCII code.
fn list_suit_offsets() -> Vec<[i32; 3]> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut offsets = vec![[0, 0, 0], [0, 0, 100], [0, 100, 0], [100, 0, 0]];
    for stride in [1, 3, 8, 9, 10, 11, 100] {
        offsets.extend(orders.map(|order| order.map(|position| position * stride)));
    }
    offsets
}

#[derive(Clone, Copy)]
struct Tile {
    suit: usize,
    rank: i32,
    code: i32,
}

fn encode_hand(hand: Hand, offsets: [i32; 3]) -> [Tile; 3] {
    hand.map(|(suit, rank)| Tile { suit, rank, code: offsets[suit] + rank })
}

/// Which comparisons also require equal suits, and so do not rely on the encoding.
#[derive(Clone, Copy, Debug)]
struct SuitChecks {
    triplet: bool,
    run: bool,
    /// Applies to the test of whether two tiles belong to one meld.
    partial: bool,
}

/// A solution that sorts the tiles and compares the gaps between their codes.
struct SortingSolver {
    name: &'static str,
    sort: fn(&mut [Tile; 3]),
    is_triplet: fn([i32; 2]) -> bool,
    is_run: fn([i32; 2]) -> bool,
    /// Whether two tiles with this gap belong to one meld.
    is_partial: fn(i32) -> bool,
    /// The indices of the tiles that `is_partial` is applied to.
    compared_indices: &'static [(usize, usize)],
}

const SORTING: SortingSolver = SortingSolver {
    name: "sorts",
    sort: |tiles| tiles.sort_by_key(|tile| tile.code),
    is_triplet: |gaps| gaps == [0, 0],
    is_run: |gaps| gaps == [1, 1],
    is_partial: |gap| gap.abs() <= 2,
    compared_indices: &[(0, 1), (1, 2), (0, 2)],
};
const ADJACENT: SortingSolver = SortingSolver { compared_indices: &[(0, 1), (1, 2)], ..SORTING };

fn sort_with_one_bubble_pass(tiles: &mut [Tile; 3]) {
    tiles[..2].sort_by_key(|tile| tile.code);
    tiles[1..].sort_by_key(|tile| tile.code);
}

#[rustfmt::skip]
const SORTING_VARIANTS: &[SortingSolver] = &[
    SORTING,
    SortingSolver { name: "compares adjacent tiles", ..ADJACENT },
    SortingSolver { name: "compares the lowest two", compared_indices: &[(0, 1)], ..SORTING },
    SortingSolver { name: "compares the highest two", compared_indices: &[(1, 2)], ..SORTING },
    SortingSolver { name: "does not sort", sort: |_| {}, ..SORTING },
    SortingSolver { name: "does not sort, compares adjacent tiles", sort: |_| {}, ..ADJACENT },
    SortingSolver { name: "sorts two tiles", sort: |tiles| tiles[..2].sort_by_key(|tile| tile.code), ..SORTING },
    SortingSolver { name: "makes one bubble pass", sort: sort_with_one_bubble_pass, ..SORTING },
    SortingSolver { name: "sorts by suit", sort: |tiles| tiles.sort_by_key(|tile| tile.suit), ..SORTING },
    SortingSolver { name: "sorts by rank", sort: |tiles| tiles.sort_by_key(|tile| tile.rank), ..ADJACENT },
    SortingSolver { name: "sorts as text", sort: |tiles| tiles.sort_by_key(|tile| (tile.rank, tile.suit)), ..ADJACENT },
    SortingSolver { name: "has no triplets", is_triplet: |_| false, ..SORTING },
    SortingSolver { name: "has no runs", is_run: |_| false, ..SORTING },
    SortingSolver { name: "accepts 113", is_run: |[low, high]| low + high == 2, ..SORTING },
    SortingSolver { name: "accepts 112", is_run: |[low, high]| low <= 1 && high <= 1, ..SORTING },
    SortingSolver { name: "accepts 135", is_run: |gaps| matches!(gaps, [1, 1] | [2, 2]), ..SORTING },
    SortingSolver { name: "accepts equal gaps", is_run: |[low, high]| low == high, ..SORTING },
    SortingSolver { name: "accepts 891", is_run: |gaps| matches!(gaps, [1, 1] | [7, 1]), ..SORTING },
    SortingSolver { name: "accepts 912", is_run: |gaps| matches!(gaps, [1, 1] | [1, 7]), ..SORTING },
    SortingSolver { name: "misses a gap of 0", is_partial: |gap| matches!(gap, 1 | 2), ..SORTING },
    SortingSolver { name: "misses a gap of 1", is_partial: |gap| matches!(gap, 0 | 2), ..SORTING },
    SortingSolver { name: "misses a gap of 2", is_partial: |gap| gap <= 1, ..SORTING },
    SortingSolver { name: "accepts a gap of 3", is_partial: |gap| gap <= 3, ..SORTING },
    SortingSolver { name: "wraps a gap of 1", is_partial: |gap| matches!(gap, 0..=2 | 8), ..SORTING },
    SortingSolver { name: "wraps a gap of 2", is_partial: |gap| matches!(gap, 0..=2 | 7), ..SORTING },
];

impl SortingSolver {
    fn solve(&self, mut tiles: [Tile; 3], checks: SuitChecks) -> usize {
        (self.sort)(&mut tiles);
        let gaps = [tiles[1].code - tiles[0].code, tiles[2].code - tiles[1].code];
        let is_one_suit = tiles.iter().all(|tile| tile.suit == tiles[0].suit);
        let is_triplet = (self.is_triplet)(gaps) && (is_one_suit || !checks.triplet);
        let is_run = (self.is_run)(gaps) && (is_one_suit || !checks.run);
        let is_partial = |&(low, high): &(usize, usize)| {
            let (low, high) = (tiles[low], tiles[high]);
            (self.is_partial)(high.code - low.code) && (low.suit == high.suit || !checks.partial)
        };
        if is_triplet || is_run {
            0
        } else if self.compared_indices.iter().any(is_partial) {
            1
        } else {
            2
        }
    }
}

/// A solution that counts the tiles with each code, and then loops over the melds of each suit.
struct CountingSolver {
    name: &'static str,
    triplet_ranks: RangeInclusive<i32>,
    run_starts: RangeInclusive<i32>,
    wraps_ranks: bool,
    /// How many copies of one tile count towards a run.
    max_run_copies: usize,
}

const COUNTING: CountingSolver = CountingSolver {
    name: "counts",
    triplet_ranks: 1..=9,
    run_starts: 1..=7,
    wraps_ranks: false,
    max_run_copies: 1,
};

const COUNTING_VARIANTS: &[CountingSolver] = &[
    COUNTING,
    CountingSolver { name: "skips 111", triplet_ranks: 2..=9, ..COUNTING },
    CountingSolver { name: "skips 999", triplet_ranks: 1..=8, ..COUNTING },
    CountingSolver { name: "skips 888 and 999", triplet_ranks: 1..=7, ..COUNTING },
    CountingSolver { name: "skips 123", run_starts: 2..=7, ..COUNTING },
    CountingSolver { name: "skips 789", run_starts: 1..=6, ..COUNTING },
    CountingSolver { name: "starts runs at 0", run_starts: 0..=7, ..COUNTING },
    CountingSolver { name: "starts runs up to 8", run_starts: 1..=8, ..COUNTING },
    CountingSolver { name: "starts runs up to 9", run_starts: 1..=9, ..COUNTING },
    CountingSolver { name: "wraps to 891", run_starts: 1..=8, wraps_ranks: true, ..COUNTING },
    CountingSolver { name: "wraps to 912", run_starts: 1..=9, wraps_ranks: true, ..COUNTING },
    CountingSolver { name: "counts duplicates in a run", max_run_copies: 3, ..COUNTING },
];

impl CountingSolver {
    fn solve(&self, tiles: [Tile; 3], offsets: [i32; 3]) -> usize {
        let mut max_meld_tiles = 1;
        for offset in offsets {
            let count_copies = |rank: i32| {
                let rank = if self.wraps_ranks { (rank - 1) % 9 + 1 } else { rank };
                tiles.iter().filter(|tile| tile.code == offset + rank).count()
            };
            for rank in self.triplet_ranks.clone() {
                max_meld_tiles = max_meld_tiles.max(count_copies(rank));
            }
            for start in self.run_starts.clone() {
                let copies = (start..start + 3).map(count_copies);
                max_meld_tiles =
                    max_meld_tiles.max(copies.map(|count| count.min(self.max_run_copies)).sum());
            }
        }
        3 - max_meld_tiles
    }
}
