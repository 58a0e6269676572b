//! The frontiers that a sweep has been through, and so need not search from again.

use crate::meter::{Meter, Stop};

const MOST_WORDS: usize = 1 << 22;

/// A cache of whole keys, in which a newer key pushes out an older one. It grows as it is used.
pub struct Failures {
    /// The key to look up next. Its first word is never 0, which marks a free slot.
    pub key: Vec<u32>,
    slots: Vec<u32>,
    stored: usize,
}

impl Failures {
    pub fn new(key_words: usize, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self {
            key: meter.filled(0, key_words)?,
            slots: meter.filled(0, 16 * key_words)?,
            stored: 0,
        })
    }

    /// Stores the key, and tells whether it was there already.
    pub fn replace(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let words = self.key.len();
        if self.stored * words > self.slots.len() && self.slots.len() * 4 <= MOST_WORDS {
            let larger = meter.filled(0, self.slots.len() * 4)?;
            meter.release(std::mem::replace(&mut self.slots, larger));
            self.stored = 0;
        }
        let slot = slot_of(&self.key, self.slots.len() / words);
        let slot = &mut self.slots[slot * words..][..words];
        if *slot == self.key {
            return Ok(true);
        }
        slot.copy_from_slice(&self.key);
        self.stored += 1;
        Ok(false)
    }
}

/// A hash of our own, because node counts depend on it and must be the same on every machine.
fn slot_of(key: &[u32], slots: usize) -> usize {
    let mix = |hash: u64, &word| {
        (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    (((key.iter().fold(0, mix) >> 32) * slots as u64) >> 32) as usize
}
