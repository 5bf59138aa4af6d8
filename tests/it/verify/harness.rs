//! Runs `verify` on source files in a temporary directory.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde_json::Value;

use crate::support::{ROOT, Run, make_prejudge_command, parse_json_lines};

/// The path and the content of each file.
pub type Files<'a> = &'a [(&'a str, &'a str)];
/// The name and the value of each environment variable.
pub type Variables<'a> = &'a [(&'a str, &'a str)];

pub fn read_solution(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/solutions/{name}")).unwrap()
}

/// The source of `quirks.c` with `macros` defined. `RARE` selects the hands with ranks 1, 5 and 9,
/// which `--quick` tests late.
pub fn make_quirks_source(macros: &[&str]) -> String {
    let rare_condition = "RARE (strchr(hand, '1') && strchr(hand, '5') && strchr(hand, '9'))";
    let defines = macros.iter().chain([&rare_condition]).map(|text| format!("#define {text}\n"));
    defines.collect::<String>() + &read_solution("quirks.c")
}

/// A correct blackjack solution in C. Verifying it takes few runs.
pub fn get_blackjack_source() -> String {
    prejudge::judge::solution(prejudge::Problem::Blackjack).unwrap()
}

/// Writes `files` to a new directory, and calls [`verify_in`]. A file that starts with `#!` is made
/// executable.
pub fn verify_files(arguments: &str, files: Files, variables: Variables) -> Run {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        write_file(&path, text);
    }
    verify_in(directory.path(), arguments, variables)
}

/// Runs `verify` in `directory`. Asserts that nothing in it changes, and that no temporary file
/// remains.
pub fn verify_in(directory: &Path, arguments: &str, variables: Variables) -> Run {
    let temporary_directory = tempfile::tempdir().unwrap();
    let initial_snapshot = take_snapshot(directory);

    let mut verify_command = make_prejudge_command("verify");
    verify_command.args(shlex::split(arguments).unwrap()).env("TMPDIR", temporary_directory.path());
    let run =
        Run::execute_command(verify_command.envs(variables.iter().copied()).current_dir(directory));
    assert!(take_snapshot(directory) == initial_snapshot, "the user's files changed: {run:?}");
    assert_eq!(fs::read_dir(&temporary_directory).unwrap().count(), 0);
    run
}

/// The path, the modification time and the content of `directory` and of each entry under it.
fn take_snapshot(directory: &Path) -> Vec<(PathBuf, SystemTime, Option<Vec<u8>>)> {
    let describe_entry = |path: PathBuf| {
        let metadata = path.symlink_metadata().unwrap();
        let content = metadata.is_file().then(|| fs::read(&path).unwrap());
        (path, metadata.modified().unwrap(), content)
    };
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter();
    entries.map(|entry| describe_entry(entry.unwrap().into_path())).collect()
}

fn write_file(path: &Path, text: &str) {
    if !text.starts_with("#!") {
        return fs::write(path, text).unwrap();
    }
    // A child that another test forks would inherit an open handle, and executing the script would
    // then fail with `ETXTBSY`. So a separate process writes it.
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", r#"cat > "$0" && chmod +x "$0""#]).arg(path);
    Run::execute_command(shell.write_stdin(text)).expect_success();
}

/// Runs `verify --quick` on the first of `files`, checks the exit code, and returns the JSON
/// record.
pub fn verify_first_file(arguments: &str, files: Files, variables: Variables) -> Value {
    let run = verify_files(
        &format!("{arguments} --quick --format json './{}'", files[0].0),
        files,
        variables,
    );
    let [record] = &parse_json_lines(&run.stdout)[..] else { panic!("{run:?}") };
    let expected_exit_code = match record["verdict"].as_str().unwrap() {
        "Passed" => 0,
        "Cannot run" => 2,
        _ => 1,
    };
    assert_eq!(run.exit_code, expected_exit_code, "{record}");
    record.clone()
}

/// The JSON record for one mahjong solution with the file name `name`.
pub fn verify_mahjong_source(name: &str, text: &str) -> Value {
    verify_first_file("mahjong", &[(name, text)], &[])
}

pub fn get_report(record: &Value) -> &str {
    record["report"].as_str().unwrap()
}

#[track_caller]
pub fn assert_verdict(record: &Value, verdict: &str) {
    assert_eq!(record["verdict"], verdict, "{}", get_report(record));
}

/// Asserts a pass in which nearly all 735 runs were warm starts. On a loaded machine, a few may be
/// too slow to count.
#[track_caller]
pub fn assert_passed_with_warm_start(record: &Value) {
    assert_verdict(record, "Passed");
    assert!(record["warm_runs"].as_u64() > Some(730), "{record}");
}

/// Asserts `verdict` on a hand with ranks 1, 5 and 9, which is first tested by a warm start.
#[track_caller]
pub fn assert_failed_with_warm_start(record: &Value, verdict: &str) {
    assert_verdict(record, verdict);
    assert!(record["warm_runs"].as_u64() > Some(24), "{record}");
    assert!(["1", "5", "9"].iter().all(|rank| record["input"].as_str().unwrap().contains(rank)));
}
