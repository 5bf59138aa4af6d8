//! Parses the names that Moodle, Canvas and Blackboard give to the entries of an export.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use crate::verify::pattern::regex;

#[derive(Debug, PartialEq)]
pub struct ExportName {
    pub platform: Platform,
    pub owner: String,
    /// The student's name for the file. `None` for the platform's own note or page, and for a
    /// directory of the student's files.
    pub original: Option<String>,
    /// Blackboard's timestamp of the attempt, which sorts by time.
    pub attempt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Moodle,
    Canvas,
    /// `keyword` is "attempt" in the teacher's language.
    Blackboard {
        title: String,
        keyword: String,
    },
}

/// Parses the name of each of `paths`. A Canvas or translated Blackboard name is easy to match by
/// chance, as `lab_3_2023_main.c` does, so those count only if together they form an export.
pub fn parse_names(paths: &[PathBuf]) -> Vec<Option<ExportName>> {
    let mut names = Vec::from_iter(paths.iter().map(|path| parse_name(path)));
    // A directory in such an export is an archive that the teacher has unpacked.
    let is_evidence =
        |path: &PathBuf, name: &ExportName| !name.may_match_by_chance() || !path.is_dir();
    let evidence = paths
        .iter()
        .zip(&names)
        .filter_map(|(path, name)| name.as_ref().filter(|name| is_evidence(path, name)));
    if !forms_export(&Vec::from_iter(evidence)) {
        names.iter_mut().for_each(|name| _ = name.take_if(|name| name.may_match_by_chance()));
    }
    names
}

/// Whether `names` have several owners, and the doubtful ones have one platform and no owner with
/// the same original name twice.
fn forms_export(names: &[&ExportName]) -> bool {
    let doubtful = Vec::from_iter(names.iter().filter(|name| name.may_match_by_chance()));
    let mut uploads = HashSet::new();
    // `lab_3` and `lab_4` are two numbered assignments, and not two people.
    let owners = names.iter().map(|name| regex!(r"^(.+)_\d\d?$").replace(&name.owner, "$1"));
    HashSet::<_>::from_iter(owners).len() > 1
        && doubtful.iter().all(|name| name.platform == doubtful[0].platform)
        && doubtful.iter().all(|name| uploads.insert((&name.owner, &name.attempt, &name.original)))
}

pub fn parse_name(path: &Path) -> Option<ExportName> {
    let moodle = regex!(r"^(?<owner>.+)_assignsubmission_[a-z]+(?:_(?<original>.+)|_)?$");
    let blackboard = regex!(
        r"^([^_]+)_(?<owner>.+?)_([^_\d]+)_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<original>.+)|\.txt)$"
    );
    // The owner is in two groups, because `LATE_` may stand between a name and its number.
    let canvas = [
        regex!(r"^(?:LATE_)?(anon)_([[:alnum:]]{5})_(?:\d+_(?<original>.+)|(?:text|link)\.html)$"),
        regex!(r"^(.+?)_(?i:late_)?(\d+)_(?:\d+_(?<original>.+)|(?:text|link)\.html)$"),
    ];

    let name = path.file_name()?.to_string_lossy();
    let (platform, owner, groups) = if let Some(groups) = moodle.captures(&name) {
        (Platform::Moodle, groups["owner"].into(), groups)
    } else if let Some(groups) = blackboard.captures(&name) {
        let platform = Platform::Blackboard { title: groups[1].into(), keyword: groups[3].into() };
        (platform, groups["owner"].into(), groups)
    } else {
        let groups = canvas.iter().find_map(|pattern| pattern.captures(&name))?;
        (Platform::Canvas, format!("{}_{}", &groups[1], &groups[2]), groups)
    };
    let get_group = |name| groups.name(name).map(|group| group.as_str().into());
    let (original, attempt) = (get_group("original"), get_group("attempt"));
    Some(ExportName { platform, owner, original, attempt })
}

impl ExportName {
    fn may_match_by_chance(&self) -> bool {
        match &self.platform {
            Platform::Moodle => false,
            Platform::Canvas => true,
            Platform::Blackboard { keyword, .. } => keyword != "attempt",
        }
    }

    /// The original name without the suffix that Canvas adds to a repeated upload, if it has one.
    pub fn strip_upload_suffix(&self) -> Option<PathBuf> {
        let suffixed = regex!(r"^(.+?)-(?:\d+|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4,12}){4})(\.\w+)?$");
        let original = self.original.as_ref().filter(|_| self.platform == Platform::Canvas)?;
        suffixed.is_match(original).then(|| suffixed.replace(original, "$1$2").into_owned().into())
    }
}
