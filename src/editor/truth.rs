//! A known truth as text that can be edited.

use serde::{Deserialize, Serialize};

use super::Editor;
use super::redrawing::Redrawing;
use crate::data::{NoiseLevel, RangeEnd, Truth, TruthOptions, evaluate_constant};
use crate::model::Error;
use crate::scene::Design;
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
    pub size: usize,
    /// Why the points on show are not those of this form.
    pub refusal: Option<String>,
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
    fn of(Design { truth, size, .. }: &Design) -> Self {
        let TruthOptions { formula, noise, even, gap, outliers, .. } = truth.options().clone();
        let noise = match noise {
            NoiseLevel::Constant(deviation) => significant(deviation, 6),
            NoiseLevel::Formula(formula) => formula,
        };
        let ranges =
            truth.ranges().into_iter().map(|ends| ends.map(|end| significant(end, 6)).into()).collect();
        Self { formula, noise, ranges, even, gap, outliers, size: *size, refusal: None }
    }
}

impl Editor {
    /// Draws the points again with this one change. A refusal begins with the name of the part at fault.
    pub fn change_truth(&mut self, change: TruthChange) -> Result<(), Error> {
        let Some(design) = self.coming_design().cloned().or_else(|| self.scene.design()) else {
            return Err(Error::new("", "These points have no known truth."));
        };
        changed(design, change).and_then(|design| self.redraw(design)).map_err(|error| self.with_part(error))
    }

    /// It shows a design as soon as it is asked for, and one that was refused too late for the caller to be told.
    pub(super) fn truth_form(&self) -> Option<TruthForm> {
        Some(match &self.redrawing {
            Redrawing::Idle => TruthForm::of(&self.scene.design()?),
            Redrawing::UnderWay(design, _) => TruthForm::of(design),
            Redrawing::Refused(design, error) => {
                TruthForm { refusal: Some(self.with_part(error.clone()).message), ..TruthForm::of(design) }
            }
        })
    }

    fn with_part(&self, error: Error) -> Error {
        let part = match error.option.as_str() {
            "formula" => "truth.formula",
            "noise" => "truth.noise",
            "from" | "to" => "truth.range",
            "n" => "truth.size",
            _ => return error,
        };
        Error::new("", format!("{}: {}.", self.text.get(part), error.message))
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

fn changed(design: Design, change: TruthChange) -> Result<Design, Error> {
    let truth = &design.truth;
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
        TruthChange::Size(typed) => return Ok(Design { size: typed_size(&typed)?, ..design }),
        TruthChange::Seed(seed) => return Ok(Design { seed, ..design }),
        TruthChange::Even(even) => options.even = even,
        TruthChange::Gap(gap) => options.gap = gap,
        TruthChange::Outliers(outliers) => options.outliers = outliers,
    }
    Ok(Design { truth: Truth::new(options)?, ..design })
}

/// The range of a second input goes if the formula has no use for it.
fn with_formula(options: TruthOptions, formula: &str) -> TruthOptions {
    let options = TruthOptions { formula: formula.to_owned(), ..options };
    let [from, to] = [options.from, options.to].map(|end| RangeEnd::All(end.of(0)));
    let single = TruthOptions { from, to, ..options.clone() };
    if Truth::new(single.clone()).is_ok_and(|truth| truth.inputs() == 1) { single } else { options }
}
