//! The checked builds of a C or C++ solution: with the sanitizers, the library's assertions, and
//! known bytes in uninitialised memory. Each is built when it is first needed.

use std::{
    env::consts::EXE_EXTENSION,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

use super::{instrumentation::Instrumentation, link::Linker, objects::Compiler, sanitizer};
use crate::verify::{
    compile::{
        dialects::Dialect,
        executable::{CheckedBuild, configure_run},
        tool::{ToolOutcome, arguments, summarize_diagnostics, write_scratch_file},
    },
    decide::{CheckedRun, Fill, Limits},
    find::file::read_source,
    run::Program,
};

/// In bytes. Endless recursion should end soon, and be reported.
const STACK_LIMIT: u64 = 256 << 20;
/// The sanitizers get this multiple of the solution's memory limit, and this much more.
const MEMORY_FACTOR: u32 = 2;
const EXTRA_MEBIBYTES: u32 = 512;

const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:\
    detect_stack_use_after_return=0:detect_odr_violation=0:verify_asan_link_order=0:\
    allow_addr2line=1:print_legend=0:color=never:max_malloc_fill_size=1048576";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:allow_addr2line=1:color=never";

/// Clang 15 and older fill with zeros only if they are given this flag too.
const CLANG_ZERO_FILL_FLAG: &str =
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";

/// Builds the entry point by itself with the default flags, in case it is the whole program.
pub fn prebuild(compiler: Compiler, dialect: &Dialect) -> anyhow::Result<()> {
    let Compiler { runner, toolchains, source, .. } = compiler;
    let program = get_prebuilt_path(compiler, dialect);
    let partial = program.with_extension("partial");
    let mut operands = compiler.list_operands(&source.path, source.language)?;
    operands.extend(arguments!["-x", "none", "-o", &partial]);
    let command = toolchains.get(source.language).make_link_command(
        dialect,
        operands,
        Instrumentation::default_flags(),
    )?;
    runner.run_internal_step(command, source.build_directory())?;
    Ok(fs::rename(partial, program)?)
}

fn get_prebuilt_path(compiler: Compiler, dialect: &Dialect) -> PathBuf {
    compiler.source.build_directory().join(format!("checked-{}", dialect.year))
}

/// Each cached error says why there is no such build.
pub struct CheckedBuilds<'a> {
    linker: Linker<'a>,
    /// The user's paths of the solution's own files.
    files: Vec<PathBuf>,
    with_pattern: OnceLock<Result<(Program<'a>, Instrumentation), String>>,
    with_zeros: OnceLock<Result<Program<'a>, String>>,
}

impl CheckedBuild for CheckedBuilds<'_> {
    fn run(&self, input: &[u8], fill: Fill, timeout: Duration) -> Result<CheckedRun, String> {
        let (with_pattern, instrumentation) =
            self.with_pattern.get_or_init(|| self.build_with_pattern()).as_ref()?;
        let program = match fill {
            Fill::Pattern => with_pattern,
            Fill::Zeros => {
                self.with_zeros.get_or_init(|| self.build_with_zeros(*instrumentation)).as_ref()?
            }
        };
        let execution = program.run(input, timeout);
        let execution =
            execution.map_err(|error| format!("the checked build does not start: {error}"))?;
        let stderr = self.linker.compiler.source.project.remap_paths(execution.stderr.clone());
        let defect = sanitizer::find_defect(&String::from_utf8_lossy(&stderr), &self.files);
        Ok(CheckedRun { run: Limits { time: timeout, ..program.limits }.judge(execution), defect })
    }
}

impl<'a> CheckedBuilds<'a> {
    pub fn new(linker: Linker<'a>) -> Self {
        let files = linker.compiler.source.list_used_files();
        CheckedBuilds { linker, files, with_pattern: OnceLock::new(), with_zeros: OnceLock::new() }
    }

