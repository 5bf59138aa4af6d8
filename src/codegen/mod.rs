//! Code generation shared by the problems' table generators. Only `build.rs` compiles this module.

mod format;
mod index;
mod mirror;

pub use format::{number, source_file};
pub use index::index;
pub use mirror::publish;
