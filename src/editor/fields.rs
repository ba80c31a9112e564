//! The number fields and their sliders.

use serde::Serialize;

use super::Editor;
use super::typing::read;
use crate::data::Axis;
use crate::model::{Error, Kernel, Prior};
use crate::scene::{Command, Control, Parameter, Scene};
use crate::text::{Text, significant, to_resolution};

/// The share of a slider, at its right end, that stands for infinity where that is allowed.
const INFINITE_END: f64 = 0.03;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Field {
    pub parameter: Parameter,
    pub control: Control,
    pub value: String,
    /// The slider's position, from 0 to 1.
    pub position: f64,
}

/// The values that a slider runs through.
struct Track {
    low: f64,
    high: f64,
    is_logarithmic: bool,
    /// The key of the word for infinity, if the slider ends there.
    infinity: Option<&'static str>,
}

impl Track {
    fn of(parameter: Parameter, scene: &Scene) -> Self {
        let linear = |low, high| Self { low, high, is_logarithmic: false, infinity: None };
        let logarithmic = |low, high| Self { is_logarithmic: true, ..linear(low, high) };
        let (inputs, output) = (&scene.extent().inputs, scene.extent().output);
        let square = output.width() * output.width();
        let is_noise_known = matches!(scene.settings().prior, Prior::KnownNoise { .. });
        match parameter {
            Parameter::Width(input) => Self {
                infinity: Some("value.global"),
                ..logarithmic(scene.narrowest_width(input), 3.0 * inputs[input].width())
            },
            Parameter::Span => logarithmic(0.01, 1.0),
            Parameter::NoiseConfidence => logarithmic(0.1, 1e4),
            Parameter::NoiseVariance => logarithmic(1e-7 * square, square),
            Parameter::PriorMean(0) if scene.settings().basis.intercept => {
                linear(output.at(-0.5), output.at(1.5))
            }
            Parameter::PriorMean(_) => {
                // The slope that crosses the plot from corner to corner, and then some.
                let steep = 3.0 * output.width() * scene.settings().x_scale[0].half_range / inputs[0].width();
                linear(-steep, steep)
            }
            Parameter::PriorVariance(_) | Parameter::EveryPriorVariance if is_noise_known => {
                logarithmic(1e-7 * square, 1e3 * square)
            }
            Parameter::PriorVariance(_) | Parameter::EveryPriorVariance => {
                Self { infinity: Some("value.flat"), ..logarithmic(1e-4, 1e6) }
            }
            Parameter::PriorCovariance(i, j) => {
                let deviation = |k| Parameter::PriorVariance(k).get(scene).unwrap_or(1.0).sqrt();
                let limit = 0.98 * deviation(i) * deviation(j);
                linear(-limit, limit)
            }
            Parameter::BasisWidth => logarithmic(0.02, 2.0),
            Parameter::Center(input) => linear(inputs[input].at(-0.5), inputs[input].at(1.5)),
            Parameter::HalfRange(input) => {
                logarithmic(inputs[input].width() / 100.0, inputs[input].width() * 10.0)
            }
            Parameter::Period => logarithmic(inputs[0].width() / 100.0, inputs[0].width() * 2.0),
            Parameter::Level => linear(0.5, 0.99),
        }
    }

    fn finite_share(&self) -> f64 {
        if self.infinity.is_some() { 1.0 - INFINITE_END } else { 1.0 }
    }

