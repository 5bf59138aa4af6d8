//! The result of a successful build: the ways in which a solution can be started.

use std::{ffi::OsString, io, time::Duration};

use super::{
    dialects::FallbackDialect, environment::build_run_environment, source::Source, tool::Runner,
};
use crate::verify::{
    decide::{CheckedRun, Execution, Fill, Limits, names_a_data_file},
    run::{ProcessConfig, Program, StartMode},
};

/// A slower run gains little from a warm start, and a hang should not be waited for twice.
const MAX_WARM_RUN_TIME: Duration = Duration::from_secs(1);

pub struct Executable<'a> {
    pub cold_start: Program<'a>,
    pub warm_start: Option<Program<'a>>,
    pub checked_build: Option<Box<dyn CheckedBuild + 'a>>,
    /// Its code names a data file, such as `input.txt`.
    pub names_data_file: bool,
    pub fallback_dialect: Option<FallbackDialect>,
    /// A shell command that builds the same program, if it has a checked build.
    pub build_command: Option<String>,
    /// Adds what the language's runtime has printed about a cold run that failed. An error means
    /// that the machine is to blame.
    pub classify_failure: fn(&mut Execution) -> io::Result<()>,
}

/// A build with sanitizers.
pub trait CheckedBuild: Sync {
    /// The error says why there can be no such run.
    fn run(&self, input: &[u8], fill: Fill, timeout: Duration) -> Result<CheckedRun, String>;
}

impl<'a> Executable<'a> {
    /// `code` is the source or the compiled program, and is searched for names of data files.
    pub fn new(runner: &'a Runner, cold_start: ProcessConfig<'a>, code: &[u8]) -> Self {
        Executable {
            cold_start: Program::new(cold_start, runner.limits, runner.cancellation),
            warm_start: None,
            checked_build: None,
            names_data_file: names_a_data_file(code),
            fallback_dialect: None,
            build_command: None,
            classify_failure: |_| Ok(()),
        }
    }

    /// Adds a warm start on Unix. It gets half of each limit, so that a cold run judges any input
    /// that comes near one.
    pub fn with_warm_start(self, runner: &'a Runner, mut launcher: ProcessConfig<'a>) -> Self {
        launcher.start_mode = StartMode::Warm;
        // The launcher binds the shared libraries' symbols once, rather than in every run.
        launcher.environment.push(("LD_BIND_NOW".into(), "1".into()));
        let time = MAX_WARM_RUN_TIME.min(runner.limits.time / 2);
        let limits = Limits { time, mebibytes: runner.limits.mebibytes / 2 };
        let warm_start = cfg!(unix).then(|| Program::new(launcher, limits, runner.cancellation));
        Executable { warm_start, ..self }
    }
}

/// Configures `command` to run in a workspace of `source`, with a judge's environment.
pub fn configure_run<'a>(source: &Source<'a>, command: Vec<OsString>) -> ProcessConfig<'a> {
    ProcessConfig {
        command,
        environment: build_run_environment(source.build_directory()),
        workspace: Some((&source.project.workspaces, source.manifest.clone())),
        ..ProcessConfig::default()
    }
}
