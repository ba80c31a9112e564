//! How far points scatter around the curve: σ² at the query, and σ along x.

use super::densities::{self, Distribution, POSTERIOR, PRIOR};
use super::{PanelView, facts, query_line};
use crate::analysis::NoiseBand;
use crate::model::{PriorKind, ScaledInverseChiSquared};
use crate::plot::axes::Axis;
use crate::plot::chart::Chart;
use crate::plot::figure::Figure;
use crate::plot::interaction::Interaction;
use crate::plot::layers::TRUTH;
use crate::plot::pen::Pen;
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Coordinate, Interval, Layer, Panel};

pub const PANEL: PanelView = PanelView {
    panel: Panel::Noise,
    applies: |scene| scene.settings().prior.kind() == PriorKind::UnknownNoise,
    figures: &[Figure { id: "noise-density", draw: density }, Figure { id: "noise-along", draw: along_x }],
    overlay: query_line::overlay_if_local,
    readout,
    ..PanelView::EMPTY
};

fn density(pen: &mut Pen, stage: &Stage) -> Interaction {
    let (prior, posterior) = (stage.analysis.noise_prior(), stage.analysis.noise_posterior());
    let range = stage.steady("variance range", from_zero(largest_sigma(stage).powi(2)));
    let both = [
        (PRIOR, prior.as_ref().map(|noise| noise as &dyn Distribution)),
        (POSTERIOR, posterior.as_ref().map(|noise| noise as &dyn Distribution)),
    ];
    densities::draw(pen, stage, Axis::new(stage.text.get("noise.variance"), range), &both, 1)
}

fn along_x(pen: &mut Pen, stage: &Stage) -> Interaction {
    let (scene, band) = (stage.scene(), stage.analysis.noise_band());
    let up = Axis::new(
        stage.text.get("noise.sigma"),
        stage.steady("sigma range", from_zero(largest_sigma(stage))),
    );
    let mut chart = Chart::with_axes(pen, Axis::of(scene, Coordinate::Input(scene.view().along)), up);
    let NoiseBand { x, scale, lower, upper, .. } = &*band;
    chart.band(x, lower, upper, Ink::Posterior.at(0.22));
    if let Some(prior) = stage.analysis.noise_prior() {
        chart.curve(x, &vec![prior.scale_sq.sqrt(); x.len()], PRIOR.1);
    }
    if let Some(truth) = scene.true_curve().filter(|_| scene.display().shows(Layer::Truth)) {
        chart.curve(x, &x.iter().map(|&x| truth.noise_sd(x)).collect::<Vec<_>>(), TRUTH);
    }
    chart.curve(x, scale, POSTERIOR.1);
    let handles = query_line::overlay_if_local(&mut chart, stage);
    Interaction { handles, ..Interaction::passive(chart.viewport) }
}

/// The σ that both figures reach up to. It does not depend on the query, and a vague band cannot flatten the
/// estimate, nor a wild guess the posterior.
fn largest_sigma(stage: &Stage) -> f64 {
    let band = stage.analysis.noise_band();
    let [scale, upper] = [&band.scale, &band.upper].map(|values| values.iter().fold(0.0, |a, &b| b.max(a)));
    let guess = stage.scene().settings().prior.noise_variance().sqrt();
    if scale > 0.0 { upper.max(1.2 * guess).max(1.3 * scale).min(2.0 * scale) } else { 2.0 * guess }
}

fn from_zero(high: f64) -> Interval {
    Interval::new(0.0, 1.05 * high).unwrap_or(Interval::UNIT)
}

fn readout(stage: &Stage) -> String {
    let (analysis, level) = (&stage.analysis, stage.scene().display().level);
    let sigma = |noise: ScaledInverseChiSquared| {
        let (low, high) = noise.interval(level);
        [noise.scale_sq, low, high].map(f64::sqrt)
    };
    let (prior, posterior) = (analysis.noise_prior().map(sigma), analysis.noise_posterior().map(sigma));
    let mut rows = facts::uncertain(stage, &[("noise.prior", prior), ("noise.posterior", posterior)]);
    let (variance, dof) =
        analysis.local().proper().map_or((f64::NAN, f64::NAN), |at| (at.sigma_sq(), at.dof()));
    rows.extend([facts::plain(stage, "noise.scaleSq", variance), facts::plain(stage, "facts.dof", dof)]);
    facts::table(stage, rows)
}
