//! Replaying a list of nodes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::rules::{Graph, NodeId};
use crate::Decimal;
use crate::catalog::{Answer, Illegal, plan_line};
use crate::input::{Source, excerpt};
use crate::search::Problem;

/// How many sums over parallel edges are tried.
const MOST_SUMS: usize = 1_000_000;

type Costs = Rc<[i128]>;

/// A list of nodes does not say which of two parallel edges it takes. Its cost is the stated one
/// if some choice of edges gives that, and otherwise the least.
pub fn replay(graph: &Graph, answer: &Source) -> Result<Answer, Illegal> {
    let Some(line) = plan_line::parse(answer)? else { return Ok(Answer::NoSolution) };
    let start = graph.name(graph.start);
    if line.names.first().is_none_or(|first| first != start) {
        return Err(Illegal::because(format!(
            "the path must begin at the start, `{}`",
            excerpt(start)
        )));
    }
    let (mut at, mut least) = (graph.start, 0);
    let (mut choices, mut known) = (Vec::new(), BTreeMap::new());
    for (name, step) in line.names[1..].iter().zip(1..) {
        let next = graph.id(name).ok_or_else(|| {
            Illegal::at_step(step, format!("there is no node `{}`", excerpt(name)))
        })?;
        let no_edge =
            || format!("no edge leads from `{}` to `{}`", excerpt(graph.name(at)), excerpt(name));
        let costs = known.entry(at).or_insert_with(|| costs_from(graph, at)).get(&next);
        let costs = costs.ok_or_else(|| Illegal::at_step(step, no_edge()))?;
        if costs.len() > 1 {
            choices.push(Rc::clone(costs));
        }
        (at, least) = (next, least + costs[0]);
    }
    if !graph.is_goal(&at) {
        return Err(Illegal::because(format!(
            "the path ends at `{}`, which is no goal",
            excerpt(graph.name(at))
        )));
    }
    let claimed =
        line.claimed_cost.filter(|claimed| may_add_up(&choices, claimed.millionths() - least));
    Ok(line.replayed(claimed.unwrap_or(Decimal::from_millionths(least)), line.names.len() - 1))
}

/// The distinct costs of the edges from `node`, least first, by where they lead.
fn costs_from(graph: &Graph, node: NodeId) -> BTreeMap<NodeId, Costs> {
    let mut costs: BTreeMap<NodeId, BTreeSet<i128>> = BTreeMap::new();
    for &(to, cost) in graph.leaving(node) {
        costs.entry(to).or_default().insert(cost.0.into());
    }
    costs.into_iter().map(|(to, costs)| (to, costs.into_iter().collect())).collect()
}

/// Whether one cost from each of `choices` can come to `surcharge` more than the least ones do.
/// That is a subset-sum problem, so where it is too large the answer gets the benefit of the doubt.
fn may_add_up(choices: &[Costs], surcharge: i128) -> bool {
    let spread = |costs: &Costs| costs[costs.len() - 1] - costs[0];
    let (mut room, mut tried): (i128, usize) = (choices.iter().map(spread).sum(), 0);
    let mut owed = BTreeSet::from_iter((0..=room).contains(&surcharge).then_some(surcharge));
    for costs in choices {
        tried += owed.len() * costs.len();
        if owed.contains(&0) || tried > MOST_SUMS {
            return true;
        }
        room -= spread(costs);
        let rests = owed.iter().flat_map(|owed| costs.iter().map(move |it| owed - it + costs[0]));
        owed = rests.filter(|rest| (0..=room).contains(rest)).collect();
    }
    owed.contains(&0)
}
