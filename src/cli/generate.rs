//! The `prejudge generate` command.

use std::{
    io,
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::bail;

use super::{atomic_write, problem_name::build_problem_parser};
use crate::{
    Problem,
    console::message::{self, format_count},
    judge::{self, Selection, TestFile},
};

const DEFAULT_COUNT: usize = 100;
/// The most tests that `--dir` writes. It allows one file for every query of a problem, but stops a
/// mistyped count from filling the disk.
const MAX_TESTS: usize = 100_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge generate pentomino --all > all.in
  prejudge generate blackjack --count 5000 --seed 7 --dir data")]
pub struct Args {
    /// The problem to generate tests for
    #[arg(value_parser = build_problem_parser(|_| true))]
    problem: Problem,
    /// Every query or, if there are infinitely many, a set that covers the rules
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// The number of random queries [default: 100, or 1 where a file holds one]
    #[arg(long, value_name = "N")]
    count: Option<NonZero<usize>>,
    /// The random seed. The same seed gives the same queries
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write numbered .in and .ans files to this directory: all or none, without overwriting
    #[arg(long)]
    dir: Option<PathBuf>,
}

pub fn run(Args { problem, all, count, seed, dir }: Args) -> anyhow::Result<()> {
    let count = count.map_or(DEFAULT_COUNT.min(judge::queries_per_file(problem)), NonZero::get);
    let selection = if all { Selection::All } else { Selection::Random { count, seed } };
    match dir {
        Some(dir) => write_test_files(judge::test_files(problem, selection), &dir),
        None => judge::generate(problem, selection, io::stdout())
            .map_err(|error| message::add_context(problem, error)),
    }
}

fn write_test_files(
    files: impl ExactSizeIterator<Item = TestFile>,
    directory: &Path,
) -> anyhow::Result<()> {
    let test_count = files.len();
    let format_test_count = |test_count: usize| format_count(test_count as u64, "test", "tests");
    if test_count > MAX_TESTS {
        bail!(
            "that would be {}, and --dir writes at most {}",
            format_test_count(test_count),
            format_test_count(MAX_TESTS)
        );
    }
    // Judges run tests in name order, so the numbers are zero-padded to equal width.
    let digit_count = test_count.to_string().len().max(3);
    let named_files = (1..).zip(files).flat_map(|(number, TestFile { input, answers })| {
        [("in", input), ("ans", answers)]
            .map(|(extension, text)| (format!("{number:0digit_count$}.{extension}"), text))
    });
    atomic_write::write_files(directory, named_files)?;
    message::write_stderr(format_args!(
        "Wrote {} to {}",
        format_test_count(test_count),
        message::format_path(directory)
    ));
    Ok(())
}
