//! A property test of class grading: every student gets a row, a student's rows depend only on that
//! student's files, and only entry points are started.
//!
//! `PREJUDGE_CLASSES` sets the number of random classes.

use std::{
    env,
    path::{Path, PathBuf},
};

use fastrand::Rng;
use serde_json::Value;

use super::{
    harness::get_blackjack_source,
    projects::{PYTHON_MAIN, PYTHON_RULES, get_c_main, get_c_rules, make_tie_mutant},
    random_class::{Content, LAYOUTS, Student, Submission, write_class, write_file},
};
use crate::support::{Run, make_prejudge_command, parse_json_lines};

/// Submissions that are added to a class together.
type Scenario = Vec<Submission>;

fn make_submission(
    files: &[(&'static str, &str)],
    rows: &[(&'static str, &'static str)],
) -> Submission {
    let files = files.iter().map(|&(name, text)| (name, Content::Text(text.into()))).collect();
    Submission { files, rows: rows.into() }
}

/// The C scenarios. The first is a correct program in one file.
fn list_c_scenarios() -> Vec<Scenario> {
    let (correct, rules) = (get_blackjack_source(), get_c_rules());
    let main = get_c_main().replace("#include \"rules.h\"", "int can_win(const char *deck);");
    let crashing = correct.replace("char deck[64]", "*(volatile int *)0 = 0; char deck[64]");
    let uncompilable = correct.replace("char deck[64]", "char char deck[64]");
    vec![
        vec![make_submission(&[("main.c", &correct)], &[("Passed", "main.c")])],
        vec![make_submission(
            &[("main.c", &make_tie_mutant(&correct))],
            &[("Wrong answer", "main.c")],
        )],
        vec![make_submission(
            &[("final.c", &crashing), ("old/draft.c", &correct)],
            &[("Crash", "final.c"), ("Passed", "old/draft.c")],
        )],
        vec![make_submission(
            &[("final.c", &uncompilable), ("draft.c", &correct)],
            &[("Compile error", "final.c"), ("Passed", "draft.c")],
        )],
        vec![
            make_submission(&[("main.c", &main)], &[("Compile error", "main.c")]),
            make_submission(&[("rules.c", &rules)], &[("Compile error", "rules.c")]),
        ],
        vec![make_submission(&[("main.c", &main), ("rules.c", &rules)], &[("Passed", "main.c")])],
        vec![make_submission(&[("report.pdf", "%PDF-1.7\n")], &[])],
        vec![Submission { files: vec![("main.c", Content::ClassmateLink)], rows: Vec::new() }],
    ]
}

/// The Python scenarios. The first is a correct program in one file. A script that must not be
/// started creates `marker`.
fn list_python_scenarios(marker: &Path) -> Vec<Scenario> {
    let correct = format!("{PYTHON_RULES}{PYTHON_MAIN}");
    let main = format!("from rules import wins\n{PYTHON_MAIN}");
    let crashing = format!("import missing_module\n{correct}");
    let script = format!("import os\nos.mkdir({marker:?})\n");
    vec![
        vec![make_submission(&[("main.py", &correct)], &[("Passed", "main.py")])],
        vec![make_submission(&[("game.py", &crashing)], &[("Crash", "game.py")])],
        vec![make_submission(
            &[("final.py", &crashing), ("draft.py", &correct)],
            &[("Crash", "final.py"), ("Passed", "draft.py")],
        )],
        vec![make_submission(
            &[("final.py", &format!("{correct}def")), ("old/draft.py", &correct)],
            &[("Compile error", "final.py"), ("Passed", "old/draft.py")],
        )],
        vec![
            make_submission(&[("main.py", &main)], &[("Crash", "main.py")]),
            make_submission(&[("rules.py", PYTHON_RULES)], &[]),
        ],
        vec![make_submission(
            &[("main.py", &main), ("rules.py", PYTHON_RULES), ("reset.py", &script)],
            &[("Passed", "main.py")],
        )],
        vec![make_submission(&[("report.pdf", "%PDF-1.7\n")], &[])],
        vec![Submission { files: vec![("main.py", Content::ClassmateLink)], rows: Vec::new() }],
    ]
}

/// The paths in the given `fields` of `row`, each of which holds a path or a list of paths.
fn list_paths<'a>(row: &'a Value, fields: &[&str]) -> Vec<&'a Path> {
    let values = fields.iter().flat_map(|&field| match &row[field] {
        Value::Array(values) => &values[..],
        value => std::slice::from_ref(value),
    });
    values.filter_map(Value::as_str).map(Path::new).collect()
}

