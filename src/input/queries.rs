//! Reads an input as typed queries.

use std::{collections::VecDeque, io::Read, mem};

use super::{
    blocks::{Block, BlockReader},
    decode::{DecodedReader, decode_input},
    lines::{self, Position},
};
use crate::{Error, Query};

/// An iterator over the queries of an input, parsed as [`filter`](fn@crate::filter) parses them. It
/// ends after the first error, which is an [`Error::Syntax`] or an [`Error::Read`].
///
/// ```
/// use prejudge::{Queries, pentomino::Pairing};
///
/// let input = "P+U, V+Z\n\nwf ii";
/// let queries: Vec<Pairing> = Queries::new(input.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(queries, ["PU VZ".parse()?, "WF II".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Queries<Q, R> {
    blocks: BlockReader<DecodedReader<R>>,
    block: Block,
    position: Position,
    buffered: VecDeque<Q>,
    /// The result of the last read: `Ok(true)` if more input may follow the buffered queries.
    read_result: Result<bool, Error>,
}

impl<Q: Query, R: Read> Queries<Q, R> {
    /// Creates an iterator over `input`. Nothing is read until the first query is requested.
    pub fn new(input: R) -> Self {
        Queries::resume(BlockReader::new(decode_input(input)), Position::default())
    }

    pub(crate) fn resume(blocks: BlockReader<DecodedReader<R>>, position: Position) -> Self {
        Queries {
            blocks,
            block: Block::default(),
            position,
            buffered: VecDeque::new(),
            read_result: Ok(true),
        }
    }

    /// Returns whether the next query is already buffered. If it is not, `next` may block on the
    /// input, so flush any pending output first.
    pub fn is_ready(&self) -> bool {
        !self.buffered.is_empty()
    }

    /// Buffers the queries of the next block, and returns whether more input may follow.
    fn read_block(&mut self) -> Result<bool, Error> {
        if !self.blocks.read_block(&mut self.block)? {
            return Ok(false);
        }
        let scan = lines::scan_block(&self.block, &mut self.buffered);
        self.position.advance(scan)
    }
}

impl<Q: Query, R: Read> Iterator for Queries<Q, R> {
    type Item = Result<Q, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_ready() && matches!(self.read_result, Ok(true)) {
            self.read_result = self.read_block();
        }
        if let Some(query) = self.buffered.pop_front() {
            return Some(Ok(query));
        }
        // An error is yielded once, and then the iterator ends.
        match mem::replace(&mut self.read_result, Ok(false)) {
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        }
    }
}
