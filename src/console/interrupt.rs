//! Lets a command clean up before a signal terminates it.

use std::{
    fs,
    io::{self, IsTerminal},
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// SIGHUP has this number on every Unix. `signal_hook` does not define it on Windows.
const SIGHUP: i32 = 1;

/// Returns a flag that is set by SIGINT (Ctrl-C), SIGTERM and, unless it is ignored, SIGHUP.
pub fn register_interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let hangup = (cfg!(unix) && !is_hangup_ignored()).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// Whether SIGHUP is ignored, as under `nohup`. Safe code can read that only from Linux's `/proc`.
/// Elsewhere a terminal on standard error rules `nohup` out, because `nohup` would redirect it.
fn is_hangup_ignored() -> bool {
    match read_ignored_signals() {
        Some(mask) => mask >> (SIGHUP - 1) & 1 == 1,
        None => !io::stderr().is_terminal(),
    }
}

fn read_ignored_signals() -> Option<u128> {
    let status = String::from_utf8_lossy_owned(fs::read("/proc/self/status").ok()?);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
