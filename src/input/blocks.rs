//! Splits input into blocks of complete lines, in bounded memory.

use std::{
    io::{self, Read},
    mem,
    ops::Deref,
};

use crate::Error;

/// The maximum length of an input line, in bytes and without its line end: 1 MiB.
pub const MAX_LINE: usize = 1 << 20;

/// The size of the first read, which is small so that a short input touches little memory. The size
/// doubles after each read that is more than half full.
const INITIAL_READ_SIZE: usize = 4 << 10;
/// The maximum size of a read. A block of this size and its answers fit in one core's cache.
pub const MAX_READ_SIZE: usize = 256 << 10;

/// The alignment of reads. Some AMD processors copy four times slower to an address just past a
/// page boundary, which is where a large allocation starts. A cache-line boundary avoids that.
const CACHE_LINE_SIZE: usize = 64;

/// A buffer of complete lines. The last line lacks a line feed only if it ends the input or exceeds
/// [`MAX_LINE`].
#[derive(Default)]
pub struct Block {
    /// The storage never shrinks, because growing it again would zero it again.
    buffer: Vec<u8>,
    /// The offset in `buffer` of the first line. The preceding bytes are alignment padding.
    start: usize,
    /// The offset in `buffer` where the lines end and the next read starts:
    /// `start <= end <= buffer.len()`.
    end: usize,
}

impl Deref for Block {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }
}

impl Block {
    /// Replaces the contents with `partial_line`, padded so that the next read is aligned.
    fn reset_to(&mut self, partial_line: &[u8], read_size: usize) {
        self.end = 0;
        let spare = self.spare_capacity(CACHE_LINE_SIZE + partial_line.len() + read_size);
        let unpadded_end = spare.as_ptr().addr() + partial_line.len();
        let start = unpadded_end.next_multiple_of(CACHE_LINE_SIZE) - unpadded_end;
        spare[start..][..partial_line.len()].copy_from_slice(partial_line);
        (self.start, self.end) = (start, start + partial_line.len());
    }

    /// Returns the `len` bytes after `self.end`, and grows the buffer if necessary.
    fn spare_capacity(&mut self, len: usize) -> &mut [u8] {
        self.buffer.resize(self.buffer.len().max(self.end + len), 0);
        &mut self.buffer[self.end..][..len]
    }
}

pub struct BlockReader<R> {
    /// The source, or `None` once reading has ended.
    input: Option<R>,
    read_size: usize,
    /// The incomplete line at the end of the previous read.
    partial_line: Vec<u8>,
    unread_block: Option<Block>,
}

impl<R: Read> BlockReader<R> {
    pub fn new(input: R) -> Self {
        BlockReader {
            input: Some(input),
            read_size: INITIAL_READ_SIZE,
            partial_line: Vec::new(),
            unread_block: None,
        }
    }

    /// Reads the next lines into `block`, and returns `false` at the end of the input. It returns
    /// as soon as it has one complete line, because the writer may be waiting for that line's
    /// answer.
    pub fn read_block(&mut self, block: &mut Block) -> Result<bool, Error> {
        if let Some(unread_block) = self.unread_block.take() {
            *block = unread_block;
            return Ok(true);
        }
        block.reset_to(&self.partial_line, self.read_size);
        self.partial_line.clear();

        while let Some(input) = &mut self.input {
            let spare = block.spare_capacity(self.read_size);
            let new_bytes = match input.read(spare) {
                Ok(len) => &spare[..len],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::Read(error)),
            };
            if new_bytes.len() > self.read_size / 2 {
                self.read_size = MAX_READ_SIZE.min(self.read_size * 2);
            }
            if let Some(last_newline) = new_bytes.iter().rposition(|&byte| byte == b'\n') {
                self.partial_line.extend_from_slice(&new_bytes[last_newline + 1..]);
                block.end += last_newline + 1;
                break;
            }
            let read_length = new_bytes.len();
            block.end += read_length;
            if read_length == 0 || block.len() > MAX_LINE + b"\r".len() {
                self.input = None;
            }
        }
        Ok(!block.is_empty())
    }

    /// Pushes `block` back, so that the next call of `read_block` returns it again.
    pub fn push_back(&mut self, block: &mut Block) {
        self.unread_block = Some(mem::take(block));
    }
}
