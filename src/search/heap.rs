//! The binary heap behind the priority queue, for priorities too large for buckets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::table::Id;
use crate::meter::{Meter, Stop};

const PART_BITS: u32 = 48;
const MOST_PACKED: u64 = (1 << PART_BITS) - 1;

/// Least `first` leaves first, and among equals least `second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    pub first: u64,
    pub second: u64,
}

/// The greatest leaves first, so among equal priorities the highest id.
type Entry = (Reverse<Priority>, Id);

/// Nearly every entry packs into one integer of the same order, which compares without a branch.
#[derive(Default)]
pub struct Heap {
    packed: BinaryHeap<u128>,
    too_wide: BinaryHeap<Entry>,
}

impl Heap {
    #[inline]
    pub fn push(&mut self, priority: Priority, id: Id, meter: &mut Meter) -> Result<(), Stop> {
        if priority.first.max(priority.second) > MOST_PACKED {
            return push(&mut self.too_wide, (Reverse(priority), id), meter);
        }
        let parts = (u128::from(priority.first) << PART_BITS) | u128::from(priority.second);
        push(&mut self.packed, (!parts << Id::BITS) | u128::from(id), meter)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Priority, Id)> {
        let is_next = |&wide: &Entry| Some(wide) > self.packed.peek().copied().map(unpack);
        let entry = match self.too_wide.peek().is_some_and(is_next) {
            true => self.too_wide.pop(),
            false => self.packed.pop().map(unpack),
        };
        entry.map(|(Reverse(priority), id)| (priority, id))
    }
}

#[inline(always)]
fn unpack(packed: u128) -> Entry {
    let parts = !packed >> Id::BITS;
    let (first, second) = ((parts >> PART_BITS) as u64, parts as u64 & MOST_PACKED);
    (Reverse(Priority { first, second }), packed as Id)
}

#[inline(always)]
fn push<T: Ord>(heap: &mut BinaryHeap<T>, entry: T, meter: &mut Meter) -> Result<(), Stop> {
    if heap.len() == heap.capacity() {
        grow(heap, meter)?;
    }
    heap.push(entry);
    Ok(())
}

#[cold]
fn grow<T: Ord>(heap: &mut BinaryHeap<T>, meter: &mut Meter) -> Result<(), Stop> {
    let mut entries = std::mem::take(heap).into_vec();
    let grown = meter.reserve(&mut entries, 1);
    *heap = entries.into();
    grown
}
