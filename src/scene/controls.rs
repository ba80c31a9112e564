use serde::{Deserialize, Serialize};

use super::Panel;

/// A part of the interface that an author can hide or lock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    /// Dragging, adding and deleting points.
    Points,
    /// Panning and zooming.
    Zoom,
    Width,
    Kernel,
    Basis,
    /// n₀.
    NoiseConfidence,
    /// σ₀², or the known σ².
    NoiseVariance,
    /// β₀, or μ.
    PriorMean,
    /// σ_β², or Σ.
    PriorVariance,
    /// The band level, the layers and the pin.
    Layers,
    /// The rest of the model's settings.
    More,
    /// Everything that replaces the data: examples and import.
    Examples,
    /// Undo, redo and reset.
    History,
    Share,
    Export,
    Present,
}

/// What the author of a scene lets its reader see and change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Controls {
    pub hidden: Vec<Control>,
    pub locked: Vec<Control>,
    pub hidden_panels: Vec<Panel>,
}
