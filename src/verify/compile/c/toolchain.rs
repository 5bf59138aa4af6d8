//! A C or C++ compiler: its commands, and what is done once for all the sources that it builds.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    thread,
};

use super::instrumentation::Instrumentation;
use crate::verify::{
    compile::{
        dialects::Dialect,
        environment::{read_arguments, read_command},
        once::OnceResult,
        tool::{Runner, arguments, write_scratch_file},
    },
    find::{File, Language, file::read_source},
};

const C_DIALECTS: &[Dialect] = &[
    Dialect { name: "C17", year: 2017, flags: &["-std=gnu17"] },
    Dialect { name: "C23", year: 2023, flags: &["-std=gnu2x"] },
    // GCC 14 and Clang 16 turned these warnings into errors.
    Dialect {
        name: "old-style C",
        year: 1989,
        flags: &[
            "-std=gnu17",
            "-fpermissive",
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            "-Wno-error=int-conversion",
            "-Wno-error=incompatible-pointer-types",
            "-Wno-error=return-type",
        ],
    },
];

/// Older compilers know only the draft names, such as `2b`.
pub const CPP_DIALECTS: &[Dialect] = &[
    Dialect { name: "C++17", year: 2017, flags: &["-std=gnu++17"] },
    Dialect { name: "C++20", year: 2020, flags: &["-std=gnu++2a"] },
    Dialect { name: "C++23", year: 2023, flags: &["-std=gnu++2b"] },
    Dialect { name: "C++11", year: 2011, flags: &["-std=gnu++11"] },
];

/// GCC's header that includes the whole standard library.
const UMBRELLA_HEADER: &str = "bits/stdc++.h";
/// Precompiling that header costs as much as it saves on four sources.
const MIN_SOURCES_TO_PRECOMPILE: usize = 6;

pub struct Toolchains {
    c: Toolchain,
    cpp: Toolchain,
}

impl Toolchains {
    /// `files` are those of all submissions. They decide whether a header is precompiled.
    pub fn new<'a>(files: impl Iterator<Item = &'a File>) -> Toolchains {
        let includes_umbrella_header = |file: &&File| {
            file.has_main
                && file.language() == Some(Language::Cpp)
                && read_source(&file.path).contains(UMBRELLA_HEADER)
        };
        let source_count =
            files.filter(includes_umbrella_header).take(MIN_SOURCES_TO_PRECOMPILE).count();
        Toolchains {
            c: Toolchain {
                language: "c",
                basic_header: "stdio.h",
                compiler_variable: "CC",
                default_compiler: "cc",
                flags_variable: "CFLAGS",
                dialects: C_DIALECTS,
                ..Toolchain::default()
            },
            cpp: Toolchain {
                language: "c++",
                basic_header: "cstdio",
                compiler_variable: "CXX",
                default_compiler: "c++",
                flags_variable: "CXXFLAGS",
                dialects: CPP_DIALECTS,
                has_umbrella_header: true,
                should_precompile: source_count == MIN_SOURCES_TO_PRECOMPILE,
                ..Toolchain::default()
            },
        }
    }

    pub fn get(&self, language: Language) -> &Toolchain {
        if language == Language::C { &self.c } else { &self.cpp }
    }
}

#[derive(Default)]
pub struct Toolchain {
    /// The argument of `-x`.
    pub language: &'static str,
    /// A header that its standard library must have.
    basic_header: &'static str,
    compiler_variable: &'static str,
    default_compiler: &'static str,
    flags_variable: &'static str,
    pub dialects: &'static [Dialect],
    has_umbrella_header: bool,
    should_precompile: bool,
    include_directory: OnceResult<PathBuf>,
    self_test: OnceResult<()>,
    nm: OnceResult<String>,
}

impl Toolchain {
    /// The start of every command. Baekjoon defines `BOJ`, and most judges `ONLINE_JUDGE`.
    pub fn make_compile_command(&self, dialect: &Dialect) -> anyhow::Result<Vec<OsString>> {
        let mut command = read_command(self.compiler_variable, self.default_compiler)?;
        command.extend(arguments!["-O2", "-DONLINE_JUDGE", "-DBOJ", "-pthread"]);
        command.extend(dialect.flags.iter().map(OsString::from));
        command.extend(read_arguments("CPPFLAGS")?);
        command.extend(read_arguments(self.flags_variable)?);
        // `nm` cannot read the symbols of an object that is built for link-time optimisation.
        command.push("-fno-lto".into());
        Ok(command)
    }

