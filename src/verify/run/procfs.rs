//! Finds a keeper's descendants on Linux. It reads every process's `stat` file, because some
//! kernels are built without the `children` files.

use std::fs;

use nix::{
    sys::{
        signal::{SIGKILL, kill},
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::{Pid, getpid},
};

struct Process {
    pid: Pid,
    parent_pid: Pid,
    session_id: Pid,
}

fn list_processes() -> impl Iterator<Item = Process> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let pid = entry.ok()?.file_name().to_str()?.parse().ok()?;
        read_process(Pid::from_raw(pid))
    })
}

fn read_process(pid: Pid) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The command name, in parentheses, may contain any byte. The fields after it are the state,
    // the parent, the process group and the session.
    let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let parse_field = |index| fields.split_whitespace().nth(index)?.parse().ok().map(Pid::from_raw);
    Some(Process { pid, parent_pid: parse_field(1)?, session_id: parse_field(3)? })
}

/// Kills every child of this process, and then the orphans that it adopts, until none is left.
pub fn kill_orphans() {
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status != WaitStatus::StillAlive {
            continue;
        }
        // A child's PID cannot be reused until it is waited for, so no other process is killed.
        let keeper_pid = getpid();
        let mut killed_pids = Vec::new();
        for child in list_processes().filter(|process| process.parent_pid == keeper_pid) {
            if kill(child.pid, SIGKILL).is_ok() {
                killed_pids.push(child.pid);
            }
        }
        if killed_pids.is_empty() {
            return;
        }
        for pid in killed_pids {
            _ = waitpid(pid, None);
        }
    }
}

/// Kills the processes that remain in the session of `keeper_pid`, a keeper that was itself killed.
pub fn kill_session(keeper_pid: u32) {
    let session_id = Pid::from_raw(keeper_pid.cast_signed());
    for process in list_processes().filter(|process| process.session_id == session_id) {
        _ = kill(process.pid, SIGKILL);
    }
}

pub fn count_descendants() -> usize {
    list_descendants().len()
}

fn list_descendants() -> Vec<Pid> {
    let mut unvisited: Vec<Process> = list_processes().collect();
    let (mut descendants, mut parent_pids) = (Vec::new(), vec![getpid()]);
    while let Some(parent_pid) = parent_pids.pop() {
        for child in unvisited.extract_if(.., |process| process.parent_pid == parent_pid) {
            descendants.push(child.pid);
            parent_pids.push(child.pid);
        }
    }
    descendants
}

/// Returns the total memory of this process's descendants in bytes, if it exceeds `limit`.
pub fn measure_memory_above(limit: u64) -> Option<u64> {
    let descendants = list_descendants();
    if descendants.iter().copied().map(read_resident_size).sum::<u64>() <= limit {
        return None;
    }
    let total_size = descendants.into_iter().map(read_proportional_size).sum();
    (total_size > limit).then_some(total_size)
}

fn read_resident_size(pid: Pid) -> u64 {
    read_size_field(pid, "status", "VmRSS:").unwrap_or(0)
}

/// Unlike the resident size, this counts a shared page only once in a total, but is slow to read.
fn read_proportional_size(pid: Pid) -> u64 {
    read_size_field(pid, "smaps_rollup", "Pss:").unwrap_or_else(|| read_resident_size(pid))
}

/// Returns in bytes the size that follows `label` in `/proc/<pid>/<file_name>`, where it is in KiB.
fn read_size_field(pid: Pid, file_name: &str, label: &str) -> Option<u64> {
    let text = String::from_utf8_lossy_owned(fs::read(format!("/proc/{pid}/{file_name}")).ok()?);
    let kibibytes = text.split_whitespace().skip_while(|&token| token != label).nth(1)?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
