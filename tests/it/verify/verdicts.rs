//! The verdicts and reports for a solution that is given as a command.

use std::fs;

use super::{compile_quirks, parse_failure, verify_oracle, verify_script};
use crate::{
    oracle::{self, CORRECT_RULE, MUTANT_RULES},
    support::{Run, assert_contains, make_prejudge_command, run_prejudge},
};

#[test]
fn correct_solution_passes() {
    let verify_correct =
        |problem| verify_oracle(problem, "--seed 5", &[CORRECT_RULE]).expect_success();
    assert_contains(&verify_correct("pentomino"), "every one of the 20,736 pentomino queries");
    let blackjack_report = verify_correct("blackjack");
    assert_contains(&blackjack_report, "covering decks and 20,000 random decks from seed 5");
    assert_contains(&blackjack_report, "none had over 52 cards");
}

#[test]
fn each_rule_mutant_fails_on_one_short_query() {
    for (problem, mutant_rule) in MUTANT_RULES.iter().flat_map(|(problem, rules)| {
        rules.split(' ').map(move |mutant_rule| (*problem, mutant_rule))
    }) {
        let run = verify_oracle(problem, "", &[mutant_rule]);
        let (title, input) = parse_failure(&run);
        assert_eq!(title, "Wrong answer", "{mutant_rule}");
        assert_eq!(
            run_prejudge(&format!("validate {problem}"), format!("{input}\n")).expect_success(),
            ""
        );

        let query = input.trim_suffix("\nJOKER");
        assert!(query.len() <= 8, "{mutant_rule}: {query}");
        let [expected, actual] =
            [CORRECT_RULE, mutant_rule].map(|rule| oracle::solve_query(problem, query, rule));
        assert_ne!(expected, actual);
        assert_contains(&run.stdout, &format!("expected  '{expected}'\nfound     '{actual}'\n"));
        assert!(
            run.stdout.ends_with(
                &run_prejudge(&format!("explain {problem} {query}"), "").expect_success()
            )
        );
    }
}

#[test]
fn each_failure_mode_is_classified_and_attributed_to_its_query() {
    let cases = [
        ("crashes", "Crash", "exit status: 7"),
        ("floods", "Endless output", "over 1 MiB"),
        ("skips", "Missing output", "the end of the output"),
        ("repeats", "Extra output", "' after the last answer"),
    ];
    let covering_decks = run_prejudge("generate blackjack --all", "").expect_success();
    let deck = covering_decks.lines().nth(3000).unwrap();
    for (failure_mode, title, expected_text) in cases {
        let run = verify_oracle("blackjack", "", &[failure_mode, deck]);
        assert_eq!(parse_failure(&run), (title, &*format!("{deck}\nJOKER")));
        assert_contains(run.stdout.split_once("\nfound     ").unwrap().1, expected_text);
    }
    assert_eq!(parse_failure(&verify_oracle("blackjack", "", &["shouts"])).0, "Wrong letter case");
    let prompting_run = verify_oracle("mahjong", "", &["prompts"]);
    assert_eq!(parse_failure(&prompting_run).0, "Unexpected output");
    assert!(prompting_run.stdout.ends_with("Every other input tried fails in the same way.\n"));
}

#[test]
fn stderr_is_escaped_and_truncated_in_the_middle() {
    let run = verify_oracle("mahjong", "", &["crashes", "1m 1m 1m"]);
    assert_eq!(parse_failure(&run), ("Crash", "1m 1m 1m"));
    assert_contains(&run.stdout, "  | starting\n  | noise\n");
    assert_contains(&run.stdout, "  | noise\n  | \\u{1b}[31mgave up on 1m 1m 1m\n");
    assert!(run.stdout.lines().count() <= 24);
    assert_contains(&verify_script("mahjong", "kill -SEGV $$").stdout, "SIGSEGV");

    let mutant_run = verify_script("mahjong", "read hand; printf '%0999d' 7 >&2; echo 0");
    assert_eq!(parse_failure(&mutant_run).0, "Wrong answer");
    assert_contains(&mutant_run.stdout, "00...00");
    assert!(mutant_run.stdout.len() < 1000);
}

#[test]
fn stderr_of_a_passing_solution_is_shown_once() {
    let report = verify_script("pentomino", "echo careful >&2; exec $0").expect_success();
    assert!(report.starts_with("Passed") && report.matches("  | careful").count() == 1);
}

