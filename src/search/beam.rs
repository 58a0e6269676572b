//! Beam search: breadth-first, keeping only the most promising nodes of each layer.

use super::link::ROOT;
use super::tree::{Readmit, Tree};
use super::{Cost, Heuristic, Outcome, Problem};
use crate::meter::{Meter, Stop};

/// Keeps the `width` nodes of least g + h, then least h, then first generated. A state is kept at
/// most once, so the search ends; it proves a problem unsolvable only if it never dropped a node.
pub fn beam_search<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: &H,
    initial_h: P::Cost,
    width: usize,
    meter: &mut Meter,
) -> Result<Outcome<P>, Stop> {
    let mut tree = Tree::new(problem, Readmit::Never, meter)?;
    let mut layer = vec![(ROOT, initial_h)];
    let (mut children, mut candidates) = (Vec::new(), Vec::new());
    let mut dropped_a_node = false;

    while !layer.is_empty() {
        meter.counters.see_frontier(layer.len());
        for (node, h) in layer.drain(..) {
            if problem.is_goal(tree.state(node)) {
                return Ok(Outcome::Solved(tree.solution(node)?));
            }
            tree.close(node, meter)?;
            tree.expand((node, h), &mut children, meter)?;
            for child in children.drain(..) {
                if tree.place_for(&child).is_some()
                    && let Some(h) = tree.estimate(heuristic, &child, meter)?
                {
                    let rank = (child.g.units().saturating_add(h.units()), h, candidates.len());
                    meter.push(&mut candidates, (rank, child))?;
                }
            }
        }
        candidates.sort_unstable_by_key(|&(rank, _)| rank);
        for ((_, h, _), child) in candidates.drain(..) {
            meter.tick()?;
            let Some(place) = tree.place_for(&child) else { continue };
            if layer.len() == width {
                dropped_a_node = true;
                break;
            }
            let node = tree.add(child, place, meter)?;
            meter.push(&mut layer, (node, h))?;
        }
    }
    Ok(if dropped_a_node {
        Outcome::GaveUp(format!("every path in the beam of width {width} died out"))
    } else {
        Outcome::Unsolvable
    })
}
