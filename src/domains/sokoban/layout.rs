//! What never changes in a level, and the deadlocks that follow from it.

use super::cells::{Cell, CellSet, Stack};
use super::floor::Floor;
use super::level::{Direction, Level};
use super::sides::{NEVER, Sides, Stance};

pub struct Layout<S> {
    pub floor: Floor,
    pub goals: S,
    /// Of the empty floor.
    pub sides: Sides,
    /// For each stance, the pushes that bring a lone box to the nearest goal.
    pub nearest_goal: Vec<u16>,
    /// For each cell, a bit for each direction of a push after which a lone box can reach a goal.
    live_pushes: Vec<u8>,
}

impl<S: CellSet> Layout<S> {
    pub fn new(level: &Level, floor: Floor) -> Self {
        let goals: S = floor.set(&level.goals);
        let mut sides = Sides::default();
        sides.survey(&floor, 0, |_| false);
        let nearest_goal = sides.distances(&floor, goals.cells());
        let mut live_pushes = vec![0; floor.capacity()];
        for stance in 0..usize::from(floor.wall) * 4 {
            for (direction, after) in sides.pushes(&floor, stance) {
                live_pushes[stance / 4] |=
                    u8::from(nearest_goal[after] != NEVER) << direction as u8;
            }
        }
        Self { floor, goals, sides, nearest_goal, live_pushes }
    }

    #[inline(always)]
    pub fn stance(&self, cell: Cell, player: Cell) -> Stance {
        self.sides.stance(&self.floor, cell, player)
    }

    /// Whether the walls allow this push, and leave the box a way to a goal after it.
    #[inline(always)]
    pub fn is_live(&self, cell: Cell, direction: Direction) -> bool {
        self.live_pushes[usize::from(cell)] >> direction as u8 & 1 != 0
    }

    /// Whether on both axes a wall, dead cells or one of `boxes` keep a box on `cell` in place.
    #[inline(always)]
    fn is_stuck(&self, boxes: &S, cell: Cell) -> bool {
        let ([down, up, left, right], live) =
            (self.floor.around(cell), self.live_pushes[usize::from(cell)]);
        (live & 0b0011 == 0 || boxes.has(down) || boxes.has(up))
            && (live & 0b1100 == 0 || boxes.has(left) || boxes.has(right))
    }

    /// Whether the box on `cell` can never move again, and it or one frozen with it is off goal.
    #[inline(always)]
    pub fn is_freeze_deadlock(&self, boxes: &S, cell: Cell) -> bool {
        self.is_stuck(boxes, cell) && {
            let frozen = self.frozen(self.stuck_cluster(boxes, cell));
            frozen.has(cell) && frozen.cells().any(|cell| !self.goals.has(cell))
        }
    }

    /// The stuck boxes that touch `start`, directly or through each other.
    fn stuck_cluster(&self, boxes: &S, start: Cell) -> S {
        let capacity = self.floor.capacity();
        let (mut cluster, mut open) = (S::empty(capacity), Stack::<S>::new(capacity));
        cluster.add(start);
        open.push(start);
        while let Some(cell) = open.pop() {
            for next in self.floor.around(cell) {
                if boxes.has(next) && !cluster.has(next) && self.is_stuck(boxes, next) {
                    cluster.add(next);
                    open.push(next);
                }
            }
        }
        cluster
    }

    /// The largest set among `boxes` that hold each other in place. None can be the first to move.
    pub fn frozen(&self, mut boxes: S) -> S {
        loop {
            let before = boxes.clone();
            for cell in before.cells() {
                if !self.is_stuck(&boxes, cell) {
                    boxes.remove(cell);
                }
            }
            if boxes == before {
                return boxes;
            }
        }
    }
}
