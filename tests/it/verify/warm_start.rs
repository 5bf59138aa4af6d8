//! How `verify` confirms a failure under warm start with cold starts, for a mock solution.

use std::{
    io,
    num::NonZero,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use prejudge::{
    Problem,
    judge::{self, Breakdown, Profile, Remark, Scope, Solution, Verified},
};

use super::mock::compute_answers;

/// A hand outside the sample that `verify` runs with both a warm and a cold start.
const RARE_HAND: &[u8] = b"9p 9p 9p\n";

/// Whether a run on `RARE_HAND` fails, given the number of earlier attempts in the same start mode.
type FailurePredicate = fn(usize) -> bool;

struct MockSolution {
    fails_warm_start: FailurePredicate,
    fails_cold_start: FailurePredicate,
    /// The attempts on `RARE_HAND` with a cold start, and with a warm start.
    attempt_counts: [AtomicUsize; 2],
    remarks: Mutex<Vec<Remark>>,
}

fn compute_output(
    input: &[u8],
    should_fail: FailurePredicate,
    attempt_count: &AtomicUsize,
) -> Vec<u8> {
    let is_wrong = input == RARE_HAND && should_fail(attempt_count.fetch_add(1, Relaxed));
    if is_wrong { b"2".into() } else { compute_answers(input).into() }
}

impl Solution for MockSolution {
    fn run(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Breakdown>> {
        Ok(Ok(compute_output(input, self.fails_cold_start, &self.attempt_counts[0])))
    }

    fn profile(&self) -> Profile {
        let mut profile = Profile::default();
        (profile.starts_warm, profile.has_hash_seed) = (true, true);
        profile
    }

    fn run_warm(&self, input: &[u8]) -> Option<Vec<u8>> {
        Some(compute_output(input, self.fails_warm_start, &self.attempt_counts[1]))
    }

    fn remark(&self, remark: Remark) {
        self.remarks.lock().unwrap().push(remark);
    }
}

fn verify_mock(
    fails_warm_start: FailurePredicate,
    fails_cold_start: FailurePredicate,
) -> (Verified, Vec<Remark>) {
    let solution = MockSolution {
        fails_warm_start,
        fails_cold_start,
        attempt_counts: Default::default(),
        remarks: Mutex::default(),
    };
    let verdict =
        judge::verify_quick(Problem::Mahjong, &solution, NonZero::<usize>::MIN, 1).unwrap();
    (verdict, solution.remarks.into_inner().unwrap())
}

#[test]
fn warm_start_failure_is_not_discarded_after_cold_start_passes() {
    let cases: [[FailurePredicate; 2]; 3] = [
        [|_| true, |attempt_count| attempt_count == 15],
        // The second warm start passes, so the failure is nondeterministic and the search
        // continues.
        [|attempt_count| attempt_count == 0, |attempt_count| attempt_count == 150],
        // Only a later hash seed reproduces the failure.
        [|attempt_count| attempt_count == 7, |attempt_count| attempt_count == 1],
    ];
    for [fails_warm_start, fails_cold_start] in cases {
        let (verdict, _) = verify_mock(fails_warm_start, fails_cold_start);
        let Verified::Failed(finding) = verdict else { panic!("it passed") };
        assert_eq!((finding.input.as_bytes(), finding.scope), (RARE_HAND, Scope::Chance));
    }
}

#[test]
fn single_warm_only_failure_is_reported_and_warm_start_continues() {
    let (verdict, remarks) = verify_mock(|attempt_count| attempt_count == 0, |_| false);
    assert_eq!(verdict.to_string(), "Passed 735 queries");
    let (warm_passes, other_remarks): (Vec<_>, _) =
        remarks.into_iter().partition(|remark| *remark == Remark::PassedWarm);
    assert_eq!(
        (warm_passes.len(), other_remarks),
        (734, vec![Remark::FailedOnlyWarm("9p 9p 9p".into())])
    );
}
