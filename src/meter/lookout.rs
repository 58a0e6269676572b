//! Limits for code that is handed no meter: one expansion or estimate of a very large state.
//!
//! Such code asks [`room_for`] as it goes, and leaves its work unfinished if the answer is no. That
//! is safe because the search then counts as stopped, whatever it makes of the unfinished work.
//! Outside a search, as in an audit, the answer is always yes.

use std::cell::Cell;

use super::{Clock, Meter, Reading, Stop, allocator};

#[derive(Clone, Copy)]
struct Post {
    clock: Clock,
    /// The thread's live heap at which the memory limit is reached.
    most_live_bytes: Option<i64>,
    alarm: Option<Alarm>,
}

#[derive(Clone, Copy)]
enum Alarm {
    Time(Reading),
    Memory,
}

thread_local! {
    static POST: Cell<Option<Post>> = const { Cell::new(None) };
}

/// Answers [`room_for`] on this thread until it is dropped.
pub(crate) struct Lookout {
    outer: Option<Post>,
}

impl Lookout {
    pub fn over(meter: &Meter) -> Self {
        let most_live_bytes = i64::try_from(meter.bytes_left())
            .ok()
            .and_then(|left| left.checked_add(allocator::live_bytes()));
        Self {
            outer: POST.replace(Some(Post { clock: meter.clock, most_live_bytes, alarm: None })),
        }
    }

    /// The limit for which some work was left unfinished, if any.
    pub fn verdict(self, meter: &Meter) -> Result<(), Stop> {
        if let Some(Alarm::Time(reading)) = POST.get().and_then(|post| post.alarm) {
            meter.timed_out.set(Some(reading));
        }
        all_finished()
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        POST.set(self.outer);
    }
}

impl From<Alarm> for Stop {
    fn from(alarm: Alarm) -> Self {
        if matches!(alarm, Alarm::Memory) { Self::MemoryLimit } else { Self::TimeLimit }
    }
}

/// Whether the search on this thread has time left, and memory for `bytes` more. It reads the
/// clock, so ask only before work that takes far longer than that.
pub(crate) fn room_for(bytes: usize) -> Result<(), Stop> {
    let Some(mut post) = POST.get() else { return Ok(()) };
    if post.alarm.is_none() {
        let wanted = allocator::live_bytes().saturating_add_unsigned(bytes as u64);
        post.alarm = match post.most_live_bytes {
            Some(most) if wanted > most => Some(Alarm::Memory),
            _ if post.clock.is_past_limit() => Some(Alarm::Time(post.clock.read())),
            _ => return Ok(()),
        };
        POST.set(Some(post));
    }
    all_finished()
}

/// Fails if [`room_for`] has said no, so that the last work cannot be relied on.
pub(crate) fn all_finished() -> Result<(), Stop> {
    POST.get().and_then(|post| post.alarm).map_or(Ok(()), |alarm| Err(alarm.into()))
}
