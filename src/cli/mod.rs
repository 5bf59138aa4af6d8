//! The command line: parses arguments, runs a command, and maps the result to an exit status.

mod args;
mod atomic_write;
mod check;
mod explain;
mod filter;
mod generate;
mod manual;
mod output_conflict;
mod package;
mod problem_name;
mod protocol;
mod table;
mod threads;
mod validate;
mod verify;

use std::{
    env,
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::console::message::{self, EXIT_ERROR};

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn main() -> ExitCode {
    if let Some(code) = verify::run_if_keeper() {
        return code;
    }
    match Cli::try_parse().map_or_else(|error| Ok(report_usage_error(&error)), run_command) {
        Ok(code) => code,
        Err(error) if message::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            message::write_stderr(format_args!("prejudge: {error:#}"));
            ExitCode::from(EXIT_ERROR)
        }
    }
}

fn run_command(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None if cli.inputs.files.is_empty() && io::stdin().is_terminal() => {
            Cli::command().print_help()?;
            return Ok(ExitCode::from(EXIT_ERROR));
        }
        None => filter::run(None, &cli.inputs)?,
        Some(Command::Filter(problem_command)) => {
            filter::run(Some(problem_command.problem), &problem_command.inputs)?
        }
        Some(Command::Explain(args)) => explain::run(args)?,
        Some(Command::Table(args)) => table::run(args)?,
        Some(Command::Verify(args)) => return verify::run(args),
        Some(Command::Generate(args)) => generate::run(args)?,
        Some(Command::Validate(args)) => return Ok(validate::run(args)),
        Some(Command::Check(args)) => return Ok(check::run(args)),
        Some(Command::Solution(args)) => package::print_solution(args)?,
        Some(Command::Package(args)) => package::run(args)?,
        Some(Command::Completions { shell }) => manual::print_completions(shell, Cli::command())?,
        Some(Command::Man) => manual::print_manual(Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Reports a usage `error`. For `check` and `validate` the status is that of a jury error, because
/// a judge would read clap's usual status, 2, as a verdict on the contestant.
fn report_usage_error(error: &clap::Error) -> ExitCode {
    let is_judge_tool =
        env::args_os().nth(1).is_some_and(|name| name == "check" || name == "validate");
    if is_judge_tool && error.use_stderr() {
        return protocol::report_jury_error(error.to_string().trim_end());
    }
    error.exit()
}
