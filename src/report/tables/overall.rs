//! Coverage and means of every configuration in one domain.

use std::collections::BTreeMap;

use super::{MOST_CONFIGURATIONS, means_note, words};
use crate::catalog::Status;
use crate::report::comparison::Comparison;
use crate::report::contender::Contender;
use crate::report::measure::Measure;
use crate::report::table::{Table, or_dash};

pub fn overall(comparison: &Comparison) -> Table {
    let mut header = vec!["strategy", "heuristic", "solved", "the rest"];
    header.extend(comparison.has_costs().then_some(match comparison.less_is_better {
        _ if comparison.has_estimates => "exact values",
        true => "at best cost",
        false => "at best value",
    }));
    let cost = match (comparison.cost_unit, comparison.less_is_better) {
        ("cost", true) => "cost".into(),
        (unit, true) => format!("cost ({unit})"),
        (unit, false) => format!("{unit} (more is better)"),
    };
    header.extend(comparison.measures().map(|measure| match measure {
        Measure::Expanded => "expanded",
        Measure::Cost => &cost,
        Measure::Time => "CPU time",
        Measure::Memory => "peak memory",
    }));
    header.extend(comparison.has_depths().then_some("b*"));
    let contenders = comparison.contenders.iter().take(MOST_CONFIGURATIONS);
    Table::new(caption(comparison), &header, 4, contenders.map(|it| row(comparison, it)))
        .noting_cut(comparison.contenders.len(), MOST_CONFIGURATIONS, "configurations")
}

fn caption(comparison: &Comparison) -> String {
    let mut text = means_note(comparison);
    if comparison.contenders.iter().any(|contender| contender.is_specimen) {
        text += " † marks a heuristic that is known to be inadmissible.";
    }
    if !comparison.has_costs() {
        text += " Answers have no cost here, and an instance that is proved unsolvable counts as \
                 solved. Expanded counts a SAT solver's decisions, or its flips.";
    }
    if comparison.has_estimates {
        text +=
            " A value that is not exact is an estimate, so values are neither averaged nor ranked.";
    }
    text
}

fn row(comparison: &Comparison, contender: &Contender) -> Vec<String> {
    let mut others: BTreeMap<Status, usize> = BTreeMap::new();
    contender.cells.values().for_each(|cell| *others.entry(cell.status()).or_default() += 1);
    others.retain(|&status, _| !contender.succeeds_with(status));
    let others: Vec<String> =
        others.into_iter().map(|(status, count)| format!("{count} {}", words(status))).collect();
    let mut row = contender.names();
    row.push(format!("{}/{}", contender.solved().count(), contender.cells.len()));
    row.push(others.join(", "));
    if comparison.has_estimates {
        row.push(contender.solved().filter(|(_, cell)| !cell.is_estimate()).count().to_string());
    } else if comparison.has_costs() {
        row.push(comparison.count_at_best(contender).to_string());
    }
    row.extend(comparison.measures().map(|measure| {
        let shown = if comparison.common.len() == 1 { Measure::exact } else { Measure::rounded };
        or_dash(comparison.aggregate(contender, measure), |value| shown(measure, value))
    }));
    if comparison.has_depths() {
        row.push(or_dash(comparison.branching_factor(contender), |it| format!("{it:.2}")));
    }
    row
}
