//! Grades one submission: each entry point gets a row, except for templates and tests.

use std::{collections::HashSet, path::PathBuf};

use super::{
    grader::Grader,
    row::{Grade, Outcome, Row},
};
use crate::verify::{
    compile::ProjectBuilder,
    decide::Fault,
    find::{
        File, FileTree, Language, Student, Submission,
        file::{is_called_main, is_test, read_source},
    },
};

pub fn grade_submission(grader: &Grader, student: &Student) -> Grade {
    let from_row = |row| Grade { rows: vec![row], left_out: Vec::new() };
    let result = match &student.submission {
        Submission::Command(arguments) => Ok(from_row(grader.grade_command(arguments))),
        Submission::Refused(reason) => Err(anyhow::anyhow!("{reason}")),
        Submission::NamedFile(file) => {
            let opened = grader.context.open_named_file(file);
            opened.map(|(builder, file)| from_row(grader.grade_program(&builder, &file)))
        }
        Submission::Tree { tree, named_file } => {
            grader.context.open_tree(tree).map(|builder| match named_file {
                Some(file) => from_row(grader.grade_program(&builder, file)),
                None => grade_tree(grader, &builder, student, tree),
            })
        }
    };
    result.unwrap_or_else(|error| from_row(Row::cannot_run(&student.path, format!("{error:#}"))))
}

fn grade_tree(
    grader: &Grader,
    builder: &ProjectBuilder,
    student: &Student,
    tree: &FileTree,
) -> Grade {
    let entry_points = select_entry_points(builder, &tree.files);
    let until_cancelled = entry_points.iter().take_while(|_| !grader.cancellation.is_cancelled());
    let mut rows = Vec::from_iter(until_cancelled.map(|file| grader.grade_program(builder, file)));

    let auxiliary =
        entry_points.iter().zip(&rows).filter(|(file, row)| is_auxiliary(file, row, &rows));
    let auxiliary = HashSet::<&PathBuf>::from_iter(auxiliary.map(|(file, _)| &file.path));
    if auxiliary.len() < rows.len() {
        rows.retain(|row| !auxiliary.contains(&row.files[0]));
    }
    rows.extend(explain_unbuilt(student, tree, &rows));

    let used = HashSet::<&PathBuf>::from_iter(rows.iter().flat_map(|row| &row.files));
    let code = tree.files.iter().filter(|file| file.is_code()).map(|file| &file.path);
    let paths = code.chain(&tree.excluded).chain(builder.oversized_paths());
    let mut left_out = Vec::from_iter(paths.filter(|path| !used.contains(path)).cloned());
    left_out.sort_unstable();
    left_out.dedup();
    Grade { rows, left_out }
}

/// Without any entry point, one compiled source is built, so that its toolchain says what is wrong.
fn select_entry_points<'a>(builder: &ProjectBuilder, files: &'a [File]) -> Vec<&'a File> {
    let entry_points = Vec::from_iter(files.iter().filter(|file| builder.is_entry_point(file)));
    if !entry_points.is_empty() {
        return entry_points;
    }
    let is_compiled =
        |file: &&File| file.language().is_some_and(|language| language != Language::Python);
    let compiled = files.iter().filter(is_compiled);
    Vec::from_iter(compiled.min_by_key(|file| is_test(&file.name)))
}

/// Whether the entry point `file`, whose result is `row`, needs no row beside a student's others.
fn is_auxiliary(file: &File, row: &Row, rows: &[Row]) -> bool {
    let uses = |user: &Row, used: &Row| user.files[1..].contains(&used.files[0]);
    let is_template = row.finding().is_some_and(|finding| {
        matches!(finding.fault, Fault::Mistake(_)) && finding.unread && !finding.may_use_a_file
    });
    let is_test = is_test(&file.name)
        && (reads_nothing(file, row) || rows.iter().any(|other| uses(row, other)));
    // A `main` under an `#ifdef` makes no entry point, but a misspelt or non-static one does.
    let is_meant_to_start = is_called_main(&file.name) || file.language() == Some(Language::Java);
    let is_helper = matches!(row.outcome, Outcome::NoMain(_))
        && (!is_meant_to_start || rows.iter().any(|other| uses(other, row)));
    is_template || is_test || is_helper
}

/// A program that fails before it can read is judged by its source.
fn reads_nothing(file: &File, row: &Row) -> bool {
    let has_read = row.has_passed() || row.finding().is_some_and(|finding| !finding.unread);
    !has_read
        && file.language().is_some_and(|language| !language.reads_input(&read_source(&file.path)))
}

/// The `Cannot run` row of a submission without `rows`. An archive or another language's source
/// gets one unless a program passes, because what failed may be only a starter file.
fn explain_unbuilt(student: &Student, tree: &FileTree, rows: &[Row]) -> Option<Row> {
    let unsupported =
        tree.files.iter().find_map(|file| Some((&file.path, file.explain_unsupported()?)));
    let (path, reason) = match unsupported {
        Some(unsupported) if !rows.iter().any(Row::has_passed) => unsupported,
        _ if !rows.is_empty() => return None,
        _ => explain_missing_entry_point(student, tree),
    };
    let name = if rows.is_empty() && student.path.is_dir() { &student.path } else { path };
    Some(Row { files: vec![path.clone()], ..Row::cannot_run(name, reason) })
}

/// Returns the path that the reason is about, and the reason.
fn explain_missing_entry_point<'a>(
    student: &'a Student,
    tree: &'a FileTree,
) -> (&'a PathBuf, String) {
    if let Some(link) = tree.excluded.iter().find(|path| path.is_symlink()) {
        let name = link.file_name().unwrap_or_default().display();
        (link, format!("{name} is a symbolic link that is broken or leaves the submission"))
    } else if let Some(module) = tree.files.iter().find(|file| file.language().is_some()) {
        (&module.path, "it has no entry point: no module is called main or reads input".into())
    } else if let Some(file) = tree.files.first() {
        (
            &file.path,
            format!("nothing to build: it holds {}. Ask for the source", file.name.display()),
        )
    } else {
        (&student.path, "nothing to build: it holds no file. Ask for the source".into())
    }
}
