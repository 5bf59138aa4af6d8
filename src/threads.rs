//! Runs a task on several threads, or on fewer if the system refuses to spawn them.

use std::{
    num::NonZero,
    sync::{Mutex, PoisonError},
    thread,
};

/// Calls `task` on this thread and on up to `thread_count - 1` others, and returns each call's
/// result. A judge's sandbox may forbid threads, so a single call must be able to do all the work.
pub fn run_in_parallel<T: Send>(
    thread_count: NonZero<usize>,
    task: impl Fn() -> T + Sync,
) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    run_on_threads(thread_count, &|| {
        let result = task();
        results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `task` on up to `thread_count` threads. It is not generic, so it is compiled only once.
fn run_on_threads(thread_count: NonZero<usize>, task: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..thread_count.get() {
            if thread::Builder::new().spawn_scoped(scope, task).is_err() {
                break;
            }
        }
        task();
    });
}
