//! In every class layout, each student gets the same rows as when graded alone.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::{
    harness::verify_files,
    projects::{self, Project},
};
use crate::support::parse_json_lines;

/// Maps a student's index, a file's index and the file's name to its path in the class directory.
type Layout = fn(usize, usize, &str) -> String;

const DIRECTORY_LAYOUTS: [Layout; 3] = [
    |student, _, name| format!("student {student}/{name}"),
    |student, _, name| format!("hw-{student}/hw_2026_1104_final/{name}"),
    |student, _, name| format!("Zoë {student}_{student}_assignsubmission_file/{name}"),
];
const EXPORT_LAYOUTS: [Layout; 5] = [
    |student, _, name| format!("Zoë_{student}_assignsubmission_file_{name}"),
    |student, file, name| format!("byron_LATE_{student}_{file}_{name}"),
    |student, file, name| format!("byron_{student}_{file}_{}", name.replace('.', "-2.")),
    |student, file, name| {
        let resubmitted_name = name.replace('.', "-0b1e4a2c-77aa-4e0f-9c3d-5f6a7b8c9d0e.");
        format!("anon_aB{student:03}_{file}_{resubmitted_name}")
    },
    |student, _, name| format!("HW 3_j_{student}_attempt_2026-10-01-12-00-00_{name}"),
];
const FLAT_LAYOUT: Layout = |student, _, name| format!("{student} {name}");

/// Each student's rows, in the format of [`Project::rows`]. Asserts that every source is listed in
/// `files` or `left_out`.
fn grade_class(class: &[(&Project, Layout)], flags: &str) -> Vec<Vec<String>> {
    let (mut files, mut origins) = (Vec::new(), HashMap::new());
    for (student, (project, layout)) in class.iter().enumerate() {
        for (name, text) in &project.files {
            let path = format!("class/{}", layout(student, files.len(), name));
            origins.insert(path.clone(), (student, name.as_str()));
            files.push((path, text.as_str()));
        }
    }
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), *text)).collect();
    let run = verify_files(&format!("blackjack --quick --format json {flags} class"), &files, &[]);
    let mut listed_paths = HashSet::new();

    let (mut rows, mut owners) = (vec![Vec::new(); class.len()], HashMap::new());
    for row in parse_json_lines(&run.stdout) {
        let lists = ["files", "left_out"].map(|field| row[field].as_array().unwrap());
        listed_paths
            .extend(lists.into_iter().flatten().map(|path| path.as_str().unwrap().to_owned()));
        let paths = row["files"].as_array().unwrap().iter();
        let (students, mut names): (Vec<_>, Vec<_>) =
            paths.map(|path| origins[path.as_str().unwrap()]).unzip();
        let owner = *owners.entry(row["student"].to_string()).or_insert(students[0]);
        assert!(students.iter().all(|&student| student == owner), "{row}");
        names[1..].sort_unstable();
        rows[owner].push(format!("{}: {}", row["verdict"].as_str().unwrap(), names.join(" ")));
    }
    for (path, (_, name)) in origins {
        let is_data = [".dat", ".json", ".txt"].iter().any(|extension| name.ends_with(extension));
        assert!(is_data || listed_paths.contains(&path), "{path} has vanished: {run:?}");
    }
    rows.iter_mut().for_each(|rows| rows.sort_unstable());
    rows
}

/// Grades a class in which each project has `copy_count` compatible layouts and each layout has
/// `copy_count` projects, and asserts every project's rows.
fn assert_rows_in_every_layout(projects: &[Project], copy_count: usize, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let layouts = [&DIRECTORY_LAYOUTS[..], &EXPORT_LAYOUTS, &[FLAT_LAYOUT]].concat();
    let count_compatible_layouts = |project: &Project| match &project.files[..] {
        files if files.iter().any(|(name, _)| name.contains('/')) => DIRECTORY_LAYOUTS.len(),
        [_] => layouts.len(),
        _ => layouts.len() - 1,
    };
    let mut class = Vec::new();
    for project in projects {
        let chosen_layouts =
            rng.choose_multiple(&layouts[..count_compatible_layouts(project)], copy_count);
        class.extend(chosen_layouts.into_iter().map(|&layout| (project, layout)));
    }
    for (index, &layout) in layouts.iter().enumerate() {
        let compatible_projects = Vec::from_iter(
            projects.iter().filter(|project| index < count_compatible_layouts(project)),
        );
        class.extend(
            rng.choose_multiple(compatible_projects, copy_count)
                .into_iter()
                .map(|project| (project, layout)),
        );
    }
    rng.shuffle(&mut class);
    for ((project, layout), rows) in class.iter().zip(grade_class(&class, "")) {
        assert_eq!(rows, project.rows, "as {}", layout(0, 0, &project.files[0].0));
    }
}

fn list_all_projects() -> Vec<Project> {
    projects::list_c_projects().into_iter().chain(projects::list_other_projects()).collect()
}

#[test]
fn c_projects_get_their_expected_rows() {
    assert_rows_in_every_layout(&projects::list_c_projects(), 1, 1);
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn projects_in_every_language_get_their_expected_rows() {
    assert_rows_in_every_layout(&list_all_projects(), 2, 2);
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn project_graded_alone_gets_the_same_rows() {
    let identity_layout: Layout = |_, _, name| name.into();
    for project in list_all_projects() {
        assert_eq!(grade_class(&[(&project, identity_layout)], "--project")[0], project.rows);
    }
}
