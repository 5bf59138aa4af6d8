//! The integration tests, as one binary so that they link once.

#[path = "../oracle/mod.rs"]
mod oracle;
mod support;

mod agreement;
mod answers;
#[cfg(unix)]
mod atomic_writes;
mod check;
mod checkout;
mod command_line;
#[cfg(unix)]
mod docs;
mod generate;
mod input;
mod known_counts;
#[cfg(unix)]
mod mahjong_mutants;
mod mirror;
#[cfg(unix)]
mod package;
mod proofs;
mod properties;
#[cfg(unix)]
mod rule_changes;
mod streaming;
mod table;
mod validate;
#[cfg(unix)]
mod verify;
