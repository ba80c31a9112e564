//! Scores against the kernel's reach, the curve's complexity and the prior's scale. A click adopts a setting.

use std::rc::Rc;

use serde::Serialize;

use super::PanelView;
use crate::analysis::{Setting, Sweep, swept_basis};
use crate::model::{BasisKind, Kernel, Noise, Options, Prior, to_json};
use crate::plot::axes::{Axis, Ticks};
use crate::plot::chart::Chart;
use crate::plot::figure::Figure;
use crate::plot::interaction::{Grip, Handle, Interaction};
use crate::plot::pen::{Align, Pen, Stroke};
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Command, Control, Interval, Panel, Parameter, Scene};
use crate::text::significant;

pub const PANEL: PanelView = PanelView {
    panel: Panel::Choose,
    figures: &[
        Figure { id: "choose-reach", draw: |pen, stage| draw(pen, stage, Setting::Reach) },
        Figure { id: "choose-complexity", draw: |pen, stage| draw(pen, stage, Setting::Complexity) },
        Figure { id: "choose-prior", draw: |pen, stage| draw(pen, stage, Setting::PriorScale) },
    ],
    readout: |stage| {
        to_json(
            &[Setting::Reach, Setting::Complexity, Setting::PriorScale].map(|setting| choice(stage, setting))
                [..],
        )
    },
    ..PanelView::EMPTY
};

/// What the page says under one figure.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
struct Choice {
    name: String,
    /// The best value, its score, and the change that adopts it.
    best: Option<(String, f64, Options)>,
    is_complete: bool,
    may_adopt: bool,
    /// Why there are no scores.
    obstacle: Option<String>,
    /// How many points the scores come from.
    points: usize,
}

fn choice(stage: &Stage, setting: Setting) -> Choice {
    let (scene, sweep) = (stage.scene(), stage.analysis.sweep(setting));
    let describe = |[position, score]: [f64; 2]| {
        (written(scene, setting, position), score, setting.options(scene, position))
    };
    Choice {
        name: name(stage, setting),
        best: sweep.best().map(describe),
        is_complete: sweep.is_complete,
        may_adopt: may_adopt(scene, setting),
        obstacle: obstacle(scene, setting, &sweep).map(|key| stage.text.get(key).to_owned()),
        points: sweep.points,
    }
}

fn obstacle(scene: &Scene, setting: Setting, sweep: &Sweep) -> Option<&'static str> {
    let settings = scene.settings();
    let cannot_be_global = settings.distance.period().is_some() && !settings.basis.can_join(false);
    Some(match setting {
        _ if scene.points().is_empty() => "choose.noPoints",
        _ if !sweep.is_complete || sweep.best().is_some() => return None,
        Setting::Reach => "choose.noScore",
        _ if settings.noise != Noise::Normal => "choose.needsNormal",
        Setting::PriorScale if cannot_be_global => "choose.needsGlobal",
        _ => "choose.needsProper",
    })
}

fn name(stage: &Stage, setting: Setting) -> String {
    let scene = stage.scene();
    let key = match (setting.parameter(scene), swept_basis(scene), &scene.settings().prior) {
        (Some(Parameter::Span), ..) => "kernel.span",
        (Some(Parameter::Width(_)), ..) if scene.points().inputs() > 1 => "kernel.widthAlong",
        (Some(Parameter::Width(_)), ..) => "kernel.width",
        (Some(_), _, Prior::KnownNoise { .. }) => "choose.covariance",
        (Some(_), ..) => "choose.freedom",
        (None, BasisKind::Polynomial, _) => "choose.degree",
        (None, BasisKind::Gaussian, _) => "curve.gaussian",
        (None, BasisKind::Sigmoid, _) => "curve.sigmoid",
        (None, BasisKind::Fourier, _) => "curve.harmonics",
    };
    stage.text.fill(key, &[("input", &scene.source().inputs[scene.view().along].title)])
}

fn written(scene: &Scene, setting: Setting, position: f64) -> String {
    let value = setting.value_at(position);
    setting.parameter(scene).map_or_else(|| significant(value, 3), |number| number.written(scene, value, 3))
}

/// The evidence is a global model's, so adopting it may change the width too.
fn may_adopt(scene: &Scene, setting: Setting) -> bool {
    let is_global = scene.settings().kernel == Kernel::None;
    let own = [Control::Width, Control::Basis, Control::PriorVariance][setting as usize];
    scene.allows(own) && (is_global || scene.allows(Control::Width))
}

