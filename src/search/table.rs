//! States stored once in an arena, and found again through a compact hash table.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use prefetch_index::prefetch_index;

use super::Problem;
use crate::meter::{Meter, Stop};

/// The position of an entry in the arena, in order of insertion.
pub type Id = u32;

/// Ids leave two bits of a `u32` free, for the flags of a tree node.
pub const ID_BITS: u32 = 30;
const FIRST_SLOT_COUNT: usize = 64;
const EMPTY: u32 = 0;

/// What is stored with each state.
pub trait Payload {
    /// Whether a later entry has taken this one's place as the entry for its state.
    fn is_replaced(&self) -> bool {
        false
    }
}

impl Payload for bool {}
impl Payload for u32 {}

/// An arena of (state, payload) entries with an index from state to entry.
///
/// The index is a linear-probing table of `u32` slots, at most three quarters full. A slot holds
/// an id plus 1, and in the bits that no id needs, a tag from the state's hash, so that a probe
/// seldom touches the arena in vain. With [`Problem::dense_index`] it is a plain array.
pub struct StateTable<P: Problem, V> {
    entries: Vec<(P::State, V)>,
    slots: Vec<u32>,
    id_mask: u32,
    /// The number of entries at which the index must grow.
    capacity: usize,
}

/// Where a state is in the index, or where it would go.
pub struct Probe {
    slot: usize,
    tag: u32,
    pub found: Option<Id>,
}

impl<P: Problem, V: Payload> StateTable<P, V> {
    pub fn new(problem: &P, meter: &mut Meter) -> Result<Self, Stop> {
        let (slot_count, id_mask, capacity) = match problem.dense_index(&problem.initial_state()) {
            Some((_, count)) => (count, u32::MAX, (1 << ID_BITS) - 1),
            None => (FIRST_SLOT_COUNT, FIRST_SLOT_COUNT as u32 - 1, FIRST_SLOT_COUNT / 4 * 3),
        };
        let slots = meter.filled(EMPTY, slot_count)?;
        Ok(Self { entries: Vec::new(), slots, id_mask, capacity })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn state(&self, id: Id) -> &P::State {
        &self.entries[id as usize].0
    }

    #[inline(always)]
    pub fn payload(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }

    #[inline(always)]
    pub fn payload_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }

    /// The key of `state` for [`StateTable::probe`]. Its slot starts loading into the cache, so
    /// take the keys of all siblings before probing for any.
    #[inline(always)]
    pub fn key(&self, problem: &P, state: &P::State) -> u64 {
        if let Some((index, _)) = problem.dense_index(state) {
            return index as u64;
        }
        let hash = FixedState::default().hash_one(state);
        prefetch_index(&self.slots, hash as usize & self.id_mask as usize);
        hash
    }

    #[inline(always)]
    pub fn probe(&self, problem: &P, state: &P::State, key: u64) -> Probe {
        if problem.dense_index(state).is_some() {
            let slot = key as usize;
            return Probe { slot, tag: 0, found: self.slots[slot].checked_sub(1) };
        }
        let tag = self.tag(key);
        let mut slot = key as usize & self.id_mask as usize;
        loop {
            let content = self.slots[slot];
            if content == EMPTY {
                return Probe { slot, tag, found: None };
            }
            let id = (content & self.id_mask) - 1;
            if content & !self.id_mask == tag && self.state(id) == state {
                return Probe { slot, tag, found: Some(id) };
            }
            slot = (slot + 1) & self.id_mask as usize;
        }
    }

    /// Appends an entry, and makes it the one that the probed state leads to.
    #[inline(always)]
    pub fn insert(
        &mut self,
        problem: &P,
        probe: Probe,
        entry: (P::State, V),
        meter: &mut Meter,
    ) -> Result<Id, Stop> {
        let id = self.entries.len() as Id;
        meter.push(&mut self.entries, entry)?;
        self.slots[probe.slot] = probe.tag | (id + 1);
        if self.entries.len() == self.capacity {
            self.double_index(problem, meter)?;
        }
        Ok(id)
    }

    /// The id of `state`, which is inserted with `payload` if it is new.
    #[inline(always)]
    pub fn intern(
        &mut self,
        problem: &P,
        (state, key): (P::State, u64),
        payload: V,
        meter: &mut Meter,
    ) -> Result<Id, Stop> {
        let probe = self.probe(problem, &state, key);
        probe.found.map_or_else(|| self.insert(problem, probe, (state, payload), meter), Ok)
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.id_mask
    }

    /// Rebuilds the index from the arena, so the old one is freed first and adds nothing to the peak.
    #[cold]
    fn double_index(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Stop> {
        const BATCH: usize = 32;
        if self.id_mask.count_ones() >= ID_BITS {
            return Err(Stop::MemoryLimit);
        }
        let slot_count = self.slots.len() * 2;
        meter.release(std::mem::take(&mut self.slots));
        self.slots = meter.filled(EMPTY, slot_count)?;
        self.id_mask = slot_count as u32 - 1;
        self.capacity = slot_count / 4 * 3;
        let mut hashes = [0; BATCH];
        for (number, batch) in self.entries.chunks(BATCH).enumerate() {
            meter.tick()?;
            for (hash, (state, _)) in hashes.iter_mut().zip(batch) {
                *hash = self.key(problem, state);
            }
            for (offset, (&hash, (_, payload))) in hashes.iter().zip(batch).enumerate() {
                if payload.is_replaced() {
                    continue;
                }
                let mut slot = hash as usize & (slot_count - 1);
                while self.slots[slot] != EMPTY {
                    slot = (slot + 1) & (slot_count - 1);
                }
                self.slots[slot] = self.tag(hash) | ((number * BATCH + offset) as u32 + 1);
            }
        }
        Ok(())
    }
}
