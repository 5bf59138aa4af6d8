//! The files that the tools are given: a copy of a submission, or one file in its own directory.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    io::Read,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::tool::{CANNOT_WRITE, Runner, write_scratch_file};
use crate::verify::{
    find::{File, FileTree},
    paths::{normalize_path, parent_directory},
    pattern::regex,
    run::{Entry, Manifest, WorkspacePool},
};

/// The most bytes that are copied for one submission.
const MAX_COPY_SIZE: u64 = 100 << 20;
/// The empty working directory of a file that is named alone. No submission has a hidden name.
const EMPTY_DIRECTORY: &str = ".empty";

pub struct Project {
    /// Holds the copy, the workspaces and the build products, each in a subdirectory.
    scratch_directory: TempDir,
    pub storage: Storage,
    /// Runs start in an empty directory, as on a judge: an `input.txt` beside a file that is named
    /// alone is not meant for them.
    pub is_named_file: bool,
    pub workspaces: WorkspacePool,
}

pub enum Storage {
    Copied(ProjectCopy),
    /// The tools read the user's own directory, and write nothing to it.
    InPlace,
}

pub struct ProjectCopy {
    pub root: PathBuf,
    /// The files that were copied, by name.
    pub files: Vec<File>,
    /// Paths of the files that were not copied because of [`MAX_COPY_SIZE`].
    pub oversized_paths: Vec<PathBuf>,
    directories: Vec<PathBuf>,
    /// From a copy's path within a workspace to the path of its original.
    originals: HashMap<PathBuf, PathBuf>,
}

impl Project {
    pub fn in_place(runner: &Runner) -> anyhow::Result<Project> {
        let scratch_directory =
            tempfile::tempdir_in(runner.scratch_directory()?).context(CANNOT_WRITE)?;
        let workspaces = WorkspacePool::new(scratch_directory.path());
        Ok(Project {
            scratch_directory,
            storage: Storage::InPlace,
            is_named_file: true,
            workspaces,
        })
    }

    /// Copies the sources of `tree`, and then its data files from the smallest up, while they fit.
    /// So a large file that no program uses displaces nothing.
    pub fn copy(runner: &Runner, tree: &FileTree, is_named_file: bool) -> anyhow::Result<Project> {
        let project = Project::in_place(runner)?;
        let root_name = Path::new(tree.root_name.as_deref().unwrap_or("submission".as_ref()));
        let mut copy = ProjectCopy {
            root: project.directory().join("copy").join(root_name),
            files: Vec::new(),
            oversized_paths: Vec::new(),
            directories: tree.directories.clone(),
            originals: HashMap::new(),
        };
        let get_size = |file: &File| file.path.metadata().map_or(0, |metadata| metadata.len());
        let mut files = Vec::from_iter(&tree.files);
        files.sort_by_cached_key(|file| {
            (file.language().is_none() && !file.is_header(), get_size(file))
        });
        let mut remaining_size = MAX_COPY_SIZE;
        for file in files {
            let size = get_size(file);
            if size > remaining_size {
                copy.oversized_paths.push(file.path.clone());
                continue;
            }
            // An unreadable file fails only the programs that use it.
            if let Ok(content) = read_regular_file(&file.path) {
                remaining_size -= size;
                for name in file.names() {
                    write_scratch_file(&copy.root.join(name), &content)?;
                    copy_executable_bits(&file.path, &copy.root.join(name))?;
                    copy.originals.insert(root_name.join(name), file.path.clone());
                }
                copy.files.push(file.clone());
            }
        }
        copy.files.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(Project { storage: Storage::Copied(copy), is_named_file, ..project })
    }

    pub fn directory(&self) -> &Path {
        self.scratch_directory.path()
    }

    /// The user's path for a path that a tool has reported. `None` if it is not the user's file.
    pub fn find_original(&self, reported: &Path) -> Option<PathBuf> {
        let reported = normalize_path(reported);
        match &self.storage {
            Storage::InPlace => reported.exists().then_some(reported),
            Storage::Copied(copy) => {
                // The first component is `copy`, or the name of a workspace.
                let mut components = reported.strip_prefix(self.directory()).ok()?.components();
                components.next();
                copy.originals.get(components.as_path()).cloned()
            }
        }
    }

