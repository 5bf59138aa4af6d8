//! Classifying a file by its name and its content.

use std::path::Path;

use super::{Language, export, file::is_test};

#[test]
fn export_name_gives_the_owner_and_the_original_name() {
    let cases = [
        ("Ada B_7_assignsubmission_file_", "Ada B_7||"),
        ("Ada B_7_assignsubmission_file_my_main.c", "Ada B_7|my_main.c|"),
        ("ada_LATE_7_8_lab-3.h", "ada_7|lab-3.h|lab.h"),
        ("ada_7_8_hw_1_2_a.c", "ada_7|hw_1_2_a.c|"),
        ("ada_7_8_Makefile-1", "ada_7|Makefile-1|Makefile"),
        ("ada_LATE_7_link.html", "ada_7||"),
        ("LATE_anon_12345_8_a.py", "anon_12345|a.py|"),
        ("anon_Xk3pQ_text.html", "anon_Xk3pQ||"),
        ("HW 3_j_doe_attempt_2026-10-01-12-00-00_a_1_2_b.c", "j_doe|a_1_2_b.c|"),
        ("HW 3_ada_attempt_2026-10-01-12-00-00.txt", "ada||"),
        ("HW 3_ada_poging_2026-10-01-12-00-00_a.c", "ada|a.c|"),
        (". Ada_7_assignsubmission_file_a.c", ". Ada_7|a.c|"),
    ];
    for (name, expected) in cases {
        let parsed = export::parse_name(Path::new(name)).expect(name);
        let unsuffixed = parsed.strip_upload_suffix().map(|name| name.display().to_string());
        let parts =
            [Some(parsed.owner), parsed.original, unsuffixed].map(Option::unwrap_or_default);
        assert_eq!(parts.join("|"), expected);
    }
    for name in ["main.c", "cf_1191_b.cpp", "2026_10_01.py"] {
        assert_eq!(export::parse_name(Path::new(name)), None, "{name}");
    }
}

#[test]
fn accidental_name_matches_are_not_an_export() {
    let is_export = |names: &[&str]| {
        let paths = Vec::from_iter(names.iter().map(Into::into));
        export::parse_names(&paths).iter().any(Option::is_some)
    };
    assert!(is_export(&["ada_1_7_a.c", "ben_2_8_a.c"]));
    assert!(is_export(&["HW_ada_attempt_2026-10-01-12-00-00_a.c"]));
    assert!(is_export(&["ada_1_7_a.c", "Ben_2_assignsubmission_file_a.c"]));
    assert!(!is_export(&["lab_3_7_a.c", "lab_3_8_b.c", "lab_4_9_c.c"]));
    assert!(!is_export(&["lab_3_7_a.c", "lab_3_8_a.c", "hw_4_9_a.c"]));
    assert!(!is_export(&[
        "lab_3_ada_2026-10-01-12-00-00_a.c",
        "lab_3_ben_2026-10-02-12-00-00_a.c"
    ]));
}

#[test]
fn main_in_a_comment_is_not_an_entry_point() {
    for (source, has_main) in [
        ("main() {}", true),
        ("int\nmain (void) {}", true),
        ("#include <a>\nint f() {} signed main() {} // done", true),
        ("// called by main()", false),
        ("/*\n * see main()\n */ int remain();", false),
        ("/* entry */ int main\n(void) {}", true),
        ("/*\nCalled from main()\n*/ char *usage = \"main(\\\"\";", false),
        ("char quote = '\"'; int main() {}", true),
    ] {
        assert_eq!(Language::C.has_main(source), has_main, "{source}");
    }
    assert!(Language::Rust.has_main("fn f<'a>(_: &'a u8) {} fn main() {}"));
}

#[test]
fn python_reads_input_only_in_code() {
    let readers = [
        "for line in open(\n0): pass",
        "'#' + input ()",
        "read = input",
        "from sys import stdin",
        "open('input.txt')",
    ];
    let others = [
        "'Takes the input.' # input()",
        "\"\"\"Removes\ninput, input() and sys.stdin.\"\"\"",
        "def parse(stdin, input): pass",
        "sys.stdin = buffer; run(stdin=file)",
        "open('input.txt', 'w')",
    ];
    assert_eq!(readers.map(|source| Language::Python.has_main(source)), [true; 5]);
    assert_eq!(others.map(|source| Language::Python.has_main(source)), [false; 5]);
}

#[test]
fn test_file_names_are_distinguished_from_similar_names() {
    for name in ["test_a.py", "a_test.c", "HandTest.java", "tests/a.py", "check.py", "build.rs"] {
        assert!(is_test(Path::new(name)), "{name}");
    }
    for name in ["contest.c", "Latest.java", "checkers.py", "with-tests/main.py", "testing.c"] {
        assert!(!is_test(Path::new(name)), "{name}");
    }
}
