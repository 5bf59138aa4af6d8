//! The interface that a problem implements. Only [`Query`] and three items of [`Contract`] are
//! required.

pub mod fast_path;
mod kit;
mod query;
#[cfg(feature = "render")]
pub mod render;

use std::{
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use fastrand::Rng;
pub use kit::{Kit, SearchSolution};
pub use query::{Answer, Query};
pub(crate) use query::{answers, check_answer_tokens};

use self::fast_path::{FastPath, Strictness};
use crate::syntax::{LINE_END, SyntaxError};

/// How a report describes the tests of a problem with infinitely many queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// The plural noun for the problem's queries, such as `decks`.
    pub queries: &'static str,
    /// The size of the largest query that is tested, with its unit.
    pub largest: &'static str,
}

/// The operations that the commands need in addition to [`Query`]. Every query that these methods
/// return must be valid under the statement.
pub trait Contract: Query {
    /// The problem's question, in one line.
    const SUMMARY: &'static str;
    /// An example query.
    const EXAMPLE: &'static str;
    /// Whether the statement allows only one query per file.
    const ONE_PER_FILE: bool = false;
    /// Set if the problem has infinitely many queries, so that [`Contract::all`] returns a sample.
    const SAMPLING: Option<Sampling> = None;
    /// The package files, which the `solution` and `package` commands need.
    const KIT: Option<Kit> = None;

    /// Returns every query. If there are infinitely many, returns a set that covers the corner
    /// cases of the rules, in test order.
    fn all() -> Vec<Self>;

    /// Returns a small set of queries that exposes the common mistakes, for a problem where each
    /// query needs its own file or run. Empty if the problem has no such set.
    fn curated_queries() -> Vec<Self> {
        Vec::new()
    }

    /// Returns a generator of random queries. It must not draw a `usize`, or the same seed would
    /// give different queries on different platforms.
    fn random() -> impl FnMut(&mut Rng) -> Self {
        let all = Self::all();
        move |rng| all[rng.u64(..all.len() as u64) as usize].clone()
    }

    /// Returns the problem's fast path. By default, every line goes to [`Query::parse`].
    fn fast_path(_strictness: Strictness) -> Box<dyn FastPath> {
        Box::new(())
    }

    /// Returns the ID of the query's class. Queries of one class test similar behaviour, so one of
    /// each class is tested first.
    fn class(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.to_string())
    }

    /// Returns a note if the statement allows this query but no real game could produce it.
    fn explain_if_unrealistic(&self) -> Option<&'static str> {
        None
    }

    /// Returns shorter or simpler queries that may expose the same fault, best candidate first.
    fn simpler(&self) -> Vec<Self> {
        Vec::new()
    }

    /// Checks the statement's constraints that the filter does not enforce.
    fn check_constraints(&self) -> Result<(), SyntaxError> {
        Ok(())
    }

    /// Appends the query to `out`, in the statement's spelling.
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.to_string().as_bytes());
    }

    /// Appends the query to `out`, truncated for a heading or a message. A query can be 1 MiB long.
    fn write_truncated(&self, out: &mut Vec<u8>) {
        const MAX_QUERY_LENGTH: usize = 64;
        let max_length = out.len() + MAX_QUERY_LENGTH;
        self.write(out);
        if out.len() > max_length {
            out.truncate(max_length);
            out.extend_from_slice(b"...");
        }
    }

    /// Appends the query to `out` as a line of a test file.
    #[inline]
    fn write_line(&self, out: &mut Vec<u8>) {
        self.write(out);
        out.extend_from_slice(LINE_END);
    }

    /// Appends the line [`Query::END_MARK`] to `out`, if the problem has one.
    fn write_end_mark(out: &mut Vec<u8>) {
        if let Some(mark) = Self::END_MARK {
            out.extend_from_slice(mark.as_bytes());
            out.extend_from_slice(LINE_END);
        }
    }

    /// Returns the contents of a test file that holds `queries`.
    fn format_test_file(queries: &[Self]) -> Vec<u8> {
        let mut file = Vec::new();
        for query in queries {
            query.write_line(&mut file);
        }
        Self::write_end_mark(&mut file);
        file
    }
}

/// Implements `Display` for a `query` whose type overrides [`Contract::write`].
pub fn format_query(query: &impl Contract, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut text = Vec::new();
    query.write(&mut text);
    f.pad(&String::from_utf8_lossy(&text))
}
