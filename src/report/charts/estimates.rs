//! h against h*, with a panel for each heuristic.

use plotters::prelude::{Circle, Color, LineSeries};

use super::axis::Axis;
use super::drawing::Chart;
use super::style::{self, BLUE, GREY, Marker, Shape, VERMILION};
use crate::audit::Bin;
use crate::report::audited::Audited;

const COLUMNS: usize = 3;
const MOST_PANELS: usize = 12;
const PANEL_HEIGHT: u32 = 280;

pub fn estimates(domain: &str, all: &[Audited]) -> Result<Option<Chart>, String> {
    // Scales differ between instances, so a panel shows one: where the heuristic is worst, else the largest.
    let panels = all
        .iter()
        .filter(|audited| audited.heuristic != "zero" || all.len() == 1)
        .filter_map(|audited| {
            let drawable = audited.audits.iter().filter(|(_, audit)| !audit.bins.is_empty());
            let (record, audit) = drawable
                .max_by_key(|(_, audit)| (audit.violations > 0, audit.exhaustive, audit.states))?;
            let how = if audit.exhaustive { "" } else { ", sampled" };
            let name = record.subject.instance.rsplit('/').next().unwrap_or_default();
            Some((audited.label(), format!("{name}{how}"), &audit.bins))
        });
    let panels: Vec<_> = panels.take(MOST_PANELS).collect();
    if panels.is_empty() {
        return Ok(None);
    }
    let rows = panels.len().div_ceil(COLUMNS);
    let violation = Marker(Shape::Triangle, VERMILION.into());
    let title = format!("Estimate against true cost on {}", style::label(domain));
    style::canvas(&title, 62 + PANEL_HEIGHT * rows as u32, |root, body| {
        let (legend, body) = body.split_vertically(22);
        let states = (Marker(Shape::Dot, BLUE.mix(0.6)), "h ≤ h* (a larger dot is more states)");
        style::legend_row(&legend, &[states, (violation, "violation: h above h*")])?;
        for ((heuristic, instance, bins), area) in
            panels.iter().zip(body.split_evenly((rows, COLUMNS)))
        {
            let (heading, area) = area.split_vertically(36);
            style::write(&heading, &style::label(heuristic), 13, (62, 12))?;
            style::write(&heading, &style::label(instance), 11, (62, 28))?;
            let top = bins.iter().map(|bin| bin.h.max(bin.h_star)).fold(0.0, f64::max);
            let mut plot = style::frame(
                &area,
                (Axis::plain(top).sparse(24), "h*"),
                (Axis::plain(top), "h"),
                56,
            )?;
            plot.draw_series(LineSeries::new([(0.0, 0.0), (top, top)], GREY))?;
            let most = bins.iter().map(|bin| bin.states).max().unwrap_or(1) as f64;
            let dot = |bin: &Bin| {
                Circle::new(
                    (bin.h_star, bin.h),
                    (2.0 + 2.4 * (bin.states as f64 / most).sqrt()).round() as i32,
                    BLUE.mix(0.6).filled(),
                )
            };
            plot.draw_series(bins.iter().filter(|bin| !bin.is_violation).map(dot))?;
            violation.scatter(
                root,
                &plot,
                bins.iter().filter(|bin| bin.is_violation).map(|bin| (bin.h_star, bin.h)),
            )?;
        }
        Ok(())
    })
}
