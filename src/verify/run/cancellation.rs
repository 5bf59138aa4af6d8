//! Propagates cancellation to the keepers.

use std::{
    io::{self, PipeReader},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use anyhow::Context;

use crate::console::interrupt::register_interrupt_flag;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A pipe that every keeper reads. It closes when this process is interrupted or terminates.
pub struct CancellationPipe {
    reader: PipeReader,
    is_cancelled: Arc<AtomicBool>,
}

impl CancellationPipe {
    pub fn new() -> anyhow::Result<CancellationPipe> {
        CancellationPipe::watch_for_signals().context("cannot prepare to run a solution")
    }

    fn watch_for_signals() -> io::Result<CancellationPipe> {
        let (reader, writer) = io::pipe()?;
        let is_cancelled = register_interrupt_flag()?;
        let cancellation_flag = Arc::clone(&is_cancelled);
        thread::Builder::new().spawn(move || {
            while !cancellation_flag.load(Relaxed) {
                thread::sleep(POLL_INTERVAL);
            }
            drop(writer);
        })?;
        Ok(CancellationPipe { reader, is_cancelled })
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(super) fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(super) fn clone_reader(&self) -> io::Result<PipeReader> {
        self.reader.try_clone()
    }
}
