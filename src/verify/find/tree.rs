//! Lists the files of a submission, without hidden and generated entries.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::File;
use crate::verify::paths::make_absolute;

pub const MAX_ENTRIES: usize = 2000;
const MAX_DEPTH: usize = 32;

/// What operating systems add to an archive, and what tools generate.
const GENERATED_NAMES: &str =
    "__MACOSX Thumbs.db desktop.ini __pycache__ node_modules CMakeFiles site-packages";
/// The rest of a Python environment, which may share its directory with a student's files.
const ENVIRONMENT_NAMES: &str = "pyvenv.cfg CACHEDIR.TAG bin Scripts share lib64";

#[derive(Default)]
pub struct FileTree {
    /// The name of the root directory, which matters if that is a Python package.
    pub root_name: Option<OsString>,
    pub files: Vec<File>,
    /// Relative paths, so that empty directories are copied too.
    pub directories: Vec<PathBuf>,
    /// What must not be read: symbolic links that are not followed, and earlier attempts.
    pub excluded: Vec<PathBuf>,
}

/// Lists a file or a directory. A symbolic link is not followed, unless `path` ends with a slash.
pub fn read_entry(path: &Path) -> Result<FileTree, String> {
    let metadata = path.symlink_metadata().map_err(|error| format!("cannot open: {error}"))?;
    if metadata.is_dir() {
        read_directory(path, MAX_ENTRIES)
    } else if metadata.is_symlink() {
        Ok(FileTree { excluded: vec![path.into()], ..FileTree::default() })
    } else {
        Ok(FileTree { files: vec![File::from_path(path)], ..FileTree::default() })
    }
}

/// Lists `root` recursively, following only the symbolic links that stay inside it.
pub fn read_directory(root: &Path, max_entries: usize) -> Result<FileTree, String> {
    let real_root = root.canonicalize().map_err(|error| format!("cannot open: {error}"))?;
    let root_name = make_absolute(root).file_name().map(Into::into);
    let mut tree = FileTree { root_name, ..FileTree::default() };
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut walk = walk.filter_entry(|entry| !is_ignored(entry.path()));
    let mut entry_count = 0;
    while let Some(entry) = walk.next() {
        entry_count += 1;
        if entry_count > max_entries {
            return Err(format!("it holds over {max_entries} files and directories"));
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match (error.path().unwrap_or(root), error.io_error()) {
                (path, Some(cause)) if !path.is_symlink() => {
                    return Err(format!("cannot read {}: {cause}", path.display()));
                }
                // A broken link, or a link to one of its own ancestors.
                (link, _) => {
                    tree.excluded.push(link.into());
                    continue;
                }
            },
        };
        let (path, is_directory) = (entry.path(), entry.file_type().is_dir());
        let is_inside = || path.canonicalize().is_ok_and(|target| target.starts_with(&real_root));
        if entry.path_is_symlink() && !is_inside() {
            tree.excluded.push(path.into());
            if is_directory {
                walk.skip_current_dir();
            }
        } else if !is_directory {
            tree.files.push(File::new(path, entry.relative_path()));
        } else if entry.depth() > MAX_DEPTH {
            return Err(format!("its directories are over {MAX_DEPTH} deep"));
        } else {
            tree.directories.push(entry.relative_path().into());
        }
    }
    Ok(tree)
}

/// The entries directly in `directory`, sorted. If `directory` is empty they are bare names.
pub fn list_entries(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(".").join(directory))? {
        paths.push(directory.join(entry?.file_name()));
    }
    paths.retain(|path| !is_ignored(path));
    paths.sort_unstable();
    Ok(paths)
}

/// Whether `path` is hidden or generated. Moodle writes `. ` for a missing first name.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hidden = name.starts_with('.') && !name.starts_with(". ");
    is_hidden || is_generated(path)
}

pub fn is_generated(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_listed = |names: &str| names.split(' ').any(|listed| name == listed);
    let is_environment = |directory: &Path| directory.join("pyvenv.cfg").exists();
    is_listed(GENERATED_NAMES)
        || (is_listed(ENVIRONMENT_NAMES) && path.parent().is_some_and(is_environment))
        || (is_listed("env venv virtualenv") && is_environment(path))
        // This marks a cache, such as Cargo's `target`.
        || (path.join("CACHEDIR.TAG").exists() && !is_environment(path))
}
