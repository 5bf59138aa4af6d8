//! Grading a class: which submissions get a row, what each row contains, and that no student's file
//! affects another's verdict.

use super::{
    harness::{Files, get_blackjack_source, get_report, verify_files, verify_first_file},
    projects::{
        C_HEADER, JAVA_HAND, JAVA_MAIN, PYTHON_MAIN, PYTHON_RULES, get_c_main, get_c_rules,
        make_tie_mutant,
    },
};
use crate::support::{Run, assert_contains, parse_json_lines, run_bash};

/// Each row as `student: solution: verdict`, and the standard error of `verify`.
fn grade_class(arguments: &str, files: Files) -> (Vec<String>, String) {
    let Run { stdout, stderr, .. } =
        verify_files(&format!("blackjack --quick --format json {arguments}"), files, &[]);
    let format_row = |row: &serde_json::Value| {
        ["student", "solution", "verdict"]
            .map(|field| row[field].as_str().unwrap().trim_prefix("./"))
            .join(": ")
    };
    (parse_json_lines(&stdout).iter().map(format_row).collect(), stderr)
}

#[test]
fn student_without_a_buildable_file_gets_a_row() {
    let starter_code = "int main(void) { return 0; }";
    let files = [
        ("__MACOSX/ada/main.c", starter_code),
        ("ada/answer.pdf", ""),
        ("ben/main.c", starter_code),
        ("ben/work.zip", ""),
        ("cy/backup.zip", ""),
        ("cy/bin/activate_this.py", ""),
        ("cy/main.c", &get_blackjack_source()),
        ("cy/pyvenv.cfg", ""),
        ("di.js", ""),
        ("ed_LATE_7_text.html", ""),
        ("flo_8_9_solution", ""),
        ("venv/lib/site-packages/six.py", ""),
        ("venv/pyvenv.cfg", ""),
    ];
    let expected = [
        "ada: ada: Cannot run",
        "ben: ben/main.c: Missing output",
        "ben: ben/work.zip: Cannot run",
        "cy: cy/main.c: Passed",
        "di: di.js: Cannot run",
        "ed_7: ed_LATE_7_text.html: Cannot run",
        "flo_8: flo_8_9_solution: Cannot run",
    ];
    assert_eq!(
        grade_class(".", &files),
        (expected.map(String::from).into(), "Left out: cy/backup.zip.\n".into())
    );
    assert_contains(
        &verify_files("blackjack --quick .", &files, &[]).stdout,
        "\n1 of 7 passed, from 6 students.\n",
    );
}

#[test]
fn top_level_file_uses_no_sibling_file_and_gets_a_hint() {
    let (main, rules) = (get_c_main(), get_c_rules());
    let including_source = "#define main unused\n#include \"ada.c\"\n#undef main\n".to_owned()
        + &main.replace("#include \"rules.h\"", "");
    let files = [
        ("ada.c", &*get_blackjack_source()),
        ("ben.c", &including_source),
        ("cy.c", &main),
        ("rules.h", C_HEADER),
        ("di/main.c", &main),
        ("di/rules.c", &rules),
        ("di/rules.h", C_HEADER),
        ("rules.c", &rules),
    ];
    let list_verdicts = |arguments, files| {
        grade_class(arguments, files)
            .0
            .iter()
            .map(|row| row.rsplit(": ").next().unwrap().into())
            .collect::<Vec<String>>()
    };
    let compile_error = "Compile error";
    assert_eq!(
        list_verdicts(".", &files),
        ["Passed", compile_error, compile_error, "Passed", compile_error, "Cannot run"]
    );
    assert_eq!(
        list_verdicts("ada.c ben.c cy.c rules.c", &files),
        ["Passed", compile_error, compile_error, compile_error]
    );
    assert_eq!(list_verdicts("ada.c di/main.c", &files), ["Passed", "Passed"]);
    assert_contains(
        &grade_class("di/main.c di/rules.c", &files).1,
        "the same solution, give --project di\n",
    );
}

