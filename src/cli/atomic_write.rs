//! Writes a set of files so that either all appear or none does, and no file is overwritten.

use std::{
    fs, io,
    path::{self, Component, Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::{Context, bail, ensure};
use tempfile::TempPath;

use crate::console::{interrupt::register_interrupt_flag, message};

/// Writes `files`, given as relative paths and contents, under `directory`. They are staged in a
/// hidden directory and then renamed, in a single rename if `directory` is new.
pub fn write_files(
    directory: &Path,
    files: impl Iterator<Item = (String, Vec<u8>)>,
) -> anyhow::Result<()> {
    let interrupted = register_interrupt_flag()?;
    // Without a handler, exceeding the file size limit would kill the process before cleanup.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, interrupted.clone())?;
    let error_context = || format!("{}: nothing was written", message::format_path(directory));

    // Split `directory` into its nearest existing ancestor and the components to create.
    let absolute_path = path::absolute(directory).with_context(error_context)?;
    let existing_ancestor =
        absolute_path.ancestors().find(|path| path.exists()).with_context(error_context)?;
    let missing_components = absolute_path.strip_prefix(existing_ancestor)?;
    ensure!(
        existing_ancestor.is_dir(),
        "{} is not a directory",
        message::format_path(existing_ancestor)
    );
    ensure!(
        !missing_components.components().any(|component| component == Component::ParentDir),
        "{}: no such directory",
        message::format_path(directory)
    );

    let staging_directory = tempfile::Builder::new()
        .prefix(".prejudge-")
        .tempdir_in(existing_ancestor)
        .with_context(error_context)?;
    let (partial_file, staged_root) =
        (staging_directory.path().join("part"), staging_directory.path().join("whole"));
    let mut last_parent = PathBuf::new();
    for (name, content) in files {
        let top_level_path = directory.join(name.split('/').next().unwrap_or_default());
        if top_level_path.symlink_metadata().is_ok() {
            bail!(
                "{} exists, so nothing was written; choose another directory",
                message::format_path(&top_level_path)
            );
        }
        let path = staged_root.join(missing_components).join(name);
        if let Some(parent) = path.parent()
            && parent != last_parent
        {
            fs::create_dir_all(parent).with_context(error_context)?;
            last_parent = parent.into();
        }
        check_interrupt(&interrupted).with_context(error_context)?;
        // Write and then rename, so that SIGKILL cannot leave a truncated file under a test's name.
        fs::write(&partial_file, content).with_context(error_context)?;
        fs::rename(&partial_file, path).with_context(error_context)?;
    }
    move_entries(&staged_root, existing_ancestor, &interrupted).with_context(error_context)
}

fn check_interrupt(interrupted: &AtomicBool) -> io::Result<()> {
    if interrupted.load(Relaxed) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// Moves every entry of the directory `source` into `destination`, and rolls back on failure.
fn move_entries(source: &Path, destination: &Path, interrupted: &AtomicBool) -> io::Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(source)? {
        names.push(entry?.file_name());
    }
    for (moved_count, name) in names.iter().enumerate() {
        let result = check_interrupt(interrupted)
            .and_then(|()| move_without_overwrite(source.join(name), &destination.join(name)));
        if result.is_err() {
            for name in &names[..moved_count] {
                _ = fs::rename(destination.join(name), source.join(name));
            }
            return result;
        }
    }
    Ok(())
}

fn move_without_overwrite(source: PathBuf, destination: &Path) -> io::Result<()> {
    // Renaming a directory can replace only an empty directory, so no file is lost.
    if source.is_dir() {
        fs::rename(source, destination)
    } else {
        Ok(TempPath::try_from_path(source)?.persist_noclobber(destination)?)
    }
}
