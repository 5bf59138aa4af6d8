//! Tests of `prejudge verify` on correct solutions and mutants. A test that needs a toolchain other
//! than C and Rust is ignored by default, and run by CI.

mod c;
mod causes;
mod checked_build;
mod class;
mod coverage;
mod diagnostics;
mod environment;
mod harness;
mod hints;
mod invariants;
mod java;
mod layouts;
mod mock;
mod mutations;
mod plain_build;
#[cfg(target_os = "linux")]
mod processes;
mod projects;
mod python;
mod random_class;
mod verdicts;
mod warm_start;
mod workspace;

use std::{env, sync::LazyLock};

use tempfile::{NamedTempFile, TempPath};

use crate::support::{BINARY, ROOT, Run, make_prejudge_command};

static ORACLE_SOLUTION: LazyLock<&str> = LazyLock::new(|| {
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/solution");
    // Some test runners start a process for each test, so the binary is installed by an atomic
    // rename.
    let build_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = assert_cmd::Command::new("rustc");
    rustc
        .args(["--edition=2024", "-O", "tests/oracle/solution.rs", "--out-dir"])
        .arg(build_directory.path());
    assert_eq!(Run::execute_command(rustc.current_dir(ROOT)).exit_code, 0);
    std::fs::rename(build_directory.path().join("solution"), program).unwrap();
    program
});

/// Verifies `tests/oracle/solution.rs`, which gets `problem` and `solution_arguments`.
fn verify_oracle(problem: &str, flags: &str, solution_arguments: &[&str]) -> Run {
    Run::execute_command(
        make_prejudge_command(&format!("verify {problem} {flags} --"))
            .args([*ORACLE_SOLUTION, problem])
            .args(solution_arguments),
    )
}

/// Verifies the shell `script`, in which `$0` is the path of `prejudge`.
fn verify_script(arguments: &str, script: &str) -> Run {
    Run::execute_command(
        make_prejudge_command(&format!("verify {arguments} -- sh -c")).args([script, BINARY]),
    )
}

/// Asserts that `run` reports a failure, and returns the report's title and failing input.
#[track_caller]
fn parse_failure(run: &Run) -> (&str, &str) {
    assert_eq!((run.exit_code, run.stderr.as_str()), (1, ""), "{}", run.stdout);
    let (title, rest) = run.stdout.split_once(" on this input:\n\n").expect(&run.stdout);
    (title, rest.split_once("\n\n").unwrap().0)
}

/// Compiles `tests/solutions/quirks.c` with `flags`, and returns the program's path.
fn compile_quirks(flags: &[&str]) -> TempPath {
    let program = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap().into_temp_path();
    let mut cc = assert_cmd::Command::new("cc");
    cc.args(flags).args(["tests/solutions/quirks.c", "-o"]).arg(&program);
    assert_eq!(Run::execute_command(cc.current_dir(ROOT)).exit_code, 0);
    program
}

/// The path of the `g++` of this `version`, which `.ci/packages` installs.
fn get_gcc_path(version: u32) -> String {
    format!("{}/bin/x86_64-conda-linux-gnu-g++", get_toolchain_directory(&format!("gcc-{version}")))
}

fn get_toolchain_directory(name: &str) -> String {
    let root =
        env::var("TOOLCHAINS").expect("TOOLCHAINS names the directory that .ci/packages fills");
    format!("{root}/{name}")
}
