//! One file of a submission, classified by its name.

use std::{
    ffi::OsStr,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytes;

use super::Language;
use crate::verify::pattern::regex;

/// In bytes. Judges accept far less.
pub const MAX_SOURCE_SIZE: u64 = 16 << 20;

const HEADER_EXTENSIONS: &str = "h h++ hh hpp hxx inc inl ipp tpp";
const ARCHIVE_EXTENSIONS: &str = "7z bz2 gz rar tar tgz xz zip";
const OTHER_LANGUAGE_EXTENSIONS: &str =
    "cs dart go hs ipynb jl js kt lua m mjs ml nim pas php pl r rb scala swift ts vb zig";

#[derive(Clone)]
pub struct File {
    /// Path on disk.
    pub path: PathBuf,
    /// Path within the submission, as its author wrote it, such as `game/rules.py`.
    pub name: PathBuf,
    /// A second name to copy it under: Canvas's `lab-3.h` need not be a repeated upload of `lab.h`.
    pub alias: Option<PathBuf>,
    /// The result of [`Language::has_main`]. True for an unreadable source, which may have one.
    pub has_main: bool,
}

impl File {
    pub fn new(path: &Path, name: &Path) -> File {
        let is_unreadable = || path.is_file() && fs::File::open(path).is_err();
        let has_main = Language::from_path(name)
            .is_some_and(|language| language.has_main(&read_source(path)) || is_unreadable());
        File { path: path.into(), name: name.into(), alias: None, has_main }
    }

    /// Names the file by the last component of `path`.
    pub fn from_path(path: &Path) -> File {
        File::new(path, path.file_name().unwrap_or_default().as_ref())
    }

    pub fn names(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.name].into_iter().chain(&self.alias)
    }

    pub fn language(&self) -> Option<Language> {
        Language::from_path(&self.name)
    }

    pub fn is_header(&self) -> bool {
        self.has_extension(HEADER_EXTENSIONS)
    }

    /// Whether it may hold a student's code, and so must be in a row or be listed as left out.
    pub fn is_code(&self) -> bool {
        self.language().is_some() || self.is_header() || self.explain_unsupported().is_some()
    }

    /// For an archive or a source in another language, says what to do about it.
    pub fn explain_unsupported(&self) -> Option<String> {
        let name = self.name.display();
        if self.has_extension(ARCHIVE_EXTENSIONS) {
            Some(format!("{name} is an archive. Unpack it, and verify again"))
        } else if self.has_extension(OTHER_LANGUAGE_EXTENSIONS) {
            Some(format!("{name} is in another language. Verify it with -- COMMAND"))
        } else {
            None
        }
    }

    fn has_extension(&self, extensions: &str) -> bool {
        let extension = self.name.extension().unwrap_or_default();
        extensions.split(' ').any(|listed| extension.eq_ignore_ascii_case(listed))
    }
}

/// Whether `name` is that of a test or a build script. A contestant may call a solution `test.cpp`,
/// so the name alone removes no row.
pub fn is_test(name: &Path) -> bool {
    let test_stem = regex!(
        r"^(?i:(?:conf|unit|run_?)?test(?:s|er)?|check|setup|build)(?:[_\-A-Z\d].*)?$|[_\-](?i:tests?)$|[a-z]Test(?:s|er)?$"
    );
    let is_test_directory =
        |part: &OsStr| part.eq_ignore_ascii_case("test") || part.eq_ignore_ascii_case("tests");
    test_stem.is_match(&name.file_stem().unwrap_or_default().to_string_lossy())
        || name.iter().any(is_test_directory)
}

/// Whether the file is called `main` in any letter case, or is Python's `__main__`.
pub fn is_called_main(name: &Path) -> bool {
    name.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
}

/// Empty unless `path` is a readable regular file within the size limit. Opening a pipe would
/// block.
pub fn read_source(path: &Path) -> String {
    let is_readable = path
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MAX_SOURCE_SIZE);
    let mut bytes = Vec::new();
    if is_readable {
        _ = fs::File::open(path)
            .and_then(|file| DecodeReaderBytes::new(file).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy_owned(bytes)
}
