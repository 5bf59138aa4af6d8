//! Tests of `prejudge generate`.

use std::{collections::BTreeSet, fs};

use crate::{
    oracle::{
        self, CORRECT_RULE,
        blackjack::{CARDS, compute_total, is_complete, play_games, solve_deck},
    },
    support::{PROBLEMS, assert_contains, list_queries, run_prejudge, run_prejudge_in},
};

fn generate_queries(arguments: &str) -> Vec<String> {
    let text = run_prejudge(&format!("generate {arguments}"), "").expect_success();
    text.lines().filter(|&line| line != "JOKER").map(String::from).collect()
}

#[test]
fn all_flag_lists_every_query_of_a_finite_problem() {
    for problem in ["pentomino", "mahjong"] {
        assert!(
            generate_queries(&format!("{problem} --all")) == list_queries(problem),
            "{problem}"
        );
    }
}

#[test]
fn seed_determines_the_random_queries() {
    for problem in PROBLEMS {
        let generate_from_seed =
            |seed| generate_queries(&format!("{problem} --count 500 --seed {seed}"));
        assert_eq!(generate_from_seed(7), generate_from_seed(7));
        assert_ne!(generate_from_seed(7), generate_from_seed(8));
        assert_eq!(generate_from_seed(7).len(), 500);
        assert!(BTreeSet::from_iter(generate_from_seed(7)).len() > 450);
    }
}

#[test]
fn default_output_is_valid() {
    for problem in PROBLEMS {
        let input = run_prejudge(&format!("generate {problem}"), "").expect_success();
        assert_eq!(run_prejudge(&format!("validate {problem}"), input).expect_success(), "");
    }
}

#[test]
fn output_directory_has_valid_inputs_and_correct_answers() {
    for (problem, flags, test_count) in [
        ("pentomino", "--count 2001", 3),
        ("mahjong", "--count 12", 12),
        ("blackjack", "--all", 13),
    ] {
        let directory = tempfile::tempdir().unwrap();
        assert_eq!(
            run_prejudge_in(directory.path(), &format!("generate {problem} {flags} --dir a/b"), "")
                .exit_code,
            0
        );
        assert_eq!(fs::read_dir(directory.path().join("a/b")).unwrap().count(), 2 * test_count);

        let mut written_queries = Vec::new();
        for number in 1..=test_count {
            let read_test_file = |extension| {
                fs::read_to_string(directory.path().join(format!("a/b/{number:03}.{extension}")))
                    .unwrap()
            };
            let input = read_test_file("in");
            assert_eq!(run_prejudge(&format!("validate {problem}"), &input).expect_success(), "");
            let queries = input.lines().filter(|&line| line != "JOKER");
            assert!(read_test_file("ans").lines().eq(
                queries.clone().map(|query| oracle::solve_query(problem, query, CORRECT_RULE))
            ));
            written_queries.extend(queries.map(String::from));
        }
        assert!(written_queries == generate_queries(&format!("{problem} {flags}")));
    }
}

#[test]
fn existing_file_is_not_overwritten() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("002.ans"), "mine").unwrap();
    let run = run_prejudge_in(directory.path(), "generate mahjong --count 3 --dir .", "");
    assert_eq!(run.exit_code, 2);
    assert_contains(&run.stderr, "002.ans exists");
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(directory.path().join("002.ans")).unwrap(), "mine");
}

#[test]
fn excessive_file_count_is_rejected_before_any_write() {
    let directory = tempfile::tempdir().unwrap();
    let run = run_prejudge_in(directory.path(), "generate mahjong --count 100001 --dir data", "");
    assert_eq!((run.exit_code, fs::read_dir(directory.path()).unwrap().count()), (2, 0));
    assert_contains(&run.stderr, "at most 100,000 tests");
}

#[test]
fn covering_decks_reach_every_edge_case() {
    let (mut player_transitions, mut dealer_transitions) = (BTreeSet::new(), BTreeSet::new());
    let (mut min_winning_hits, mut deciding_positions, mut final_totals) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for deck in generate_queries("blackjack --all") {
        assert!(is_complete(&deck) && deck.len() <= 52, "{deck}");
        let (games, expected) = (play_games(&deck, CORRECT_RULE), solve_deck(&deck, CORRECT_RULE));
        min_winning_hits.extend(games.iter().position(|game| game.win == Some(true)));
        let win_count = games.iter().filter(|game| game.win == Some(true)).count();

        for (hits, game) in games.iter().enumerate() {
            let get_card = |index: usize| deck.chars().nth(index);
            let [player, dealer] =
                [&game.player, &game.dealer].map(|hand| compute_total(hand, CORRECT_RULE));
            if player.0 > 21 {
                continue;
            }
            player_transitions.extend(get_card(4 + hits).map(|next_card| (player, next_card)));
            for card_count in 2..=game.dealer.len() {
                dealer_transitions.extend(get_card(2 + hits + card_count).map(|next_card| {
                    (compute_total(&game.dealer[..card_count], CORRECT_RULE), next_card)
                }));
            }
            // Records a tie that is the deck's only win, or a loss in a deck with no win.
            if win_count == usize::from(player.0 == dealer.0) {
                final_totals.insert((player.0, dealer.0));
            }
        }
        for position in 1..=games[0].dealer.len() {
            let index = if position <= 2 { 2 * position - 1 } else { position + 1 };
            let solve_with_card = |card| {
                solve_deck(
                    &format!("{}{card}{}TTTT", &deck[..index], &deck[index + 1..]),
                    CORRECT_RULE,
                )
            };
            if !deciding_positions.contains(&position)
                && CARDS.chars().any(|card| solve_with_card(card) != expected)
            {
                deciding_positions.insert(position);
            }
        }
    }

    let totals = (4..=21).map(|hard| (hard, false)).chain((12..=21).map(|soft| (soft, true)));
    for transition in totals.flat_map(|total| CARDS.chars().map(move |card| (total, card))) {
        assert!(
            player_transitions.contains(&transition) && dealer_transitions.contains(&transition),
            "{transition:?}"
        );
    }
    assert_eq!(min_winning_hits, (0..=18).collect());
    assert_eq!(deciding_positions, (1..=12).collect());
    assert!((17..=21).all(|value| final_totals.contains(&(value, value))
        && final_totals.contains(&(value - 1, value))));
}
