//! Chooses the number of threads for an input.

use std::{fs::File, num::NonZero, thread};

/// The minimum file size for several threads. On a smaller file, a second thread costs more than it
/// saves.
const MIN_PARALLEL_SIZE: u64 = 4 << 20;
/// Reads and writes are serialized, so more threads would only wait, each with its own buffers.
const MAX_THREADS: NonZero<usize> = NonZero::new(4).unwrap();

/// Returns the number of threads for `input`. Only a regular file gets several, because reading
/// ahead on any other input may block.
pub fn choose_thread_count(input: &File) -> NonZero<usize> {
    let is_large = input
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() >= MIN_PARALLEL_SIZE);
    if !is_large {
        return NonZero::<usize>::MIN;
    }
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN).min(MAX_THREADS)
}
