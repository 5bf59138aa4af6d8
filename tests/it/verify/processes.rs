//! A solution runs under a judge's conditions, and `verify` kills only the processes that the
//! solution started.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use super::{compile_quirks, parse_failure, verify_script};
use crate::support::{Run, assert_contains, make_prejudge_command, run_bash};

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn assert_process_exits(pid: &str) {
    let deadline = Instant::now() + Duration::from_secs(10);
    while is_running(pid) {
        assert!(Instant::now() < deadline, "{pid} was left running");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn standard_streams_are_regular_files_and_working_directory_is_inherited() {
    let solution = "test -f /dev/stdin -a -f /dev/stdout -a -f here && exec $0";
    let (run, directory) =
        run_bash(&format!("touch here; $0 verify pentomino -- sh -c '{solution}' $0"));
    assert_contains(&run.expect_success(), "Passed");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn stack_size_is_bounded_only_by_the_memory_limit() {
    // Only one hand recurses deeply. The wrong answer on that hand proves that the recursion
    // returned.
    let program = compile_quirks(&["-DDEPTH=60000", "-DTHEN=best++"]);
    let verify_with_flags = |flags| {
        Run::execute_command(
            make_prejudge_command(&format!("verify mahjong {flags} --")).arg(&program),
        )
    };
    assert_eq!(parse_failure(&verify_with_flags("")), ("Wrong answer", "1m 1m 2m"));
    assert_eq!(parse_failure(&verify_with_flags("--memory 32")), ("Memory limit", "1m 1m 2m"));
}

#[test]
fn unbounded_allocation_is_stopped_at_the_memory_limit() {
    let program =
        compile_quirks(&["-DTHEN=for (;;) memset(malloc(1 << 20), 1, 1 << 20), usleep(500)"]);
    let run = Run::execute_command(
        make_prejudge_command("verify mahjong --memory 20 -- sh -c").arg("$0; true").arg(&program),
    );
    assert_eq!(parse_failure(&run), ("Memory limit", "1m 1m 2m"));
    assert_contains(&run.stdout, "over 20 MiB");
}

/// A keeper's peak memory is cumulative, so reusing the keeper would attribute it to the next run.
#[test]
fn memory_limit_takes_precedence_over_the_output_limit() {
    let program = compile_quirks(&[
        "-DTHEN=fwrite(memset(malloc(24 << 20), 1, 24 << 20), 1, 2 << 20, stdout)",
    ]);
    let run =
        Run::execute_command(make_prejudge_command("verify mahjong --memory 20 --").arg(&program));
    assert_eq!(parse_failure(&run), ("Memory limit", "1m 1m 2m"));
}

#[test]
fn output_limit_applies_to_stdout_but_not_stderr() {
    assert!(verify_script("mahjong --timeout 100", "yes").stdout.starts_with("Endless output"));
    let script = "test $(wc -l < /dev/stdin) = 1 && head -c 50000000 /dev/zero >&2; exec $0";
    assert_contains(&verify_script("pentomino", script).expect_success(), "Passed");
}

#[test]
fn detached_child_does_not_block_verify() {
    assert_contains(
        &verify_script("pentomino", "setsid sleep 100 & exec $0").expect_success(),
        "Passed",
    );
}

#[test]
fn inherited_children_are_not_killed() {
    let script =
        "sleep 100 >&- 2>&- & echo $! > id; exec $0 verify pentomino -- $0 > >(sleep 0.3; cat)";
    let (run, directory) = run_bash(script);
    assert_contains(&run.expect_success(), "Passed");
    let pid = fs::read_to_string(directory.path().join("id")).unwrap();
    assert!(is_running(pid.trim()));
    run_bash(&format!("kill {pid}"));
}

#[test]
fn sighup_is_ignored_under_nohup() {
    let (run, _) = run_bash("exec nohup $0 verify pentomino -- sh -c \"kill -HUP $$; exec $0\"");
    assert_contains(&run.expect_success(), "Passed");
}

#[test]
fn sighup_leaves_no_temporary_directory() {
    let source = "#include <signal.h>\n#include <unistd.h>\nint main(void) { kill(VERIFY, SIGHUP); pause(); }";
    let verify_command = "export CFLAGS=-DVERIFY=$BASHPID TMPDIR=scratch; exec env --default-signal $0 verify mahjong a.c";
    let (run, directory) =
        run_bash(&format!("mkdir scratch; echo '{source}' > a.c; ({verify_command}); echo $?"));
    assert_eq!(run.stdout, "130\n");
    assert_eq!(fs::read_dir(directory.path().join("scratch")).unwrap().count(), 0);
}

#[test]
fn no_descendant_outlives_verify_on_exit_or_signal() {
    let cases = [
        ("exit", "1"),
        ("kill -INT $1", "130"),
        ("kill -TERM $1", "130"),
        ("kill -HUP $1", "130"),
        ("kill -KILL $1", "137"),
    ];
    for (termination, exit_code) in cases {
        // The solution passes the first run, which has one query, and blocks in the second.
        let solution = format!(
            "test $(wc -l < /dev/stdin) = 1 && exec $0; exec >> ids; \
             echo $$; sleep 100 & echo $!; setsid sleep 100 & echo $!; {termination}; wait"
        );
        // The test may have inherited ignored signals, as under nohup.
        let verify_command = "exec env --default-signal $0 verify pentomino --jobs 1 --timeout 100";
        let (run, directory) =
            run_bash(&format!("({verify_command} -- sh -c '{solution}' $0 $BASHPID); echo $?"));
        assert_eq!(run.stdout.lines().last(), Some(exit_code), "{termination}");
        if exit_code == "130" {
            assert_eq!(run.stderr, "Interrupted: 1 query had passed.\n");
        }
        let pids = fs::read_to_string(directory.path().join("ids")).unwrap();
        assert!(pids.lines().count() >= 3);
        for pid in pids.lines() {
            assert_process_exits(pid);
        }
    }
}

#[test]
fn solution_does_not_outlive_its_keeper() {
    let (run, directory) = run_bash(
        "$0 verify mahjong --jobs 1 -- sh -c 'echo $$ > id; kill -KILL $PPID; exec sleep 100'",
    );
    assert_eq!(run.exit_code, 2);
    assert_contains(&run.stderr, "ended early (signal: 9");
    assert_process_exits(fs::read_to_string(directory.path().join("id")).unwrap().trim());
}

#[test]
#[ignore = "needs util-linux's script"]
fn progress_on_a_terminal_shows_the_remaining_time() {
    let verify_command = "$P verify pentomino -- sh -c 'sleep 0.02; exec $P'";
    let (run, _) =
        run_bash(&format!("P=$0 script -qec \"{}\" /dev/null", verify_command.replace('$', "\\$")));
    assert_contains(&run.stdout, "of 20,736 right so far, about ");
}
