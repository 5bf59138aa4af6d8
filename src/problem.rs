//! The list of problems, and dispatch from a run-time [`Problem`] to its query type.

use std::{fmt, str::FromStr};

use crate::{
    contract::{Contract, Query},
    syntax::{SyntaxError, format_alternatives},
};

/// Declares [`Problem`] and `with_query!` from the list below.
macro_rules! problems {
    ($($name:ident => $module:ident::$query:ident,)*) => {
        /// Identifies a problem that is chosen at run time.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Problem {
            $(#[doc = concat!("See [`crate::", stringify!($module), "`].")] $name,)*
        }

        impl Problem {
            /// Every problem.
            pub const ALL: &[Problem] = &[$(Problem::$name),*];
        }

        /// Evaluates `$body` with `$Q` as the problem's query type.
        macro_rules! with_query {
            ($problem:expr, $Q:ident => $body:expr) => {
                match $problem {
                    $($crate::Problem::$name => {
                        type $Q = $crate::$module::$query;
                        $body
                    })*
                }
            };
        }
        pub(crate) use with_query;
    };
}

problems! {
    Pentomino => pentomino::Pairing,
    Mahjong => mahjong::Hand,
    Blackjack => blackjack::Deck,
}

impl Problem {
    /// Returns the problem's name on the command line.
    pub const fn name(self) -> &'static str {
        with_query!(self, Q => Q::NAME)
    }

    /// Returns the problem whose [name](Self::name) is `name`, if there is one.
    pub fn named(name: &str) -> Option<Problem> {
        Problem::ALL.iter().copied().find(|problem| problem.name() == name)
    }

    /// Returns the problem's question, in one line.
    pub const fn summary(self) -> &'static str {
        with_query!(self, Q => Q::SUMMARY)
    }

    /// Returns an example query.
    pub const fn example(self) -> &'static str {
        with_query!(self, Q => Q::EXAMPLE)
    }

    /// Returns the problem that accepts `line` as a query, if any. At most one problem accepts a
    /// line.
    ///
    /// ```
    /// use prejudge::Problem;
    ///
    /// assert_eq!(Problem::of(b"TT TT"), Some(Problem::Pentomino));
    /// assert_eq!(Problem::of(b"TTTT"), Some(Problem::Blackjack));
    /// assert_eq!(Problem::of(b"TT"), None);
    /// ```
    pub fn of(line: &[u8]) -> Option<Problem> {
        Problem::ALL
            .iter()
            .copied()
            .find(|problem| with_query!(problem, Q => Q::parse(line).is_ok()))
    }
}

/// Parses a [name](Problem::name).
///
/// ```
/// use prejudge::Problem;
///
/// assert_eq!("mahjong".parse(), Ok(Problem::Mahjong));
/// let error = "chess".parse::<Problem>().unwrap_err();
/// assert_eq!(error.expected(), "pentomino, mahjong or blackjack");
/// ```
impl FromStr for Problem {
    type Err = SyntaxError;

    fn from_str(name: &str) -> Result<Problem, SyntaxError> {
        let quote_name = || format!("'{}'", name.escape_debug());
        Problem::named(name)
            .ok_or_else(|| SyntaxError::new(0, quote_name(), format_alternatives(Problem::ALL)))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
#[path = "../tests/unit/problem.rs"]
mod tests;
