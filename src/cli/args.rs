//! The list of commands. Each command's arguments are defined in its own module.

use clap::{Parser, Subcommand};

use super::{
    check, explain,
    filter::{Inputs, ProblemCommand},
    generate, package, table, validate, verify,
};

/// Instant answers, with proofs, to three contest problems
///
/// With no command, prejudge answers each FILE as a judge would expect, and
/// recognises the problem from the file's first query.
#[derive(Parser)]
#[command(
    version,
    verbatim_doc_comment,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  echo 'PU VZ' | prejudge
  prejudge explain mahjong 3p 9m 2p
  prejudge verify blackjack solution.cpp

Exit status: 0 on success, 1 if verify found a fault, 2 on bad input or usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub inputs: Inputs,
}

// With `defer`, a run builds the argument definitions of only the selected command.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(flatten)]
    Filter(ProblemCommand),

    /// Show an answer with its proof
    Explain(explain::Args),
    /// Print the table that a problem is answered from
    Table(table::Args),
    /// Build and run a solution, and find the smallest input that it gets wrong
    Verify(verify::Args),
    /// Generate test input, or numbered .in and .ans files
    Generate(generate::Args),
    /// Check that an input follows the statement byte for byte
    Validate(validate::Args),
    /// Judge a solution's output
    Check(check::Args),
    /// Print a solution in one C file, to submit to a judge
    Solution(package::SolutionArgs),
    /// Write a problem package, to import into a judge
    Package(package::Args),

    /// Print a shell's completion script
    #[command(after_help = "Example:\n  prejudge completions bash > prejudge.bash")]
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  prejudge man > prejudge.1")]
    Man,
}
