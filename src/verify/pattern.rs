//! Regular expressions that are compiled once, when they are first used.

macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the tests use every pattern")
        });
        &*REGEX
    }};
}
pub(crate) use regex;
