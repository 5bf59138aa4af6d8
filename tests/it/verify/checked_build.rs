//! The defects that a checked build, with sanitizers, adds to the verdict on C and C++.

use serde_json::Value;

use super::harness::{
    assert_verdict, get_blackjack_source, get_report, make_quirks_source, verify_first_file,
};
use crate::support::assert_contains;

/// The blackjack solution, with `statements` on a separate line at the start of `can_win`.
fn inject_statements(statements: &str) -> String {
    let signature = "static int can_win(const char *deck) {";
    "#include <stdlib.h>\n".to_owned()
        + &get_blackjack_source().replace(signature, &format!("{signature}\n{statements}"))
}

fn verify_blackjack_source(name: &str, source: &str) -> Value {
    verify_first_file("blackjack", &[(name, source)], &[])
}

#[track_caller]
fn assert_defect_location(record: &Value, source: &str, statements: &str, expected_defect: &str) {
    let line = 1 + source.lines().position(|line| line == statements).unwrap();
    assert_eq!(record["line"], line, "{}", get_report(record));
    assert_contains(record["defect"].as_str().unwrap(), expected_defect);
    let location = format!("{}:{line}: ", record["file"].as_str().unwrap());
    assert_contains(get_report(record), &location);
    assert_contains(get_report(record), &format!("  | {statements}\n"));
    assert_contains(record["cause"].as_str().unwrap(), &format!(":{line}: "));
    assert!(!get_report(record).contains("0x") && get_report(record).lines().count() <= 30);
}

#[test]
fn crash_is_attributed_to_its_line() {
    let statements = "if (deck[0] == 'A') *(volatile int *)(long)deck[1] = 1;";
    let source = inject_statements(statements);
    let crash = verify_blackjack_source("a.c", &source);
    assert_verdict(&crash, "Crash");
    assert_defect_location(&crash, &source, statements, "");
}

#[test]
fn memory_error_with_correct_answers_passes_and_is_reported() {
    let statements = "char *copy = malloc(strlen(deck)); deck = strcpy(copy, deck);";
    let source = inject_statements(statements);
    let passed = verify_blackjack_source("my file.c", &source);
    assert_verdict(&passed, "Passed");
    assert_defect_location(&passed, &source, statements, "it writes outside");
}

#[test]
fn memory_leak_is_not_reported() {
    let passed = verify_blackjack_source("a.c", &inject_statements("deck = strdup(deck);"));
    assert_eq!((&passed["verdict"], &passed["cause"]), (&"Passed".into(), &"".into()));
}

#[test]
fn dependence_on_uninitialised_memory_fails() {
    // Newly mapped memory is zeroed, so the plain build passes.
    let heap_source =
        inject_statements("if (((volatile char *)malloc(1 << 19))[1 << 18]) return 0;");
    let stack_source =
        make_quirks_source(&["THEN { volatile char far[1 << 20]; best += far[9] != 0; }"])
            .replace("#define RARE", "#define RARE !strncmp(hand, \"9\", 1) && best == 0 || 0 &&");
    for result in [
        verify_blackjack_source("a.c", &heap_source),
        verify_first_file("mahjong", &[("a.c", &stack_source)], &[]),
    ] {
        assert_verdict(&result, "Unset memory");
        assert_contains(get_report(&result), "depends on unset memory");
    }
}

