//! Has each language's own tools build a submission, in a scratch directory.
//!
//! Whether a solution builds, its first diagnostic and what a cold run does are what the plain
//! toolchain gives. Each language has a module, and `glue/` holds the code in those languages.

mod c;
mod dialects;
mod environment;
mod error;
mod executable;
mod java;
mod once;
mod project;
mod python;
mod rust;
mod source;
#[cfg(test)]
#[path = "../../../tests/unit/compile.rs"]
mod tests;
mod tool;

use std::{
    fs,
    num::NonZero,
    path::{Path, PathBuf},
};

pub use self::{
    dialects::FallbackDialect,
    error::{BuildError, CompileFailure},
    executable::Executable,
    source::Source,
};
use self::{
    once::OnceResult,
    project::{Project, Storage},
    tool::Runner,
};
use super::{
    decide::Limits,
    find::{Class, File, FileTree, Language, file::is_called_main},
    run::CancellationPipe,
};

/// What the builds of all submissions share.
pub struct BuildContext<'a> {
    runner: Runner<'a>,
    c: c::Toolchains,
    java: java::Toolchain,
    python: python::Toolchain,
}

/// Builds the programs of one submission, and caches what they share.
pub struct ProjectBuilder<'a> {
    context: &'a BuildContext<'a>,
    pub project: Project,
    objects: c::ObjectCache,
    import_graph: OnceResult<python::ImportGraph>,
}

impl<'a> BuildContext<'a> {
    pub fn new(class: &Class, limits: Limits, cancellation: &'a CancellationPipe) -> Self {
        BuildContext {
            runner: Runner::new(limits, cancellation),
            c: c::Toolchains::new(class.students.iter().flat_map(|student| student.files())),
            java: java::Toolchain::default(),
            python: python::Toolchain::default(),
        }
    }

    pub fn open_tree(&'a self, tree: &FileTree) -> anyhow::Result<ProjectBuilder<'a>> {
        Ok(ProjectBuilder::new(self, Project::copy(&self.runner, tree, false)?))
    }

    /// Returns a builder for a file that is named alone, and that file as the builder names it.
    /// Python is copied, because a run can write beside its own source.
    pub fn open_named_file(&'a self, file: &File) -> anyhow::Result<(ProjectBuilder<'a>, File)> {
        if file.language() != Some(Language::Python) {
            return Ok((ProjectBuilder::new(self, Project::in_place(&self.runner)?), file.clone()));
        }
        let tree = self.python.collect_files(&self.runner, file)?;
        let project = Project::copy(&self.runner, &tree, true)?;
        Ok((ProjectBuilder::new(self, project), tree.files[0].clone()))
    }
}

impl<'a> ProjectBuilder<'a> {
    fn new(context: &'a BuildContext<'a>, project: Project) -> Self {
        let (objects, import_graph) = Default::default();
        ProjectBuilder { context, project, objects, import_graph }
    }

    /// Whether `file` is a source that has a `main` or is called `main`. In Python the import graph
    /// decides, unless the interpreter or the file is unusable, which its build then reports.
    pub fn is_entry_point(&self, file: &File) -> bool {
        let is_likely_entry_point = file.has_main || is_called_main(&file.name);
        match file.language() {
            Some(Language::Python) => self
                .import_graph()
                .ok()
                .and_then(|graph| graph.is_entry_point(&file.name))
                .unwrap_or(is_likely_entry_point),
            language => language.is_some() && is_likely_entry_point,
        }
    }

    /// Paths of the files that were too large to copy.
    pub fn oversized_paths(&self) -> &[PathBuf] {
        match &self.project.storage {
            Storage::Copied(copy) => &copy.oversized_paths,
            Storage::InPlace => &[],
        }
    }

    pub fn build<'b>(
        &'b self,
        source: &'b Source<'b>,
        job_count: NonZero<usize>,
    ) -> Result<Executable<'b>, BuildError> {
        let BuildContext { runner, c, java, python } = self.context;
        let mut result = match source.language {
            Language::C | Language::Cpp => c::build(c::Compiler {
                runner,
                toolchains: c,
                cache: &self.objects,
                source,
                job_count,
            }),
            Language::Java => java.build(runner, source),
            Language::Python => python.build(runner, source, self.import_graph()?),
            Language::Rust => rust::build(runner, source),
        };
        if let Err(BuildError::Compile(failure) | BuildError::NoMain(failure)) = &mut result {
            for text in [&mut failure.diagnostics].into_iter().chain(&mut failure.advice) {
                *text =
                    String::from_utf8_lossy_owned(self.project.remap_paths(text.clone().into()));
            }
            failure
                .advice
                .extend(source.list_used_files().iter().find_map(|path| explain_utf16(path)));
        }
        result
    }

    fn import_graph(&self) -> anyhow::Result<&python::ImportGraph> {
        let BuildContext { runner, python, .. } = self.context;
        self.import_graph.get_or_init(|| python.read_import_graph(runner, &self.project))
    }
}

/// Windows PowerShell's `>` writes UTF-16, for which a compiler reports only stray bytes.
fn explain_utf16(path: &Path) -> Option<String> {
    let is_utf16 = matches!(fs::read(path).ok()?[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    is_utf16.then(|| format!("{} is UTF-16. Save it as UTF-8", path.display()))
}
