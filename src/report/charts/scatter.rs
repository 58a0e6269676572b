//! Two configurations with a point for each instance, and failures on the edge.

use plotters::prelude::{Color, LineSeries};

use super::axis::Axis;
use super::drawing::Chart;
use super::style::{self, BLUE, GREY, Marker, Shape, UNSOLVED, VERMILION};
use crate::meter::units::counted;
use crate::report::comparison::Comparison;
use crate::report::contender::Contender;
use crate::report::measure::Measure;
use crate::report::pairing::Pairing;

const HEIGHT: u32 = 470;
/// With the margins, this makes the plot square.
const PLOT_WIDTH: u32 = 510;

/// The first of `sides` goes up, and the second across.
pub fn scatter(
    comparison: &Comparison,
    sides: [&Contender; 2],
    measure: Measure,
) -> Result<Option<Chart>, String> {
    let pairing = Pairing::new(comparison, sides, measure);
    if pairing.values.is_empty() {
        return Ok(None);
    }
    let values: Vec<f64> = pairing.values.iter().flatten().flatten().copied().collect();
    let mut axis = Axis::preferring_log(&values, measure).sparse(48);
    let diagonal = [(axis.start(), axis.start()), (axis.end(), axis.end())];
    let edge = axis.add_edge(UNSOLVED);
    let frame = [(axis.start(), edge), (edge, edge), (edge, axis.start())];
    let points = |are_solved: bool| {
        let pairs =
            pairing.values.iter().filter(move |it| it.iter().all(Option::is_some) == are_solved);
        pairs.map(move |[up, across]| (across.unwrap_or(edge), up.unwrap_or(edge)))
    };
    let [up, across] = sides.map(|side| style::label(&side.label()));
    let (what, domain) = (comparison.title(measure), style::label(comparison.domain));
    style::canvas(&format!("{what} on {domain}: a mark for each instance"), HEIGHT, |root, body| {
        let (body, legend) = body.split_horizontally(PLOT_WIDTH);
        let mut plot = style::frame(&body, (axis.clone(), &across), (axis, &up), 90)?;
        plot.draw_series(LineSeries::new(diagonal, GREY))?;
        plot.draw_series(LineSeries::new(frame, VERMILION.mix(0.5)))?;
        let markers = [Marker(Shape::Dot, BLUE.mix(0.6)), Marker(Shape::Cross, VERMILION.into())];
        markers[0].scatter(root, &plot, points(true))?;
        markers[1].scatter(root, &plot, points(false))?;
        let entries = [
            format!("solved by both: {}", points(true).count()),
            format!("unsolved by one or both: {}", points(false).count()),
        ];
        style::legend_column(&legend, markers.into_iter().zip(entries))?;
        for ((name, wins), y) in [&up, &across].into_iter().zip(pairing.wins).zip([80, 124]) {
            style::write(&legend, name, 12, (2, y))?;
            style::write(
                &legend,
                &format!("is better on {}", counted(wins, "instance")),
                12,
                (2, y + 17),
            )?;
        }
        Ok(())
    })
}