    fn position(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let fraction = (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low));
        match fraction {
            f64::INFINITY => 1.0,
            0.0.. => fraction.min(1.0) * self.finite_share(),
            _ => 0.0,
        }
    }

    /// The value at `position`, rounded as a person would have typed it.
    fn value(&self, position: f64) -> f64 {
        let fraction = position / self.finite_share();
        let text = match (fraction > 1.0, self.is_logarithmic) {
            (true, _) => return f64::INFINITY,
            (false, true) => significant(self.low * (self.high / self.low).powf(fraction), 3),
            (false, false) => {
                to_resolution(self.low + fraction * (self.high - self.low), (self.high - self.low) / 40.0)
            }
        };
        serde_json::from_str(&text).unwrap_or(f64::NAN)
    }

    fn format(&self, parameter: Parameter, scene: &Scene, value: f64, text: &Text) -> String {
        match self.infinity {
            Some(word) if value == f64::INFINITY => text.get(word).to_owned(),
            // A mean far from zero needs more digits than a scale does.
            _ if !self.is_logarithmic && value.abs() > self.high - self.low => {
                to_resolution(value, (self.high - self.low) / 400.0)
            }
            _ => parameter.written(scene, value, 4),
        }
    }
}

fn control(parameter: Parameter) -> Control {
    match parameter {
        Parameter::Width(_) | Parameter::Span => Control::Width,
        Parameter::NoiseConfidence => Control::NoiseConfidence,
        Parameter::NoiseVariance => Control::NoiseVariance,
        Parameter::PriorMean(_) => Control::PriorMean,
        Parameter::PriorVariance(_) | Parameter::EveryPriorVariance | Parameter::PriorCovariance(..) => {
            Control::PriorVariance
        }
        Parameter::BasisWidth => Control::Basis,
        Parameter::Center(_) | Parameter::HalfRange(_) | Parameter::Period => Control::More,
        Parameter::Level => Control::Layers,
    }
}

/// A field for each number that the scene has, with the prior of the chosen coefficient only.
pub fn fields(scene: &Scene, text: &Text) -> Vec<Field> {
    use Parameter::*;
    let (chosen, inputs) = (scene.view().coefficient, 0..scene.points().inputs());
    let is_global = scene.settings().kernel == Kernel::None;
    let widths = inputs.clone().take(if is_global { 1 } else { usize::MAX }).map(Width);
    let others = (0..scene.settings().coefficients()).filter(|&other| other != chosen);
    let parameters = widths
        .chain([
            Span,
            NoiseConfidence,
            NoiseVariance,
            PriorMean(chosen),
            PriorVariance(chosen),
            BasisWidth,
            Period,
            Level,
        ])
        .chain(others.map(|other| PriorCovariance(chosen, other)))
        .chain(inputs.flat_map(|input| [Center(input), HalfRange(input)]));
    let field = |parameter: Parameter| {
        let (value, track) = (parameter.get(scene)?, Track::of(parameter, scene));
        Some(Field {
            parameter,
            control: control(parameter),
            value: track.format(parameter, scene, value, text),
            position: track.position(value),
        })
    };
    parameters.filter_map(field).collect()
}

impl Editor {
    /// Moves a slider to `position`, from 0 to 1. The edit goes on until it is finished.
    pub fn slide(&mut self, parameter: Parameter, position: f64) -> Result<(), Error> {
        let value = self.track(parameter)?.value(position.clamp(0.0, 1.0));
        self.apply(Command::Set(parameter, value))
    }

    /// Takes what a person typed into a field: a number, or the word for infinity where there is one.
    pub fn enter(&mut self, parameter: Parameter, typed: &str) -> Result<(), Error> {
        let infinity = self.track(parameter)?.infinity.map(|word| self.text.get(word));
        let (size, suffix) = parameter.unit(&self.scene);
        let typed = typed.trim();
        let number = typed.strip_suffix(suffix.trim()).unwrap_or(typed).trim();
        let value = match infinity {
            Some(word) if typed.eq_ignore_ascii_case(word) || typed == "∞" => f64::INFINITY,
            _ => size * read(number, &Axis::default())?,
        };
        self.run(Command::Set(parameter, value))
    }

    fn track(&self, parameter: Parameter) -> Result<Track, Error> {
        parameter.value(&self.scene).map(|_| Track::of(parameter, &self.scene))
    }
}
