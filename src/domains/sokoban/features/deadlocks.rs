//! Deadlock tests that cost too much for every push. Each solves an easier problem, and so never
//! condemns a state that has a solution.

use std::collections::hash_map::Entry;

use foldhash::fast::FixedState;

use crate::domains::sokoban::assignment::{Assignment, Distances};
use crate::domains::sokoban::cells::{Cell, CellSet};
use crate::domains::sokoban::floor::Reach;
use crate::domains::sokoban::layout::Layout;
use crate::domains::sokoban::level::Direction;
use crate::domains::sokoban::rules::State;
use crate::domains::sokoban::sides::Sides;
use crate::meter::{Meter, Stop};

type HashMap<K, V> = std::collections::HashMap<K, V, FixedState>;
type HashSet<K> = std::collections::HashSet<K, FixedState>;

/// The tables are emptied at these sizes, which bounds their memory.
const MOST_FENCE_WORDS: usize = 800_000;
const MOST_DISTANCES: usize = 20_000_000;
/// A fence that is not settled within so many states gets the benefit of the doubt.
const MOST_FENCE_STATES: usize = 100;

/// The level with some boxes frozen on their goals, which makes them walls.
struct Remainder {
    sides: Sides,
    distances: Distances,
    assignment: Assignment,
}

pub struct Deadlocks<'a, S: CellSet> {
    layout: &'a Layout<S>,
    /// By the frozen boxes, and the first cell on the player's side of them.
    remainders: HashMap<(S, Cell), Remainder>,
    /// Whether these boxes alone are dead, with the player in the area of this cell.
    fences: HashMap<(S, Cell), bool>,
    seen: HashSet<(S, Cell)>,
    open: Vec<(S, Cell)>,
}

impl<'a, S: CellSet> Deadlocks<'a, S> {
    pub fn new(layout: &'a Layout<S>) -> Self {
        let (remainders, fences, seen) = Default::default();
        Self { layout, remainders, fences, seen, open: Vec::new() }
    }

    /// The matching bound with frozen boxes as walls, or `None` if there is no matching.
    pub fn pushes_left(
        &mut self,
        state: &State<S>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let (layout, floor) = (self.layout, &self.layout.floor);
        let frozen = layout.frozen(state.boxes.clone());
        let reach = floor.reach(&frozen, state.player);
        let is_stranded =
            |cell| !reach.has(cell) && state.boxes.has(cell) != layout.goals.has(cell);
        if state.boxes.cells().chain(layout.goals.cells()).any(is_stranded) {
            return Ok(None);
        }
        if self.remainders.len() * floor.capacity() * 4 * (layout.goals.cells().count() + 2)
            > MOST_DISTANCES
        {
            self.remainders.drain().for_each(|(_, remainder)| remainder.distances.release(meter));
        }
        let Remainder { sides, distances, assignment } =
            match self.remainders.entry((frozen, reach.first)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let mut sides = Sides::default();
                    sides.survey(floor, reach.first, |cell| !reach.has(cell));
                    let distances = Distances::build(layout, &sides, meter)?;
                    place.insert(Remainder { sides, distances, assignment: Assignment::default() })
                }
            };
        let loose = state.boxes.cells().filter(|&cell| reach.has(cell));
        let stances = loose.map(|cell| sides.stance(floor, cell, state.player));
        assignment.solve(distances, stances, || if S::IS_LARGE { meter.check() } else { Ok(()) })
    }

    /// Whether some area that the player cannot enter has a fence that can never be cleared.
    pub fn has_dead_fence(
        &mut self,
        state: &State<S>,
        reach: &Reach<S>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let floor = &self.layout.floor;
        let mut tried = S::empty(floor.capacity());
        for seed in 0..floor.wall {
            if !reach.is_fenced_off(seed) || tried.has(seed) {
                continue;
            }
            let (mut pen, mut fence) = (S::empty(floor.capacity()), S::empty(floor.capacity()));
            let area = floor.reach(&state.boxes, seed);
            for cell in (0..floor.wall).filter(|&cell| area.has(cell)) {
                tried.add(cell);
                pen.add(cell);
                floor
                    .around(cell)
                    .into_iter()
                    .filter(|&it| state.boxes.has(it))
                    .for_each(|it| fence.add(it));
            }
            // The boxes just behind a fence are often what keeps it shut.
            let touching = fence.clone();
            let touching = touching.cells().flat_map(|cell| floor.around(cell));
            touching.filter(|&cell| state.boxes.has(cell)).for_each(|cell| fence.add(cell));
            fence.cells().for_each(|cell| pen.add(cell));
            let key = (fence.clone(), floor.reach(&fence, state.player).first);
            let is_dead = match self.fences.get(&key) {
                Some(&is_dead) => is_dead,
                None => {
                    let is_dead = self.cannot_clear(&pen, key.clone(), meter)?;
                    if self.fences.len() * pen.as_ref().len() > MOST_FENCE_WORDS {
                        self.fences.clear();
                    }
                    *self.fences.entry(key).or_insert(is_dead)
                }
            };
            if is_dead {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches with only the boxes of `start`, each of which vanishes when it leaves `pen`. True
    /// if they can neither all get onto goals or out, nor let the player in everywhere.
    fn cannot_clear(&mut self, pen: &S, start: (S, Cell), meter: &mut Meter) -> Result<bool, Stop> {
        let (layout, floor) = (self.layout, &self.layout.floor);
        self.seen.clear();
        self.open.clear();
        self.open.push(start);
        while let Some((boxes, player)) = self.open.pop() {
            meter.tick()?;
            let reach = floor.reach(&boxes, player);
            let key = (boxes.clone(), reach.first);
            if self.fences.get(&key) == Some(&true) || !self.seen.insert(key) {
                continue;
            }
            if self.seen.len() > MOST_FENCE_STATES
                || boxes.cells().all(|cell| layout.goals.has(cell))
                || !pen.cells().any(|cell| reach.is_fenced_off(cell))
            {
                return Ok(false);
            }
            let siblings = self.open.len();
            'boxes: for cell in boxes.cells() {
                for direction in Direction::ALL.into_iter().filter(|&it| layout.is_live(cell, it)) {
                    let to = floor.next(cell, direction);
                    if !reach.has(floor.next(cell, direction.opposite())) || boxes.has(to) {
                        continue;
                    }
                    let mut after = boxes.moved(cell, to);
                    if layout.is_freeze_deadlock(&after, to) {
                        continue;
                    }
                    let leaves = !pen.has(to);
                    if leaves {
                        // One box less can only help, so no other push needs to be tried.
                        after.remove(to);
                        self.open.truncate(siblings);
                    }
                    self.open.push((after, cell));
                    if leaves {
                        break 'boxes;
                    }
                }
            }
        }
        Ok(true)
    }
}
