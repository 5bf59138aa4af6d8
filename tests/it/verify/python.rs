//! Python solutions, with warm and cold starts.

use serde_json::Value;

use super::harness::{
    assert_failed_with_warm_start, assert_passed_with_warm_start, assert_verdict, get_report,
    read_solution, verify_first_file, verify_mahjong_source,
};
use crate::support::{Run, assert_contains};

/// The correct solution, with its last line replaced by `replacement`.
fn replace_last_line(replacement: &str) -> String {
    read_solution("mahjong.py").replace("print(solve(sys.stdin.readline().split()))", replacement)
}

/// The correct solution, which also runs `statement` on the hands with ranks 1, 5 and 9.
fn inject_rare_statement(statement: &str) -> String {
    replace_last_line(&format!(
        "line = input()\nif set('159') < set(line):\n    {statement}\nprint(solve(line.split()))"
    ))
}

/// The command for the interpreter, bypassing any version manager's wrapper and the `site` hooks,
/// which may import arbitrary modules.
pub fn get_isolated_python() -> String {
    let mut python = assert_cmd::Command::new("python3");
    let path = Run::execute_command(python.args(["-c", "import sys; print(sys.executable)"]))
        .expect_success();
    format!("'{}' -S", path.trim())
}

fn verify_isolated(source: &str) -> Value {
    verify_first_file(
        "mahjong",
        &[("a.py", source)],
        &[("PYTHON", &get_isolated_python()), ("PYTHONHASHSEED", "0")],
    )
}

#[test]
#[ignore = "needs Python"]
fn common_contest_idioms_pass_with_warm_start() {
    let long_sum = format!("table = {}\nprint(solve(input().split()))", ["'a'"; 1500].join(" + "));
    let idioms = [
        "print(solve(input().split())); sys.exit()",
        "import os; os.write(1, b'%d' % solve(os.read(0, os.fstat(0).st_size).decode().split()))",
        "import math; math.runs = getattr(math, 'runs', -1) + 1; print(solve(input().split()) + math.runs)",
        "import threading; threading.Thread(target=lambda: print(solve(input().split()))).start()",
        "import atexit; atexit.register(print, solve(open(0).read().split()))",
        "import os; out = open(1, 'w'); out.write('7' if os.path.exists('input.txt') else str(solve(input().split())))",
        "if __name__ == '__main__': print(solve(input().split())); sys.stdout.close(); exit(0)",
        &long_sum,
        "import io, os\nclass Writer(io.StringIO):\n  def flush(self): os.write(1, self.getvalue().encode()); self.truncate(0)\n\
         sys.stdout = Writer(); print(solve(input().split()))",
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(solve(input().split()))",
    ];
    for idiom in idioms {
        assert_passed_with_warm_start(&verify_mahjong_source(
            "1191 B.py",
            &replace_last_line(idiom),
        ));
    }
}

#[test]
#[ignore = "needs PyPy"]
fn pypy_supports_warm_start() {
    let files = [("a.py", &*read_solution("mahjong.py"))];
    assert_passed_with_warm_start(&verify_first_file("mahjong", &files, &[("PYTHON", "pypy3")]));
}

#[test]
#[ignore = "needs Python"]
fn rare_failure_is_found_with_warm_start() {
    let cases = [
        ("1 / 0", "Crash"),
        ("print(solve(line.split())); sys.exit(3)", "Crash"),
        ("print(solve(line.split())); sys.exit('')", "Crash"),
        ("while True: print(line)", "Endless output"),
        ("while True: pass", "Time-out"),
    ];
    for (statement, verdict) in cases {
        let result = verify_first_file(
            "mahjong --timeout 3",
            &[("a.py", &inject_rare_statement(statement))],
            &[],
        );
        assert_failed_with_warm_start(&result, verdict);
    }
}

#[test]
#[ignore = "needs Python"]
fn warm_start_does_not_expose_preloaded_modules() {
    let result =
        verify_isolated(&inject_rare_statement("import collections; collections.abc.Sized"));
    assert_failed_with_warm_start(&result, "Crash");
    assert_contains(result["cause"].as_str().unwrap(), "AttributeError");
}

#[test]
#[ignore = "needs Python"]
fn failure_that_depends_on_the_hash_seed_is_found() {
    let replacement = "hand = input().split()\nlate = {tile[0] for tile in hand} <= set('56789')\n\
                  print(solve(hand) + (late and solve(hand) == 0 and hash('x') % 2))";
    let result = verify_isolated(&replace_last_line(replacement));
    assert_verdict(&result, "Wrong answer");
}

#[test]
#[ignore = "needs Python"]
fn failure_only_with_warm_start_falls_back_to_cold_start() {
    let passed = verify_isolated(&replace_last_line(
        "import os; print(7 if 'PREJUDGE_REPLIES' in os.environ else solve(input().split()))",
    ));
    assert_verdict(&passed, "Passed");
    assert_contains(get_report(&passed), "cold starts");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn leftover_processes_force_cold_starts() {
    let passed = verify_isolated(&replace_last_line(
        "import os, time\nif os.fork() == 0: time.sleep(99)\nprint(solve(input().split()))",
    ));
    assert!(passed["passed"] == true && passed["warm_runs"].as_u64() < Some(30), "{passed}");
}

#[test]
#[ignore = "needs Python"]
fn traceback_is_the_cause_and_names_the_original_file() {
    let typo = verify_mahjong_source("a.py", "pritn(1)\n# open('input.txt')");
    assert_contains(typo["cause"].as_str().unwrap(), "NameError");
    assert_contains(get_report(&typo), "File \"./a.py\", line 1");
    assert!(!get_report(&typo).contains("never read"));

    let missing_file = verify_mahjong_source("a.py", "open('input.txt')");
    assert_contains(missing_file["cause"].as_str().unwrap(), "FileNotFoundError");
    assert!(
        get_report(&missing_file).find("freopen").unwrap()
            < get_report(&missing_file).find("Traceback").unwrap()
    );

    let rejected = verify_mahjong_source("a.py", "print(");
    assert_verdict(&rejected, "Compile error");
    assert_contains(rejected["cause"].as_str().unwrap(), "SyntaxError");
    assert_contains(get_report(&rejected), "File \"./a.py\"");
}

#[test]
#[ignore = "needs Python"]
fn python_variables_do_not_change_the_verdict() {
    let unflushed_source =
        replace_last_line("import os; print(solve(input().split())); os._exit(0)");
    let variables = [("PYTHONUNBUFFERED", "1"), ("PYTHONOPTIMIZE", "1"), ("PYTHONINSPECT", "1")];
    assert_verdict(
        &verify_first_file("mahjong", &[("a.py", &unflushed_source)], &variables),
        "Missing output",
    );
    assert_verdict(
        &verify_first_file(
            "mahjong",
            &[("a.py", &inject_rare_statement("assert False"))],
            &variables,
        ),
        "Crash",
    );
}
