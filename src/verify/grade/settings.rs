//! The inputs of grading, and the listener that receives its results.

use std::num::NonZero;

use super::row::Grade;
use crate::{
    Problem,
    verify::{decide::Limits, find::Student},
};

/// The options that apply to every solution.
pub struct Settings {
    pub problem: Problem,
    pub is_quick: bool,
    pub limits: Limits,
    pub job_count: NonZero<usize>,
    pub seed: u64,
}

pub enum Event {
    Building,
    Starting,
    /// `query_count` more queries have passed, out of `total`.
    Passed {
        query_count: usize,
        total: usize,
    },
    /// A run has failed, and the search for its cause begins.
    Shrinking,
    /// This many students have been graded.
    Graded(usize),
}

pub trait Listener: Sync {
    fn handle_event(&self, event: Event);
    /// Is called in the order of the class. An error stops the grading.
    fn handle_grade(&self, student: &Student, grade: &Grade) -> anyhow::Result<()>;
}
