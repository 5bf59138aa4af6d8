//! The public traits of a problem: its queries and their answers.

use std::fmt::{Debug, Display};

use crate::syntax::SyntaxError;

/// One query of a contest problem. `Display` formats it in the statement's spelling.
pub trait Query: Clone + Debug + Display + Send + Sync + Sized {
    /// The type of the answer that a solution prints.
    type Answer: Answer;
    /// The evidence that an answer is correct.
    type Proof;

    /// The problem's name on the command line.
    const NAME: &'static str;
    /// The line that ends the input, if the problem has one.
    const END_MARK: Option<&'static str> = None;

    /// Parses `line`, without its line end, in any form that the filter accepts.
    ///
    /// # Errors
    ///
    /// Returns a [`SyntaxError`] at the first column where `line` is not a query of this problem.
    fn parse(line: &[u8]) -> Result<Self, SyntaxError>;

    /// Returns the answer to this query.
    fn answer(&self) -> Self::Answer;

    /// Returns the evidence for [`Query::answer`].
    fn proof(&self) -> Self::Proof;
}

/// One of a problem's finite set of answers.
pub trait Answer: Copy + Debug + Display + Eq {
    /// Every answer, as a solution prints it.
    const WORDS: &'static [&'static str];

    /// Returns this answer's index in [`Self::WORDS`].
    fn index(self) -> usize;

    /// Returns the answer as a solution prints it.
    fn as_str(self) -> &'static str {
        Self::WORDS[self.index()]
    }
}

/// Declares an enum that implements [`Answer`], with an output token for each variant.
/// [`check_answer_tokens`] enforces the limits.
macro_rules! answers {
    ($(#[$attribute:meta])* $vis:vis enum $name:ident {
        $($variant:ident = $token:literal),+ $(,)?
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $(#[doc = concat!("`", $token, "`")] $variant,)+
        }

        const _: () = $crate::contract::check_answer_tokens(&[$($token),+]);

        impl $crate::Answer for $name {
            const WORDS: &[&str] = &[$($token),+];

            fn index(self) -> usize {
                self as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Answer::as_str(*self))
            }
        }
    };
}
pub(crate) use answers;

/// Fails the build unless the filter can print `tokens` and a checker can distinguish them.
pub const fn check_answer_tokens(tokens: &[&str]) {
    assert!(tokens.len() <= 255, "a problem may have at most 255 answers");
    let mut unchecked = tokens;
    while let [token, rest @ ..] = unchecked {
        assert!(!token.is_empty() && token.len() <= 15, "an answer must have 1 to 15 bytes");
        let mut i = 0;
        while i < token.len() {
            assert!(
                token.as_bytes()[i].is_ascii_graphic(),
                "an answer must be one word of visible ASCII, because judges split output at whitespace"
            );
            i += 1;
        }
        let mut other_index = 0;
        while other_index < rest.len() {
            assert!(
                !token.eq_ignore_ascii_case(rest[other_index]),
                "answers must differ in more than letter case, because a judge may ignore that"
            );
            other_index += 1;
        }
        unchecked = rest;
    }
}
