//! `super`: alpha-beta with iterative deepening, a transposition table, killer moves, sorted moves
//! and null windows (principal variation search; Marsland and Campbell 1982).
//!
//! Values are for the side to move. Each knows whether it rests on finished games alone, and the
//! first iteration of which that holds is exact.

use super::minimax::MOST_DEPTH;
use super::table::{Bound, Entry, Table};
use super::{Decision, Evaluation, Game, POINT};
use crate::meter::{Meter, Stop};

/// Added to a won game's score, so that a sure win beats any hope.
const WIN: i32 = 1 << 28;
const INFINITY: i32 = 1 << 30;
/// The table's move and two killers.
const MOST_HINTS: usize = 3;
const PROVED: u8 = u8::MAX;
/// Nearer to the horizon, the table and the sorting of moves cost more than they save.
const LEAST_REACH_TO_STORE: u32 = 2;
const LEAST_REACH_TO_SORT: u32 = 3;

#[derive(Clone, Copy)]
struct Value {
    amount: i32,
    is_proved: bool,
}

fn of_final_score(score: i32) -> i32 {
    score * POINT + score.signum() * WIN
}

/// There must be a move. Beside the decision, it gives the limit that ended the search, if one did.
pub fn decide<G: Game, E: Evaluation<G>>(
    game: &G,
    state: &G::State,
    evaluation: &E,
    meter: &mut Meter,
) -> (Decision<G::Move>, Option<Stop>) {
    let mut moves = Vec::new();
    game.promising_moves(state, &mut moves);
    let mut decision =
        Decision::new(moves.first().copied(), evaluation.evaluate(game, state), false, 0);
    let killers = match meter.filled([None; 2], MOST_DEPTH as usize + 1) {
        Ok(killers) => killers,
        Err(stop) => return (decision, Some(stop)),
    };
    let mut search = Search {
        game,
        evaluation,
        table: Table::new(),
        killers,
        moves: Vec::new(),
        most_moves: moves.len(),
        deepest: 0,
        meter,
    };
    // The last few iterations would each cost about as much as searching to the very end.
    let last_depth =
        game.moves_left(state).map_or(MOST_DEPTH, |left| (left / 2 + 1).min(MOST_DEPTH));
    for depth in 1..=last_depth {
        let stop = search.iterate(state, &mut moves, depth, &mut decision).err();
        if stop.is_some() || decision.is_exact {
            return (decision, stop);
        }
    }
    match search.solve(state, &mut moves, &decision) {
        Ok(solved) => (solved, None),
        Err(stop) => (decision, Some(stop)),
    }
}

struct Search<'a, G: Game, E> {
    game: &'a G,
    evaluation: &'a E,
    table: Table<G::Move>,
    /// For each distance from the root, the last two moves that caused a cut-off.
    killers: Vec<[Option<G::Move>; 2]>,
    /// The moves of all positions on the current line, one after the other.
    moves: Vec<G::Move>,
    /// The most that one position has had, for which room is made before the next is expanded.
    most_moves: usize,
    /// The longest line so far.
    deepest: usize,
    meter: &'a mut Meter,
}

