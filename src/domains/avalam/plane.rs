//! Sets of cells as bits: one machine integer for the usual board, and an array for any other.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::position::{MOST_BITS, Position};

pub trait Plane:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    fn of(cell: u16) -> Self;

    /// The cells `distance` after and before those of this set.
    fn spread(self, distance: u32) -> Self;

    fn count(self) -> i32;

    /// Removes the lowest cell.
    fn pop(&mut self) -> Option<u16>;

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = u16> {
        std::iter::from_fn(move || self.pop())
    }
}

/// Whether `u128` is a large enough plane.
pub fn is_small(position: &Position) -> bool {
    position.width() < 63 && position.rows.len() * (position.width() + 1) <= 128
}

impl Plane for u128 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn of(cell: u16) -> Self {
        1 << (cell & 127)
    }

    #[inline(always)]
    fn spread(self, distance: u32) -> Self {
        // The mask tells the compiler that the shift is within one word.
        self << (distance & 63) | self >> (distance & 63)
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u16> {
        let lowest = (*self != 0).then(|| self.trailing_zeros() as u16);
        *self &= self.wrapping_sub(1);
        lowest
    }
}

const WORDS: usize = MOST_BITS / 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide([u64; WORDS]);

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl Plane for Wide {
    const EMPTY: Self = Self([0; WORDS]);

    fn of(cell: u16) -> Self {
        let mut plane = Self::EMPTY;
        plane.0[usize::from(cell) / 64] = 1 << (cell % 64);
        plane
    }

    fn spread(self, distance: u32) -> Self {
        let (words, bits) = (distance as usize / 64, distance % 64);
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let pair = |low: usize| word(low.wrapping_add(1)) << 64 | word(low);
        Self(std::array::from_fn(|index| {
            (pair(index.wrapping_sub(words + 1)) << bits >> 64 | pair(index + words) >> bits) as u64
        }))
    }

    fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    fn pop(&mut self) -> Option<u16> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let lowest = index as u16 * 64 + word.trailing_zeros() as u16;
        *word &= *word - 1;
        Some(lowest)
    }
}
