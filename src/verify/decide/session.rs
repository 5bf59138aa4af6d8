//! Runs a plan on one solution, from the first batch to the verdict.

use std::{collections::VecDeque, io, num::NonZero, time::Duration};

use super::{
    Breakdown, Fault, Finding, Remark, Scope, Verified,
    checked::{self, Diagnosis, UninitialisedRead},
    queue, samples, shrink,
    tester::{Failure, Tester},
    timeout::{self, TimeoutCause},
    warm_start::WarmStart,
};
use crate::{
    Answer,
    contract::Contract,
    judge::{
        Mistake,
        plan::{Batch, Plan},
    },
};

/// How many hash seeds a solution with warm starts is tested under. A fault that occurs under half
/// of all seeds is missed once in 256 times.
const HASH_SEED_COUNT: usize = 8;

pub fn run_plan<Q: Contract>(
    tester: &Tester,
    plan: &Plan<Q>,
    job_count: NonZero<usize>,
) -> io::Result<Verified> {
    let warm_start = WarmStart::new(tester, plan.batches.len());
    let session = Session { tester, warm_start, plan, job_count };
    Ok(match session.find_first_fault()? {
        Some(finding) => Verified::Failed(finding),
        None => Verified::Passed(plan.tried),
    })
}

struct Session<'a, Q> {
    tester: &'a Tester<'a>,
    warm_start: WarmStart<'a>,
    plan: &'a Plan<Q>,
    job_count: NonZero<usize>,
}