fn is_owner(student: &Student, path: &Path) -> bool {
    student.entries.iter().any(|entry| path.starts_with(entry))
}

/// Describes each difference between `rows`, which name a file of `student`, and the expected rows.
fn check_student(student: &Student, rows: &[&Value]) -> Vec<String> {
    let Student { submission, paths, .. } = student;
    let mut violations = Vec::new();

    let describe_row = |row: &&Value| {
        let verdict = row["verdict"].as_str().unwrap();
        let index = paths.iter().position(|path| row["files"][0].as_str() == path.to_str());
        let entry_point = index.map_or("another file", |index| submission.files[index].0);
        if verdict == "Cannot run" { verdict.into() } else { format!("{verdict}: {entry_point}") }
    };
    let mut actual: Vec<String> = rows.iter().map(describe_row).collect();
    let mut expected =
        Vec::from_iter(submission.rows.iter().map(|(verdict, file)| format!("{verdict}: {file}")));
    if expected.is_empty() {
        expected.push("Cannot run".into());
    }
    actual.sort_unstable();
    expected.sort_unstable();
    if actual != expected {
        violations.push(format!("{paths:?} has the rows {actual:?}, expected {expected:?}"));
    }

    let fields = ["solution", "files", "left_out"];
    let listed_paths = Vec::from_iter(rows.iter().flat_map(|row| list_paths(row, &fields)));
    if let Some(path) = listed_paths.iter().find(|path| !is_owner(student, path)) {
        violations.push(format!("a row for {paths:?} names the classmate's file {path:?}"));
    }
    if !submission.rows.is_empty()
        && let Some(path) = paths.iter().find(|path| !listed_paths.contains(&path.as_path()))
    {
        violations.push(format!("{path:?} is in neither `files` nor `left_out`"));
    }
    violations
}

fn get_expected_exit_code(students: &[Student]) -> i32 {
    let mut rows = students.iter().flat_map(|student| &student.submission.rows);
    if rows.any(|&(verdict, _)| verdict != "Passed") {
        1
    } else if students.iter().any(|student| student.submission.rows.is_empty()) {
        2
    } else {
        0
    }
}

/// Runs `verify` with `arguments`, and describes each invariant that its output violates.
fn check_grading(arguments: &[PathBuf], students: &[Student], marker: &Path) -> Vec<String> {
    let run = Run::execute_command(
        make_prejudge_command("verify blackjack --quick --format json").args(arguments),
    );
    let rows = parse_json_lines(&run.stdout);
    let is_row_of = |student: &Student, row: &Value| {
        list_paths(row, &["solution", "files"]).iter().any(|path| is_owner(student, path))
    };
    let mut violations = Vec::new();
    let mut labels = Vec::new();
    for student in students {
        let own_rows = Vec::from_iter(rows.iter().filter(|row| is_row_of(student, row)));
        violations.extend(check_student(student, &own_rows));
        let own_labels = Vec::from_iter(own_rows.iter().map(|row| &row["student"]));
        if let Some(label) = own_labels.iter().find(|label| labels.contains(*label)) {
            violations.push(format!("two students have the name {label}"));
        }
        labels.extend(own_labels);
    }
    for row in rows.iter().filter(|row| !students.iter().any(|student| is_row_of(student, row))) {
        violations.push(format!("the row for {} belongs to no student", row["solution"]));
    }
    let expected_exit_code = get_expected_exit_code(students);
    if run.exit_code != expected_exit_code {
        violations.push(format!(
            "status {}, expected {expected_exit_code}: {:?}",
            run.exit_code, run.stderr
        ));
    }
    if std::fs::remove_dir(marker).is_ok() {
        violations.push("a script that is not an entry point was started".into());
    }
    violations
}

