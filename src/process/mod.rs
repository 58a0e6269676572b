//! Other people's programs, as child processes that never outlive their use.

mod capture;
mod command;
pub mod deputy;
mod dialogue;
mod family;
pub mod keeper;
mod scratch;
mod system;
mod tree;

pub use capture::last_words;
pub use command::CommandLine;
pub use dialogue::{Dialogue, Event};
pub use scratch::Scratch;
pub use system::{describe_exit, ignore_hangups};
pub use tree::resident_bytes;

/// Ends every program and removes every scratch folder. For use just before this process exits.
pub fn end_all() {
    family::end_all();
    scratch::remove_all();
}
