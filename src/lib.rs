//! Instant answers, with proofs, to three contest problems: [`pentomino`] pairs, three-tile
//! [`mahjong`] and a known-deck [`blackjack`].
//!
//! Each problem has a type for its queries, and [`Query`] answers and proves them:
//!
//! ```
//! use prejudge::{Query, blackjack::Deck, mahjong::Hand, pentomino::Pairing};
//!
//! assert_eq!("PU VZ".parse::<Pairing>()?.answer().to_string(), "YES");
//! assert_eq!(u8::from("3p 9m 2p".parse::<Hand>()?.answer()), 1);
//! assert!(!bool::from("T34K35".parse::<Deck>()?.answer()));
//! # Ok::<(), prejudge::SyntaxError>(())
//! ```
//!
//! [`filter`](fn@filter) answers whole files, and [`Queries`] reads them as typed values.
//! [`judge`] generates tests and judges solutions.
//!
//! The default feature, `cli`, builds the binary. A library user can turn it off with
//! `default-features = false`.

#![warn(missing_docs)]

pub mod blackjack;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod console;
mod contract;
mod error;
mod filter;
#[cfg(feature = "render")]
mod format;
mod input;
pub mod judge;
mod letters;
pub mod mahjong;
mod memo;
pub mod pentomino;
mod problem;
#[cfg(feature = "render")]
pub mod render;
mod syntax;
mod threads;
mod verify;
mod word_index;

// The binary's entry point. It is not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use contract::{Answer, Query};
pub use error::Error;
pub use filter::{filter, filter_parallel};
pub use input::{MAX_LINE, Queries};
pub use problem::Problem;
pub use syntax::SyntaxError;
