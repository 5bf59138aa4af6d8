//! The lines that follow the rows of a class.

use std::path::PathBuf;

use super::{layout_hints, table::Table};
use crate::{
    console::message::format_count,
    verify::{
        decide::Verified,
        find::{Class, Origin, Student},
        grade::{Grade, Outcome},
    },
};

/// How many rows have each kind of verdict.
#[derive(Clone, Copy, Default)]
pub struct VerdictCounts {
    pub passed: usize,
    pub failed: usize,
    pub not_run: usize,
    pub was_interrupted: bool,
}

impl VerdictCounts {
    pub fn total(&self) -> usize {
        self.passed + self.failed + self.not_run
    }
}

#[derive(Default)]
pub struct Summary {
    pub counts: VerdictCounts,
    /// The error message, if the directory could be a class or one solution.
    pub ambiguity: Option<String>,
    student_count: usize,
    left_out: Vec<PathBuf>,
    section_hints: Vec<String>,
    /// How many students have a row that is not `Cannot run`.
    built_student_count: usize,
    /// The hint about `--project` for the first entry of the class that fails in each way.
    incomplete_file_hint: Option<String>,
    incomplete_directory_hint: Option<String>,
    unbuilt_entry_hint: Option<String>,
}

impl Summary {
    pub fn new(class: &Class) -> Summary {
        Summary { left_out: class.readme_paths.clone(), ..Summary::default() }
    }

    pub fn add_grade(&mut self, student: &Student, grade: &Grade) {
        self.student_count += 1;
        for row in &grade.rows {
            match row.outcome {
                Outcome::Verified(Verified::Passed(_)) => self.counts.passed += 1,
                Outcome::CannotRun(_) => self.counts.not_run += 1,
                Outcome::Verified(Verified::Failed(_))
                | Outcome::CompileError(_)
                | Outcome::NoMain(_) => self.counts.failed += 1,
            }
        }
        self.left_out.extend_from_slice(&grade.left_out);
        self.ambiguity =
            self.ambiguity.take().or_else(|| layout_hints::explain_ambiguity(student, grade));
        self.section_hints.extend(layout_hints::suggest_section(student, grade));

        let is_built = grade.rows.iter().any(|row| !matches!(row.outcome, Outcome::CannotRun(_)));
        self.built_student_count += usize::from(is_built);
        let hint = match grade.rows.iter().any(layout_hints::lacks_dependency) {
            _ if student.origin != Origin::ClassEntry => return,
            true if student.path.is_dir() => &mut self.incomplete_directory_hint,
            true => &mut self.incomplete_file_hint,
            false if !is_built && !student.files().is_empty() => &mut self.unbuilt_entry_hint,
            false => return,
        };
        hint.get_or_insert_with(|| layout_hints::suggest_project(student));
    }

    pub fn format_counts(&self) -> String {
        let (passed_count, row_count) = (self.counts.passed, self.counts.total());
        if self.student_count == row_count {
            return format!("{passed_count} of {row_count} passed.\n");
        }
        let students = format_count(self.student_count as u64, "student", "students");
        format!("{passed_count} of {row_count} passed, from {students}.\n")
    }

    /// Each remark is one line, with its newline.
    pub fn list_remarks(&self, table: &Table) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.left_out.is_empty() {
            let paths =
                self.left_out.iter().map(|path| table.shorten_path(&path.to_string_lossy()));
            remarks.push(format!("Left out: {}.\n", Vec::from_iter(paths).join(", ")));
        }
        remarks.extend_from_slice(&self.section_hints);
        let project_hints = [
            self.incomplete_file_hint.as_ref(),
            // A directory that passes, or a second program, shows that this is a class.
            self.incomplete_directory_hint.as_ref().filter(|_| self.counts.passed == 0),
            self.unbuilt_entry_hint.as_ref().filter(|_| self.built_student_count == 1),
        ];
        remarks.extend(project_hints.into_iter().flatten().next().cloned());
        remarks
    }
}
