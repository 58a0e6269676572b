//! The features of a state, and its moves in the order in which they are tried.

use super::journeys::Journeys;
use super::packing::Packing;
use crate::domains::sokoban::cells::{Cell, CellSet, Stack};
use crate::domains::sokoban::corral;
use crate::domains::sokoban::floor::{Floor, Reach};
use crate::domains::sokoban::layout::Layout;
use crate::domains::sokoban::level::Direction;
use crate::domains::sokoban::rules::State;
use crate::meter::{Meter, Stop};
use crate::search::queue::Priority;
use crate::search::table::Id;

#[derive(Clone, Copy)]
pub struct Features {
    /// The goals that are filled in the planned order.
    pub packed: u32,
    /// The separate areas of free floor.
    pub areas: u32,
    /// How much the boxes stand in each other's way.
    obstruction: u32,
    /// An estimate of the pushes still to make.
    distance: u32,
}

impl Features {
    /// Less is better. Each feature counts for more than all that follow it.
    fn rank(self) -> u64 {
        let keys = [0xFFFF - self.packed, self.areas, self.obstruction, self.distance];
        keys.into_iter().fold(0, |rank, key| rank << 16 | u64::from(key.min(0xFFFF)))
    }

    /// For each of three advisors, whether it would approve of a move from `before` to here.
    fn improvements_on(self, before: Self) -> [bool; 3] {
        let gains = [
            self.packed > before.packed,
            self.areas < before.areas,
            self.obstruction < before.obstruction,
        ];
        gains.map(|gain| gain && self.packed >= before.packed && self.areas <= before.areas)
    }
}

/// A journey that waits for its turn.
#[derive(Clone, Copy)]
pub struct Move {
    rank: u64,
    pub parent: Id,
    /// How many moves on its path, itself included, no advisor chose.
    pub weight: u16,
    pub from: Cell,
    pub to: Cell,
    pub player: Cell,
}

impl Move {
    pub fn priority(&self) -> Priority {
        Priority { first: self.weight.into(), second: self.rank }
    }
}

/// A state that is about to be expanded.
pub struct Parent<'a, S: CellSet> {
    pub id: Id,
    pub state: &'a State<S>,
    pub reach: &'a Reach<S>,
    pub weight: u16,
    pub pushes_left: u32,
}

impl<S: CellSet> Parent<'_, S> {
    /// Appends its moves to `moves`, the first to try first, and gives its own features.
    pub fn list_moves(
        &self,
        layout: &Layout<S>,
        packing: &Packing,
        journeys: &mut Journeys,
        moves: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<Features, Stop> {
        let (state, first) = (self.state, moves.len());
        let nearest = |cell, player| u32::from(layout.nearest_goal[layout.stance(cell, player)]);
        let here = Features {
            packed: packing.packed(&state.boxes),
            areas: areas(&layout.floor, &state.boxes),
            obstruction: state.boxes.cells().map(|cell| packing.obstruction(cell)).sum(),
            distance: self.pushes_left,
        };
        let corral = corral::tightest(layout, &state.boxes, self.reach);
        let is_wanted = |&cell: &Cell| {
            corral.as_ref().is_none_or(|it| it.has(cell)) && self.can_push(layout, cell)
        };
        let mut advice: [Option<usize>; 3] = [None; 3];
        for from in state.boxes.cells().filter(is_wanted) {
            journeys.explore(layout, state, from);
            for arrival in journeys.arrivals() {
                meter.tick()?;
                let (to, player) = (arrival.cell, arrival.player);
                let boxes = state.boxes.moved(from, to);
                if layout.is_freeze_deadlock(&boxes, to) {
                    continue;
                }
                let there = Features {
                    packed: packing.packed(&boxes),
                    areas: here.areas + journeys.sides.count(to) - journeys.sides.count(from),
                    obstruction: here.obstruction + packing.obstruction(to)
                        - packing.obstruction(from),
                    distance: (here.distance + nearest(to, player))
                        .saturating_sub(nearest(from, state.player)),
                };
                let (rank, weight) = (there.rank(), self.weight.saturating_add(1));
                for (best, approves) in advice.iter_mut().zip(there.improvements_on(here)) {
                    if approves && best.is_none_or(|best| rank < moves[best].rank) {
                        *best = Some(moves.len());
                    }
                }
                meter.push(moves, Move { rank, parent: self.id, weight, from, to, player })?;
            }
        }
        advice.into_iter().flatten().for_each(|best| moves[best].weight = self.weight);
        // A stable sort takes a buffer.
        meter.room_for(size_of_val(&moves[first..]))?;
        moves[first..].sort_by_key(Move::priority);
        Ok(here)
    }

    fn can_push(&self, layout: &Layout<S>, cell: Cell) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            layout.is_live(cell, direction)
                && self.reach.has(layout.floor.next(cell, direction.opposite()))
                && !self.state.boxes.has(layout.floor.next(cell, direction))
        })
    }
}

fn areas<S: CellSet>(floor: &Floor, boxes: &S) -> u32 {
    let (mut seen, mut open, mut areas) = (boxes.clone(), Stack::<S>::new(floor.capacity()), 0);
    seen.add(floor.wall);
    for seed in 0..floor.wall {
        if seen.has(seed) {
            continue;
        }
        areas += 1;
        seen.add(seed);
        open.push(seed);
        while let Some(cell) = open.pop() {
            for next in floor.around(cell) {
                if !seen.has(next) {
                    seen.add(next);
                    open.push(next);
                }
            }
        }
    }
    areas
}
