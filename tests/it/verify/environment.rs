//! A failure of the environment or the toolchain is not attributed to the solution.

use super::harness::{assert_verdict, get_blackjack_source, get_report, verify_first_file};
use crate::support::{assert_contains, parse_json_lines, run_bash};

#[test]
fn broken_tool_is_not_a_compile_error() {
    let cases = [
        (
            "a.c",
            "CC",
            "echo 'cc: fatal error: cannot execute cc1' >&2; exit 1",
            "cannot execute cc1",
        ),
        (
            "a.c",
            "CC",
            "echo 'ld: final link failed: No space left on device' >&2; exit 1",
            "No space",
        ),
        ("a.c", "CC", "exit 0", "made no program"),
        ("a.rs", "RUSTC", "echo 'error: no default toolchain' >&2; exit 1", "no default toolchain"),
        ("a.py", "PYTHON", "echo 'pyenv: version is not installed' >&2; exit 1", "not installed"),
        ("a.py", "PYTHON", "exit 0", "not a working Python 3"),
    ];
    for (name, variable, script, reason) in cases {
        let files = [(name, ""), ("tool", &format!("#!/bin/sh\n{script}"))];
        let result = verify_first_file("mahjong", &files, &[(variable, "./tool")]);
        assert_verdict(&result, "Cannot run");
        assert_contains(get_report(&result), reason);
    }
    let missing = verify_first_file("mahjong", &[("a.c", "")], &[("CC", "no-such-cc")]);
    assert_contains(get_report(&missing), "cannot start no-such-cc");
    assert_contains(get_report(&missing), "-- COMMAND");
}

#[test]
fn unusable_temporary_directory_is_reported() {
    let missing = verify_first_file("mahjong", &[("a.c", "")], &[("TMPDIR", "nowhere")]);
    assert_verdict(&missing, "Cannot run");
    assert_contains(get_report(&missing), "TMPDIR");

    // Simulates a `noexec` mount: the built program cannot be executed.
    let compiler = "#!/bin/sh\ncc \"$@\" && find \"$TMPDIR\" -name solution -exec chmod -x {} +";
    let noexec = verify_first_file(
        "blackjack",
        &[("a.c", &get_blackjack_source()), ("cc", compiler)],
        &[("CC", "./cc")],
    );
    assert_verdict(&noexec, "Cannot run");
    assert_contains(get_report(&noexec), "noexec");
}

/// Each descriptor limit makes a different process fail: `verify`, a keeper or the compiler.
#[test]
fn descriptor_exhaustion_is_reported_at_every_step() {
    let script = "echo 'int main(void) { return 3; }' > a.c; \
        for limit in $(seq 7 14); do (ulimit -n $limit; $0 verify mahjong --format json a.c); done";
    let records = parse_json_lines(&run_bash(script).0.stdout);
    let failed_records: Vec<_> =
        records.iter().filter(|record| record["verdict"] != "Crash").collect();
    assert!(failed_records.len() >= 2, "{records:?}");
    for record in failed_records {
        assert_verdict(record, "Cannot run");
        assert_contains(get_report(record), "Too many open files");
    }
}
