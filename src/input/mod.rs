//! Converts bytes to lines and lines to queries, for every problem and every command.

mod blocks;
mod decode;
mod detect;
mod diagnose;
mod lines;
mod queries;

pub use blocks::{Block, BlockReader, MAX_LINE};
pub use decode::{DecodedReader, decode_input};
pub use detect::detect_problem;
pub use lines::{Line, Position, Scan, StopReason, Visitor, scan_block};
pub use queries::Queries;
