//! A copy of the crate for a test to edit and build.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use crate::support::{Run, copy_project_files, make_isolated_command};

/// All tests share one directory under a file lock, so that the dependencies are built only once.
pub struct Checkout {
    directory: PathBuf,
    _lock: File,
}

impl Checkout {
    /// Copies the project's source, without `tables/`.
    pub fn new() -> Checkout {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkout");
        fs::create_dir_all(&directory).unwrap();
        let lock = File::create(directory.with_extension("lock")).unwrap();
        lock.lock().unwrap();

        for entry in fs::read_dir(&directory).unwrap() {
            let path = entry.unwrap().path();
            if path.is_file() {
                fs::remove_file(path).unwrap();
            } else if !path.ends_with("target") {
                fs::remove_dir_all(path).unwrap();
            }
        }
        copy_project_files(
            &["Cargo.toml", "Cargo.lock", "build.rs", "src", "tests", "benches"],
            &directory,
        );
        Checkout { directory, _lock: lock }
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.directory.join(name)
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.resolve_path(name)).unwrap()
    }

    pub fn write_file(&self, name: &str, text: &str) {
        fs::create_dir_all(self.resolve_path(name).parent().unwrap()).unwrap();
        fs::write(self.resolve_path(name), text).unwrap();
    }

    /// Replaces `old` with `new` in the file `name`. Asserts that `old` occurs exactly once.
    #[track_caller]
    pub fn edit_file(&self, name: &str, old: &str, new: &str) {
        let text = self.read_file(name);
        assert_eq!(text.matches(old).count(), 1, "{name}: {old}");
        self.write_file(name, &text.replace(old, new));
    }

    pub fn try_run_cargo(&self, arguments: &str) -> Run {
        let mut cargo = assert_cmd::Command::new(env!("CARGO"));
        cargo.args(["--offline", "--color=never"]).args(arguments.split(' '));
        cargo.env("CARGO_TARGET_DIR", self.resolve_path("target")).env("CARGO_TERM_QUIET", "false");
        Run::execute_command(cargo.current_dir(&self.directory))
    }

    /// Asserts that Cargo succeeds, and returns its standard error.
    #[track_caller]
    pub fn run_cargo(&self, arguments: &str) -> String {
        let run = self.try_run_cargo(arguments);
        assert_eq!(run.exit_code, 0, "{}{}", run.stdout, run.stderr);
        run.stderr
    }

    /// Runs the binary from the latest `cargo build`.
    pub fn run_prejudge(&self, arguments: &str, input: &str) -> Run {
        let mut command = make_isolated_command(self.resolve_path("target/debug/prejudge"));
        command.args(arguments.split(' '));
        Run::execute_command(command.current_dir(&self.directory).write_stdin(input))
    }
}

/// The fastest Cargo command that runs `build.rs` and evaluates the library's constants.
pub const CHECK_COMMAND: &str = "check --lib --no-default-features";
