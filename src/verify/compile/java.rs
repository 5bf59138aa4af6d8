//! Builds Java, and reads what a failed JVM prints. `glue/Build.java` compiles the source and
//! chooses the class to start.

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, bail};

use super::{
    error::{BuildError, CompileFailure},
    executable::{Executable, configure_run},
    once::OnceResult,
    project::Storage,
    source::Source,
    tool::{
        Runner, ToolOutcome, arguments, reject_system_errors, summarize_diagnostics,
        write_scratch_file,
    },
};
use crate::verify::{
    decide::Execution,
    find::{Language, file::is_test},
    paths::measure_distance,
    pattern::regex,
};

const MIN_JDK_VERSION: u32 = 11;
/// The largest stack that the JVM accepts.
const MAX_STACK_MEBIBYTES: u32 = 1024;

const GLUE: [(&str, &str); 7] = [
    ("Build.java", include_str!("glue/Build.java")),
    ("EntryPoint.java", include_str!("glue/EntryPoint.java")),
    ("Launcher.java", include_str!("glue/Launcher.java")),
    ("Loader.java", include_str!("glue/Loader.java")),
    ("RunState.java", include_str!("glue/RunState.java")),
    ("SourceFile.java", include_str!("glue/SourceFile.java")),
    ("SourcePath.java", include_str!("glue/SourcePath.java")),
];

/// For code that runs only briefly, as a warm run does.
const FAST_JIT_OPTION: &str = "-XX:TieredStopAtLevel=1";
/// For a JVM that lives a second or two.
const FAST_START_OPTIONS: [&str; 3] = [FAST_JIT_OPTION, "-XX:+UseSerialGC", "-XX:-UsePerfData"];

#[derive(Default)]
pub struct Toolchain {
    /// The class path of the compiled glue.
    glue_directory: OnceResult<PathBuf>,
}

impl Toolchain {
    pub fn build<'a>(
        &self,
        runner: &'a Runner,
        source: &Source<'a>,
    ) -> Result<Executable<'a>, BuildError> {
        let glue = self.glue_directory.get_or_init(|| compile_glue(runner))?;
        let directory = source.build_directory();
        // Java cannot open a file whose name is not UTF-8.
        let code = fs::read(&source.path)?;
        write_scratch_file(&directory.join("main.java"), &code)?;
        let start = compile(runner, source, glue)?;
        let [main_class, resources, jdk] = start.split('\0').collect::<Vec<_>>()[..] else {
            return Err(anyhow!("java compiled nothing").into());
        };

        // `java` itself may be a version manager's script, which a judge's environment would break.
        let configure_jvm = |heap_mebibytes: u32, operands: Vec<OsString>| {
            let mut command = arguments![Path::new(jdk).join("bin/java")];
            command.extend(arguments![
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-DONLINE_JUDGE=true"
            ]);
            let stack_mebibytes = heap_mebibytes.min(MAX_STACK_MEBIBYTES);
            command.extend(arguments![
                format!("-Xmx{heap_mebibytes}m"),
                format!("-Xss{stack_mebibytes}m")
            ]);
            configure_run(source, [command, operands].concat())
        };
        let (heap_mebibytes, bytecode) = (runner.limits.mebibytes, directory.join("bytecode"));
        let class_path =
            env::join_paths([&bytecode, Path::new(resources)]).unwrap_or(bytecode.into());
        let cold_start = configure_jvm(heap_mebibytes, arguments!["-cp", class_path, main_class]);
        // Garbage from earlier runs must not fill what a warm run may use.
        let launcher = configure_jvm(
            heap_mebibytes / 4,
            arguments![FAST_JIT_OPTION, "-cp", glue, "prejudge.Launcher", directory],
        );
        let executable =
            Executable { classify_failure, ..Executable::new(runner, cold_start, &code) };
        Ok(executable.with_warm_start(runner, launcher))
    }
}

