//! The directories that runs start in. Each job has its own, restored before every run.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs::{self, FileTimes, FileType, Permissions},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use super::{system, watcher::Watcher};

/// Up to this many entries, reading their metadata before each run costs less than a watcher does.
const MAX_UNWATCHED_ENTRIES: usize = 16;
/// Restored entries get distinct modification times from this date in 2001 on. Any write or rename
/// then changes their metadata, however coarse the file system's clock is.
const BASE_TIMESTAMP: Duration = Duration::from_secs(1_000_000_000);

/// The contents of a workspace at the start of a run.
pub struct Manifest {
    /// By relative path. Includes every ancestor of an entry, down to the empty path.
    pub entries: BTreeMap<PathBuf, Entry>,
    pub working_directory: PathBuf,
}

pub enum Entry {
    Directory,
    /// A copy of the file at this path.
    File(PathBuf),
    /// A symbolic link to this path, relative to the workspace.
    Link(PathBuf),
}

/// The workspaces of one project. Its programs reuse them, so each file is copied once per job.
pub struct WorkspacePool {
    parent_directory: PathBuf,
    workspaces: Mutex<Vec<Arc<Mutex<Workspace>>>>,
}

impl WorkspacePool {
    pub fn new(parent_directory: &Path) -> WorkspacePool {
        WorkspacePool { parent_directory: parent_directory.into(), workspaces: Mutex::default() }
    }

    /// The workspace is reserved for the caller until it drops the `Arc`.
    pub(super) fn acquire(&self) -> Arc<Mutex<Workspace>> {
        let mut workspaces = self.workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(idle) = workspaces.iter().find(|workspace| Arc::strong_count(workspace) == 1) {
            return Arc::clone(idle);
        }
        let root = self.parent_directory.join(format!("job-{}", workspaces.len()));
        Arc::clone(workspaces.push_mut(Arc::new(Workspace { root, ..Workspace::default() }.into())))
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    pub root: PathBuf,
    /// The manifest of the last restoration that succeeded.
    manifest: Option<Arc<Manifest>>,
    /// Each entry's metadata when it was last restored.
    snapshots: HashMap<PathBuf, Snapshot>,
    snapshot_count: u64,
    watcher: Option<Watcher>,
}

#[derive(PartialEq)]
struct Snapshot {
    file_type: FileType,
    length: u64,
    modified: SystemTime,
    permissions: Permissions,
}

impl Snapshot {
    fn read(path: &Path) -> io::Result<Snapshot> {
        let metadata = path.symlink_metadata()?;
        Ok(Snapshot {
            file_type: metadata.file_type(),
            length: metadata.len(),
            modified: metadata.modified()?,
            permissions: metadata.permissions(),
        })
    }
}

impl Workspace {
    /// Makes the directory match `manifest`, and writes only the entries that differ.
    pub fn restore(&mut self, manifest: &Arc<Manifest>) -> io::Result<()> {
        let is_same_manifest =
            self.manifest.take().is_some_and(|last| Arc::ptr_eq(&last, manifest));
        if !is_same_manifest || self.watcher.as_ref().is_none_or(Watcher::take_changes) {
            self.restore_entries(manifest, is_same_manifest)?;
        }
        self.manifest = Some(Arc::clone(manifest));
        Ok(())
    }

    fn restore_entries(&mut self, manifest: &Manifest, is_same_manifest: bool) -> io::Result<()> {
        let mut changed_directories = BTreeSet::new();
        for (name, entry) in &manifest.entries {
            let path = self.root.join(name);
            let snapshot = Snapshot::read(&path).ok();
            let is_unchanged = snapshot.is_some() && snapshot.as_ref() == self.snapshots.get(name);
            match entry {
                Entry::Directory if is_unchanged && is_same_manifest => continue,
                Entry::Directory => {
                    self.restore_directory(name, snapshot, manifest)?;
                    changed_directories.insert(name.as_path());
                }
                Entry::File(_) | Entry::Link(_) if is_unchanged => continue,
                Entry::File(original) => {
                    remove_entry(&path)?;
                    fs::copy(original, &path)?;
                    self.take_snapshot(name)?;
                }
                Entry::Link(target) => {
                    remove_entry(&path)?;
                    system::create_symlink(&self.root.join(target), &path)?;
                    self.snapshots.extend(Snapshot::read(&path).map(|link| (name.clone(), link)));
                }
            }
            changed_directories.extend(name.parent());
        }
        for name in &changed_directories {
            self.take_snapshot(name)?;
        }

        if !is_same_manifest && self.watcher.is_none() {
            self.watcher =
                (manifest.entries.len() > MAX_UNWATCHED_ENTRIES).then(Watcher::new).flatten();
        }
        let directories = changed_directories.iter().map(|name| self.root.join(name));
        self.watcher = self.watcher.take().and_then(|watcher| watcher.watch(directories));
        Ok(())
    }

    /// Creates the directory `name`, or removes from it what `manifest` does not list.
    fn restore_directory(
        &self,
        name: &Path,
        current: Option<Snapshot>,
        manifest: &Manifest,
    ) -> io::Result<()> {
        let path = self.root.join(name);
        if current.is_none_or(|current| !current.file_type.is_dir()) {
            remove_entry(&path)?;
            return fs::create_dir(path);
        }
        if let Some(original) = self.snapshots.get(name) {
            fs::set_permissions(&path, original.permissions.clone())?;
        }
        for child in fs::read_dir(&path)? {
            let child = child?.file_name();
            // Without its bytecode cache, Python would compile every module again in every run.
            if !manifest.entries.contains_key(&name.join(&child)) && child != "__pycache__" {
                remove_entry(&path.join(child))?;
            }
        }
        Ok(())
    }

    fn take_snapshot(&mut self, name: &Path) -> io::Result<()> {
        let path = self.root.join(name);
        self.snapshot_count += 1;
        let modified =
            SystemTime::UNIX_EPOCH + BASE_TIMESTAMP + Duration::from_secs(self.snapshot_count);
        fs::set_times(&path, FileTimes::new().set_modified(modified))?;
        self.snapshots.insert(name.into(), Snapshot::read(&path)?);
        Ok(())
    }
}

/// Removes whatever is at `path`, if anything is.
fn remove_entry(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_dir() => {
            // A run may have made it read-only. Its parent's permissions have been restored.
            fs::set_permissions(path, path.with_file_name(".").metadata()?.permissions())?;
            fs::read_dir(path)?.try_for_each(|child| remove_entry(&child?.path()))?;
            fs::remove_dir(path)
        }
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}
