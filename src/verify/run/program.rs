//! A program that can be run many times at once, each time by a keeper.

use std::{
    env,
    ffi::OsString,
    io::{self, BufReader},
    process::{Child, ChildStdout, Command, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::Serialize;

use super::{
    CancellationPipe, keeper,
    protocol::{self, KeeperConfig, Reply, Request, StartMode},
    system,
    workspace::{Manifest, Workspace, WorkspacePool},
};
use crate::verify::decide::{Execution, Limits};

/// How to start a program.
#[derive(Default)]
pub struct ProcessConfig<'a> {
    pub command: Vec<OsString>,
    /// The whole environment. The keeper itself starts with it, so that no run has to copy it.
    pub environment: Vec<(OsString, OsString)>,
    /// With `None`, the program runs in the user's working directory.
    pub workspace: Option<(&'a WorkspacePool, Arc<Manifest>)>,
    /// In bytes. With `None`, the stack may grow to the memory limit.
    pub stack_limit: Option<u64>,
    pub start_mode: StartMode,
}

pub struct Program<'a> {
    config: ProcessConfig<'a>,
    pub limits: Limits,
    cancellation: &'a CancellationPipe,
    idle_keepers: Mutex<Vec<KeeperHandle>>,
}

impl<'a> Program<'a> {
    pub fn new(
        config: ProcessConfig<'a>,
        limits: Limits,
        cancellation: &'a CancellationPipe,
    ) -> Self {
        Program { config, limits, cancellation, idle_keepers: Mutex::default() }
    }

    /// Runs the program on `input`, with `timeout` in place of its own time limit. An error with an
    /// operating system's error code comes from starting the command.
    pub fn run(&self, input: &[u8], timeout: Duration) -> io::Result<Execution> {
        let mut keeper = self
            .prepare_keeper()
            .map_err(|error| io::Error::other(format!("cannot prepare a run: {error}")))?;
        let reply = keeper.request_run(input, timeout);
        match &reply {
            // A keeper knows only the peak of all its runs, so one past the limit is not reused.
            Ok(run) if run.peak_memory <= self.limits.memory_bytes() => {
                self.lock_idle_keepers().push(keeper);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => self.cancellation.cancel(),
            Ok(_) | Err(_) => {}
        }
        reply
    }

    /// Ends the idle keepers, so that the next run gets a new one, and with it a new launcher.
    pub fn restart(&self) {
        self.lock_idle_keepers().clear();
    }

    fn lock_idle_keepers(&self) -> MutexGuard<'_, Vec<KeeperHandle>> {
        self.idle_keepers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns an idle or new keeper, with its workspace restored.
    fn prepare_keeper(&self) -> io::Result<KeeperHandle> {
        let idle_keeper = self.lock_idle_keepers().pop();
        let keeper = idle_keeper.map_or_else(|| self.start_keeper(), Ok)?;
        if let Some((workspace, manifest)) = &keeper.workspace {
            workspace.lock().unwrap_or_else(PoisonError::into_inner).restore(manifest)?;
        }
        Ok(keeper)
    }

    fn start_keeper(&self) -> io::Result<KeeperHandle> {
        let ProcessConfig { command, environment, workspace, stack_limit, start_mode } =
            &self.config;
        let workspace =
            workspace.as_ref().map(|(pool, manifest)| (pool.acquire(), manifest.clone()));
        let working_directory = workspace.as_ref().map(|(workspace, manifest)| {
            let workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
            workspace.root.join(&manifest.working_directory).into()
        });

        let mut keeper = Command::new(env::current_exe()?);
        keeper.arg(keeper::FLAG).env_clear().envs(environment.clone());
        keeper.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = keeper.stderr(self.cancellation.clone_reader()?).spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::NotConnected)?);
        let mut keeper = KeeperHandle { process, replies, workspace };
        let memory_limit = self.limits.memory_bytes();
        keeper.send(&KeeperConfig {
            command: command.clone(),
            working_directory,
            memory_limit,
            stack_limit: stack_limit.unwrap_or(memory_limit),
            start_mode: *start_mode,
        });
        Ok(keeper)
    }
}

struct KeeperHandle {
    process: Child,
    replies: BufReader<ChildStdout>,
    workspace: Option<(Arc<Mutex<Workspace>>, Arc<Manifest>)>,
}

impl KeeperHandle {
    /// Ignores a write error: a keeper that has stopped reading has left its reason as a reply.
    fn send(&mut self, message: &impl Serialize) {
        if let Some(requests) = &mut self.process.stdin {
            _ = protocol::write_message(requests, message);
        }
    }

    fn request_run(&mut self, input: &[u8], timeout: Duration) -> io::Result<Execution> {
        self.send(&Request { input: input.into(), timeout });
        let Ok(reply) = protocol::read_message::<Reply>(&mut self.replies) else {
            system::kill_session(self.process.id());
            let status = self.process.wait()?;
            let message = format!("the process that watches it ended early ({status})");
            return Err(io::Error::other(message));
        };
        Ok(reply?)
    }
}

impl Drop for KeeperHandle {
    /// Closes the request pipe, and waits while the keeper kills the remaining processes.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
