//! Runs a compiler or another build tool, and tells its own failure from a fault in the source.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, bail};
use tempfile::TempDir;

use super::{environment::build_tool_environment, once::OnceResult};
use crate::verify::{
    decide::{Breakdown, Limits},
    pattern::regex,
    run::{CancellationPipe, ProcessConfig, Program},
};

pub const CANNOT_WRITE: &str = "cannot write to the temporary directory (TMPDIR)";

const TOOL_LIMITS: Limits = Limits { time: Duration::from_mins(1), mebibytes: 2048 };

/// Messages that blame the machine, whichever tool prints them.
const SYSTEM_ERRORS: [&str; 10] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Read-only file system",
    "Too many open files",
    "Resource temporarily unavailable",
    "Cannot allocate memory",
    "virtual memory exhausted",
    "error while loading shared libraries",
    "Killed signal terminated program",
];

/// Makes a `Vec<OsString>` of strings and paths.
macro_rules! arguments {
    ($($argument:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($argument)),*] };
}
pub(super) use arguments;

#[derive(Clone)]
pub enum ToolOutcome {
    /// Holds the tool's standard output.
    Succeeded(String),
    /// Holds the tool's diagnostics, which are never blank.
    Failed(String),
    /// The tool was killed at the time, memory or output limit.
    LimitExceeded,
}

/// Starts build tools and solutions, and owns the scratch directory that they work in.
pub struct Runner<'a> {
    /// The limits on one run of a solution.
    pub limits: Limits,
    pub cancellation: &'a CancellationPipe,
    scratch_directory: OnceResult<TempDir>,
}

impl<'a> Runner<'a> {
    pub fn new(limits: Limits, cancellation: &'a CancellationPipe) -> Self {
        Runner { limits, cancellation, scratch_directory: OnceResult::default() }
    }

    pub fn scratch_directory(&self) -> anyhow::Result<&Path> {
        let create = || {
            let mut parent = std::env::temp_dir();
            // Tools report resolved paths, and macOS reaches its temporary directory through a
            // link.
            if cfg!(unix) {
                parent = parent.canonicalize()?;
            }
            tempfile::Builder::new().prefix("prejudge-").tempdir_in(parent)
        };
        Ok(self.scratch_directory.get_or_init(|| create().context(CANNOT_WRITE))?.path())
    }

    /// The directory for the files that all solutions in `language` share.
    pub fn glue_directory(&self, language: &str) -> anyhow::Result<PathBuf> {
        Ok(self.scratch_directory()?.join("glue").join(language))
    }

    /// Runs `command` in the user's working directory. A failure of the machine is an error.
    pub fn run_tool(
        &self,
        command: Vec<OsString>,
        temporary_directory: &Path,
    ) -> anyhow::Result<ToolOutcome> {
        let tool = command.first().context("no compiler is named")?.display().to_string();
        let environment = build_tool_environment(temporary_directory);
        let config = ProcessConfig { command, environment, ..ProcessConfig::default() };
        let result =
            Program::new(config, TOOL_LIMITS, self.cancellation).run(b"", TOOL_LIMITS.time);
        let execution = result.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => anyhow!(
                "cannot start {tool}: {error}. Install it, or give your own command: -- COMMAND"
            ),
            _ => anyhow!("cannot start {tool}: {error}"),
        })?;

        let stdout = String::from_utf8_lossy(&execution.stdout).into_owned();
        match TOOL_LIMITS.judge(execution).output {
            Ok(_) => Ok(ToolOutcome::Succeeded(stdout)),
            Err(Breakdown::Crash { status, stderr }) => {
                let output = String::from_utf8_lossy_owned(stderr) + &stdout;
                let diagnostics = anstream::adapter::strip_str(&output).to_string();
                reject_system_errors(&diagnostics).with_context(|| format!("{tool} failed"))?;
                Ok(ToolOutcome::Failed(if diagnostics.trim().is_empty() {
                    status
                } else {
                    diagnostics
                }))
            }
            Err(_) => Ok(ToolOutcome::LimitExceeded),
        }
    }

    /// Runs a `command` that no solution can cause to fail, and returns its standard output.
    pub fn run_internal_step(
        &self,
        command: Vec<OsString>,
        temporary_directory: &Path,
    ) -> anyhow::Result<String> {
        let tool = command.first().cloned().unwrap_or_default();
        let reason = match self.run_tool(command, temporary_directory)? {
            ToolOutcome::Succeeded(stdout) => return Ok(stdout),
            ToolOutcome::Failed(diagnostics) => summarize_diagnostics(&diagnostics),
            ToolOutcome::LimitExceeded => "it does not finish".into(),
        };
        bail!("{} does not work: {reason}", tool.display())
    }
}

/// Fails if `diagnostics` hold one of the [`SYSTEM_ERRORS`].
pub fn reject_system_errors(diagnostics: &str) -> anyhow::Result<()> {
    // Indented lines quote the source, which may contain any text.
    for line in diagnostics.lines().filter(|line| !line.starts_with(' ')) {
        if SYSTEM_ERRORS.iter().any(|message| line.contains(message)) {
            bail!("{line}");
        }
    }
    Ok(())
}

/// The first error in `diagnostics`, with the next unindented line: a JVM gives its reason there.
pub fn summarize_diagnostics(diagnostics: &str) -> String {
    let error = regex!(r"(?im)^.*(?:error:|error occurred|cannot|failed|unable)");
    let start = error.find(diagnostics).map_or(0, |found| found.start());
    let mut lines = diagnostics[start..].trim().lines();
    let first_line = lines.next().unwrap_or_default();
    match lines.next().filter(|line| line.starts_with(char::is_alphabetic)) {
        Some(second_line) => format!("{first_line}; {second_line}"),
        None => first_line.into(),
    }
}

/// The prerequisites of the first rule in a compiler's dependency file. Empty if there is no file.
pub fn read_prerequisites(makefile: &Path) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy_owned(fs::read(makefile).unwrap_or_default());
    let text = text.replace("\\\n", " ");
    let (_, paths) = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let unescape = |token: &str| token.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
    regex!(r"(?:\\ |\S)+").find_iter(paths).map(|token| unescape(token.as_str()).into()).collect()
}

/// Writes a file in the scratch directory, and creates its parent directories.
pub fn write_scratch_file(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    if let Some(directory) = path.parent() {
        fs::create_dir_all(directory).context(CANNOT_WRITE)?;
    }
    fs::write(path, content).context(CANNOT_WRITE)
}
