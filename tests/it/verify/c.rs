//! How C, C++ and Rust are built and run.

use super::harness::{
    assert_verdict, get_blackjack_source, get_report, make_quirks_source, read_solution,
    verify_files, verify_first_file, verify_mahjong_source,
};
use crate::support::{BINARY, Run, assert_contains, encode_utf16, make_prejudge_command};

#[test]
fn quick_report_states_that_coverage_is_partial() {
    let report =
        verify_files(&format!("mahjong --quick --jobs 4 -- {BINARY}"), &[], &[]).expect_success();
    assert_contains(&report, "735 chosen mahjong queries");
    assert_contains(&report, "not everything");
}

#[test]
fn solution_with_common_contest_idioms_passes() {
    let idioms = ["GUARDED", "MAPS", "DEPTH 3000", "THEN { printf(\"%d\", best); exit(0); }"];
    // A contestant may define any C library name that the included headers do not declare.
    let conflicting_declarations = "long lseek(int, long, int); int fork;";
    let passed = verify_mahjong_source(
        "-my 1191B.c",
        &make_quirks_source(&idioms).replace("#include <unistd.h>", conflicting_declarations),
    );
    assert_eq!((&passed["verdict"], &passed["cause"]), (&"Passed".into(), &"".into()));
}

#[test]
#[ignore = "starts a program 19,683 times; CI runs it"]
fn every_hand_is_tested() {
    let report =
        verify_files("mahjong a.c", &[("a.c", &make_quirks_source(&[]))], &[]).expect_success();
    assert_eq!(report, "Passed: every one of the 19,683 mahjong queries, in 19,683 runs.\n");
}

#[test]
fn rare_failure_is_found_and_classified() {
    let cases = [
        ("best = (best + 1) % 3", "Wrong answer"),
        ("for (;;) puts(hand)", "Endless output"),
        ("for (int i = 0; i < 40 << 8; i++) *(volatile char *)malloc(4 << 10) = 1", "Memory limit"),
        ("pause()", "Time-out"),
    ];
    for (statement, verdict) in cases {
        let source = make_quirks_source(&[&format!("THEN {statement}")]);
        let timeout = if verdict == "Time-out" { 1 } else { 10 };
        let result = verify_first_file(
            &format!("mahjong --memory 32 --timeout {timeout}"),
            &[("a.c", &source)],
            &[],
        );
        assert_verdict(&result, verdict);
        assert!(
            ["1", "5", "9"].iter().all(|rank| result["query"].as_str().unwrap().contains(rank))
        );
    }
}

#[test]
fn compile_error_names_utf16_as_the_cause() {
    let directory = tempfile::tempdir().unwrap();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        std::fs::write(directory.path().join("a.c"), encode_utf16("int main(void) {}", to_bytes))
            .unwrap();
        let run = Run::execute_command(
            make_prejudge_command("verify").args(["mahjong", "a.c"]).current_dir(&directory),
        );
        assert!(run.stdout.starts_with("Compile error:\n\n  | a.c:1:"), "{}", run.stdout);
        assert!(run.stdout.ends_with("\n\na.c is UTF-16. Save it as UTF-8\n"), "{}", run.stdout);
        assert_eq!(run.exit_code, 1);
    }
}

#[test]
fn file_io_instead_of_standard_streams_gets_a_hint() {
    let file_input_result = verify_mahjong_source("a.c", &make_quirks_source(&["FILES"]));
    assert_verdict(&file_input_result, "Missing output");
    assert_contains(
        get_report(&file_input_result),
        "never read its standard input. The usual reasons are freopen",
    );

    let file_output_source = get_blackjack_source()
        .replace("char deck[64]", "freopen(\"output.txt\", \"w\", stdout); char deck[64]");
    let file_output_result = verify_first_file("blackjack", &[("a.c", &file_output_source)], &[]);
    assert_verdict(&file_output_result, "Missing output");
    assert_contains(get_report(&file_output_result), "Answers go to standard output");
}