#[test]
fn single_file_argument_uses_helpers_of_its_directory_or_owner() {
    let (main, rules) = (get_c_main(), get_c_rules());
    let files = [
        ("home/broken.c", "oops"),
        ("home/game.c", &rules),
        ("home/hw_2026_1104_final.c", &main),
        ("home/include/rules.h", C_HEADER),
        ("ada_1_1_main.c", &main),
        ("ada_1_2_rules-1.c", &rules),
        ("ada_1_3_rules-1.h", C_HEADER),
        ("cy_3_5_main.c", &make_tie_mutant(&get_blackjack_source())),
        ("cy_3_6_old.zip", ""),
        ("ben_2_4_rules.c", &make_tie_mutant(&rules)),
    ];
    for name in ["home/hw_2026_1104_final.c", "ada_1_1_main.c", "home"] {
        assert!(grade_class(name, &files).0.concat().ends_with(".c: Passed"), "{name}");
    }
    let single_file_run = verify_files("blackjack --quick cy_3_5_main.c", &files, &[]);
    assert_eq!((single_file_run.exit_code, single_file_run.stderr.as_str()), (1, ""));
    let report = verify_files("blackjack --quick ada_1_1_main.c", &files, &[]).stdout;
    assert_contains(&report, "Its files: ada_1_1_main.c, ada_1_2_rules-1.c, ada_1_3_rules-1.h\n");
}

#[test]
#[ignore = "needs Python and a JDK"]
fn classmate_program_is_not_a_dependency_and_shadows_no_library() {
    let guarded_source = format!("{PYTHON_RULES}if __name__ == '__main__':\n  {PYTHON_MAIN}");
    let java_source = JAVA_MAIN.replace("var in", "new Stack<String>().push(\"\"); var in");
    let files = [
        ("Stack.java", "class Stack<T> { void push(T top) { System.exit(3); } }"),
        ("ada.java", &format!("import java.util.*;\n{java_source}{JAVA_HAND}")),
        ("ben.java", JAVA_MAIN),
        ("blackjack.py", &guarded_source),
        ("cy.py", &format!("from blackjack import wins\n{PYTHON_MAIN}")),
        ("di.py", &format!("import random\nfrom rules import wins\n{PYTHON_MAIN}")),
        ("ed.py", &format!("import random\nrandom.seed(1){PYTHON_RULES}{PYTHON_MAIN}")),
        ("drive.py", "from blackjack import wins\nprint(wins('TTT9T'))"),
        ("random.py", &format!("{}{PYTHON_MAIN}", make_tie_mutant(PYTHON_RULES))),
        ("rules.py", PYTHON_RULES),
    ];
    let expected = [
        "Stack: Stack.java: Compile error",
        "ada: ada.java: Passed",
        "ben: ben.java: Compile error",
        "blackjack: blackjack.py: Passed",
        "cy: cy.py: Crash",
        "di: di.py: Crash",
        "drive: drive.py: Cannot run",
        "ed: ed.py: Passed",
        "random: random.py: Wrong answer",
        "rules: rules.py: Cannot run",
    ];
    assert_eq!(grade_class(".", &files).0, expected);
}

#[test]
fn section_directory_is_graded_as_one_student_with_a_hint() {
    let (correct, mutant) = (get_blackjack_source(), make_tie_mutant(&get_blackjack_source()));
    let files =
        [("one/ada/main.c", &*correct), ("one/ben/main.c", &mutant), ("two/cy/main.c", &correct)];
    let (actual, stderr) = grade_class(".", &files);
    assert_eq!(
        actual,
        [
            "one: one/ada/main.c: Passed",
            "one: one/ben/main.c: Wrong answer",
            "two: two/cy/main.c: Passed"
        ]
    );
    assert_contains(&stderr, "If it holds several, give them as ./one/*\n");
    let maven_files =
        [("ada/hw/src/main/A.c", &*correct), ("ada/hw/src/main/B.c", &correct), files[2]];
    assert_eq!(grade_class(".", &maven_files).1, "");
    assert_eq!(grade_class(".", &files[..2]).0[1], "ben: one/ben/main.c: Wrong answer");
}

#[test]
fn oversized_submission_does_not_block_other_rows() {
    let (deep_path, correct) = (format!("deep/{}main.c", "d/".repeat(33)), get_blackjack_source());
    let file_names: Vec<String> = (0..2001).map(|number| format!("many/{number}.c")).collect();
    let mut files =
        vec![("ada/main.c", &*correct), (&deep_path, &correct), ("many/main.c", &correct)];
    files.extend(file_names.iter().map(|name| (name.as_str(), "")));
    let table = verify_files("blackjack --quick .", &files, &[]).stdout;
    for expected in [
        "(its directories are over 32 deep)",
        "(it holds over 2000 files and directories)",
        "1 of 3 passed",
    ] {
        assert_contains(&table, expected);
    }
    assert_eq!(grade_class("many/main.c", &files).0, ["main: many/main.c: Passed"]);
}

