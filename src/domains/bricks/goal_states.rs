//! The list of all goal states: every way to lay all bricks with the master on the goal.

use super::geometry::{Brick, Geometry, MASTER_SHAPE};
use crate::meter::{Meter, Stop};

/// A label is a byte.
const MOST_BRICKS: usize = 255;
const MOST_STATES: usize = 1_000_000;
const MOST_BYTES: usize = 256 << 20;

/// What a row holds in the cells of a brick. An empty cell holds 0.
#[derive(Clone, Copy, Debug)]
pub enum Labels {
    /// The brick's place in the order of normalised numbers.
    Numbers,
    Shapes,
}

impl Labels {
    /// Writes the brick that is `rank`th in normalised order, from 0, into `row`.
    #[inline(always)]
    pub fn paint(self, geometry: &Geometry, brick: Brick, rank: usize, row: &mut [u8]) {
        let label = match self {
            Self::Numbers => rank,
            Self::Shapes => brick.shape(),
        };
        fill(geometry, brick, label as u8 + 1, row);
    }
}

#[inline(always)]
fn fill(geometry: &Geometry, brick: Brick, label: u8, row: &mut [u8]) {
    geometry.cells_of(brick).for_each(|cell| row[geometry.floor_index[cell]] = label);
}

/// All that the list depends on. Where the bricks start is no part of it.
pub fn subject(geometry: &Geometry) -> String {
    let shapes: Vec<_> = geometry.shapes.iter().map(|shape| &shape.offsets).collect();
    let Geometry { stride, floor, targets, .. } = geometry;
    format!("{stride} {floor:?} {targets:?} {shapes:?} {:?}", counts(geometry))
}

/// A row for each goal state, with a byte for each floor cell.
///
/// Gives up past the cap, because the least over part of the list can overestimate.
pub fn list(geometry: &Geometry, labels: Labels, meter: &mut Meter) -> Result<Vec<u8>, Stop> {
    if geometry.start.len() > MOST_BRICKS {
        return Err(Stop::GaveUp(format!("goal states are listed for up to {MOST_BRICKS} bricks")));
    }
    let covered = geometry.start.iter().flat_map(|&brick| geometry.cells_of(brick)).count();
    let (row, rows) = (vec![0; geometry.floor.len()], Vec::new());
    let mut lister = Lister { geometry, labels, meter, unplaced: counts(geometry), row, rows };
    lister.unplaced[MASTER_SHAPE] = 0;
    for &target in &geometry.targets {
        lister.row.fill(0);
        labels.paint(geometry, Brick::new(target, MASTER_SHAPE), 0, &mut lister.row);
        lister.place(1, 0, geometry.floor.len() - covered)?;
    }
    Ok(lister.rows)
}

fn counts(geometry: &Geometry) -> Vec<usize> {
    let mut counts = vec![0; geometry.shapes.len()];
    geometry.start.iter().for_each(|brick| counts[brick.shape()] += 1);
    counts
}

struct Lister<'a> {
    geometry: &'a Geometry,
    labels: Labels,
    meter: &'a mut Meter,
    /// How many bricks of each shape are still to be laid.
    unplaced: Vec<usize>,
    row: Vec<u8>,
    rows: Vec<u8>,
}

impl Lister<'_> {
    /// Lays the bricks from the `rank`th on, with anchors from the floor cell `first` on, leaving
    /// at most `gaps` cells empty. Anchors rise, so each state comes once and in normal form.
    fn place(&mut self, rank: usize, first: usize, mut gaps: usize) -> Result<(), Stop> {
        let geometry = self.geometry;
        if rank == geometry.start.len() {
            return self.record();
        }
        for index in first..geometry.floor.len() {
            if self.row[index] != 0 {
                continue;
            }
            self.meter.tick()?;
            for shape in 0..geometry.shapes.len() {
                let brick = Brick::new(geometry.floor[index], shape);
                let is_free = |cell| {
                    geometry.admits(shape, cell) && self.row[geometry.floor_index[cell]] == 0
                };
                if self.unplaced[shape] > 0 && geometry.cells_of(brick).all(is_free) {
                    self.unplaced[shape] -= 1;
                    self.labels.paint(geometry, brick, rank, &mut self.row);
                    self.place(rank + 1, index + 1, gaps)?;
                    fill(geometry, brick, 0, &mut self.row);
                    self.unplaced[shape] += 1;
                }
            }
            let Some(fewer) = gaps.checked_sub(1) else { break };
            gaps = fewer;
        }
        Ok(())
    }

    fn record(&mut self) -> Result<(), Stop> {
        let cap = MOST_STATES.min(MOST_BYTES / self.row.len());
        if self.rows.len() == cap * self.row.len() {
            return Err(Stop::GaveUp(format!("there are more than {cap} goal states to list")));
        }
        self.meter.reserve(&mut self.rows, self.row.len())?;
        self.rows.extend_from_slice(&self.row);
        Ok(())
    }
}
