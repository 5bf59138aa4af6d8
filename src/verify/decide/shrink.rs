//! Shrinks a failing input for as long as it keeps failing, and determines the fault's [`Scope`].

use std::{
    io,
    time::{Duration, Instant},
};

use super::{
    Fault, Scope,
    tester::{Failure, Tester},
};
use crate::{contract::Contract, judge::Mistake};

/// The maximum number of chunks that one pass tries to remove.
const MAX_CHUNKS: usize = 32;
/// The queries of a longer input are not simplified.
const MAX_SIMPLIFIED_QUERIES: usize = 32;
/// Shrinking stops after this time, or after ten times that of the failing run if that is longer.
const SHRINK_TIMEOUT: Duration = Duration::from_mins(1);

/// A fault counts as deterministic if it recurs in this many consecutive runs.
const REPEAT_COUNT: usize = 4;
/// Replaces `REPEAT_COUNT` if the failing run took less than `FAST_RUN_THRESHOLD`.
const FAST_RUN_REPEAT_COUNT: usize = 12;
const FAST_RUN_THRESHOLD: Duration = Duration::from_millis(100);

/// A fault counts as independent of the query once this many other queries reproduce it, or once
/// all that ran within `PROBE_TIMEOUT` do.
const MAX_PROBES: usize = 24;
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);

/// Replaces `failure` with the smallest failing run found, and returns the fault's scope.
/// `representatives` has one query of each kind.
pub fn shrink_failure<Q: Contract>(
    tester: &Tester,
    failure: &mut Failure<Q>,
    representatives: &[Q],
) -> io::Result<Scope> {
    // No input can matter to a program that reads none, such as a Python module of definitions.
    if failure.is_input_unread && failure.queries.len() == 1 && !tester.has_any_run_passed() {
        return Ok(if is_wrong_answer(failure) { Scope::Alone } else { Scope::Always });
    }
    let deadline = Instant::now() + SHRINK_TIMEOUT.max(failure.time.saturating_mul(10));
    let mut shrinker = Shrinker { tester, failure, deadline };
    shrinker.minimise_query_count()?;
    // A timeout is not simplified, because each step would take a whole time limit.
    if !shrinker.failure.is_timeout() && shrinker.failure.queries.len() <= MAX_SIMPLIFIED_QUERIES {
        shrinker.simplify_queries()?;
    }
    shrinker.determine_scope(representatives)
}

fn is_wrong_answer<Q>(failure: &Failure<Q>) -> bool {
    matches!(failure.fault, Fault::Mistake(Mistake::WrongAnswer(_)))
}

struct Shrinker<'a, Q> {
    tester: &'a Tester<'a>,
    /// The failing run with the smallest input so far.
    failure: &'a mut Failure<Q>,
    deadline: Instant,
}

