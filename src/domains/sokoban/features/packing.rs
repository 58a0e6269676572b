//! An order in which the goals can be filled, found by emptying them.

use crate::domains::sokoban::cells::{Cell, CellSet};
use crate::domains::sokoban::layout::Layout;
use crate::domains::sokoban::rules::State;
use crate::domains::sokoban::sides::{NEVER, Sides};
use crate::meter::{Meter, Stop};

/// Measuring obstruction takes time quadratic in the cells, so larger levels do without.
const MOST_MEASURED_CELLS: usize = 2000;

pub struct Packing {
    /// Groups of goals, the first to fill first. Within a group any order will do.
    layers: Vec<Vec<Cell>>,
    obstruction: Vec<u16>,
}

impl Packing {
    /// Takes away, round by round, the goals that a box could still get to if it were the last.
    pub fn plan<S: CellSet>(
        layout: &Layout<S>,
        start: &State<S>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let floor = &layout.floor;
        let sources: Vec<Cell> = start.boxes.cells().filter(|&it| !layout.goals.has(it)).collect();
        let (mut filled, mut layers, mut sides) =
            (layout.goals.clone(), Vec::new(), Sides::default());
        loop {
            let mut layer = Vec::new();
            for goal in filled.cells() {
                meter.check()?;
                sides.survey(floor, goal, |cell| filled.has(cell));
                let distances = sides.distances(floor, [goal]);
                let can_come_from = |&source: &Cell| {
                    sides.has(source)
                        && match sides.has(start.player) {
                            true => distances[sides.stance(floor, source, start.player)] != NEVER,
                            false => distances[usize::from(source) * 4..][..4] != [NEVER; 4],
                        }
                };
                layer.extend(sources.iter().any(can_come_from).then_some(goal));
            }
            if layer.is_empty() {
                break;
            }
            layer.iter().for_each(|&goal| filled.remove(goal));
            layers.push(layer);
        }
        // These need boxes to be parked on the way, which this plan does not foresee.
        layers.push(filled.cells().collect());
        layers.reverse();
        Ok(Self { layers, obstruction: obstruction(layout, start, &sources, meter)? })
    }

    /// How many of the level's boxes a box on `cell` would cut off from every goal.
    pub fn obstruction(&self, cell: Cell) -> u32 {
        self.obstruction[usize::from(cell)].into()
    }

    /// How many goals are filled in the planned order.
    pub fn packed<S: CellSet>(&self, boxes: &S) -> u32 {
        let mut packed = 0;
        for layer in &self.layers {
            let filled = layer.iter().filter(|&&goal| boxes.has(goal)).count();
            packed += filled as u32;
            if filled < layer.len() {
                break;
            }
        }
        packed
    }
}

fn obstruction<S: CellSet>(
    layout: &Layout<S>,
    start: &State<S>,
    sources: &[Cell],
    meter: &mut Meter,
) -> Result<Vec<u16>, Stop> {
    let (floor, mut sides) = (&layout.floor, Sides::default());
    let mut obstruction = vec![0; floor.capacity()];
    if floor.capacity() > MOST_MEASURED_CELLS {
        return Ok(obstruction);
    }
    for cell in (0..floor.wall).filter(|&cell| !layout.goals.has(cell) && cell != start.player) {
        meter.tick()?;
        sides.survey(floor, start.player, |it| it == cell);
        let distances = sides.distances(floor, layout.goals.cells());
        let is_cut_off = |&&source: &&Cell| {
            source != cell
                && (!sides.has(source)
                    || distances[sides.stance(floor, source, start.player)] == NEVER)
        };
        obstruction[usize::from(cell)] = sources.iter().filter(is_cut_off).count() as u16;
    }
    Ok(obstruction)
}
