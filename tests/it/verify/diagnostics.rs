//! A failed build reports the tool's own diagnostic first, and any advice after it.

use std::fs;

use serde_json::Value;

use super::{
    harness::{
        Files, assert_verdict, get_blackjack_source, get_report, verify_files, verify_first_file,
        verify_in,
    },
    projects::{C_HEADER, get_c_main, get_c_rules},
};
use crate::support::{Run, assert_contains, make_isolated_command, parse_json_lines};

fn get_cause(record: &Value) -> &str {
    record["cause"].as_str().unwrap()
}

fn verify_project(files: Files, variables: &[(&str, &str)]) -> Value {
    let run = verify_files("blackjack --quick --format json --project .", files, variables);
    parse_json_lines(&run.stdout).remove(0)
}

/// The entry point of the C solution, which declares `can_win` without a header.
fn get_standalone_main() -> String {
    get_c_main().replace("#include \"rules.h\"", C_HEADER)
}

#[test]
fn link_error_precedes_the_errors_of_a_neighbour() {
    let main = get_standalone_main();
    let files =
        [("b.c", &*main), ("other.c", "int depth(Node *root);"), ("game.c", "int can_win(")];
    for unrelated in
        [verify_first_file("blackjack", &files[..2], &[]), verify_project(&files[..2], &[])]
    {
        assert_eq!(get_cause(&unrelated), "(undefined reference to `can_win')");
    }
    let related = verify_first_file("blackjack", &files, &[]);
    assert!(get_cause(&related).starts_with("(undefined reference to `can_win'; "), "{related}");
    assert_contains(get_cause(&related), "game.c:1:");
    assert!(get_cause(&verify_project(&files, &[])).starts_with("(game.c:1:"));
}

#[test]
fn visual_studio_names_get_advice() {
    let sources = [
        ("scanf_s", "int main(void) { int rank; return scanf_s(\"%d\", &rank); }"),
        ("conio.h", "#include <conio.h>\nint main(void) {}"),
        ("tchar.h", "#include <tchar.h>\nint _tmain(void) {}"),
    ];
    for (name, source) in sources {
        let rejected = verify_first_file("mahjong", &[("a.c", source)], &[]);
        assert_verdict(&rejected, "Compile error");
        assert_contains(get_report(&rejected), &format!("\n{name} is Visual Studio's"));
    }
}

