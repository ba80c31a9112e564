use std::collections::BTreeMap;

use plotters::style::RGBAColor;
use serde::{Deserialize, Serialize};

/// A colour by its meaning. Prior, data and posterior keep theirs in every figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
            light: BTreeMap<Ink, String>,
        }

        let Palette { light } =
            serde_json::from_str(include_str!("../palette.json")).expect("a light palette");
        let inks = light.values().map(|colour| {
            let hex = u32::from_str_radix(&colour[1..], 16);
            let [_, red, green, blue] = hex.expect("a #rrggbb colour").to_be_bytes();
            [red, green, blue]
        });
        let inks = inks.collect::<Vec<_>>().try_into().expect("a colour for each ink");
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
