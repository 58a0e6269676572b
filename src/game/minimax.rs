//! Minimax and alpha-beta to a fixed depth, as the textbook has them.

use super::{Decision, Evaluation, Game, POINT, Player};
use crate::meter::{Meter, Stop};

/// The search recurses, so its depth must fit a thread's stack.
pub(super) const MOST_DEPTH: u32 = 200;

pub fn decide<G: Game, E: Evaluation<G>>(
    game: &G,
    state: &G::State,
    evaluation: &E,
    (depth, prunes): (u32, bool),
    meter: &mut Meter,
) -> Result<Decision<G::Move>, Stop> {
    let depth = depth.clamp(1, MOST_DEPTH);
    let mut search = Search {
        game,
        evaluation,
        prunes,
        moves: Vec::new(),
        most_moves: 0,
        least_depth_left: depth,
        meter,
    };
    let (value, best_move) = search.value(state, depth, i32::MIN, i32::MAX)?;
    let reached = depth - search.least_depth_left;
    Ok(Decision::new(best_move, value, meter.counters.evaluated == 0, reached))
}

struct Search<'a, G: Game, E> {
    game: &'a G,
    evaluation: &'a E,
    /// Without pruning this is plain minimax.
    prunes: bool,
    /// The moves of all positions on the current line, one after the other.
    moves: Vec<G::Move>,
    /// The most that one position has had, for which room is made before the next is expanded.
    most_moves: usize,
    least_depth_left: u32,
    meter: &'a mut Meter,
}

impl<G: Game, E: Evaluation<G>> Search<'_, G, E> {
    /// `alpha` and `beta` are what Max and Min can already get elsewhere on the way here.
    fn value(
        &mut self,
        state: &G::State,
        depth: u32,
        mut alpha: i32,
        mut beta: i32,
    ) -> Result<(i32, Option<G::Move>), Stop> {
        self.least_depth_left = self.least_depth_left.min(depth);
        if self.game.is_over(state) {
            return Ok((POINT * self.game.score(state), None));
        }
        if depth == 0 {
            self.meter.counters.evaluated += 1;
            return Ok((self.evaluation.evaluate(self.game, state), None));
        }
        self.meter.expand()?;
        let is_max = self.game.to_move(state) == Player::Max;
        let (mut best, mut best_move) = (if is_max { i32::MIN } else { i32::MAX }, None);
        let first = self.moves.len();
        self.meter.reserve(&mut self.moves, self.most_moves)?;
        self.game.moves(state, &mut self.moves);
        self.most_moves = self.most_moves.max(self.moves.len() - first);
        for position in first..self.moves.len() {
            self.meter.tick()?;
            let chosen = self.moves[position];
            self.meter.counters.generated += 1;
            let (value, _) = self.value(&self.game.play(state, chosen), depth - 1, alpha, beta)?;
            if is_max && value > best {
                (best, best_move, alpha) = (value, Some(chosen), alpha.max(value));
            } else if !is_max && value < best {
                (best, best_move, beta) = (value, Some(chosen), beta.min(value));
            }
            if self.prunes && alpha >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok((best, best_move))
    }
}
