//! Searches long enough to go in batches and to check duplicates late, against `pathfinding`.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_all;
use searchlab::search::{Admissible, Outcome};
use searchlab::{Limits, Problem, Random, Strategy, Zero, search};

const STATES: usize = 400_000;

/// Two random edges leave each state. So duplicates are rare at first, and common later.
struct Web {
    edges: Vec<[(u32, u64); 2]>,
    goal: u32,
}

impl Web {
    fn new(seed: u64, unit: u64) -> Self {
        let random = &mut Random::new(seed);
        let mut edge = || (random.below(STATES) as u32, random.below(6) as u64 * unit);
        Self { edges: (0..STATES).map(|_| [edge(), edge()]).collect(), goal: u32::MAX }
    }

    fn distances(edges: impl Fn(u32) -> Vec<(u32, u64)>, from: u32) -> HashMap<u32, u64> {
        let reached = dijkstra_all(&from, |&state| edges(state));
        reached.into_iter().map(|(state, (_, cost))| (state, cost)).chain([(from, 0)]).collect()
    }

    /// The least cost of each state. The goal becomes one that about half of them are nearer than.
    fn choose_goal(&mut self) -> HashMap<u32, u64> {
        let from_start = Self::distances(|state| self.edges[state as usize].to_vec(), 0);
        let mut by_cost: Vec<(u64, u32)> =
            from_start.iter().map(|(&state, &g)| (g, state)).collect();
        by_cost.sort_unstable();
        self.goal = by_cost[by_cost.len() / 2].1;
        from_start
    }
}

impl Problem for Web {
    type State = u32;
    type Action = ();
    type Cost = u64;

    fn initial_state(&self) -> u32 {
        0
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == self.goal
    }

    fn successors(&self, &state: &u32, mut visit: impl FnMut((), u32, u64)) {
        self.edges[state as usize].into_iter().for_each(|(to, cost)| visit((), to, cost));
    }
}

#[test]
fn uniform_cost_expands_each_nearer_state_once() {
    for (seed, unit) in [(1, 1), (2, 100_003)] {
        let mut web = Web::new(seed, unit);
        let sweeps = [Strategy::UniformCost, Strategy::BreadthFirst]
            .map(|it| search(&web, it, &Zero, &Limits::NONE));
        let from_start = web.choose_goal();
        for sweep in sweeps {
            assert!(matches!(sweep.outcome, Outcome::Unsolvable));
            assert_eq!(
                (sweep.counters.expanded, sweep.counters.reopened),
                (from_start.len() as u64, 0)
            );
            assert_eq!(sweep.counters.generated, 2 * sweep.counters.expanded);
        }
        let (least, result) =
            (from_start[&web.goal], search(&web, Strategy::UniformCost, &Zero, &Limits::NONE));
        let nearer = from_start.values().filter(|&&g| g < least).count() as u64;
        assert!(nearer > 100_000);
        assert_eq!(result.solution().unwrap().cost(), least);
        assert_eq!(result.counters.expanded_before_last_layer, Some(nearer));
    }
}

#[test]
fn astar_stays_optimal_when_it_must_reopen() {
    for (seed, unit) in [(3, 1), (4, 100_003)] {
        let mut web = Web::new(seed, unit);
        let least = web.choose_goal()[&web.goal];
        let mut reversed = vec![Vec::new(); STATES];
        for (edges, from) in web.edges.iter().zip(0..) {
            edges.iter().for_each(|&(to, cost)| reversed[to as usize].push((from, cost)));
        }
        let to_goal = Web::distances(|state| reversed[state as usize].clone(), web.goal);
        let patchy = |state: &u32| {
            if state.is_multiple_of(16) {
                to_goal.get(state).map_or(0, |h| h / unit / 4 * unit)
            } else {
                0
            }
        };
        let result = search(&web, Strategy::AStar, &Admissible(patchy), &Limits::NONE);
        assert_eq!(result.solution().unwrap().cost(), least);
        assert!(result.counters.expanded > 50_000 && result.counters.reopened > 100, "{result:?}");
    }
}
