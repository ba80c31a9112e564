//! The one regression at the query: its kernel, its curve, what it predicts and which points it leans on.

use super::densities::{self, Distribution, Look};
use super::{PanelView, facts, kernel, query_line};
use crate::analysis::CURVE_SAMPLES;
use crate::model::{Count, Functions, Kernel, Shape, StudentT};
use crate::plot::axes::Axis;
use crate::plot::chart::Chart;
use crate::plot::figure::Figure;
use crate::plot::interaction::{Handle, Interaction};
use crate::plot::legend::LegendEntry;
use crate::plot::pen::{Pen, Stroke};
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Coordinate, Interval, Panel};

pub const PANEL: PanelView = PanelView {
    panel: Panel::AtThisX,
    figures: &[Figure { id: "prediction", draw: prediction }, Figure { id: "influence", draw: influence }],
    overlay,
    legend,
    readout,
    ..PanelView::EMPTY
};

const LOCAL_CURVE: Stroke = Stroke::new(Ink::Kernel.solid(), 2.5);

/// The local curve is drawn where the kernel's weight is at least this.
const LEAST_WEIGHT: f64 = 0.02;

/// Beyond this many points, stems would merge into a blot.
const MOST_STEMS: usize = 300;

const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;

fn overlay(chart: &mut Chart, stage: &Stage) -> Vec<Handle> {
    let handles = kernel::overlay(chart, stage);
    let local = stage.analysis.local();
    if let Some(posterior) = local.proper() {
        if stage.analysis.footprint().is_some() {
            let is_near = |x: &[f64]| posterior.kernel_weight(x) >= LEAST_WEIGHT;
            let mean = |x: &[f64]| if is_near(x) { posterior.at(x).mean } else { f64::NAN };
            let (x, y) = stage.analysis.across(CURVE_SAMPLES, mean);
            chart.curve(&x, &y, Stroke::new(Ink::Paper.at(0.7), LOCAL_CURVE.width + 2.5));
            chart.curve(&x, &y, LOCAL_CURVE);
        }
        let at = [local.query[stage.scene().view().along], posterior.at(&local.query).mean];
        chart.dot(at, 5.5, Ink::Kernel.solid());
        chart.dot(at, 3.0, Ink::Paper.solid());
    }
    handles
}

fn legend(stage: &Stage) -> Vec<LegendEntry> {
    let mut entries = kernel::legend(stage);
    if !entries.is_empty() {
        entries.push(LegendEntry::new(stage, "legend.localCurve", None, LOCAL_CURVE));
    }
    entries
}

/// The densities of the curve's value and of a new point.
fn prediction(pen: &mut Pen, stage: &Stage) -> Interaction {
    let local = stage.analysis.local();
    let estimate = local.proper().map(|posterior| posterior.at(&local.query));
    let (curve, new_point) = (estimate.map(|at| at.curve()), estimate.map(|at| at.new_point(1.0)));
    let dashed = Stroke::new(Ink::Posterior.at(0.85), 1.25).dashed(5.0, 4.0);
    let both = [
        (Look("density.newPoint", dashed, 0.1), new_point.as_ref().map(|t| t as &dyn Distribution)),
        (Look("density.curve", densities::POSTERIOR.1, 0.25), curve.as_ref().map(|t| t as &dyn Distribution)),
    ];
    let axis = Axis { range: range_around(stage, new_point), ..Axis::of(stage.scene(), Coordinate::Output) };
    densities::draw(pen, stage, axis, &both, 0)
}

/// Room for a new point's density. During a drag it keeps its width, and slides only to keep the peak in sight.
fn range_around(stage: &Stage, new_point: Option<StudentT>) -> Interval {
    let whole = stage.scene().view().ranges.output;
    let Some(t) = new_point else { return stage.steady("prediction range", whole) };
    let wanted = Interval::new(t.location - 4.5 * t.scale, t.location + 4.5 * t.scale).unwrap_or(whole);
    let range = stage.steady("prediction range", wanted);
    let peak = range.fraction(t.location);
    let shift = peak - peak.clamp(0.25, 0.75);
    range.part(shift, 1.0 + shift)
}