#[test]
fn defect_is_located_by_path_and_not_by_basename() {
    let main = "#include \"a/util.h\"\n#include \"b/util.h\"\n".to_owned()
        + &get_blackjack_source()
            .replace("char deck[64]", "volatile int index = 2, value = get(index); char deck[64]");
    let defective_header =
        "static int table[2];\nstatic int get(int index) { return table[index]; }\n";
    let files =
        [("main.c", &*main), ("a/util.h", "\n// Not this line.\n"), ("b/util.h", defective_header)];
    for result in [verify_first_file("blackjack", &files, &[]), verify_project(&files, &[])] {
        assert!(get_cause(&result).starts_with("(b/util.h:2: "), "{result}");
        assert_contains(get_report(&result), "  | static int get(");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn printed_build_command_builds_the_failing_program() {
    let directory = tempfile::tempdir().unwrap();
    let header = format!("#ifdef __cplusplus\nextern \"C\"\n#endif\n{C_HEADER}");
    let signature = "int can_win(const char *deck) {";
    let rules = get_c_rules().replace(
        signature,
        &format!("{signature} int new;\n#ifdef __OPTIMIZE__\nreturn 0;\n#endif"),
    );
    for (name, text) in
        [("src/main.cpp", get_c_main()), ("src/rules.c", rules), ("include/rules.h", header)]
    {
        let path = directory.path().join("my work").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    for target in ["'my work'", "'my work/src/main.cpp'"] {
        let run =
            verify_in(directory.path(), &format!("blackjack --quick --format json {target}"), &[]);
        let result = parse_json_lines(&run.stdout).remove(0);
        let command =
            get_report(&result).lines().find(|line| line.starts_with("  cc ")).expect(&run.stdout);
        let mut shell = make_isolated_command("sh");
        shell.args(["-c", &format!("{command} && ./a.out && rm a.out")]).current_dir(&directory);
        assert_eq!(
            Run::execute_command(shell.write_stdin(result["input"].as_str().unwrap()))
                .expect_success(),
            "No\n"
        );
    }
}

#[test]
#[ignore = "needs conda-forge's GCC and Clang"]
fn link_time_optimisation_does_not_fail_a_correct_solution() {
    let (main, rules) = (get_standalone_main(), get_c_rules());
    for compiler in [super::get_gcc_path(15), "clang++".into()] {
        let variables = [("CXX", &*compiler), ("CXXFLAGS", "-flto"), ("LDFLAGS", "-flto")];
        assert_verdict(
            &verify_project(&[("main.cpp", &main), ("rules.cpp", &rules)], &variables),
            "Passed",
        );
    }
}

#[test]
fn rust_errors_are_those_of_the_source_edition() {
    let type_error = "fn main() {\n    let count: u32 = \"3\";\n";
    for statement in ["let gen = count;", "if let Some(_) = Some(count) && true {}"] {
        let rejected =
            verify_first_file("mahjong", &[("a.rs", &format!("{type_error}{statement}\n}}"))], &[]);
        assert_eq!(get_cause(&rejected), "(error[E0308]: mismatched types)", "{statement}");
    }
    let library = verify_first_file("mahjong", &[("a.rs", "pub fn solve() {}")], &[]);
    assert_eq!(get_cause(&library), "(it has no main function)");
}

#[test]
fn cargo_package_may_use_its_library_but_no_registry_crate() {
    let manifest =
        "[package]\nname = \"my-game\"\nedition = \"2018\"\n[dependencies]\nproconio = \"0.5\"\n";
    let main = "fn main() { std::process::exit(my_game::STATUS) }";
    let mut files = [
        ("src/main.rs", main),
        ("src/lib.rs", "pub const STATUS: i32 = 5;"),
        ("Cargo.toml", manifest),
    ];
    for crashed in [verify_first_file("blackjack", &files, &[]), verify_project(&files, &[])] {
        assert_eq!(crashed["found"], "exit status: 5", "{crashed}");
        assert_contains(get_report(&crashed), "src/lib.rs");
    }
    files[1].1 = "use proconio::input;";
    let rejected = verify_project(&files, &[]);
    assert_verdict(&rejected, "Cannot run");
    assert_contains(get_cause(&rejected), "needs the crate proconio");
}

#[test]
#[ignore = "needs Python and a JDK"]
fn source_that_is_not_utf8_is_rejected_as_its_toolchain_rejects_it() {
    let class = "class Main { public static void main(String[] args) {} }";
    let sources = [
        ("a.py", b"# \xF0\xE5\xF8\ninput()\n".to_vec(), "SyntaxError"),
        (
            "a.java",
            [b"// \xF0\xE5\xF8\n", class.as_bytes()].concat(),
            "a.java:1: error: unmappable",
        ),
        ("a.java", format!("\u{FEFF}{class}").into(), "a.java:1: error: illegal character"),
    ];
    for (name, content, expected) in sources {
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join(name), content).unwrap();
        let run = verify_in(directory.path(), &format!("mahjong {name}"), &[]);
        assert!(run.stdout.starts_with("Compile error:"), "{run:?}");
        assert_contains(&run.stdout, expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_syntax_error_does_not_depend_on_the_timeout() {
    let slow_python = "#!/bin/sh\nsleep 0.1; exec python3 \"$@\"";
    let files = [("a.py", "print("), ("python", slow_python)];
    let rejected = verify_first_file("mahjong --timeout 0.05", &files, &[("PYTHON", "./python")]);
    assert_verdict(&rejected, "Compile error");
}