#[cfg(target_os = "linux")]
#[test]
fn sanitizer_report_is_quoted() {
    let program = compile_quirks(&["-DOVERRUNS", "-fsanitize=address"]);
    let run = Run::execute_command(make_prejudge_command("verify mahjong --").arg(&program));
    assert_contains(&run.stdout, "ERROR: AddressSanitizer: heap-buffer-overflow");
    assert!(run.stdout.starts_with("Crash") && run.stdout.lines().count() <= 24, "{}", run.stdout);
}

#[test]
fn unconditional_failure_is_not_attributed_to_a_query() {
    for (script, title) in
        [("sh nope.sh", "Crash"), ("read line; exit 3", "Crash"), ("true", "Missing output")]
    {
        let run = verify_script("blackjack", script);
        assert_eq!(run.exit_code, 1);
        assert!(run.stdout.starts_with(&format!("{title} on every input tried")), "{}", run.stdout);
        assert!(!run.stdout.contains("JOKER") && !run.stdout.contains("hits"), "{}", run.stdout);
    }
    assert_contains(&verify_script("mahjong", "sh nope.sh").stdout, "nope.sh");
}

#[test]
fn unread_input_hint_requires_that_stdin_was_never_read() {
    let verify_quirks = |flags| {
        Run::execute_command(
            make_prejudge_command("verify mahjong --").arg(compile_quirks(flags).as_os_str()),
        )
        .stdout
    };
    let unread_report = verify_quirks(&["-DGUARDED"]);
    for expected in ["never read", "freopen", "input.txt", "-DONLINE_JUDGE"] {
        assert_contains(&unread_report, expected);
    }

    let reopening_report = verify_script("mahjong", "cat /dev/stdin > /dev/null; echo 0").stdout;
    for report in
        [verify_quirks(&["-DSLIPS"]), verify_quirks(&["-DSLIPS", "-DMAPS"]), reopening_report]
    {
        assert!(report.starts_with("Wrong answer") && !report.contains("never read"), "{report}");
    }
}

#[test]
fn state_leak_is_shrunk_to_the_lines_that_reproduce_it() {
    let run = verify_oracle("pentomino", "", &["leaks", "FL NW"]);
    let (title, input) = parse_failure(&run);
    assert_eq!(
        (title, input.lines().next(), input.lines().count()),
        ("Wrong answer", Some("FL NW"), 2)
    );
    assert_contains(&run.stdout, "at        line 2");
    assert_contains(&run.stdout, "state leaks");
}

#[test]
fn long_counterexample_is_written_to_a_file() {
    let run = verify_script("pentomino", "head -n 300 | $0");
    assert!(run.stdout.starts_with("Missing output on an input of 301 queries"), "{}", run.stdout);
    assert_contains(&run.stdout, "stops reading too soon");
    assert!(run.stdout.lines().count() <= 24);
    let path = run.stdout.lines().nth(2).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 301);
    fs::remove_file(path).unwrap();
}

#[test]
fn slow_solution_gets_a_sufficient_suggested_timeout() {
    let run = verify_script("blackjack --timeout 0.05", "sleep 0.06; exec $0");
    assert_eq!(run.exit_code, 1);
    assert_contains(&run.stdout, "slow rather than stuck");
    let timeout: f64 = run.stdout.rsplit_once("--timeout ").unwrap().1.trim().parse().unwrap();
    assert!(timeout > 0.06, "{timeout}");
}

#[test]
fn counterexample_with_five_cards_of_a_rank_gets_a_note() {
    let run = verify_script("blackjack", "sed 's/^AAAAA.*/TT9T/' | $0");
    assert!(parse_failure(&run).1.starts_with("AAAAA"));
    assert_contains(&run.stdout, "five or more cards of one rank");
}

#[test]
fn stalled_run_is_retried_and_reported() {
    let directory = tempfile::tempdir().unwrap();
    let script = format!("mkdir {}/once 2>&- && sleep 100; exec $0", directory.path().display());
    let report = verify_script("pentomino --jobs 1 --timeout 20", &script).expect_success();
    assert_contains(&report, "1 run timed out but passed on a second try");
}

#[test]
fn command_that_cannot_start_is_an_error_and_not_a_verdict() {
    let run = Run::execute_command(make_prejudge_command("verify mahjong --").arg("echo 1"));
    assert_eq!((run.exit_code, run.stdout.as_str()), (2, ""));
    assert_contains(&run.stderr, "echo 1: cannot start");
}
