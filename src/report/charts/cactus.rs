//! The cactus plot: each configuration's solved instances, sorted by time.

use plotters::prelude::{Color, LineSeries};

use super::axis::Axis;
use super::style::{self, LEGEND_WIDTH, Marker, WIDTH};
use crate::report::comparison::{Comparison, Contender};
use crate::report::measure::Measure;

const MOST_CURVES: usize = 10;
const MOST_POINTS: usize = 300;
const MOST_MARKERS: usize = 15;

pub fn cactus(comparison: &Comparison) -> Result<Option<String>, String> {
    let mut curves: Vec<(&Contender, Vec<f64>)> =
        comparison.contenders.iter().map(|it| (it, sorted_times(it))).collect();
    curves.retain(|(_, times)| !times.is_empty());
    let is_cut = curves.len() > MOST_CURVES;
    if is_cut {
        curves = best_of_each_strategy(comparison, &curves);
    }
    let Some(most_solved) = curves.iter().map(|(_, times)| times.len()).max() else {
        return Ok(None);
    };
    let all_times: Vec<f64> = curves.iter().flat_map(|(_, times)| times).copied().collect();
    let which = if is_cut { ": each strategy with its best heuristic" } else { "" };
    style::canvas(
        &format!("Cactus plot for {}{which}", style::label(comparison.domain)),
        400,
        |root, body| {
            let (body, legend) = body.split_horizontally(WIDTH - LEGEND_WIDTH);
            let x = (Axis::counting(most_solved as f64), "instances solved");
            let mut plot = style::frame(
                &body,
                x,
                (Axis::fitted(&all_times, Measure::Time), "CPU time for each"),
                76,
            )?;
            for (position, (_, times)) in curves.iter().enumerate() {
                let marker = Marker::of_series(position);
                plot.draw_series(LineSeries::new(
                    thinned(times, MOST_POINTS),
                    marker.1.stroke_width(2),
                ))?;
                marker.scatter(root, &plot, thinned(times, MOST_MARKERS))?;
            }
            style::legend_column(
                &legend,
                curves
                    .iter()
                    .enumerate()
                    .map(|(position, (it, _))| (Marker::of_series(position), it.label())),
            )
        },
    )
}

fn sorted_times(contender: &Contender) -> Vec<f64> {
    let mut times: Vec<f64> =
        contender.solved().filter_map(|(_, cell)| cell.median(Measure::Time)).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// Honest heuristics first, then the most solved, then the fewest nodes, which repeats on any machine.
fn best_of_each_strategy<'a, 'b>(
    comparison: &Comparison,
    curves: &[(&'a Contender<'b>, Vec<f64>)],
) -> Vec<(&'a Contender<'b>, Vec<f64>)> {
    let rank = |(contender, times): &&(&Contender, Vec<f64>)| {
        let nodes = comparison
            .aggregate(contender, Measure::Expanded)
            .map_or(u64::MAX, |nodes| nodes as u64);
        (contender.is_specimen, std::cmp::Reverse(times.len()), nodes)
    };
    let groups = curves.chunk_by(|a, b| a.0.strategy == b.0.strategy);
    let mut best: Vec<_> = groups.filter_map(|group| group.iter().min_by_key(rank)).collect();
    while let Some((worst, _)) =
        best.iter().enumerate().max_by_key(|(_, it)| rank(it)).filter(|_| best.len() > MOST_CURVES)
    {
        best.remove(worst);
    }
    best.into_iter().cloned().collect()
}

/// About `most` of the points, always with the last.
fn thinned(times: &[f64], most: usize) -> impl Iterator<Item = (f64, f64)> {
    let stride = times.len().div_ceil(most);
    let kept = (0..times.len())
        .filter(move |position| (times.len() - 1 - position).is_multiple_of(stride));
    kept.map(|position| ((position + 1) as f64, times[position]))
}
