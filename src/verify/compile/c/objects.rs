//! Compiles each C or C++ file of a project once, and asks the tools what it includes and defines.

use std::{
    collections::{BTreeSet, HashMap},
    ffi::OsString,
    num::NonZero,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    attempts::Attempts, diagnostics::select_rejection, symbols::Symbols, toolchain::Toolchains,
};
use crate::verify::{
    compile::{
        dialects::{Dialect, select_dialect},
        error::{BuildError, CompileFailure},
        once::OnceResult,
        project::Storage,
        source::Source,
        tool::{Runner, ToolOutcome, arguments, read_prerequisites},
    },
    find::{File, Language},
    paths::{measure_distance, normalize_path, parent_directory, to_operand},
};

/// Stops the compiler at its first error, which saves a fifth of the time of a dialect that fails.
const FIRST_ERROR_FLAG: &str = "-Wfatal-errors";

/// Keyed by source and language, because a `.c` file may be compiled as either.
#[derive(Default)]
pub struct ObjectCache(Mutex<HashMap<(PathBuf, Language), CompileResult>>);

type CompileResult = Result<Arc<Object>, CompileFailure>;

/// Is called with a dialect that a file is likely to compile in, just before it is tried.
type DialectCallback<'a> = &'a (dyn Fn(&'static Dialect) + Sync);

pub struct Object {
    pub source: PathBuf,
    pub language: Language,
    pub dialect: &'static Dialect,
    pub path: PathBuf,
    /// The student's own files that it includes.
    pub includes: Vec<PathBuf>,
    symbols: OnceResult<Symbols>,
}

/// Compiles the files of the program whose entry point is `source`.
#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub runner: &'a Runner<'a>,
    pub toolchains: &'a Toolchains,
    pub cache: &'a ObjectCache,
    pub source: &'a Source<'a>,
    pub job_count: NonZero<usize>,
}

impl Compiler<'_> {
    /// Compiles `file` as `language`, unless the result is cached.
    pub fn get_object(
        &self,
        file: &Path,
        language: Language,
        on_likely_dialect: DialectCallback,
    ) -> Result<Arc<Object>, BuildError> {
        let mut cache = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (file.to_owned(), language);
        if !cache.contains_key(&key) {
            let result = match self.compile_object(file, language, cache.len(), on_likely_dialect) {
                Ok(object) => Ok(Arc::new(object)),
                Err(BuildError::Compile(failure)) => Err(failure),
                Err(error) => return Err(error),
            };
            cache.insert(key.clone(), result);
        }
        cache[&key].clone().map_err(BuildError::Compile)
    }

    /// `index` makes the names of the outputs unique within the project.
    fn compile_object(
        &self,
        file: &Path,
        language: Language,
        index: usize,
        on_likely_dialect: DialectCallback,
    ) -> Result<Object, BuildError> {
        let toolchain = self.toolchains.get(language);
        let get_output_path = |dialect: &Dialect, extension| {
            let stem = file.file_stem().unwrap_or_default().display();
            self.source
                .project
                .directory()
                .join(format!("{stem}-{index}-{}.{extension}", dialect.year))
        };
        let compile = |dialect, is_likely| {
            let [object, makefile] =
                ["o", "d"].map(|extension| get_output_path(dialect, extension));
            let mut flags = arguments!["-c", "-o", object, "-MMD", "-MF", makefile];
            if is_likely {
                on_likely_dialect(dialect);
            } else {
                flags.push(FIRST_ERROR_FLAG.into());
            }
            self.compile(file, language, dialect, flags)
        };
        let attempts = Attempts::new(file, toolchain.dialects, compile);
        let compile = |dialect, is_likely| attempts.get_outcome(dialect, is_likely);
        let mut result =
            select_dialect(toolchain.dialects, self.job_count, compile, |rejections| {
                select_rejection(file, rejections)
            });

        let dialect = result.as_ref().map_or(&toolchain.dialects[0], |&dialect| dialect);
        let glue_directory = self.runner.glue_directory(toolchain.language)?;
        let mut includes = read_prerequisites(&get_output_path(dialect, "d"));
        includes.retain(|path| {
            normalize_path(path) != normalize_path(file) && !path.starts_with(&glue_directory)
        });
        if let Err(BuildError::Compile(CompileFailure { diagnostics, .. })) = &mut result {
            let lines = diagnostics.split_inclusive('\n');
            *diagnostics = lines.filter(|line| !line.contains(FIRST_ERROR_FLAG)).collect();
            if file == self.source.path {
                self.source.record_dependencies(&includes);
            }
            toolchain.run_self_test(self.runner)?;
        }
        let (source, path) = (file.into(), get_output_path(result?, "o"));
        Ok(Object { source, language, dialect, path, includes, symbols: OnceResult::default() })
    }

    pub fn compile(
        &self,
        file: &Path,
        language: Language,
        dialect: &Dialect,
        flags: Vec<OsString>,
    ) -> anyhow::Result<ToolOutcome> {
        let compiler = self.toolchains.get(language).make_compile_command(dialect)?;
        let command = [compiler, flags, self.list_operands(file, language)?].concat();
        self.runner.run_tool(command, self.source.build_directory())
    }

    /// The include flags and the language of `file`, and then its path.
    pub fn list_operands(&self, file: &Path, language: Language) -> anyhow::Result<Vec<OsString>> {
        let toolchain = self.toolchains.get(language);
        let mut operands = arguments!["-I", toolchain.prepare_include_directory(self.runner)?];
        for (flag, directory) in self.list_include_directories(file) {
            operands.extend(arguments![flag, directory]);
        }
        operands.extend(arguments!["-x", toolchain.language, to_operand(file)]);
        Ok(operands)
    }

    /// The directories that a makefile would search, the nearest to `file` first, each with its
    /// flag.
    pub fn list_include_directories(&self, file: &Path) -> Vec<(&'static str, PathBuf)> {
        let mut directories = Vec::new();
        match &self.source.project.storage {
            Storage::InPlace => {
                let conventional = [".", "include", "src", "../include"];
                directories.extend(
                    conventional.map(|name| parent_directory(&self.source.path).join(name)),
                );
                directories.retain(|directory| directory.is_dir());
            }
            Storage::Copied(copy) => {
                let headers = copy.list_paths(File::is_header);
                let ancestors = headers.iter().flat_map(|header| header.ancestors().skip(1));
                let inner = BTreeSet::from_iter(
                    ancestors.filter(|ancestor| ancestor.starts_with(&copy.root)),
                );
                directories.extend(inner.into_iter().map(PathBuf::from));
                directories.sort_by_cached_key(|directory| {
                    measure_distance(file, &directory.join("header"))
                });
            }
        }
        // Outside `include`, a student's `time.h` must not hide the library's `<time.h>`.
        let add_flag = |directory: PathBuf| {
            (if directory.ends_with("include") { "-I" } else { "-iquote" }, directory)
        };
        directories.into_iter().map(add_flag).collect()
    }

    pub fn get_symbols<'o>(&self, object: &'o Object) -> anyhow::Result<&'o Symbols> {
        object.symbols.get_or_init(|| self.list_symbols(&object.path, object.language))
    }

    pub fn list_symbols(&self, file: &Path, language: Language) -> anyhow::Result<Symbols> {
        let nm = self.toolchains.get(language).find_nm(self.runner)?;
        let run_nm = |flags: Vec<OsString>| {
            let command = [arguments![nm, "-g", "-C"], flags, arguments![file]].concat();
            self.runner.run_internal_step(command, self.source.build_directory())
        };
        let mut symbols = Symbols::parse(&run_nm(Vec::new())?);
        if cfg!(target_vendor = "apple") {
            symbols.mark_weak(&run_nm(arguments!["--no-weak"])?);
        }
        Ok(symbols)
    }
}
