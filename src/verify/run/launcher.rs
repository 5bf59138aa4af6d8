//! The keeper's interface to a launcher, the long-lived process that makes warm runs.
//!
//! The launcher is given the paths of two pipes. It writes a line when it is ready. For each byte
//! that it then reads, it runs the solution on its own standard streams, and writes a line with the
//! exit status and the peak memory, as `wait4` reports them.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write},
    process::{Child, Command},
};

use super::system;

/// Counting processes is slow, so the check for leaked ones is made once in this many runs.
const LEAK_CHECK_INTERVAL: u64 = 256;

pub struct Launcher {
    process: Child,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    run_count: u64,
    /// The number of the keeper's descendants before the first run.
    initial_process_count: usize,
}

impl Launcher {
    pub fn spawn(command: &mut Command) -> io::Result<Launcher> {
        let (request_reader, request_writer) = io::pipe()?;
        let (reply_reader, reply_writer) = io::pipe()?;
        command.env("PREJUDGE_REQUESTS", system::make_inheritable(&request_reader)?);
        command.env("PREJUDGE_REPLIES", system::make_inheritable(&reply_writer)?);
        Ok(Launcher {
            process: command.spawn()?,
            requests: request_writer,
            replies: BufReader::new(reply_reader),
            run_count: 0,
            initial_process_count: 0,
        })
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Starts one run. Fails if earlier runs have leaked processes, which only a restart kills.
    pub fn request_run(&mut self) -> io::Result<()> {
        if self.run_count == 0 {
            self.initial_process_count = system::count_descendants();
        } else if self.run_count % LEAK_CHECK_INTERVAL == 1
            && system::count_descendants() > self.initial_process_count
        {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        self.run_count += 1;
        self.requests.write_all(b"\n")
    }

    /// Waits for the launcher's next line, and returns the peak memory in bytes that it reports.
    /// Fails unless it reports exit status 0.
    pub fn read_reply(&mut self) -> io::Result<u64> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let max_rss = line.strip_prefix("0 ").and_then(|field| field.trim().parse::<u64>().ok());
        Ok(max_rss.ok_or(io::ErrorKind::InvalidData)?.saturating_mul(system::MAX_RSS_UNIT))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        system::kill_process_tree(self.pid());
        _ = self.process.wait();
        system::kill_remaining_processes(self.pid());
    }
}
