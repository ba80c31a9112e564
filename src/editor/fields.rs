//! The number fields and their sliders.

use serde::Serialize;

use super::Editor;
use super::typing::read;
use crate::analysis::coefficient_names;
use crate::data::Axis;
use crate::model::Error;
use crate::scene::{Command, Control, Description, Parameter, Scene, Section, Track, Unit};
use crate::text::Text;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Field {
    pub parameter: Parameter,
    pub section: Section,
    pub control: Control,
    pub label: String,
    pub help: Option<String>,
    pub symbol: Option<&'static str>,
    pub value: String,
    /// The slider's position, from 0 to 1.
    pub position: f64,
}

/// A field for each number that the scene has.
pub fn fields(scene: &Scene, text: &Text) -> Vec<Field> {
    let field = |parameter: Parameter| {
        let value = parameter.get(scene)?;
        let Description { section, control, label, help, symbol, track } = parameter.describe(scene);
        let written = match track.infinity {
            Some(word) if value == f64::INFINITY => text.get(word).to_owned(),
            _ if parameter.unit(scene) != Unit::Plain => parameter.written(scene, value, 4),
            _ => track.written_if_far_from_zero(value).unwrap_or_else(|| parameter.written(scene, value, 4)),
        };
        let (label, help) =
            (fill_label(parameter, label, scene, text), help.map(|key| text.get(key).to_owned()));
        Some(Field {
            parameter,
            section,
            control,
            label,
            help,
            symbol,
            value: written,
            position: track.position(value),
        })
    };
    Parameter::listed(scene).filter_map(field).collect()
}

/// The label, naming the input or the coefficient that the parameter belongs to.
fn fill_label(parameter: Parameter, key: &str, scene: &Scene, text: &Text) -> String {
    match parameter {
        Parameter::Width(input) => text.fill(key, &[("input", &scene.source().inputs[input].title)]),
        Parameter::PriorMean(j) | Parameter::PriorCovariance(_, j) => {
            text.fill(key, &[("name", &coefficient_names(scene.settings(), text)[j])])
        }
        Parameter::Center(input) | Parameter::HalfRange(input) if scene.points().inputs() == 2 => {
            text.get(key).to_owned() + ["₁", "₂"][input]
        }
        _ => text.get(key).to_owned(),
    }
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
        let (unit, typed) = (parameter.unit(&self.scene), typed.trim());
        let value = match infinity {
            Some(word) if typed.eq_ignore_ascii_case(word) || typed == "∞" => f64::INFINITY,
            _ => unit.held(read(unit.stripped(typed), &Axis::default())?)?,
        };
        self.run(Command::Set(parameter, value))
    }

    fn track(&self, parameter: Parameter) -> Result<Track, Error> {
        parameter.value(&self.scene).map(|_| parameter.describe(&self.scene).track)
    }
}
