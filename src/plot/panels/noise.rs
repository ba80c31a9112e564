//! How far points scatter around the curve: σ² at the query, and σ along x.

use super::densities::{self, POSTERIOR, PRIOR};
use super::facts::{self, FactsReadout};
use super::query_line;
use super::view::PanelView;
use crate::analysis::{NoiseBand, Slot};
use crate::model::{Kernel, PriorKind, ScaledInverseChiSquared};
use crate::plot::drawing::{Axis, Chart, Figure, Frame, Ink, Interaction, Pen, RangeSlot};
use crate::plot::layers::TRUTH;
use crate::scene::{Interval, Layer};
use crate::text::significant;

pub const VIEW: PanelView = PanelView {
    applies: |scene| scene.settings().prior.kind() == PriorKind::UnknownNoise,
    figures: &[DENSITY, ALONG_X],
    overlay: query_line::overlay_if_local,
    ..PanelView::EMPTY
};

const DENSITY: Figure = Figure { id: "noise-density", draw: density };
const ALONG_X: Figure = Figure { id: "noise-along", draw: along_x };

static VARIANCE_RANGE: RangeSlot = Slot::new();
static SIGMA_RANGE: RangeSlot = Slot::new();

fn density(pen: &mut Pen, frame: &Frame) -> Interaction {
    let (prior, posterior) = (frame.analysis.noise_prior(), frame.analysis.noise_posterior());
    let range = frame.steady(&VARIANCE_RANGE, from_zero(largest_sigma(frame).powi(2)));
    let both = [(PRIOR, prior), (POSTERIOR, posterior)];
    densities::draw(pen, frame, Axis::linear(frame.text.get("noise.variance"), range), &both, 1)
}

fn along_x(pen: &mut Pen, frame: &Frame) -> Interaction {
    let (scene, band) = (frame.scene(), frame.analysis.noise_band());
    let up = Axis::linear(
        frame.text.get("noise.sigma"),
        frame.steady(&SIGMA_RANGE, from_zero(largest_sigma(frame))),
    );
    let mut chart = Chart::with_axes(pen, Axis::across(scene), up);
    let NoiseBand { x, scale, lower, upper } = &*band;
    chart.band(x, lower, upper, Ink::Posterior.at(0.22));
    if let Some(prior) = frame.analysis.noise_prior() {
        chart.curve(x, &vec![prior.scale_sq.sqrt(); x.len()], PRIOR.stroke);
    }
    if let Some(truth) = scene.true_curve().filter(|_| scene.display().shows(Layer::Truth)) {
        chart.curve(x, &x.iter().map(|&x| truth.noise_sd(x)).collect::<Vec<_>>(), TRUTH);
    }
    chart.curve(x, scale, POSTERIOR.stroke);
    let handles = query_line::overlay_if_local(&mut chart, frame);
    Interaction { handles, ..Interaction::passive(chart.viewport) }
}

/// The σ that both figures reach up to. It does not depend on the query, and a vague band cannot flatten the
/// estimate, nor a wild guess the posterior.
fn largest_sigma(frame: &Frame) -> f64 {
    let band = frame.analysis.noise_band();
    let [scale, upper] = [&band.scale, &band.upper].map(|values| values.iter().fold(0.0, |a, &b| b.max(a)));
    let settings = frame.scene().settings();
    let guess = (settings.prior.noise_variance() / settings.new_weight).sqrt();
    if scale > 0.0 { upper.max(1.2 * guess).max(1.3 * scale).min(2.0 * scale) } else { 2.0 * guess }
}

fn from_zero(high: f64) -> Interval {
    Interval::new(0.0, 1.05 * high).unwrap_or(Interval::UNIT)
}

pub fn readout(frame: &Frame) -> FactsReadout {
    let (analysis, level) = (&frame.analysis, frame.scene().display().level);
    let sigma = |noise: ScaledInverseChiSquared| {
        let (low, high) = noise.interval(level);
        [noise.scale_sq, low, high].map(f64::sqrt)
    };
    let (prior, posterior) = (analysis.noise_prior().map(sigma), analysis.noise_posterior().map(sigma));
    let mut rows = facts::uncertain(frame, &[("noise.prior", prior), ("noise.posterior", posterior)]);
    let weight = frame.scene().settings().new_weight;
    let (variance, dof) =
        analysis.local().proper().map_or((f64::NAN, f64::NAN), |at| (at.sigma_sq() / weight, at.dof()));
    rows.extend([facts::plain(frame, "noise.scaleSq", variance), facts::plain(frame, "facts.dof", dof)]);
    let is_local = frame.scene().settings().kernel != Kernel::None;
    let figures = vec![
        facts::labelled(frame, ALONG_X, "noise.along", is_local),
        facts::labelled(frame, DENSITY, "noise.density", false),
    ];
    let mut readout = if is_local {
        FactsReadout::new(frame, "noise.caption", figures, rows).at_query(frame)
    } else {
        FactsReadout::new(frame, "noise.captionGlobal", figures, rows)
    };
    if weight != 1.0 {
        readout.add_to_caption(&frame.text.fill("noise.weighted", &[("weight", &significant(weight, 3))]));
    }
    readout
}
