//! One pattern database: for every placement of a group of tiles, the fewest moves of those tiles
//! that bring them home.

use crate::meter::{Meter, Stop};

/// A bit for each cell.
type Cells = u16;

/// The cell of each tile of the group, four bits each. It is the index into the table.
type Placement = u32;

/// A board's cells, for moving whole sets of them at once.
pub struct Floor {
    width: u8,
    all: Cells,
    leftmost: Cells,
    rightmost: Cells,
}

impl Floor {
    pub fn new(width: u8, height: u8) -> Self {
        let leftmost: Cells = (0..height).map(|row| 1 << (row * width)).sum();
        let all = Cells::MAX >> (16 - width * height);
        Self { width, all, leftmost, rightmost: leftmost << (width - 1) }
    }

    fn beside(&self, cells: Cells) -> Cells {
        let sideways = (cells & !self.leftmost) >> 1 | (cells & !self.rightmost) << 1;
        (sideways | cells >> self.width | cells << self.width) & self.all
    }

    /// Where the blank can go from `cell` without moving a tile of the group, and so for free.
    fn region(&self, cell: u8, taken: Cells) -> Cells {
        let mut region = 1 << cell;
        loop {
            let wider = region | self.beside(region) & !taken;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }
}

/// The entries of the table for a group of so many tiles.
pub fn length(tiles: usize) -> usize {
    1 << (4 * tiles)
}

/// Fills `table` by a breadth-first search back from `homes`. A state is a placement and the
/// blank's region, and an entry is the least over the regions, which is the first to be reached.
pub fn fill(
    table: &mut [u8],
    floor: &Floor,
    (homes, blank_home): (&[u8], u8),
    meter: &mut Meter,
) -> Result<(), Stop> {
    let cells_of = |placement: Placement| {
        (0..4 * homes.len() as u32)
            .step_by(4)
            .map(move |shift| (shift, (placement >> shift & 15) as u8))
    };
    let taken_by = |placement| cells_of(placement).fold(0, |taken, (_, cell)| taken | 1 << cell);
    let home =
        homes.iter().rev().fold(0, |placement, &cell| placement << 4 | Placement::from(cell));
    let mut reached: Vec<Cells> = meter.filled(0, table.len())?;
    reached[home as usize] = floor.region(blank_home, taken_by(home));
    let (mut layer, mut moves) = (vec![(home, reached[home as usize])], 0);

    while !layer.is_empty() {
        moves += 1;
        let mut next_layer = Vec::new();
        for &(placement, region) in &layer {
            meter.tick()?;
            let taken = taken_by(placement);
            for (shift, from) in cells_of(placement) {
                let mut targets = floor.beside(1 << from) & region;
                while targets != 0 {
                    let to = targets.trailing_zeros() as u8;
                    targets &= targets - 1;
                    let next = placement ^ Placement::from(from ^ to) << shift;
                    let known = &mut reached[next as usize];
                    if *known >> from & 1 == 0 {
                        if *known == 0 {
                            table[next as usize] = moves;
                        }
                        let region = floor.region(from, taken ^ (1 << from | 1 << to));
                        *known |= region;
                        meter.push(&mut next_layer, (next, region))?;
                    }
                }
            }
        }
        // In order, neighbouring placements read neighbouring memory.
        next_layer.sort_unstable_by_key(|&(placement, _)| placement);
        meter.release(std::mem::replace(&mut layer, next_layer));
    }
    meter.release(reached);
    Ok(())
}
