//! The transposition table: what earlier searches found out about a position.

use crate::meter::Meter;

const FIRST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 22;

/// How a stored value relates to the position's true one at that depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Upper,
    Both,
}

#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub key: u64,
    pub value: i32,
    pub bound: Bound,
    /// `u8::MAX` if the value rests on finished games alone.
    pub depth: u8,
    pub best_move: M,
}

/// A new entry takes the place of the one in its slot. The table starts small, so that a short
/// search does not pay for clearing a large one.
pub struct Table<M> {
    slots: Vec<Option<Entry<M>>>,
    stores: usize,
}

impl<M: Copy> Table<M> {
    pub fn new() -> Self {
        Self { slots: vec![None], stores: 0 }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry<M>> {
        self.slots[key as usize & (self.slots.len() - 1)].filter(|entry| entry.key == key)
    }

    #[inline(always)]
    pub fn store(&mut self, entry: Entry<M>, meter: &mut Meter) {
        self.stores += 1;
        if self.stores == self.slots.len() && self.slots.len() < MOST_SLOTS {
            self.grow(meter);
        }
        let slot = entry.key as usize & (self.slots.len() - 1);
        self.slots[slot] = Some(entry);
    }

    /// The table leaves half the memory limit to the rest of the search, and past that stays as it is.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) {
        let count = (self.slots.len() * 4).max(FIRST_SLOTS);
        if meter.room_for(2 * count * size_of::<Option<Entry<M>>>()).is_err() {
            return;
        }
        let Ok(mut slots) = meter.filled(None, count) else { return };
        for entry in self.slots.iter().flatten() {
            slots[entry.key as usize & (count - 1)] = Some(*entry);
        }
        meter.release(std::mem::replace(&mut self.slots, slots));
    }
}