fn draw(pen: &mut Pen, stage: &Stage, setting: Setting) -> Interaction {
    let (scene, sweep, title) = (stage.scene(), stage.analysis.sweep(setting), name(stage, setting));
    let is_count = setting == Setting::Complexity;
    let positions = Interval::around(sweep.positions.iter().copied()).unwrap_or(Interval::UNIT);
    let ticks = if is_count { Ticks::Whole } else { Ticks::Powers };
    let (score, ink, memory) = match setting {
        Setting::Reach => ("choose.leaveOneOut", Ink::Kernel, "reach scores"),
        Setting::Complexity => ("choose.evidence", Ink::Posterior, "complexity scores"),
        Setting::PriorScale => ("choose.evidence", Ink::Prior, "prior scores"),
    };
    let scores = stage.steady(memory, near_the_top(&sweep));
    // The ticks are in the reader's unit, which shifts a logarithm.
    let (range, (size, suffix)) =
        (positions.padded(0.04), setting.parameter(scene).map_or((1.0, ""), |number| number.unit(scene)));
    let ticked = Interval::new(range.low() - size.log10(), range.high() - size.log10()).unwrap_or(range);
    let with_unit = if suffix.is_empty() { title.clone() } else { format!("{title},{suffix}") };
    let across = Axis { title: &with_unit, range: ticked, ticks };
    let mut chart = Chart::with_axes(pen, across, Axis::new(stage.text.get(score), scores));
    chart.viewport.x = range;
    let area = chart.viewport.area;

    let now = setting.position(scene);
    let x = chart.viewport.to_pixel([chart.viewport.x.clamp(now), 0.0])[0];
    if !now.is_nan() {
        chart
            .pen
            .line(&[[x, area.top], [x, area.bottom]], Stroke::new(Ink::Muted.solid(), 1.0).dashed(3.0, 3.0));
        let (align, gap) = if x > area.right - 40.0 { (Align::End, -5.0) } else { (Align::Start, 5.0) };
        chart.pen.label(stage.text.get("choose.now"), [x + gap, area.bottom - 10.0], align, Ink::Muted);
    }
    chart.curve(&sweep.positions, &sweep.scores, Stroke::new(ink.solid(), if is_count { 1.25 } else { 2.0 }));
    for (&position, &score) in sweep.positions.iter().zip(&sweep.scores).filter(|_| is_count) {
        // A score below the axis leaves a faint dot on it, to be clicked like the rest.
        chart.dot(
            [position, scores.clamp(score)],
            2.75,
            ink.at(if scores.contains(score) { 1.0 } else { 0.35 }),
        );
    }
    if let Some(best) = sweep.best().and_then(|best| chart.visible(best)) {
        chart.pen.dot(best, 3.0, ink.solid());
        chart.pen.ring(best, 6.0, Stroke::new(ink.solid(), 1.5));
    }

    let mut interaction = Interaction::passive(chart.viewport);
    if may_adopt(scene, setting) && obstacle(scene, setting, &sweep).is_none() {
        let adopt = move |scene: &Scene, [position, _]: [f64; 2]| {
            Command::Update(Box::new(setting.options(scene, positions.clamp(position))))
        };
        let label = format!("{title} {}", written(scene, setting, now));
        let at = area.clamp([x, area.bottom]);
        interaction.handles.push(Handle {
            label,
            control: None,
            at,
            grip: Grip::Anywhere,
            moved: Rc::new(adopt),
        });
    }
    interaction
}

/// The range of the scores, without those so poor that they would flatten the peak.
fn near_the_top(sweep: &Sweep) -> Interval {
    let scores = || sweep.scores.iter().copied().filter(|score| score.is_finite());
    let Some(all) = Interval::around(scores()) else { return Interval::UNIT };
    let is_in_top_half = |score: &f64| 2 * scores().filter(|other| other > score).count() <= scores().count();
    let median = scores().filter(is_in_top_half).fold(all.high(), f64::min);
    let floor = all.clamp(all.high() - (3.0 * (all.high() - median)).max(1.0));
    Interval::new(floor, all.high()).unwrap_or(all).part(-0.06, 1.12)
}
