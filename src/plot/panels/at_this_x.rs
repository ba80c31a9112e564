//! The one regression at the query: its kernel, its curve, what it predicts and which points it leans on.

use super::densities::{self, Look, POSTERIOR};
use super::facts::{self, FactsReadout};
use super::view::PanelView;
use super::{kernel, query_line};
use crate::analysis::{CURVE_SAMPLES, Slot};
use crate::model::{Count, Kernel, StudentT};
use crate::plot::drawing::{
    Axis, Chart, Figure, Frame, Handle, Ink, Interaction, LegendEntry, Pen, RangeSlot, Stroke,
};
use crate::scene::{Coordinate, Interval, Scale};

pub const VIEW: PanelView =
    PanelView { figures: &[PREDICTION, INFLUENCE], overlay, legend, ..PanelView::EMPTY };

const PREDICTION: Figure = Figure { id: "prediction", draw: prediction };
const INFLUENCE: Figure = Figure { id: "influence", draw: influence };

static PREDICTION_RANGE: RangeSlot = Slot::new();
static INFLUENCE_RANGE: RangeSlot = Slot::new();
static INFLUENCE_REACH: RangeSlot = Slot::new();

const LOCAL_CURVE: Stroke = Stroke::new(Ink::Kernel.solid(), 2.5);

/// The local curve is drawn where the kernel's weight is at least this.
const LEAST_WEIGHT: f64 = 0.02;

/// Beyond this many points, stems would merge into a blot.
const MOST_STEMS: usize = 300;

const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;

fn overlay(chart: &mut Chart, frame: &Frame) -> Vec<Handle> {
    let handles = kernel::overlay(chart, frame);
    let local = frame.analysis.local();
    if let Some(posterior) = local.proper() {
        if frame.analysis.footprint().is_some() {
            let is_near = |x: &[f64]| posterior.kernel_weight(x) >= LEAST_WEIGHT;
            let mean = |x: &[f64]| if is_near(x) { posterior.at(x).mean } else { f64::NAN };
            let (x, y) = frame.analysis.across(CURVE_SAMPLES, mean);
            chart.curve(&x, &y, Stroke::new(Ink::Paper.at(0.7), LOCAL_CURVE.width + 2.5));
            chart.curve(&x, &y, LOCAL_CURVE);
        }
        let at = [local.query[frame.scene().view().along], posterior.at(&local.query).mean];
        chart.dot(at, 5.5, Ink::Kernel.solid());
        chart.dot(at, 3.0, Ink::Paper.solid());
    }
    handles
}

fn legend(frame: &Frame) -> Vec<LegendEntry> {
    let mut entries = kernel::legend(frame);
    if !entries.is_empty() {
        entries.push(LegendEntry::new(frame, "legend.localCurve", None, LOCAL_CURVE));
    }
    entries
}

/// The densities of the curve's value and of a new point.
fn prediction(pen: &mut Pen, frame: &Frame) -> Interaction {
    let local = frame.analysis.local();
    let estimate = local.proper().map(|posterior| posterior.at(&local.query));
    let (curve, new_point) =
        (estimate.map(|at| at.curve()), estimate.map(|at| at.new_point(frame.scene().settings().new_weight)));
    let dashed = Stroke::new(Ink::Posterior.at(0.85), 1.25).dashed(5.0, 4.0);
    let both = [
        (Look { key: "density.newPoint", stroke: dashed, shade: 0.1 }, new_point),
        (Look { key: "density.curve", ..POSTERIOR }, curve),
    ];
    let output = Axis::of(frame.scene(), Coordinate::Output);
    let axis = Axis { scale: output.scale.with_range(range_around(frame, new_point)), ..output };
    densities::draw(pen, frame, axis, &both, 0)
}

/// Room for a new point's density. During a drag it keeps its width, and slides only to keep the peak in sight.
fn range_around(frame: &Frame, new_point: Option<StudentT>) -> Interval {
    let whole = frame.scene().view().ranges.output;
    let Some(t) = new_point else { return frame.steady(&PREDICTION_RANGE, whole) };
    let wanted = Interval::new(t.location - 4.5 * t.scale, t.location + 4.5 * t.scale).unwrap_or(whole);
    let range = frame.steady(&PREDICTION_RANGE, wanted);
    let peak = range.fraction(t.location);
    let shift = peak - peak.clamp(0.25, 0.75);
    range.part(shift, 1.0 + shift)
}

