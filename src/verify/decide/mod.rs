//! Decides whether a solution is correct, and finds the smallest input that it fails on.
//!
//! Every verdict on a run is made here. Nothing here starts a process or prints.

mod checked;
mod compare;
mod execution_lock;
mod finding;
#[cfg(feature = "cli")]
mod hint;
mod limits;
mod queue;
mod samples;
mod session;
mod shrink;
mod solution;
mod tester;
mod timeout;
mod warm_start;

use std::{fmt, io, num::NonZero};

pub use execution_lock::ExecutionLock;
pub use finding::{Breakdown, Defect, Fault, Finding, Remark, Scope, SourceLine};
#[cfg(feature = "cli")]
pub use hint::{FailureHint, find_hint};
pub use limits::{Execution, Limits};
pub use solution::{CheckedRun, Fill, Profile, Run, Solution, names_a_data_file};

use self::tester::Tester;
use crate::{
    Problem,
    judge::plan::{Coverage, Plan, Tried},
    problem::with_query,
};

/// The verdict of [`verify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is one for each solution")]
pub enum Verified {
    /// Every answer was correct.
    Passed(Tried),
    /// The solution has a fault.
    Failed(Finding),
}

/// Formats a one-line summary: `Passed 20736 queries`, or that of the [`Finding`].
impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verified::Passed(tried) => write!(f, "Passed {} queries", tried.listed + tried.random),
            Verified::Failed(finding) => finding.fmt(f),
        }
    }
}

/// Tests `solution` on valid inputs of `problem`, with up to `job_count` concurrent runs, and
/// shrinks the first input that fails.
///
/// `seed` determines the order of the queries, and the random ones. The same `seed` finds the same
/// fault, whatever `job_count` is.
///
/// # Errors
///
/// Stops and returns the error if [`Solution::run`], [`Solution::observe`] or
/// [`Solution::observe_briefly`] returns one.
///
/// # Examples
///
/// ```
/// use std::{io, num::NonZero};
/// use prejudge::{Problem, judge::{Breakdown, Solution, Verified, verify}};
///
/// struct AlwaysYes;
///
/// impl Solution for AlwaysYes {
///     fn run(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Breakdown>> {
///         Ok(Ok(b"YES\n".repeat(String::from_utf8_lossy(input).lines().count())))
///     }
/// }
///
/// let verdict = verify(Problem::Pentomino, &AlwaysYes, NonZero::<usize>::MIN, 0)?;
/// assert_eq!(verdict.to_string(), "Wrong answer on FF FI");
/// let Verified::Failed(finding) = verdict else { panic!() };
/// assert_eq!((finding.query.as_str(), finding.expected), ("FF FI", "NO"));
/// # Ok::<(), io::Error>(())
/// ```
pub fn verify(
    problem: Problem,
    solution: &dyn Solution,
    job_count: NonZero<usize>,
    seed: u64,
) -> io::Result<Verified> {
    let execution_lock = ExecutionLock::default();
    verify_with_lock(&execution_lock, problem, solution, Coverage::WithRandom, job_count, seed)
}

/// Like [`verify`], with the same parameters, but tests only a small set that is chosen to find
/// faults: one query of each kind.
///
/// # Errors
///
/// Returns the same errors as [`verify`].
pub fn verify_quick(
    problem: Problem,
    solution: &dyn Solution,
    job_count: NonZero<usize>,
    seed: u64,
) -> io::Result<Verified> {
    let execution_lock = ExecutionLock::default();
    verify_with_lock(&execution_lock, problem, solution, Coverage::Quick, job_count, seed)
}

/// Like [`verify`], for a solution that shares `execution_lock` with others that run concurrently.
pub fn verify_with_lock(
    execution_lock: &ExecutionLock,
    problem: Problem,
    solution: &dyn Solution,
    coverage: Coverage,
    job_count: NonZero<usize>,
    seed: u64,
) -> io::Result<Verified> {
    let tester = Tester::new(solution, execution_lock);
    with_query!(problem, Q => {
        session::run_plan(&tester, &Plan::<Q>::new(seed, coverage), job_count)
    })
}
