//! Writes a problem's compiled-in table.

use std::io::{self, BufWriter, Write};

use anstyle::Style;
use serde_core::Serializer;
use serde_json::Value;

use crate::{
    Error, Problem,
    contract::render::{Render, Table},
    format::TextBuffer,
    problem::with_query,
};

/// The output format of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TableFormat {
    /// Aligned text, within 80 columns
    #[default]
    Text,
    /// A header and one line for each row
    Csv,
    /// An array with one object for each row
    Json,
}

/// Returns whether `problem` is answered from a table.
pub fn has_table(problem: Problem) -> bool {
    with_query!(problem, Q => Q::TABLE.is_some())
}

/// Writes the table that `problem` is answered from to `output`, in `format`.
///
/// # Errors
///
/// Returns [`Error::Unsupported`] if `problem` has no table, and [`Error::Write`] if `output`
/// fails.
pub fn table(problem: Problem, output: impl Write, format: TableFormat) -> Result<(), Error> {
    let unsupported = Error::Unsupported { problem: problem.name(), what: "table" };
    let build_table = with_query!(problem, Q => Q::TABLE).ok_or(unsupported)?;
    let table = build_table();
    let mut output = BufWriter::with_capacity(64 << 10, output);
    let result = match format {
        TableFormat::Text => write_text(table, &mut output),
        TableFormat::Csv => format_csv(table).and_then(|csv| output.write_all(&csv)),
        TableFormat::Json => write_json(&table, &mut output),
    };
    result.and_then(|()| output.flush()).map_err(Error::Write)
}

fn format_cell(cell: Value) -> String {
    match cell {
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(format_cell).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    }
}

fn write_text(table: Table, output: &mut impl Write) -> io::Result<()> {
    let mut buffer = TextBuffer::default();
    buffer.push_table(table.columns, |buffer| {
        for mut row in table.rows {
            let last_cell = row.pop().unwrap_or_default();
            for cell in row {
                buffer.push(format_cell(cell)).end_cell();
            }
            buffer.push(format_cell(last_cell)).end_row(Style::new());
        }
    });
    output.write_all(buffer.as_bytes())
}

/// Formats `table` in memory, because the CSV writer's errors hide the `BrokenPipe` error kind.
fn format_csv(table: Table) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns)?;
    for row in table.rows {
        writer.write_record(row.into_iter().map(format_cell))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Writes `table` with one row per line, so that `grep` can select rows.
fn write_json(table: &Table, output: &mut impl Write) -> io::Result<()> {
    for (row_index, row) in table.rows.iter().enumerate() {
        output.write_all(if row_index == 0 { b"[\n" } else { b",\n" })?;
        serde_json::Serializer::new(&mut *output).collect_map(table.columns.iter().zip(row))?;
    }
    output.write_all(b"\n]\n")
}