/// Runs `Build.java`, and returns its `start` file. That glue's comment describes its outputs.
fn compile(runner: &Runner, source: &Source, glue: &Path) -> Result<String, BuildError> {
    let directory = source.build_directory();
    let mut command = arguments!["java"];
    command.extend(FAST_START_OPTIONS.map(OsString::from));
    command.extend(arguments!["-cp", glue, "prejudge.Build", directory, &source.path]);
    command.extend(list_other_sources(source));
    match runner.run_tool(command, directory)? {
        ToolOutcome::Succeeded(_) => {}
        ToolOutcome::LimitExceeded => return Err(BuildError::resource_limit_error()),
        ToolOutcome::Failed(diagnostics) => {
            reject_old_jdk(runner, "java", directory)?;
            return Err(anyhow!("java: {}", summarize_diagnostics(&diagnostics)).into());
        }
    }

    let read_output = |name| fs::read(directory.join(name)).ok().map(String::from_utf8_lossy_owned);
    source.record_dependencies(read_output("uses").unwrap_or_default().split_terminator('\0'));
    let advice = Vec::from_iter(read_output("advice"));
    if let Some(diagnostics) = read_output("errors") {
        reject_system_errors(&diagnostics)?;
        Err(BuildError::Compile(CompileFailure { diagnostics, advice }))
    } else if let Some(diagnostics) = read_output("no-main") {
        Err(BuildError::NoMain(CompileFailure { diagnostics, advice }))
    } else {
        Ok(read_output("start").unwrap_or_default())
    }
}

/// `in-place`, or `copy` and the submission's other sources. Each follows its rank, which grows
/// with its distance from the entry point.
fn list_other_sources(source: &Source) -> Vec<OsString> {
    let Storage::Copied(copy) = &source.project.storage else { return arguments!["in-place"] };
    let files = copy.files.iter().filter(|file| file.language() == Some(Language::Java));
    let mut names =
        Vec::from_iter(files.map(|file| &file.name).filter(|&name| *name != source.file.name));
    let get_distance = |name: &&PathBuf| (is_test(name), measure_distance(&source.file.name, name));
    names.sort_by_key(get_distance);

    let mut operands = arguments!["copy"];
    for (rank, equals) in
        names.chunk_by(|left, right| get_distance(left) == get_distance(right)).enumerate()
    {
        operands.extend(
            equals.iter().flat_map(|name| arguments![rank.to_string(), copy.root.join(name)]),
        );
    }
    operands
}

/// A full heap is the memory limit, because `-Xmx` is set to that. A JVM that cannot start is an
/// error.
fn classify_failure(execution: &mut Execution) -> io::Result<()> {
    const MAX_QUOTED_TOKENS: usize = 40;
    let stderr = String::from_utf8_lossy(&execution.stderr);
    execution.filled_heap = stderr.contains("java.lang.OutOfMemoryError: Java heap space");

    let stdout = String::from_utf8_lossy(&execution.stdout);
    let start_errors =
        ["Error occurred during initialization of VM", "insufficient memory for the Java"];
    if start_errors.iter().any(|message| stdout.contains(message)) {
        let tokens = Vec::from_iter(stdout.split_whitespace().take(MAX_QUOTED_TOKENS));
        return Err(io::Error::other(tokens.join(" ")));
    }
    Ok(())
}

fn compile_glue(runner: &Runner) -> anyhow::Result<PathBuf> {
    let (directory, version) = (runner.glue_directory("java")?, MIN_JDK_VERSION.to_string());
    let mut command =
        arguments!["javac", "-source", &version, "-target", &version, "-nowarn", "-d", &directory];
    // The default string concatenation is slow to start.
    command.extend(arguments!["-proc:none", "-g:none", "-XDstringConcat=inline"]);
    command.extend(FAST_START_OPTIONS.map(|option| OsString::from(format!("-J{option}"))));
    for (name, text) in GLUE {
        write_scratch_file(&directory.join(name), text)?;
        command.push(directory.join(name).into());
    }
    if let Err(error) = runner.run_internal_step(command, &directory) {
        reject_old_jdk(runner, "javac", &directory)?;
        return Err(error);
    }
    Ok(directory)
}

/// `tool` is `java` or `javac`. Only JDK 9 and later know `--version`.
fn reject_old_jdk(runner: &Runner, tool: &str, directory: &Path) -> anyhow::Result<()> {
    let output = match runner.run_tool(arguments![tool, "--version"], directory)? {
        ToolOutcome::Succeeded(output) | ToolOutcome::Failed(output) => output,
        ToolOutcome::LimitExceeded => return Ok(()),
    };
    let version = regex!(r"^\S+ (\d+)").captures(&output).and_then(|groups| groups[1].parse().ok());
    let jdk = match version {
        Some(version @ ..MIN_JDK_VERSION) => format!("JDK {version}"),
        None if output.contains("--version") => "JDK 8 or older".into(),
        _ => return Ok(()),
    };
    bail!("{tool} is from {jdk}, which is too old: install JDK {MIN_JDK_VERSION} or later")
}
