//! The enumeration reproduces the known counts of shapes, pairs and hands.

use std::collections::{BTreeMap, BTreeSet};

use prejudge::{
    Query,
    blackjack::{Card, Total},
    mahjong::{self, Hand},
    pentomino::{Match, Pair, Pairing, Piece},
};

use crate::oracle::{
    self, CORRECT_RULE,
    pentomino::{Cells, canonicalize, list_orientations, parse_cells},
};

fn list_canonical_shapes(pair: Pair) -> Vec<Cells> {
    let parse_shape =
        |rows: Vec<String>| parse_cells(rows.iter().map(String::as_str), |symbol| symbol != '.');
    pair.shapes().map(|tiling| canonicalize(&parse_shape(tiling.rows()), CORRECT_RULE)).collect()
}

#[test]
fn pentomino_enumeration_matches_the_known_counts() {
    let orient_piece = |piece: &Piece| {
        list_orientations(
            &parse_cells(piece.picture().iter().copied(), |symbol| symbol == '#'),
            CORRECT_RULE,
        )
    };
    assert_eq!(Piece::ALL.iter().flat_map(orient_piece).count(), 63);
    assert_eq!(Pair::all().count(), 78);

    let mut pair_counts: BTreeMap<Cells, usize> = BTreeMap::new();
    for shape in Pair::all().flat_map(list_canonical_shapes) {
        *pair_counts.entry(shape).or_default() += 1;
    }
    assert_eq!(pair_counts.len(), 3611);
    assert_eq!(pair_counts.values().sum::<usize>(), 4006);
    assert_eq!(pair_counts.values().filter(|&&pair_count| pair_count > 1).count(), 302);

    let pairings: Vec<_> = Pair::all()
        .flat_map(|yellow| Pair::all().map(move |red| (yellow, red)))
        .filter(|(yellow, red)| yellow < red)
        .collect();
    assert_eq!(pairings.len(), 3003);
    assert_eq!(pairings.iter().filter(|(yellow, red)| yellow.matches(*red)).count(), 418);
    assert_eq!("IX".parse::<Pair>().unwrap().partners().count(), 0);

    let pairing: Pairing = "PU VZ".parse().unwrap();
    let counts = [pairing.yellow.shapes().len(), pairing.red.shapes().len(), pairing.proof().len()];
    assert_eq!(counts, [60, 34, 1]);
}

#[test]
fn each_rule_for_holes_has_its_known_yes_count() {
    let queries = oracle::pentomino::list_queries();
    assert_eq!(queries.len(), 20_736);
    let library_matches =
        queries.iter().filter(|query| query.parse::<Pairing>().unwrap().answer() == Match::Yes);
    assert_eq!(library_matches.count(), 3104);

    for (rule, expected_count) in [("fills-holes", 3208), ("forbids-holes", 2896)] {
        let oracle_matches =
            queries.iter().filter(|query| oracle::pentomino::solve_pairing(query, rule) == "YES");
        assert_eq!(oracle_matches.count(), expected_count, "{rule}");
    }
    assert_eq!(oracle::pentomino::solve_pairing("FP FU", "fills-holes"), "YES");
    assert_eq!(oracle::pentomino::solve_pairing("IU TZ", "forbids-holes"), "NO");
}

/// Helmut Postl (2004) partitioned the twelve pieces into three sets of four, each of which forms
/// two congruent shapes.
#[test]
fn partitions_equal_the_four_that_postl_published() {
    let mut quartets = BTreeSet::new();
    for (first, second) in
        Pair::all().flat_map(|first| first.partners().map(move |second| (first, second)))
    {
        let pieces = BTreeSet::from([first.0, first.1, second.0, second.1]);
        if pieces.len() == 4 {
            quartets.insert(pieces.iter().map(Piece::to_string).collect::<String>());
        }
    }
    let mut partitions = Vec::new();
    for first in &quartets {
        let is_later_and_disjoint = |earlier: &str, later: &str| {
            earlier < later && !later.chars().any(|letter| earlier.contains(letter))
        };
        for second in quartets.iter().filter(|second| is_later_and_disjoint(first, second)) {
            let third_quartets = quartets.iter().filter(|third| {
                is_later_and_disjoint(first, third) && is_later_and_disjoint(second, third)
            });
            partitions.extend(third_quartets.map(|third| format!("{first} {second} {third}")));
        }
    }
    assert_eq!(
        partitions,
        ["FITU LNVZ PWXY", "FLXY ITUZ NPVW", "FNVW ITUZ LPXY", "FPTZ ILNW UVXY"]
    );
}

#[test]
fn mahjong_enumeration_matches_the_known_counts() {
    let hands: Vec<Hand> =
        oracle::mahjong::list_standard_hands().iter().map(|hand| hand.parse().unwrap()).collect();
    assert_eq!(hands.len(), 19_683);
    assert_eq!(hands.iter().filter(|hand| hand.0.is_sorted()).count(), 3654);
    assert_eq!(mahjong::classes().len(), 735);

    let (mut counts_from_hands, mut counts_from_classes) = ([0; 3], [0; 3]);
    for hand in &hands {
        counts_from_hands[usize::from(hand.answer())] += 1;
    }
    for class in mahjong::classes() {
        counts_from_classes[usize::from(class.draws)] += usize::from(class.hands);
    }
    assert_eq!([counts_from_hands, counts_from_classes], [[153, 8172, 11_358]; 2]);
}

#[test]
fn ace_value_is_recomputed_after_every_card() {
    for (hand, expected) in [("A A T", 12), ("A A A 6", 19), ("A 4 7", 12)] {
        let cards = hand.split(' ').map(|card| card.parse::<Card>().unwrap());
        assert_eq!(cards.fold(Total::default(), |total, card| total + card).value(), expected);
    }
}
