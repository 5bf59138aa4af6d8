//! The filter command, `prejudge [PROBLEM] [FILE]...`.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand, error::ErrorKind};

use super::{output_conflict::ensure_not_stdout, threads::choose_thread_count};
use crate::{
    Problem,
    console::message::{self, STDIN_NAME},
};

#[derive(Args)]
pub struct Inputs {
    /// Files of queries, one on each line. None, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

pub fn run(problem: Option<Problem>, Inputs { files }: &Inputs) -> anyhow::Result<()> {
    let mut paths: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
    if paths.is_empty() {
        paths.push(Path::new("-"));
    }
    ensure_not_stdout(paths.iter().copied())?;
    for path in paths {
        if path == Path::new("-") {
            answer_stdin(problem).map_err(|error| message::add_context(STDIN_NAME, error))?;
        } else {
            let file = File::open(path).map_err(|error| open_error(path, &error, files))?;
            answer_input(problem, &mut &file, &file)
                .map_err(|error| message::add_context(message::format_path(path), error))?;
        }
    }
    Ok(())
}

fn answer_stdin(problem: Option<Problem>) -> Result<(), crate::Error> {
    let stdin = same_file::Handle::stdin().map_err(crate::Error::Read)?;
    answer_input(problem, &mut io::stdin(), stdin.as_file())
}

/// Writes the answers to `input` to standard output. `source` is the file that `input` reads.
fn answer_input(
    problem: Option<Problem>,
    input: &mut (dyn Read + Send),
    source: &File,
) -> Result<(), crate::Error> {
    let thread_count = choose_thread_count(source);
    if thread_count.get() > 1 {
        crate::filter_parallel(problem, input, io::stdout(), thread_count)
    } else {
        crate::filter(problem, input, io::stdout())
    }
}

fn open_error(path: &Path, error: &io::Error, arguments: &[PathBuf]) -> anyhow::Error {
    let tokens: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let query = tokens.join(" ");
    let hint = match Problem::of(query.as_bytes()) {
        Some(problem) => {
            let query = message::format_command(arguments);
            format!(
                "\nThe arguments name files. For one query, run: prejudge explain {problem} {query}"
            )
        }
        None => String::new(),
    };
    anyhow!("{}: cannot open: {error}{hint}", message::format_path(path))
}

/// A subcommand that names a problem. There is one for each of [`Problem::ALL`].
pub struct ProblemCommand {
    pub problem: Problem,
    pub inputs: Inputs,
}

impl Subcommand for ProblemCommand {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        command.subcommands(Problem::ALL.iter().map(|problem| {
            clap::Command::new(problem.name()).about(problem.summary()).defer(add_problem_arguments)
        }))
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Problem::named(name).is_some()
    }
}

fn add_problem_arguments(command: clap::Command) -> clap::Command {
    let name = command.get_name();
    let query = Problem::named(name).map_or("", Problem::example);
    let examples =
        format!("Examples:\n  echo '{query}' | prejudge {name}\n  prejudge {name} 1.in 2.in");
    Inputs::augment_args(command.after_help(examples))
}

impl FromArgMatches for ProblemCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let invalid_subcommand_error = || clap::Error::new(ErrorKind::InvalidSubcommand);
        let (name, subcommand_matches) =
            matches.subcommand().ok_or_else(invalid_subcommand_error)?;
        let problem = Problem::named(name).ok_or_else(invalid_subcommand_error)?;
        Ok(ProblemCommand { problem, inputs: Inputs::from_arg_matches(subcommand_matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
