//! The grid as a sweep sees it: mirrored, framed by walls, and listed by diagonals.

use super::super::board::Board;
use crate::meter::{Meter, Stop};

/// The kinds and rights of a spot, as bits. A wall has none.
pub const PLAIN: u8 = 1;
pub const ENDPOINT: u8 = 2;
/// Going down and right from here, the diagonal meets an endpoint before a wall.
pub const SEES_SOUTH_EAST: u8 = 4;
/// The same, going down and left.
pub const SEES_SOUTH_WEST: u8 = 8;
pub const STARTS_DIAGONAL: u8 = 16;

/// The corner that a sweep starts from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub is_bottom: bool,
    pub is_right: bool,
}

impl Corner {
    pub const ALL: [Self; 4] = [
        Self { is_bottom: false, is_right: false },
        Self { is_bottom: true, is_right: true },
        Self { is_bottom: false, is_right: true },
        Self { is_bottom: true, is_right: false },
    ];
}

/// A spot is a position in the framed grid, and a cell one on the board.
pub struct Layout {
    /// From a spot to the one below it.
    pub stride: usize,
    pub kinds: Vec<u8>,
    /// The spots that are no walls: by diagonal from the top left, each from its top right end.
    pub order: Vec<u32>,
    /// The spots of each pair's start and end.
    pub ends: Vec<[usize; 2]>,
    pub longest_diagonal: usize,
    /// The cell of each spot that is no wall.
    pub cells: Vec<u32>,
}

impl Layout {
    /// The part of `board` that consists of `cells`, among which are the endpoints of `pairs`.
    pub fn new(
        board: &Board,
        cells: impl Iterator<Item = usize> + Clone,
        pairs: std::ops::Range<usize>,
        corner: Corner,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
        for (row, column) in cells.clone().map(|cell| board.place(cell)) {
            (top, left) = (top.min(row), left.min(column));
            (bottom, right) = (bottom.max(row), right.max(column));
        }
        let (width, height) = (right - left + 1, bottom - top + 1);
        let stride = width + 2;
        let spot_of = |cell| {
            let (row, column) = board.place(cell);
            let row = if corner.is_bottom { bottom - row } else { row - top };
            let column = if corner.is_right { right - column } else { column - left };
            (row + 1) * stride + column + 1
        };
        let mut layout = Self {
            stride,
            kinds: meter.filled(0, (height + 2) * stride)?,
            order: Vec::new(),
            ends: Vec::new(),
            longest_diagonal: width.min(height),
            cells: meter.filled(0, (height + 2) * stride)?,
        };
        for cell in cells {
            let spot = spot_of(cell);
            (layout.kinds[spot], layout.cells[spot]) = (PLAIN, cell as u32);
        }
        for pair in &board.pairs[pairs] {
            let ends = [pair.start, pair.end].map(spot_of);
            ends.iter().for_each(|&spot| layout.kinds[spot] = ENDPOINT);
            meter.push(&mut layout.ends, ends)?;
        }
        layout.look_along_diagonals();
        layout.list_diagonals(width, height, meter)?;
        Ok(layout)
    }

    fn look_along_diagonals(&mut self) {
        let (kinds, stride) = (&mut self.kinds, self.stride);
        for spot in (0..kinds.len()).rev() {
            for (sees, step) in [(SEES_SOUTH_EAST, stride + 1), (SEES_SOUTH_WEST, stride - 1)] {
                if kinds[spot] & PLAIN != 0 && kinds[spot + step] & (ENDPOINT | sees) != 0 {
                    kinds[spot] |= sees;
                }
            }
        }
    }

    fn list_diagonals(
        &mut self,
        width: usize,
        height: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for diagonal in 0..width + height - 1 {
            meter.tick()?;
            let mut mark = STARTS_DIAGONAL;
            for row in diagonal.saturating_sub(width - 1)..height.min(diagonal + 1) {
                let spot = (row + 1) * self.stride + diagonal - row + 1;
                if self.kinds[spot] != 0 {
                    self.kinds[spot] |= std::mem::take(&mut mark);
                    meter.push(&mut self.order, spot as u32)?;
                }
            }
        }
        Ok(())
    }
}