#[test]
fn unused_large_file_and_broken_link_change_no_verdict() {
    let script = "mkdir ada ben; $0 solution blackjack | tee ada/a.c > ben/a.c; \
        truncate -s 120M ada/film; ln -s missing.c ben/b.c; $0 verify blackjack --quick .";
    assert_contains(
        &run_bash(script).0.expect_success(),
        "2 of 2 passed.\nLeft out: ada/film, ben/b.c.\n",
    );
}

#[test]
fn symbolic_link_is_followed_only_within_its_submission() {
    let script = "mkdir ada ben cy cy/old; $0 solution blackjack | tee ada/a.c > cy/old/a.txt; \
        ln -s ../ada/a.c ben/a.c; ln -s ../ada ben/lib; ln -s old/a.txt cy/a.c; ln -s . cy/loop; \
        ln -s ada di; ln -s ada/a.c ed.c; $0 verify blackjack --quick --format json .";
    let records = parse_json_lines(&run_bash(script).0.stdout);
    let verdicts = Vec::from_iter(records.iter().map(|record| record["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["Passed", "Cannot run", "Passed", "Cannot run", "Cannot run"]);
    assert_contains(records[1]["cause"].as_str().unwrap(), "a.c is a symbolic link");
}

#[test]
fn ambiguous_directory_is_an_error_that_names_both_remedies() {
    let files = [("hw/ada.c", &*get_blackjack_source()), ("hw/ben.c", "int unfinished;")];
    let run = verify_files("blackjack --quick hw", &files, &[]);
    assert_eq!(run.exit_code, 2);
    assert_contains(&run.stderr, "Give --project hw for one solution, or hw/* for a class\n");
    assert_contains(
        &verify_files("blackjack --quick --project hw", &files, &[]).expect_success(),
        "1 of 1 passed",
    );
    assert_contains(
        &verify_files("blackjack --quick hw/ada.c hw/ben.c", &files, &[]).stdout,
        "1 of 2 passed",
    );
}

#[test]
fn names_keep_combining_marks_but_not_bidirectional_controls() {
    let names =
        ["Zoe\u{308}", "प्रिया", "山田\u{3000}太郎", "a\u{202E}b"].map(|name| format!("{name}.pdf"));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), "")));
    for format in ["text", "csv"] {
        let output = verify_files(&format!("blackjack --format {format} ."), &files, &[]).stdout;
        names[..3].iter().for_each(|name| assert_contains(&output, name));
        assert!(output.contains("a\\u{202e}b.pdf") && !output.contains('\u{202E}'), "{output}");
    }
}

#[test]
fn compiler_invocations_grow_linearly_with_a_flat_class() {
    let (main, rules) = (get_c_main().replace("#include \"rules.h\"", C_HEADER), get_c_rules());
    let count_invocations = |student_count: usize| {
        let log = tempfile::NamedTempFile::new().unwrap();
        let compiler = format!("#!/bin/sh\necho >> {:?}\nexec cc \"$@\"", log.path());
        let names = Vec::from_iter((0..2 * student_count).map(|index| format!("class/s{index}.c")));
        let sources = names.iter().map(String::as_str).zip([&*main, &*rules].into_iter().cycle());
        let files = Vec::from_iter(sources.chain([("cc", &*compiler)]));
        assert_eq!(
            verify_files("blackjack --quick --jobs 1 class", &files, &[("CC", "./cc")]).exit_code,
            1
        );
        std::fs::read(log.path()).unwrap().len()
    };
    assert!(count_invocations(6) <= 3 * count_invocations(2));
}

