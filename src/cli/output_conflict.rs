//! Detects an input file that is also standard output.

use std::{
    fs::{self, Metadata},
    io,
    path::Path,
};

use anyhow::bail;
use same_file::Handle;

use crate::console::message::{self, STDIN_NAME};

/// Returns an error if any of `inputs` is the same file as standard output. `-` is standard input.
pub fn ensure_not_stdout<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> anyhow::Result<()> {
    let Ok(output) = Handle::stdout() else { return Ok(()) };
    let Some(output_size) = get_regular_file_size(output.as_file().metadata()) else {
        return Ok(());
    };
    for path in inputs {
        let is_stdin = path == Path::new("-");
        // Only a file that could be the output is opened. Opening a pipe twice could lose its
        // input.
        if !is_stdin && get_regular_file_size(fs::metadata(path)) != Some(output_size) {
            continue;
        }
        let input = if is_stdin { Handle::stdin() } else { Handle::from_path(path) };
        if input.is_ok_and(|input| input == output) {
            let name = if is_stdin { STDIN_NAME.into() } else { message::format_path(path) };
            bail!("{name}: it is the output too; write to another file");
        }
    }
    Ok(())
}

fn get_regular_file_size(metadata: io::Result<Metadata>) -> Option<u64> {
    metadata.ok().filter(Metadata::is_file).map(|metadata| metadata.len())
}
