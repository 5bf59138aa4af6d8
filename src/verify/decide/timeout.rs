//! Determines why a run timed out: the system was under load, the solution is slow, or it hangs.
//!
//! There is one rule: the run is repeated while nothing else executes, and that run decides.

use std::{io, time::Duration};

use super::{
    Remark,
    tester::{Failure, Tester},
};
use crate::{
    contract::Contract,
    judge::{generate::max_queries_per_file, plan::BATCH_GROWTH_FACTOR},
};

/// How many chunks an input is split into to find the query that hangs. Each round costs one
/// timeout, so the count is high: two rounds isolate one query in 1,000.
const CHUNK_COUNT: usize = 32;

pub enum TimeoutCause {
    /// The input passes within the time limit when it is repeated.
    Spurious,
    /// The solution is slow, and this is the estimated time of the largest batch.
    Slow(Duration),
    /// The solution hangs, or has some other fault.
    Fault,
}

/// Finds the cause of `failure`, a timeout, and replaces it with the run that shows the cause.
/// `representatives` has one query of each kind.
pub fn find_cause<Q: Contract>(
    tester: &Tester,
    failure: &mut Failure<Q>,
    representatives: &[Q],
) -> io::Result<TimeoutCause> {
    let (original_queries, original_timeout) = (failure.queries.clone(), failure.time);
    let time_limit = tester.profile.time_limit.unwrap_or(original_timeout);

    // Isolate the query under the short timeout first, so that a hang costs the full limit once.
    while failure.is_timeout()
        && let Some(chunk_failure) = find_failing_chunk(tester, &failure.queries)?
    {
        *failure = chunk_failure;
    }
    if !failure.is_timeout() {
        return Ok(TimeoutCause::Fault);
    }
    let mut result = tester.run_exclusive(&failure.queries)?;
    let has_passed = result.as_ref().is_ok_and(|&time| time <= time_limit);
    if has_passed && failure.queries.len() < original_queries.len() {
        failure.queries = original_queries;
        result = tester.run_exclusive(&failure.queries)?;
    }

    let max_batch_size = max_queries_per_file::<Q>();
    match result {
        Ok(time) if time <= time_limit => {
            // There was no stall if the repeat also takes longer than the short timeout.
            if time < original_timeout {
                tester.solution.remark(Remark::Stall);
            }
            Ok(TimeoutCause::Spurious)
        }
        Ok(time) if Q::ONE_PER_FILE => Ok(TimeoutCause::Slow(time)),
        Ok(time) => {
            let timings = Timings::measure(tester, &failure.queries, representatives)?;
            Ok(TimeoutCause::Slow(timings.extrapolate(max_batch_size).max(time)))
        }
        Err(confirmed_failure) => {
            *failure = confirmed_failure;
            if !failure.is_timeout() || failure.queries.len() == 1 {
                return Ok(TimeoutCause::Fault);
            }
            // Some queries hang only in combination. As the input grows, a slow solution's time
            // approaches the timeout gradually, whereas that of one that hangs jumps to it.
            let timings = Timings::measure(tester, &failure.queries, representatives)?;
            Ok(if timings.approaches_timeout(failure.time) {
                TimeoutCause::Slow(timings.extrapolate(max_batch_size).max(failure.time))
            } else {
                TimeoutCause::Fault
            })
        }
    }
}

fn find_failing_chunk<Q: Contract>(
    tester: &Tester,
    queries: &[Q],
) -> io::Result<Option<Failure<Q>>> {
    if queries.len() > 1 {
        for chunk in queries.chunks(queries.len().div_ceil(CHUNK_COUNT)) {
            if let Some(failure) = tester.test_cold(chunk)? {
                return Ok(Some(failure));
            }
        }
    }
    Ok(None)
}

/// The query count and the duration of each of a series of runs, by increasing count.
struct Timings(Vec<(usize, Duration)>);

impl Timings {
    /// Times growing prefixes of `queries`, extended with `padding`, until a run fails or the
    /// input would reach the maximum size.
    fn measure<Q: Contract>(tester: &Tester, queries: &[Q], padding: &[Q]) -> io::Result<Timings> {
        let (mut samples, mut query_count) = (Vec::new(), 1);
        while query_count < max_queries_per_file::<Q>() {
            let prefix = queries.iter().chain(padding.iter().cycle()).take(query_count);
            let Ok(time) = tester.run_exclusive(&Vec::from_iter(prefix.cloned()))? else { break };
            samples.push((query_count, time));
            query_count *= BATCH_GROWTH_FACTOR;
        }
        Ok(Timings(samples))
    }

    /// Estimates the time of `query_count` queries, linearly from the last two samples.
    fn extrapolate(&self, query_count: usize) -> Duration {
        let ((previous_count, previous_time), (last_count, last_time)) = match self.0[..] {
            [] => return Duration::ZERO,
            [last] => ((0, Duration::ZERO), last),
            [.., previous, last] => (previous, last),
        };
        let time_per_query =
            last_time.saturating_sub(previous_time) / (last_count - previous_count) as u32;
        let extra_count = query_count.saturating_sub(last_count) as u32;
        last_time.saturating_add(time_per_query.saturating_mul(extra_count))
    }

    /// Whether the next sample's estimated time is at least midway from the first to `timeout`.
    fn approaches_timeout(&self, timeout: Duration) -> bool {
        let (Some((_, first_time)), Some((last_count, _))) = (self.0.first(), self.0.last()) else {
            return false;
        };
        self.extrapolate(last_count * BATCH_GROWTH_FACTOR) >= first_time.saturating_add(timeout) / 2
    }
}
