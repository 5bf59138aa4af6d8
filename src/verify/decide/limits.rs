//! Compares the measurements of a process with the resource limits.

use std::time::Duration;

use super::{Breakdown, Run};

/// The resource limits of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The limit on wall-clock time.
    pub time: Duration,
    /// The limit on resident memory in MiB, stack included.
    pub mebibytes: u32,
}

/// The measurements and the output of one process and its children.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub struct Execution {
    /// A description of the exit status or the signal, or `None` for exit status 0.
    pub failure: Option<String>,
    /// The wall-clock duration of the run.
    pub time: Duration,
    /// The peak resident memory, in bytes.
    pub peak_memory: u64,
    /// Whether a runtime such as the JVM exhausted a heap that was capped at the memory limit.
    pub filled_heap: bool,
    /// Whether the operating system terminated the process for exceeding the file size limit.
    pub filled_file: bool,
    /// Standard output, truncated once it is longer than [`Limits::OUTPUT_BYTES`].
    pub stdout: Vec<u8>,
    /// Standard error, or only its start and its end if it is long.
    pub stderr: Vec<u8>,
    /// Whether the process never read its standard input.
    pub unread: bool,
}

impl Limits {
    /// The limit on standard output, in bytes. The answers to a run take 4 KB at most, so a run
    /// that exceeds it is assumed to print endlessly.
    pub const OUTPUT_BYTES: u64 = 1 << 20;

    /// Returns the memory limit in bytes.
    pub fn memory_bytes(self) -> u64 {
        u64::from(self.mebibytes) << 20
    }

    /// Checks `execution` against these limits and then its exit status, but does not check the
    /// answers. The limits take precedence, because a process that is killed at a limit also has a
    /// failing status.
    pub fn judge(self, execution: Execution) -> Run {
        let Execution { failure, time, stdout, stderr, unread, .. } = execution;
        let output = if execution.peak_memory > self.memory_bytes() || execution.filled_heap {
            Err(Breakdown::Memory)
        } else if stdout.len() as u64 > Limits::OUTPUT_BYTES || execution.filled_file {
            Err(Breakdown::Flood)
        } else if time > self.time {
            Err(Breakdown::TimeOut)
        } else if let Some(status) = failure {
            Err(Breakdown::Crash { status, stderr: stderr.clone() })
        } else {
            Ok(stdout)
        };
        Run { output, stderr, unread, time: time.min(self.time) }
    }
}
