//! Caches table lookups, because hashing a key costs more than the rest of a query.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A thread-safe cache of `N` slots, each for a value below 255. Its initial state is all zeros, so
/// a static one costs nothing at startup.
pub struct Memo<const N: usize>([AtomicU8; N]);

impl<const N: usize> Memo<N> {
    pub const fn new() -> Self {
        Memo([const { AtomicU8::new(0) }; N])
    }

    /// Returns the value in `slot`, and computes it with `look_up` if the slot is empty.
    #[inline]
    pub fn get_or_insert_with(&self, slot: usize, look_up: impl FnOnce() -> u8) -> u8 {
        // A slot stores its value plus one, so that zero means empty.
        match self.0[slot].load(Relaxed) {
            0 => self.fill_slot(slot, look_up),
            stored => stored - 1,
        }
    }

    #[cold]
    fn fill_slot(&self, slot: usize, look_up: impl FnOnce() -> u8) -> u8 {
        let value = look_up();
        self.0[slot].store(value + 1, Relaxed);
        value
    }
}
