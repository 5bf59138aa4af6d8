//! Tests a queue of batches in parallel, until one fails.

use std::{collections::VecDeque, io, num::NonZero, sync::Mutex};

use crate::{judge::plan::Batch, threads};

/// Returns the earliest batch of `pending` for which `test_batch` returns `Some`, with that value.
/// The result does not depend on `job_count`. Later batches that have not passed stay in `pending`.
pub fn find_first_failure<'a, Q: Sync, T: Send>(
    pending: &mut VecDeque<&'a Batch<Q>>,
    job_count: NonZero<usize>,
    test_batch: impl Fn(&Batch<Q>) -> io::Result<Option<T>> + Sync,
) -> io::Result<Option<(&'a Batch<Q>, T)>> {
    let Some(batch_count) = NonZero::new(pending.len()) else { return Ok(None) };
    // The first failure sets this to `None`, which stops the other threads. Batches are dequeued in
    // order, so every batch before the failing one has started by then.
    let shared_queue = Mutex::new(Some(&mut *pending));
    let thread_results = threads::run_in_parallel(job_count.min(batch_count), || {
        loop {
            let batch = shared_queue.lock().ok()?.as_mut()?.pop_front()?;
            if let Some(result) = test_batch(batch).transpose() {
                *shared_queue.lock().ok()? = None;
                return Some((batch, result));
            }
        }
    });

    let mut failures: Vec<_> = thread_results.into_iter().flatten().collect();
    failures.sort_by_key(|(batch, _)| batch.index);
    for &(batch, _) in failures.iter().skip(1).rev() {
        pending.push_front(batch);
    }
    match failures.into_iter().next() {
        Some((batch, result)) => Ok(Some((batch, result?))),
        None => Ok(None),
    }
}
