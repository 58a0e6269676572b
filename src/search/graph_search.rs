//! The general search loop. The frontier's order makes it breadth-first, uniform-cost, greedy,
//! A* or weighted A*.

use super::frontier::Frontier;
use super::tree::{ROOT, Tree};
use super::{Cost, Heuristic, Outcome, Problem};
use crate::meter::{Meter, Stop};

/// Takes nodes from the frontier and expands them, until one is a goal or none is left.
pub fn graph_search<P: Problem, H: Heuristic<P>, F: Frontier<P::Cost>>(
    problem: &P,
    heuristic: &H,
    initial_h: P::Cost,
    mut frontier: F,
    meter: &mut Meter,
) -> Result<Outcome<P>, Stop> {
    let mut tree = Tree::new(problem, frontier.readmit(), meter)?;
    let mut children = Vec::new();
    let mut stale_popped = 0;
    frontier.push(ROOT, P::Cost::ZERO, initial_h, meter)?;
    meter.counters.see_frontier(1);

    while let Some((node, h)) = frontier.pop(meter) {
        if F::DROPS_REPLACED && tree.is_replaced(node) {
            stale_popped += 1;
            meter.tick()?;
            continue;
        }
        if problem.is_goal(tree.state(node)) {
            let solution = tree.solution(node)?;
            meter.counters.expanded_before_last_layer = frontier.expanded_before(solution.cost());
            return Ok(Outcome::Solved(solution));
        }
        tree.expand(node, &mut children, meter)?;
        for child in children.drain(..) {
            let Some(place) = tree.place_for(&child) else { continue };
            let estimate = heuristic
                .estimate_child(problem, tree.state(node), h, &child.action, &child.state)
                .within_bound::<P, H>(problem, child.g);
            let Some(child_h) = estimate.counted(&mut meter.counters)? else { continue };
            let g = child.g;
            let added = tree.add(child, place, meter)?;
            frontier.push(added, g, child_h, meter)?;
        }
        let stale = if F::DROPS_REPLACED { tree.replaced_open_nodes() - stale_popped } else { 0 };
        meter.counters.see_frontier(frontier.len() - stale);
    }
    Ok(Outcome::Unsolvable)
}