#[test]
fn text_row_is_short_and_shows_the_relevant_diagnostic() {
    let (rules, main) = ("int other;", get_c_main().replace("#include \"rules.h\"", C_HEADER));
    let files = [
        (
            "class/week 1/a\x1b[2J\n.c",
            &get_blackjack_source().replace(">= total(dealer)", "> total(dealer)")[..],
        ),
        ("class/week 1/b.c", &main),
        ("class/week 1/c.c", rules),
        ("class/week 1/d.zip", ""),
        ("class/week 1/notes.txt", ""),
    ];
    let run = verify_files("blackjack --quick class", &files, &[]);
    let normalize_row = |row: &str| {
        let cells =
            row.split("  ").map(str::trim).filter(|cell| !cell.is_empty() && !cell.ends_with(" s"));
        cells.collect::<Vec<_>>().join("|")
    };
    let rows: Vec<String> = run.stdout.lines().map(normalize_row).collect();
    assert!(rows[1].starts_with("a\\u{1b}[2J\\n.c|Wrong answer|"), "{}", run.stdout);
    assert!(
        rows[2].starts_with("b.c|Compile error|") && rows[2].contains("can_win"),
        "{}",
        run.stdout
    );
    assert_eq!(rows[3], "c.c|Compile error|(it has no main function)");
    assert_eq!(rows[4], "d.zip|Cannot run|(d.zip is an archive. Unpack it, and verify again)");
    assert!(rows[5].starts_with("notes.txt|Cannot run|(nothing to build"), "{}", run.stdout);
    assert_contains(&run.stdout, "\n0 of 5 passed.\n");
    assert_eq!(run.exit_code, 1);
}

#[test]
fn readme_is_skipped_and_a_missing_file_gets_a_row() {
    let files = [("README.md", ""), ("a.c", &*get_blackjack_source())];
    assert_contains(
        &verify_files("blackjack --quick .", &files, &[]).expect_success(),
        "1 of 1 passed",
    );
    let run = verify_files("blackjack --format json gone.c README.md", &files, &[]);
    assert_eq!((run.exit_code, run.stderr.as_str()), (2, "Left out: README.md.\n"));
    assert_eq!(parse_json_lines(&run.stdout)[0]["verdict"], "Cannot run");
}

