//! The tables and charts of one domain.

use std::collections::BTreeMap;

use super::comparison::{Cell, Comparison, Contender};
use super::markdown::{DASH, escape, table};
use super::measure::Measure;
use super::{Attachments, charts, table_path, trace_section};
use crate::catalog::Status;
use crate::meter::units::counted;

/// More rows or columns than these are for the CSV file, not for reading.
const MOST_CONFIGURATIONS: usize = 120;
const INSTANCES_PER_TABLE: usize = 8;
const MOST_INSTANCES: usize = 64;

pub fn write(comparison: &Comparison, attachments: &mut Attachments) -> Result<String, String> {
    let domain = comparison.domain;
    let link = attachments.add(table_path(domain), by_instance(comparison));
    let mut text = format!(
        "{} on {}. ",
        counted(comparison.runs.len(), "run"),
        counted(comparison.instances.len(), "instance")
    );
    text += &match comparison.common.len() {
        0 => "No instance was solved, so there are no means. ".into(),
        count => format!(
            "Means are over the same {} (n = {count}); a configuration that did not solve them all has dashes. ",
            counted(count, "instance")
        ),
    };
    if comparison.contenders.iter().any(|contender| contender.is_specimen) {
        text += "† marks a heuristic that is known to be inadmissible. ";
    }
    if !comparison.has_costs() {
        text += "Answers have no cost here, and an instance that is proved unsolvable counts as solved. \
                 Expanded counts a SAT solver's decisions, or its flips. ";
    }
    text += &format!("[Each instance on its own]({link}).\n\n{}", overall(comparison));
    for measure in comparison.measures() {
        let description =
            format!("{} by strategy and heuristic on {domain}", comparison.title(measure));
        text += &attachments.chart(
            domain,
            measure.slug(),
            &description,
            charts::strip(comparison, measure)?,
        );
    }
    text += &attachments.chart(
        domain,
        "cactus",
        &format!("Cactus plot for {domain}"),
        charts::cactus(comparison)?,
    );
    Ok(text + &trace_section::write(comparison, attachments)?)
}

fn words(status: Status) -> String {
    status.name().replace('_', " ")
}

fn cost_title(comparison: &Comparison) -> String {
    match (comparison.cost_unit, comparison.less_is_better) {
        ("cost", true) => "cost".into(),
        (unit, true) => format!("cost ({})", escape(unit)),
        (unit, false) => format!("{} (more is better)", escape(unit)),
    }
}

fn names(contender: &Contender) -> Vec<String> {
    vec![escape(contender.strategy), escape(&contender.marked_heuristic())]
}

fn overall(comparison: &Comparison) -> String {
    let row = |contender: &Contender| {
        let mut others: BTreeMap<Status, usize> = BTreeMap::new();
        contender.cells.values().for_each(|cell| *others.entry(cell.status()).or_default() += 1);
        others.retain(|&status, _| !contender.succeeds_with(status));
        let solved = contender.solved().count();
        let is_best = |(instance, cell): &(usize, &Cell)| {
            cell.median(Measure::Cost) == comparison.best_costs[*instance]
        };
        let others: Vec<String> = others
            .into_iter()
            .map(|(status, count)| format!("{count} {}", words(status)))
            .collect();
        let mut row = names(contender);
        row.extend([format!("{solved}/{}", contender.cells.len()), others.join(", ")]);
        if comparison.has_costs() {
            row.push(contender.solved().filter(is_best).count().to_string());
        }
        row.extend(comparison.measures().map(|measure| {
            match comparison.aggregate(contender, measure) {
                Some(value) if comparison.common.len() == 1 => measure.exact(value),
                Some(value) => measure.rounded(value),
                None => DASH.into(),
            }
        }));
        row
    };
    let cost = cost_title(comparison);
    let at_best = if comparison.less_is_better { "at best cost" } else { "at best value" };
    let mut header = vec![
        "strategy",
        "heuristic",
        "solved",
        "the rest",
        at_best,
        "expanded",
        &cost,
        "CPU time",
        "peak memory",
    ];
    header.retain(|&title| comparison.has_costs() || (title != at_best && title != cost));
    let text = table(&header, 4, comparison.contenders.iter().take(MOST_CONFIGURATIONS).map(row));
    text + &cut_note(comparison.contenders.len(), MOST_CONFIGURATIONS, "configurations")
}

fn cut_note(count: usize, most: usize, things: &str) -> String {
    if count > most {
        format!("These are the first {most} of {count} {things}; `runs.csv` has them all.\n\n")
    } else {
        String::new()
    }
}

fn by_instance(comparison: &Comparison) -> String {
    let mut text = format!(
        "# {}: each instance on its own\n\nA value after ≥ is from a run that a limit stopped, and is only a lower bound. \
         Of several seeds or repeats, the median is shown. This file is replaced with every report.\n\n",
        escape(comparison.domain)
    );
    text += &cut_note(comparison.instances.len(), MOST_INSTANCES, "instances");
    let shown: Vec<usize> = (0..comparison.instances.len().min(MOST_INSTANCES)).collect();
    for measure in comparison.measures() {
        text += &format!("## {}\n\n", comparison.title(measure));
        for instances in shown.chunks(INSTANCES_PER_TABLE) {
            let labels =
                instances.iter().map(|&instance| escape(&comparison.instances[instance].label()));
            let header: Vec<String> =
                ["strategy".into(), "heuristic".into()].into_iter().chain(labels).collect();
            let tried = comparison
                .contenders
                .iter()
                .filter(|it| instances.iter().any(|instance| it.cells.contains_key(instance)));
            let rows = tried.take(MOST_CONFIGURATIONS).map(|contender| {
                let cells = instances.iter().map(|instance| {
                    contender.cells.get(instance).map(|cell| shown_cell(cell, measure))
                });
                names(contender).into_iter().chain(cells.map(Option::unwrap_or_default)).collect()
            });
            text += &table(&header, 2, rows);
        }
    }
    text.trim_end().to_owned() + "\n"
}

fn shown_cell(cell: &Cell, measure: Measure) -> String {
    match (cell.status(), cell.median(measure).map(|value| measure.exact(value))) {
        (Status::Solved, value) => value.unwrap_or(DASH.into()),
        (status, Some(value)) if measure != Measure::Cost => {
            format!("{}{value} ({})", if status.is_limited() { "≥ " } else { "" }, words(status))
        }
        (status, _) => words(status),
    }
}
