//! Bounds from the pushes that each box would need if it were alone. A push costs at least one
//! move, so they serve both metrics.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::assignment::{Assignment, Distances};
use super::cells::CellSet;
use super::rules::{Sokoban, State};
use super::sides::{NEVER, Stance};
use crate::meter::{Meter, Stop};
use crate::search::{Claim, Estimate, Heuristic};

#[inline(always)]
fn stances<S: CellSet>(game: &Sokoban<S>, state: &State<S>) -> impl Iterator<Item = Stance> {
    state.boxes.cells().map(|cell| game.layout.stance(cell, state.anchor))
}

#[inline(always)]
fn total(mut distances: impl Iterator<Item = u16>) -> Estimate<u32> {
    let sum = distances.try_fold(0, |sum, it| (it != NEVER).then_some(sum + u32::from(it)));
    sum.map_or(Estimate::DeadEnd, Estimate::Cost)
}

/// Each box goes to its nearest goal, even if another goes there too.
pub struct NearestGoal;

impl<S: CellSet> Heuristic<Sokoban<S>> for NearestGoal {
    const CLAIM: Claim = Claim::Consistent;

    #[inline]
    fn estimate(&self, game: &Sokoban<S>, state: &State<S>) -> Estimate<u32> {
        total(stances(game, state).map(|stance| game.layout.nearest_goal[stance]))
    }
}

/// Each box goes to a goal of its own, so that the sum is least.
pub struct Matching {
    distances: Distances,
    identity: u64,
}

thread_local! {
    /// The last matching made on this thread, and the identity of its heuristic. Successive states
    /// differ in few boxes, so it is quick to repair. No value depends on it.
    static LAST: RefCell<(u64, Assignment)> = RefCell::default();
}

impl Matching {
    pub fn build<S: CellSet>(game: &Sokoban<S>, meter: &mut Meter) -> Result<Self, Stop> {
        static BUILT: AtomicU64 = AtomicU64::new(0);
        let identity = BUILT.fetch_add(1, Ordering::Relaxed);
        Ok(Self { distances: Distances::build(&game.layout, &game.layout.sides, meter)?, identity })
    }
}

impl<S: CellSet> Heuristic<Sokoban<S>> for Matching {
    const CLAIM: Claim = Claim::Consistent;

    #[inline(never)]
    fn estimate(&self, game: &Sokoban<S>, state: &State<S>) -> Estimate<u32> {
        if game.has_strays {
            return Estimate::DeadEnd;
        }
        LAST.with_borrow_mut(|last| {
            if last.0 != self.identity {
                *last = (self.identity, Assignment::default());
            }
            match last.1.solve(&self.distances, stances(game, state), || state.boxes.room_for(0)) {
                Ok(total) => total.map_or(Estimate::DeadEnd, Estimate::Cost),
                Err(stop) => Estimate::Failed(stop.into()),
            }
        })
    }
}

/// A specimen. In reading order, each box takes the nearest goal that is still free, which may
/// leave a later box a longer way than it really has.
pub struct GreedyMatching(Distances);

impl GreedyMatching {
    pub fn build<S: CellSet>(game: &Sokoban<S>, meter: &mut Meter) -> Result<Self, Stop> {
        Distances::build(&game.layout, &game.layout.sides, meter).map(Self)
    }
}

impl<S: CellSet> Heuristic<Sokoban<S>> for GreedyMatching {
    const CLAIM: Claim = Claim::Inadmissible;

    fn estimate(&self, game: &Sokoban<S>, state: &State<S>) -> Estimate<u32> {
        if let Err(stop) = state.boxes.room_for(1) {
            return Estimate::Failed(stop.into());
        }
        let mut taken = S::empty(game.layout.floor.capacity());
        total(stances(game, state).map(|stance| {
            let goals = self.0.from(stance).iter().copied().zip(0..);
            match goals.filter(|&(distance, goal)| distance != NEVER && !taken.has(goal)).min() {
                Some((distance, goal)) => {
                    taken.add(goal);
                    distance
                }
                None => game.layout.nearest_goal[stance],
            }
        }))
    }
}
