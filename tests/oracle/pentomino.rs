//! The pentomino oracle, which tries every orientation and offset of one piece against the other.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

pub type Cells = BTreeSet<(i32, i32)>;

pub const LETTERS: &str = "FILNPTUVWXYZ";

pub fn get_piece_cells(letter: char) -> Cells {
    let pictures = ".##/##./.#. ##### ####/#... ##../.### ##/##/#. ###/.#./.#. #.#/### \
                    #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";
    let picture = pictures.split(' ').nth(LETTERS.find(letter).unwrap()).unwrap();
    parse_cells(picture.split('/'), |symbol| symbol == '#')
}

pub fn parse_cells<'a>(
    rows: impl IntoIterator<Item = &'a str>,
    is_filled: impl Fn(char) -> bool,
) -> Cells {
    let symbols = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, symbol)| (x, y, symbol)));
    symbols.filter(|&(_, _, symbol)| is_filled(symbol)).map(|(x, y, _)| (x, y)).collect()
}

pub fn list_orientations(shape: &Cells, rule: &str) -> BTreeSet<Cells> {
    let (rotations, reflections): (&[(i32, i32)], &[i32]) = match rule {
        "only-half-turns" => (&[(1, 0), (-1, 0)], &[1]),
        "never-flips" => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], &[1]),
        _ => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], &[1, -1]),
    };
    let mut orientations = BTreeSet::new();
    for (cos, sin) in rotations {
        for reflection in reflections {
            let transformed =
                shape.iter().map(|(x, y)| (reflection * (x * cos - y * sin), x * sin + y * cos));
            let left = transformed.clone().map(|(x, _)| x).min().unwrap();
            let top = transformed.clone().map(|(_, y)| y).min().unwrap();
            orientations.insert(transformed.map(|(x, y)| (x - left, y - top)).collect());
        }
    }
    orientations
}

/// The canonical form of `shape`, which is equal for all congruent shapes.
pub fn canonicalize(shape: &Cells, rule: &str) -> Cells {
    list_orientations(shape, rule).pop_first().unwrap()
}

fn list_neighbours(&(x, y): &(i32, i32)) -> [(i32, i32); 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

/// `shape` together with its holes, the cells that a flood fill from outside cannot reach.
fn fill_holes(shape: &Cells) -> Cells {
    let mut unreached: Cells = (-1..11).flat_map(|x| (-1..11).map(move |y| (x, y))).collect();
    let mut stack = vec![(-1, -1)];
    while let Some(cell) = stack.pop() {
        if !shape.contains(&cell) && unreached.remove(&cell) {
            stack.extend(list_neighbours(&cell));
        }
    }
    unreached
}

fn search_shapes(pair: &[char], rule: &str) -> BTreeSet<Cells> {
    let fixed = get_piece_cells(pair[0]);
    let mut shapes = BTreeSet::new();
    for orientation in list_orientations(&get_piece_cells(pair[1]), rule) {
        for (offset_x, offset_y) in (-5..=5).flat_map(|x| (-5..=5).map(move |y| (x, y))) {
            let translated: Cells =
                orientation.iter().map(|(x, y)| (x + offset_x, y + offset_y)).collect();
            let is_adjacent = |&(x, y): &(i32, i32)| {
                fixed.iter().any(|(other_x, other_y)| {
                    let (distance_x, distance_y) = (x.abs_diff(*other_x), y.abs_diff(*other_y));
                    distance_x + distance_y == 1
                        || (rule == "joins-at-corners" && (distance_x, distance_y) == (1, 1))
                })
            };
            let is_touching = translated.iter().any(is_adjacent);
            if is_touching && translated.is_disjoint(&fixed) {
                shapes.insert(canonicalize(&(&translated | &fixed), rule));
            }
        }
    }
    match rule {
        "fills-holes" => {
            shapes.iter().map(|shape| canonicalize(&fill_holes(shape), rule)).collect()
        }
        "forbids-holes" => shapes.into_iter().filter(|shape| fill_holes(shape) == *shape).collect(),
        "keeps-to-two-rows" => {
            let fits_two_rows = |shape: &Cells| {
                shape.iter().all(|&(x, _)| x < 2) || shape.iter().all(|&(_, y)| y < 2)
            };
            shapes.into_iter().filter(fits_two_rows).collect()
        }
        "fits-three-by-five" => {
            let fits_box = |shape: &Cells, (width, height)| {
                shape.iter().all(|&(x, y)| x < width && y < height)
            };
            shapes
                .into_iter()
                .filter(|shape| fits_box(shape, (3, 5)) || fits_box(shape, (5, 3)))
                .collect()
        }
        _ => shapes,
    }
}

pub fn get_shapes(pair: &str, rule: &str) -> Arc<BTreeSet<Cells>> {
    type ShapeCache = BTreeMap<(Vec<char>, String), Arc<BTreeSet<Cells>>>;
    static CACHE: Mutex<ShapeCache> = Mutex::new(ShapeCache::new());

    let mut pair: Vec<char> = pair.chars().collect();
    pair.sort_unstable();
    let mut cache = CACHE.lock().unwrap();
    cache
        .entry((pair.clone(), rule.into()))
        .or_insert_with(|| search_shapes(&pair, rule).into())
        .clone()
}

pub fn solve_pairing(query: &str, rule: &str) -> &'static str {
    if get_shapes(&query[..2], rule).is_disjoint(&get_shapes(&query[3..], rule)) {
        "NO"
    } else {
        "YES"
    }
}

pub fn list_queries() -> Vec<String> {
    let list_pairs = || {
        LETTERS
            .chars()
            .flat_map(|first| LETTERS.chars().map(move |second| format!("{first}{second}")))
    };
    list_pairs().flat_map(|yellow| list_pairs().map(move |red| format!("{yellow} {red}"))).collect()
}
