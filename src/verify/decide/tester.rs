//! Runs a solution on a batch of queries, and judges that run.

use std::{
    io,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{
    Breakdown, CheckedRun, ExecutionLock, Fault, Fill, Profile, Run, Solution,
    compare::find_first_mistake,
};
use crate::contract::Contract;

const MIN_SHORT_TIMEOUT: Duration = Duration::from_millis(500);
/// The short timeout is at least this fraction of the time limit.
const MIN_SHORT_TIMEOUT_RATIO: f64 = 0.1;
/// The short timeout is at least this multiple of the time of the slowest run that has passed. It
/// exceeds 4, because each batch can be four times as large as the previous one.
const SLOWEST_PASS_MULTIPLIER: u32 = 5;

/// A run that failed.
pub struct Failure<Q> {
    pub queries: Vec<Q>,
    /// The index of the query with the first mistake, or of the last query for a [`Breakdown`].
    pub suspect_index: usize,
    pub fault: Fault,
    pub stderr: Vec<u8>,
    pub is_input_unread: bool,
    /// The duration of the run, which is the timeout if it timed out.
    pub time: Duration,
    /// Whether an earlier cold run of the same input passed.
    pub has_passed_before: bool,
}

impl<Q> Failure<Q> {
    pub fn is_timeout(&self) -> bool {
        self.fault == Fault::Breakdown(Breakdown::TimeOut)
    }

    pub fn suspect_query(&self) -> &Q {
        &self.queries[self.suspect_index]
    }
}

/// The duration of a run that passed, or the details of one that failed.
pub type RunResult<Q> = Result<Duration, Failure<Q>>;

/// Makes every kind of run of one solution.
///
/// Cold runs have a *short timeout*, so that the search for a hang does not wait for the full time
/// limit at each step. No verdict depends on it, because an exclusive run confirms each timeout.
pub struct Tester<'a> {
    pub solution: &'a dyn Solution,
    pub profile: Profile,
    execution_lock: &'a ExecutionLock,
    has_any_run_passed: AtomicBool,
    slowest_pass_micros: AtomicU64,
}

impl<'a> Tester<'a> {
    pub fn new(solution: &'a dyn Solution, execution_lock: &'a ExecutionLock) -> Self {
        Tester {
            solution,
            profile: solution.profile(),
            execution_lock,
            has_any_run_passed: false.into(),
            slowest_pass_micros: 0.into(),
        }
    }

    /// Whether any cold run has passed.
    pub fn has_any_run_passed(&self) -> bool {
        self.has_any_run_passed.load(Relaxed)
    }

    /// Returns `None` if the time limit is unknown, or is no longer than the short timeout.
    fn compute_short_timeout(&self) -> Option<Duration> {
        let time_limit = self.profile.time_limit?;
        let slowest_pass = Duration::from_micros(self.slowest_pass_micros.load(Relaxed));
        let timeout = MIN_SHORT_TIMEOUT
            .max(time_limit.mul_f64(MIN_SHORT_TIMEOUT_RATIO))
            .max(slowest_pass * SLOWEST_PASS_MULTIPLIER);
        (timeout < time_limit).then_some(timeout)
    }

    /// Makes a cold run of `queries` under the short timeout, and returns its failure, if any.
    pub fn test_cold<Q: Contract>(&self, queries: &[Q]) -> io::Result<Option<Failure<Q>>> {
        let input = Q::format_test_file(queries);
        let run = self.execution_lock.run_shared(|| match self.compute_short_timeout() {
            Some(timeout) => self.solution.observe_briefly(&input, timeout),
            None => self.solution.observe(&input, Duration::ZERO),
        })?;
        Ok(self.judge_and_record(queries, run)?.err())
    }

    /// Makes a cold run of `queries` while nothing else executes. Its timeout exceeds the time
    /// limit by enough for a slow run to finish, yet stops an infinite loop within two limits.
    pub fn run_exclusive<Q: Contract>(&self, queries: &[Q]) -> io::Result<RunResult<Q>> {
        let grace_period = self.profile.time_limit.unwrap_or_default() / 2 + Duration::from_secs(1);
        let run = self
            .execution_lock
            .run_exclusive(|| self.solution.observe(&Q::format_test_file(queries), grace_period))?;
        self.judge_and_record(queries, run)
    }

    /// Makes a warm run of `queries`, and returns whether it passes.
    pub fn passes_warm<Q: Contract>(&self, queries: &[Q]) -> io::Result<bool> {
        let run_warm = || self.solution.run_warm(&Q::format_test_file(queries));
        match self.execution_lock.run_shared(run_warm) {
            Some(output) => Ok(find_first_mistake(queries, &output)?.is_none()),
            None => Ok(false),
        }
    }

    pub fn run_checked(
        &self,
        input: &[u8],
        fill: Fill,
        timeout: Duration,
    ) -> Result<CheckedRun, String> {
        self.execution_lock.run_shared(|| self.solution.run_checked(input, fill, timeout))
    }

    fn judge_and_record<Q: Contract>(&self, queries: &[Q], run: Run) -> io::Result<RunResult<Q>> {
        let result = judge_run(queries, run)?;
        if let Ok(time) = result {
            self.has_any_run_passed.store(true, Relaxed);
            self.slowest_pass_micros.fetch_max(time.as_micros() as u64, Relaxed);
        }
        Ok(result)
    }
}

/// Decides whether `run` answered `queries` correctly. `queries` must not be empty.
pub fn judge_run<Q: Contract>(queries: &[Q], run: Run) -> io::Result<RunResult<Q>> {
    let Run { output, stderr, unread, time } = run;
    let (suspect_index, fault) = match output {
        Err(breakdown) => (queries.len() - 1, Fault::Breakdown(breakdown)),
        Ok(output) => match find_first_mistake(queries, &output)? {
            Some((index, mistake)) => (index, Fault::Mistake(mistake)),
            None => return Ok(Ok(time)),
        },
    };
    Ok(Err(Failure {
        queries: queries.to_vec(),
        suspect_index,
        fault,
        stderr,
        is_input_unread: unread,
        time,
        has_passed_before: false,
    }))
}
