//! The interface between `verify` and the program under test.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{Breakdown, Defect, Remark};

const DATA_FILE_EXTENSIONS: [&str; 5] = [".txt", ".TXT", ".in", ".inp", ".INP"];

/// The program under test. Only [`run`](Self::run) is required. The other methods make `verify`
/// faster, let it diagnose more causes, or receive its progress.
pub trait Solution: Sync {
    /// Makes a cold run on `input`, a complete input file. Returns the solution's standard output,
    /// or a [`Breakdown`] if it terminated abnormally.
    ///
    /// # Errors
    ///
    /// Returns the outer error if the solution could not be run.
    fn run(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Breakdown>>;

    /// Returns the solution's properties, including the optional kinds of run that it supports.
    fn profile(&self) -> Profile {
        Profile::default()
    }

    /// Like [`run`](Self::run), but adds `grace_period` to the time limit, and also returns the
    /// run's standard error and duration. The default calls `run`, and ignores `grace_period`.
    ///
    /// # Errors
    ///
    /// Returns an error if the solution could not be run.
    fn observe(&self, input: &[u8], _grace_period: Duration) -> io::Result<Run> {
        let start = Instant::now();
        let output = self.run(input)?;
        let stderr = match &output {
            Err(Breakdown::Crash { stderr, .. }) => stderr.clone(),
            _ => Vec::new(),
        };
        Ok(Run { output, stderr, unread: false, time: start.elapsed() })
    }

    /// Like [`observe`](Self::observe), but stops the run after `timeout`, which is shorter than
    /// [`Profile::time_limit`]. The default calls `observe`, and ignores `timeout`.
    ///
    /// # Errors
    ///
    /// Returns an error if the solution could not be run.
    fn observe_briefly(&self, input: &[u8], _timeout: Duration) -> io::Result<Run> {
        self.observe(input, Duration::ZERO)
    }

    /// Runs the solution on `input` with a warm start, such as in an interpreter that is already
    /// running, and returns its standard output if it terminates normally. Only a cold run can
    /// establish a fault, so `None` or incorrect output causes a cold run of `input`.
    fn run_warm(&self, _input: &[u8]) -> Option<Vec<u8>> {
        None
    }

    /// Gives the next warm run a new hash seed.
    fn reseed(&self) {}

    /// Runs a checked build, which is one with sanitizers, on `input` for up to `timeout`. `fill`
    /// selects the contents of uninitialised memory.
    ///
    /// # Errors
    ///
    /// Returns the reason if a checked build cannot be built or run. The default always does.
    fn run_checked(
        &self,
        _input: &[u8],
        _fill: Fill,
        _timeout: Duration,
    ) -> Result<CheckedRun, String> {
        Err("it has no checked build".into())
    }

    /// Called when another `query_count` queries have passed, out of `total_count`.
    fn passed(&self, _query_count: usize, _total_count: usize) {}

    /// Called when a run has failed, before its input is shrunk.
    fn narrowing(&self) {}

    /// Called with each `remark`, an observation that does not change the verdict.
    fn remark(&self, _remark: Remark) {}
}

/// The properties of a [`Solution`] that are known before it runs. The default declares none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The time limit of one run, if [`Solution::observe_briefly`] can shorten it.
    pub time_limit: Option<Duration>,
    /// Whether the solution implements [`Solution::run_warm`].
    pub starts_warm: bool,
    /// Whether the solution implements [`Solution::run_checked`].
    pub has_checked_build: bool,
    /// Whether the iteration order of the solution's sets and maps depends on a random seed, as
    /// with Python's sets and Java's `Set.of`.
    pub has_hash_seed: bool,
    /// Whether the solution's code names a data file, such as `input.txt`, or `None` if unknown.
    pub names_a_file: Option<bool>,
}

/// Returns whether `text` contains `freopen`, or the extension of a data file such as `input.txt`
/// or `tiles.in`.
///
/// `text` may be source code, a compiled program or an error message. Use the result for
/// [`Profile::names_a_file`].
pub fn names_a_data_file(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"freopen").is_some()
        || DATA_FILE_EXTENSIONS.iter().any(|extension| contains_extension(text, extension))
}

/// Whether `extension` occurs in `text` at the end of a file name. Java's `System.in` is not one.
fn contains_extension(text: &[u8], extension: &str) -> bool {
    memchr::memmem::find_iter(text, extension).any(|start| {
        let next_byte = text.get(start + extension.len());
        let is_end_of_name = matches!(next_byte, Some(b'\0' | b'"' | b'\'' | b' ' | b':'));
        is_end_of_name && !text[..start].ends_with(b"System")
    })
}

/// The result of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Standard output, or the [`Breakdown`] if the run terminated abnormally.
    pub output: Result<Vec<u8>, Breakdown>,
    /// Standard error, or only its start and its end if it is long.
    pub stderr: Vec<u8>,
    /// Whether the solution is known not to have read its input.
    pub unread: bool,
    /// The wall-clock duration of the run.
    pub time: Duration,
}

/// The contents of uninitialised memory in a checked build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// Fills uninitialised memory with bytes that make an invalid count, index or pointer.
    Pattern,
    /// Fills uninitialised memory with zero bytes.
    Zeros,
}

/// The result of one run of a checked build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedRun {
    /// The output and the measurements of the run.
    pub run: Run,
    /// The first error that the sanitizers reported.
    pub defect: Option<Defect>,
}
