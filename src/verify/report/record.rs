//! Formats all that is known of one row as a line of JSON or of CSV.

use std::path::PathBuf;

use serde_core::Serializer;
use serde_json::Value;

use super::{Destination, cause::format_cause, fault, text};
use crate::{
    console::message::escape_text,
    verify::{
        decide::Verified,
        find::Student,
        grade::{Outcome, Row, Settings},
    },
};

/// The fields that suit a spreadsheet. The `report` field holds the rest.
const CSV_COLUMNS: [&str; 17] = [
    "solution", "passed", "verdict", "cause", "tried", "quick", "seconds", "query", "expected",
    "found", "file", "line", "input", "report", "student", "files", "left_out",
];

/// Without it, Excel decodes the file in the machine's legacy code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

type Field = (&'static str, Value);

pub fn format_json(fields: Vec<Field>) -> anyhow::Result<String> {
    // A `Value` would not keep the order of the fields.
    let mut line = Vec::new();
    serde_json::Serializer::new(&mut line).collect_map(fields)?;
    Ok(String::from_utf8(line)? + "\n")
}

pub fn format_csv_header() -> anyhow::Result<String> {
    Ok(BYTE_ORDER_MARK.to_owned() + &join_cells(CSV_COLUMNS.map(String::from))?)
}

pub fn format_csv(fields: &[Field]) -> anyhow::Result<String> {
    join_cells(CSV_COLUMNS.map(|column| match fields.iter().find(|(name, _)| *name == column) {
        Some((_, Value::String(text))) => escape_cell(text),
        Some((_, Value::Array(paths))) => escape_cell(
            &Vec::from_iter(paths.iter().filter_map(Value::as_str).map(escape_text)).join("\n"),
        ),
        Some((_, value)) => value.to_string(),
        None => String::new(),
    }))
}

/// A spreadsheet takes a cell that starts with `=`, `+`, `-` or `@` for a formula, unless an
/// apostrophe comes first. One that splits at semicolons ignores our quotes, so for it a cell also
/// starts after each semicolon, and on each line.
pub(super) fn escape_cell(text: &str) -> String {
    let text = text.lines().map(escape_text).collect::<Vec<_>>().join("\n");
    let escape_formula = |part: &str| {
        let trimmed = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if trimmed.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.into() }
    };
    text.split_inclusive([';', '\n']).map(escape_formula).collect()
}

fn join_cells(cells: [String; CSV_COLUMNS.len()]) -> anyhow::Result<String> {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::NonNumeric).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn list_fields(
    student: &Student,
    row: &Row,
    left_out: &[PathBuf],
    settings: &Settings,
) -> Vec<Field> {
    let tried_count = match &row.outcome {
        Outcome::Verified(Verified::Passed(tried)) => tried.listed + tried.random,
        _ => row.finding().map_or(0, |finding| finding.tried),
    };
    let mut fields = vec![
        ("solution", row.name.as_str().into()),
        ("passed", row.has_passed().into()),
        ("verdict", text::get_verdict_name(&row.outcome).into()),
        ("cause", format_cause(row).into()),
        ("tried", tried_count.into()),
        ("quick", settings.is_quick.into()),
        ("seconds", (row.time.as_millis() as f64 / 1000.0).into()),
        ("warm_runs", row.details.warm_run_count.into()),
    ];

    let to_text = |bytes: &[u8]| Value::from(String::from_utf8_lossy(bytes));
    match &row.outcome {
        Outcome::Verified(Verified::Passed(_)) => {
            fields.push(("stderr", to_text(row.details.stderr.as_deref().unwrap_or_default())));
        }
        Outcome::Verified(Verified::Failed(finding)) => fields.extend([
            ("input", finding.input.as_str().into()),
            ("query", finding.query.as_str().into()),
            ("expected", finding.expected.into()),
            ("found", fault::describe_actual_result(finding, &row.details, settings.limits).into()),
            ("scope", finding.scope.name().into()),
            ("unread", finding.unread.into()),
            ("stderr", to_text(&finding.stderr)),
        ]),
        Outcome::CompileError(failure) | Outcome::NoMain(failure) => {
            let parts = [std::slice::from_ref(&failure.diagnostics), &failure.advice].concat();
            fields.push(("message", parts.join("\n").into()));
        }
        Outcome::CannotRun(reason) => {
            fields.push(("message", text::prefix_with_subject(student, row, reason).into()));
        }
    }

    if let Some(defect) = text::find_defect(row) {
        fields.push(("defect", defect.what.as_str().into()));
        if let Some(location) = &defect.place {
            fields.push(("file", location.file.to_string_lossy().into()));
            fields.push(("line", location.number.into()));
        }
    }
    let to_list = |paths: &[PathBuf]| paths.iter().map(|path| path.to_string_lossy()).collect();
    fields.extend([
        ("report", text::format_report(row, settings, Destination::Record).into()),
        ("student", student.name.as_str().into()),
        ("files", to_list(&row.files)),
        ("left_out", to_list(left_out)),
    ]);
    fields
}
