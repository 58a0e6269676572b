//! x
pub mod audit;
pub mod catalog;
mod decimal;
pub mod domains;
mod process;
pub mod input;
pub mod meter;
mod random;
pub mod search;

pub use decimal::{Decimal, NotANumber};
pub use meter::Limits;
pub use random::Random;
pub use search::{Problem, Strategy, Zero, search};
