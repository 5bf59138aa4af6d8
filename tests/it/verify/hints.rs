//! The hints that `verify` gives for common mistakes.

use super::{parse_failure, verify_script};
use crate::support::assert_contains;

#[test]
fn each_answer_must_be_on_its_own_line() {
    let cases = [
        ("tr '\\n' ' '", "' on one line"),
        ("tr -d '\\n'", "' on one line"),
        ("tr '\\n' '\\r'", "' on one line"),
        ("sed G", "a blank line"),
    ];
    for problem in ["pentomino", "blackjack"] {
        for (filter, expected) in cases {
            let run = verify_script(&format!("{problem} --quick"), &format!("$0 | {filter}"));
            assert_eq!(parse_failure(&run).0, "Wrong line breaks");
            assert!(
                run.stdout.contains(expected) && !run.stdout.contains("state leaks"),
                "{}",
                run.stdout
            );
        }
        for accepted_script in ["$0 | sed 's/.*/ &\t\r/'; echo; echo ' '", "printf %s \"$($0)\""] {
            verify_script(&format!("{problem} --quick"), accepted_script).expect_success();
        }
    }
    verify_script("mahjong --quick", "echo; exec $0").expect_success();
}

#[test]
fn hint_is_given_only_when_it_matches_the_cause() {
    let [end_marker_hint, exit_code_hint, flush_hint] =
        ["takes JOKER for", "answers are right", "missing flush"];
    let cases = [
        ("sed s/JOKER/TTT9/ | $0", Some(end_marker_hint)),
        (
            "$0; if grep -q JOKER /dev/stdin; then echo 'no card O' >&2; exit 1; fi",
            Some(end_marker_hint),
        ),
        ("$0 | sed '$p'", None),
        ("$0; exit 3", Some(exit_code_hint)),
        ("$0; echo EOFError >&2; exit 1", Some(exit_code_hint)),
        ("cat > /dev/null; exit 3", None),
        ("cat > /dev/null", Some(flush_hint)),
        ("true", None),
        ("$0 | sed '2s/^/-- /'", None),
    ];
    for (script, expected_hint) in cases {
        let run = verify_script("blackjack --quick", script);
        let actual_hints = [end_marker_hint, exit_code_hint, flush_hint, "state leaks"]
            .into_iter()
            .filter(|&hint| run.stdout.contains(hint));
        assert!(run.exit_code == 1 && actual_hints.eq(expected_hint), "{script}: {}", run.stdout);
    }
}

#[test]
fn unexpected_output_is_escaped_and_truncated() {
    let long_output = "€".repeat(11);
    let cases = [
        ("Да", "'Да', which is no answer\n".into()),
        ("Y\u{435}s", "'\u{435}' is U+0435".into()),
        ("\\377\\033\u{202E}", "'\\xff\\x1b\\u{202e}'".into()),
        (&long_output, format!("'{}...'", "€".repeat(10))),
    ];
    for (output, expected) in cases {
        assert_contains(
            &verify_script("blackjack", &format!("printf '{output}'")).stdout,
            &expected,
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn file_size_limit_is_not_reported_as_excess_output() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let script = format!("exec env --default-signal truncate -s 2G {:?}", file.path());
    assert_contains(
        &verify_script("mahjong", &script).stdout,
        "a file of its own that reached 1 GiB",
    );
}