fn influence(pen: &mut Pen, frame: &Frame) -> Interaction {
    let (scene, across) = (frame.scene(), neighbourhood(frame));
    let (along, influences) = (scene.view().along, frame.analysis.influence(across.range()));
    let largest = influences.iter().map(|(_, influence)| influence.abs()).fold(0.0, f64::max);
    let signed = influences.iter().map(|&(_, influence)| 1.15 * influence);
    let wanted = Interval::around(signed.chain([-0.25 * largest, 1.4 * largest])).unwrap_or(Interval::UNIT);
    let up = Axis::linear(frame.text.get("influence.axis"), frame.steady(&INFLUENCE_RANGE, wanted));
    let mut chart = Chart::with_axes(pen, Axis { scale: across, ..Axis::across(scene) }, up);
    chart.horizontal_line(0.0, Stroke::new(Ink::Muted.at(0.7), 1.0));
    query_line::draw_line(&mut chart, frame);

    let is_few = influences.len() <= MOST_STEMS;
    for (index, influence) in influences {
        let at = [scene.points().x(index)[along], chart.viewport.y.range().clamp(influence)];
        if influence.abs() > 0.005 * largest {
            let ink = if influence < 0.0 { Ink::Kernel } else { Ink::Data };
            if is_few {
                chart.path(&[[at[0], 0.0], at], Stroke::new(ink.at(0.3), 1.0));
            }
            chart.dot(at, if is_few { 2.3 } else { 1.4 }, ink.at(0.85));
        }
        let is_in_focus = [frame.focus.hovered_point, frame.focus.selected_point].contains(&Some(index));
        if let Some(pixel) = chart.viewport.visible(at).filter(|_| is_in_focus) {
            chart.pen.ring(pixel, 6.0, Stroke::new(Ink::Data.solid(), 1.5));
        }
    }
    densities::note_if_improper(&mut chart, frame);
    Interaction::passive(chart.viewport)
}

/// The part of the main plot's range that the kernel reaches. On a circle that may be both ends, so it is all.
fn neighbourhood(frame: &Frame) -> Scale {
    let (view, settings) = (frame.scene().view(), frame.scene().settings());
    let (whole, query) = (frame.scene().scale_across(), view.query[view.along]);
    let width = frame.analysis.footprint().and_then(|kernel| kernel.widths().nth(view.along));
    let (Kernel::Local { shape, .. }, Some(width), None) =
        (&settings.kernel, width, settings.distance.period())
    else {
        return whole;
    };
    let reach = width * if shape.is_compact() { 1.2 } else { 3.5 };
    let centre = whole.fraction(query);
    let axis = settings.x_transform;
    let wanted = whole.fraction(axis.value(axis.position(query) + reach)) - centre;
    let half = frame.steady(&INFLUENCE_REACH, Interval::UNIT.part(0.0, wanted)).high().min(0.5);
    let middle = centre.clamp(half, 1.0 - half);
    whole.part(middle - half, middle + half)
}

pub fn readout(frame: &Frame) -> FactsReadout {
    let (settings, local) = (frame.scene().settings(), frame.analysis.local());
    let posterior = local.proper();
    let estimate = posterior.map(|posterior| posterior.at(&local.query));
    let mut rows = facts::uncertain(
        frame,
        &[
            ("density.curve", facts::central(frame, estimate.map(|at| at.curve()))),
            (
                "density.newPoint",
                facts::central(frame, estimate.map(|at| at.new_point(frame.scene().settings().new_weight))),
            ),
        ],
    );
    if settings.basis.degree() != Some(0) {
        let (key, unit) = slope_unit(frame);
        let slope = posterior.map(|posterior| posterior.slope(&local.query, frame.scene().view().along));
        let per_unit = |t: StudentT| StudentT { location: t.location * unit, scale: t.scale * unit, ..t };
        rows.extend(facts::uncertain(frame, &[(key, facts::central(frame, slope.map(per_unit)))]));
    }
    let count = if settings.count == Count::All { "facts.allPoints" } else { "facts.effectiveCount" };
    rows.push(facts::plain(frame, count, posterior.map_or(f64::NAN, |posterior| posterior.count())));
    rows.push(facts::plain(frame, "facts.dof", posterior.map_or(f64::NAN, |posterior| posterior.dof())));
    let caption = if settings.kernel == Kernel::None { "here.captionGlobal" } else { "here.caption" };
    let figures = vec![
        facts::labelled(frame, INFLUENCE, "influence.label", false),
        facts::labelled(frame, PREDICTION, "here.prediction", false),
    ];
    FactsReadout::new(frame, caption, figures, rows).at_query(frame)
}

/// The slope's name, and the step in x that it is per. Dates are in seconds, which would make it tiny, and
/// along a logarithmic axis it would have a new order of magnitude in every decade.
fn slope_unit(frame: &Frame) -> (&'static str, f64) {
    let (scene, along) = (frame.scene(), Coordinate::Input(frame.scene().view().along));
    let x = scene.view().query[scene.view().along];
    if scene.scale_across().transform().threshold().is_some_and(|threshold| x >= threshold) {
        return ("facts.slopePerDoubling", x * std::f64::consts::LN_2);
    }
    match (scene.source().axis(along).dates, scene.extent().of(along).width() > 2.0 * YEAR) {
        (false, _) => ("facts.slope", 1.0),
        (true, false) => ("facts.slopePerDay", DAY),
        (true, true) => ("facts.slopePerYear", YEAR),
    }
}
