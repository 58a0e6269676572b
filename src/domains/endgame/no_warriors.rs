//! The exact damage of the same grid with its warriors removed.
//!
//! Without warriors, walking away from Thanos is free. So all cells of one connected part of that
//! free ground are alike, and so are the stones on it. The table therefore needs only a region
//! for Iron Man and a count of stones for each region, and stays small for any grid.

use super::grid::{COLLECT_DAMAGE, Grid};
use super::rules::{Bits, Endgame};
use crate::meter::{Meter, Stop};
use crate::search::{Claim, Estimate, Heuristic};

const NEVER: u32 = u32::MAX;
const UNASSIGNED: u8 = u8::MAX;

/// Thanos's cell, one cell beside it, or a connected part of the rest.
struct Region {
    thanos_damage: u32,
    neighbours: Vec<usize>,
}

/// The stones of one region. Their count is one digit of the table's row number.
struct Pile<const WORDS: usize> {
    region: usize,
    stones: Bits<WORDS>,
    stride: usize,
    radix: usize,
}

pub struct NoWarriors<const WORDS: usize> {
    region_of_cell: Vec<u8>,
    region_count: usize,
    piles: Vec<Pile<WORDS>>,
    /// By row, then by Iron Man's region.
    damage: Vec<u32>,
}

impl<const WORDS: usize> NoWarriors<WORDS> {
    pub fn build(game: &Endgame<WORDS>, meter: &mut Meter) -> Result<Self, Stop> {
        let (region_of_cell, regions) = regions(&game.grid, meter)?;
        let thanos = usize::from(region_of_cell[game.thanos]);
        let (mut piles, mut rows) = (Vec::new(), 1);
        for region in 0..regions.len() {
            let stones = game
                .stones_where(|cell| usize::from(region_of_cell[game.grid.index(cell)]) == region);
            let radix = stones.count_in(stones) as usize + 1;
            if radix > 1 {
                piles.push(Pile { region, stones, stride: rows, radix });
                rows *= radix;
            }
        }

        let width = regions.len();
        let mut damage = meter.filled(NEVER, rows * width)?;
        damage[thanos] = 0;
        for row in 0..rows {
            meter.tick()?;
            for pile in piles.iter().filter(|pile| row / pile.stride % pile.radix > 0) {
                let after = damage[(row - pile.stride) * width + pile.region];
                let collect = COLLECT_DAMAGE + regions[pile.region].thanos_damage;
                damage[row * width + pile.region] = after.saturating_add(collect);
            }
            // Bellman-Ford over a handful of regions. Thanos's stays closed while stones are left.
            let damage = &mut damage[row * width..][..width];
            for from in (0..width * width).map(|round| round % width).filter(|&from| from != thanos)
            {
                for &to in &regions[from].neighbours {
                    damage[from] =
                        damage[from].min(damage[to].saturating_add(regions[to].thanos_damage));
                }
            }
        }
        Ok(Self { region_of_cell, region_count: width, piles, damage })
    }
}

fn regions(grid: &Grid, meter: &mut Meter) -> Result<(Vec<u8>, Vec<Region>), Stop> {
    let mut region_of_cell = meter.filled(UNASSIGNED, grid.cell_count())?;
    let (mut regions, mut open) = (Vec::new(), std::collections::VecDeque::new());
    for seed in 0..grid.cell_count() {
        if region_of_cell[seed] != UNASSIGNED {
            continue;
        }
        let thanos_damage = grid.thanos_damage(grid.cell(seed));
        region_of_cell[seed] = regions.len() as u8;
        open.extend((thanos_damage == 0).then(|| grid.cell(seed)));
        while let Some(cell) = open.pop_front() {
            meter.tick()?;
            for next in grid.neighbours(cell).filter(|&next| grid.thanos_damage(next) == 0) {
                if std::mem::replace(&mut region_of_cell[grid.index(next)], regions.len() as u8)
                    == UNASSIGNED
                {
                    open.push_back(next);
                }
            }
        }
        regions.push(Region { thanos_damage, neighbours: Vec::new() });
    }
    // Every border between two regions has a cell beside Thanos on one side.
    for cell in grid.neighbours(grid.thanos) {
        for next in grid.neighbours(cell) {
            let [here, there] =
                [cell, next].map(|cell| usize::from(region_of_cell[grid.index(cell)]));
            regions[here].neighbours.push(there);
            regions[there].neighbours.push(here);
        }
    }
    Ok((region_of_cell, regions))
}

impl<const WORDS: usize> Heuristic<Endgame<WORDS>> for NoWarriors<WORDS> {
    const CLAIM: Claim = Claim::Consistent;

    #[inline]
    fn estimate(&self, _: &Endgame<WORDS>, state: &Bits<WORDS>) -> Estimate<u32> {
        let Some(index) = state.position() else { return Estimate::Cost(0) };
        let row: usize =
            self.piles.iter().map(|pile| state.count_in(pile.stones) as usize * pile.stride).sum();
        match self.damage[row * self.region_count + usize::from(self.region_of_cell[index])] {
            NEVER => Estimate::DeadEnd,
            damage => Estimate::Cost(damage),
        }
    }
}
