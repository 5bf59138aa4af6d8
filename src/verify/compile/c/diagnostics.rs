//! Reads the diagnostics of a C or C++ compiler.

use std::path::Path;

use crate::verify::{compile::dialects::Rejection, pattern::regex};

/// Chooses the rejection of `file` in the dialect that it is written in.
///
/// A real mistake is rejected in every dialect, so the source's own dialect gets the furthest. Of
/// equals the newest is taken, because in an older one a missing feature may hide the mistake.
pub fn select_rejection<'a>(file: &Path, rejections: &'a [Rejection]) -> Option<&'a Rejection> {
    // A compiler that does not know a dialect gives no location at all.
    let rank = |Rejection { diagnostics, dialect }: &&Rejection| {
        (find_location(diagnostics).is_some(), find_blamed_line(file, diagnostics), dialect.year)
    };
    let location = find_location(&rejections.iter().max_by_key(rank)?.diagnostics);
    rejections.iter().find(|rejection| find_location(&rejection.diagnostics) == location)
}

/// The location of the first error, such as `main.cpp:3:14`.
fn find_location(diagnostics: &str) -> Option<&str> {
    let groups = regex!(r"(?m)^(.+:\d+(?::\d+)?): (?:fatal )?error: ").captures(diagnostics)?;
    Some(groups.get(1)?.as_str())
}

/// The first line of `file` that is blamed. A misused template gives an error in the library,
/// which counts as the line that instantiated it.
fn find_blamed_line(file: &Path, diagnostics: &str) -> Option<usize> {
    let prefix = format!("{}:", file.display());
    let is_instantiation =
        |line: &&str| line.contains("required from here") || line.contains("requested here");
    let mut locations =
        find_location(diagnostics).into_iter().chain(diagnostics.lines().filter(is_instantiation));
    locations.find_map(|location| location.strip_prefix(&prefix)?.split(':').next()?.parse().ok())
}

/// The position and the message of the first error, if that is a syntax error in `file`.
pub fn find_syntax_error<'a>(file: &Path, diagnostics: &'a str) -> Option<(&'a str, &'a str)> {
    let error = find_first_error(diagnostics).strip_prefix(&format!("{}:", file.display()))?;
    let (position, message) = error.split_once("error: expected")?;
    Some((position.trim_suffix("fatal "), message))
}

pub fn find_first_error(diagnostics: &str) -> &str {
    diagnostics.lines().find(|line| line.contains("error: ")).unwrap_or("it does not compile")
}

/// Advice for an error about a header or a function that only Microsoft's compiler has.
pub fn explain_visual_studio(diagnostics: &str) -> Option<String> {
    let error = regex!(r"(?:error: |undefined ).*?\b(s?scanf_s|conio\.h|tchar\.h)\b");
    let name = &error.captures(diagnostics)?[1];
    Some(format!("{name} is Visual Studio's, and judges that use GCC or Clang do not have it"))
}
