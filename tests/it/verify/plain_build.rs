//! Builds a source with the plain commands of its language, as a reference for `verify`.

use std::{fs, path::Path, time::Duration};

use regex_lite::Regex;

use crate::support::make_isolated_command;

const TOOL_TIMEOUT: Duration = Duration::from_mins(2);

/// `Ok` if the source builds in any dialect, and otherwise the first error in each dialect.
pub type Build = Result<(), Vec<BuildError>>;

#[derive(Debug, PartialEq)]
pub enum BuildError {
    Located(Location),
    UndefinedSymbol(String),
    /// `javac` accepts the source, but `java` can start none of its classes.
    NoMainMethod,
}

#[derive(Debug, PartialEq)]
pub struct Location {
    file: String,
    line: usize,
}

/// Builds `source` as the file `name`, in the dialects that `docs/verify.md` lists.
pub fn build_source(name: &str, source: &str) -> Build {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    fs::write(directory.join(name), source).unwrap();
    let (compiler, dialects): (_, &[_]) = match name.rsplit_once('.').unwrap().1 {
        "c" => ("cc -O2 -std=", &["gnu17", "gnu2x", "gnu17 -fpermissive"]),
        "cpp" => ("c++ -O2 -std=", &["gnu++17", "gnu++2a", "gnu++2b", "gnu++11"]),
        "rs" => ("rustc -O --edition=", &["2021", "2024"]),
        "java" => return build_java(directory, name),
        _ => return build_python(directory, name),
    };
    let mut errors = Vec::new();
    for dialect in dialects {
        match run_tool(directory, &format!("{compiler}{dialect} {name}")) {
            Ok(()) => return Ok(()),
            Err(diagnostics) => errors.push(parse_first_error(&diagnostics)),
        }
    }
    errors.dedup();
    Err(errors)
}

fn build_java(directory: &Path, name: &str) -> Build {
    run_tool(directory, &format!("javac -J-XX:TieredStopAtLevel=1 -d classes {name}"))
        .map_err(|diagnostics| vec![parse_first_error(&diagnostics)])?;
    for entry in fs::read_dir(directory.join("classes")).unwrap() {
        let path = entry.unwrap().path();
        let command = format!("java -cp classes {}", path.file_stem().unwrap().display());
        // The launcher reports a missing or malformed `main` with this prefix.
        if !run_tool(directory, &command).is_err_and(|stderr| stderr.contains("Error: Main method"))
        {
            return Ok(());
        }
    }
    Err(vec![BuildError::NoMainMethod])
}

/// Python prints a traceback only for an error that is raised after compilation.
fn build_python(directory: &Path, name: &str) -> Build {
    match run_tool(directory, &format!("python3 -W ignore {name}")) {
        Err(stderr) if !stderr.starts_with("Traceback") => Err(vec![parse_first_error(&stderr)]),
        _ => Ok(()),
    }
}

/// Runs the space-separated `command` with empty input. If it fails, returns its standard error.
fn run_tool(directory: &Path, command: &str) -> Result<(), String> {
    let (program, arguments) = command.split_once(' ').unwrap();
    let mut tool = make_isolated_command(program);
    tool.args(arguments.split(' ')).current_dir(directory).timeout(TOOL_TIMEOUT);
    let output = tool.output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy_owned(output.stderr)) }
}

fn parse_first_error(diagnostics: &str) -> BuildError {
    if let Some(location) = parse_error_location(diagnostics) {
        return BuildError::Located(location);
    }
    let regex = Regex::new(r"undefined reference to `(.+)'").unwrap();
    BuildError::UndefinedSymbol(regex.captures(diagnostics).expect(diagnostics)[1].into())
}

/// The location of the first error in `diagnostics`. A link error has none.
pub fn parse_error_location(diagnostics: &str) -> Option<Location> {
    let patterns = [
        // The format of GCC, Clang and javac.
        r"(?m)^(\S+?):(\d+):(?:\d+:)? (?:fatal )?error",
        // The format of rustc.
        r"(?ms)^error.*?^ *--> (\S+?):(\d+)",
        // The format of Python.
        r#"(?m)^ *File "(.+)", line (\d+)"#,
    ];
    let matches = patterns.map(|pattern| Regex::new(pattern).unwrap().captures(diagnostics));
    let captures =
        matches.into_iter().flatten().min_by_key(|candidate| candidate.get(0).unwrap().start())?;
    // Python prints an absolute path, and the source's directory differs between the two builds.
    let file = Path::new(&captures[1]).file_name()?.to_str()?.into();
    Some(Location { file, line: captures[2].parse().unwrap() })
}
