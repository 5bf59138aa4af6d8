//! The keeper: reads requests on standard input, makes each run, and replies on standard output
//! with its measurements. Its standard error is the [`CancellationPipe`](super::CancellationPipe).

use std::{
    io::{self, Read},
    process::Command,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use same_file::Handle;

use super::{
    launcher::Launcher,
    protocol::{self, KeeperConfig, KeeperError, Reply, Request, StartMode},
    streams::Streams,
    system,
};
use crate::{
    console::interrupt::register_interrupt_flag,
    verify::decide::{Execution, Limits},
};

/// The first argument, when `prejudge` is started as a keeper.
pub const FLAG: &str = "--as-keeper";

/// How often a run is checked against its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Measuring memory is slow, so it is done only once in this many polls.
const POLLS_PER_MEMORY_SAMPLE: u32 = 4;
const LAUNCHER_START_TIMEOUT: Duration = Duration::from_secs(20);

struct Keeper {
    streams: Streams,
    memory_limit: u64,
    is_cancelled: Arc<AtomicBool>,
    current_run: Mutex<Option<CurrentRun>>,
}

struct CurrentRun {
    pid: u32,
    start: Instant,
    timeout: Duration,
    poll_count: u32,
    /// The largest sample that exceeded the memory limit, in bytes, or 0 if none did.
    sampled_memory: u64,
}

pub fn main() -> io::Result<()> {
    let replies = Handle::stdout()?;
    // Standard error is the cancellation pipe, so the keeper's own errors are sent as a reply.
    serve_requests(&replies).or_else(|error| {
        let message = format!("cannot prepare a run: {error}");
        protocol::write_message(replies.as_file(), &Reply::Err(KeeperError::Other(message)))
    })
}

fn serve_requests(replies: &Handle) -> io::Result<()> {
    let KeeperConfig {
        command: arguments,
        working_directory,
        memory_limit,
        stack_limit,
        start_mode,
    } = protocol::read_message(io::stdin())?;
    let is_cancelled = register_interrupt_flag()?;
    system::initialise_keeper(stack_limit);
    let keeper =
        Keeper { streams: Streams::new()?, memory_limit, is_cancelled, current_run: None.into() };
    let keeper: &Keeper = Box::leak(Box::new(keeper));

    let cancellation = Handle::stderr()?;
    thread::Builder::new().spawn(move || {
        // Nothing is ever written to the cancellation pipe, so this returns when it closes.
        _ = cancellation.as_file().read_exact(&mut [0]);
        keeper.is_cancelled.store(true, Relaxed);
    })?;
    thread::Builder::new().spawn(|| keeper.enforce_limits())?;

    let mut command = Command::new(&arguments[0]);
    command.args(&arguments[1..]);
    system::set_process_group(&mut command);
    keeper.streams.attach_to(&mut command)?;
    if let Some(directory) = working_directory {
        command.current_dir(directory);
    }

    let mut idle_launcher = None;
    while let Ok(request) = protocol::read_message(io::stdin()) {
        let result = match start_mode {
            StartMode::Warm => keeper.run_warm(&mut idle_launcher, &mut command, &request),
            StartMode::Cold => keeper.run_cold(&mut command, &request),
        };
        protocol::write_message(replies.as_file(), &result.map_err(KeeperError::from))?;
    }
    Ok(())
}

impl Keeper {
    fn run_cold(&self, command: &mut Command, request: &Request) -> io::Result<Execution> {
        self.streams.reset(&request.input)?;
        let mut child = command.spawn()?;
        let result = self.monitor_process(child.id(), request.timeout, || child.wait());
        system::kill_remaining_processes(child.id());
        let (status, execution) = result?;
        self.add_stream_contents(Execution {
            failure: (!status.success()).then(|| status.to_string()),
            peak_memory: execution.peak_memory.max(system::read_peak_memory()),
            filled_file: system::has_exceeded_file_size(status),
            ..execution
        })
    }

    /// Makes a run with `idle_launcher`, or with a new launcher if that is `None`. A run that
    /// terminates abnormally is an error, and its launcher is killed.
    fn run_warm(
        &self,
        idle_launcher: &mut Option<Launcher>,
        command: &mut Command,
        request: &Request,
    ) -> io::Result<Execution> {
        let mut launcher = match idle_launcher.take() {
            Some(launcher) => launcher,
            None => self.start_launcher(command)?,
        };
        self.streams.reset(&request.input)?;
        launcher.request_run()?;
        let (reported_memory, execution) =
            self.monitor_process(launcher.pid(), request.timeout, || launcher.read_reply())?;
        *idle_launcher = Some(launcher);
        let peak_memory = execution.peak_memory.max(reported_memory);
        self.add_stream_contents(Execution { peak_memory, ..execution })
    }

    fn start_launcher(&self, command: &mut Command) -> io::Result<Launcher> {
        self.streams.reset(b"")?;
        let mut launcher = Launcher::spawn(command)?;
        self.monitor_process(launcher.pid(), LAUNCHER_START_TIMEOUT, || launcher.read_reply())?;
        Ok(launcher)
    }

    /// Subjects the process `pid` to the limits until `wait_for_run` returns. Returns that result,
    /// and an [`Execution`] with the elapsed time and the sampled memory.
    fn monitor_process<T>(
        &self,
        pid: u32,
        timeout: Duration,
        wait_for_run: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<(T, Execution)> {
        let start = Instant::now();
        *self.lock_current_run() =
            Some(CurrentRun { pid, start, timeout, poll_count: 0, sampled_memory: 0 });
        let result = wait_for_run();
        let peak_memory = self.lock_current_run().take().map_or(0, |run| run.sampled_memory);
        let time = start.elapsed();
        if self.is_cancelled.load(Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok((result?, Execution { time, peak_memory, ..Execution::default() }))
    }

    fn add_stream_contents(&self, execution: Execution) -> io::Result<Execution> {
        Ok(Execution {
            stdout: self.streams.read_stdout()?,
            stderr: self.streams.read_stderr()?,
            unread: self.streams.is_stdin_unread()?,
            ..execution
        })
    }

    /// Polls the current run, and kills it if it exceeds a limit or is cancelled. No reason is
    /// recorded, because the run's measurements show which limit it exceeded.
    fn enforce_limits(&self) {
        loop {
            thread::sleep(POLL_INTERVAL);
            let Some(run) = &mut *self.lock_current_run() else { continue };
            self.streams.truncate_long_stderr();
            run.poll_count += 1;
            if run.poll_count.is_multiple_of(POLLS_PER_MEMORY_SAMPLE) {
                let sample = system::measure_memory_above(self.memory_limit);
                run.sampled_memory = run.sampled_memory.max(sample.unwrap_or(0));
            }
            let exceeds_limit = run.sampled_memory > self.memory_limit
                || self.streams.stdout_length() > Limits::OUTPUT_BYTES
                || run.start.elapsed() > run.timeout;
            if exceeds_limit || self.is_cancelled.load(Relaxed) {
                system::kill_process_tree(run.pid);
            }
        }
    }

    fn lock_current_run(&self) -> MutexGuard<'_, Option<CurrentRun>> {
        self.current_run.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
