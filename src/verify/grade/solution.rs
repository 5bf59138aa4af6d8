//! Implements [`Solution`] with real processes, and collects the details of their runs.

use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{
    row::Details,
    settings::{Event, Listener},
};
use crate::verify::{
    compile::{Executable, Source},
    decide::{Breakdown, CheckedRun, Execution, Fill, Limits, Profile, Remark, Run, Solution},
    run::Program,
};

pub struct ProcessSolution<'a, 'b> {
    cold_start: &'a Program<'b>,
    /// `None` for a solution that is a command.
    build: Option<(&'a Executable<'b>, &'a Source<'a>)>,
    listener: &'a dyn Listener,
    details: Mutex<Details>,
}

impl<'a, 'b> ProcessSolution<'a, 'b> {
    pub fn new(
        cold_start: &'a Program<'b>,
        build: Option<(&'a Executable<'b>, &'a Source<'a>)>,
        listener: &'a dyn Listener,
    ) -> Self {
        let mut details = Details::default();
        if let Some((executable, _)) = build {
            details.fallback_dialect = executable.fallback_dialect;
            details.build_command.clone_from(&executable.build_command);
        }
        ProcessSolution { cold_start, build, listener, details: details.into() }
    }

    pub fn into_details(self) -> Details {
        self.details.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes one cold run.
    pub fn execute(&self, input: &[u8], timeout: Duration) -> io::Result<Execution> {
        let mut execution = self.cold_start.run(input, timeout)?;
        if let Some((executable, source)) = self.build {
            execution.stderr = source.project.remap_paths(execution.stderr);
            if execution.failure.is_some() {
                (executable.classify_failure)(&mut execution)?;
            }
        }
        if execution.filled_file && execution.stdout.len() as u64 <= Limits::OUTPUT_BYTES {
            self.lock_details().exceeded_file_size = true;
        }
        self.record_stderr(&execution.stderr);
        Ok(execution)
    }

    fn record_stderr(&self, stderr: &[u8]) {
        if !stderr.trim_ascii().is_empty() {
            self.lock_details().stderr.get_or_insert_with(|| stderr.to_vec());
        }
    }

    fn lock_details(&self) -> MutexGuard<'_, Details> {
        self.details.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solution for ProcessSolution<'_, '_> {
    fn run(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Breakdown>> {
        Ok(self.observe(input, Duration::ZERO)?.output)
    }

    fn profile(&self) -> Profile {
        let mut profile =
            Profile { time_limit: Some(self.cold_start.limits.time), ..Profile::default() };
        if let Some((executable, _)) = self.build {
            profile.starts_warm = executable.warm_start.is_some();
            // Python and the JVM both randomise an iteration order as they start.
            profile.has_hash_seed = profile.starts_warm;
            profile.has_checked_build = executable.checked_build.is_some();
            profile.names_a_file = Some(executable.names_data_file);
        }
        profile
    }

    fn observe(&self, input: &[u8], grace: Duration) -> io::Result<Run> {
        self.observe_briefly(input, self.cold_start.limits.time.saturating_add(grace))
    }

    fn observe_briefly(&self, input: &[u8], timeout: Duration) -> io::Result<Run> {
        Ok(Limits { time: timeout, ..self.cold_start.limits }.judge(self.execute(input, timeout)?))
    }

    fn run_warm(&self, input: &[u8]) -> Option<Vec<u8>> {
        let (executable, source) = self.build?;
        let program = executable.warm_start.as_ref()?;
        let run = program.limits.judge(program.run(input, program.limits.time).ok()?);
        self.record_stderr(&source.project.remap_paths(run.stderr));
        run.output.ok()
    }

    fn reseed(&self) {
        if let Some(program) = self.build.and_then(|(executable, _)| executable.warm_start.as_ref())
        {
            program.restart();
        }
    }

    fn run_checked(
        &self,
        input: &[u8],
        fill: Fill,
        timeout: Duration,
    ) -> Result<CheckedRun, String> {
        let checked_build =
            self.build.and_then(|(executable, _)| executable.checked_build.as_ref());
        checked_build.ok_or("it has no checked build")?.run(input, fill, timeout)
    }

    fn passed(&self, query_count: usize, total: usize) {
        self.listener.handle_event(Event::Passed { query_count, total });
    }

    fn narrowing(&self) {
        self.listener.handle_event(Event::Shrinking);
    }

    fn remark(&self, remark: Remark) {
        match remark {
            Remark::PassedWarm => self.lock_details().warm_run_count += 1,
            remark => self.lock_details().remarks.push(remark),
        }
    }
}
