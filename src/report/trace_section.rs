//! Local search in one domain: mean and spread over seeds, and value against step.

use super::comparison::{Cell, Comparison};
use super::markdown::{DASH, escape, table};
use super::measure::Measure;
use super::statistics::{mean, standard_deviation};
use super::{Attachments, charts};

const MOST_CHARTS: usize = 8;
const MOST_ROWS: usize = 200;

pub fn chart_names() -> impl Iterator<Item = String> {
    (1..=MOST_CHARTS).map(|position| format!("trace-{position}"))
}

/// Nothing, unless some runs have traces.
pub fn write(comparison: &Comparison, attachments: &mut Attachments) -> Result<String, String> {
    let is_traced = |cell: &Cell| cell.seeds().any(|run| !run.trace.is_empty());
    let cells = |instance: usize| {
        comparison.contenders.iter().filter_map(move |it| Some((it, it.cells.get(&instance)?)))
    };
    let traced: Vec<usize> = (0..comparison.instances.len())
        .filter(|&instance| cells(instance).any(|(_, cell)| is_traced(cell)))
        .collect();
    if traced.is_empty() {
        return Ok(String::new());
    }
    let mut rows = Vec::new();
    for &instance in &traced {
        for (contender, cell) in cells(instance) {
            let names = [comparison.instances[instance].label(), contender.label()];
            rows.push(names.iter().map(|name| escape(name)).chain(spread(cell)).collect());
        }
    }
    let header =
        ["instance", "strategy", "seeds", "mean", "s.d.", "lowest", "highest", "mean best step"];
    let mut text = String::from(
        "### Over seeds\n\nThe best value of each run that ended within its limits. s.d. is the \
         sample standard deviation, and the best step is the first that reached the value. \
         Expanded counts steps here, and generated the neighbours that were valued.\n\n",
    );
    let is_cut = rows.len() > MOST_ROWS || traced.len() > MOST_CHARTS;
    text += &table(&header, 2, rows.into_iter().take(MOST_ROWS));
    for (name, &instance) in chart_names().zip(&traced) {
        let title = format!("Value against step on {}", comparison.instances[instance].label());
        let chart = charts::trace(comparison, instance)?;
        text += &attachments.chart(comparison.domain, &name, &title, chart);
    }
    if is_cut {
        text +=
            "Only the first instances are shown; `runs.csv` and `traces.jsonl` have them all.\n\n";
    }
    Ok(text)
}

fn spread(cell: &Cell) -> [String; 6] {
    let values: Vec<f64> = cell.seeds().filter_map(|run| Measure::Cost.of(run)).collect();
    let steps: Vec<f64> = cell.seeds().filter_map(|run| Some(run.steps? as f64)).collect();
    let tenths = |value: Option<f64>| value.map_or(DASH.into(), |value| format!("{value:.1}"));
    let extreme = |pick: fn(f64, f64) -> f64| {
        values.iter().copied().reduce(pick).map_or(DASH.into(), |value| Measure::Cost.exact(value))
    };
    [
        values.len().to_string(),
        tenths(mean(&values)),
        tenths(standard_deviation(&values)),
        extreme(f64::min),
        extreme(f64::max),
        mean(&steps).map_or(DASH.into(), |step| Measure::Expanded.rounded(step)),
    ]
}
