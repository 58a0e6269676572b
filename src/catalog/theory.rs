//! What textbooks say of a strategy, for reports to set beside what was measured.

use serde::{Deserialize, Serialize};

/// The words hold for finite spaces, and for the strategy as it is built here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Theory {
    pub complete: String,
    pub optimal: String,
    /// A bound on the nodes of a tree with branching b, a solution at depth d and greatest depth m.
    pub nodes: String,
    /// Whether reports measure the other strategies against this one.
    pub is_baseline: bool,
}

impl Theory {
    /// Of one of the general path strategies.
    pub fn of_path_strategy(name: &str) -> Option<Self> {
        let (complete, optimal, nodes) = match name {
            "bfs" | "ids" => ("yes", "if all costs are equal", "b^d"),
            "dfs" | "greedy" => ("yes", "no", "b^m"),
            "dls" => ("within its depth", "no", "b^depth"),
            "ucs" => ("yes", "yes", "all with g ≤ C*"),
            "astar" => ("yes", "if h is admissible", "all with g + h ≤ C*"),
            "wastar" => ("yes", "within its weight, if h is admissible", "b^m"),
            "idastar" => ("yes", "if h is admissible", "all paths with g + h ≤ C*, for each bound"),
            "beam" => ("no", "no", "width × m"),
            _ => return None,
        };
        let [complete, optimal, nodes] = [complete, optimal, nodes].map(String::from);
        Some(Self { complete, optimal, nodes, is_baseline: name == "ucs" })
    }
}
