//! The programs and the randomly seeded inputs that the benchmarks share.

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    process::Command,
};

use prejudge::{
    Problem,
    judge::{Selection, generate},
};
use tempfile::TempDir;

use crate::{
    benchmark::{Benchmark, Runner},
    command_line::CommandLine,
};

pub struct Fixture {
    directory: TempDir,
    pub output: PathBuf,
    seed: u64,
    /// A copy of the earlier build that `PREJUDGE_BEFORE` names.
    before: Option<CommandLine>,
}

impl Fixture {
    pub fn new() -> Fixture {
        let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let executable = directory.path().join("rustc_output");
        let mut fixture = Fixture {
            output: directory.path().join("output"),
            directory,
            seed: RandomState::new().hash_one(()),
            before: None,
        };
        fixture.install(Path::new(env!("CARGO_BIN_EXE_prejudge")), "prejudge");
        fixture.before =
            env::var_os("PREJUDGE_BEFORE").map(|path| fixture.install(path.as_ref(), "before"));
        for name in ["baseline", "empty", "floor"] {
            // These options match the release profile of `prejudge`.
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2024", "-O", "-Clto", "-Cpanic=abort", "-Cstrip=symbols"]);
            rustc.arg(format!("benches/references/{name}.rs")).arg("-o").arg(&executable);
            assert!(rustc.status().unwrap().success());
            fixture.install(&executable, name);
        }
        fixture
    }

    pub fn make_prejudge_command(&self, args: &str) -> CommandLine {
        self.make_command("prejudge").with_args(args.split_whitespace())
    }

    /// A benchmark of `prejudge` with the space-separated `args`, run as `make_runner` specifies.
    /// The earlier build, if there is one, is a reference that is run in the same way.
    pub fn compare_builds<'a>(
        &self,
        args: &str,
        make_runner: impl Fn(CommandLine) -> Runner<'a>,
    ) -> Benchmark<'a> {
        let benchmark = Benchmark::new(make_runner(self.make_prejudge_command(args)));
        match self.before.clone() {
            Some(command_line) => benchmark.with_reference(
                "before",
                make_runner(command_line.with_args(args.split_whitespace())),
            ),
            None => benchmark,
        }
    }

    /// Copies the file `executable` to `name`, as an installation does. The linker's own output
    /// file starts more slowly than a copy.
    pub fn install(&self, executable: &Path, name: &str) -> CommandLine {
        let command_line = self.make_command(name);
        fs::copy(executable, &command_line.program).unwrap();
        command_line
    }

    fn make_command(&self, name: &str) -> CommandLine {
        CommandLine { program: self.directory.path().join(name), args: Vec::new() }
    }

    pub fn make_empty_command(&self) -> CommandLine {
        self.make_command("empty")
    }

    /// The program that only does I/O: it writes `output_size` bytes for `input_size` bytes read.
    pub fn make_floor_command(&self, input_size: usize, output_size: usize) -> CommandLine {
        self.make_command("floor").with_args([input_size, output_size])
    }

    pub fn prepare_baseline(&self, problem: Problem) -> CommandLine {
        let mut all_queries = Vec::new();
        generate(problem, Selection::All, &mut all_queries).unwrap();
        let answer_text = String::from_utf8(compute_answers(&all_queries)).unwrap();
        let encode_answer = |answer: &str| answer.parse().unwrap_or(u8::from(answer == "YES"));
        let table =
            self.write_file("table", &answer_text.lines().map(encode_answer).collect::<Vec<_>>());
        let baseline = self.make_command("baseline").with_args([problem]);
        if problem == Problem::Blackjack { baseline } else { baseline.with_args([table.display()]) }
    }

    pub fn generate_input(&self, problem: Problem, count: usize) -> Vec<u8> {
        let mut input = Vec::new();
        generate(problem, Selection::Random { count, seed: self.seed }, &mut input).unwrap();
        input
    }

    pub fn write_file(&self, name: &str, content: &[u8]) -> PathBuf {
        let path = self.directory.path().join(name);
        _ = fs::remove_file(&path);
        fs::write(&path, content).unwrap();
        path
    }

    /// The standard output of `command_line` for the file `input`.
    pub fn capture_output(&self, command_line: &CommandLine, input: &Path) -> Vec<u8> {
        let run = command_line.clone().into_file_runner(input, &self.output);
        run();
        fs::read(&self.output).unwrap()
    }
}

/// The number of queries in a bulk input.
pub fn get_bulk_query_count(problem: Problem) -> usize {
    if problem == Problem::Blackjack { 3_000_000 } else { 10_000_000 }
}

pub fn compute_answers(input: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    prejudge::filter(None, input, &mut output).unwrap();
    output
}
