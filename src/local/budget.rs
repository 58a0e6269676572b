//! How long an anytime strategy goes on.

use std::time::Duration;

use crate::meter::{Meter, Stop};

/// A search ends a tenth of its time limit early, or this much, to be sure to end within it.
const LONGEST_MARGIN: Duration = Duration::from_millis(200);
const PERIOD: Duration = Duration::from_micros(200);
const LONGEST_ROUND: u64 = 4096;

/// Hands out steps in rounds, between which it reads the clock.
pub(super) struct Budget {
    steps: Option<u64>,
    /// The time limit, and the part of it to use.
    time: Option<(Duration, Duration)>,
    round: u64,
    last_round: Duration,
}

impl Budget {
    /// `steps`, or the node limit, or the time limit, whichever ends first.
    pub fn new(steps: Option<u64>, meter: &Meter) -> Result<Self, Stop> {
        let limits = meter.limits();
        let steps = steps.into_iter().chain(limits.nodes).min();
        let time = limits.time.map(|time| (time, time - LONGEST_MARGIN.min(time / 10)));
        if steps.is_none() && time.is_none() {
            return Err(Stop::GaveUp("it needs a number of steps or a limit to end".into()));
        }
        Ok(Self { steps, time, round: 1, last_round: Duration::ZERO })
    }

    /// The steps of the next round, or `None` when the budget is spent. Rounds vary in length from
    /// run to run, so nothing else may depend on where they end.
    pub fn next_round(&mut self, meter: &Meter) -> Option<u64> {
        if let Some((_, usable)) = self.time {
            let elapsed = self.elapsed(meter);
            let took = elapsed - std::mem::replace(&mut self.last_round, elapsed);
            if elapsed + took >= usable {
                return None;
            }
            self.round = if took < PERIOD { self.round * 2 } else { self.round / 2 };
        }
        self.round = self.round.clamp(1, LONGEST_ROUND);
        let round = if self.time.is_some() { self.round } else { LONGEST_ROUND };
        let left = self.steps.map_or(u64::MAX, |steps| steps - meter.counters.expanded);
        (left > 0).then_some(round.min(left))
    }

    /// The share of the budget that is spent. Beside a number of steps, the clock counts only in the
    /// second half of the time, so a run that ends sooner is the same on every machine.
    pub fn spent(&self, meter: &Meter) -> f64 {
        let time = self.time.map_or(0.0, |(_, usable)| self.last_round.div_duration_f64(usable));
        match self.steps {
            Some(steps) => (meter.counters.expanded as f64 / steps as f64).max(2.0 * time - 1.0),
            None => time,
        }
    }

    /// How many steps may pass before [`Budget::spent`] has changed by a noticeable share.
    pub fn grain(&self) -> u64 {
        self.steps.map_or(256, |steps| (steps / 1000).clamp(1, 256))
    }

    fn elapsed(&self, meter: &Meter) -> Duration {
        self.time.zip(meter.time_left()).map_or(Duration::ZERO, |((limit, _), left)| limit - left)
    }
}
