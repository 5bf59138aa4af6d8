//! The library's error type.

use std::{fmt, io};

use crate::syntax::SyntaxError;

/// An error from reading queries, or from writing answers, proofs, tables or packages.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A line is not a valid query.
    Syntax {
        /// The 1-based line number. Blank lines are counted.
        line: u64,
        /// The error within the line.
        error: SyntaxError,
    },
    /// The input could not be read.
    Read(io::Error),
    /// The output could not be written.
    Write(io::Error),
    /// The problem does not support the requested feature.
    Unsupported {
        /// The problem's name.
        problem: &'static str,
        /// The name of the missing feature.
        what: &'static str,
    },
    /// The problem's rules have changed, and its package files may still describe the old rules.
    Outdated {
        /// The problem's name.
        problem: &'static str,
        /// The names of the files to update.
        files: &'static [&'static str],
        /// The value to write to `fingerprint.txt` once the files are updated.
        fingerprint: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Syntax { line, error } => write!(f, "line {line}, {error}"),
            Error::Read(error) => write!(f, "cannot read: {error}"),
            Error::Write(error) => write!(f, "cannot write: {error}"),
            Error::Unsupported { problem, what } => write!(f, "{problem} has no {what}"),
            Error::Outdated { problem, files, fingerprint } => write!(
                f,
                "the rules of {problem} have changed since these files in src/{problem}/package/ \
                 were written: {}. Edit them, put {fingerprint} in fingerprint.txt there, and \
                 build again",
                files.join(", ")
            ),
        }
    }
}

impl std::error::Error for Error {}
