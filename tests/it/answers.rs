//! The filter's answers equal the oracle's.

use std::fs;

use crate::{
    oracle::{self, CORRECT_RULE},
    support::{PROBLEMS, generate_decks, join_lines, list_queries, run_prejudge, run_prejudge_in},
};

#[test]
fn every_answer_agrees_with_the_oracle() {
    for problem in PROBLEMS {
        let queries = list_queries(problem);
        let expected = join_lines(
            queries.iter().map(|query| oracle::solve_query(problem, query, CORRECT_RULE)),
        );
        let input = join_lines(&queries);
        assert!(run_prejudge(problem, &input).expect_success() == expected, "{problem}");
        assert!(run_prejudge("", &input).expect_success() == expected, "{problem}, recognised");

        // A file of this size is processed by several threads.
        let (directory, copy_count) = (tempfile::tempdir().unwrap(), (5 << 20) / input.len() + 1);
        fs::write(directory.path().join("big.in"), input.repeat(copy_count)).unwrap();
        let answers = run_prejudge_in(directory.path(), "big.in", "").expect_success();
        assert!(answers == expected.repeat(copy_count), "{problem}, from a large file");
    }
}

#[test]
fn deck_is_rejected_exactly_when_its_answer_depends_on_missing_cards() {
    use prejudge::{Answer, Query, blackjack::Deck};

    let mut rejected_count = 0;
    for deck in generate_decks().take(100_000) {
        let answer = deck.parse::<Deck>().ok().map(|deck| deck.answer().as_str());
        assert_eq!(answer, oracle::blackjack::solve_deck(&deck, CORRECT_RULE), "{deck}");
        if answer.is_none() {
            rejected_count += 1;
        }
    }
    assert!(rejected_count > 1000);
}

#[test]
fn library_enumerates_queries_and_converts_answers_to_primitives() {
    use prejudge::{Query, blackjack::Deck, mahjong::Hand, pentomino::Pairing};

    assert!(Pairing::all().map(|pairing| pairing.to_string()).eq(list_queries("pentomino")));
    assert!(Hand::all().map(|hand| hand.to_string()).eq(list_queries("mahjong")));
    assert_eq!(Pairing::all().filter(|pairing| bool::from(pairing.answer())).count(), 3104);
    let draws = ["123m", "12m9p", "1m5p9s"].map(|hand| hand.parse::<Hand>().unwrap().answer());
    assert_eq!(draws.map(u8::from), [0, 1, 2]);
    let winnable = ["TTT9", "TT9T"].map(|deck| deck.parse::<Deck>().unwrap().answer());
    assert_eq!(winnable.map(bool::from), [true, false]);
}

#[test]
fn edge_cases_have_the_documented_answers() {
    let cases = [
        ("PU VZ", "YES"),
        ("FP FU", "NO"),
        ("IU TZ", "YES"),
        ("8m 9m 1m", "1"),
        ("9m 1m 5p", "2"),
        ("9m 1p 2p", "1"),
        ("1m 3m 5m", "1"),
        ("T34K35", "No"),
        ("TAJ64", "Yes"),
        ("6AJ66", "No"),
        ("TQJAA5", "Yes"),
        ("TTT9", "Yes"),
        ("TT5T6", "Yes"),
        ("A2K3", "Yes"),
        ("TT9T", "No"),
    ];
    for (query, expected) in cases {
        assert_eq!(run_prejudge("", query).expect_success().trim_end(), expected, "{query}");
    }
}
