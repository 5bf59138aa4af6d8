//! Divides the given paths into submissions. Every entry of a class belongs to one.

mod export;
pub mod file;
mod language;
mod lexer;
mod student;
#[cfg(test)]
#[path = "../../../tests/unit/find.rs"]
mod tests;
pub mod tree;

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use self::file::{is_called_main, is_test, read_source};
pub use self::{
    file::File,
    language::Language,
    student::{Origin, Student, Submission},
    tree::FileTree,
};
use super::paths::{make_absolute, parent_directory};
use crate::console::message;

/// What the command line asks to verify.
pub enum Target {
    Paths(Vec<PathBuf>),
    /// A directory that is one solution.
    Project(PathBuf),
    /// A program and its arguments. Never empty.
    Command(Vec<OsString>),
}

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// The class's own README files, which are listed as left out.
    pub readme_paths: Vec<PathBuf>,
    /// The target is one file or one command, which gets a report instead of a table.
    pub is_single: bool,
}

pub fn find_class(target: Target) -> anyhow::Result<Class> {
    let advice = format!(
        "verify builds {}. For anything else, give the command that runs it: -- COMMAND",
        Language::LIST
    );
    let mut class = Class::default();
    match target {
        Target::Command(arguments) => {
            let (name, origin) = (message::format_command(&arguments), Origin::Explicit);
            let submission = Submission::Command(arguments);
            class.students.push(Student { name, path: PathBuf::new(), submission, origin });
            class.is_single = true;
        }
        Target::Project(directory) => {
            ensure!(
                directory.is_dir(),
                "{}: --project takes a directory",
                message::format_path(&directory)
            );
            match list_single_owner_export(&directory) {
                Some(entries) => class.students.push(Student::from_entries(&entries)),
                None => class.add_project(&directory, Origin::Explicit),
            }
        }
        Target::Paths(paths) => {
            for path in &paths {
                let is_class_entry = paths.len() > 1 && path.symlink_metadata().is_ok();
                let is_valid =
                    is_class_entry || path.is_dir() || Language::from_path(path).is_some();
                ensure!(is_valid, "{}: not a source file. {advice}", message::format_path(path));
            }
            match &paths[..] {
                [directory] if directory.is_dir() => class.add_directory(directory)?,
                [file] => {
                    class.students.push(Student::from_named_file(file));
                    class.is_single = true;
                }
                _ => class.add_arguments(paths),
            }
        }
    }
    ensure!(!class.students.is_empty(), "found no solution. {advice}");
    Ok(class)
}

impl Class {
    fn add_project(&mut self, directory: &Path, origin: Origin) {
        self.students.push(Student::new(
            directory,
            tree::read_directory(directory, tree::MAX_ENTRIES),
            origin,
        ));
    }

    fn add_directory(&mut self, directory: &Path) -> anyhow::Result<()> {
        if let [name @ Some(_)] = &mut export::parse_names(&[directory.into()])[..] {
            self.students.push(Student::from_entries(&[(directory.join(""), name.take())]));
            return Ok(());
        }
        let mut entries = tree::list_entries(directory)
            .with_context(|| format!("{}: cannot read", message::format_path(directory)))?;
        if is_one_project(&entries) {
            self.add_project(directory, Origin::InferredProject);
            return Ok(());
        }
        self.readme_paths.extend(entries.extract_if(.., |path| is_readme(path)));
        match &entries[..] {
            // Unpacking an archive often adds a directory around it.
            [inner] if inner.is_dir() && !inner.is_symlink() => self.add_directory(inner)?,
            _ => self.add_entries(entries),
        }
        Ok(())
    }

    /// Arguments from one directory are classmates. A source with none may use its neighbours.
    fn add_arguments(&mut self, mut paths: Vec<PathBuf>) {
        let mut argument_counts = HashMap::new();
        for path in &paths {
            *argument_counts.entry(make_absolute(parent_directory(path))).or_insert(0) += 1;
        }
        paths.retain(|path| !tree::is_generated(path));
        self.readme_paths.extend(paths.extract_if(.., |path| is_readme(path)));
        self.add_entries(paths);
        for student in &mut self.students {
            let path = &student.path;
            let has_no_classmate =
                argument_counts.get(&make_absolute(parent_directory(path))) == Some(&1);
            if has_no_classmate && path.is_file() && Language::from_path(path).is_some() {
                *student = Student::from_named_file(path);
            }
        }
    }

