//! The `prejudge solution` and `prejudge package` commands.

use std::path::PathBuf;

use super::{atomic_write, problem_name::build_problem_parser};
use crate::{
    Problem,
    console::message,
    judge::{self, PackageFormat},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  prejudge solution mahjong > mahjong.c")]
pub struct SolutionArgs {
    /// The problem to solve
    #[arg(value_parser = build_problem_parser(|_| true))]
    problem: Problem,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge package pentomino flowerpots
  prejudge package blackjack nowin --format 2025-09")]
pub struct Args {
    /// The problem to package
    #[arg(value_parser = build_problem_parser(|_| true))]
    problem: Problem,
    /// The output directory. No file is overwritten
    dir: PathBuf,
    /// The version of the Problem Package Format
    #[arg(long, value_enum, default_value_t)]
    format: PackageFormat,
}

pub fn print_solution(SolutionArgs { problem }: SolutionArgs) -> anyhow::Result<()> {
    message::write_stdout(judge::solution(problem)?.as_bytes())
}

pub fn run(Args { problem, dir, format }: Args) -> anyhow::Result<()> {
    let files = judge::package(problem, format)?;
    let test_count = files.iter().filter(|file| file.path.ends_with(".in")).count();
    atomic_write::write_files(&dir, files.into_iter().map(|file| (file.path, file.text.into())))?;

    let display_path = message::format_path(&dir);
    message::write_stderr(format_args!("Wrote a package of {test_count} tests to {display_path}"));
    message::write_stderr("It names no licence: that is yours to add to problem.yaml.");
    let directory_name = dir.file_name().unwrap_or_default().as_encoded_bytes();
    if !directory_name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        message::write_stderr(
            "Rename the directory: judges accept only lowercase letters and digits in its name.",
        );
    }
    Ok(())
}