    pub fn make_link_command(
        &self,
        dialect: &Dialect,
        operands: Vec<OsString>,
        flags: Vec<OsString>,
    ) -> anyhow::Result<Vec<OsString>> {
        let libraries = [read_arguments("LDFLAGS")?, arguments!["-lm"]].concat();
        Ok([self.make_compile_command(dialect)?, operands, flags, libraries].concat())
    }

    /// False with a sanitizer among the user's flags: that may link statically and then not start.
    pub fn may_link_statically(&self) -> anyhow::Result<bool> {
        let command = self.make_link_command(&self.dialects[0], Vec::new(), Vec::new())?;
        let has_sanitizer =
            command.iter().any(|flag| flag.to_string_lossy().contains("-fsanitize"));
        Ok(cfg!(target_os = "linux") && !has_sanitizer)
    }

    /// Fails if a trivial program does not build, so that a broken compiler is no compile error.
    pub fn run_self_test(&self, runner: &Runner) -> anyhow::Result<()> {
        let run = || {
            let directory = runner.glue_directory(self.language)?;
            let (source, output) = (directory.join("trivial"), directory.join("trivial.out"));
            let text =
                format!("#include <{}>\nint main(void) {{ return 0; }}\n", self.basic_header);
            write_scratch_file(&source, text)?;
            let operands = arguments!["-o", output, "-x", self.language, source, "-x", "none"];
            let command = self.make_link_command(&self.dialects[0], operands, Vec::new())?;
            runner.run_internal_step(command, &directory).map(drop)
        };
        self.self_test.get_or_init(run).copied()
    }

    /// The `nm` that goes with this compiler.
    pub fn find_nm(&self, runner: &Runner) -> anyhow::Result<&String> {
        self.nm.get_or_init(|| {
            let compiler = read_command(self.compiler_variable, self.default_compiler)?;
            let command = [compiler, arguments!["-print-prog-name=nm"]].concat();
            Ok(runner.run_internal_step(command, runner.scratch_directory()?)?.trim().into())
        })
    }

    /// Returns the directory that supplies [`UMBRELLA_HEADER`].
    pub fn prepare_include_directory(&self, runner: &Runner) -> anyhow::Result<&PathBuf> {
        self.include_directory.get_or_init(|| {
            let directory = runner.glue_directory(self.language)?;
            if self.has_umbrella_header {
                write_scratch_file(
                    &directory.join(UMBRELLA_HEADER),
                    include_str!("../glue/stdc++.h"),
                )?;
            }
            if self.should_precompile {
                self.precompile_header(runner, &directory)?;
            }
            Ok(directory)
        })
    }

    /// Precompiles for the plain build and for the checked one. GCC searches `NAME.gch/` for a file
    /// that fits its flags and the source's macros, and otherwise reads the text. Clang does not.
    fn precompile_header(&self, runner: &Runner, directory: &Path) -> anyhow::Result<()> {
        let compiler = self.make_compile_command(&self.dialects[0])?;
        let version = runner
            .run_internal_step([compiler.clone(), arguments!["--version"]].concat(), directory)?;
        if version.contains("clang") {
            return Ok(());
        }
        let source = directory.join("umbrella.h");
        let output_directory = directory.join(format!("{UMBRELLA_HEADER}.gch"));
        write_scratch_file(&source, format!("#include <{UMBRELLA_HEADER}>\n"))?;
        fs::create_dir_all(&output_directory)?;

        // A failure here only makes the builds slower.
        let precompile = |name: &str, flags: Vec<OsString>| {
            let output = output_directory.join(name);
            let operands = arguments!["-x", "c++-header", &source, "-o", &output];
            if runner
                .run_internal_step([&compiler[..], &flags, &operands].concat(), directory)
                .is_err()
            {
                _ = fs::remove_file(output);
            }
        };
        thread::scope(|scope| {
            let precompile_checked = || precompile("checked", Instrumentation::default_flags());
            _ = thread::Builder::new().spawn_scoped(scope, precompile_checked);
            precompile("plain", Vec::new());
        });
        Ok(())
    }
}