#[test]
fn failure_of_the_checked_build_does_not_change_the_verdict() {
    let inject_in_checked_build = |statements| {
        inject_statements(&format!("#ifdef __SANITIZE_ADDRESS__\n{statements}\n#endif"))
    };
    let failures = ["#error no sanitizer here", "return 0;", "exit(1);"];
    for failure in failures {
        let passed = verify_blackjack_source("a.c", &inject_in_checked_build(failure));
        assert_verdict(&passed, "Passed");
        assert_eq!(
            get_report(&passed).matches("not checked for memory errors").count(),
            1,
            "{failure}"
        );
    }
    let mutant = inject_in_checked_build("exit(1);").replace("\"Yes\"", "\"No\"");
    let result = verify_blackjack_source("a.c", &mutant);
    assert_verdict(&result, "Wrong answer");
    assert_contains(get_report(&result), "not checked for memory errors");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_kind_of_defect_has_a_readable_description() {
    let cases = [
        ("std::vector<int> none; if (none[deck[0]]) return 1;", "past the end of a vector"),
        ("std::stack<int> none; none.pop(); abort();", "an empty container"),
        ("std::string(deck).at(99);", "throws std::out_of_range"),
        ("assert(deck[0] == 'x');", "the assertion 'deck[0] == 'x'' fails"),
        ("[&]() -> int { puts(deck); }(); abort();", "without returning a value"),
        ("char two[2]; sscanf(deck, \"%s\", two); abort();", "writes outside the array 'two'"),
        ("int *gone = new int; delete gone; *gone = 1; abort();", "memory that has been freed"),
        ("volatile int zero = 0; return deck[0] / zero;", "division by zero"),
        ("volatile char pad[99] = {}; return can_win(deck) + pad[0];", "recursion"),
    ];
    for (statements, expected_defect) in cases {
        let headers =
            "#include <cassert>\n#include <stack>\n#include <string>\n#include <vector>\n";
        let source = headers.to_owned() + &inject_statements(statements);
        let result = verify_blackjack_source("a.cpp", &source);
        assert_eq!(result["passed"], false);
        if expected_defect == "recursion" {
            assert_contains(result["defect"].as_str().unwrap(), expected_defect);
        } else {
            assert_defect_location(&result, &source, statements, expected_defect);
        }
    }
}

#[test]
#[ignore = "needs conda-forge's GCC and Clang"]
fn sanitizer_report_of_each_compiler_is_parsed() {
    let cases = [
        ("std::vector<int> none; if (none[deck[0]]) return 1;", "past the end of a vector"),
        ("std::stack<int> none; none.pop(); abort();", "an empty container"),
        ("strcpy(two, deck); abort();", "writes outside the array 'two'"),
        (
            "const char *volatile word = \"ab\"; if (word[5] < 999) abort();",
            "outside a string literal",
        ),
    ];
    for compiler in [super::get_gcc_path(11), super::get_gcc_path(15), "clang++".into()] {
        for (statements, expected_defect) in cases {
            let source = "#include <stack>\n#include <vector>\nchar two[2];\n".to_owned()
                + &inject_statements(statements);
            let result =
                verify_first_file("blackjack", &[("a.cpp", &source)], &[("CXX", &compiler)]);
            assert_defect_location(&result, &source, statements, expected_defect);
        }
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn custom_allocator_neither_causes_nor_hides_a_defect() {
    let pool_allocator = "alignas(16) static char pool[1 << 20]; static size_t used;\n\
        void *operator new(size_t size) { return pool + (used += 64); }\n\
        void operator delete(void *) noexcept {}\n";
    for allocator in [pool_allocator, "void *operator new(size_t size) { return malloc(size); }\n"]
    {
        let make_source = |last_statement| {
            let statements =
                format!("std::vector<int> some(3); delete[] new int[2]; {last_statement}");
            "#include <vector>\n".to_owned() + &inject_statements(&statements) + allocator
        };
        assert_eq!(verify_blackjack_source("a.cpp", &make_source(""))["cause"], "");
        assert_contains(
            get_report(&verify_blackjack_source("a.cpp", &make_source("some[3];"))),
            "past the end",
        );
    }
}

#[test]
fn failure_only_in_the_plain_build_reports_the_build_command() {
    let result = verify_blackjack_source(
        "a.c",
        &inject_statements("#ifdef __OPTIMIZE__\nreturn 0;\n#endif"),
    );
    assert_contains(result["cause"].as_str().unwrap(), "look for unset memory");
    let command = get_report(&result).lines().find(|line| line.starts_with("  cc ")).unwrap();
    assert!(command.contains(" -O2 ") && command.contains(" ./a.c "), "{command}");
    assert_eq!(command.contains(" -static "), cfg!(target_os = "linux"));
}
