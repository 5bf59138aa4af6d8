//! Help, usage errors and the generated manual.

use crate::support::{Run, assert_contains, make_prejudge_command, run_prejudge};

const COMMANDS: &str = "pentomino mahjong blackjack explain table verify generate validate check solution package completions man";

#[test]
fn every_help_page_has_an_example() {
    assert_contains(&run_prejudge("--help", "").expect_success(), "Examples:");
    for name in COMMANDS.split(' ') {
        let help = run_prejudge(&format!("{name} --help"), "").expect_success();
        assert_contains(help.split_once("\nExample").unwrap().1, &format!("prejudge {name}"));
    }
}

#[test]
fn man_page_and_completions_list_every_command() {
    for arguments in ["man", "completions bash", "completions zsh", "completions fish"] {
        let text = run_prejudge(arguments, "").expect_success();
        for keyword in COMMANDS.split(' ').chain(["timeout", "protocol"]) {
            assert_contains(&text, keyword);
        }
    }
}

#[test]
fn query_passed_as_file_names_suggests_explain() {
    let run = run_prejudge("pentomino PU VZ", "");
    assert_eq!(run.exit_code, 2);
    assert_contains(&run.stderr, "run: prejudge explain pentomino PU VZ\n");
}

#[test]
fn explain_detects_the_problem() {
    for (problem, query) in
        [("mahjong", "4s 6s 9p"), ("pentomino", "pu vz"), ("blackjack", "tqjaaak")]
    {
        let expected = run_prejudge(&format!("explain {problem} {query}"), "").expect_success();
        assert_eq!(run_prejudge(&format!("explain {query}"), "").expect_success(), expected);
        assert_eq!(run_prejudge("explain", query).expect_success(), expected);
    }
    assert_contains(
        &run_prejudge("explain majong 4s 6s 9p", "").stderr,
        "similar value exists: 'mahjong'",
    );
}

#[test]
fn missing_file_name_is_escaped() {
    let run = Run::execute_command(make_prejudge_command("mahjong").arg("no\x1b[2Jfile"));
    assert_eq!(run.exit_code, 2);
    assert_contains(&run.stderr, "prejudge: no\\u{1b}[2Jfile: cannot open: ");
}

#[test]
fn usage_error_exits_with_code_2() {
    let invalid_arguments = [
        "table blackjack",
        "explain chess",
        "generate mahjong --count 0",
        "generate mahjong --all --count 3",
        "verify mahjong",
        "verify mahjong a.c -- true",
        "verify mahjong --memory 0 -- true",
        "verify mahjong --timeout 0 -- true",
        "verify mahjong --timeout nan -- true",
        "verify mahjong --jobs 0 -- true",
    ];
    for arguments in invalid_arguments {
        let run = run_prejudge(arguments, "");
        assert_eq!((run.exit_code, run.stdout.as_str()), (2, ""), "{arguments}");
        assert_contains(&run.stderr, "error: ");
    }
}
