//! Charts. Each function returns `None` when there is nothing to draw.

mod accuracy;
mod axis;
mod cactus;
mod drawing;
mod estimates;
mod growth;
mod png;
mod profile;
mod scatter;
mod strip;
mod style;
mod svg;
mod trace;

pub use accuracy::accuracy;
pub use cactus::cactus;
pub use drawing::Chart;
pub use estimates::estimates;
pub use growth::growth;
pub use profile::profile;
pub use scatter::scatter;
pub use strip::strip;
pub use trace::trace;
