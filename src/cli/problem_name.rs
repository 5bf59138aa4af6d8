//! Parses a problem's name from the command line.

use crate::Problem;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Returns a parser that accepts the name of each problem for which `predicate` holds.
pub fn build_problem_parser(
    predicate: fn(Problem) -> bool,
) -> impl TypedValueParser<Value = Problem> {
    let accepted_problems = Problem::ALL.iter().filter(|&&problem| predicate(problem));
    PossibleValuesParser::new(accepted_problems.map(|problem| problem.name()))
        .try_map(|name| name.parse::<Problem>())
}
