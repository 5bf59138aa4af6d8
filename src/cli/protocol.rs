//! The calling conventions and exit codes that `validate` and `check` share.

use std::{fmt::Display, fs::File, path::Path, process::ExitCode};

use anyhow::Context;

use super::problem_name::build_problem_parser;
use crate::{Problem, console::message};

pub const EXIT_KATTIS_ACCEPTED: u8 = 42;
pub const EXIT_KATTIS_REJECTED: u8 = 43;
/// testlib's exit code for a jury error. Kattis treats every code but 42 and 43 as one.
pub const EXIT_JURY_ERROR: u8 = 3;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Protocol {
    /// The convention of testlib's validators and checkers
    #[default]
    Testlib,
    /// The convention of Kattis, ICPC and DOMjudge
    Kattis,
}

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// The problem that is being judged
    #[arg(value_parser = build_problem_parser(|_| true))]
    pub problem: Problem,
    /// How the judge calls its tools
    #[arg(long, value_enum, default_value_t)]
    pub protocol: Protocol,
    /// Ignored; testlib's callers pass it
    #[arg(long, value_name = "NAME")]
    testset: Option<String>,
    /// Ignored; testlib's callers pass it
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

pub fn report_jury_error(reason: impl Display) -> ExitCode {
    message::write_stderr(format_args!("FAIL {reason}"));
    ExitCode::from(EXIT_JURY_ERROR)
}

pub fn open_file(path: &Path) -> anyhow::Result<File> {
    File::open(path).with_context(|| format!("{}: cannot open", message::format_path(path)))
}
