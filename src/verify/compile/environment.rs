//! The environment variables of tools and of runs.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::{self, Path},
};

use anyhow::Context;

type Environment = Vec<(OsString, OsString)>;

/// What a program or its interpreter may need to start. A name that ends in `_` is a prefix, such
/// as a version manager's. Other variables could change a verdict, as `PYTHONUNBUFFERED` does.
const INHERITED: &str = "PATH HOME USER SYSTEMROOT APPDATA LD_LIBRARY_PATH DYLD_ JAVA_HOME PYTHONHOME \
    PYTHONUSERBASE VIRTUAL_ENV ASDF_ CONDA_ MISE_ PYENV_ UV_ XDG_";
/// Settings of Python and of the JVM. The build runs our glue in both, and runs do not get them.
const INTERPRETER_PREFIXES: [&str; 4] =
    ["PYTHON", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA"];

/// The environment of a run of a solution that came as source.
pub fn build_run_environment(temporary_directory: &Path) -> Environment {
    build_environment(temporary_directory, is_inherited)
}

/// The environment of a build tool: the user's own, without the interpreters' settings.
pub fn build_tool_environment(temporary_directory: &Path) -> Environment {
    let is_interpreter_setting = |name: &OsStr| {
        INTERPRETER_PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix))
    };
    build_environment(temporary_directory, |name| {
        is_inherited(name) || !is_interpreter_setting(name)
    })
}

fn is_inherited(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_uppercase();
    INHERITED.split(' ').any(|kept| kept == name || (kept.ends_with('_') && name.starts_with(kept)))
}

fn build_environment(temporary_directory: &Path, is_kept: impl Fn(&OsStr) -> bool) -> Environment {
    let overrides: [(&str, OsString); _] = [
        ("ONLINE_JUDGE", "true".into()),
        ("TMPDIR", temporary_directory.into()),
        // Windows reads these two, and without them writes to its system directory.
        ("TMP", temporary_directory.into()),
        ("TEMP", temporary_directory.into()),
        // As on a judge: messages are in English, numbers have decimal points, and file names are
        // UTF-8.
        ("LC_ALL", "C.UTF-8".into()),
        // A leak is no fault, under the user's own sanitizer either.
        ("ASAN_OPTIONS", "detect_leaks=0".into()),
    ];
    let kept = env::vars_os().filter(|(name, _)| is_kept(name));
    kept.chain(overrides.map(|(name, value)| (name.into(), value))).collect()
}

/// The arguments in the environment variable `name`, split as a shell would.
pub fn read_arguments(name: &str) -> anyhow::Result<Vec<OsString>> {
    let arguments = shlex::split(&env::var(name).unwrap_or_default());
    let arguments = arguments.with_context(|| format!("{name} has an open quote"))?;
    Ok(arguments.into_iter().map(OsString::from).collect())
}

/// The command in the environment variable `name`, or else `default`.
pub fn read_command(name: &str, default: &str) -> anyhow::Result<Vec<OsString>> {
    let mut command = read_arguments(name)?;
    match command.first_mut() {
        None => command.push(default.into()),
        // A relative path would not resolve from a run's working directory.
        Some(program) if Path::new(program).components().count() > 1 => {
            *program = path::absolute(&program)?.into();
        }
        Some(_) => {}
    }
    Ok(command)
}
