//! Passes each block of an input through a worker and then to a sink, on one thread or several.
//!
//! The filter, `validate` and `check` differ only in their workers and sinks.

use std::{
    io::Read,
    mem,
    num::NonZero,
    sync::{
        Mutex,
        mpsc::{Receiver, sync_channel},
    },
};

use crate::{
    Error,
    input::{Block, BlockReader, Scan},
    threads,
};

/// Processes blocks. Each thread has its own worker.
pub trait Worker: Default {
    /// Scans `block`, and returns the result with the answers to the lines that the scan passed.
    fn process_block<'a>(&mut self, block: &'a [u8]) -> (Scan<'a>, &[u8]);
}

/// Consumes processed blocks one at a time, in input order.
pub trait Sink {
    type Error: From<Error>;

    /// Consumes `block` with its worker's `scan` and `answers`, and returns whether to continue.
    fn consume_block(
        &mut self,
        block: &[u8],
        scan: Scan,
        answers: &[u8],
    ) -> Result<bool, Self::Error>;
}

/// A scheduling strategy: [`Serial`] or [`Parallel`]. It is a trait because only `Parallel`
/// requires `R` and `S` to be `Send`.
pub trait Schedule<R, S: Sink> {
    fn run<W: Worker>(self, blocks: BlockReader<R>, sink: &mut S) -> Result<(), S::Error>;
}

/// Processes blocks on the calling thread, without reading ahead.
pub struct Serial;

/// Processes blocks on up to the given number of threads.
pub struct Parallel(pub NonZero<usize>);

impl<R: Read, S: Sink> Schedule<R, S> for Serial {
    fn run<W: Worker>(self, mut blocks: BlockReader<R>, sink: &mut S) -> Result<(), S::Error> {
        let (mut block, mut worker) = (Block::default(), W::default());
        while blocks.read_block(&mut block)? {
            let (scan, answers) = worker.process_block(&block);
            let should_continue = sink.consume_block(&block, scan, answers)?;
            if !should_continue {
                break;
            }
        }
        Ok(())
    }
}

/// The shared input, and the tail of the queue of threads that wait for the sink.
///
/// A token grants access to the sink. The thread that holds one block passes the token to the
/// thread that holds the next, over a channel created when the earlier block was read.
struct SharedInput<R> {
    blocks: BlockReader<R>,
    /// Receives the token once the sink has consumed every block read so far.
    next_token_receiver: Receiver<()>,
}

impl<R: Read + Send, S: Sink<Error: Send> + Send> Schedule<R, S> for Parallel {
    fn run<W: Worker>(self, blocks: BlockReader<R>, sink: &mut S) -> Result<(), S::Error> {
        let (first_token_sender, next_token_receiver) = sync_channel(1);
        // The send cannot fail, because the receiver is still in scope.
        _ = first_token_sender.send(());
        let (input, sink) =
            (Mutex::new(SharedInput { blocks, next_token_receiver }), Mutex::new(sink));
        threads::run_in_parallel(self.0, || run_worker::<W, S>(&input, &sink)).into_iter().collect()
    }
}

/// Reads and processes blocks until the input ends. Only the thread that holds the token returns an
/// error, so at most one does. It then drops the token, which stops the other threads.
fn run_worker<W: Worker, S: Sink>(
    input: &Mutex<SharedInput<impl Read>>,
    sink: &Mutex<&mut S>,
) -> Result<(), S::Error> {
    let (mut block, mut worker) = (Block::default(), W::default());
    loop {
        let (token_sender, next_token_receiver) = sync_channel(1);
        let Ok(mut input) = input.lock() else { return Ok(()) };
        let read_result = input.blocks.read_block(&mut block);
        let token_receiver = mem::replace(&mut input.next_token_receiver, next_token_receiver);
        drop(input);

        let processed = match read_result {
            Ok(true) => Ok(Some(worker.process_block(&block))),
            Ok(false) => Ok(None),
            Err(error) => Err(error),
        };
        if token_receiver.recv().is_err() {
            return Ok(());
        }
        let Some((scan, answers)) = processed? else { return Ok(()) };
        let Ok(mut sink) = sink.lock() else { return Ok(()) };
        let should_continue = sink.consume_block(&block, scan, answers)?;
        drop(sink);
        if !should_continue || token_sender.send(()).is_err() {
            return Ok(());
        }
    }
}
