use plotters::style::RGBAColor;
use serde::{Deserialize, Serialize};

use crate::model::from_json;
use crate::text::Text;

/// A colour by its meaning. Prior, data and posterior keep theirs in every figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Ink {
    Paper,
    Text,
    Muted,
    Grid,
    Data,
    Posterior,
    Prior,
    Kernel,
    Truth,
    Error,
}

/// An ink with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

impl Ink {
    const NAMES: [&str; 10] =
        ["paper", "text", "muted", "grid", "data", "posterior", "prior", "kernel", "truth", "error"];

    pub const fn at(self, opacity: f64) -> Paint {
        Paint { ink: self, opacity }
    }

    pub const fn solid(self) -> Paint {
        self.at(1.0)
    }
}

/// The colour of each [`Ink`], and the typeface.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Theme {
    /// Red, green and blue for each ink, in the order of `palette.json`.
    pub inks: [[u8; 3]; 10],
    /// A CSS font family.
    pub font: String,
}

impl Theme {
    /// Dark on white, for print.
    pub fn light() -> Self {
        #[derive(Deserialize)]
        struct Palette {
            light: Text,
        }

        let Palette { light } = from_json(include_str!("palette.json")).expect("a light palette");
        let inks = Ink::NAMES.map(|name| {
            let hex = u32::from_str_radix(&light.get(name)[1..], 16);
            let [_, red, green, blue] = hex.expect("a #rrggbb colour for each ink").to_be_bytes();
            [red, green, blue]
        });
        Self { inks, font: "Inter, Helvetica, Arial, sans-serif".to_owned() }
    }

    pub fn rgb(&self, ink: Ink) -> [u8; 3] {
        self.inks[ink as usize]
    }

    pub(super) fn colour(&self, paint: Paint) -> RGBAColor {
        let [red, green, blue] = self.rgb(paint.ink);
        RGBAColor(red, green, blue, paint.opacity)
    }
}
