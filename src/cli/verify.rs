//! `prejudge verify`

use std::{
    env, ffi::OsString, num::NonZero, path::PathBuf, process::ExitCode, thread, time::Duration,
};

use super::problem_name::build_problem_parser;
use crate::{
    Problem,
    console::message::EXIT_ERROR,
    verify::{self, Format, Settings, Target, VerdictCounts, decide::Limits, keeper},
};

const EXIT_FAULT: u8 = 1;
/// The exit status that a shell reports for a process that SIGINT (Ctrl-C) terminated.
const EXIT_INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge verify mahjong solution.cpp
  prejudge verify mahjong --project my-solution/
  prejudge verify mahjong --quick --format csv class/ > grades.csv
  prejudge verify blackjack --timeout 30 -- node solution.js

Exit status: 0 if all is right, 1 on a fault, 2 if a solution cannot be run.")]
pub struct Args {
    /// The problem that the solution is for
    #[arg(value_parser = build_problem_parser(|_| true))]
    problem: Problem,
    /// Source files in C, C++, Java, Python or Rust, or directories of them
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// Take the directory for one solution, and not for a class
    #[arg(long, conflicts_with = "command")]
    project: bool,
    /// Try only a small set that is chosen to find faults
    #[arg(long)]
    quick: bool,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The limit on one run, which has up to 1,000 queries
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// The limit on the memory that one run uses, stack included
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory: u32,
    /// How many runs at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Chooses the order of the queries, and the random ones
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// In place of a source, a program and its arguments. It runs without a shell
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { problem, sources, project, quick, format, timeout, memory, jobs, seed, command } =
        args;
    let job_count = jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
    let limits = Limits { time: timeout, mebibytes: memory };
    let settings = Settings { problem, is_quick: quick, limits, job_count, seed };
    let target = match &sources[..] {
        [] => Target::Command(command),
        [directory] if project => Target::Project(directory.clone()),
        _ if project => {
            anyhow::bail!("--project takes one directory, but {} paths were given", sources.len())
        }
        _ => Target::Paths(sources),
    };

    Ok(ExitCode::from(match verify::verify_target(target, &settings, format)? {
        VerdictCounts { was_interrupted: true, .. } => EXIT_INTERRUPTED,
        VerdictCounts { failed: 1.., .. } => EXIT_FAULT,
        VerdictCounts { not_run: 1.., .. } => EXIT_ERROR,
        _ => 0,
    }))
}

/// Runs this process as a keeper, one of the copies of `prejudge` that `verify` starts to monitor
/// its runs, and returns its exit code. Returns `None` if it was not started as a keeper.
pub fn run_if_keeper() -> Option<ExitCode> {
    let is_keeper = env::args_os().nth(1).is_some_and(|argument| argument == keeper::FLAG);
    if !is_keeper {
        return None;
    }
    Some(match keeper::main() {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(EXIT_ERROR),
    })
}
