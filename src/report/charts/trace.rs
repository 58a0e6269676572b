//! Value against step on one instance: the mean over seeds as a line, and their range as a band.

use std::collections::BTreeMap;

use plotters::prelude::{Color, LineSeries, Polygon};

use super::axis::Axis;
use super::drawing::{Chart, WIDTH};
use super::style::{self, LEGEND_WIDTH, Marker};
use crate::report::comparison::Comparison;
use crate::report::contender::Cell;

const MOST_CURVES: usize = 10;
/// Longer runs would squeeze those of a hundred steps against the axis.
const MOST_LINEAR_STEPS: f64 = 500.0;

struct Point {
    step: f64,
    lowest: f64,
    mean: f64,
    highest: f64,
}

pub fn trace(comparison: &Comparison, instance: usize) -> Result<Option<Chart>, String> {
    let curves = comparison.contenders.iter();
    let curves = curves.filter_map(|it| Some((it.label(), curve(it.cells.get(&instance)?))));
    let curves: Vec<_> = curves.filter(|(_, curve)| !curve.is_empty()).take(MOST_CURVES).collect();
    let points = || curves.iter().flat_map(|(_, curve)| curve);
    let Some(last) = points().map(|point| point.step).reduce(f64::max) else { return Ok(None) };
    let values: Vec<f64> = points().flat_map(|point| [point.lowest, point.highest]).collect();
    // A logarithmic axis draws step 0 at its edge.
    let steps = if last > MOST_LINEAR_STEPS { Axis::decades(last) } else { Axis::counting(last) };
    let name = style::label(&comparison.instances[instance].key.label());
    let title = format!("Value against step on {name}: mean and range over seeds");
    style::canvas(&title, 400, |root, body| {
        let (body, legend) = body.split_horizontally(WIDTH - LEGEND_WIDTH);
        let unit = style::label(comparison.cost_unit);
        let mut plot = style::frame(&body, (steps, "step"), (Axis::around(&values), &unit), 76)?;
        for (position, (_, curve)) in curves.iter().enumerate() {
            let marker = Marker::of_series(position);
            let upper = curve.iter().map(|point| (point.step, point.highest));
            let lower = curve.iter().rev().map(|point| (point.step, point.lowest));
            let band: Vec<_> = upper.chain(lower).collect();
            plot.draw_series([Polygon::new(band, marker.1.mix(0.15).filled())])?;
            let means = || curve.iter().map(|point| (point.step, point.mean));
            plot.draw_series(LineSeries::new(means(), marker.1.stroke_width(2)))?;
            marker.scatter(root, &plot, means().next_back())?;
        }
        let entries = curves.iter().enumerate();
        style::legend_column(
            &legend,
            entries.map(|(position, (label, _))| (Marker::of_series(position), label.clone())),
        )
    })
}

/// The steps that every seed recorded, so that each mean is over the same runs.
fn curve(cell: &Cell) -> Vec<Point> {
    let mut by_step: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
    for &(step, value) in cell.seeds().flat_map(|run| &run.trace) {
        by_step.entry(step).or_default().push(value as f64);
    }
    let runs = cell.seeds().filter(|run| !run.trace.is_empty()).count();
    let point = |(step, values): (u64, Vec<f64>)| Point {
        step: step as f64,
        lowest: values.iter().copied().fold(f64::INFINITY, f64::min),
        mean: values.iter().sum::<f64>() / runs as f64,
        highest: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
    };
    by_step.into_iter().filter(|(_, values)| values.len() == runs).map(point).collect()
}
