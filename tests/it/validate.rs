//! The messages and exit codes of `prejudge validate`. The property tests cover which files it
//! accepts.
#![cfg(not(windows))]

use crate::{
    oracle::blackjack::is_complete,
    support::{Run, assert_contains, run_prejudge},
};

#[test]
fn valid_files_pass_in_both_protocols() {
    let files = [
        ("pentomino", "PU VZ\nII II\n"),
        ("mahjong", "3p 9m 2p\n"),
        ("blackjack", "Q649T\nT34K35\nJOKER\n"),
    ];
    for (problem, file) in files {
        for (flags, exit_code) in [
            ("", 0),
            ("--testset tests --group 2", 0),
            ("--protocol kattis", 42),
            (
                "--testOverviewLogFileName stderr --testMarkupFileName stderr --testCase 1 --testCaseFileName stderr",
                0,
            ),
        ] {
            let expected = Run { exit_code, stdout: String::new(), stderr: String::new() };
            assert_eq!(run_prejudge(&format!("validate {problem} {flags}"), file), expected);
        }
    }
}

#[test]
fn error_reports_its_line_and_column() {
    let cases = [
        ("pentomino", "", "1, column 1: found the end of the file, expected a query"),
        ("pentomino", "PU VZ", "1, column 6: found the end of the file, expected a line feed (LF)"),
        (
            "pentomino",
            "PU VZ\r\n",
            "1, column 6: found a carriage return (CR), expected a line feed",
        ),
        ("pentomino", "\u{FEFF}PU VZ\n", "1, column 1: found a byte-order mark"),
        ("pentomino", "PU  VZ\n", "1, column 4: found a space, expected 'V'"),
        ("pentomino", "PU VZ \n", "1, column 6: found a space"),
        ("pentomino", "PU VZ\n\n", "2, column 1: found a blank line"),
        ("mahjong", "123m\n", "1, column 2: found '2', expected 'm'"),
        ("mahjong", "1m 2m 3m\n1m 2m 3m\n", "2, column 1: found a second line"),
        ("blackjack", "JOKER\n", "1, column 1: found JOKER, expected a query"),
        ("blackjack", "Q649T\n", "2, column 1: found the end of the file, expected JOKER"),
        ("blackjack", "Q649T\njoker\n", "2, column 1: found 'j', expected 'J'"),
        ("blackjack", "Q649T\nJOKER\n\n", "3, column 1: found a line after JOKER"),
        ("blackjack", "Q64910\nJOKER\n", "1, column 5: found '1', expected 'T'"),
        ("blackjack", "TTT9\nJOKER\n", "1, column 5: found the end of the deck"),
    ];
    for (problem, file, location) in cases {
        for (protocol, exit_code, prefix) in [("testlib", 3, "FAIL line"), ("kattis", 43, "line")] {
            let run = run_prejudge(&format!("validate {problem} --protocol {protocol}"), file);
            assert_eq!(run.exit_code, exit_code, "{file:?}");
            assert!(run.stderr.starts_with(&format!("{prefix} {location}")), "{}", run.stderr);
        }
    }
}

/// The fast path accepts a long deck without playing it, so it needs the correct maximum game
/// length.
#[test]
fn deck_one_card_shorter_than_a_long_game_is_rejected() {
    // The player takes 19 aces. The dealer goes from 4 to a soft 16, to 12, and on to 16.
    let short_deck = format!("A2A2{}AA6AAAA", "A".repeat(19));
    assert!(!is_complete(&short_deck) && is_complete(&format!("{short_deck}A")));
    let make_input = |deck: &str| format!("{deck}\n{}JOKER\n", "Q649T\n".repeat(100));
    assert_eq!(
        run_prejudge("validate blackjack", make_input(&format!("{short_deck}A"))).exit_code,
        0
    );
    assert_contains(
        &run_prejudge("validate blackjack", make_input(&short_deck)).stderr,
        "found the end of the deck",
    );
}

#[test]
fn usage_error_is_a_jury_failure() {
    let cases = [
        ("--count 1", "unexpected argument"),
        ("001.in", "001.in: cannot open"),
        ("--protocol kattis tests/samples/pentomino.in", "write < FILE"),
    ];
    for (arguments, reason) in cases {
        let run = run_prejudge(&format!("validate pentomino {arguments}"), "PU VZ\n");
        assert!(run.exit_code == 3 && run.stderr.starts_with("FAIL "), "{run:?}");
        assert_contains(&run.stderr, reason);
    }
}

#[test]
fn file_argument_replaces_standard_input() {
    run_prejudge("validate pentomino tests/samples/pentomino.in", "oops").expect_success();
    run_prejudge("validate pentomino -", "PU VZ\n").expect_success();
    let run = run_prejudge("validate mahjong tests/samples/mahjong.in", "1m 2m 3m\n");
    assert_contains(&run.stderr, "FAIL line 2, column 1: found a second line");
}
