//! The logic agent's three queries. They search situations, and know nothing but the axioms.

use super::axioms::Situation;
use super::rules::{Pieces, Westeros};
use super::world::{Action, World};
use crate::catalog::{Parameter, StrategyInfo, StrategySpec};
use crate::meter::Limits;
use crate::search::{Outcome, Problem, SearchResult, Solution, Strategy, Zero, search};

pub fn strategies() -> [StrategyInfo; 3] {
    let limited =
        StrategyInfo::new("query_with_depth", "the logic agent: some plan within the depth");
    [
        StrategyInfo::new("query", "the logic agent, depth-first: some plan"),
        StrategyInfo { parameters: vec![Parameter::whole("depth", 30, 0)], ..limited },
        StrategyInfo::new("start", "the logic agent, by iterative deepening: the fewest steps"),
    ]
}

struct Agent<'a>(&'a World);

impl Problem for Agent<'_> {
    type State = Situation;
    type Action = Action;
    type Cost = Pieces;

    fn initial_state(&self) -> Situation {
        self.0.initial_situation()
    }

    fn is_goal(&self, situation: &Situation) -> bool {
        situation.dead == self.0.walkers
    }

    fn successors(&self, situation: &Situation, mut visit: impl FnMut(Action, Situation, Pieces)) {
        for action in Action::ALL {
            if let Ok(result) = self.0.result(action, situation) {
                visit(action, result, Pieces::of_action(action));
            }
        }
    }
}

/// `None` if `query` is none of the three.
pub fn ask<const WORDS: usize>(
    game: &Westeros<WORDS>,
    query: &StrategySpec,
    limits: &Limits,
) -> Option<SearchResult<Westeros<WORDS>>> {
    let strategy = match query.name() {
        "query" => Strategy::DepthFirst,
        "query_with_depth" => Strategy::DepthLimited { depth: query.whole("depth")? },
        "start" => Strategy::IterativeDeepening,
        _ => return None,
    };
    let SearchResult { outcome, counters, usage, initial_h } =
        search(&Agent(&game.world), strategy, &Zero, limits);
    let outcome = match outcome {
        Outcome::Solved(proof) => {
            let states = proof.nodes().iter().map(|node| game.pack(&node.state));
            Solution::through(game, states).map_or_else(Outcome::Stopped, Outcome::Solved)
        }
        Outcome::Written { answer, cost } => Outcome::Written { answer, cost },
        Outcome::Unsolvable => Outcome::Unsolvable,
        Outcome::GaveUp(reason) => Outcome::GaveUp(reason),
        Outcome::Stopped(stop) => Outcome::Stopped(stop),
    };
    Some(SearchResult { outcome, counters, usage, initial_h })
}
