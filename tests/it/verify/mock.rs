//! An in-process mock solution whose run time is simulated.

use std::{
    io,
    num::NonZero,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use prejudge::{
    Problem,
    judge::{self, Breakdown, Finding, Profile, Run, Solution, Verified},
};

use crate::support::join_lines;

pub const TIMEOUT: Duration = Duration::from_secs(10);
pub const HANG_SECONDS: f64 = 1e9;

/// Takes a run's index, its queries and their correct answers, which it may modify. Returns the
/// simulated run time in seconds.
pub trait Behaviour: Fn(usize, &[&str], &mut Vec<&str>) -> f64 + Sync {}
impl<B: Fn(usize, &[&str], &mut Vec<&str>) -> f64 + Sync> Behaviour for B {}

pub struct MockSolution<B> {
    behaviour: B,
    run_count: AtomicUsize,
    /// The sum of the simulated times of all runs.
    pub total_time: Mutex<Duration>,
}

impl<B: Behaviour> MockSolution<B> {
    pub fn new(behaviour: B) -> Self {
        MockSolution { behaviour, run_count: 0.into(), total_time: Mutex::default() }
    }

    pub fn verify(&self, problem: Problem, job_count: usize) -> Verified {
        judge::verify(problem, self, NonZero::new(job_count).unwrap(), 1).unwrap()
    }
}

impl<B: Behaviour> Solution for MockSolution<B> {
    fn run(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Breakdown>> {
        Ok(self.observe(input, Duration::ZERO)?.output)
    }

    fn profile(&self) -> Profile {
        let mut profile = Profile::default();
        profile.time_limit = Some(TIMEOUT);
        profile
    }

    fn observe(&self, input: &[u8], grace: Duration) -> io::Result<Run> {
        self.observe_briefly(input, TIMEOUT + grace)
    }

    fn observe_briefly(&self, input: &[u8], timeout: Duration) -> io::Result<Run> {
        let correct_answers = compute_answers(input);
        let mut answers: Vec<_> = correct_answers.lines().collect();
        let queries: Vec<_> = str::from_utf8(input).unwrap().lines().take(answers.len()).collect();
        let seconds =
            (self.behaviour)(self.run_count.fetch_add(1, Relaxed), &queries, &mut answers);
        let required_time = Duration::from_secs_f64(seconds);
        let output = if required_time > timeout {
            Err(Breakdown::TimeOut)
        } else {
            Ok(join_lines(answers).into())
        };
        let time = required_time.min(timeout);
        *self.total_time.lock().unwrap() += time;
        Ok(Run { output, stderr: Vec::new(), unread: false, time })
    }
}

pub fn compute_answers(input: &[u8]) -> String {
    let mut answers = Vec::new();
    prejudge::filter(None, input, &mut answers).unwrap();
    String::from_utf8(answers).unwrap()
}

pub fn verify_mock(problem: Problem, job_count: usize, behaviour: impl Behaviour) -> Verified {
    MockSolution::new(behaviour).verify(problem, job_count)
}

#[track_caller]
pub fn expect_finding(problem: Problem, behaviour: impl Behaviour) -> Finding {
    let Verified::Failed(finding) = verify_mock(problem, 1, behaviour) else { panic!("it passed") };
    finding
}
