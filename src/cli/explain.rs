//! The `prejudge explain` command.

use std::{
    ffi::OsStr,
    io::{self, Read},
    path::Path,
};

use clap::{
    Arg, Command,
    builder::{PossibleValue, TypedValueParser},
};

use super::{output_conflict::ensure_not_stdout, problem_name::build_problem_parser};
use crate::{
    Problem,
    console::message::{self, STDIN_NAME},
    render::{self, ProofFormat, ProofOptions},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge explain 4s 6s 9p
  prejudge explain pentomino II PP --all --format svg > proof.svg
  prejudge explain blackjack --format json < 1.in")]
pub struct Args {
    /// The problem. If omitted, it is detected from the first query
    #[arg(value_parser = FirstArgumentParser)]
    problem: Option<String>,
    /// The tokens of one query. If omitted, queries are read from standard input
    query: Vec<String>,
    /// Show every part of a proof, not just the first
    #[arg(long)]
    all: bool,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: ProofFormat,
}

/// Parses the first argument, which is a problem's name or the first token of a query.
#[derive(Clone)]
struct FirstArgumentParser;

impl TypedValueParser for FirstArgumentParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        argument: &OsStr,
    ) -> Result<String, clap::Error> {
        let text = argument.to_string_lossy();
        if looks_like_problem_name(&text) {
            // If the name is misspelt, this fails and suggests the nearest problem.
            build_problem_parser(|_| true).parse_ref(command, arg, argument)?;
        }
        Ok(text.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Problem::ALL.iter().map(|problem| problem.name().into())))
    }
}

/// Returns whether `argument` is a long alphabetic string that is not a query.
fn looks_like_problem_name(argument: &str) -> bool {
    argument.len() > 4
        && argument.bytes().all(|byte| byte.is_ascii_alphabetic())
        && Problem::of(argument.as_bytes()).is_none()
}

pub fn run(Args { problem: first_argument, mut query, all, format }: Args) -> anyhow::Result<()> {
    let problem = first_argument.as_deref().and_then(Problem::named);
    // A first argument that names no problem is the first token of the query.
    if let (None, Some(argument)) = (problem, first_argument) {
        query.insert(0, argument);
    }
    let query_text = query.join(" ");
    let (input_name, input): (_, &mut dyn Read) = match query_text.as_str() {
        "" | "-" => {
            ensure_not_stdout([Path::new("-")])?;
            (STDIN_NAME, &mut io::stdin())
        }
        _ => ("the query", &mut query_text.as_bytes()),
    };
    let colour = message::is_colour_enabled();
    let options = ProofOptions { format, all, colour, how_to_see_all: Some("--all") };
    render::explain(problem, input, io::stdout(), options)
        .map_err(|error| message::add_context(input_name, error))
}
