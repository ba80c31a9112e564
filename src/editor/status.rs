use serde::Serialize;
use strum::VariantArray;

use super::Editor;
use super::fields::{Field, fields};
use super::gap::explain_gap;
use super::labels::prior_groups;
use super::measuring::ExperimentStatus;
use super::stepper::Stepper;
use super::truth::TruthForm;
use crate::analysis::feature_formulas;
use crate::model::{BasisKind, KernelKind, Options};
use crate::plot::{LegendEntry, available_layers, available_panels, legend};
use crate::scene::{Controls, Homework, Layer, Panel, Source, Switch, View};

/// Everything that the page shows around the figures.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub options: Options,
    /// Without a truth that is hidden.
    #[cfg_attr(feature = "web", tsify(type = "Complete<Source>"))]
    pub source: Source,
    pub truth: Option<TruthForm>,
    pub experiment: Option<ExperimentStatus>,
    #[cfg_attr(feature = "web", tsify(type = "Complete<View>"))]
    pub view: View,
    #[cfg_attr(feature = "web", tsify(type = "Complete<Controls>"))]
    pub controls: Controls,
    pub homework: Option<Homework>,
    pub count: usize,
    pub seed: u32,
    pub fields: Vec<Field>,
    pub kernels: Vec<KernelKind>,
    /// Each kind of basis on offer, with the degrees, sizes or harmonics to offer for it.
    pub bases: Vec<(BasisKind, Vec<usize>)>,
    /// The first coefficient and the name of each group that shares a control of the prior.
    pub prior_groups: Vec<(usize, String)>,
    /// The function that each coefficient multiplies.
    pub features: Vec<String>,
    pub has_suggested_prior: bool,
    /// Whether the width or span follows the points.
    pub has_auto_width: bool,
    /// Each switch that does something in this model, whether it is on, and whether it is locked.
    pub switches: Vec<(Switch, bool, bool)>,
    pub is_pinned: bool,
    /// Each layer that has a switch, and whether it is on.
    pub layers: Vec<(Layer, bool)>,
    pub panels: Vec<Panel>,
    /// Absent unless the reader is stepping through the points.
    pub stepper: Option<Stepper>,
    pub legend: Vec<LegendEntry>,
    /// Why the curve has a gap, if it has one.
    pub gap: Option<String>,
    /// The selected point's index, and its inputs, output and weight as text.
    pub selection: Option<(usize, Vec<String>)>,
    /// The picture in words. It is absent in the middle of an edit.
    pub summary: Option<String>,
    /// Whether no edit is under way, and nothing is being dragged.
    pub is_at_rest: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// From 0 to 1 while there is work left for further frames.
    pub progress: Option<f64>,
    pub finished: Finished,
    /// Whether the last readout had numbers that are about to be replaced.
    pub is_readout_stale: bool,
}

/// What there is no more waiting for. Each takes those before it.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Finished {
    /// The automatic settings, and the weights of outliers.
    pub fit: bool,
    pub curve: bool,
    /// Every figure and readout, although a simulation may go on.
    pub figures: bool,
    /// The simulation too.
    pub everything: bool,
}

impl Editor {
    /// Call this last in a frame, so that it knows of all the work that was put off.
    pub fn status(&self) -> Status {
        let (scene, frame) = (&self.scene, self.frame());
        let (display, inputs) = (scene.display(), scene.points().inputs());
        let basis = |&kind: &BasisKind| (kind, kind.usual_complexities(inputs).collect());
        let switch = |&switch: &Switch| Some((switch, switch.is_on(scene)?, switch.is_locked(scene)));
        Status {
            options: scene.settings().to_options(),
            source: Source { truth: scene.true_curve().cloned(), ..scene.source().clone() },
            truth: self.truth_form(),
            experiment: self.experiment_status(&frame),
            view: scene.view().clone(),
            controls: display.controls.clone(),
            homework: scene.homework().cloned(),
            count: scene.points().len(),
            seed: display.seed,
            fields: fields(scene, &self.text),
            kernels: scene.kernels_on_offer(),
            bases: BasisKind::available(inputs).iter().map(basis).collect(),
            prior_groups: prior_groups(scene, &self.text),
            features: feature_formulas(scene.settings(), &self.text),
            has_suggested_prior: scene.has_suggested_prior(),
            has_auto_width: scene.following().reach,
            switches: Switch::VARIANTS.iter().filter_map(switch).collect(),
            is_pinned: display.pinned.is_some(),
            layers: available_layers(scene).into_iter().map(|layer| (layer, display.shows(layer))).collect(),
            panels: available_panels(scene),
            stepper: frame.analysis.is_stepping().then(|| Stepper::of(&frame.analysis)),
            legend: legend(&frame),
            gap: explain_gap(scene, &frame),
            selection: self.focus.selected_point.map(|index| (index, self.row(index))),
            summary: self.is_at_rest().then(|| self.summary(&frame)),
            is_at_rest: self.is_at_rest(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            progress: self.cache.progress().or(self.is_fit_due().then_some(0.0)),
            finished: Finished {
                fit: !self.is_fit_due(),
                curve: !self.is_fit_due() && frame.analysis.curve().progress == 1.0,
                figures: !self.is_fit_due() && self.cache.is_complete(),
                everything: !self.is_fit_due() && self.cache.progress().is_none(),
            },
            is_readout_stale: self.is_readout_stale.get(),
        }
    }
}
