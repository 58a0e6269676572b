//! The names of the general path strategies.

use crate::catalog::{Parameter, StrategyInfo, StrategySpec, Theory};
use crate::search::Strategy;

pub fn strategies() -> Vec<StrategyInfo> {
    let blind = |name, aliases, summary| StrategyInfo {
        aliases,
        theory: Theory::of_path_strategy(name),
        ..StrategyInfo::new(name, summary)
    };
    let informed = |name, aliases, summary| StrategyInfo {
        is_informed: true,
        ..blind(name, aliases, summary)
    };
    let tuned = |parameter, info| StrategyInfo { parameters: vec![parameter], ..info };
    let numbered = |prefix, info| StrategyInfo { numbered_alias: Some(prefix), ..info };
    vec![
        blind("bfs", &["bf"], "breadth-first: the fewest steps"),
        blind("dfs", &["df"], "depth-first: some plan"),
        tuned(
            Parameter::whole("depth", 30, 0),
            blind("dls", &[], "depth-limited: some plan within the depth"),
        ),
        blind("ids", &["id"], "iterative deepening: the fewest steps"),
        blind("ucs", &["uc"], "uniform-cost: the least cost"),
        numbered("gr", informed("greedy", &[], "greedy best-first: some plan")),
        numbered("as", informed("astar", &["a*"], "A*: the least cost if h is admissible")),
        tuned(
            Parameter::decimal("weight", 2.into()),
            informed("wastar", &["wa*"], "weighted A*: at most weight times the least cost"),
        ),
        informed("idastar", &["ida*"], "IDA*: the least cost if h is admissible, in little memory"),
        tuned(
            Parameter::whole("width", 100, 1),
            informed("beam", &[], "beam search: may miss every plan"),
        ),
    ]
}

/// `None` for a strategy of a domain's own.
pub fn general_strategy(spec: &StrategySpec) -> Option<Strategy> {
    Some(match spec.name() {
        "bfs" => Strategy::BreadthFirst,
        "dfs" => Strategy::DepthFirst,
        "dls" => Strategy::DepthLimited { depth: spec.whole("depth")? },
        "ids" => Strategy::IterativeDeepening,
        "ucs" => Strategy::UniformCost,
        "greedy" => Strategy::Greedy,
        "astar" => Strategy::AStar,
        "wastar" => Strategy::WeightedAStar { weight: spec.value("weight")? },
        "idastar" => Strategy::IdaStar,
        "beam" => Strategy::Beam { width: spec.whole("width")? as usize },
        _ => return None,
    })
}
