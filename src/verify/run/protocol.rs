//! The messages between `prejudge` and a keeper: first the [`KeeperConfig`], and then a
//! request and a reply for each run.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::verify::decide::Execution;

#[derive(Serialize, Deserialize)]
pub struct KeeperConfig {
    pub command: Vec<OsString>,
    /// Not a `PathBuf`, which can be serialised only if it is UTF-8.
    pub working_directory: Option<OsString>,
    /// In bytes.
    pub memory_limit: u64,
    /// In bytes.
    pub stack_limit: u64,
    pub start_mode: StartMode,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum StartMode {
    /// The command starts the program, once for each run.
    #[default]
    Cold,
    /// The command starts a launcher, which makes many runs. A run that fails is an error.
    Warm,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub input: Vec<u8>,
    pub timeout: Duration,
}

pub type Reply = Result<Execution, KeeperError>;

/// The serialisable parts of an [`io::Error`] that `prejudge` uses.
#[derive(Serialize, Deserialize)]
pub enum KeeperError {
    Interrupted,
    Os(i32),
    Other(String),
}

impl From<io::Error> for KeeperError {
    fn from(error: io::Error) -> KeeperError {
        match error.raw_os_error() {
            _ if error.kind() == io::ErrorKind::Interrupted => KeeperError::Interrupted,
            Some(code) => KeeperError::Os(code),
            None => KeeperError::Other(error.to_string()),
        }
    }
}

impl From<KeeperError> for io::Error {
    fn from(error: KeeperError) -> io::Error {
        match error {
            KeeperError::Interrupted => io::ErrorKind::Interrupted.into(),
            KeeperError::Os(code) => io::Error::from_raw_os_error(code),
            KeeperError::Other(message) => io::Error::other(message),
        }
    }
}

/// Writes `message` with a length prefix, in a single write so that the reader wakes only once.
pub fn write_message(mut writer: impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_vec(message).map_err(io::Error::other)?;
    writer.write_all(&[&bytes.len().to_le_bytes()[..], &bytes].concat())
}

pub fn read_message<T: DeserializeOwned>(mut reader: impl Read) -> io::Result<T> {
    let mut length_prefix = [0; _];
    reader.read_exact(&mut length_prefix)?;
    let mut bytes = vec![0; usize::from_le_bytes(length_prefix)];
    reader.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
