//! Path problems in the catalog.

mod audit;
mod entry;
mod kind;
mod outside;
pub mod plan_line;
mod puzzle;
mod solver;
mod strategies;

pub use entry::Entry;
pub use puzzle::{AnswerContext, PathPuzzle};
pub(super) use strategies::strategies;
