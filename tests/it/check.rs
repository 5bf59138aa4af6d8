//! Tests of `prejudge check`.

use std::fs;

use tempfile::TempDir;

use crate::support::{
    Run, assert_contains, join_lines, list_queries, run_prejudge, run_prejudge_in,
};

const SAMPLE_INPUT: &str = "PU VZ\nWF II\n";
const SAMPLE_ANSWERS: &str = "YES\nNO\n";

/// Runs `check` in a directory with the files `in`, `out` and `ans`. `output` is also its standard
/// input.
fn run_check(arguments: &str, [input, output, answers]: [&str; 3]) -> (Run, TempDir) {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in [("in", input), ("out", output), ("ans", answers)] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    (run_prejudge_in(directory.path(), &format!("check pentomino {arguments}"), output), directory)
}

#[test]
fn testlib_protocol_reports_each_verdict() {
    let long_token = "Y".repeat(100_000);
    let cases = [
        (SAMPLE_ANSWERS, 0, "ok 2 answers"),
        ("\u{FEFF}YES\r\n\r\n  NO", 0, "ok 2 answers"),
        ("YES YES", 1, "wrong answer query 2 (WF II): expected 'NO', found 'YES'"),
        (
            "yes no",
            1,
            "wrong answer query 1 (PU VZ): expected 'YES', found 'yes'; letter case matters",
        ),
        ("YES\nNOPE", 2, "wrong output format query 2 (WF II): expected 'NO', found 'NOPE'"),
        (
            "YES\n",
            2,
            "wrong output format query 2 (WF II): expected 'NO', found the end of the output",
        ),
        (
            "YES NO NO",
            2,
            "wrong output format after query 2: expected the end of the output, found 'NO'",
        ),
        (
            "\x1b[1mYES",
            2,
            "wrong output format query 1 (PU VZ): expected 'YES', found '\\x1b[1mYES'",
        ),
        (
            &long_token,
            2,
            &format!(
                "wrong output format query 1 (PU VZ): expected 'YES', found '{}...'",
                &long_token[..32]
            ),
        ),
    ];
    for (output, exit_code, message) in cases {
        let (run, _) = run_check(
            "--testset tests --group 1 in out ans",
            [SAMPLE_INPUT, output, SAMPLE_ANSWERS],
        );
        assert_eq!(run, Run { exit_code, stdout: String::new(), stderr: format!("{message}\n") });
    }
    for (arguments, output, exit_code) in [
        ("in missing ans", "", 2),
        ("in --group 1 out ans --testset tests", SAMPLE_ANSWERS, 0),
        ("in out ans report --group 1 -appes", SAMPLE_ANSWERS, 0),
        ("in out ans", "YES\x0CNO", 2),
        ("in out ans", "YES\x0BNO", 2),
    ] {
        assert_eq!(
            run_check(arguments, [SAMPLE_INPUT, output, SAMPLE_ANSWERS]).0.exit_code,
            exit_code,
            "{arguments} {output:?}"
        );
    }
}

