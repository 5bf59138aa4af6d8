//! One entry point of a project, and the files that its build uses.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::{
    project::{Project, Storage, open_regular_file},
    tool::CANNOT_WRITE,
};
use crate::verify::{
    find::{File, Language, file::MAX_SOURCE_SIZE},
    paths::{make_absolute, to_operand},
    run::Manifest,
};

pub struct Source<'a> {
    pub project: &'a Project,
    pub file: &'a File,
    pub language: Language,
    /// The path that the tools are given.
    pub path: PathBuf,
    pub manifest: Arc<Manifest>,
    build_directory: TempDir,
    /// The user's paths of the files that the build has used so far.
    dependencies: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Source<'a> {
    pub fn new(project: &'a Project, file: &'a File) -> anyhow::Result<Source<'a>> {
        let size = open_regular_file(&file.path)?.metadata()?.len();
        ensure!(
            size <= MAX_SOURCE_SIZE,
            "a source file may have {} MiB at most",
            MAX_SOURCE_SIZE >> 20
        );
        let path = match &project.storage {
            Storage::Copied(copy) => copy.root.join(&file.name),
            Storage::InPlace => to_operand(&file.path),
        };
        ensure!(path.exists(), "the submission's sources are over the size limit");
        Ok(Source {
            project,
            file,
            language: file.language().context("not a source file")?,
            path,
            manifest: project.build_manifest(file).into(),
            build_directory: tempfile::tempdir_in(project.directory()).context(CANNOT_WRITE)?,
            dependencies: Mutex::default(),
        })
    }

    pub fn build_directory(&self) -> &Path {
        self.build_directory.path()
    }

    /// Records `paths`, as a tool has reported them. Those that are not the user's are ignored.
    pub fn record_dependencies(&self, paths: impl IntoIterator<Item: AsRef<Path>>) {
        let originals =
            paths.into_iter().filter_map(|path| self.project.find_original(path.as_ref()));
        self.dependencies.lock().unwrap_or_else(PoisonError::into_inner).extend(originals);
    }

    /// The user's paths of the entry point, and then of its recorded dependencies.
    pub fn list_used_files(&self) -> Vec<PathBuf> {
        let dependencies = self.dependencies.lock().unwrap_or_else(PoisonError::into_inner);
        let entry_point = make_absolute(&self.file.path);
        let others = dependencies.iter().filter(|path| make_absolute(path) != entry_point);
        [&self.file.path].into_iter().chain(others).cloned().collect()
    }
}
