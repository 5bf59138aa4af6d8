//! A fallible value that is computed at most once.

use std::sync::OnceLock;

use anyhow::anyhow;

/// Caches the error too, as its message.
pub struct OnceResult<T>(OnceLock<Result<T, String>>);

impl<T> Default for OnceResult<T> {
    fn default() -> Self {
        OnceResult(OnceLock::new())
    }
}

impl<T> OnceResult<T> {
    pub fn get_or_init(&self, init: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<&T> {
        let result = self.0.get_or_init(|| init().map_err(|error| format!("{error:#}")));
        result.as_ref().map_err(|message| anyhow!("{message}"))
    }
}
