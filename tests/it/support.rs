//! Helpers that run the `prejudge` binary and generate input for it.

use std::{ffi::OsStr, fs, path::Path, sync::mpsc, thread, time::Duration};

use crate::oracle::{self, CORRECT_RULE, blackjack::CARDS};

pub const BINARY: &str = env!("CARGO_BIN_EXE_prejudge");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PROBLEMS: [&str; 3] = ["pentomino", "mahjong", "blackjack"];

/// The result of a process that has exited.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn execute_command(command: &mut assert_cmd::Command) -> Run {
        let output = command.timeout(Duration::from_mins(5)).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { exit_code: output.status.code().expect("ended by a signal"), stdout, stderr }
    }

    /// Asserts that the exit code is 0 and that `stderr` is empty, and returns `stdout`.
    #[track_caller]
    pub fn expect_success(self) -> String {
        assert_eq!((self.exit_code, self.stderr.as_str()), (0, ""));
        self.stdout
    }
}

/// A command for `program`, without the environment variables that would affect `prejudge`.
pub fn make_isolated_command(program: impl AsRef<OsStr>) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(program);
    let variables = "CLICOLOR_FORCE NO_COLOR BASH_ENV CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS RUSTFLAGS \
         PYTHON ASAN_OPTIONS";
    for name in variables.split(' ') {
        command.env_remove(name);
    }
    // A shell prints a warning if the inherited locale is not installed.
    command.env("LC_ALL", "C");
    command
}

/// A command for `prejudge` with the space-separated `arguments`.
pub fn make_prejudge_command(arguments: &str) -> assert_cmd::Command {
    let mut command = make_isolated_command(BINARY);
    command.args(arguments.split_whitespace());
    command
}

pub fn run_prejudge(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_prejudge_in(Path::new(ROOT), arguments, input)
}

pub fn run_prejudge_in(directory: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Run::execute_command(
        make_prejudge_command(arguments).current_dir(directory).write_stdin(input.as_ref()),
    )
}

/// Runs `script` in a new temporary directory, with `$0` set to the path of `prejudge`.
#[cfg(unix)]
pub fn run_bash(script: &str) -> (Run, tempfile::TempDir) {
    let directory = tempfile::tempdir().unwrap();
    // A child inherits the signals that this thread blocks.
    nix::sys::signal::SigSet::empty().thread_set_mask().unwrap();
    let run = Run::execute_command(
        make_isolated_command("bash").args(["-c", script, BINARY]).current_dir(&directory),
    );
    (run, directory)
}

/// Runs `test` on another thread, and panics if it takes over a minute. [`Run::execute_command`]
/// has its own timeout.
pub fn run_with_timeout<T: Send + 'static>(test: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(test()));
    receiver.recv_timeout(Duration::from_mins(1)).expect("the test failed or hung")
}

#[track_caller]
pub fn assert_contains(text: &str, substring: &str) {
    assert!(text.contains(substring), "{substring:?} is not in:\n{text}");
}

pub fn join_lines(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    items.into_iter().map(|item| format!("{}\n", item.as_ref())).collect()
}

/// Every query of a finite `problem`. For blackjack, seeded random decks that have an answer.
pub fn list_queries(problem: &str) -> Vec<String> {
    match problem {
        "pentomino" => oracle::pentomino::list_queries(),
        "mahjong" => oracle::mahjong::list_standard_hands(),
        _ => generate_decks()
            .filter(|deck| oracle::blackjack::solve_deck(deck, CORRECT_RULE).is_some())
            .take(30_000)
            .collect(),
    }
}

/// Seeded random decks, some of which are too short to have an answer. Two in three consist mostly
/// of aces and low cards, which produce long hands.
pub fn generate_decks() -> impl Iterator<Item = String> {
    let mut rng = fastrand::Rng::with_seed(2013);
    std::iter::repeat_with(move || {
        let card_pool =
            rng.choice([CARDS, "AAAAAA23456789TJQK", "AAAAAA2236T"]).unwrap().as_bytes();
        let max_length = rng.choice([10, 70]).unwrap();
        (0..rng.usize(4..max_length))
            .map(|_| char::from(card_pool[rng.usize(..card_pool.len())]))
            .collect()
    })
}

/// Encodes `text` with a byte-order mark, in the byte order of `to_bytes`.
pub fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}

pub fn parse_json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Copies the project's files and directories `names` into `directory`, without build output.
pub fn copy_project_files(names: &[&str], directory: &Path) {
    for name in names {
        let entries = walkdir::WalkDir::new(Path::new(ROOT).join(name)).into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
            let source = entry.unwrap().into_path();
            let destination = directory.join(source.strip_prefix(ROOT).unwrap());
            if source.is_dir() {
                fs::create_dir_all(destination).unwrap();
            } else {
                // `fs::copy` would preserve a read-only permission.
                fs::write(destination, fs::read(source).unwrap()).unwrap();
            }
        }
    }
}