    /// Replaces each copy's path in `text` by its original's, and shortens other scratch paths.
    pub fn remap_paths(&self, text: Vec<u8>) -> Vec<u8> {
        let prefix = self.directory().join("").display().to_string();
        let text = String::from_utf8_lossy_owned(text);
        let mut parts = text.split(&prefix);
        let mut remapped = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let part = regex!(r"^(job-\d+/)\.empty/\.\./").replace(part, "$1");
            let workspace_length =
                regex!(r"^(?:copy|job-\d+)/").find(&part).map_or(0, |found| found.end());
            let (length, replacement) =
                self.match_copy(&part).unwrap_or((workspace_length, String::new()));
            remapped += &replacement;
            remapped += &part[length..];
        }
        remapped.into()
    }

    /// Finds the longest prefix of `text` that is a copy's path within the scratch directory.
    /// Returns its length, and the path of the original.
    fn match_copy(&self, text: &str) -> Option<(usize, String)> {
        const MAX_PATH_LENGTH: usize = 1024;
        let Storage::Copied(_) = self.storage else { return None };
        let text = &text[..text.floor_char_boundary(MAX_PATH_LENGTH)];
        let separators =
            text.rmatch_indices(|c: char| !c.is_alphanumeric() && !path::is_separator(c));
        [text.len()].into_iter().chain(separators.map(|(end, _)| end)).find_map(|end| {
            let original = self.find_original(&self.directory().join(&text[..end]))?;
            Some((end, original.display().to_string()))
        })
    }

    /// Lists what the runs of `entry_point` find in their workspace.
    pub fn build_manifest(&self, entry_point: &File) -> Manifest {
        let mut entries = BTreeMap::new();
        let mut working_directory = PathBuf::from(EMPTY_DIRECTORY);
        if let Storage::Copied(copy) = &self.storage {
            for name in &copy.directories {
                entries.insert(copy.to_workspace_path(name), Entry::Directory);
            }
            for name in copy.files.iter().flat_map(File::names) {
                entries.insert(copy.to_workspace_path(name), Entry::File(copy.root.join(name)));
            }
            if !self.is_named_file {
                working_directory =
                    parent_directory(&copy.to_workspace_path(&entry_point.name)).into();
            }
        }
        entries.insert(working_directory.clone(), Entry::Directory);
        for name in Vec::from_iter(entries.keys().cloned()) {
            entries
                .extend(name.ancestors().skip(1).map(|parent| (parent.into(), Entry::Directory)));
        }
        link_outer_entries(&mut entries, &working_directory);
        Manifest { entries, working_directory }
    }
}

impl ProjectCopy {
    /// The path within a workspace of the file `name`.
    pub fn to_workspace_path(&self, name: &Path) -> PathBuf {
        self.root.file_name().into_iter().chain(name).collect()
    }

    /// Paths of the copies of the files that satisfy `predicate`.
    pub fn list_paths(&self, predicate: impl Fn(&File) -> bool) -> Vec<PathBuf> {
        let files = self.files.iter().filter(|file| predicate(file));
        files.map(|file| self.root.join(&file.name)).collect()
    }
}

/// A program's author may start it from any directory above its own. So the entries of those are
/// linked into `working_directory`, the nearest first. Python's modules and packages are not,
/// because they would become importable.
fn link_outer_entries(entries: &mut BTreeMap<PathBuf, Entry>, working_directory: &Path) {
    let outer_directories = working_directory.ancestors().skip(1);
    for directory in outer_directories.filter(|directory| directory.file_name().is_some()) {
        let is_importable = |name: &Path| {
            name.extension() == Some("py".as_ref())
                || entries.contains_key(&name.join("__init__.py"))
        };
        let is_linked = |name: &&PathBuf| name.parent() == Some(directory) && !is_importable(name);
        for target in Vec::from_iter(entries.keys().filter(is_linked).cloned()) {
            let link = working_directory.join(target.file_name().unwrap_or_default());
            entries.entry(link).or_insert(Entry::Link(target));
        }
    }
}

/// Only those bits, because a copy of a read-only submission must still be writable.
#[cfg_attr(not(unix), allow(unused_variables))]
fn copy_executable_bits(original: &Path, copy: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if original.metadata()?.permissions().mode() & 0o111 != 0 {
            fs::set_permissions(copy, fs::Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

/// Fails for a pipe, which would block when it is opened.
pub fn open_regular_file(path: &Path) -> anyhow::Result<fs::File> {
    ensure!(path.metadata().context("cannot open")?.is_file(), "not a regular file");
    fs::File::open(path).context("cannot read")
}

fn read_regular_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut content = Vec::new();
    open_regular_file(path)?.read_to_end(&mut content)?;
    Ok(content)
}
