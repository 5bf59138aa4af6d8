//! Compiles one file in the dialects that are asked for, each at most once.

use std::path::Path;

use super::diagnostics::find_syntax_error;
use crate::verify::{
    compile::{dialects::Dialect, once::OnceResult, tool::ToolOutcome},
    find::file::read_source,
};

/// `compile` is as for [`select_dialect`](crate::verify::compile::dialects::select_dialect).
pub struct Attempts<'a, F> {
    file: &'a Path,
    dialects: &'static [Dialect],
    compile: F,
    outcomes: Vec<OnceResult<ToolOutcome>>,
}

impl<'a, F: Fn(&'static Dialect, bool) -> anyhow::Result<ToolOutcome>> Attempts<'a, F> {
    pub fn new(file: &'a Path, dialects: &'static [Dialect], compile: F) -> Self {
        let outcomes = dialects.iter().map(|_| OnceResult::default()).collect();
        Attempts { file, dialects, compile, outcomes }
    }

    /// Each standard's grammar extends the last. So a syntax error that the default and the newest
    /// dialect both report holds for those in between, unless the source tests the version. That
    /// saves a missing semicolon one compilation in four.
    pub fn get_outcome(
        &self,
        dialect: &'static Dialect,
        is_likely: bool,
    ) -> anyhow::Result<ToolOutcome> {
        let default = &self.dialects[0];
        let newest = self.dialects.iter().max_by_key(|dialect| dialect.year).unwrap_or(default);
        if !is_likely
            && (default.year + 1..newest.year).contains(&dialect.year)
            && !tests_version(self.file)
            && let error @ Some(_) = self.find_syntax_error(default)?
            && self.find_syntax_error(newest)? == error
        {
            return self.compile_once(newest, false).cloned();
        }
        self.compile_once(dialect, is_likely).cloned()
    }

    fn find_syntax_error(&self, dialect: &'static Dialect) -> anyhow::Result<Option<(&str, &str)>> {
        Ok(match self.compile_once(dialect, false)? {
            ToolOutcome::Failed(diagnostics) => find_syntax_error(self.file, diagnostics),
            _ => None,
        })
    }

    fn compile_once(
        &self,
        dialect: &'static Dialect,
        is_likely: bool,
    ) -> anyhow::Result<&ToolOutcome> {
        let index = self.dialects.iter().position(|other| other == dialect).unwrap_or_default();
        self.outcomes[index].get_or_init(|| (self.compile)(dialect, is_likely))
    }
}

fn tests_version(file: &Path) -> bool {
    let text = read_source(file);
    text.contains("__cplusplus") || text.contains("__cpp_")
}
