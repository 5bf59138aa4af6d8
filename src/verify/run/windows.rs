//! Process control on Windows, where a keeper can kill its descendants but not limit them.

use std::{
    io,
    path::Path,
    process::{Command, ExitStatus},
};

pub const MAX_RSS_UNIT: u64 = 1;

pub fn initialise_keeper(_stack_limit: u64) {}

pub fn set_process_group(_command: &mut Command) {}

pub fn make_inheritable<P>(_pipe: &P) -> io::Result<String> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Does nothing, because creating a symbolic link on Windows requires a privilege.
pub fn create_symlink(_target: &Path, _link_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn kill_process_tree(leader_pid: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader_pid.to_string()]).output();
}

pub fn kill_remaining_processes(_leader_pid: u32) {}

pub fn read_peak_memory() -> u64 {
    0
}

pub fn has_exceeded_file_size(_status: ExitStatus) -> bool {
    false
}

pub fn measure_memory_above(_limit: u64) -> Option<u64> {
    None
}

pub fn count_descendants() -> usize {
    0
}

pub fn kill_session(_keeper_pid: u32) {}
