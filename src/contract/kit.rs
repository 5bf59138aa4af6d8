//! The files and metadata of a problem's package. The files are in `src/NAME/package/`.

pub struct Kit {
    pub title: &'static str,
    /// The contest that first set the problem.
    pub source: &'static str,
    pub time_limit_seconds: u32,
    /// Returns the statement in LaTeX, without its title. `@QUERIES@` is a placeholder for the
    /// maximum number of queries in a file.
    pub statement: fn() -> String,
    /// Returns a correct solution that compiles as C and as C++.
    pub solution: fn() -> String,
    /// A second correct solution, if contestants' solutions are much slower than `solution`.
    pub search_solution: Option<SearchSolution>,
    /// A wrong solution, in C.
    pub wrong_solution: &'static str,
    /// Returns C source that defines `static int is_query(const char *line, size_t length)`.
    pub validator: fn() -> String,
    /// Sample queries, one per line, that together cover every answer.
    pub samples: &'static str,
    /// The names of the files that must be edited manually after a rule change.
    pub handwritten_files: &'static [&'static str],
    /// Returns counts that change with a rule of the statement, even if no answer changes.
    pub rule_statistics: fn() -> Vec<usize>,
    /// The hash of the answers and `rule_statistics` that `handwritten_files` were written for.
    pub fingerprint: &'static str,
}

/// A solution that searches at run time. The legacy format derives the time limit from the slowest
/// correct solution, so a table lookup alone would leave contestants no time to search.
pub struct SearchSolution {
    /// The solution's C source.
    pub source: &'static str,
    /// The factor that raises this solution's time on a full test to at least
    /// [`Kit::time_limit_seconds`].
    pub time_multiplier: u32,
}
