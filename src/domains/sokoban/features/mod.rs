//! Feature-space search, after Shoham and Schaeffer, "The FESS Algorithm" (2020).
//!
//! A move is a journey of one box. States are binned by two features: the goals filled in the
//! planned order, and the separate areas of free floor. The bins take turns to try one move each,
//! that of least weight: the number of moves on its path that were not the best at improving
//! some feature. The search is complete, but not optimal.

mod deadlocks;
mod journeys;
mod moves;
mod packing;

use super::cells::{Cell, CellSet};
use super::rules::{Sokoban, State};
use crate::meter::{Limits, Meter, Stop};
use crate::search::queue::PriorityQueue;
use crate::search::table::{Id, StateTable};
use crate::search::{Outcome, Problem, SearchResult, Solution};
use deadlocks::Deadlocks;
use journeys::Journeys;
use moves::{Move, Parent};
use packing::Packing;

/// The payload of the start, which no move led to.
const NO_MOVE: u32 = u32::MAX;

/// About what the passes over the level take, beside the tables that grow through the meter.
const WORKING_BYTES_PER_CELL: usize = 64;

pub fn search<S: CellSet>(game: &Sokoban<S>, limits: &Limits) -> SearchResult<Sokoban<S>> {
    let mut meter = Meter::start(limits);
    let ending = match game.why_unsolvable() {
        Some(_) => Ok(Outcome::Unsolvable),
        None => Search::new(game, &mut meter).and_then(|search| search.run(&mut meter)),
    };
    SearchResult::measured(ending, &meter)
}

struct Search<'a, S: CellSet> {
    game: &'a Sokoban<S>,
    packing: Packing,
    deadlocks: Deadlocks<'a, S>,
    journeys: Journeys,
    /// Each with the move that led to it.
    states: StateTable<Sokoban<S>, u32>,
    /// Those of one state lie together.
    moves: Vec<Move>,
    /// By packed goals and areas. The queue holds the next move of each state in the bin.
    bins: Vec<((u32, u32), PriorityQueue)>,
}

impl<'a, S: CellSet> Search<'a, S> {
    fn new(game: &'a Sokoban<S>, meter: &mut Meter) -> Result<Self, Stop> {
        meter.room_for(WORKING_BYTES_PER_CELL * game.layout.floor.capacity())?;
        Ok(Self {
            game,
            packing: Packing::plan(&game.layout, &game.initial_state(), meter)?,
            deadlocks: Deadlocks::new(&game.layout),
            journeys: Journeys::default(),
            states: StateTable::new(game, meter)?,
            moves: Vec::new(),
            bins: Vec::new(),
        })
    }

    fn run(mut self, meter: &mut Meter) -> Result<Outcome<Sokoban<S>>, Stop> {
        let State { boxes, player, .. } = self.game.initial_state();
        let mut goal = self.visit(boxes, player, NO_MOVE, meter)?;
        let mut turn = 0;
        loop {
            if let Some(goal) = goal {
                return self.solution(goal).map(Outcome::Solved);
            }
            self.bins.retain(|(_, queue)| !queue.is_empty());
            turn = if turn + 1 < self.bins.len() { turn + 1 } else { 0 };
            let Some((_, queue)) = self.bins.get_mut(turn) else { return Ok(Outcome::Unsolvable) };
            let Some((_, number)) = queue.pop(meter) else { continue };
            let Move { parent, from, to, player, .. } = self.moves[number as usize];
            if let Some(next) = self.moves.get(number as usize + 1).filter(|it| it.parent == parent)
            {
                queue.push(next.priority(), number + 1, meter)?;
            }
            goal =
                self.visit(self.states.state(parent).boxes.moved(from, to), player, number, meter)?;
        }
    }

    /// Expands a state unless it is known or dead. Gives its id if it is the goal.
    fn visit(
        &mut self,
        boxes: S,
        player: Cell,
        by: u32,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Stop> {
        meter.tick()?;
        let reach = self.game.layout.floor.reach(&boxes, player);
        let state = State { boxes, anchor: reach.first, player };
        let place = self.states.probe(self.game, &state, self.states.key(self.game, &state));
        if place.found.is_some() {
            return Ok(None);
        }
        let id = self.states.insert(self.game, place, (state.clone(), by), meter)?;
        if self.game.is_goal(&state) {
            return Ok(Some(id));
        }
        if let Some(pushes_left) = self.deadlocks.pushes_left(&state, meter)?
            && !self.deadlocks.has_dead_fence(&state, &reach, meter)?
        {
            let weight = self.moves.get(by as usize).map_or(0, |by| by.weight);
            self.expand(&Parent { id, state: &state, reach: &reach, weight, pushes_left }, meter)?;
        }
        Ok(None)
    }

    fn expand(&mut self, parent: &Parent<'_, S>, meter: &mut Meter) -> Result<(), Stop> {
        meter.expand()?;
        let Self { game, packing, journeys, moves, .. } = self;
        let first = moves.len();
        let features = parent.list_moves(&game.layout, packing, journeys, moves, meter)?;
        let key = (features.packed, features.areas);
        meter.counters.generated += (moves.len() - first) as u64;
        if moves.len() >= NO_MOVE as usize {
            return Err(Stop::MemoryLimit);
        }
        let Some(best) = moves.get(first) else { return Ok(()) };
        let bin = self.bins.iter().position(|bin| bin.0 == key).unwrap_or_else(|| {
            self.bins.push((key, PriorityQueue::default()));
            self.bins.len() - 1
        });
        self.bins[bin].1.push(best.priority(), first as Id, meter)
    }

    /// The path to `goal`, push by push.
    fn solution(&mut self, goal: Id) -> Result<Solution<Sokoban<S>>, Stop> {
        let move_to = |id| self.moves.get(*self.states.payload(id) as usize);
        let path: Vec<&Move> =
            std::iter::successors(move_to(goal), |it| move_to(it.parent)).collect();
        let mut states = vec![self.game.initial_state()];
        for &Move { parent, from, to, player, .. } in path.into_iter().rev() {
            let before = self.states.state(parent);
            self.journeys.explore(&self.game.layout, before, from);
            let route = self.journeys.route(to, player).into_iter();
            states.extend(
                route.map(|it| self.game.state(before.boxes.moved(from, it.cell), it.player)),
            );
        }
        // A journey goes on even where it passes a corral.
        Solution::through(&Sokoban { prunes_corrals: false, ..self.game.clone() }, states)
    }
}
