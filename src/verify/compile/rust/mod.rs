//! Builds Rust with `rustc`. A Cargo manifest supplies the edition and the package's own library.

mod cargo;

use std::{env::consts::EXE_EXTENSION, ffi::OsString, fs, num::NonZero, path::Path};

use anyhow::bail;

use self::cargo::Package;
use super::{
    dialects::{Dialect, FallbackDialect, Rejection, select_dialect},
    environment::{read_arguments, read_command},
    error::{BuildError, CompileFailure},
    executable::{Executable, configure_run},
    source::Source,
    tool::{Runner, arguments, read_prerequisites, write_scratch_file},
};
use crate::verify::{
    paths::{make_absolute, make_relative, normalize_path, parent_directory, to_operand},
    pattern::regex,
};

const EDITIONS: &[Dialect] = &[
    Dialect { name: "Rust 2015", year: 2015, flags: &["--edition=2015"] },
    Dialect { name: "Rust 2018", year: 2018, flags: &["--edition=2018"] },
    Dialect { name: "Rust 2021", year: 2021, flags: &["--edition=2021"] },
    Dialect { name: "Rust 2024", year: 2024, flags: &["--edition=2024"] },
];
/// The editions that are tried for a source without a manifest.
const DEFAULT_EDITIONS: &[Dialect] = EDITIONS.split_at(2).1;
/// `rustc`'s error code for a program without `main`.
const NO_MAIN_ERROR: &str = "error[E0601]";

struct Compiler<'a> {
    runner: &'a Runner<'a>,
    source: &'a Source<'a>,
    package: Option<&'a Package>,
    editions: &'static [Dialect],
}

pub fn build<'a>(runner: &'a Runner, source: &'a Source) -> Result<Executable<'a>, BuildError> {
    // A source may build without its manifest, so Cargo's failure matters only if it does not.
    let manifest = Package::read(runner, source);
    let package = manifest.as_ref().ok().and_then(Option::as_ref);
    let editions = package.and_then(find_edition).map_or(DEFAULT_EDITIONS, std::slice::from_ref);
    let compiler = Compiler { runner, source, package, editions };
    let edition = match compiler.compile_program() {
        Err(BuildError::Compile(mut failure)) => {
            if let Err(error) = &manifest {
                failure.advice.push(format!("Its Cargo.toml was not used: {error:#}"));
            }
            return Err(compiler.classify_failure(failure)?);
        }
        result => result?,
    };
    let program = source.build_directory().join("solution").with_extension(EXE_EXTENSION);
    Ok(Executable {
        fallback_dialect: FallbackDialect::new(edition, editions),
        ..Executable::new(
            runner,
            configure_run(source, arguments![program]),
            &fs::read(&source.path)?,
        )
    })
}

fn find_edition(package: &Package) -> Option<&'static Dialect> {
    EDITIONS.iter().find(|edition| edition.year.to_string() == package.edition)
}

impl Compiler<'_> {
    /// The package's library is built only if the program uses it.
    fn compile_program(&self) -> Result<&'static Dialect, BuildError> {
        let result = self.compile_crate("solution", &self.source.path, Vec::new());
        if let Err(BuildError::Compile(failure)) = &result
            && let Some(library) = self.package.and_then(Package::library)
            && list_missing_crates(&failure.diagnostics).any(|name| name == library.name)
        {
            // Cargo's path is absolute, and diagnostics should name the file as the user would.
            let directory = parent_directory(&self.source.path);
            let route = make_relative(&make_absolute(directory), &library.src_path);
            let root = to_operand(&normalize_path(&directory.join(route)));
            self.source.record_dependencies([&root]);
            self.compile_crate(&library.name, &root, arguments!["--crate-type=lib"])?;
            let flags = arguments!["--extern", &library.name, "-L", self.source.build_directory()];
            return self.compile_crate("solution", &self.source.path, flags);
        }
        result
    }

    /// Fails if a missing dependency or a broken compiler is to blame for `failure`.
    fn classify_failure(&self, failure: CompileFailure) -> anyhow::Result<BuildError> {
        if let Some(package) = self.package
            && let Some(name) =
                list_missing_crates(&failure.diagnostics).find(|name| package.depends_on(name))
        {
            bail!(
                "it needs the crate {name}, and verify does not fetch or build dependencies. \
                 Build it with Cargo, and give the program: -- COMMAND"
            );
        }
        self.run_self_test()?;
        let first_error = list_errors(&failure.diagnostics).next().unwrap_or_default();
        let lacks_main = first_error.starts_with(NO_MAIN_ERROR);
        Ok(if lacks_main { BuildError::NoMain(failure) } else { BuildError::Compile(failure) })
    }

    fn compile_crate(
        &self,
        name: &str,
        root: &Path,
        flags: Vec<OsString>,
    ) -> Result<&'static Dialect, BuildError> {
        let directory = self.source.build_directory();
        let compile = |edition, _| {
            let command = [self.make_compile_command(name, root, edition)?, flags.clone()].concat();
            self.runner.run_tool(command, directory)
        };
        let result =
            select_dialect(self.editions, NonZero::<usize>::MIN, compile, select_rejection);
        self.source.record_dependencies(read_prerequisites(&directory.join(format!("{name}.d"))));
        result
    }

    fn make_compile_command(
        &self,
        name: &str,
        root: &Path,
        edition: &Dialect,
    ) -> anyhow::Result<Vec<OsString>> {
        let mut command = read_command("RUSTC", "rustc")?;
        command.extend(arguments!["-O", "--cfg", "ONLINE_JUDGE", "--crate-name", name]);
        command.extend(edition.flags.iter().map(OsString::from));
        command.extend(read_arguments("RUSTFLAGS")?);
        command.extend(arguments![
            "--emit=link,dep-info",
            "--out-dir",
            self.source.build_directory(),
            root
        ]);
        Ok(command)
    }

    /// Fails if a trivial program does not build, so that a broken compiler is no compile error.
    fn run_self_test(&self) -> anyhow::Result<()> {
        let directory = self.source.build_directory();
        let trivial = directory.join("trivial.rs");
        write_scratch_file(&trivial, "fn main() {}")?;
        let command = self.make_compile_command("trivial", &trivial, &self.editions[0])?;
        self.runner.run_internal_step(command, directory).map(drop)
    }
}

/// Chooses the rejection in the edition that the source is written in. Another edition adds errors
/// of its own, mostly in the parser, whose errors have no code.
fn select_rejection(rejections: &[Rejection]) -> Option<&Rejection> {
    rejections.iter().min_by_key(|Rejection { diagnostics, .. }| {
        let has_parsed =
            list_errors(diagnostics).next().is_some_and(|error| error.starts_with("error["));
        (!has_parsed, list_errors(diagnostics).count())
    })
}

/// The first line of each error.
fn list_errors(diagnostics: &str) -> impl Iterator<Item = &str> {
    diagnostics.lines().filter(|line| line.starts_with("error"))
}

fn list_missing_crates(diagnostics: &str) -> impl Iterator<Item = &str> {
    let mentions = regex!(r"crate (?:for |named )?`(\w+)`").captures_iter(diagnostics);
    mentions.filter_map(|groups| Some(groups.get(1)?.as_str()))
}
