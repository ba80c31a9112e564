//! A known truth as text that can be edited.

use serde::{Deserialize, Serialize};

use super::Editor;
use crate::data::{NoiseLevel, RangeEnd, Truth, TruthOptions, evaluate_constant};
use crate::model::Error;
use crate::model::slices::at_once;
use crate::scene::{Redrawing, Scene};
use crate::text::significant;

/// What the boxes and switches of a truth show.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TruthForm {
    pub formula: String,
    pub noise: String,
    /// The two ends for each input.
    pub ranges: Vec<(String, String)>,
    pub even: bool,
    pub gap: bool,
    pub outliers: bool,
}

/// What was put in one of them. A number may be typed as a formula, such as `2*pi`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum TruthChange {
    Formula(String),
    Noise(String),
    From(usize, String),
    To(usize, String),
    Size(String),
    /// Draws another sample.
    Seed(u32),
    Even(bool),
    Gap(bool),
    Outliers(bool),
}

impl TruthForm {
    pub(super) fn of(truth: &Truth) -> Self {
        let TruthOptions { formula, noise, even, gap, outliers, .. } = truth.options().clone();
        let noise = match noise {
            NoiseLevel::Constant(deviation) => significant(deviation, 6),
            NoiseLevel::Formula(formula) => formula,
        };
        let ranges =
            truth.ranges().into_iter().map(|ends| ends.map(|end| significant(end, 6)).into()).collect();
        Self { formula, noise, ranges, even, gap, outliers }
    }
}

impl Editor {
    /// Draws the points again with this one change. A refusal begins with the name of the part at fault.
    pub fn change_truth(&mut self, change: TruthChange) -> Result<(), Error> {
        self.take_sample(self.redrawing(change).and_then(|redrawing| at_once(redrawing.fit())))
    }

    /// The first half of that, for a caller that draws and fits the points in slices.
    pub fn redrawing(&self, change: TruthChange) -> Result<Redrawing, Error> {
        let scene = &self.scene;
        let truth = scene.true_curve().ok_or_else(|| Error::new("", "These points have no known truth."))?;
        let (seed, size) = (scene.display().seed, scene.points().len());
        Ok(match change {
            TruthChange::Seed(seed) => scene.redrawing(truth.clone(), seed, size),
            TruthChange::Size(typed) => scene.redrawing(truth.clone(), seed, typed_size(&typed)?),
            change => scene.redrawing(Truth::new(options_after(truth, change)?)?, seed, size),
        })
    }

    /// The second half, given what came of the first.
    pub fn take_sample(&mut self, sample: Result<Scene, Error>) -> Result<(), Error> {
        self.finish();
        let outcome = self.edit_unless_locked(|scene| Ok(Some(scene.replace(scene.with_sample(sample?)?))));
        self.finish();
        outcome.map_err(|error| {
            let part = match error.option.as_str() {
                "formula" => "truth.formula",
                "noise" => "truth.noise",
                "from" | "to" => "truth.range",
                "n" => "truth.size",
                _ => return error,
            };
            Error::new("", format!("{}: {}.", self.text.get(part), error.message))
        })
    }
}

fn number(option: &str, typed: &str) -> Result<f64, Error> {
    evaluate_constant(typed).map_err(|message| Error::new(option, message))
}

fn typed_size(typed: &str) -> Result<usize, Error> {
    let size = number("n", &typed.replace(',', ""))?;
    let is_whole = size >= 0.0 && size.fract() == 0.0;
    is_whole
        .then_some(size as usize)
        .ok_or_else(|| Error::expected("n", "a whole number, zero or more", size))
}

fn options_after(truth: &Truth, change: TruthChange) -> Result<TruthOptions, Error> {
    let with_end = |end: RangeEnd, input: usize, value: f64| match truth.inputs() {
        1 => RangeEnd::All(value),
        _ => RangeEnd::Each([0, 1].map(|each| if each == input { value } else { end.of(each) })),
    };
    let mut options = truth.options().clone();
    match change {
        TruthChange::Formula(formula) => options = with_formula(options, formula.trim()),
        TruthChange::Noise(typed) => {
            let constant = typed.trim().parse().ok().filter(|deviation: &f64| deviation.is_finite());
            options.noise = constant.map_or_else(|| typed.trim().into(), NoiseLevel::Constant);
        }
        TruthChange::From(input, typed) => {
            options.from = with_end(options.from, input, number("from", &typed)?)
        }
        TruthChange::To(input, typed) => options.to = with_end(options.to, input, number("to", &typed)?),
        TruthChange::Size(_) | TruthChange::Seed(_) => {}
        TruthChange::Even(even) => options.even = even,
        TruthChange::Gap(gap) => options.gap = gap,
        TruthChange::Outliers(outliers) => options.outliers = outliers,
    }
    Ok(options)
}

/// The range of a second input goes if the formula has no use for it.
fn with_formula(options: TruthOptions, formula: &str) -> TruthOptions {
    let options = TruthOptions { formula: formula.to_owned(), ..options };
    let [from, to] = [options.from, options.to].map(|end| RangeEnd::All(end.of(0)));
    let single = TruthOptions { from, to, ..options.clone() };
    if Truth::new(single.clone()).is_ok_and(|truth| truth.inputs() == 1) { single } else { options }
}
