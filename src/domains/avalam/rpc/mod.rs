//! The course's protocol: XML-RPC over HTTP, with the agent as the server and one method, `play`.

mod client;
pub(crate) mod messages;
mod server;
mod xml;

pub use client::{ask, endpoint};
pub use server::serve;

/// The largest message in either direction. A board of 63 by 63 takes a fifth of it.
const MOST_BYTES: usize = 1 << 20;
