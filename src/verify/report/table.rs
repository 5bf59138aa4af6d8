//! Formats a class as a text table.

use std::path::{MAIN_SEPARATOR, Path};

use textwrap::core::display_width;

use super::{cause::format_cause, excerpt::truncate_line, text};
use crate::{
    console::message::escape_text,
    verify::{
        find::{Class, File, Language, Student},
        grade::Row,
    },
};

const COLUMNS: [&str; 4] = ["solution", "verdict", "time", "cause"];

pub struct Table {
    /// The directories that every row's path starts with.
    common_prefix: String,
    name_width: usize,
}

impl Table {
    pub fn new(class: &Class) -> Self {
        let paths = class.students.iter().flat_map(list_possible_rows);
        let names = Vec::from_iter(paths.map(|path| path.display().to_string()));
        let mut table = Table { common_prefix: find_common_prefix(&names).into(), name_width: 0 };
        let widths = names.iter().map(|name| display_width(&table.shorten_path(name)));
        table.name_width = widths.fold(COLUMNS[0].len(), usize::max);
        table
    }

    pub fn format_header(&self) -> String {
        self.format_line(COLUMNS)
    }

    pub fn format_row(&self, row: &Row) -> String {
        let time = format!("{:.1} s", row.time.as_secs_f64());
        let cause = truncate_line(&format_cause(row));
        self.format_line([
            &self.shorten_path(&row.name),
            text::get_verdict_name(&row.outcome),
            &time,
            &cause,
        ])
    }

    /// Removes the common prefix from `path`, and escapes the rest.
    pub fn shorten_path(&self, path: &str) -> String {
        escape_text(path.trim_prefix(&self.common_prefix))
    }

    fn format_line(&self, [name, verdict, time, cause]: [&str; 4]) -> String {
        let padding = " ".repeat(self.name_width.saturating_sub(display_width(name)));
        format!("{name}{padding}  {verdict:17}  {time:>7}  {cause}").trim_end().to_owned() + "\n"
    }
}

/// The paths that may name a row of `student`. The header is printed before the rows are known.
fn list_possible_rows(student: &Student) -> Vec<&Path> {
    let files = student.files().iter();
    let has_main = student.files().iter().any(|file| file.has_main);
    let may_get_row = |file: &&File| match file.language() {
        Some(language) => file.has_main || !has_main || language == Language::Python,
        None if student.path.is_dir() => has_main && file.explain_unsupported().is_some(),
        None => !has_main || file.explain_unsupported().is_some(),
    };
    let paths = Vec::from_iter(files.filter(may_get_row).map(|file| file.path.as_path()));
    if paths.is_empty() { vec![&student.path] } else { paths }
}

/// The directories that all `paths` start with, including the final separator.
fn find_common_prefix(paths: &[String]) -> &str {
    let first = paths.first().map_or("", |path| path.trim_end_matches(MAIN_SEPARATOR));
    let mut prefixes = first.rmatch_indices(MAIN_SEPARATOR).map(|(end, _)| &first[..=end]);
    let is_common =
        |prefix: &&str| paths.iter().all(|path| path.starts_with(prefix) && path != prefix);
    prefixes.find(is_common).unwrap_or_default()
}
