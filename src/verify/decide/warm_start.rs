//! Decides when to use warm starts. A warm run can pass a batch, but only a cold run can fail one.

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    Remark,
    tester::{Failure, Tester},
};
use crate::{contract::Contract, judge::plan::Batch};

/// With fewer runs than this, a warm start saves less than it costs.
const MIN_RUNS: usize = 200;
/// This many batches at the start of a plan run both cold and warm, as does one in every
/// `SPOT_CHECK_INTERVAL` after them.
const INITIAL_SPOT_CHECKS: usize = 12;
const SPOT_CHECK_INTERVAL: usize = 500;

/// How many cold runs repeat an input that failed a warm run. They miss a fault that occurs in half
/// of all runs once in a million times.
const COLD_REPEAT_COUNT: usize = 20;
/// Replaces `COLD_REPEAT_COUNT` if the input then passes a warm run, because the fault is
/// nondeterministic and may be rare.
const MAX_COLD_REPEATS: usize = 200;
/// The cold repeats of one input stop after this time.
const REPEAT_TIMEOUT: Duration = Duration::from_secs(10);
/// Once this many inputs have failed only in warm runs, their cold repeats cost more than warm
/// starts save.
const MAX_FALSE_POSITIVES: usize = 3;

pub struct WarmStart<'a> {
    tester: &'a Tester<'a>,
    is_applicable: bool,
    false_positive_count: AtomicUsize,
}

impl<'a> WarmStart<'a> {
    pub fn new(tester: &'a Tester<'a>, run_count: usize) -> Self {
        let is_applicable = tester.profile.starts_warm && run_count >= MIN_RUNS;
        WarmStart { tester, is_applicable, false_positive_count: 0.into() }
    }

    pub fn is_enabled(&self) -> bool {
        self.is_applicable && self.false_positive_count.load(Relaxed) < MAX_FALSE_POSITIVES
    }

    /// Runs `batch`, with a warm start if those are enabled, and returns a cold run that fails it.
    pub fn test_batch<Q: Contract>(&self, batch: &Batch<Q>) -> io::Result<Option<Failure<Q>>> {
        if !self.is_enabled() {
            return self.tester.test_cold(&batch.queries);
        }
        let is_planned = batch.new_query_count > 0;
        let is_spot_check = is_planned
            && (batch.index < INITIAL_SPOT_CHECKS
                || batch.index.is_multiple_of(SPOT_CHECK_INTERVAL));
        if is_spot_check && let Some(failure) = self.tester.test_cold(&batch.queries)? {
            return Ok(Some(failure));
        }
        if self.tester.passes_warm(&batch.queries)? {
            if is_planned {
                self.tester.solution.remark(Remark::PassedWarm);
            }
            return Ok(None);
        }
        let mut failure = self.confirm_failure(&batch.queries)?;
        if let Some(failure) = &mut failure {
            failure.has_passed_before |= is_spot_check;
        }
        Ok(failure)
    }

    /// Repeats `queries`, which failed a warm run, until a cold run fails. Returns `None` if none
    /// does, in which case the failure is attributed to the warm start and not to the solution.
    fn confirm_failure<Q: Contract>(&self, queries: &[Q]) -> io::Result<Option<Failure<Q>>> {
        let deadline = Instant::now() + REPEAT_TIMEOUT;
        for pass_count in 0..MAX_COLD_REPEATS {
            if let Some(failure) = self.tester.test_cold(queries)? {
                return Ok(Some(Failure { has_passed_before: pass_count > 0, ..failure }));
            }
            let always_fails_warm =
                pass_count + 1 == COLD_REPEAT_COUNT && !self.tester.passes_warm(queries)?;
            if always_fails_warm || Instant::now() > deadline {
                break;
            }
        }
        self.tester.solution.remark(Remark::FailedOnlyWarm(queries[0].to_string()));
        let false_positive_count = self.false_positive_count.fetch_add(1, Relaxed) + 1;
        if false_positive_count == MAX_FALSE_POSITIVES {
            self.tester.solution.remark(Remark::WentAfresh);
        }
        Ok(None)
    }
}
