//! Terminal handling that the commands share: messages, and the signals that interrupt a command.

pub mod interrupt;
pub mod message;
