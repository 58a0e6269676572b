//! The cheapest way to give each box a goal of its own, by shortest augmenting paths
//! (the Hungarian method; Kuhn, 1955).

use super::cells::CellSet;
use super::layout::Layout;
use super::sides::{NEVER, Sides, Stance};
use crate::meter::{Meter, Stop};

/// Stands in for [`NEVER`]. It is above the cost of any real matching.
const FORBIDDEN: i64 = 1 << 32;
const NONE: usize = usize::MAX;

/// The pushes that bring a lone box from each stance to each goal.
pub struct Distances {
    table: Vec<u16>,
    goal_count: usize,
}

impl Distances {
    /// For the cells and the goals that `sides` has surveyed.
    pub fn build<S: CellSet>(
        layout: &Layout<S>,
        sides: &Sides,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let goals = || layout.goals.cells().filter(|&goal| sides.has(goal));
        let goal_count = goals().count();
        let mut table = meter.filled(NEVER, layout.floor.capacity() * 4 * goal_count)?;
        for (number, goal) in goals().enumerate() {
            meter.check()?;
            for (stance, distance) in sides.distances(&layout.floor, [goal]).into_iter().enumerate()
            {
                table[stance * goal_count + number] = distance;
            }
        }
        Ok(Self { table, goal_count })
    }

    pub fn release(self, meter: &mut Meter) {
        meter.release(self.table);
    }

    /// The distances to the goals, in their reading order.
    #[inline(always)]
    pub fn from(&self, stance: Stance) -> &[u16] {
        &self.table[stance * self.goal_count..][..self.goal_count]
    }
}

#[derive(Clone, Copy)]
struct Goal {
    /// The stance of the box that has it, or `NONE`.
    owner: Stance,
    /// Every owner finds its own goal the cheapest, once prices are added to distances.
    price: i64,
    /// In the search for a path: the cost of getting here, and the goal whose owner would move in.
    cost: i64,
    previous: usize,
    is_settled: bool,
}

/// A matching that is repaired from one state to the next, at one augmenting path for each box
/// whose stance has changed. It must always be used with the same [`Distances`].
#[derive(Default)]
pub struct Assignment {
    goals: Vec<Goal>,
    /// For each stance, whether it is yet to be matched.
    is_waiting: Vec<bool>,
    stances: Vec<Stance>,
}

impl Assignment {
    /// The least total distance for as many boxes as there are goals, if they can all have one.
    ///
    /// Matching thousands of boxes anew takes seconds, so `may_go_on` is asked before each.
    pub fn solve(
        &mut self,
        distances: &Distances,
        stances: impl Iterator<Item = Stance>,
        may_go_on: impl Fn() -> Result<(), Stop>,
    ) -> Result<Option<u32>, Stop> {
        if self.goals.len() != distances.goal_count {
            let goal = Goal { owner: NONE, price: 0, cost: 0, previous: NONE, is_settled: false };
            self.goals = vec![goal; distances.goal_count];
            self.is_waiting = vec![false; distances.table.len() / distances.goal_count];
        }
        self.stances.clear();
        for stance in stances {
            self.stances.push(stance);
            self.is_waiting[stance] = true;
        }
        for goal in self.goals.iter_mut().filter(|goal| goal.owner != NONE) {
            if !std::mem::take(&mut self.is_waiting[goal.owner]) {
                goal.owner = NONE;
            }
        }
        for &stance in &self.stances {
            if std::mem::take(&mut self.is_waiting[stance]) {
                if let Err(stop) = may_go_on() {
                    self.goals.clear();
                    return Err(stop);
                }
                augment(&mut self.goals, distances, stance);
            }
        }
        // Only differences of price matter, and they would all creep upward.
        let base = self.goals.first().map_or(0, |goal| goal.price);
        let mut total = 0;
        for (number, goal) in self.goals.iter_mut().enumerate() {
            goal.price -= base;
            total += widened(distances.from(goal.owner)[number]);
        }
        Ok(u32::try_from(total).ok())
    }
}

#[inline(always)]
fn widened(distance: u16) -> i64 {
    if distance == NEVER { FORBIDDEN } else { i64::from(distance) }
}

/// Dijkstra's search from a box with no goal to a goal with no box.
fn augment(goals: &mut [Goal], distances: &Distances, newcomer: Stance) {
    goals.iter_mut().for_each(|goal| (goal.cost, goal.is_settled) = (i64::MAX, false));
    let (mut stance, mut through, mut offset) = (newcomer, NONE, 0);
    let (mut last, total) = loop {
        let (mut nearest, mut least) = (0, i64::MAX);
        for (number, (goal, &distance)) in goals.iter_mut().zip(distances.from(stance)).enumerate()
        {
            if goal.is_settled {
                continue;
            }
            let cost = offset + widened(distance) + goal.price;
            if cost < goal.cost {
                (goal.cost, goal.previous) = (cost, through);
            }
            // Among equals a free goal is best, as it ends the search.
            let rank = 2 * goal.cost + i64::from(goal.owner != NONE);
            if rank < least {
                (nearest, least) = (number, rank);
            }
        }
        let goal = &mut goals[nearest];
        if goal.owner == NONE {
            break (nearest, goal.cost);
        }
        goal.is_settled = true;
        (stance, through) = (goal.owner, nearest);
        offset = goal.cost - widened(distances.from(stance)[nearest]) - goal.price;
    };
    goals
        .iter_mut()
        .filter(|goal| goal.is_settled)
        .for_each(|goal| goal.price += total - goal.cost);
    while last != NONE {
        let previous = goals[last].previous;
        goals[last].owner = goals.get(previous).map_or(newcomer, |goal| goal.owner);
        last = previous;
    }
}
