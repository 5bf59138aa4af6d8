//! Lets one run execute with no other load on the CPU, as every run does on a judge.

use std::sync::{PoisonError, RwLock};

/// A lock that every build and every run holds. It is not reentrant, so calls must not nest.
#[derive(Default)]
pub struct ExecutionLock(RwLock<()>);

impl ExecutionLock {
    /// Calls `task`, concurrently with any other shared tasks.
    pub fn run_shared<T>(&self, task: impl FnOnce() -> T) -> T {
        let _guard = self.0.read().unwrap_or_else(PoisonError::into_inner);
        task()
    }

    /// Calls `task` once all other tasks have finished, and blocks new ones until it returns.
    pub fn run_exclusive<T>(&self, task: impl FnOnce() -> T) -> T {
        let _guard = self.0.write().unwrap_or_else(PoisonError::into_inner);
        task()
    }
}