#[test]
fn freopen_hint_is_omitted_when_online_judge_disables_the_call() {
    let source = make_quirks_source(&["GUARDED"])
        .replace("    char hand[16]", "    *(volatile int *)0 = 1; char hand[16]");
    let crash = verify_mahjong_source("a.c", &source);
    assert_verdict(&crash, "Crash");
    assert!(
        crash["unread"] == true && !get_report(&crash).contains("freopen"),
        "{}",
        get_report(&crash)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn linking_is_static_if_possible_and_judge_macros_are_defined() {
    let source = "#include <sys/auxv.h>\n#if defined BOJ && defined ONLINE_JUDGE\n\
                int main(void) { return getauxval(AT_BASE) ? 4 : 3; }\n#endif";
    let dynamic_only_compiler =
        "#!/bin/sh\ncase \"$*\" in *-static*) exec cc \"$@\" -lnot-there;; esac\nexec cc \"$@\"";
    let files = [("a.c", source), ("cc", dynamic_only_compiler)];
    assert_eq!(verify_first_file("mahjong", &files, &[])["found"], "exit status: 3");
    assert_eq!(verify_first_file("mahjong", &files, &[("CC", "./cc")])["found"], "exit status: 4");
}

#[test]
fn cc_and_cflags_variables_are_honoured() {
    let source = make_quirks_source(&[]);
    let verify_with_variable =
        |name, value| verify_first_file("mahjong", &[("a.c", &source)], &[(name, value)]);
    assert_verdict(&verify_with_variable("CC", "cc -DSLIPS"), "Wrong answer");
    let flags = "-Wall -Wextra -pedantic -Werror '-DTHEN=exit( 3 )'";
    assert_eq!(verify_with_variable("CFLAGS", flags)["found"], "exit status: 3");

    let leaking_source =
        get_blackjack_source().replace("char deck[64]", "strdup(\"leak\"); char deck[64]");
    let sanitizer_variables = [("CFLAGS", "-O0 -fno-builtin -fsanitize=address")];
    assert_verdict(
        &verify_first_file("blackjack", &[("a.c", &leaking_source)], &sanitizer_variables),
        "Passed",
    );
}

#[test]
fn compile_error_is_a_verdict_and_unsupported_file_is_a_usage_error() {
    let files =
        [("a.c", "int main(void) { return oops; } /* Too many open files */"), ("a.go", "")];
    let failed_build = verify_files("mahjong a.c", &files, &[]);
    assert_eq!(failed_build.exit_code, 1);
    assert!(failed_build.stdout.starts_with("Compile error"));
    assert_contains(&failed_build.stdout, "a.c:1:");
    assert_contains(&failed_build.stdout, "oops");

    let usage_errors =
        [("a.go", "-- COMMAND"), ("python3 a.c", "-- COMMAND"), ("b.c", "b.c: cannot open")];
    for (arguments, error) in usage_errors {
        let run = verify_files(&format!("mahjong {arguments}"), &files, &[]);
        assert_eq!((run.exit_code, run.stdout.as_str()), (2, ""));
        assert_contains(&run.stderr, error);
    }
}

/// The wrapper's flags make any compiler as strict as GCC 14.
#[test]
fn old_style_c_compiles_with_a_note() {
    let strict_compiler =
        "#!/bin/sh\nexec cc -Werror=implicit-int -Werror=implicit-function-declaration \"$@\"";
    let files = [("a.c", "main() { getchar(); puts(\"7\"); return 0; }"), ("cc", strict_compiler)];
    let result = verify_first_file("mahjong", &files, &[("CC", "./cc")]);
    assert_verdict(&result, "Unexpected output");
    assert_contains(get_report(&result), "compiles as old-style C but not as C17");
}

#[test]
fn rust_is_built_with_judge_flags() {
    let main = "mod five;\nfn main() { std::process::exit(five::FIVE + cfg!(ONLINE_JUDGE) as i32 + cfg!(debug_assertions) as i32) }";
    let files = [("1191 B.rs", main), ("five.rs", "pub const FIVE: i32 = 5;")];
    assert_eq!(verify_first_file("mahjong", &files, &[])["found"], "exit status: 6");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_dialect_is_detected_and_reported() {
    let dialects = [
        ("a.C", "", None),
        ("a.cpp", "static_assert(popcount(3u) == 2);", Some("C++20")),
        ("a.cc", "if (string(\"ab\").contains('c')) return 1;", Some("C++23")),
        ("a.cxx", "char no[9]; if (0) gets(no);", Some("C++11")),
    ];
    for (name, statement, dialect) in dialects {
        let source = read_solution("mahjong.cpp")
            .replace("int main() {", &format!("int main() {{ {statement}"));
        let passed = verify_mahjong_source(name, &source);
        assert_verdict(&passed, "Passed");
        assert_eq!(
            passed["cause"],
            dialect.map_or(String::new(), |name| format!("(only as {name})"))
        );
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn compile_error_comes_from_the_source_dialect() {
    let cpp20_source = "#include <algorithm>\nstruct Tile {};\nint main() { Tile hand[3]; std::ranges::sort(hand); }";
    let pre_cpp20_source = "#include <iostream>\nint main() { char *word = new char[9];\nstd::cin >> word;\nreturn oops; }";
    for (source, expected_error, unrelated_error) in
        [(cpp20_source, "no match", "not been declared"), (pre_cpp20_source, "oops", "operator>>")]
    {
        let rejected = verify_mahjong_source("an error.cpp", source);
        assert_contains(rejected["cause"].as_str().unwrap(), expected_error);
        assert!(
            !rejected["message"].as_str().unwrap().contains(unrelated_error),
            "{}",
            get_report(&rejected)
        );
    }
}

#[test]
#[ignore = "needs Clang and libc++"]
fn bits_stdcpp_header_works_with_libcpp() {
    let files = [("a.cpp", &*read_solution("mahjong.cpp"))];
    let passed = verify_first_file("mahjong", &files, &[("CXX", "clang++ -stdlib=libc++")]);
    assert_eq!((&passed["verdict"], &passed["cause"]), (&"Passed".into(), &"".into()));
}

#[test]
fn environment_is_inherited_by_a_command_but_not_by_a_source() {
    let source = "#include <stdlib.h>\nint main(void) { return getenv(\"FORCE_COLOR\") ? 4 : 3; }";
    let variables = [("FORCE_COLOR", "1"), ("CFLAGS", "-fdiagnostics-color=always")];
    assert_eq!(
        verify_first_file("mahjong", &[("a.c", source)], &variables)["found"],
        "exit status: 3"
    );
    assert!(
        !get_report(&verify_first_file("mahjong", &[("a.c", "oops")], &variables)).contains("{1b}")
    );
    assert_contains(
        &verify_files("mahjong -- sh -c 'exit 4$FORCE_COLOR'", &[], &variables).stdout,
        "status: 41",
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn dialect_does_not_depend_on_the_job_count() {
    let conditions = [("== 11", "C++11"), ("== 20", "C++20"), ("> 20", "C++23")];
    for (condition, name) in conditions {
        for (job_count, error) in [(1, "#error no"), (2, "#error no"), (1, ")"), (2, ")")] {
            let source = format!(
                "#if !(__cplusplus / 100 % 100 {condition})\n{error}\n#endif\nint main() {{}}"
            );
            let arguments = format!("mahjong --jobs {job_count}");
            let result = verify_first_file(&arguments, &[("a.cpp", &source)], &[]);
            assert_contains(get_report(&result), &format!("compiles as {name} but"));
        }
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn syntax_error_is_not_compiled_in_every_dialect() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let compiler = format!("#!/bin/sh\necho \"$@\" >> {:?}\nexec c++ \"$@\"", log.path());
    let files = [("a.cpp", "int main() { int a\nreturn oops; }"), ("cxx", &compiler)];
    let result = verify_first_file("mahjong", &files, &[("CXX", "./cxx")]);
    assert!(get_report(&result).contains("a.cpp:2:") && !get_report(&result).contains("fatal"));
    assert!(!std::fs::read_to_string(log.path()).unwrap().contains("++2a"));
}

#[test]
#[ignore = "needs conda-forge's GCC"]
fn threads_work_with_an_older_c_library() {
    let threaded_source = "#include <thread>\n".to_owned()
        + &get_blackjack_source()
            .replace("char deck[64]", "std::thread([] {}).join(); char deck[64]");
    assert_verdict(
        &verify_first_file(
            "blackjack",
            &[("a.cpp", &threaded_source)],
            &[("CXX", &super::get_gcc_path(15))],
        ),
        "Passed",
    );
}
