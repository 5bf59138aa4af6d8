//! One student's submission, and how the entries of an export are merged into it.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    mem,
    path::{Path, PathBuf},
};

use super::{
    File, FileTree,
    export::{self, ExportName},
    tree,
};
use crate::verify::paths::{make_absolute, parent_directory};

pub struct Student {
    pub name: String,
    /// The student's file or directory. For an export, the first of their entries.
    pub path: PathBuf,
    pub submission: Submission,
    pub origin: Origin,
}

pub enum Submission {
    Command(Vec<OsString>),
    /// A file that may use whatever its toolchain finds beside it.
    NamedFile(File),
    /// Files that are copied, and use nothing else. Only `named_file` is started, if there is one.
    Tree {
        tree: FileTree,
        named_file: Option<File>,
    },
    /// It is past a limit or cannot be read, for this reason.
    Refused(String),
}

/// Why these files count as one submission.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The command line or an export's names say so.
    Explicit,
    /// They are one entry of a class.
    ClassEntry,
    /// The given directory has the layout of one project.
    InferredProject,
}

/// An entry of a class, with its parsed name if it is part of an export.
pub type Entry = (PathBuf, Option<ExportName>);

impl Student {
    pub fn new(path: &Path, tree: Result<FileTree, String>, origin: Origin) -> Student {
        let absolute = make_absolute(path);
        let name = if path.is_dir() { absolute.file_name() } else { absolute.file_stem() };
        let submission = tree
            .map_or_else(Submission::Refused, |tree| Submission::Tree { tree, named_file: None });
        Student {
            name: name.unwrap_or_default().display().to_string(),
            path: path.into(),
            submission,
            origin,
        }
    }

    /// `entries` are one group of [`group_by_owner`].
    pub fn from_entries(entries: &[Entry]) -> Student {
        match &entries[0] {
            (path, None) => Student::new(path, tree::read_entry(path), Origin::ClassEntry),
            (path, Some(name)) => Student {
                name: name.owner.clone(),
                ..Student::new(path, merge_entries(entries), Origin::Explicit)
            },
        }
    }

    /// A file of an export is built with its owner's other files, under their original names.
    pub fn from_named_file(path: &Path) -> Student {
        let as_listed = parent_directory(path).join(path.file_name().unwrap_or_default());
        if let Some(name) = export::parse_name(path) {
            let neighbours = tree::list_entries(parent_directory(path)).unwrap_or_default();
            let mut entries = group_by_owner(neighbours)
                .into_iter()
                .find(|entries| {
                    entries.iter().any(|(other, name)| *other == as_listed && name.is_some())
                })
                .unwrap_or_default();
            entries.retain(|(_, other)| {
                other.as_ref().is_some_and(|other| other.attempt == name.attempt)
            });
            if let Ok(tree) = merge_entries(&entries)
                && let named_file @ Some(_) =
                    tree.files.iter().find(|file| file.path == as_listed).cloned()
            {
                let submission = Submission::Tree { tree, named_file };
                return Student {
                    name: name.owner,
                    path: path.into(),
                    submission,
                    origin: Origin::Explicit,
                };
            }
        }
        let submission = Submission::NamedFile(File::from_path(path));
        Student { submission, ..Student::new(path, Ok(FileTree::default()), Origin::Explicit) }
    }

    pub fn files(&self) -> &[File] {
        match &self.submission {
            Submission::NamedFile(file) => std::slice::from_ref(file),
            Submission::Tree { tree, .. } => &tree.files,
            Submission::Command(_) | Submission::Refused(_) => &[],
        }
    }
}

/// Puts the entries that one export names after one owner in a group, and any other in its own.
pub fn group_by_owner(paths: Vec<PathBuf>) -> Vec<Vec<Entry>> {
    let (mut groups, mut indices) = (Vec::<Vec<Entry>>::new(), HashMap::new());
    let names = export::parse_names(&paths);
    for (path, name) in paths.into_iter().zip(names) {
        let mut index = groups.len();
        if let Some(ExportName { platform, owner, .. }) = &name {
            let key = (parent_directory(&path).to_owned(), platform.clone(), owner.clone());
            index = *indices.entry(key).or_insert(index);
        }
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push((path, name));
    }
    groups
}

/// Lists one owner's last attempt under its original names. A file whose name is taken keeps the
/// export's name, and a repeated upload loses its suffix if the name without it is free.
fn merge_entries(entries: &[Entry]) -> Result<FileTree, String> {
    let entries = entries.iter().filter_map(|(path, name)| Some((path, name.as_ref()?)));
    let last_attempt = entries.clone().filter_map(|(_, name)| name.attempt.as_ref()).max();
    let (mut merged, mut taken_names) = (FileTree::default(), HashSet::new());
    for (path, name) in entries.filter(|(path, name)| name.original.is_some() || path.is_dir()) {
        if name.attempt.as_ref() != last_attempt {
            merged.excluded.push(path.clone());
            continue;
        }
        let tree = tree::read_entry(path)?;
        let original = Path::new(name.original.as_deref().unwrap_or_default());
        for mut file in tree.files {
            let inner = if path.is_dir() { file.name } else { PathBuf::new() };
            file.name = original.iter().chain(&inner).collect();
            if !taken_names.insert(file.name.clone()) {
                file.name = path.file_name().into_iter().chain(&inner).collect();
            }
            merged.files.push(File { alias: name.strip_upload_suffix(), ..file });
        }
        merged.directories.extend(tree.directories.iter().map(|name| original.join(name)));
        merged.excluded.extend(tree.excluded);
    }
    for file in merged.files.iter_mut().rev() {
        if let Some(unsuffixed) = file.alias.take().filter(|name| taken_names.insert(name.clone()))
        {
            file.alias = Some(mem::replace(&mut file.name, unsuffixed));
        }
    }
    Ok(merged)
}