/// Generates the class for `seed` from `scenarios`, and describes each violation in its grading.
fn check_random_class(scenarios: &[Scenario], marker: &Path, seed: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(seed as u64);
    let layout = LAYOUTS[seed % LAYOUTS.len()];
    let correct = &scenarios[0][0];
    let mut submissions = vec![correct];
    for scenario in &scenarios[1..] {
        if scenario.iter().all(|submission| layout.can_hold(submission)) && rng.bool() {
            submissions.extend(scenario);
        }
    }
    // A directory with only one program may be interpreted as a single project.
    if submissions[1..].iter().all(|submission| submission.rows.is_empty()) {
        submissions.push(correct);
    }
    rng.shuffle(&mut submissions[1..]);

    let root = tempfile::tempdir().unwrap();
    let wrapper = root.path().join("download");
    let directory = wrapper.join("class");
    let students = write_class(&directory, layout, &submissions, &mut rng);
    let (form, arguments) = match rng.u8(..3) {
        0 => ("the class directory", vec![directory]),
        1 => ("its parent", vec![wrapper]),
        _ => ("each entry", students.iter().flat_map(|student| student.entries.clone()).collect()),
    };
    let violations = check_grading(&arguments, &students, marker);
    let prefix = format!("{}/", root.path().display());
    let describe_violation =
        |text: &String| format!("seed {seed}, {layout:?}, {form}: {}", text.replace(&prefix, ""));
    violations.iter().map(describe_violation).collect()
}

#[track_caller]
fn assert_no_violations(violations: impl Iterator<Item = String>) {
    let violations: Vec<String> = violations.collect();
    assert!(violations.is_empty(), "{} violations:\n{}", violations.len(), violations.join("\n"));
}

/// Calls `list_scenarios` with the path of the marker, and grades random classes of the result.
fn assert_invariants_in_classes(list_scenarios: fn(&Path) -> Vec<Scenario>, default_count: usize) {
    let class_count =
        env::var("PREJUDGE_CLASSES").map_or(default_count, |count| count.parse().unwrap());
    let directory = tempfile::tempdir().unwrap();
    let marker = directory.path().join("marker");
    let scenarios = list_scenarios(&marker);
    assert_no_violations(
        (0..class_count).flat_map(|seed| check_random_class(&scenarios, &marker, seed)),
    );
}

/// Grades each submission by itself, against the same rows that are expected of it in a class.
fn assert_same_rows_alone(list_scenarios: fn(&Path) -> Vec<Scenario>) {
    let root = tempfile::tempdir().unwrap();
    let marker = root.path().join("marker");
    let submissions = list_scenarios(&marker).concat();
    assert_no_violations(submissions.into_iter().enumerate().flat_map(|(index, submission)| {
        let directory = root.path().join(index.to_string());
        let mut paths = Vec::new();
        for (name, content) in &submission.files {
            // A link to a classmate's file exists only in a class.
            let Content::Text(text) = content else { return Vec::new() };
            write_file(&directory.join(name), text);
            paths.push(directory.join(name));
        }
        let student = Student { submission, paths, entries: vec![directory.clone()] };
        check_grading(&["--project".into(), directory], &[student], &marker)
    }));
}

#[test]
fn random_c_classes_keep_the_invariants() {
    assert_invariants_in_classes(|_| list_c_scenarios(), LAYOUTS.len());
}

#[test]
#[ignore = "needs Python"]
fn random_python_classes_keep_the_invariants() {
    assert_invariants_in_classes(list_python_scenarios, 2 * LAYOUTS.len());
}

#[test]
fn c_submissions_get_the_same_rows_alone() {
    assert_same_rows_alone(|_| list_c_scenarios());
}

#[test]
#[ignore = "needs Python"]
fn python_submissions_get_the_same_rows_alone() {
    assert_same_rows_alone(list_python_scenarios);
}
