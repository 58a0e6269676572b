//! Replaying a list of nodes.

use std::collections::BTreeSet;

use super::rules::Graph;
use crate::Decimal;
use crate::catalog::{Answer, Illegal, plan_line};
use crate::input::{Source, excerpt};
use crate::search::Problem;

/// How many different totals of parallel edges are followed at a time.
const MOST_TOTALS: usize = 10_000;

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
    let mut choices: Vec<Vec<i128>> = Vec::new();
    for (name, step) in line.names[1..].iter().zip(1..) {
        let next = graph.id(name).ok_or_else(|| {
            Illegal::at_step(step, format!("there is no node `{}`", excerpt(name)))
        })?;
        let costs: BTreeSet<i128> = graph
            .leaving(at)
            .iter()
            .filter(|edge| edge.0 == next)
            .map(|edge| edge.1.0.into())
            .collect();
        let no_edge =
            || format!("no edge leads from `{}` to `{}`", excerpt(graph.name(at)), excerpt(name));
        let cheapest = *costs.first().ok_or_else(|| Illegal::at_step(step, no_edge()))?;
        if costs.len() > 1 {
            choices.push(costs.iter().map(|cost| cost - cheapest).collect());
        }
        (at, least) = (next, least + cheapest);
    }
    if !graph.is_goal(&at) {
        return Err(Illegal::because(format!(
            "the path ends at `{}`, which is no goal",
            excerpt(graph.name(at))
        )));
    }
    let claimed =
        line.claimed_cost.filter(|claimed| can_add_up(&choices, claimed.millionths() - least));
    Ok(line.replayed(claimed.unwrap_or(Decimal::from_millionths(least)), line.names.len() - 1))
}

/// Whether one surcharge from each list of `choices` can sum to `wanted`. Each list holds 0.
fn can_add_up(choices: &[Vec<i128>], wanted: i128) -> bool {
    let mut totals = BTreeSet::from([0]);
    for surcharges in choices {
        if totals.contains(&wanted) || totals.len() > MOST_TOTALS {
            break;
        }
        let sums = totals
            .iter()
            .flat_map(|total| surcharges.iter().map(move |surcharge| total + surcharge));
        totals = sums.filter(|&sum| sum <= wanted).collect();
    }
    totals.contains(&wanted)
}
