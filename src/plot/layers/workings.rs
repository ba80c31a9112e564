//! Layers that show how the fit comes about.

use super::LayerView;
use crate::analysis::{MOST_MARKS, Trace};
use crate::plot::chart::Chart;
use crate::plot::pen::Stroke;
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Interval, Layer};

const BASIS_SAMPLES: usize = 256;

pub(super) const BASIS: LayerView =
    LayerView::line(Layer::Basis, "legend.basis", Stroke::new(Ink::Muted.at(0.75), 1.0), basis);

pub(super) const RESIDUALS: LayerView = LayerView {
    // With two inputs the curve is a slice, on which the points do not lie.
    applies: |scene| scene.points().inputs() == 1,
    note: |stage| (stage.scene().points().len() > MOST_MARKS).then_some("legend.note.thinned"),
    ..LayerView::line(Layer::Residuals, "legend.residuals", Stroke::new(Ink::Data.at(0.45), 1.0), residuals)
};

pub(super) const LEAST_SQUARES: LayerView = LayerView::line(
    Layer::LeastSquares,
    "legend.leastSquares",
    Stroke::new(Ink::Data.solid(), 1.5).dashed(3.0, 3.0),
    |chart, stage, look| {
        let curve = stage.analysis.trace("least squares", stage.analysis.model(), Trace::LeastSquares);
        chart.curve(&curve.x, &curve.bands.mean, look.stroke);
    },
);

/// Each function along the foot of the plot, scaled to the same height.
fn basis(chart: &mut Chart, stage: &Stage, look: &LayerView) {
    let (x, rows) = stage.analysis.across(BASIS_SAMPLES, |x| stage.scene().model().basis_at(x));
    let lowest = if rows.iter().flatten().any(|&z| z < 0.0) { -1.05 } else { -0.05 };
    let mut strip = chart.foot(Interval::UNIT.part(lowest, 1.05));
    for j in 0..stage.scene().settings().coefficients() {
        // Bumps and waves peak at 1, and one whose peak is out of sight must not be magnified.
        let largest = rows.iter().map(|z| z[j].abs()).fold(1.0, f64::max);
        strip.curve(&x, &rows.iter().map(|z| z[j] / largest).collect::<Vec<_>>(), look.stroke);
    }
}

fn residuals(chart: &mut Chart, stage: &Stage, look: &LayerView) {
    let (curve, points) = (stage.analysis.curve(), stage.scene().points());
    for &i in stage.analysis.marked_points("residual points", chart.viewport.x).iter() {
        let x = points.x(i)[0];
        chart.path(&[[x, points.y(i)], [x, curve.mean_at(x)]], look.stroke);
    }
}
