//! Detects from a grade that a directory's layout may have been misread, and names the remedy.

use std::{collections::HashSet, path::Path};

use crate::{
    console::message,
    verify::{
        find::{
            File, Origin, Student, Submission,
            file::{is_called_main, is_test},
        },
        grade::{Grade, Outcome, Row},
        paths::{make_relative, parent_directory},
        pattern::regex,
    },
};

/// The error for an inferred project that could equally be a class: nothing marks its program as a
/// project's, and a source that is no test is unused.
pub fn explain_ambiguity(student: &Student, grade: &Grade) -> Option<String> {
    let is_marked = |row: &Row| {
        let name = make_relative(&student.path, row.name.as_ref());
        is_called_main(&name) || name.starts_with("src")
    };
    if student.origin != Origin::InferredProject || grade.rows.iter().any(is_marked) {
        return None;
    }
    let may_be_submission = |path: &&Path| {
        let name = make_relative(&student.path, path);
        let file = File::from_path(path);
        file.is_code() && !file.is_header() && !is_test(&name) && !name.ends_with("__init__.py")
    };
    let unused = grade.left_out.iter().map(AsRef::as_ref).find(may_be_submission)?;
    Some(format!(
        "{} may be one solution or a class, because no program uses {}. Give {} for one solution, \
         or {} for a class",
        message::format_path(&student.path),
        message::format_path(unused),
        format_project_arguments(&student.path),
        format_class_arguments(&student.path),
    ))
}

/// The hint for a student's directory that is past a limit, or whose programs are in several of its
/// files or in several of its subdirectories.
pub fn suggest_section(student: &Student, grade: &Grade) -> Option<String> {
    let names = grade.rows.iter().map(|row| make_relative(&student.path, row.name.as_ref()));
    let entries =
        HashSet::<_>::from_iter(names.filter_map(|name| Some(name.iter().next()?.to_owned())));
    let is_project = entries.iter().any(|entry| entry == "src" || is_called_main(entry.as_ref()));
    let has_both_kinds =
        HashSet::<_>::from_iter(entries.iter().map(|entry| student.path.join(entry).is_dir()))
            .len()
            > 1;
    let may_be_section = matches!(student.submission, Submission::Refused(_))
        || (entries.len() > 1 && !is_project && !has_both_kinds);
    if student.origin != Origin::ClassEntry || !student.path.is_dir() || !may_be_section {
        return None;
    }
    Some(format!(
        "{} was taken for one student's directory. If it holds several, give them as {}\n",
        message::format_path(&student.path),
        format_class_arguments(&student.path),
    ))
}

/// The hint for an entry of a class that may be just a part of one solution.
pub fn suggest_project(student: &Student) -> String {
    format!(
        "{} was graded by itself. If its neighbours are part of the same solution, give {}\n",
        message::format_path(&student.path),
        format_project_arguments(parent_directory(&student.path)),
    )
}

/// Whether `row` fails for lack of a file or a definition.
pub fn lacks_dependency(row: &Row) -> bool {
    let missing = regex!(
        r"(?i)undefined (?:reference|symbol)|No such file|not ?found|cannot find symbol|does not exist|ImportError"
    );
    match &row.outcome {
        Outcome::CompileError(failure) => missing.is_match(&failure.diagnostics),
        _ => row
            .finding()
            .is_some_and(|finding| missing.is_match(&String::from_utf8_lossy(&finding.stderr))),
    }
}

fn format_project_arguments(directory: &Path) -> String {
    format!("--project {}", quote_directory(directory))
}

fn format_class_arguments(directory: &Path) -> String {
    format!("{}/*", quote_directory(directory))
}

fn quote_directory(directory: &Path) -> String {
    let directory =
        if directory.is_empty() { Path::new(".") } else { directory.components().as_path() };
    message::escape_text(&message::format_command(&[directory]))
}