fn influence(pen: &mut Pen, stage: &Stage) -> Interaction {
    let (scene, across) = (stage.scene(), neighbourhood(stage));
    let (along, influences) = (scene.view().along, stage.analysis.influence(across));
    let largest = influences.iter().map(|(_, influence)| influence.abs()).fold(0.0, f64::max);
    let signed = influences.iter().map(|&(_, influence)| 1.15 * influence);
    let wanted = Interval::around(signed.chain([-0.25 * largest, 1.4 * largest])).unwrap_or(Interval::UNIT);
    let up = Axis::new(stage.text.get("influence.axis"), stage.steady("influence range", wanted));
    let mut chart =
        Chart::with_axes(pen, Axis { range: across, ..Axis::of(scene, Coordinate::Input(along)) }, up);
    chart.path(&[[across.low(), 0.0], [across.high(), 0.0]], Stroke::new(Ink::Muted.at(0.7), 1.0));
    query_line::draw_line(&mut chart, stage);

    let is_few = influences.len() <= MOST_STEMS;
    for (index, influence) in influences {
        let at = [scene.points().x(index)[along], chart.viewport.y.clamp(influence)];
        if influence.abs() > 0.005 * largest {
            let ink = if influence < 0.0 { Ink::Kernel } else { Ink::Data };
            if is_few {
                chart.path(&[[at[0], 0.0], at], Stroke::new(ink.at(0.3), 1.0));
            }
            chart.dot(at, if is_few { 2.3 } else { 1.4 }, ink.at(0.85));
        }
        let is_in_focus = [stage.focus.hovered_point, stage.focus.selected_point].contains(&Some(index));
        if let Some(pixel) = chart.visible(at).filter(|_| is_in_focus) {
            chart.pen.ring(pixel, 6.0, Stroke::new(Ink::Data.solid(), 1.5));
        }
    }
    densities::note_if_improper(&mut chart, stage);
    Interaction::passive(chart.viewport)
}

/// The part of the main plot's range that the kernel reaches. On a circle that may be both ends, so it is all.
fn neighbourhood(stage: &Stage) -> Interval {
    let (view, settings) = (stage.scene().view(), stage.scene().settings());
    let whole = view.ranges.inputs[view.along];
    let width = (*stage.analysis.footprint()).as_ref().and_then(|kernel| kernel.widths().nth(view.along));
    let (Kernel::Local { shape, .. }, Some(width), None) =
        (&settings.kernel, width, settings.distance.period())
    else {
        return whole;
    };
    let reach = width * if *shape == Shape::Gaussian { 3.5 } else { 1.2 };
    let half =
        stage.steady("influence reach", Interval::UNIT.part(0.0, reach / whole.width())).high().min(0.5);
    let middle = whole.fraction(view.query[view.along]).clamp(half, 1.0 - half);
    whole.part(middle - half, middle + half)
}

fn readout(stage: &Stage) -> String {
    let (settings, local) = (stage.scene().settings(), stage.analysis.local());
    let posterior = local.proper();
    let estimate = posterior.map(|posterior| posterior.at(&local.query));
    let mut rows = facts::uncertain(
        stage,
        &[
            ("density.curve", facts::central(stage, estimate.map(|at| at.curve()))),
            ("density.newPoint", facts::central(stage, estimate.map(|at| at.new_point(1.0)))),
        ],
    );
    if !matches!(settings.basis.functions, Functions::Polynomial { degree: 0, .. }) {
        let (key, unit) = slope_unit(stage);
        let slope = posterior.map(|posterior| posterior.slope(&local.query, stage.scene().view().along));
        let per_unit = |t: StudentT| StudentT { location: t.location * unit, scale: t.scale * unit, ..t };
        rows.extend(facts::uncertain(stage, &[(key, facts::central(stage, slope.map(per_unit)))]));
    }
    let count = if settings.count == Count::All { "facts.allPoints" } else { "facts.effectiveCount" };
    rows.push(facts::plain(stage, count, posterior.map_or(f64::NAN, |posterior| posterior.count())));
    rows.push(facts::plain(stage, "facts.dof", posterior.map_or(f64::NAN, |posterior| posterior.dof())));
    facts::table(stage, rows)
}

/// The slope's name, and the step in x that it is per. Dates are in seconds, which would make it tiny.
fn slope_unit(stage: &Stage) -> (&'static str, f64) {
    let (scene, along) = (stage.scene(), Coordinate::Input(stage.scene().view().along));
    match (scene.source().axis(along).dates, scene.extent().of(along).width() > 2.0 * YEAR) {
        (false, _) => ("facts.slope", 1.0),
        (true, false) => ("facts.slopePerDay", DAY),
        (true, true) => ("facts.slopePerYear", YEAR),
    }
}
