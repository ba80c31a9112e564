//! Layers that show how the fit comes about.

use super::view::LayerView;
use crate::analysis::{CurveKind, MOST_MARKS};
use crate::plot::chart::Chart;
use crate::plot::frame::Frame;
use crate::plot::pen::Stroke;
use crate::plot::theme::Ink;
use crate::scene::{Interval, Layer};

const BASIS_SAMPLES: usize = 256;

pub const BASIS: LayerView =
    LayerView::line(Layer::Basis, "legend.basis", Stroke::new(Ink::Muted.at(0.75), 1.0), basis);

pub const RESIDUALS: LayerView = LayerView {
    // With two inputs the curve is a slice, on which the points do not lie.
    applies: |scene| scene.points().inputs() == 1,
    note: |frame| (frame.scene().points().len() > MOST_MARKS).then_some("legend.note.thinned"),
    ..LayerView::line(Layer::Residuals, "legend.residuals", Stroke::new(Ink::Data.at(0.45), 1.0), residuals)
};

pub const LEAST_SQUARES: LayerView = LayerView::line(
    Layer::LeastSquares,
    "legend.leastSquares",
    Stroke::new(Ink::Data.solid(), 1.5).dashed(3.0, 3.0),
    |chart, frame, look| {
        let curve = frame.analysis.curve_of(CurveKind::LeastSquares);
        chart.curve(&curve.x, &curve.bands.mean, look.stroke);
    },
);

/// Each function along the foot of the plot, scaled to the same height.
fn basis(chart: &mut Chart, frame: &Frame, look: &LayerView) {
    let (x, rows) = frame.analysis.across(BASIS_SAMPLES, |x| frame.scene().model().basis_at(x));
    let lowest = if rows.iter().flatten().any(|&z| z < 0.0) { -1.05 } else { -0.05 };
    let mut strip = chart.foot(Interval::UNIT.part(lowest, 1.05));
    for j in 0..frame.scene().settings().coefficients() {
        // Bumps and waves peak at 1, and one whose peak is out of sight must not be magnified.
        let largest = rows.iter().map(|z| z[j].abs()).fold(1.0, f64::max);
        strip.curve(&x, &rows.iter().map(|z| z[j] / largest).collect::<Vec<_>>(), look.stroke);
    }
}

fn residuals(chart: &mut Chart, frame: &Frame, look: &LayerView) {
    let (curve, points) = (frame.analysis.curve(), frame.scene().points());
    for &i in frame.analysis.marked_points().iter() {
        let x = points.x(i)[0];
        chart.path(&[[x, points.y(i)], [x, curve.mean_at(x)]], look.stroke);
    }
}
