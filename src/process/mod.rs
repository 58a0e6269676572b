//! Other people's programs, as child processes that never outlive their use.

mod command;
mod dialogue;
mod family;

pub use command::CommandLine;
pub use dialogue::{Dialogue, Event};
pub use family::end_all;
