//! The performance profile (Dolan and Moré): the share of instances within a factor of the best.

use super::axis::Axis;
use super::drawing::Chart;
use super::style::{self, Curve, thinned};
use crate::report::comparison::{Comparison, shared_by_most};
use crate::report::contender::Contender;

pub fn profile(comparison: &Comparison) -> Result<Option<Chart>, String> {
    let (mut leaders, which) = comparison.leaders();
    // An instance that was not tried is no failure, so all curves are over the same ones.
    let mut instances =
        shared_by_most(leaders.iter().map(|it| it.cells.keys().copied().collect()).collect());
    instances.retain(|&instance| !comparison.instances[instance].is_hopeless);
    leaders.retain(|it| instances.iter().all(|instance| it.cells.contains_key(instance)));
    let measure = comparison.effort;
    // Nor is a solved run that lacks the measure.
    leaders.retain(|it| it.solved().all(|(_, cell)| cell.median(measure).is_some()));
    let effort =
        |it: &Contender, instance| Some(it.result(instance, measure)?.max(measure.floor()));
    let least = |&instance| {
        let efforts = leaders.iter().filter_map(|it| effort(it, instance));
        Some((instance, efforts.reduce(f64::min)?))
    };
    let bests: Vec<(usize, f64)> = instances.iter().filter_map(least).collect();
    if leaders.len() < 2 || bests.is_empty() {
        return Ok(None);
    }
    let factors = |it: &&Contender| -> Vec<f64> {
        bests.iter().filter_map(|&(instance, best)| Some(effort(it, instance)? / best)).collect()
    };
    let factors: Vec<Vec<f64>> = leaders.iter().map(factors).collect();
    let axis = Axis::factors(factors.iter().flatten().copied().fold(1.0, f64::max));
    let curves = leaders.iter().zip(factors);
    let curves: Vec<Curve> =
        curves.map(|(it, own)| staircase(it.label(), own, instances.len(), axis.end())).collect();
    style::curves(
        &format!("Performance profile for {}{which}", style::label(comparison.domain)),
        (axis, &format!("{}, as a factor of the best", measure.title())),
        (Axis::plain(100.0), &format!("% of instances within it (n = {})", instances.len())),
        &curves,
    )
}

/// Failures never count, so a curve ends at its coverage.
fn staircase(label: String, mut factors: Vec<f64>, instances: usize, end: f64) -> Curve {
    factors.sort_by(f64::total_cmp);
    let (mut within, mut corners) = (0, Vec::new());
    for equal in factors.chunk_by(|a, b| a == b) {
        within += equal.len();
        corners.push((equal[0], 100.0 * within as f64 / instances as f64));
    }
    let (mut line, mut share) = (Vec::new(), 0.0);
    if corners.first().is_none_or(|corner| corner.0 > 1.0) {
        line.push((1.0, share));
    }
    for corner in thinned(&corners, 200) {
        line.extend(line.last().map(|_| (corner.0, share)));
        line.push(corner);
        share = corner.1;
    }
    line.push((end, share));
    Curve { label, line, marks: thinned(&corners, 4) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_steps_at_each_factor_and_ends_at_its_coverage() {
        let line = |factors: &[f64]| staircase(String::new(), factors.to_vec(), 4, 8.0).line;
        assert_eq!(line(&[3.0, 1.0, 1.0]), [(1.0, 50.0), (3.0, 50.0), (3.0, 75.0), (8.0, 75.0)]);
        assert_eq!(line(&[2.0]), [(1.0, 0.0), (2.0, 0.0), (2.0, 25.0), (8.0, 25.0)]);
        assert_eq!(line(&[]), [(1.0, 0.0), (8.0, 0.0)]);
    }
}