impl<G: Game, E: Evaluation<G>> Search<'_, G, E> {
    /// Searches the root's moves, and brings each new best to the front. The last iteration's best
    /// comes first, so `decision` is worth updating even if the budget then runs out.
    fn iterate(
        &mut self,
        root: &G::State,
        moves: &mut [G::Move],
        depth: u32,
        decision: &mut Decision<G::Move>,
    ) -> Result<(), Stop> {
        self.meter.expand()?;
        let (mut alpha, mut is_proved) = (-INFINITY, true);
        for position in 0..moves.len() {
            let value =
                self.try_move(root, moves[position], (depth, 0), (alpha, INFINITY), position == 0)?;
            is_proved &= value.is_proved;
            if value.amount > alpha {
                alpha = value.amount;
                moves[..=position].rotate_right(1);
                *decision = self.decision(root, moves[0], alpha, depth);
            }
        }
        decision.is_exact = is_proved;
        Ok(())
    }

    /// Searches to the end of the game, closing in on the score with null windows from where
    /// `guess` puts it (MTD(f); Plaat and others 1996).
    fn solve(
        &mut self,
        root: &G::State,
        moves: &mut [G::Move],
        guess: &Decision<G::Move>,
    ) -> Result<Decision<G::Move>, Stop> {
        let mut target =
            of_final_score(guess.value.to_f64().round() as i32 * self.game.to_move(root).sign());
        let (mut lower, mut upper, mut is_proved) = (-INFINITY, INFINITY, true);
        while lower < upper {
            self.meter.expand()?;
            let mut best = -INFINITY;
            for position in 0..moves.len() {
                let value = self.try_move(
                    root,
                    moves[position],
                    (MOST_DEPTH, 0),
                    (target - 1, target),
                    true,
                )?;
                (best, is_proved) = (best.max(value.amount), is_proved && value.is_proved);
                if best >= target {
                    moves[..=position].rotate_right(1);
                    break;
                }
            }
            (lower, upper, target) =
                if best >= target { (best, upper, best + 1) } else { (lower, best, best) };
        }
        let depth = guess.depth.max(self.deepest as u32);
        Ok(Decision { is_exact: is_proved, ..self.decision(root, moves[0], lower, depth) })
    }

    fn decision(
        &self,
        root: &G::State,
        chosen: G::Move,
        value: i32,
        depth: u32,
    ) -> Decision<G::Move> {
        let without_bonus = if value.abs() >= WIN { value - value.signum() * WIN } else { value };
        Decision::new(Some(chosen), without_bonus * self.game.to_move(root).sign(), false, depth)
    }

    /// The value of a move. A later move is first only asked whether it beats `alpha`.
    #[inline(always)]
    fn try_move(
        &mut self,
        state: &G::State,
        chosen: G::Move,
        (depth, ply): (u32, usize),
        (alpha, beta): (i32, i32),
        is_first: bool,
    ) -> Result<Value, Stop> {
        self.meter.tick()?;
        self.meter.counters.generated += 1;
        let (child, sign) = (self.game.play(state, chosen), self.game.to_move(state).sign());
        if self.game.is_over(&child) {
            return Ok(Value {
                amount: sign * of_final_score(self.game.score(&child)),
                is_proved: true,
            });
        }
        if depth == 1 {
            self.meter.counters.evaluated += 1;
            let guess = self.evaluation.evaluate(self.game, &child).clamp(1 - WIN, WIN - 1);
            return Ok(Value { amount: sign * guess, is_proved: false });
        }
        let mut reply = self.value(
            &child,
            depth - 1,
            ply + 1,
            if is_first { -beta } else { -alpha - 1 },
            -alpha,
        )?;
        if !is_first && alpha < -reply.amount && -reply.amount < beta {
            reply = self.value(&child, depth - 1, ply + 1, -beta, -alpha)?;
        }
        Ok(Value { amount: -reply.amount, ..reply })
    }

    /// The value of an unfinished position, or a bound on it if it lies outside `alpha..beta`.
    fn value(
        &mut self,
        state: &G::State,
        depth: u32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<Value, Stop> {
        if let Some(amount) = self.settled_by_bounds(state, alpha, beta) {
            return Ok(Value { amount, is_proved: true });
        }
        let key = (self.reach(state, depth) >= LEAST_REACH_TO_STORE)
            .then(|| self.game.key(state))
            .flatten();
        let known = key.and_then(|key| self.table.get(key));
        if let Some(entry) =
            known.filter(|entry| u32::from(entry.depth) >= depth && settles(entry, alpha, beta))
        {
            return Ok(Value { amount: entry.value, is_proved: entry.depth == PROVED });
        }
        self.meter.expand()?;
        self.deepest = self.deepest.max(ply + 1);
        let first = self.moves.len();
        let searched =
            self.best_move(state, known.map(|entry| entry.best_move), (depth, ply), (alpha, beta));
        self.moves.truncate(first);
        let (best, best_move) = searched?;
        if let Some((key, best_move)) = key.zip(best_move) {
            let bound = match best.amount {
                amount if amount >= beta => Bound::Lower,
                amount if amount <= alpha => Bound::Upper,
                _ => Bound::Both,
            };
            let depth = if best.is_proved { PROVED } else { depth as u8 };
            self.table
                .store(Entry { key, value: best.amount, bound, depth, best_move }, self.meter);
        }
        Ok(best)
    }

    /// About how deep the search below `state` goes. The end of a game is far cheaper than a
    /// horizon at the same distance, as moves grow few.
    #[inline(always)]
    fn reach(&self, state: &G::State, depth: u32) -> u32 {
        self.game.moves_left(state).map_or(depth, |left| depth.min(left / 2))
    }

    fn settled_by_bounds(&self, state: &G::State, alpha: i32, beta: i32) -> Option<i32> {
        let (least, most) = self.game.score_bounds(state)?;
        let sign = self.game.to_move(state).sign();
        let (one, other) = (sign * of_final_score(least), sign * of_final_score(most));
        let (least, most) = (one.min(other), one.max(other));
        if most <= alpha { Some(most) } else { (least >= beta || least == most).then_some(least) }
    }

    /// Tries the table's move and the killers, and generates the rest only if none of them cuts off.
    #[inline(always)]
    fn best_move(
        &mut self,
        state: &G::State,
        remembered: Option<G::Move>,
        (depth, ply): (u32, usize),
        (alpha, beta): (i32, i32),
    ) -> Result<(Value, Option<G::Move>), Stop> {
        let first = self.moves.len();
        self.meter.reserve(&mut self.moves, MOST_HINTS + self.most_moves)?;
        for hint in [remembered].into_iter().chain(self.killers[ply]).flatten() {
            if !self.moves[first..].contains(&hint) && self.game.is_legal(state, hint) {
                self.moves.push(hint);
            }
        }
        let hints = first..self.moves.len();
        let (mut best, mut best_move) = (Value { amount: -INFINITY, is_proved: true }, None);
        for position in first.. {
            if position == hints.end {
                self.generate(state, depth)?;
            }
            let Some(&chosen) = self.moves.get(position) else { break };
            if position >= hints.end && self.moves[hints.clone()].contains(&chosen) {
                continue;
            }
            let value = self.try_move(
                state,
                chosen,
                (depth, ply),
                (alpha.max(best.amount), beta),
                best_move.is_none(),
            )?;
            if value.amount >= beta {
                let killers = &mut self.killers[ply];
                if killers[0] != Some(chosen) {
                    *killers = [Some(chosen), killers[0]];
                }
                // One move proves a lower bound, whatever is known of the others.
                return Ok((value, Some(chosen)));
            }
            best.is_proved &= value.is_proved;
            if value.amount > best.amount {
                (best.amount, best_move) = (value.amount, Some(chosen));
            }
        }
        Ok((best, best_move))
    }

    fn generate(&mut self, state: &G::State, depth: u32) -> Result<(), Stop> {
        let (game, evaluation, first) = (self.game, self.evaluation, self.moves.len());
        game.promising_moves(state, &mut self.moves);
        let count = self.moves.len() - first;
        self.most_moves = self.most_moves.max(count);
        if self.reach(state, depth) >= LEAST_REACH_TO_SORT {
            // The sort keeps a key and a position for each move.
            self.meter.room_for(count * size_of::<(i32, u32)>())?;
            let for_opponent = -game.to_move(state).sign();
            self.meter.counters.evaluated += count as u64;
            self.moves[first..].sort_by_cached_key(|&chosen| match self.meter.tick() {
                Ok(()) => for_opponent * evaluation.evaluate(game, &game.play(state, chosen)),
                // The first move that is tried runs into the same limit.
                Err(_) => 0,
            });
        }
        Ok(())
    }
}

fn settles<M>(entry: &Entry<M>, alpha: i32, beta: i32) -> bool {
    match entry.bound {
        Bound::Lower => entry.value >= beta,
        Bound::Upper => entry.value <= alpha,
        Bound::Both => true,
    }
}
