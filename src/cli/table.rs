//! The `prejudge table` command.

use std::io;

use super::problem_name::build_problem_parser;
use crate::{
    Problem,
    console::message,
    render::{self, TableFormat},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge table pentomino
  prejudge table mahjong --format csv > classes.csv")]
pub struct Args {
    /// The problem whose table to print
    #[arg(value_parser = build_problem_parser(render::has_table))]
    problem: Problem,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
}

pub fn run(Args { problem, format }: Args) -> anyhow::Result<()> {
    render::table(problem, io::stdout(), format)
        .map_err(|error| message::add_context(problem, error))
}
