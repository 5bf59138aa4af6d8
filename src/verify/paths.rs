//! Lexical operations on paths. None of them reads the file system.

use std::path::{self, Component, Path, PathBuf};

/// Removes each `.`, and each `..` that follows a directory name.
pub fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normalized.file_name().is_some() => _ = normalized.pop(),
            Component::CurDir => {}
            _ => normalized.push(component),
        }
    }
    normalized
}

/// Makes `path` absolute and normalises it, so that two spellings of one path compare equal.
pub fn make_absolute(path: &Path) -> PathBuf {
    normalize_path(&path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()))
}

/// Empty for a bare file name, so that paths joined to it stay as short as the user's.
pub fn parent_directory(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The path that leads from the directory `base` to `target`. Both are relative to one directory,
/// or both are absolute.
pub fn make_relative(base: &Path, target: &Path) -> PathBuf {
    let [base, target] = [base, target].map(normalize_path);
    let common_depth = base.iter().zip(&target).take_while(|(left, right)| left == right).count();
    let levels_up = base.iter().skip(common_depth).map(|_| Component::ParentDir.as_os_str());
    levels_up.chain(target.iter().skip(common_depth)).collect()
}

/// How many directories up, and then down, the file `target` is from the file `origin`.
pub fn measure_distance(origin: &Path, target: &Path) -> (usize, usize) {
    let route = make_relative(parent_directory(origin), parent_directory(target));
    let levels_up = route.components().take_while(|&step| step == Component::ParentDir).count();
    (levels_up, route.iter().count() - levels_up)
}

/// `path` in a form that no tool takes for an option or a response file.
pub fn to_operand(path: &Path) -> PathBuf {
    let looks_like_option = path.to_string_lossy().starts_with(['-', '@']);
    if looks_like_option { Path::new(".").join(path) } else { path.into() }
}
