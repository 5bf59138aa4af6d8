//! A run's standard streams. As on a judge, all three are regular files.

use std::{
    fs::{File, FileTimes},
    io::{self, Read, Seek, SeekFrom, Write},
    process::Command,
    time::SystemTime,
};

use crate::verify::decide::Limits;

/// How many bytes are kept of the start of standard error, and of its end. It is large, because a
/// compiler's diagnostics for a template can be long.
const STDERR_EXCERPT_BYTES: u64 = 32 << 10;
/// Judges ignore standard error, so exceeding this size only truncates it, and is not a fault.
const MAX_STDERR_BYTES: u64 = 16 << 20;

pub struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
}

impl Streams {
    pub fn new() -> io::Result<Streams> {
        Ok(Streams {
            stdin: create_anonymous_file()?,
            stdout: create_anonymous_file()?,
            stderr: create_anonymous_file()?,
        })
    }

    /// Redirects the streams of `command` to these files. Its process shares their file offsets.
    pub fn attach_to(&self, command: &mut Command) -> io::Result<()> {
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?);
        command.stderr(self.stderr.try_clone()?);
        Ok(())
    }

    /// Writes `input` to standard input, and empties the other two streams.
    pub fn reset(&self, input: &[u8]) -> io::Result<()> {
        overwrite_file(&self.stdin, input)?;
        self.stdin.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        overwrite_file(&self.stdout, b"")?;
        overwrite_file(&self.stderr, b"")
    }

    /// Checks the access time too, because the file offset does not move if a program maps its
    /// input or opens `/dev/stdin`.
    pub fn is_stdin_unread(&self) -> io::Result<bool> {
        Ok((&self.stdin).stream_position()? == 0
            && self.stdin.metadata()?.accessed()? == SystemTime::UNIX_EPOCH)
    }

    pub fn stdout_length(&self) -> u64 {
        read_length(&self.stdout)
    }

    /// Reads up to one byte more than [`Limits::OUTPUT_BYTES`], so that an excess can be detected.
    pub fn read_stdout(&self) -> io::Result<Vec<u8>> {
        read_range(&self.stdout, 0, Limits::OUTPUT_BYTES + 1)
    }

    pub fn truncate_long_stderr(&self) {
        if read_length(&self.stderr) > MAX_STDERR_BYTES {
            // Errors are ignored, because they only leave the file untruncated.
            _ = (&self.stderr).seek(SeekFrom::Start(STDERR_EXCERPT_BYTES));
            _ = self.stderr.set_len(STDERR_EXCERPT_BYTES);
        }
    }

    /// Reads all of standard error or, if it is long, its head and tail with `...` between them.
    pub fn read_stderr(&self) -> io::Result<Vec<u8>> {
        let length = read_length(&self.stderr);
        if length == 0 {
            return Ok(Vec::new());
        }
        if length <= 2 * STDERR_EXCERPT_BYTES {
            return read_range(&self.stderr, 0, length);
        }
        let head = read_range(&self.stderr, 0, STDERR_EXCERPT_BYTES)?;
        let tail = read_range(&self.stderr, length - STDERR_EXCERPT_BYTES, STDERR_EXCERPT_BYTES)?;
        Ok([head, tail].join(&b"\n...\n"[..]))
    }
}

/// Creates the file in memory where that is possible, so that no run waits for a disk.
fn create_anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) =
        nix::sys::memfd::memfd_create("stream", nix::sys::memfd::MFdFlags::MFD_CLOEXEC)
    {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

fn read_length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn overwrite_file(mut file: &File, content: &[u8]) -> io::Result<()> {
    if !content.is_empty() {
        file.rewind()?;
        file.write_all(content)?;
    }
    file.set_len(content.len() as u64)?;
    file.rewind()
}

fn read_range(mut file: &File, offset: u64, max_length: u64) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(max_length).read_to_end(&mut content)?;
    Ok(content)
}
