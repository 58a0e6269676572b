//! Monte Carlo tree search with the UCT rule and random playouts.

use std::ops::Range;

use super::{Decision, Game, POINT};
use crate::Random;
use crate::meter::{Meter, Stop};

struct Node<M> {
    /// The move that leads here.
    last_move: Option<M>,
    children: Range<usize>,
    visits: u64,
    /// 2 for each win of the side that made `last_move`, and 1 for each draw.
    half_points: u64,
    score_sum: i64,
}

impl<M> Node<M> {
    fn new(last_move: Option<M>) -> Self {
        Self { last_move, children: 0..0, visits: 0, half_points: 0, score_sum: 0 }
    }

    /// The logarithm is a whole one, because `ln` may differ in its last bit between platforms.
    fn promise(&self, parent_visits: u64) -> f64 {
        if self.visits == 0 {
            return f64::INFINITY;
        }
        let visits = self.visits as f64;
        self.half_points as f64 / 2.0 / visits
            + (0.25 * f64::from(parent_visits.ilog2() + 1) / visits).sqrt()
    }
}

/// Chooses the move that was tried most. The value is the mean score of its playouts.
/// Beside the decision, it gives the limit that ended the search.
pub fn decide<G: Game>(
    game: &G,
    state: &G::State,
    random: Random,
    meter: &mut Meter,
) -> (Decision<G::Move>, Option<Stop>) {
    let mut search =
        Search { game, random, tree: vec![Node::new(None)], path: Vec::new(), moves: Vec::new() };
    let mut depth = 0;
    let stop = loop {
        match meter.expand().and_then(|()| search.simulate(state, meter)) {
            Ok(()) => depth = depth.max(search.path.len() as u32 - 1),
            Err(stop) => break stop,
        }
    };
    let tried =
        search.tree[search.tree[0].children.clone()].iter().filter(|child| child.visits > 0);
    let decision = match tried.max_by_key(|child| (child.visits, child.half_points)) {
        Some(best) => Decision::new(
            best.last_move,
            (best.score_sum * i64::from(POINT) / best.visits as i64) as i32,
            false,
            depth,
        ),
        None => Decision::new(
            search.legal_moves(state).first().copied(),
            POINT * game.score(state),
            false,
            0,
        ),
    };
    (decision, Some(stop))
}

struct Search<'a, G: Game> {
    game: &'a G,
    random: Random,
    tree: Vec<Node<G::Move>>,
    path: Vec<usize>,
    moves: Vec<G::Move>,
}

impl<G: Game> Search<'_, G> {
    fn legal_moves(&mut self, state: &G::State) -> &[G::Move] {
        self.moves.clear();
        self.game.moves(state, &mut self.moves);
        &self.moves
    }

    /// Walks down the tree, plays the game out, and credits the result to the nodes on the way.
    fn simulate(&mut self, root: &G::State, meter: &mut Meter) -> Result<(), Stop> {
        let (mut node, mut state) = (0, root.clone());
        self.path.clear();
        loop {
            meter.push(&mut self.path, node)?;
            // A node gets children on its second visit, as most never have one.
            if self.tree[node].children.is_empty() && (node == 0 || self.tree[node].visits > 0) {
                self.add_children(node, &state, meter)?;
            }
            let visits = self.tree[node].visits.max(1);
            let promises = self.tree[node]
                .children
                .clone()
                .map(|child| (child, self.tree[child].promise(visits)));
            let best = promises
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .and_then(|(child, _)| Some((child, self.tree[child].last_move?)));
            let Some((child, chosen)) = best else { break };
            (node, state) = (child, self.game.play(&state, chosen));
            meter.counters.generated += 1;
        }
        while !self.legal_moves(&state).is_empty() {
            meter.tick()?;
            meter.counters.generated += 1;
            state = self.game.play(&state, self.moves[self.random.below(self.moves.len())]);
        }
        let (score, mut mover) = (self.game.score(&state), self.game.to_move(root).opponent());
        for &node in &self.path {
            let node = &mut self.tree[node];
            node.visits += 1;
            node.half_points += (1 + mover.sign() * score.signum()) as u64;
            node.score_sum += i64::from(score);
            mover = mover.opponent();
        }
        Ok(())
    }

    fn add_children(
        &mut self,
        node: usize,
        state: &G::State,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (first, count) = (self.tree.len(), self.legal_moves(state).len());
        meter.reserve(&mut self.tree, count)?;
        self.random.shuffle(&mut self.moves);
        self.tree.extend(self.moves.iter().map(|&chosen| Node::new(Some(chosen))));
        self.tree[node].children = first..first + count;
        Ok(())
    }
}