#[test]
fn jury_errors_take_precedence_over_contestant_errors() {
    let cases = [
        (
            "in out ans",
            [SAMPLE_INPUT, "NO", "YES\nYES\n"],
            "the answer file is wrong: query 2 (WF II)",
        ),
        ("in out ans", [SAMPLE_INPUT, "NO", "YES\n"], "the answer file is wrong: query 2"),
        (
            "in out ans",
            [SAMPLE_INPUT, "NO", "YES\nNO\nNO\n"],
            "the answer file is wrong: after query 2",
        ),
        ("in out ans", ["PU VZ\nWF\n", "NO", SAMPLE_ANSWERS], "input file: line 2, column 3"),
        ("in missing ans", [SAMPLE_INPUT, "", "YES\nYES\n"], "the answer file is wrong"),
        ("in missing ans", ["PU\n", "", SAMPLE_ANSWERS], "input file: line 1"),
        ("in out missing", [SAMPLE_INPUT, SAMPLE_ANSWERS, SAMPLE_ANSWERS], "missing: cannot open"),
        ("in out", [SAMPLE_INPUT, SAMPLE_ANSWERS, SAMPLE_ANSWERS], "expected the arguments"),
        (
            "--protocol other in out ans",
            [SAMPLE_INPUT, SAMPLE_ANSWERS, SAMPLE_ANSWERS],
            "error: invalid value",
        ),
        (
            "--protocol kattis in ans .",
            [SAMPLE_INPUT, "YES YES", "YES YES"],
            "the answer file is wrong",
        ),
        (
            "--protocol kattis in ans missing",
            [SAMPLE_INPUT, SAMPLE_ANSWERS, SAMPLE_ANSWERS],
            "missing",
        ),
    ];
    for (arguments, files, reason) in cases {
        let (run, _) = run_check(arguments, files);
        assert_eq!(run.exit_code, 3, "{reason}");
        assert!(run.stderr.starts_with(&format!("FAIL {reason}")), "{}", run.stderr);
    }
}

#[test]
fn testlib_report_file_is_plain_text_or_xml() {
    let read_report = |arguments| {
        let (run, directory) = run_check(arguments, [SAMPLE_INPUT, "<&>", SAMPLE_ANSWERS]);
        assert_eq!(run.exit_code, 2);
        fs::read_to_string(directory.path().join("report")).unwrap()
    };
    assert_eq!(read_report("in out ans report"), "query 1 (PU VZ): expected 'YES', found '<&>'");
    assert_contains(
        &read_report("in out ans report -appes"),
        "<result outcome = \"presentation-error\">query 1 (PU VZ): expected 'YES', \
         found '&#60;&#38;&#62;'</result>",
    );
}

#[test]
fn kattis_protocol_reports_each_verdict() {
    let cases = [
        ("", "yes no", 42, "2 right answers"),
        ("case_sensitive", SAMPLE_ANSWERS, 42, "2 right answers"),
        ("space_change_sensitive case_sensitive", "yes no", 43, "letter case matters"),
        ("", "yes\x0Bno\x0C", 42, "2 right answers"),
        ("space_change_sensitive", "yes\nno\n", 42, "2 right answers"),
        ("space_change_sensitive", "YES NO\n", 43, "line 1: the blanks are not"),
        ("space_change_sensitive", "YES\nNO", 43, "line 2: the blanks are not"),
        ("space_change_sensitive", "YES\nNO\n\n\n", 43, "line 3: the blanks are not"),
        ("", "yes yes", 43, "query 2 (WF II): expected 'NO', found 'yes'"),
        ("", "", 43, "found the end of the output"),
    ];
    for (flags, output, exit_code, reason) in cases {
        let (run, directory) = run_check(
            &format!("--protocol kattis in ans . {flags}"),
            [SAMPLE_INPUT, output, SAMPLE_ANSWERS],
        );
        assert_eq!(run.exit_code, exit_code, "{output}");
        assert_contains(
            &fs::read_to_string(directory.path().join("judgemessage.txt")).unwrap(),
            reason,
        );
    }
}

#[test]
fn wrong_answer_in_a_large_file_reports_its_query_number() {
    let queries = list_queries("pentomino");
    let input = queries.join("\n\n");
    let answers = run_prejudge("", &input).expect_success();
    for (index, line_end) in [(0, "\n"), (585, "\r\n"), (9999, "\n"), (20_735, " ")] {
        let mut output: Vec<&str> = answers.lines().collect();
        output[index] = if output[index] == "NO" { "YES" } else { "NO" };
        let (run, _) = run_check(
            "in out ans",
            [&input, &join_lines(output).replace('\n', line_end), &answers],
        );
        assert_contains(
            &run.stderr,
            &format!("wrong answer query {} ({})", index + 1, queries[index]),
        );
    }
}
