//! Strategies and players by name.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::board::Avalam;
use super::evaluation::Judge;
use super::plane::{Plane, Wide, is_small};
use super::position::{Position, Step};
use super::rpc;
use crate::catalog::{Parameter, StrategyInfo, StrategySpec};
use crate::game::{Agent, Algorithm, Searcher, Turn};
use crate::meter::Limits;

pub fn strategies() -> Vec<StrategyInfo> {
    let judging = |name, depth: Option<u32>, summary| StrategyInfo {
        is_informed: true,
        parameters: depth.map(|depth| Parameter::whole("depth", depth, 1)).into_iter().collect(),
        ..StrategyInfo::new(name, summary)
    };
    let seeded =
        |name, summary| StrategyInfo { is_seeded: true, ..StrategyInfo::new(name, summary) };
    vec![
        judging("minimax", Some(2), "every line of play down to the depth"),
        judging("alphabeta", Some(3), "the move and value of minimax, from fewer nodes"),
        judging(
            "super",
            None,
            "deepening alpha-beta, until the value is exact or the budget is spent",
        ),
        seeded("mcts", "Monte Carlo tree search, until the budget is spent"),
        seeded("greedy", "a move with the best score right after it"),
        seeded("random", "any legal move"),
    ]
}

pub fn algorithm(spec: &StrategySpec, seed: u64) -> Algorithm {
    let depth = spec.whole("depth").unwrap_or(1);
    match spec.name() {
        "minimax" => Algorithm::Minimax { depth },
        "alphabeta" => Algorithm::AlphaBeta { depth },
        "mcts" => Algorithm::Mcts { seed },
        "greedy" => Algorithm::Greedy { seed },
        "random" => Algorithm::Random { seed },
        _ => Algorithm::Super,
    }
}

/// The course's algorithms evaluate by the plain score.
pub fn default_evaluation(spec: &StrategySpec) -> &'static str {
    if spec.name() == "super" { "settled" } else { "score" }
}

/// A player in a match or behind a server.
#[derive(Clone, Debug)]
pub struct Contestant {
    pub name: String,
    mind: Mind,
    hasty_moves: Arc<AtomicU64>,
}

#[derive(Clone, Debug)]
enum Mind {
    Own(Algorithm, Judge),
    Remote(String),
}

impl Contestant {
    /// `STRATEGY`, `STRATEGY@EVALUATION`, or the URL of an agent.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.contains("://") {
            return Ok(Self {
                name: text.into(),
                mind: Mind::Remote(rpc::endpoint(text)?),
                hasty_moves: Arc::default(),
            });
        }
        let (strategy, evaluation) =
            text.split_once('@').map_or((text, None), |(strategy, name)| (strategy, Some(name)));
        let spec = StrategySpec::parse(strategy, &strategies())?;
        if evaluation.is_some() && !spec.is_informed {
            return Err(format!("{spec} takes no evaluation"));
        }
        let judge = Judge::named(evaluation.unwrap_or(default_evaluation(&spec)))?;
        let name = evaluation.map_or(spec.to_string(), |evaluation| format!("{spec}@{evaluation}"));
        Ok(Self { name, mind: Mind::Own(algorithm(&spec, 0), judge), hasty_moves: Arc::default() })
    }

    /// How often its clock has cut a search of fixed depth short, so that it moved greedily.
    pub fn hasty_moves(&self) -> u64 {
        self.hasty_moves.load(Ordering::Relaxed)
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.mind, Mind::Remote(_))
    }

    /// A move in `position`. `budget` is for each move of the strategies that take one; those of
    /// fixed depth answer only to the clock, so that their strength does not depend on the machine.
    pub(super) fn choose(
        &self,
        position: &Position,
        turn: Turn,
        budget: &Limits,
        seed: u64,
    ) -> Result<Step, String> {
        fn by<P: Plane>(
            searcher: &mut Searcher<Judge>,
            position: &Position,
            turn: Turn,
        ) -> Result<Step, String> {
            let game = Avalam::<P>::new(position);
            searcher.choose(&game, &game.board(position), turn).map(|chosen| game.step(chosen))
        }
        match &self.mind {
            Mind::Remote(endpoint) => rpc::ask(endpoint, position, turn),
            &Mind::Own(algorithm, judge) => {
                let limits = if algorithm.takes_budget() { *budget } else { Limits::NONE };
                let searcher = &mut Searcher::new(algorithm, judge, limits, seed);
                let step = if is_small(position) {
                    by::<u128>(searcher, position, turn)
                } else {
                    by::<Wide>(searcher, position, turn)
                };
                self.hasty_moves.fetch_add(searcher.hasty_moves(), Ordering::Relaxed);
                step
            }
        }
    }
}
