//! Output primitives for proofs and tables: a text buffer, and streaming JSON values.

mod json;
mod text_buffer;

pub use json::{AsciiString, JsonArray, JsonObject};
pub use text_buffer::{LINE_WIDTH, TextBuffer, split_at_width};
