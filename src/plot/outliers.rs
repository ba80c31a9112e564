//! Marks the points that outlier-tolerant noise has discounted.

use std::f64::consts::TAU;

use super::drawing::{Align, Chart, Frame, Ink, LegendEntry, Projection, Stroke};
use crate::scene::{Coordinate, Interval};
use crate::text::percent;

const GAUGE: Stroke = Stroke::new(Ink::Error.solid(), 2.0);

/// More labels than this would cover the data.
const MOST_LABELS: usize = 25;

pub fn legend(frame: &Frame) -> Option<LegendEntry> {
    let outliers = frame.analysis.outliers()?;
    let key = if outliers.marked.len() == outliers.count { "legend.outliers" } else { "legend.someOutliers" };
    Some(LegendEntry::ring(frame.text.fill(key, &[("count", &outliers.count.to_string())]), GAUGE))
}

/// Draws an arc round each outlier: three quarters of a circle if it has lost three quarters of its weight.
/// Where the figure shows y, a few outliers also get that loss as a label.
pub fn draw(chart: &mut Chart, frame: &Frame, projection: Projection) {
    let Some(outliers) = frame.analysis.outliers() else { return };
    let is_few = outliers.count <= MOST_LABELS;
    let radius = if is_few { 8.0 } else { 5.5 };
    for &(index, discount) in &outliers.marked {
        let Some([x, y]) = chart.viewport.locate(frame.scene(), projection, index) else { continue };
        let on_ring = |share: f64| {
            let (sine, cosine) = (TAU * share * (1.0 - discount)).sin_cos();
            [x + radius * sine, y - radius * cosine]
        };
        chart.pen.line(&Interval::UNIT.grid(17).into_iter().map(on_ring).collect::<Vec<_>>(), GAUGE);
        if is_few && projection[1] == Coordinate::Output {
            let label = format!("−{}", percent(((1.0 - discount) * 100.0).floor() / 100.0));
            let (offset, align) =
                if x + 50.0 < chart.viewport.area.right { (12.0, Align::Start) } else { (-12.0, Align::End) };
            chart.pen.label(&label, [x + offset, y], align, Ink::Error);
        }
    }
}
