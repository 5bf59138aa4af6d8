//! Which queries `verify` tests.

use std::{collections::BTreeSet, sync::Mutex};

use prejudge::{
    Problem,
    judge::{self, Tried, Verified},
};

use super::mock::{expect_finding, verify_mock};
use crate::{
    oracle::{self, CORRECT_RULE, blackjack::CARDS, blackjack_mutants},
    support::{join_lines, run_prejudge},
};

/// Verifies a correct mock solution. Returns the reported counts and the queries of each run.
fn record_runs(problem: Problem) -> (Tried, Vec<Vec<String>>) {
    let runs = Mutex::new(Vec::new());
    let verdict = verify_mock(problem, 1, |_, queries, _| {
        runs.lock().unwrap().push(queries.iter().map(|&query| query.into()).collect());
        0.0
    });
    let Verified::Passed(tried) = verdict else { panic!("{problem}") };
    (tried, runs.into_inner().unwrap())
}

fn parse_points(deck: &str) -> Vec<u8> {
    deck.chars().map(|card| CARDS.find(card).unwrap().min(9) as u8 + 1).collect()
}

fn fits_standard_pack(deck: &str) -> bool {
    CARDS.chars().all(|rank| deck.matches(rank).count() <= 4)
}

#[test]
fn inputs_are_valid_and_match_the_reported_counts() {
    for &problem in Problem::ALL {
        let (tried, runs) = record_runs(problem);
        let end_marker = if problem == Problem::Blackjack { "JOKER\n" } else { "" };
        assert!(runs.iter().all(|run| {
            judge::validate(problem, (join_lines(run) + end_marker).as_bytes()).is_ok()
        }));
        let distinct: BTreeSet<_> = runs.iter().flatten().collect();
        assert_eq!((distinct.len(), runs.len()), (tried.listed + tried.random, tried.runs));
        assert!(distinct.iter().all(|query| query.len() <= 52));
    }
}

#[test]
fn first_mahjong_hands_cover_every_class() {
    let runs = record_runs(Problem::Mahjong).1;
    let classes: BTreeSet<_> =
        runs[..735].iter().map(|run| oracle::mahjong::classify_hand(&run[0])).collect();
    assert_eq!(classes.len(), 735);
}

/// The blackjack mutants that answer every covering deck correctly.
fn list_surviving_mutants() -> Vec<blackjack_mutants::Mutant> {
    let text = run_prejudge("generate blackjack --all", "").expect_success();
    let mut decks = Vec::new();
    for deck in text.lines().filter(|&line| line != "JOKER") {
        let expected = oracle::blackjack::solve_deck(deck, CORRECT_RULE) == Some("Yes");
        assert_eq!(blackjack_mutants::can_win(&parse_points(deck), None), expected, "{deck}");
        decks.push((parse_points(deck), expected));
    }
    decks.sort_by_key(|(deck, _)| std::cmp::Reverse(deck.len()));
    let mut mutants = blackjack_mutants::list_all();
    mutants.retain(|&mutant| {
        let is_long_enough = |deck: &[u8]| deck.len() >= usize::from(mutant.state.card_count) + 2;
        let kills_mutant = |(deck, expected): &(Vec<u8>, bool)| {
            is_long_enough(deck) && blackjack_mutants::can_win(deck, Some(mutant)) != *expected
        };
        // Similar mutants are killed by the same decks, so a deck that kills one moves to the
        // front.
        decks.iter().position(kills_mutant).map(|index| decks[..=index].rotate_right(1)).is_none()
    });
    mutants
}

#[test]
fn covering_decks_kill_every_killable_mutant() {
    assert_eq!((list_surviving_mutants().len(), blackjack_mutants::list_all().len()), (149, 3115));
}

#[test]
#[ignore = "an exhaustive search; CI runs it"]
fn no_deck_kills_a_surviving_mutant() {
    for mutant in list_surviving_mutants() {
        assert_eq!(blackjack_mutants::find_killing_deck(mutant, false), None, "{mutant:?}");
    }
}

#[test]
fn counterexample_fits_a_standard_pack_when_possible() {
    type Trigger = fn(&str) -> bool;
    let cases: [(Trigger, bool); 4] = [
        (|deck| deck.len() >= 52, true),
        (|deck| parse_points(deck)[..4] == [10; 4] && parse_points(deck).get(4) == Some(&10), true),
        (|deck| deck.starts_with("AAAA"), true),
        (|deck| deck.starts_with("AAAAA"), false),
    ];
    for (is_wrong, should_fit) in cases {
        let result = expect_finding(Problem::Blackjack, |_, decks, answers| {
            for (_, answer) in decks.iter().zip(answers).filter(|(deck, _)| is_wrong(deck)) {
                *answer = if *answer == "No" { "Yes" } else { "No" };
            }
            0.0
        });
        assert_eq!(
            (fits_standard_pack(&result.query), result.oddity.is_none()),
            (should_fit, should_fit),
            "{result:?}"
        );
    }
}
