//! Renders proofs and tables as text, JSON, CSV and SVG. Requires the `render` feature.

mod explain;
mod table;

pub use explain::{ProofFormat, ProofOptions, explain};
pub use table::{TableFormat, has_table, table};
