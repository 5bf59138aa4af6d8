//! Builds one program, and verifies it.

use std::{ffi::OsString, io, num::NonZero, path::Path, time::Instant};

use super::{
    row::{Details, Outcome, Row},
    settings::{Event, Listener, Settings},
    solution::ProcessSolution,
};
use crate::{
    console::message,
    judge::plan::Coverage,
    verify::{
        compile::{BuildContext, BuildError, ProjectBuilder, Source},
        decide::{self, ExecutionLock, Verified},
        find::{File, Language},
        run::{CancellationPipe, ProcessConfig, Program},
    },
};

/// What the grading of all students shares.
pub struct Grader<'a> {
    pub settings: &'a Settings,
    pub context: &'a BuildContext<'a>,
    pub cancellation: &'a CancellationPipe,
    pub listener: &'a dyn Listener,
    pub execution_lock: ExecutionLock,
    /// Returns one solution's current share of the jobs.
    pub get_job_count: &'a (dyn Fn() -> NonZero<usize> + Sync),
}

impl Grader<'_> {
    pub fn grade_command(&self, arguments: &[OsString]) -> Row {
        let start = Instant::now();
        let environment = std::env::vars_os().collect();
        let config =
            ProcessConfig { command: arguments.into(), environment, ..ProcessConfig::default() };
        let program = Program::new(config, self.settings.limits, self.cancellation);
        let result = self.verify(ProcessSolution::new(&program, None, self.listener));
        let (outcome, details) = result.unwrap_or_else(|error| {
            (
                Outcome::CannotRun(explain_command_error(arguments[0].as_ref(), &error)),
                Details::default(),
            )
        });
        Row {
            name: message::format_command(arguments),
            files: Vec::new(),
            outcome,
            details,
            time: start.elapsed(),
        }
    }

    pub fn grade_program(&self, builder: &ProjectBuilder, entry_point: &File) -> Row {
        let start = Instant::now();
        let source = match Source::new(&builder.project, entry_point) {
            Ok(source) => source,
            Err(error) => return Row::cannot_run(&entry_point.path, format!("{error:#}")),
        };
        self.listener.handle_event(Event::Building);
        let built =
            self.execution_lock.run_shared(|| builder.build(&source, (self.get_job_count)()));
        let result = built.and_then(|executable| {
            let solution = ProcessSolution::new(
                &executable.cold_start,
                Some((&executable, &source)),
                self.listener,
            );
            Ok(self.verify(solution).map_err(explain_start_error)?)
        });
        let (outcome, details) = result.unwrap_or_else(|error| {
            let outcome = match error {
                BuildError::Compile(failure) => Outcome::CompileError(failure),
                BuildError::NoMain(failure) => Outcome::NoMain(failure),
                BuildError::Environment(error) => Outcome::CannotRun(format!("{error:#}")),
            };
            (outcome, Details::default())
        });
        let name = entry_point.path.display().to_string();
        Row { name, files: source.list_used_files(), outcome, details, time: start.elapsed() }
    }

    fn verify(&self, solution: ProcessSolution) -> io::Result<(Outcome, Details)> {
        let Settings { problem, is_quick, limits, seed, .. } = *self.settings;
        let coverage = if is_quick { Coverage::Quick } else { Coverage::WithRandom };
        self.listener.handle_event(Event::Starting);
        let (lock, job_count) = (&self.execution_lock, (self.get_job_count)());
        let verified =
            decide::verify_with_lock(lock, problem, &solution, coverage, job_count, seed)?;
        let execute = |input: &[u8]| lock.run_shared(|| solution.execute(input, limits.time));
        let hint = match &verified {
            Verified::Failed(finding) => decide::find_hint(problem, finding, execute)?,
            Verified::Passed(_) => None,
        };
        Ok((Outcome::Verified(verified), Details { hint, ..solution.into_details() }))
    }
}

fn explain_start_error(error: io::Error) -> anyhow::Error {
    let advice = match error.kind() {
        io::ErrorKind::PermissionDenied => {
            ". The temporary directory may be mounted noexec; set TMPDIR to another"
        }
        _ => "",
    };
    anyhow::anyhow!("cannot start what was built: {error}{advice}")
}

fn explain_command_error(program: &Path, error: &io::Error) -> String {
    let name = program.display().to_string();
    let advice = match error.kind() {
        _ if program.is_file() && Language::from_path(program).is_some() => {
            ". To have a source file built, leave out the --".into()
        }
        io::ErrorKind::NotFound if program.is_file() && program.components().count() == 1 => {
            format!(". For the file in this directory, write ./{name}")
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            ". The command runs without a shell, so give its arguments unquoted".into()
        }
        io::ErrorKind::PermissionDenied if program.is_file() => {
            ". Compile it first, or put its interpreter before it".into()
        }
        _ => String::new(),
    };
    format!("cannot start: {error}{advice}")
}
