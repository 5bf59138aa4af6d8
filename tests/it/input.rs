//! Which input formats and encodings are accepted, and how invalid input is reported.

use std::fs;

use prejudge::MAX_LINE;

use crate::support::{
    Run, assert_contains, encode_utf16, run_prejudge, run_prejudge_in, run_with_timeout,
};

#[test]
fn every_notation_parses_to_the_same_query() {
    let cases: [(&str, &str, &[&str]); 3] = [
        (
            "pentomino",
            "PU VZ",
            &["pu vZ", " PU \t VZ ", "PU,VZ", "PU;VZ;", "P+U V+Z", "P + U, V + Z"],
        ),
        (
            "mahjong",
            "2p 3p 9m",
            &["2P 3p 9M", "2p;3p;9m", "[2p, 3p, 9m]", "23p9m", "2p3p9m", "23p\t9m"],
        ),
        ("blackjack", "Q649T", &["q649t", "Q, 6, 4, 9, 10", "Q64910", "Q\t6\t4\t9\tT", " Q649T,,"]),
    ];
    for (problem, canonical, variants) in cases {
        let arguments = format!("explain {problem} --format json");
        for variant in variants {
            assert_eq!(
                run_prejudge(&arguments, variant).expect_success(),
                run_prejudge(&arguments, canonical).expect_success()
            );
            // Repeats the line often enough to reach the fast path.
            let filter_repeated =
                |line| run_prejudge("", format!("{line}\n").repeat(2000)).expect_success();
            assert!(filter_repeated(*variant) == filter_repeated(canonical), "{variant}");
        }
    }
}

#[test]
fn encoding_and_line_ends_do_not_change_the_answers() {
    let files: [Vec<u8>; 8] = [
        "PU VZ\r\nWF II\r\n".into(),
        "PU VZ\r\nWF II\n".into(),
        "PU VZ\nWF II".into(),
        "\n \nPU VZ\n\r\n,,\nWF II\n\n".into(),
        "\u{FEFF}PU VZ\nWF II\n".into(),
        "PU VZ\nWF II\r".into(),
        encode_utf16("PU VZ\r\nWF II\r\n", u16::to_le_bytes),
        encode_utf16("PU VZ\nWF II", u16::to_be_bytes),
    ];
    for file in &files {
        for arguments in ["", "pentomino"] {
            assert_eq!(run_prejudge(arguments, file).expect_success(), "YES\nNO\n", "{file:?}");
        }
    }
}

#[test]
fn input_without_queries_is_accepted() {
    for (arguments, file) in [("", ""), ("mahjong", ""), ("", "\u{FEFF}\r\n \n"), ("", "JOKER\n")] {
        assert_eq!(run_prejudge(arguments, file).expect_success(), "");
    }
}

#[test]
fn input_after_joker_is_ignored() {
    assert_eq!(run_prejudge("blackjack", b"TTT9\n joker \n\xFF\nTT9T\n").expect_success(), "Yes\n");
}

#[test]
fn parse_error_is_reported_after_the_earlier_answers() {
    let message = "prejudge: standard input: line 3, column 5: found 'Q', \
               expected a piece (F I L N P T U V W X Y Z)\n";
    let expected = Run { exit_code: 2, stdout: "YES\n".into(), stderr: message.into() };
    assert_eq!(run_prejudge("pentomino", "PU VZ\n\nPU VQ\nWF II\n"), expected);
}

#[test]
fn parse_error_reports_its_column_and_cause() {
    let cases: [(&str, &[u8], usize, &str); 23] = [
        ("pentomino", b"Flower Pots\nPU VZ", 3, "title"),
        ("mahjong", b"sep=;\n1m;2m;3m", 1, "header"),
        ("", b"Sample input\nPU VZ", 1, "title"),
        ("mahjong", b"3\n1m 2m 3m", 2, "count of test cases"),
        ("", b"12\nPU VZ", 3, "count of test cases"),
        ("pentomino", b"PU V", 5, "too few pieces"),
        ("pentomino", b"PU VZ II", 7, "too many pieces"),
        ("pentomino", b"PUVZ", 3, "a space after the yellow pair"),
        ("mahjong", b"1m 2m", 6, "too few tiles"),
        ("mahjong", b"1234m", 4, "too many tiles"),
        ("mahjong", b"1m 2m 1z", 8, "honour tiles"),
        ("mahjong", b"4m 0m 6m", 4, "red fives"),
        ("mahjong", b"\"1m 2m 3m\"", 1, "quotes"),
        ("blackjack", b"T2T", 4, "at least four"),
        ("blackjack", b"T2T23", 6, "the dealer runs out"),
        ("blackjack", b"TTT9 TT9T", 5, "one deck"),
        ("blackjack", b"TT TT", 3, "a pentomino query"),
        ("pentomino", b"1m 2m 3m", 1, "a mahjong query"),
        ("blackjack", "Q649\u{422}".as_bytes(), 5, "'\u{422}' (U+0422)"),
        ("pentomino", b"PU VZ\rWF II\r", 6, "lone CR"),
        ("pentomino", b"PU \x1b[2J", 4, "'\\u{1b}' (U+001B)"),
        ("pentomino", b"PU \xD2Z", 4, "0xD2, which is not UTF-8"),
        ("pentomino", b"P\0U\0 \0V\0Z\0", 2, "UTF-16"),
    ];
    for (arguments, input, column, cause) in cases {
        let run = run_prejudge(arguments, input);
        assert_eq!((run.exit_code, run.stdout.as_str()), (2, ""), "{cause}");
        assert_contains(&run.stderr, &format!("line 1, column {column}: found "));
        assert_contains(&run.stderr, cause);
        assert!(!run.stderr.trim_end().contains(char::is_control));
        if !arguments.is_empty() {
            assert_eq!(run_prejudge(&format!("explain {arguments}"), input), run);
        }
    }
}

#[test]
fn line_length_is_limited_to_one_mebibyte() {
    let deck = "T".repeat(MAX_LINE);
    assert_eq!(run_prejudge("", format!("{deck}\r\n{deck}")).expect_success(), "Yes\nYes\n");

    let run = run_prejudge("", format!("TTT9\n{deck}T\n"));
    assert_eq!((run.exit_code, run.stdout.as_str()), (2, "Yes\n"));
    assert_contains(&run.stderr, "line 2, column 1048577: found a line longer than 1 MiB");

    let unbounded_result =
        run_with_timeout(|| prejudge::filter(None, std::io::repeat(b'T'), std::io::sink()));
    assert_contains(&unbounded_result.unwrap_err().to_string(), "longer than 1 MiB");
}

#[test]
fn problem_is_detected_per_file_and_errors_name_the_file() {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in [("a", "TT TT\n"), ("b", "TTTT\nJOKER\n"), ("c", "111m\n11m\n")] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let run = run_prejudge_in(directory.path(), "a - b c a", "WF II");
    assert_eq!((run.exit_code, run.stdout.as_str()), (2, "YES\nNO\nYes\n0\n"));
    assert_contains(&run.stderr, "prejudge: c: line 2, column 4");
}
