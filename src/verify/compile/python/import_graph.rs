//! Which modules of a Python project import which, and so which of them are entry points.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::verify::find::{
    File,
    file::{is_called_main, is_test},
};

/// What `glue/compile.py` reports of one source.
#[derive(Deserialize)]
pub struct Module {
    /// Indices of the project's modules that it imports.
    imports: Vec<usize>,
    /// For each directory that one of those was found from, its depth in a workspace.
    pub import_depths: Vec<usize>,
    /// The installed modules that it imports at its top level.
    pub library_imports: Vec<String>,
    /// It has one as a top-level statement, so it cannot be started as a script.
    pub has_relative_import: bool,
    /// It tests `__name__`, so it is written to be started as well as imported.
    has_main_guard: bool,
    /// If false, the interpreter probably rejects it.
    pub compiles: bool,
}

pub struct ImportGraph {
    modules: Vec<Module>,
    names: Vec<PathBuf>,
    indices: HashMap<PathBuf, usize>,
    entry_points: BTreeSet<usize>,
}

impl ImportGraph {
    /// `modules` describe `files`, in order.
    pub fn new(files: &[&File], modules: Vec<Module>) -> ImportGraph {
        let mut importers = vec![Vec::new(); modules.len()];
        for (importer, module) in modules.iter().enumerate() {
            module.imports.iter().for_each(|&imported| importers[imported].push(importer));
        }
        let direct_readers = (0..files.len()).filter(|&index| files[index].has_main);
        let readers = find_reachable(direct_readers.clone(), |index| &importers[index]);

        let is_entry_point = |&index: &usize| {
            let File { name, has_main: reads_input, .. } = files[index];
            let is_helper =
                importers[index].iter().any(|&importer| !is_test(&files[importer].name));
            is_called_main(name)
                || (*reads_input && modules[index].has_main_guard)
                || (readers.contains(&index) && !is_helper && !name.ends_with("__init__.py"))
        };
        let mut entry_points = BTreeSet::from_iter((0..files.len()).filter(is_entry_point));
        // In an import cycle, every module is another's helper.
        if entry_points.is_empty() {
            entry_points.extend(direct_readers);
        }
        let names = Vec::from_iter(files.iter().map(|file| file.name.clone()));
        let indices = names.iter().cloned().zip(0..).collect();
        ImportGraph { modules, names, indices, entry_points }
    }

    /// `None` if `name` is not in the graph.
    pub fn is_entry_point(&self, name: &Path) -> Option<bool> {
        Some(self.entry_points.contains(self.indices.get(name)?))
    }

    pub fn get_module(&self, name: &Path) -> Option<&Module> {
        Some(&self.modules[*self.indices.get(name)?])
    }

    /// The module `name` and all that it imports, directly or not, each with its name.
    pub fn list_dependencies(&self, name: &Path) -> Vec<(&Path, &Module)> {
        let reachable =
            find_reachable(self.indices.get(name).copied(), |index| &self.modules[index].imports);
        reachable
            .into_iter()
            .map(|index| (self.names[index].as_path(), &self.modules[index]))
            .collect()
    }
}

/// The nodes that can be reached from `roots`, those included.
fn find_reachable<'a>(
    roots: impl IntoIterator<Item = usize>,
    get_successors: impl Fn(usize) -> &'a [usize],
) -> BTreeSet<usize> {
    let (mut visited, mut stack) = (BTreeSet::new(), Vec::from_iter(roots));
    while let Some(node) = stack.pop() {
        if visited.insert(node) {
            stack.extend(get_successors(node));
        }
    }
    visited
}