#[test]
fn csv_escapes_formulas_and_contains_the_full_report() {
    let files = [("=1+é;=2.c", "int main(void) { getchar(); puts(\"=cmd\"); }"), ("@.zip", "")];
    let csv_text = verify_files("blackjack --format csv '=1+é;=2.c' @.zip", &files, &[]).stdout;
    let mut reader =
        csv::Reader::from_reader(csv_text.strip_prefix('\u{FEFF}').unwrap().as_bytes());
    let columns = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let get_cell =
        |row: usize, name| &rows[row][columns.iter().position(|column| column == name).unwrap()];

    assert_eq!([get_cell(0, "solution"), get_cell(1, "solution")], ["'=1+é;'=2.c", "'@.zip"]);
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    let text_report = verify_files("blackjack './=1+é;=2.c'", &files, &[]).stdout;
    assert_eq!(get_cell(0, "report"), text_report.trim_end());
    assert!(columns.iter().rev().take(3).eq(["left_out", "files", "student"]));
    assert!(csv_text.split([';', '\n']).all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    assert_eq!(get_report(&verify_first_file("blackjack", &files, &[])), text_report);
}

/// `a.c` stalls whenever `b.c` is running, which simulates load from another submission.
#[test]
fn timeout_is_confirmed_only_while_no_other_submission_runs() {
    let lock_file = tempfile::NamedTempFile::new().unwrap();
    let headers = "#include <fcntl.h>\n#include <sys/file.h>\n#include <unistd.h>\n";
    let make_source = |statements: &str| {
        let prologue = format!(
            "int mark = open({:?}, O_RDONLY); {statements} char deck[64]",
            lock_file.path()
        );
        headers.to_owned() + &get_blackjack_source().replace("char deck[64]", &prologue)
    };
    let stalling_source =
        make_source("usleep(100000); if (flock(mark, LOCK_SH | LOCK_NB)) pause(); close(mark);");
    let slow_source =
        make_source("flock(mark, LOCK_SH); flock(mark, LOCK_EX | LOCK_NB); usleep(400000);");
    let files = [("a.c", &*stalling_source), ("b.c", &*slow_source)];
    let records = parse_json_lines(
        &verify_files("blackjack --quick --jobs 2 --timeout 2 --format json .", &files, &[]).stdout,
    );
    assert!(records.len() == 2 && records.iter().all(|row| row["passed"] == true), "{records:?}");
}

#[test]
fn stalled_run_is_reported_in_the_cause() {
    let directory = tempfile::tempdir().unwrap();
    let marker = directory.path().join("marker");
    let stall = format!("if (mkdir({marker:?}, 0700) == 0) pause(); char deck[64]");
    let source = "#include <sys/stat.h>\n#include <unistd.h>\n".to_owned()
        + &get_blackjack_source().replace("char deck[64]", &stall);
    let passed = verify_first_file("blackjack", &[("a.c", &source)], &[]);
    assert_eq!(passed["cause"], "(a run stalled, and passed on a second try)");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn precompiled_header_does_not_change_verdicts() {
    let base_source = get_blackjack_source()
        .replace("#include <stdio.h>", "#include <bits/stdc++.h>\n#include <bits/stdc++.h>");
    let sources = [
        base_source.clone(),
        "#define int long long\n".to_owned() + &base_source,
        "#define NDEBUG\n".to_owned()
            + &base_source.replace("char deck[64]", "assert(0); char deck[64]"),
        base_source.replace("char deck[64]", "assert(0); char deck[64]"),
        base_source.replace("char deck[64]", "std::popcount(1u); char deck[64]"),
        base_source.replace("char deck[64]", "std::vector<int>(1)[1]; char deck[64]"),
        get_blackjack_source().replace("char deck[64]", "std::vector<int> none; char deck[64]"),
    ];
    let names = ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp", "f.cpp", "g.cpp"];
    let files: Vec<_> = names.into_iter().zip(sources.iter().map(String::as_str)).collect();
    let records =
        parse_json_lines(&verify_files("blackjack --quick --format json .", &files, &[]).stdout);
    let verdicts: Vec<_> =
        records.iter().map(|record| record["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        verdicts,
        ["Passed", "Compile error", "Passed", "Crash", "Passed", "Passed", "Compile error"]
    );
    assert_contains(records[5]["defect"].as_str().unwrap(), "past the end");
}

#[test]
fn unpacked_archive_and_single_owner_export_are_merged() {
    let (main, rules) = (get_c_main(), get_c_rules());
    let files = [
        ("ada_11_901_main.c", &*main),
        ("ada_11_902_rules.c", &rules),
        ("ada_11_903_rules.h", C_HEADER),
        ("ben_12_904_hw.zip", ""),
        ("ben_12_904_hw/main.c", &get_blackjack_source()),
    ];
    let expected = ["ada_11: ada_11_901_main.c: Passed", "ben_12: ben_12_904_hw/main.c: Passed"];
    assert_eq!(grade_class(".", &files).0, expected);
    assert_eq!(grade_class("--project .", &files[..3]).0, expected[..1]);
}

#[test]
fn project_that_is_taken_for_a_class_gets_a_hint() {
    let files = [("hw/app/src/main.c", &*get_blackjack_source()), ("hw/settings.gradle", "")];
    assert_contains(&grade_class("hw", &files).1, "give --project hw\n");
}

#[test]
#[ignore = "needs Python"]
fn python_entry_points_follow_the_import_graph() {
    let program = format!("{PYTHON_RULES}{PYTHON_MAIN}");
    let reader = "def read_decks(): return iter(input, 'JOKER')";
    let files = [
        ("broken/draft.py", &*program),
        ("broken/final.py", "import reader\nfor deck in reader.read_decks()\n"),
        ("broken/reader.py", reader),
        ("cycle/game.py", &format!("import rules{program}")),
        ("cycle/rules.py", "if False: import game"),
        ("helper/main.py", &format!("import reader{program}")),
        ("helper/reader.py", reader),
    ];
    let expected = [
        "broken: broken/draft.py: Passed",
        "broken: broken/final.py: Compile error",
        "cycle: cycle/game.py: Passed",
        "helper: helper/main.py: Passed",
    ];
    assert_eq!(grade_class(".", &files).0, expected);
    assert_eq!(grade_class("helper", &files).0, expected[3..]);
}

#[test]
#[ignore = "needs Python"]
fn starter_module_does_not_make_a_class_one_project() {
    let program = format!("{PYTHON_RULES}{PYTHON_MAIN}");
    let files = [
        ("ada/game.py", &*program),
        ("ben/game.py", &program),
        ("cy/report.pdf", ""),
        ("main.py", "import game"),
    ];
    let expected = [
        "ada: ada/game.py: Passed",
        "ben: ben/game.py: Passed",
        "cy: cy: Cannot run",
        "main: main.py: Crash",
    ];
    assert_eq!(grade_class(".", &files).0, expected);
}
