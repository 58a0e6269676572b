//! One measure, with a row for each configuration and a mark for each instance.

use plotters::style::{BLACK, Color};

use super::axis::Axis;
use super::drawing::Chart;
use super::style::{self, BLUE, GREY, Marker, Shape, VERMILION};
use crate::catalog::Status;
use crate::report::comparison::{Comparison, Subject};
use crate::report::contender::{Cell, Contender};
use crate::report::measure::Measure;

const MOST_ROWS: usize = 60;
const ROW_HEIGHT: u32 = 18;

pub fn strip(comparison: &Comparison, measure: Measure) -> Result<Option<Chart>, String> {
    let contenders = &comparison.contenders[..comparison.contenders.len().min(MOST_ROWS)];
    // Costs of different instances only compare as multiples of each one's best.
    let has_multiples = |(instance, subject): (usize, &Subject)| {
        let mut costs = contenders.iter().filter_map(|it| it.result(instance, Measure::Cost));
        subject.best_cost.is_none_or(|best| best > 0.0 || costs.all(|cost| cost == 0.0))
    };
    let is_relative = measure == Measure::Cost
        && comparison.instances.len() > 1
        && comparison.instances.iter().enumerate().all(has_multiples);
    let points = |is_wanted: fn(&Contender, Status) -> bool| -> Vec<(f64, f64)> {
        let cells = contenders
            .iter()
            .zip(0..)
            .flat_map(|(it, row)| it.cells.iter().map(move |cell| (it, cell, f64::from(row))));
        let point = |(it, (&instance, cell), row): (&Contender, (&usize, &Cell), f64)| {
            let unit = if is_relative { comparison.instances[instance].best_cost? } else { 1.0 };
            // Where the start is a goal, every cost is 0, and that is the best.
            let value = cell.median(measure).map(|it| if unit == 0.0 { 1.0 } else { it / unit })?;
            is_wanted(it, cell.status()).then_some((value, row))
        };
        cells.filter_map(point).collect()
    };
    let means = contenders
        .iter()
        .zip(0..)
        .filter(|_| measure != Measure::Cost && comparison.common.len() > 1);
    let means =
        means.filter_map(|(it, row)| Some((comparison.aggregate(it, measure)?, f64::from(row))));
    let mean_text = format!("geometric mean (n = {})", comparison.common.len());
    let unsolved_text = if comparison.has_costs() { "ended without a plan" } else { "gave up" };
    let mut series = vec![
        (
            Marker(Shape::Dot, BLUE.mix(0.6)),
            "solved",
            points(|it, status| it.succeeds_with(status)),
        ),
        (
            Marker(Shape::Cross, GREY.into()),
            unsolved_text,
            points(|it, status| !it.succeeds_with(status) && !status.is_limited()),
        ),
        (
            Marker(Shape::Arrow, VERMILION.into()),
            "at a limit: a lower bound",
            points(|_, status| status.is_limited()),
        ),
        (Marker(Shape::Bar, BLACK.into()), &mean_text, means.collect()),
    ];
    series.retain(|(_, _, points)| !points.is_empty());
    if series.is_empty() {
        return Ok(None);
    }

    let values: Vec<f64> =
        series.iter().flat_map(|(_, _, points)| points).map(|point| point.0).collect();
    let x_title = match measure {
        Measure::Cost if is_relative => {
            let title = comparison.title(measure).to_lowercase();
            format!("{title} as a multiple of the best found on the instance")
        }
        Measure::Cost => style::label(comparison.cost_unit),
        _ => measure.title().to_owned(),
    };
    let labels: Vec<String> =
        contenders.iter().map(Contender::label).map(|text| style::label(&text)).collect();
    let left_margin =
        20 + 7 * labels.iter().map(|label| label.chars().count() as u32).max().unwrap_or(0);
    let cut = if contenders.len() < comparison.contenders.len() {
        format!(", first {MOST_ROWS} configurations")
    } else {
        String::new()
    };
    let title = format!(
        "{} on {}: a mark for each instance{cut}",
        comparison.title(measure),
        style::label(comparison.domain)
    );
    style::canvas(&title, 125 + ROW_HEIGHT * labels.len() as u32, |root, body| {
        let (legend, body) = body.split_vertically(22);
        style::legend_row(
            &legend,
            &series.iter().map(|&(marker, text, _)| (marker, text)).collect::<Vec<_>>(),
        )?;
        let plot = style::frame(
            &body,
            (Axis::fitted(&values, measure), &x_title),
            (Axis::rows(labels), ""),
            left_margin,
        )?;
        series
            .iter()
            .try_for_each(|(marker, _, points)| marker.scatter(root, &plot, points.iter().copied()))
    })
}
