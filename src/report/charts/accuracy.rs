//! What accuracy buys: mean h / h* against the nodes that A* expands.

use std::collections::BTreeMap;

use plotters::prelude::{Color, LineSeries};

use super::axis::Axis;
use super::drawing::{Chart, WIDTH};
use super::style::{self, GREY, LEGEND_WIDTH, Marker};
use crate::catalog::audited::HeuristicAudit;
use crate::report::audited::Audited;
use crate::report::measure::Measure;

const MOST_SERIES: usize = 14;
const MOST_LINES: usize = 30;

/// Only for an A* that finished, as the count of a stopped one is no measurement.
fn point(audit: &HeuristicAudit) -> Option<(f64, f64)> {
    Some((
        audit.mean_ratio?.to_f64(),
        audit.astar.as_ref().filter(|trial| trial.finished)?.expanded as f64,
    ))
}

pub fn accuracy(domain: &str, all: &[Audited]) -> Result<Option<Chart>, String> {
    let has_point =
        |audited: &&Audited| audited.audits.iter().any(|(_, audit)| point(audit).is_some());
    let series: Vec<&Audited> = all.iter().filter(has_point).take(MOST_SERIES).collect();
    let mut lines: BTreeMap<_, Vec<(f64, f64)>> = BTreeMap::new();
    for (record, audit) in series.iter().flat_map(|audited| &audited.audits) {
        lines.entry(&record.subject).or_default().extend(point(audit));
    }
    let (ratios, nodes): (Vec<f64>, Vec<f64>) = lines.values().flatten().copied().unzip();
    if ratios.is_empty() {
        return Ok(None);
    }
    let title = format!(
        "Accuracy against effort on {}: a grey line for each instance",
        style::label(domain)
    );
    style::canvas(&title, 400, |root, body| {
        let (body, legend) = body.split_horizontally(WIDTH - LEGEND_WIDTH);
        let x = (Axis::plain(ratios.iter().copied().fold(1.0, f64::max)), "mean h / h*");
        let mut plot = style::frame(
            &body,
            x,
            (Axis::fitted(&nodes, Measure::Expanded), "nodes expanded by A*"),
            76,
        )?;
        for mut line in lines.into_values().take(MOST_LINES) {
            line.sort_by(|a, b| a.0.total_cmp(&b.0));
            plot.draw_series(LineSeries::new(line, GREY.mix(0.4)))?;
        }
        for (position, audited) in series.iter().enumerate() {
            Marker::of_series(position).scatter(
                root,
                &plot,
                audited.audits.iter().filter_map(|(_, audit)| point(audit)),
            )?;
        }
        style::legend_column(
            &legend,
            series
                .iter()
                .enumerate()
                .map(|(position, it)| (Marker::of_series(position), it.label())),
        )
    })
}
