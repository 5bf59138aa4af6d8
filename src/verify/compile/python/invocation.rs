//! The operands and the environment with which the interpreter starts an entry point.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::import_graph::Module;
use crate::verify::{
    compile::{project::ProjectCopy, source::Source},
    paths::{make_relative, parent_directory, to_operand},
};

/// Paths are relative to the working directory of a run.
pub struct Invocation {
    pub script: PathBuf,
    /// The argument of `-m`, for a module of a package that has relative imports.
    pub module_name: Option<OsString>,
    pub environment: Vec<(OsString, OsString)>,
}

impl Invocation {
    /// As an IDE does, puts the project's root and the parent of the entry point's package on the
    /// module path, but only if one of its `dependencies` imports from there.
    pub fn new(
        source: &Source,
        copy: &ProjectCopy,
        module: &Module,
        dependencies: &[&Module],
    ) -> anyhow::Result<Invocation> {
        let path = copy.to_workspace_path(&source.file.name);
        let directory = parent_directory(&path);
        let is_package = |directory: &&Path| {
            parent_directory(&copy.root).join(directory).join("__init__.py").exists()
        };
        let package_parent =
            directory.ancestors().find(|ancestor| !is_package(ancestor)).unwrap_or(directory);
        let runs_as_module = module.has_relative_import && package_parent != directory;
        let module_parts = make_relative(package_parent, &path.with_extension(""));
        let module_name = Vec::from_iter(&module_parts).join(".".as_ref());

        let root = copy.to_workspace_path(Path::new(""));
        let is_imported_from = |base: &Path| {
            let depth = base.iter().count();
            base != directory
                && dependencies.iter().any(|module| module.import_depths.contains(&depth))
        };
        let mut module_path = Vec::new();
        if runs_as_module || is_imported_from(package_parent) {
            module_path.push(package_parent);
        }
        if !source.project.is_named_file && is_imported_from(&root) {
            module_path.push(&root);
        }

        let relativize = |target: &Path| make_relative(&source.manifest.working_directory, target);
        let mut environment = Vec::new();
        if !module_path.is_empty() {
            environment.push((
                "PYTHONPATH".into(),
                env::join_paths(module_path.into_iter().map(relativize))?,
            ));
        }
        if source.project.is_named_file {
            // It may import from one of the user's directories by an absolute path.
            environment.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
        }
        let script = to_operand(&relativize(&path));
        Ok(Invocation { script, module_name: runs_as_module.then_some(module_name), environment })
    }
}