impl<Q: Contract> Shrinker<'_, Q> {
    fn minimise_query_count(&mut self) -> io::Result<()> {
        let queries = self.failure.queries.clone();
        if queries.len() == 1 {
            return Ok(());
        }
        // An abnormal termination does not identify its query, but most occur on any query.
        let is_mistake = matches!(self.failure.fault, Fault::Mistake(_));
        let index = if is_mistake { self.failure.suspect_index } else { 0 };
        let fails_alone = self.replace_if_failing(&queries[index..=index])?;
        if fails_alone {
            return Ok(());
        }
        let is_reproducible = self.replace_if_failing(&queries)?;
        if is_reproducible {
            self.remove_chunks()?;
        }
        Ok(())
    }

    /// Tries to remove each half of the queries, then each quarter, and so on. A pass with more
    /// than `MAX_CHUNKS` chunks tries only the last two.
    fn remove_chunks(&mut self) -> io::Result<()> {
        let mut chunk_size = self.failure.queries.len();
        while chunk_size > 1 {
            let query_count = self.failure.queries.len();
            chunk_size = chunk_size.min(query_count).div_ceil(2);
            let chunk_count = if query_count > MAX_CHUNKS * chunk_size { 2 } else { MAX_CHUNKS };
            // Start at the end, because the queries after a fault are the least likely to matter.
            for end in (1..=query_count).rev().step_by(chunk_size).take(chunk_count) {
                let mut remaining = self.failure.queries.clone();
                remaining.drain(end.saturating_sub(chunk_size)..end);
                if !remaining.is_empty() && self.is_before_deadline() {
                    self.replace_if_failing(&remaining)?;
                }
            }
        }
        Ok(())
    }

    /// Replaces each query with simpler ones, for as long as the verdict stays the same. Without
    /// that condition, a wrong answer could become a crash that reads past a shorter query's end.
    fn simplify_queries(&mut self) -> io::Result<()> {
        for index in 0..self.failure.queries.len() {
            let mut candidates = self.failure.queries[index].simpler().into_iter();
            while self.is_before_deadline()
                && let Some(candidate) = candidates.next()
            {
                let mut queries = self.failure.queries.clone();
                queries[index] = candidate;
                if let Some(failure) = self.reproduce_fault(&queries)? {
                    candidates = queries[index].simpler().into_iter();
                    *self.failure = failure;
                }
            }
        }
        Ok(())
    }

    fn determine_scope(&mut self, representatives: &[Q]) -> io::Result<Scope> {
        if self.failure.has_passed_before || !self.is_deterministic()? {
            return Ok(Scope::Chance);
        }
        if self.failure.queries.len() > 1 {
            let suspect = self.failure.suspect_query().clone();
            let fails_alone = self.replace_if_failing(&[suspect])?;
            if !fails_alone {
                return Ok(Scope::Together);
            }
        }
        Ok(if self.fails_on_every_query(representatives)? { Scope::Always } else { Scope::Alone })
    }

    fn is_deterministic(&self) -> io::Result<bool> {
        // A timeout has already been confirmed by an exclusive run.
        if self.failure.is_timeout() {
            return Ok(true);
        }
        let is_fast = self.failure.time < FAST_RUN_THRESHOLD;
        let repeat_count = if is_fast { FAST_RUN_REPEAT_COUNT } else { REPEAT_COUNT };
        for _ in 0..repeat_count {
            if self.test_queries(&self.failure.queries)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a sample of `representatives`, each run alone, all get the same verdict.
    fn fails_on_every_query(&self, representatives: &[Q]) -> io::Result<bool> {
        if is_wrong_answer(self.failure) || self.tester.has_any_run_passed() {
            return Ok(false);
        }
        let deadline = Instant::now() + PROBE_TIMEOUT;
        let stride = representatives.len().div_ceil(MAX_PROBES);
        // No run has passed, so the first representative is the query that failed.
        for query in representatives.iter().skip(1).step_by(stride) {
            let queries = std::slice::from_ref(query);
            // Each timeout takes a whole time limit, so one probe decides, under the short timeout.
            if self.failure.is_timeout() {
                return Ok(self.tester.test_cold(queries)?.is_some_and(|probe| probe.is_timeout()));
            } else if self.reproduce_fault(queries)?.is_none() {
                return Ok(false);
            } else if Instant::now() > deadline {
                break;
            }
        }
        Ok(true)
    }

    fn is_before_deadline(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Runs `queries`, and returns whether they fail. If so, that run replaces `self.failure`. Any
    /// fault counts, because an extra line of output, for example, looks like a wrong answer until
    /// its query runs alone.
    fn replace_if_failing(&mut self, queries: &[Q]) -> io::Result<bool> {
        let Some(failure) = self.test_queries(queries)? else { return Ok(false) };
        *self.failure = failure;
        Ok(true)
    }

    /// Runs `queries`, and returns their failure if it has the same verdict as `self.failure`.
    fn reproduce_fault(&self, queries: &[Q]) -> io::Result<Option<Failure<Q>>> {
        let failure = self.test_queries(queries)?;
        Ok(failure.filter(|failure| failure.fault.name() == self.failure.fault.name()))
    }

    /// Runs `queries`, and returns their failure. After a timeout, an exclusive run decides.
    fn test_queries(&self, queries: &[Q]) -> io::Result<Option<Failure<Q>>> {
        match self.tester.test_cold(queries)? {
            Some(failure) if failure.is_timeout() => Ok(self.tester.run_exclusive(queries)?.err()),
            failure => Ok(failure),
        }
    }
}
