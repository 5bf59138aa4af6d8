//! Runs a program as a judge does: with files as its standard streams, and under resource limits.
//!
//! Each job has a *keeper*: a second copy of `prejudge`, which starts the program and measures it.
//! A keeper has no other children, so it can kill all of its descendants after a run. If `prejudge`
//! is killed, the keeper survives to do that.

mod cancellation;
pub mod keeper;
mod launcher;
#[cfg(target_os = "linux")]
mod procfs;
mod program;
mod protocol;
mod streams;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
mod watcher;
mod workspace;

pub use cancellation::CancellationPipe;
pub use program::{ProcessConfig, Program};
pub use protocol::StartMode;
pub use workspace::{Entry, Manifest, WorkspacePool};

/// The limit in bytes on any file that a program writes, which stops endless output to a file.
pub const MAX_FILE_SIZE: u64 = 1 << 30;
