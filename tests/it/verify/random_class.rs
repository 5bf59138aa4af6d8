//! Generates a seeded class on disk, together with the rows that each student must get.

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use fastrand::Rng;

#[derive(Clone)]
pub enum Content {
    Text(String),
    /// A symbolic link to the first student's program.
    ClassmateLink,
}

/// One student's files, under their original names.
#[derive(Clone)]
pub struct Submission {
    pub files: Vec<(&'static str, Content)>,
    /// The verdict and the entry point of each row. Empty for a submission with nothing to build.
    pub rows: Vec<(&'static str, &'static str)>,
}

pub struct Student {
    pub submission: Submission,
    /// The path of each of `submission.files`.
    pub paths: Vec<PathBuf>,
    /// The student's entries in the class directory, with Blackboard's notes and earlier attempts.
    pub entries: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Directories,
    LooseFiles,
    /// A loose file or a directory, chosen for each student.
    Mixed,
    MoodleDirectories,
    MoodleFiles,
    Canvas,
    AnonymousCanvas,
    /// Holds the export's translation of "attempt".
    Blackboard(&'static str),
}

pub const LAYOUTS: [Layout; 9] = [
    Layout::LooseFiles,
    Layout::Directories,
    Layout::Blackboard("attempt"),
    Layout::Canvas,
    Layout::MoodleDirectories,
    Layout::Mixed,
    Layout::Blackboard("poging"),
    Layout::AnonymousCanvas,
    Layout::MoodleFiles,
];

/// Names that resemble a project's directories or tests, and names in several scripts.
const STUDENT_NAMES: [&str; 16] = [
    "ada",
    "Ben O'Neil",
    "20231001",
    "j_smith_2",
    "bin",
    "lib",
    "src2",
    "include",
    "test",
    "tests",
    "test2_di",
    "Testa",
    "Zoe\u{308}",
    "प्रिया",
    "Ольга",
    "山田\u{3000}太郎",
];

/// Names that accidentally match Canvas's pattern, with the same owner for any number in place of
/// `#`.
const NUMBERED_NAMES: [&str; 3] = ["lab_3_2023100#_blackjack", "cs101_2026_1_s#", "hw_2_#_final"];

impl Layout {
    pub fn can_hold(self, submission: &Submission) -> bool {
        let has_link =
            submission.files.iter().any(|(_, content)| matches!(content, Content::ClassmateLink));
        let needs_directory = has_link || submission.files.iter().any(|file| file.0.contains('/'));
        match self {
            Layout::Directories | Layout::Mixed | Layout::MoodleDirectories => true,
            Layout::LooseFiles => !needs_directory && submission.files.len() == 1,
            _ => !needs_directory,
        }
    }

    /// The path in the class directory of `file_name`, which the student `name` with the number
    /// `id` submitted.
    fn format_path(self, name: &str, id: usize, file_name: &str, rng: &mut Rng) -> String {
        let (upload_id, late_marker) = (rng.u32(1000..), if id % 3 == 1 { "LATE_" } else { "" });
        match self {
            Layout::Directories | Layout::Mixed => format!("{name}/{file_name}"),
            // A classmate can import a Python module only under its original name.
            Layout::LooseFiles if file_name == "rules.py" => file_name.into(),
            Layout::LooseFiles => format!("{name}.{}", file_name.split_once('.').unwrap().1),
            Layout::MoodleDirectories => format!("{name}_{id}_assignsubmission_file/{file_name}"),
            Layout::MoodleFiles => format!("{name}_{id}_assignsubmission_file_{file_name}"),
            // Canvas keeps numbers between underscores out of a student's name.
            Layout::Canvas => {
                format!("{}_{late_marker}{id}_{upload_id}_{file_name}", name.replace('_', ""))
            }
            Layout::AnonymousCanvas => {
                format!("{late_marker}anon_xY{id:03}_{upload_id}_{file_name}")
            }
            Layout::Blackboard(attempt_label) => {
                format!("{}_{file_name}", format_attempt(name, attempt_label, 2))
            }
        }
    }
}

fn format_attempt(name: &str, attempt_label: &str, day: u8) -> String {
    format!("HW_3_{name}_{attempt_label}_2026-10-{day:02}-09-30-00")
}

fn draw_names(count: usize, rng: &mut Rng) -> Vec<String> {
    let mut names = STUDENT_NAMES;
    rng.shuffle(&mut names);
    // Two numbered patterns in one class would be indistinguishable from a Canvas export.
    let pattern = rng.choice(NUMBERED_NAMES).unwrap();
    let numbered_percentage = rng.choice([0, 50, 100]).unwrap();
    let draw_name = |index: usize| match rng.u8(..100) < numbered_percentage {
        true => pattern.replace('#', &index.to_string()),
        false => names[index].into(),
    };
    (0..count).map(draw_name).collect()
}

pub fn write_file(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Writes one student for each of `submissions` into `directory`. The first submission must be a
/// correct program in one file: it is the target of links, and the content of earlier attempts.
pub fn write_class(
    directory: &Path,
    layout: Layout,
    submissions: &[&Submission],
    rng: &mut Rng,
) -> Vec<Student> {
    let (correct_name, Content::Text(correct_source)) = &submissions[0].files[0] else { panic!() };
    let names = draw_names(submissions.len(), rng);
    let mut students: Vec<Student> = Vec::new();
    for (id, (&submission, name)) in submissions.iter().zip(&names).enumerate() {
        let is_loose =
            layout == Layout::Mixed && Layout::LooseFiles.can_hold(submission) && rng.bool();
        let layout = if is_loose { Layout::LooseFiles } else { layout };
        let (mut paths, mut entries) = (Vec::new(), Vec::new());
        for (file_name, content) in &submission.files {
            let relative_path = layout.format_path(name, id, file_name, rng);
            let path = directory.join(&relative_path);
            match content {
                Content::Text(text) => write_file(&path, text),
                Content::ClassmateLink => {
                    let target = students[0].paths[0].strip_prefix(directory).unwrap();
                    fs::create_dir_all(path.parent().unwrap()).unwrap();
                    symlink(Path::new("..").join(target), &path).unwrap();
                }
            }
            entries.push(directory.join(relative_path.split('/').next().unwrap()));
            paths.push(path);
        }
        if let Layout::Blackboard(attempt_label) = layout {
            let mut add_entry = |day, suffix: &str, text: &str| {
                let path = directory.join(format_attempt(name, attempt_label, day) + suffix);
                write_file(&path, text);
                entries.push(path);
            };
            add_entry(2, ".txt", "Assignment: HW_3\n");
            if rng.bool() {
                add_entry(1, ".txt", "Assignment: HW_3\n");
                add_entry(1, &format!("_first_{correct_name}"), correct_source);
            }
        }
        entries.dedup();
        students.push(Student { submission: submission.clone(), paths, entries });
    }
    students
}
