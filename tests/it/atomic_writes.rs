//! Output directories are written atomically, and no input file is used as the output.

use std::{fs, path::Path};

use crate::support::{Run, assert_contains, run_bash};

/// The names of the entries in `directory`, including hidden ones.
fn list_entry_names(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn full_disk_leaves_no_files_and_a_retry_succeeds() {
    let commands = [("generate pentomino --all --dir", "021.ans"), ("package blackjack", "data")];
    for (command, expected_entry) in commands {
        for output_directory in [".", "new/data"] {
            let write_command = format!("\"$0\" {command} {output_directory}");
            let (run, directory) = run_bash(&format!(
                "(ulimit -f 4; {write_command}); echo $?; ls -A; {write_command}"
            ));
            assert_eq!((run.exit_code, run.stdout.as_str()), (0, "2\n"), "{}", run.stderr);
            assert_contains(&run.stderr, "nothing was written");
            assert!(directory.path().join(output_directory).join(expected_entry).exists());
        }
    }
}

/// Sends `signal` once the first of 200,000 files is written. Returns the run and the names of the
/// remaining entries.
fn interrupt_generate(signal: &str) -> (Run, Vec<String>) {
    let (run, directory) = run_bash(&format!(
        r#""$0" generate mahjong --count 100000 --dir data &
        until test -e .prejudge-*/whole/data/000001.in; do kill -0 $! || exit 99; done
        kill -{signal} $!
        wait $!"#
    ));
    (run, list_entry_names(directory.path()))
}

#[test]
fn sigterm_is_reported_and_leaves_no_files() {
    let (run, remaining_entries) = interrupt_generate("TERM");
    assert_eq!((run.exit_code, remaining_entries), (2, Vec::new()), "{}", run.stderr);
    assert_contains(&run.stderr, "data: nothing was written");
}

#[test]
fn sigkill_leaves_only_the_hidden_staging_directory() {
    let (run, remaining_entries) = interrupt_generate("KILL");
    assert_eq!(run.exit_code, 128 + 9, "{}", run.stderr);
    assert!(
        remaining_entries.len() == 1 && remaining_entries[0].starts_with(".prejudge-"),
        "{remaining_entries:?}"
    );
}

#[test]
fn output_is_not_appended_to_an_input_file() {
    for command in ["a.in", "pentomino b.in ./a.in", "< a.in", "explain < a.in"] {
        let (run, directory) =
            run_bash(&format!("echo PU VZ | tee a.in > b.in; \"$0\" {command} >> a.in"));
        assert_eq!(run.exit_code, 2);
        assert_contains(&run.stderr, "it is the output too");
        assert_eq!(fs::read_to_string(directory.path().join("a.in")).unwrap(), "PU VZ\n");
    }
}
