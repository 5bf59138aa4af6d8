//! Formats each grade as text, JSON or CSV, and prints it as it arrives.

mod cause;
mod excerpt;
mod fault;
mod layout_hints;
mod progress;
mod record;
mod summary;
mod table;
#[cfg(test)]
#[path = "../../../tests/unit/report.rs"]
mod tests;
mod text;

use std::sync::{Mutex, PoisonError};

use anyhow::bail;

pub use self::summary::VerdictCounts;
use self::{progress::Progress, summary::Summary, table::Table};
use super::{
    find::{Class, Student},
    grade::{Event, Grade, Listener, Outcome, Settings},
};
use crate::console::message::{self, escape_text, format_count};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A report, or a row for each of several solutions
    #[default]
    Text,
    /// One object on a line for each solution
    Json,
    /// A row for each solution, for a spreadsheet
    Csv,
}

/// Where the text of a report goes.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    /// It may be coloured, and a long input is saved to a file.
    Terminal,
    /// A field of JSON or CSV, which has the input in another field.
    Record,
}

pub struct Reporter<'a> {
    class: &'a Class,
    settings: &'a Settings,
    format: Format,
    table: Table,
    /// `None` unless the target is a single solution.
    progress: Option<Progress>,
    summary: Mutex<Summary>,
}

impl<'a> Reporter<'a> {
    /// Prints the header, if `format` has one.
    pub fn start(class: &'a Class, settings: &'a Settings, format: Format) -> anyhow::Result<Self> {
        let table = Table::new(class);
        match format {
            Format::Csv => print(&record::format_csv_header()?)?,
            Format::Text if !class.is_single => print(&table.format_header())?,
            Format::Text | Format::Json => {}
        }
        let progress = class.is_single.then(Progress::new);
        let summary = Summary::new(class).into();
        let reporter = Reporter { class, settings, format, table, progress, summary };
        reporter.handle_event(Event::Graded(0));
        Ok(reporter)
    }

    /// Prints the summary of a class. Fails if its directory could be a class or one solution.
    pub fn finish(self, was_interrupted: bool) -> anyhow::Result<VerdictCounts> {
        progress::clear_line();
        let summary = self.summary.into_inner().unwrap_or_else(PoisonError::into_inner);
        let counts = summary.counts;
        match (&self.progress, was_interrupted) {
            (Some(progress), true) => {
                let passed = format_count(progress.passed_count() as u64, "query", "queries");
                message::write_stderr(format_args!("Interrupted: {passed} had passed."));
            }
            (None, true) => {
                let graded = format_count(counts.total() as u64, "solution", "solutions");
                message::write_stderr(format_args!("Interrupted after {graded}."));
            }
            (None, false) if self.format == Format::Text => {
                let notice = if self.settings.is_quick { text::QUICK_TEST_NOTICE } else { "" };
                let remarks = summary.list_remarks(&self.table).concat();
                print(&format!("\n{}{remarks}{notice}", summary.format_counts()))?;
            }
            (None, false) => {
                for remark in summary.list_remarks(&self.table) {
                    message::write_stderr(remark.trim_end());
                }
            }
            (Some(_), false) => {}
        }
        match summary.ambiguity {
            Some(message) => bail!(message),
            None => Ok(VerdictCounts { was_interrupted, ..counts }),
        }
    }
}

impl Listener for Reporter<'_> {
    fn handle_event(&self, event: Event) {
        match (&self.progress, event) {
            (Some(progress), event) => progress.handle_event(event),
            (None, Event::Graded(count)) => {
                progress::show_graded_count(count, self.class.students.len())
            }
            (None, _) => {}
        }
    }

    fn handle_grade(&self, student: &Student, grade: &Grade) -> anyhow::Result<()> {
        self.summary.lock().unwrap_or_else(PoisonError::into_inner).add_grade(student, grade);
        progress::clear_line();
        for row in &grade.rows {
            let list_fields = || record::list_fields(student, row, &grade.left_out, self.settings);
            print(&match (self.format, &row.outcome) {
                (Format::Text, _) if !self.class.is_single => self.table.format_row(row),
                (Format::Text, Outcome::CannotRun(reason)) => {
                    bail!(escape_text(&text::prefix_with_subject(student, row, reason)))
                }
                (Format::Text, _) => text::format_report(row, self.settings, Destination::Terminal),
                (Format::Json, _) => record::format_json(list_fields())?,
                (Format::Csv, _) => record::format_csv(&list_fields())?,
            })?;
        }
        Ok(())
    }
}

/// Ignores a closed pipe, because the exit status is the verdict whether or not the report is read.
fn print(text: &str) -> anyhow::Result<()> {
    match message::write_stdout(text.as_bytes()) {
        Err(error) if message::is_closed_pipe(&error) => Ok(()),
        result => result,
    }
}
