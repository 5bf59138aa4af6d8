//! The result of grading: a row for each program of a student.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use crate::verify::{
    compile::{CompileFailure, FallbackDialect},
    decide::{FailureHint, Finding, Remark, Verified},
};

pub struct Grade {
    /// Never empty.
    pub rows: Vec<Row>,
    /// The student's code that no row uses, and the files that were not read or not copied.
    pub left_out: Vec<PathBuf>,
}

pub struct Row {
    /// The path or the command, unescaped.
    pub name: String,
    /// The files that the program uses, starting with its entry point.
    pub files: Vec<PathBuf>,
    pub outcome: Outcome,
    pub details: Details,
    /// Includes the build.
    pub time: Duration,
}

#[allow(clippy::large_enum_variant, reason = "there is one for each solution")]
pub enum Outcome {
    Verified(Verified),
    CompileError(CompileFailure),
    /// Reported as a compile error.
    NoMain(CompileFailure),
    /// Holds the reason, unescaped. It is not known to be a fault of the solution's.
    CannotRun(String),
}

/// What a report adds to the verdict.
#[derive(Default)]
pub struct Details {
    pub remarks: Vec<Remark>,
    pub hint: Option<FailureHint>,
    /// The first standard error of a run that was not blank.
    pub stderr: Option<Vec<u8>>,
    /// A run was stopped for the size of a file of its own, and not of its standard output.
    pub exceeded_file_size: bool,
    /// How many of the planned runs started warm and passed.
    pub warm_run_count: u64,
    pub fallback_dialect: Option<FallbackDialect>,
    /// A shell command that builds the same program.
    pub build_command: Option<String>,
}

impl Row {
    pub fn cannot_run(path: &Path, reason: String) -> Row {
        Row {
            name: path.display().to_string(),
            files: vec![path.into()],
            outcome: Outcome::CannotRun(reason),
            details: Details::default(),
            time: Duration::ZERO,
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.outcome, Outcome::Verified(Verified::Passed(_)))
    }

    pub fn finding(&self) -> Option<&Finding> {
        match &self.outcome {
            Outcome::Verified(Verified::Failed(finding)) => Some(finding),
            _ => None,
        }
    }
}
