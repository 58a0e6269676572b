//! A benchmarking and experiment harness for classical AI search.
//!
//! | To do this | start at |
//! |---|---|
//! | search a problem of your own | [`mod@search`] |
//! | improve a state of your own step by step | [`local`] |
//! | satisfy clauses of your own | [`sat`] |
//! | test whether a heuristic is admissible | [`audit`] |
//! | choose moves in a two-player game | [`game`] |
//! | solve the built-in domains from code | [`domains`], [`catalog::Instance`] |
//! | give your own domain the whole command line | [`catalog`], [`cli`] |
//!
//! ```
//! use searchlab::catalog::Options;
//! use searchlab::input::Source;
//!
//! let board = Source::from_text("my board", "8 0 6 5 4 7 2 3 1");
//! let levels = searchlab::domains::registry().read("tiles", &board, &Options::default())?;
//! let report = levels[0].clone()?.solve(Some("astar"), Some("manhattan"), &Default::default())?;
//! assert_eq!(report.steps, Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod audit;
mod cache;
pub mod catalog;
pub mod cli;
mod decimal;
pub mod domains;
pub mod game;
mod harness;
pub mod input;
pub mod local;
pub mod meter;
mod process;
mod random;
mod report;
pub mod sat;
pub mod search;

pub use decimal::{Decimal, NotANumber};
pub use meter::Limits;
pub use random::Random;
pub use search::{Problem, Strategy, Zero, search};
