//! The time on the wall and on this thread's processor since a run began.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub started: Instant,
    cpu_started: Option<ThreadTime>,
    limit: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub cpu: Option<Duration>,
    pub wall: Duration,
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Self {
        Self { started: Instant::now(), cpu_started: ThreadTime::try_now().ok(), limit }
    }

    pub fn read(&self) -> Reading {
        let cpu = self.cpu_started.and_then(|started| started.try_elapsed().ok());
        Reading { cpu, wall: self.started.elapsed() }
    }

    pub fn is_past_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }
}
