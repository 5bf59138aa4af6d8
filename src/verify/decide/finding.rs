//! The results that `verify` reports for a solution.

use std::{fmt, path::PathBuf, time::Duration};

use crate::judge::Mistake;

/// A fault, and the smallest input found that reproduces it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The failing input, as a complete input file.
    pub input: String,
    /// The number of queries in `input`.
    pub queries: usize,
    /// The 1-based number of the line of `input` that the fault is attributed to.
    pub line: usize,
    /// The query on `line`.
    pub query: String,
    /// The correct answer to `query`.
    pub expected: &'static str,
    /// What the solution did instead of printing `expected`.
    pub fault: Fault,
    /// The conditions under which the fault occurs.
    pub scope: Scope,
    /// What the solution wrote to standard error in the failing run, unescaped.
    pub stderr: Vec<u8>,
    /// Whether the solution never read `input`.
    pub unread: bool,
    /// Whether the solution may use a data file instead of a standard stream, as after `freopen`.
    pub may_use_a_file: bool,
    /// What a checked build reported on `input`.
    pub defect: Option<Defect>,
    /// Whether the solution answers `input` correctly when uninitialised memory holds zeros, but
    /// not when it holds a pattern.
    pub reads_unset_memory: bool,
    /// Whether a checked build answers `input` correctly, and reports nothing.
    pub passes_checked: bool,
    /// Why `query` cannot occur in a real game, if it cannot. Such queries are tested last.
    pub oddity: Option<&'static str>,
    /// For [`Scope::Slowness`], the estimated time of a run on the largest input.
    pub time_needed: Option<Duration>,
    /// The number of distinct queries tested, up to and including the first run that failed.
    pub tried: usize,
}

impl Finding {
    /// Returns the name of the verdict: `Unset memory`, or the [name](Fault::name) of the fault.
    pub fn name(&self) -> &'static str {
        if self.reads_unset_memory { "Unset memory" } else { self.fault.name() }
    }
}

/// Formats a one-line summary, such as `Wrong answer on 9s 7s 7p`.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self.scope {
            Scope::Alone => write!(f, "{name} on {}", self.query),
            Scope::Together => write!(f, "{name} on {}, in a run of {}", self.query, self.queries),
            Scope::Slowness => write!(f, "{name}: slow rather than stuck"),
            Scope::Chance => write!(f, "{name} on {}, but not every time", self.query),
            Scope::Always => write!(f, "{name} on every input tried"),
        }
    }
}

/// The way in which a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The run terminated normally, with incorrect output.
    Mistake(Mistake),
    /// The run terminated abnormally.
    Breakdown(Breakdown),
}

impl Fault {
    /// Returns the name of the verdict, such as `Wrong answer`.
    pub fn name(&self) -> &'static str {
        match self {
            Fault::Mistake(Mistake::WrongAnswer(_)) => "Wrong answer",
            Fault::Mistake(Mistake::WrongCase(_)) => "Wrong letter case",
            Fault::Mistake(Mistake::NotAnAnswer(found)) if found.is_line => "Wrong line breaks",
            Fault::Mistake(Mistake::NotAnAnswer(_)) => "Unexpected output",
            Fault::Mistake(Mistake::Missing) => "Missing output",
            Fault::Mistake(Mistake::Extra(_)) => "Extra output",
            Fault::Breakdown(Breakdown::Crash { .. }) => "Crash",
            Fault::Breakdown(Breakdown::TimeOut) => "Time-out",
            Fault::Breakdown(Breakdown::Flood) => "Endless output",
            Fault::Breakdown(Breakdown::Memory) => "Memory limit",
        }
    }
}

/// The abnormal termination of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakdown {
    /// The process exited with a non-zero status, or a signal terminated it.
    Crash {
        /// A description of the exit status or the signal.
        status: String,
        /// The standard error of the process, unescaped.
        stderr: Vec<u8>,
    },
    /// The run exceeded the time limit.
    TimeOut,
    /// The run exceeded the limit on the size of its output, or of a file that it wrote.
    Flood,
    /// The run exceeded the memory limit.
    Memory,
}

/// The conditions under which a fault occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The fault occurs on a single query.
    Alone,
    /// The fault needs several queries in one run: the failing query passes alone.
    Together,
    /// The solution is slow on all queries, so a large enough input times out.
    Slowness,
    /// The fault is nondeterministic: the same input passed in another run.
    Chance,
    /// Every input that was tested fails in the same way.
    Always,
}

impl Scope {
    /// Returns the lowercase name of the scope, such as `alone`.
    pub fn name(self) -> &'static str {
        match self {
            Scope::Alone => "alone",
            Scope::Together => "together",
            Scope::Slowness => "slowness",
            Scope::Chance => "chance",
            Scope::Always => "always",
        }
    }
}

/// A memory error or other undefined behaviour, as a checked build reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defect {
    /// A short description of the error.
    pub what: String,
    /// The location of the error in the solution's source, if the sanitizer's report gives one.
    pub place: Option<SourceLine>,
    /// Whether the stack or the heap was exhausted. A checked build needs more of both than a
    /// plain one.
    pub is_exhaustion: bool,
}

/// A line of a solution's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The path of the source file, as the user gave it.
    pub file: PathBuf,
    /// The 1-based line number.
    pub number: usize,
    /// The text of the line, unescaped, without leading or trailing whitespace.
    pub text: String,
}

/// An observation that does not change the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A run timed out, and passed when it was repeated.
    Stall,
    /// One of the planned runs used a warm start, and passed.
    PassedWarm,
    /// A warm run of this query failed, and no cold run of it did.
    FailedOnlyWarm(String),
    /// Warm runs repeatedly failed where cold runs passed, so the remaining runs used cold starts.
    WentAfresh,
    /// The answers were correct, but a checked build reported this defect.
    Defect(Defect),
    /// A checked build could not test the solution, for this reason.
    NotChecked(String),
}
