//! Best-first search. The frontier's order makes it uniform-cost, greedy, A* or weighted A*.

use super::frontier::Frontier;
use super::link::ROOT;
use super::tree::Tree;
use super::{Cost, Heuristic, Outcome, Problem};
use crate::meter::{Meter, Stop};

/// Takes the best node from the frontier and expands it, until one is a goal or none is left.
///
/// A long search takes several equally good nodes at once, so that their waits for memory overlap.
pub fn best_first<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: &H,
    initial_h: P::Cost,
    mut frontier: Frontier,
    meter: &mut Meter,
) -> Result<Outcome<P>, Stop> {
    let mut tree = Tree::new(problem, frontier.readmit(), meter)?;
    let (mut best, mut children) = (Vec::new(), Vec::new());
    frontier.push(ROOT, P::Cost::ZERO, initial_h, meter)?;
    meter.counters.see_frontier(1);

    while frontier.take_best(&mut best, &mut tree, meter) {
        for &(node, h) in &best {
            if !tree.close(node, meter)? {
                continue;
            }
            if problem.is_goal(tree.state(node)) {
                let solution = tree.solution(node, meter)?;
                let expanded_before = frontier.expanded_before(solution.cost().units());
                meter.counters.expanded_before_last_layer = expanded_before;
                return Ok(Outcome::Solved(solution));
            }
            tree.expand((node, h), &mut children, meter)?;
        }
        for child in children.drain(..) {
            let Some(place) = tree.place_for(&child) else { continue };
            let Some(h) = tree.estimate(heuristic, &child, meter)? else { continue };
            let g = child.g;
            frontier.push(tree.add(child, place, meter)?, g, h, meter)?;
        }
        meter.counters.see_frontier(tree.open_nodes());
    }
    Ok(Outcome::Unsolvable)
}
