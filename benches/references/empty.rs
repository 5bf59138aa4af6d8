//! An empty program, which measures the startup time of a Rust executable.

fn main() {}
