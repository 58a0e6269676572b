//! The cactus plot: each configuration's solved instances, sorted by time.

use super::axis::Axis;
use super::drawing::Chart;
use super::style::{self, Curve, thinned};
use crate::report::comparison::Comparison;
use crate::report::contender::Contender;
use crate::report::measure::Measure;

pub fn cactus(comparison: &Comparison) -> Result<Option<Chart>, String> {
    let (leaders, which) = comparison.leaders();
    let curves: Vec<Curve> = leaders.into_iter().map(curve).collect();
    let (solved, times): (Vec<f64>, Vec<f64>) =
        curves.iter().flat_map(|it| it.line.clone()).unzip();
    let Some(most_solved) = solved.into_iter().reduce(f64::max) else { return Ok(None) };
    style::curves(
        &format!("Cactus plot for {}{which}", style::label(comparison.domain)),
        (Axis::counting(most_solved), "instances solved"),
        (Axis::fitted(&times, Measure::Time), "CPU time for each"),
        &curves,
    )
}

fn curve(contender: &Contender) -> Curve {
    let mut times: Vec<f64> =
        contender.solved().filter_map(|(_, cell)| cell.median(Measure::Time)).collect();
    times.sort_by(f64::total_cmp);
    let points: Vec<_> = (1..).map(f64::from).zip(times).collect();
    Curve { label: contender.label(), line: thinned(&points, 300), marks: thinned(&points, 15) }
}
