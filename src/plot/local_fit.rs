//! The one regression at an x, on the main plot: its kernel along the foot, and its curve where the kernel has weight.

use super::drawing::{Align, Chart, Frame, Ink, Paint, Stroke};
use crate::analysis::{CURVE_SAMPLES, LocalPosterior, Progressive, Report};
use crate::model::Posterior;
use crate::scene::Interval;

pub const KERNEL_FILL: Paint = Ink::Kernel.at(0.16);
pub const KERNEL_OUTLINE: Stroke = Stroke::new(Ink::Kernel.at(0.7), 1.0);
pub const CURVE: Stroke = Stroke::new(Ink::Kernel.solid(), 2.5);

/// The local curve is drawn where the kernel's weight is at least this.
const LEAST_WEIGHT: f64 = 0.02;

/// With more points than this, their halos would merge.
const MOST_HALOS: usize = 300;

/// In motion, one for each pixel will do.
fn samples(chart: &Chart) -> usize {
    if chart.pen.is_draft {
        (chart.viewport.area.width() as usize).clamp(2, CURVE_SAMPLES)
    } else {
        CURVE_SAMPLES
    }
}

/// Draws the kernel that has this `weight`, and returns the strip that it stands in.
pub fn draw_kernel<'a>(chart: &'a mut Chart, frame: &Frame, weight: impl Fn(&[f64]) -> f64) -> Chart<'a> {
    let mut strip = chart.foot(Interval::UNIT.part(0.0, 1.05));
    let (x, weights) = frame.analysis.across(samples(&strip), weight);
    strip.band(&x, &vec![0.0; x.len()], &weights, KERNEL_FILL);
    // Where there is no weight to see, an outline would only recolour the axis.
    let is_seen = |i: usize| weights[i.saturating_sub(1)..].iter().take(3).any(|&weight| weight > 0.005);
    let outline: Vec<f64> = (0..x.len()).map(|i| if is_seen(i) { weights[i] } else { f64::NAN }).collect();
    strip.curve(&x, &outline, KERNEL_OUTLINE);
    strip
}

/// Draws the local curve if there is a kernel, and a dot where it gives the fit its value.
pub fn draw_curve(chart: &mut Chart, frame: &Frame, local: &LocalPosterior) {
    let Some(posterior) = local.proper() else { return };
    if frame.scene().settings().is_local() {
        let is_near = |x: &[f64]| posterior.kernel_weight(x) >= LEAST_WEIGHT;
        let mean = |x: &[f64]| if is_near(x) { posterior.at(x).mean } else { f64::NAN };
        let (x, y) = frame.analysis.across(samples(chart), mean);
        chart.curve(&x, &y, Stroke::new(Ink::Paper.at(0.7), CURVE.width + 2.5));
        chart.curve(&x, &y, CURVE);
    }
    let at = [local.query[frame.scene().view().along], posterior.at(&local.query).mean];
    chart.dot(at, 5.5, Ink::Kernel.solid());
    chart.dot(at, 3.0, Ink::Paper.solid());
}

/// Shows a reader who points at `x` what "local" means: the kernel, the points that it picks out, and their curve.
pub fn draw_under_pointer(chart: &mut Chart, frame: &Frame, x: f64) {
    // A slow fit needs every frame for itself.
    if frame.analysis.curve().progress < 1.0 {
        return;
    }
    let local = frame.analysis.local_under_pointer(x);
    let Some(posterior) = local.proper().filter(|_| !frame.shows_prior()) else { return };
    let x = local.query[frame.scene().view().along];
    let mut strip = draw_kernel(chart, frame, |x| posterior.kernel_weight(x));
    if let Some(at) = strip.viewport.visible([x, 0.3]) {
        strip.pen.label(frame.text.get("legend.kernel"), at, Align::Middle, Ink::Kernel);
    }
    draw_halos(chart, frame, posterior);
    draw_curve(chart, frame, &local);
    draw_equation(chart, frame, &local, Ink::Kernel);
}

fn draw_halos(chart: &mut Chart, frame: &Frame, posterior: &Posterior) {
    let (points, along) = (frame.analysis.model().points(), frame.scene().view().along);
    if points.len() > MOST_HALOS {
        return;
    }
    for index in 0..points.len() {
        let weight = posterior.kernel_weight(points.x(index));
        if weight >= LEAST_WEIGHT && points.weight(index) > 0.0 {
            chart.dot([points.x(index)[along], points.y(index)], 8.0, Ink::Kernel.at(0.4 * weight));
        }
    }
}

/// Writes a polynomial's equation above the plot, if there is room. A stale one is grey.
pub fn draw_equation(chart: &mut Chart, frame: &Frame, local: &Progressive<LocalPosterior>, ink: Ink) {
    let (scene, Some(posterior)) = (frame.scene(), local.proper()) else { return };
    if scene.settings().basis.polynomial().is_some() {
        let report = Report::at(scene, &local.query);
        let equation = report.equation(frame.text, &report.expansion.belief(posterior));
        let key = if scene.settings().is_local() { "plot.localEquation" } else { "plot.equation" };
        let ink = if local.is_stale() { Ink::Muted } else { ink };
        chart.heading(&scene.source().output.title, &frame.text.fill(key, &[("equation", &equation)]), ink);
    }
}
