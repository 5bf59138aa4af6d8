//! Interprets the runs of a checked build, which is one with sanitizers.
//!
//! These runs change a verdict in one case only: the answers depend on the contents of
//! uninitialised memory. The evidence is two builds that differ only in how they fill that memory,
//! so a failure of the sanitizers themselves cannot be mistaken for it.

use std::{
    io,
    num::NonZero,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{
    Breakdown, CheckedRun, Defect, Fault, Fill, Remark, queue,
    tester::{Failure, RunResult, Tester, judge_run},
};
use crate::{contract::Contract, judge::plan::Batch};

const RUN_TIMEOUT: Duration = Duration::from_secs(5);
/// The timeout for an input on which the plain build has already timed out. A defect that causes a
/// hang is reported immediately or not at all.
const HANG_RUN_TIMEOUT: Duration = Duration::from_millis(500);
/// A checked build can be thirty times as slow as a plain one, so a batch is skipped if its
/// estimated time exceeds this.
const MAX_BATCH_TIME: Duration = Duration::from_secs(2);
/// The batches of the sample that have not started after this time are skipped.
const SAMPLING_TIMEOUT: Duration = Duration::from_secs(10);
/// Locating a defect's line takes as long as dozens of runs, so sampling stops after this many.
const MAX_DEFECTS: usize = 4;
/// How often the two fills must disagree on one input, to rule out a nondeterministic solution.
const CONFIRMATION_ROUNDS: usize = 5;

/// The result of running a checked build on one input.
pub enum Diagnosis<Q> {
    /// The run passed in this time, and the sanitizers reported nothing.
    Clean(Duration),
    Defect(Defect),
    UninitialisedRead(UninitialisedRead<Q>),
    /// The run failed, and the sanitizers reported nothing.
    Unexplained(Failure<Q>),
    /// The checked build could not be run, for this reason.
    Unavailable(String),
}

/// An input that fails with [`Fill::Pattern`] and passes with [`Fill::Zeros`].
pub struct UninitialisedRead<Q> {
    /// The run with [`Fill::Pattern`].
    pub failure: Failure<Q>,
    /// What the sanitizers reported in that run.
    pub defect: Option<Defect>,
}

/// Runs the checked build on the input of `failure`, which is a run of the plain build.
pub fn diagnose_failure<Q: Contract>(
    tester: &Tester,
    failure: &Failure<Q>,
) -> io::Result<Diagnosis<Q>> {
    let timeout = if failure.is_timeout() { HANG_RUN_TIMEOUT } else { RUN_TIMEOUT };
    diagnose_queries(tester, &failure.queries, timeout)
}

/// Runs the checked build on `sample`, after the plain build has passed, and returns the first
/// dependence on uninitialised memory. Any other result is reported as a [`Remark`].
pub fn find_uninitialised_read<Q: Contract>(
    tester: &Tester,
    sample: &[Batch<Q>],
    job_count: NonZero<usize>,
) -> io::Result<Option<UninitialisedRead<Q>>> {
    let deadline = Instant::now() + SAMPLING_TIMEOUT;
    let time_per_query = Mutex::new(Duration::ZERO);
    let lock_time_per_query = || time_per_query.lock().unwrap_or_else(PoisonError::into_inner);
    let defect_count = AtomicUsize::new(0);
    // Batches that grow in size run in sequence, because each one's time estimates the next one's.
    let job_count = if Q::ONE_PER_FILE { job_count } else { NonZero::<usize>::MIN };

    let mut pending = sample.iter().collect();
    let first_failure = queue::find_first_failure(&mut pending, job_count, |batch| {
        let query_count = batch.queries.len() as u32;
        let is_too_slow = query_count > 1 && *lock_time_per_query() * query_count > MAX_BATCH_TIME;
        if is_too_slow || Instant::now() > deadline || defect_count.load(Relaxed) >= MAX_DEFECTS {
            return Ok(None);
        }
        match diagnose_queries(tester, &batch.queries, RUN_TIMEOUT)? {
            Diagnosis::Clean(time) => *lock_time_per_query() = time / query_count,
            Diagnosis::Defect(defect) if !defect.is_exhaustion => {
                defect_count.fetch_add(1, Relaxed);
                tester.solution.remark(Remark::Defect(defect));
            }
            diagnosis => return Ok(Some(diagnosis)),
        }
        Ok(None)
    })?;

    let reason = match first_failure.map(|(_, diagnosis)| diagnosis) {
        None | Some(Diagnosis::Clean(_)) => return Ok(None),
        Some(Diagnosis::UninitialisedRead(read)) => return Ok(Some(read)),
        Some(Diagnosis::Defect(_)) => "the checked build needs too much memory".into(),
        Some(Diagnosis::Unexplained(failure)) => describe_unexplained_failure(&failure),
        Some(Diagnosis::Unavailable(reason)) => reason,
    };
    tester.solution.remark(Remark::NotChecked(reason));
    Ok(None)
}

/// Reduces `failure`, a run with [`Fill::Pattern`], to its suspect query, if that query alone also
/// depends on uninitialised memory.
pub fn shrink_uninitialised_read<Q: Contract>(
    tester: &Tester,
    failure: Failure<Q>,
) -> io::Result<Failure<Q>> {
    if failure.queries.len() > 1 {
        let suspect = std::slice::from_ref(failure.suspect_query());
        let diagnosis = diagnose_queries(tester, suspect, RUN_TIMEOUT)?;
        if let Diagnosis::UninitialisedRead(read) = diagnosis {
            return Ok(read.failure);
        }
    }
    Ok(failure)
}

/// Whether the run of the `checked` build terminated abnormally, and differently from that of the
/// `plain` build.
pub fn has_different_breakdown<Q>(checked: &Failure<Q>, plain: &Failure<Q>) -> bool {
    match (&checked.fault, &plain.fault) {
        (
            Fault::Breakdown(Breakdown::Crash { status, .. }),
            Fault::Breakdown(Breakdown::Crash { status: plain_status, .. }),
        ) => status != plain_status,
        (Fault::Breakdown(_), _) => checked.fault != plain.fault,
        (Fault::Mistake(_), _) => false,
    }
}

/// Returns the text of [`Remark::NotChecked`] for a checked run that failed without a defect.
pub fn describe_unexplained_failure<Q: Contract>(failure: &Failure<Q>) -> String {
    let query = failure.suspect_query();
    match &failure.fault {
        Fault::Breakdown(Breakdown::TimeOut) => "the checked build is too slow".into(),
        Fault::Breakdown(Breakdown::Memory) => "the checked build needs too much memory".into(),
        Fault::Breakdown(Breakdown::Crash { status, stderr }) => {
            let diagnostics = String::from_utf8_lossy(stderr);
            let reason = diagnostics.lines().find(|line| line.contains(char::is_alphabetic));
            format!("the checked build does not run: {}", reason.unwrap_or(status))
        }
        Fault::Breakdown(Breakdown::Flood) | Fault::Mistake(_) => {
            format!("the checked build prints something else for {query}, and does not say why")
        }
    }
}

fn diagnose_queries<Q: Contract>(
    tester: &Tester,
    queries: &[Q],
    timeout: Duration,
) -> io::Result<Diagnosis<Q>> {
    let input = Q::format_test_file(queries);
    let CheckedRun { run, defect } = match tester.run_checked(&input, Fill::Pattern, timeout) {
        Ok(checked_run) => checked_run,
        Err(reason) => return Ok(Diagnosis::Unavailable(reason)),
    };
    Ok(match (judge_run(queries, run)?, defect) {
        (Err(failure), defect) if passes_only_with_zeros(tester, &failure, timeout)? => {
            Diagnosis::UninitialisedRead(UninitialisedRead { failure, defect })
        }
        (_, Some(defect)) => Diagnosis::Defect(defect),
        (Err(failure), None) => Diagnosis::Unexplained(failure),
        (Ok(time), None) => Diagnosis::Clean(time),
    })
}

/// Whether the input of `failure`, a run with [`Fill::Pattern`], consistently passes with
/// [`Fill::Zeros`] and fails with the pattern.
fn passes_only_with_zeros<Q: Contract>(
    tester: &Tester,
    failure: &Failure<Q>,
    timeout: Duration,
) -> io::Result<bool> {
    if may_be_sanitizer_overhead(failure) {
        return Ok(false);
    }
    let input = Q::format_test_file(&failure.queries);
    let run_with_fill = |fill| -> io::Result<Option<RunResult<Q>>> {
        match tester.run_checked(&input, fill, timeout) {
            Ok(checked_run) => judge_run(&failure.queries, checked_run.run).map(Some),
            Err(_) => Ok(None),
        }
    };
    for _ in 0..CONFIRMATION_ROUNDS {
        let Some(Ok(_)) = run_with_fill(Fill::Zeros)? else { return Ok(false) };
        let Some(Err(repeated_failure)) = run_with_fill(Fill::Pattern)? else { return Ok(false) };
        if may_be_sanitizer_overhead(&repeated_failure) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the sanitizers may have caused `failure`: they cost time and memory, and may hang at
/// startup.
fn may_be_sanitizer_overhead<Q>(failure: &Failure<Q>) -> bool {
    matches!(failure.fault, Fault::Breakdown(Breakdown::TimeOut | Breakdown::Memory))
}
