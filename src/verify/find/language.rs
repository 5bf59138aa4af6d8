//! The languages that `verify` builds.

use std::path::Path;

use super::lexer::tokenize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub const LIST: &str = "C (.c), C++ (.cpp), Java (.java), Python (.py) and Rust (.rs)";

    pub fn from_path(path: &Path) -> Option<Language> {
        let extension = path.extension()?.to_str()?;
        // The one extension whose letter case matters, as it does to compilers.
        if extension == "C" {
            return Some(Language::Cpp);
        }
        match extension.to_ascii_lowercase().as_str() {
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            "rs" => Some(Language::Rust),
            _ => None,
        }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    /// Whether `text` appears to have a `main` or, in Python, to read input. This selects what to
    /// build; the compiler and a run decide the verdict.
    pub fn has_main(self, text: &str) -> bool {
        let is_signature: fn(&[&str]) -> bool = match self {
            Language::C | Language::Cpp => |pair| matches!(pair, ["main" | "_tmain", "("]),
            // C#'s `Main` is a common typo.
            Language::Java => |pair| matches!(pair, ["void", "main" | "Main"]),
            Language::Rust => |pair| pair == ["fn", "main"],
            Language::Python => return self.reads_input(text),
        };
        tokenize(text, false).windows(2).any(is_signature)
    }

    /// Whether `text` appears to read standard input, or `input.txt` in its place.
    pub fn reads_input(self, text: &str) -> bool {
        let tokens = tokenize(text, self == Language::Python);
        let imports_from_sys = tokens.windows(2).any(|pair| pair == ["sys", "import"]);
        (0..tokens.len()).any(|index| match (self, &tokens[index..]) {
            (Language::Python, [".", "input" | "stdin", "=", ..]) => false,
            (Language::Python, ["input" | "raw_input", "(", ..] | ["=", "input", ..]) => true,
            (Language::Python, ["iter", "(", "input", ..] | ["fileinput", ..]) => true,
            (Language::Python, [".", "stdin" | "__stdin__", ..]) => true,
            (Language::Python, ["stdin", ..]) => imports_from_sys,
            (Language::Python, ["open" | "fdopen" | "read" | "FileIO", "(", file, rest @ ..]) => {
                let is_written = rest.get(1).is_some_and(|mode| matches!(*mode, "'w'" | "\"w\""));
                matches!(file.trim_matches(['"', '\'']), "0" | "/dev/stdin" | "input.txt")
                    && !is_written
            }
            (Language::Python, _) => false,
            (_, ["scanf" | "scanf_s" | "cin" | "stdin" | "gets" | "getchar", ..]) => true,
            (_, tokens) => tokens.starts_with(&["System", ".", "in"]),
        })
    }
}