impl<Q: Contract> Session<'_, Q> {
    /// A warm process keeps the hash seed that it started with, so the plan is run in segments,
    /// with a restart between them.
    fn find_first_fault(&self) -> io::Result<Option<Finding>> {
        let (plan, profile) = (self.plan, self.tester.profile);
        let needs_restarts = profile.has_hash_seed && self.warm_start.is_enabled();
        let segment_count = if needs_restarts { HASH_SEED_COUNT } else { 1 };
        let segment_length = plan.batches.len().div_ceil(segment_count);
        for (index, segment) in plan.batches.chunks(segment_length).enumerate() {
            if index > 0
                && let Some(finding) = self.restart_with_new_seed()?
            {
                return Ok(Some(Finding {
                    tried: plan.count_queries_through(&plan.batches[index * segment_length - 1]),
                    ..finding
                }));
            }
            if let Some((batch, finding)) = self.test_batches(segment)? {
                return Ok(Some(Finding { tried: plan.count_queries_through(batch), ..finding }));
            }
        }
        if profile.has_checked_build { self.test_checked_build() } else { Ok(None) }
    }

    /// Changes the hash seed, and repeats the queries with the rarest answer. They have passed
    /// under an earlier seed, so a failure is nondeterministic.
    fn restart_with_new_seed(&self) -> io::Result<Option<Finding>> {
        self.tester.solution.reseed();
        let sample = samples::select_reseeded_batches(self.plan);
        Ok(self
            .test_batches(&sample)?
            .map(|(_, finding)| Finding { scope: Scope::Chance, ..finding }))
    }

    fn test_checked_build(&self) -> io::Result<Option<Finding>> {
        let (tester, sample) = (self.tester, samples::select_checked_batches(self.plan));
        let Some(UninitialisedRead { failure, defect }) =
            checked::find_uninitialised_read(tester, &sample, self.job_count)?
        else {
            return Ok(None);
        };
        let failure = checked::shrink_uninitialised_read(tester, failure)?;
        let scope = if failure.queries.len() == 1 { Scope::Alone } else { Scope::Together };
        let finding = self.build_finding(&failure, scope);
        // The run's standard error is the sanitizer's report, which `defect` summarises.
        Ok(Some(Finding { reads_unset_memory: true, defect, stderr: Vec::new(), ..finding }))
    }

    /// Returns the first of `batches` that has a confirmed fault, with its finding.
    fn test_batches<'b>(
        &self,
        batches: &'b [Batch<Q>],
    ) -> io::Result<Option<(&'b Batch<Q>, Finding)>> {
        let (solution, total_count) = (self.tester.solution, self.total_query_count());
        let mut pending: VecDeque<_> = batches.iter().collect();
        loop {
            let first_failure = queue::find_first_failure(&mut pending, self.job_count, |batch| {
                let failure = self.warm_start.test_batch(batch)?;
                if failure.is_none() {
                    solution.passed(batch.new_query_count, total_count);
                }
                Ok(failure)
            })?;
            let Some((batch, failure)) = first_failure else { return Ok(None) };
            solution.narrowing();
            if let Some(finding) = self.analyse_failure(failure)? {
                return Ok(Some((batch, finding)));
            }
            solution.passed(batch.new_query_count, total_count);
        }
    }

    /// Shrinks `failure` and finds its cause. Returns `None` for a timeout that does not recur.
    fn analyse_failure(&self, mut failure: Failure<Q>) -> io::Result<Option<Finding>> {
        let representatives = &self.plan.representatives;
        if failure.is_timeout() {
            match timeout::find_cause(self.tester, &mut failure, representatives)? {
                TimeoutCause::Spurious => return Ok(None),
                TimeoutCause::Slow(estimated_time) => {
                    return Ok(Some(self.build_slowness_finding(&failure, estimated_time)));
                }
                TimeoutCause::Fault => {}
            }
        }
        let scope = shrink::shrink_failure(self.tester, &mut failure, representatives)?;
        let mut finding = self.build_finding(&failure, scope);
        // If the solution reads a missing file instead of its input, any defect is a misleading
        // consequence of that.
        if self.tester.profile.has_checked_build && !finding.may_use_a_file {
            self.add_diagnosis(&failure, &mut finding)?;
        }
        Ok(Some(finding))
    }

    /// Runs the checked build on the input of `failure`, and records the result in `finding`.
    fn add_diagnosis(&self, failure: &Failure<Q>, finding: &mut Finding) -> io::Result<()> {
        let solution = self.tester.solution;
        match checked::diagnose_failure(self.tester, failure)? {
            Diagnosis::Clean(_) => finding.passes_checked = true,
            Diagnosis::Defect(defect) => {
                let is_breakdown = matches!(failure.fault, Fault::Breakdown(_));
                if is_breakdown || !defect.is_exhaustion {
                    finding.defect = Some(defect);
                }
            }
            Diagnosis::UninitialisedRead(read) => {
                finding.reads_unset_memory = true;
                finding.defect = read.defect;
            }
            Diagnosis::Unexplained(checked_failure) => {
                if checked::has_different_breakdown(&checked_failure, failure) {
                    let reason = checked::describe_unexplained_failure(&checked_failure);
                    solution.remark(Remark::NotChecked(reason));
                }
            }
            Diagnosis::Unavailable(reason) => solution.remark(Remark::NotChecked(reason)),
        }
        Ok(())
    }

    fn build_slowness_finding(&self, failure: &Failure<Q>, estimated_time: Duration) -> Finding {
        let finding = self.build_finding(failure, Scope::Slowness);
        Finding { time_needed: Some(estimated_time), may_use_a_file: false, ..finding }
    }

    fn build_finding(&self, failure: &Failure<Q>, scope: Scope) -> Finding {
        let query = failure.suspect_query();
        Finding {
            input: String::from_utf8_lossy_owned(Q::format_test_file(&failure.queries)),
            queries: failure.queries.len(),
            line: failure.suspect_index + 1,
            query: query.to_string(),
            expected: query.answer().as_str(),
            fault: failure.fault.clone(),
            scope,
            stderr: failure.stderr.clone(),
            unread: failure.is_input_unread,
            may_use_a_file: self.may_use_data_file(failure, scope),
            defect: None,
            reads_unset_memory: false,
            passes_checked: false,
            oddity: query.explain_if_unrealistic(),
            time_needed: None,
            tried: self.total_query_count(),
        }
    }

    /// Whether `failure` suggests that the solution uses a file instead of a standard stream.
    fn may_use_data_file(&self, failure: &Failure<Q>, scope: Scope) -> bool {
        let names_data_file = self.tester.profile.names_a_file;
        match &failure.fault {
            // A crash's own error message is better evidence than the names in the source.
            Fault::Breakdown(Breakdown::Crash { stderr, .. })
                if !stderr.trim_ascii().is_empty() =>
            {
                failure.is_input_unread && super::names_a_data_file(stderr)
            }
            _ if failure.is_input_unread => names_data_file != Some(false),
            // The solution has read standard input, so the file would be for its output.
            Fault::Mistake(Mistake::Missing) => {
                scope == Scope::Always && names_data_file == Some(true)
            }
            _ => false,
        }
    }

    fn total_query_count(&self) -> usize {
        self.plan.tried.listed + self.plan.tried.random
    }
}