    fn build_with_pattern(&self) -> Result<(Program<'a>, Instrumentation), String> {
        let mut last_error = String::new();
        for instrumentation in Instrumentation::CANDIDATES {
            match self.build(Fill::Pattern, instrumentation.to_flags(Fill::Pattern)) {
                Ok(program) => return Ok((program, instrumentation)),
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    fn build_with_zeros(&self, instrumentation: Instrumentation) -> Result<Program<'a>, String> {
        let flags = instrumentation.to_flags(Fill::Zeros);
        let clang_flags = [flags.clone(), arguments![CLANG_ZERO_FILL_FLAG]].concat();
        self.build(Fill::Zeros, flags).or_else(|_| self.build(Fill::Zeros, clang_flags))
    }

    fn build(&self, fill: Fill, flags: Vec<OsString>) -> Result<Program<'a>, String> {
        let Compiler { runner, source, .. } = self.linker.compiler;
        let (name, heap_byte) = match fill {
            Fill::Pattern => ("checked", 0xBE),
            Fill::Zeros => ("zeroed", 0),
        };
        let program = source.build_directory().join(name).with_extension(EXE_EXTENSION);
        let reason = match self.compile_and_link(flags, &program) {
            Ok(ToolOutcome::Succeeded(_)) => None,
            Ok(ToolOutcome::Failed(diagnostics)) => Some(summarize_diagnostics(&diagnostics)),
            Ok(ToolOutcome::LimitExceeded) => {
                Some("the compiler needs too much time or memory".into())
            }
            Err(error) => Some(format!("{error:#}")),
        };
        if let Some(reason) = reason {
            return Err(format!("no checked build could be made: {reason}"));
        }

        let mut config = configure_run(source, arguments![program]);
        config.stack_limit = Some(STACK_LIMIT);
        config.environment.extend([
            ("ASAN_OPTIONS".into(), format!("{ASAN_OPTIONS}:malloc_fill_byte={heap_byte}").into()),
            ("UBSAN_OPTIONS".into(), UBSAN_OPTIONS.into()),
            ("LSAN_OPTIONS".into(), "detect_leaks=0".into()),
        ]);
        let mebibytes =
            runner.limits.mebibytes.saturating_mul(MEMORY_FACTOR).saturating_add(EXTRA_MEBIBYTES);
        Ok(Program::new(config, Limits { mebibytes, ..runner.limits }, runner.cancellation))
    }

    fn compile_and_link(
        &self,
        flags: Vec<OsString>,
        program: &Path,
    ) -> anyhow::Result<ToolOutcome> {
        let Linker { compiler, objects } = &self.linker;
        let replaces_allocator = self.replaces_allocator()?;
        if let [only] = &objects[..]
            && flags == Instrumentation::default_flags()
            && !replaces_allocator
            && fs::rename(get_prebuilt_path(*compiler, only.dialect), program).is_ok()
        {
            return Ok(ToolOutcome::Succeeded(String::new()));
        }
        let mut inputs = Vec::new();
        for (index, object) in objects.iter().enumerate() {
            let output = program.with_extension(format!("{index}.o"));
            let flags = [flags.clone(), arguments!["-c", "-o", &output]].concat();
            match compiler.compile(&object.source, object.language, object.dialect, flags)? {
                ToolOutcome::Succeeded(_) => inputs.push(output.into()),
                failure => return Ok(failure),
            }
        }
        if replaces_allocator {
            let operators = program.with_extension("cpp");
            write_scratch_file(&operators, include_str!("../glue/operators.cpp"))?;
            inputs.push(operators.into());
        }
        self.linker.link(inputs, flags, program)
    }

    /// Whether the solution defines a global `operator new` or `operator delete`.
    fn replaces_allocator(&self) -> anyhow::Result<bool> {
        // `nm` takes as long as a link, so it is run only if a source mentions one.
        if !self.files.iter().any(|path| read_source(path).lines().any(mentions_allocator)) {
            return Ok(false);
        }
        let is_allocator =
            |name: &String| name.starts_with("operator new") || name.starts_with("operator delete");
        for object in &self.linker.objects {
            if self.linker.compiler.get_symbols(object)?.strong.iter().any(is_allocator) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn mentions_allocator(line: &str) -> bool {
    line.contains("operator") && (line.contains("new") || line.contains("delete"))
}
