//! Limits, counters, the clock and the allocator: everything that measures or stops a run.

mod allocator;
mod counters;
mod limits;
#[cfg(feature = "cli")]
pub(crate) mod machine;
pub(crate) mod units;

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

pub use allocator::CountingAllocator;
pub use counters::{Counters, Usage};
pub use limits::{Limits, Stop};

/// The clock is read about this often, however long an expansion takes.
const POLL_PERIOD: Duration = Duration::from_micros(100);
const MOST_STEPS_BETWEEN_POLLS: u64 = 256;

/// Counts the work of one run and holds it to its limits.
///
/// A meter measures the thread that started it, so it cannot move to another.
#[derive(Debug)]
pub struct Meter {
    /// The work done so far. Count expansions with [`Meter::expand`].
    pub counters: Counters,
    limits: Limits,
    poll_at_expansion: u64,
    ticks_until_poll: u64,
    steps_between_polls: u64,
    started: Instant,
    last_poll: Instant,
    cpu_started: Option<ThreadTime>,
    heap: allocator::Scope,
    /// Bytes in containers that grew through this meter: the measure when no allocator counts.
    held_bytes: u64,
    peak_held_bytes: u64,
    stays_on_thread: PhantomData<*const ()>,
}

impl Meter {
    /// Starts the clock and the memory count.
    pub fn start(limits: &Limits) -> Self {
        let now = Instant::now();
        Self {
            counters: Counters::default(),
            limits: *limits,
            poll_at_expansion: 0,
            ticks_until_poll: 0,
            steps_between_polls: 1,
            started: now,
            last_poll: now,
            cpu_started: ThreadTime::try_now().ok(),
            heap: allocator::Scope::enter(),
            held_bytes: 0,
            peak_held_bytes: 0,
            stays_on_thread: PhantomData,
        }
    }

    /// Counts one expansion, unless a limit forbids it.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Stop> {
        if self.counters.expanded >= self.poll_at_expansion {
            self.poll_before_expansion()?;
        }
        self.counters.expanded += 1;
        Ok(())
    }

    /// Keeps work that expands no node within the time and memory limits. Cheap enough for a loop.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        if self.ticks_until_poll == 0 {
            self.poll()?;
            self.ticks_until_poll = self.steps_between_polls;
        }
        self.ticks_until_poll -= 1;
        Ok(())
    }

    /// Checks time and memory now.
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.memory_bytes.is_some_and(|limit| self.peak_bytes() > limit) {
            return Err(Stop::MemoryLimit);
        }
        if self.time_left() == Some(Duration::ZERO) {
            return Err(Stop::TimeLimit);
        }
        Ok(())
    }

    /// The limits of this run.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// Makes room for `additional` items, unless that would pass the memory limit.
    #[inline(always)]
    pub fn reserve<T>(&mut self, vector: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        if vector.capacity() - vector.len() < additional {
            self.grow(vector, additional)?;
        }
        Ok(())
    }

    /// Appends `item`, unless that would pass the memory limit.
    #[inline(always)]
    pub fn push<T>(&mut self, vector: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(vector, 1)?;
        vector.push(item);
        Ok(())
    }

    /// A vector of `length` copies of `value`, unless that would pass the memory limit.
    pub fn filled<T: Clone>(&mut self, value: T, length: usize) -> Result<Vec<T>, Stop> {
        let mut vector = Vec::new();
        self.allocate(&mut vector, length)?;
        // Touching a gigabyte of new memory takes long enough to miss a time limit.
        while vector.len() < length {
            vector.resize(length.min(vector.len() + (1 << 20)), value.clone());
            self.check()?;
        }
        Ok(vector)
    }

    /// Frees a vector that grew through this meter.
    pub fn release<T>(&mut self, vector: Vec<T>) {
        self.held_bytes = self.held_bytes.saturating_sub(bytes_of::<T>(vector.capacity()));
    }

    /// The time and memory used so far.
    pub fn usage(&self) -> Usage {
        let cpu = self.cpu_started.and_then(|started| started.try_elapsed().ok());
        Usage { cpu, wall: self.started.elapsed(), peak_bytes: self.peak_bytes() }
    }

    fn peak_bytes(&self) -> u64 {
        self.heap.peak_bytes().max(self.peak_held_bytes)
    }

    fn bytes_left(&self) -> u64 {
        let live = self.heap.live_bytes().max(self.held_bytes);
        self.limits.memory_bytes.unwrap_or(u64::MAX).saturating_sub(live)
    }

    #[cold]
    fn grow<T>(&mut self, vector: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        // Large vectors grow by an eighth: doubling would leave half the memory limit unused.
        let is_small = bytes_of::<T>(vector.len()) < 1 << 18;
        let wanted = if is_small { vector.len().max(8) } else { vector.len() / 8 };
        let affordable = self.bytes_left() / 2 / bytes_of::<T>(1).max(1);
        let step = wanted.min(usize::try_from(affordable).unwrap_or(usize::MAX));
        self.allocate(vector, step.max(additional))
    }

    fn allocate<T>(&mut self, vector: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        let bytes = bytes_of::<T>(additional - (vector.capacity() - vector.len()).min(additional));
        if bytes > self.bytes_left() || vector.try_reserve_exact(additional).is_err() {
            return Err(Stop::MemoryLimit);
        }
        self.held_bytes += bytes;
        self.peak_held_bytes = self.peak_held_bytes.max(self.held_bytes);
        Ok(())
    }

    #[cold]
    fn poll_before_expansion(&mut self) -> Result<(), Stop> {
        let node_limit = self.limits.nodes.unwrap_or(u64::MAX);
        if self.counters.expanded >= node_limit {
            return Err(Stop::NodeLimit);
        }
        self.poll()?;
        self.poll_at_expansion = node_limit.min(self.counters.expanded + self.steps_between_polls);
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        let now = Instant::now();
        let steps = self.steps_between_polls;
        let steps = if now - self.last_poll < POLL_PERIOD { steps * 2 } else { steps / 2 };
        self.steps_between_polls = steps.clamp(1, MOST_STEPS_BETWEEN_POLLS);
        self.last_poll = now;
        let usage = Usage { cpu: None, wall: now - self.started, peak_bytes: self.peak_bytes() };
        self.limits.passed_by(&usage).map_or(Ok(()), Err)
    }
}

fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}
