//! The interface that a problem implements to render its proofs and its table.

use std::io::{self, Write};

use serde_core::ser::SerializeMap;
use serde_json::Value;

use super::Contract;
use crate::format::TextBuffer;

/// A function that writes the proofs of `queries` to `out` as one SVG image.
pub type SvgWriter<Q> = fn(queries: &[Q], detail: Detail, out: &mut dyn Write) -> io::Result<()>;

/// How many parts to show of a proof in which any one part is sufficient.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    All,
    First {
        /// How the reader can request all parts, such as an option's name.
        how_to_see_all: Option<&'static str>,
    },
}

/// Renders a problem's proofs and table. By default, a proof shows only the query and its answer,
/// and the table lists every query.
pub trait Render: Contract {
    const SVG: Option<SvgWriter<Self>> = None;
    const TABLE: Option<fn() -> Table> =
        if Self::SAMPLING.is_none() { Some(tabulate_all_queries::<Self>) } else { None };

    /// Writes the human-readable proof. The caller has already written a heading with the query and
    /// its answer.
    fn text(&self, _detail: Detail, _buffer: &mut TextBuffer) {}

    /// Adds the JSON fields that follow `query` and `answer`.
    fn json<M: SerializeMap>(&self, _detail: Detail, _object: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

fn tabulate_all_queries<Q: Contract>() -> Table {
    let to_row = |query: &Q| vec![query.to_string().into(), query.answer().to_string().into()];
    Table { columns: &["query", "answer"], rows: Q::all().iter().map(to_row).collect() }
}

pub struct Table {
    pub columns: &'static [&'static str],
    /// The table's rows. Each cell is a string, a number or an array of strings.
    pub rows: Vec<Vec<Value>>,
}
