//! Decodes input to UTF-8.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::blocks::MAX_READ_SIZE;

pub type DecodedReader<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Wraps `input` in a reader that yields UTF-8 without a byte-order mark. Input that has no
/// byte-order mark passes through unchanged.
pub fn decode_input<R: Read>(input: R) -> DecodedReader<R> {
    // Only UTF-16 input uses this buffer, and large reads make it twice as fast. An allocation of
    // this size is mapped lazily, so other input touches none of its pages.
    let buffer = vec![0; MAX_READ_SIZE];
    let mut builder = DecodeReaderBytesBuilder::new();
    let reader = builder.utf8_passthru(true).strip_bom(true).build_with_buffer(input, buffer);
    reader.expect("the buffer is large enough for one character")
}
