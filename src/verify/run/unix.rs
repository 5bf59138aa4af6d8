//! Process control on Unix. Only on Linux can a keeper find the descendants that leave their
//! process group, and measure their memory while they run.

use std::{
    io,
    os::fd::{AsFd, AsRawFd},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Command, ExitStatus},
};

use nix::{
    fcntl::{FcntlArg, FdFlag, fcntl},
    sys::{
        resource::{self, Resource, UsageWho},
        signal::{self, SIGKILL, SIGXFSZ},
    },
    unistd::{self, Pid},
};

cfg_select! {
    target_os = "linux" => {
        pub use super::procfs::{count_descendants, kill_session, measure_memory_above};
    }
    _ => {
        pub fn measure_memory_above(_limit: u64) -> Option<u64> {
            None
        }

        pub fn count_descendants() -> usize {
            0
        }

        pub fn kill_session(_keeper_pid: u32) {}
    }
}

/// The unit of `ru_maxrss`, the peak resident memory of a process, in bytes.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
/// Each thread reserves as much memory as the stack limit, and the kernel refuses a reservation
/// that far exceeds the physical memory.
const MAX_STACK_SIZE: u64 = 4 << 30;

/// Sets the limits that a keeper's children inherit, and makes it the subreaper of their orphans.
/// Memory is measured rather than limited, because Java and the sanitizers reserve far more address
/// space than they use.
pub fn initialise_keeper(stack_limit: u64) {
    // A new session and name shield the keeper from signals sent to `prejudge`'s group or name.
    _ = unistd::setsid();
    #[cfg(target_os = "linux")]
    {
        _ = nix::sys::prctl::set_name(c"keeper");
        _ = nix::sys::prctl::set_child_subreaper(true);
    }
    for (resource, soft_limit) in [
        (Resource::RLIMIT_STACK, stack_limit.min(MAX_STACK_SIZE)),
        (Resource::RLIMIT_FSIZE, super::MAX_FILE_SIZE),
        (Resource::RLIMIT_CORE, 0),
    ] {
        if let Ok((_, hard_limit)) = resource::getrlimit(resource) {
            _ = resource::setrlimit(resource, hard_limit.min(soft_limit as _), hard_limit);
        }
    }
}

/// Makes `command` start its process in a new process group.
pub fn set_process_group(command: &mut Command) {
    command.process_group(0);
}

/// Lets child processes inherit `pipe`, and returns the path by which a child can open it.
pub fn make_inheritable(pipe: &impl AsFd) -> io::Result<String> {
    fcntl(pipe, FcntlArg::F_SETFD(FdFlag::empty()))?;
    Ok(format!("/dev/fd/{}", pipe.as_fd().as_raw_fd()))
}

pub fn create_symlink(target: &Path, link_path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link_path)
}

/// Kills the running process `leader_pid`, and its process group.
pub fn kill_process_tree(leader_pid: u32) {
    _ = signal::killpg(to_pid(leader_pid), SIGKILL);
    _ = signal::kill(to_pid(leader_pid), SIGKILL);
}

/// Kills the rest of the process group of `leader_pid`, which has exited, and on Linux any orphans.
pub fn kill_remaining_processes(leader_pid: u32) {
    _ = signal::killpg(to_pid(leader_pid), SIGKILL);
    #[cfg(target_os = "linux")]
    super::procfs::kill_orphans();
}

/// Returns the largest peak memory, in bytes, of all the descendants that have been waited for.
pub fn read_peak_memory() -> u64 {
    resource::getrusage(UsageWho::RUSAGE_CHILDREN)
        .map_or(0, |usage| usage.max_rss() as u64 * MAX_RSS_UNIT)
}

pub fn has_exceeded_file_size(status: ExitStatus) -> bool {
    status.signal() == Some(SIGXFSZ as i32)
}

fn to_pid(id: u32) -> Pid {
    Pid::from_raw(id.cast_signed())
}