    fn add_entries(&mut self, paths: Vec<PathBuf>) {
        for entries in student::group_by_owner(paths) {
            match list_nested_export(&entries[0].0) {
                Some(inner_paths) => self.add_entries(inner_paths),
                None => self.students.push(Student::from_entries(&entries)),
            }
        }
    }
}

/// The entries of `path`, if it is a directory that holds just an export of several students.
fn list_nested_export(path: &Path) -> Option<Vec<PathBuf>> {
    let paths = tree::list_entries(path).ok().filter(|_| !path.is_symlink())?;
    let names = export::parse_names(&paths).into_iter().collect::<Option<Vec<_>>>()?;
    let has_several_owners = names.iter().any(|name| name.owner != names[0].owner);
    (has_several_owners && export::parse_name(path).is_none()).then_some(paths)
}

/// The entries of `directory`, if an export names them all after one student.
fn list_single_owner_export(directory: &Path) -> Option<Vec<student::Entry>> {
    let paths = tree::list_entries(directory).ok()?;
    let owner = export::parse_name(paths.first()?)?.owner;
    let parse = |path: PathBuf| {
        let name = export::parse_name(&path).filter(|name| name.owner == owner)?;
        Some((path, Some(name)))
    };
    paths.into_iter().map(parse).collect()
}

fn is_readme(path: &Path) -> bool {
    let has_readme_stem = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    has_readme_stem && !path.is_dir() && !File::from_path(path).is_code()
}

/// Whether `entries` include `src` or a program, and hold at most one program outside `src`.
fn is_one_project(entries: &[PathBuf]) -> bool {
    let is_src = |path: &PathBuf| path.ends_with("src") && path.is_dir();
    let is_program = |path: &PathBuf| {
        path.is_file()
            && File::from_path(path).has_main
            && !is_test(path.file_name().unwrap_or_default().as_ref())
    };
    let has_main_module = entries.iter().any(|path| is_python(path) && is_called_main(path));
    if export::parse_names(entries).iter().any(Option::is_some)
        || !(has_main_module || entries.iter().any(|path| is_src(path) || is_program(path)))
    {
        return false;
    }
    // Beside `main.py`, a module that is imported is a helper, even if it reads input.
    let helpers = if has_main_module { list_imported_names(entries) } else { HashSet::new() };
    let outside_src = entries.iter().filter(|path| !is_src(path));
    outside_src.map(|path| count_programs(path, &helpers)).sum::<usize>() <= 1
}

fn is_python(path: &Path) -> bool {
    Language::from_path(path) == Some(Language::Python)
}

/// The identifiers in the import statements of the Python files among `entries`.
fn list_imported_names(entries: &[PathBuf]) -> HashSet<OsString> {
    let text = String::from_iter(
        entries.iter().filter(|path| is_python(path)).map(|path| read_source(path) + "\n"),
    );
    let lines = text.lines().map(|line| lexer::tokenize(line, true));
    let imports = lines.filter(|tokens| matches!(tokens[..], ["import" | "from", ..]));
    imports.flatten().filter(|&name| name != "main").map(OsString::from).collect()
}

/// Counts the sources with a `main`, other than tests and Python `helpers`. An archive, another
/// language's source and an unreadable entry count too, because each may be a program.
fn count_programs(entry: &Path, helpers: &HashSet<OsString>) -> usize {
    let prefix = Path::new(entry.file_name().unwrap_or_default());
    let is_imported = |path: &Path| path.file_stem().is_some_and(|stem| helpers.contains(stem));
    let is_program = |file: &&File| {
        let is_helper = is_python(&file.name) && is_imported(entry) && is_imported(&file.name);
        (file.has_main && !is_helper && !is_test(&prefix.join(&file.name)))
            || file.explain_unsupported().is_some()
    };
    tree::read_entry(entry).map_or(1, |tree| tree.files.iter().filter(is_program).count())
}
