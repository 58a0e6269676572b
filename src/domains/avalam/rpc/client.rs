//! Asking somebody else's agent for a move.

use std::time::Duration;

use ureq::http::Uri;

use super::super::position::{Position, Step};
use super::{MOST_BYTES, messages};
use crate::game::Turn;

/// Some agents cannot do without a time, so they get the course's even in an untimed game.
const UNTIMED: Duration = Duration::from_secs(900);
/// Past the end of its clock, and of the referee's grace, an answer is of no use.
const PATIENCE: Duration = Duration::from_millis(600);

/// The address to post to. As in Python, a URL with no path means `/RPC2`.
pub fn endpoint(url: &str) -> Result<String, String> {
    let uri = url.parse::<Uri>().ok().filter(|uri| {
        uri.scheme_str() == Some("http") && uri.host().is_some_and(|host| !host.is_empty())
    });
    uri.ok_or_else(|| format!("`{url}` is not a URL such as http://localhost:8000"))?;
    Ok(if url.matches('/').count() == 2 { format!("{url}/RPC2") } else { url.into() })
}

pub fn ask(endpoint: &str, position: &Position, turn: Turn) -> Result<Step, String> {
    let time_left = turn.time_left.unwrap_or(UNTIMED);
    // Only the named agent is ever contacted: no proxy, and no redirect.
    let config = ureq::Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .timeout_global(Some(time_left + PATIENCE));
    let request = config.build().new_agent().post(endpoint).content_type("text/xml");
    let reply = request.send(messages::write_call(position, turn.step, time_left)).and_then(
        |mut response| response.body_mut().with_config().limit(MOST_BYTES as u64).read_to_string(),
    );
    let reply = reply.map_err(|error| format!("it did not answer: {error}"))?;
    messages::read_reply(&reply).map_err(|cause| format!("its answer is no move: {cause}"))
}
