//! The kernel as a setting, and as the options that spell it.

use super::Shape;
use super::reach::Reach;
use crate::model::error::{Error, refuse_stray};
use crate::model::per_input::PerInput;
use serde::de::{Error as _, IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use strum::VariantArray;

const NO_KERNEL: &str = "kernel kind \"none\"";

#[derive(Clone, Debug, PartialEq)]
pub enum Kernel {
    /// Every point has weight 1: global regression.
    None,
    Local {
        shape: Shape,
        reach: Reach,
        /// Whether a width grows where points are sparse. A span does so by itself. It takes one input.
        widen: bool,
    },
}

/// A kind with neither width nor span asks for the automatic width.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct KernelOptions {
    pub kind: Option<KernelKind>,
    pub width: Option<PerInput<f64>>,
    pub span: Option<f64>,
    pub widen: Option<bool>,
}

/// In JSON, `"none"` or the name of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(type = "Shape | \"none\""))]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum KernelKind {
    None,
    #[serde(untagged)]
    Local(Shape),
}

impl KernelKind {
    pub fn all() -> Vec<Self> {
        Shape::VARIANTS.iter().map(|&shape| Self::Local(shape)).chain([Self::None]).collect()
    }
}

impl TryFrom<String> for KernelKind {
    type Error = value::Error;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if name == "none" {
            return Ok(Self::None);
        }
        let or_none = |error: value::Error| value::Error::custom(format!("{error}, or `none`"));
        Shape::deserialize(name.into_deserializer()).map(Self::Local).map_err(or_none)
    }
}

impl KernelOptions {
    /// Whether these leave the width to be chosen from the data. Blank options keep a kernel, if there is one.
    pub(crate) fn wants_automatic_width(given: Option<&Self>, is_first_fit: bool) -> bool {
        match given {
            None | Some(Self { kind: None, width: None, span: None, .. }) => is_first_fit,
            Some(Self { kind, width: None, span: None, .. }) => *kind != Some(KernelKind::None),
            Some(_) => false,
        }
    }
}

impl Kernel {
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::None => None,
            Self::Local { shape, .. } => Some(*shape),
        }
    }

    pub fn widens(&self) -> bool {
        matches!(self, Self::Local { widen: true, .. })
    }

    /// The same kernel with another reach. A global one stays global.
    pub fn with_reach(&self, reach: Reach) -> Self {
        self.shape().map_or(Self::None, |shape| Self::Local { shape, reach, widen: self.widens() })
    }

    pub fn kind(&self) -> KernelKind {
        self.shape().map_or(KernelKind::None, KernelKind::Local)
    }

    pub fn to_options(&self) -> KernelOptions {
        let (width, span) = match self {
            Self::None => (None, None),
            Self::Local { reach: Reach::Width(widths), .. } => (Some(widths[..].into()), None),
            Self::Local { reach: Reach::Span(span), .. } => (None, Some(*span)),
        };
        KernelOptions { kind: Some(self.kind()), width, span, widen: self.shape().map(|_| self.widens()) }
    }

    /// What is `given`, over the `current` kernel. An automatic width is left as 1, to hold its place.
    pub(crate) fn resolve(
        given: Option<&KernelOptions>,
        current: Option<&Self>,
        inputs: usize,
    ) -> Result<Self, Error> {
        let given = given.cloned().unwrap_or_default();
        let widen = given.widen.unwrap_or(current.is_some_and(Self::widens));
        if let (Some(current), KernelOptions { kind: None, width: None, span: None, .. }) = (current, &given)
        {
            return Ok(match current.clone() {
                Self::Local { shape, reach, .. } => Self::Local { shape, reach, widen },
                Self::None => refuse_stray(&[("kernel.widen", widen)], NO_KERNEL).map(|()| Self::None)?,
            });
        }
        let shape = match given.kind {
            Some(KernelKind::Local(shape)) => shape,
            None => current.and_then(Self::shape).unwrap_or(Shape::Gaussian),
            Some(KernelKind::None) => {
                let keys = [
                    ("kernel.width", given.width.is_some()),
                    ("kernel.span", given.span.is_some()),
                    ("kernel.widen", given.widen == Some(true)),
                ];
                return refuse_stray(&keys, NO_KERNEL).map(|()| Self::None);
            }
        };
        let reach = match (given.width, given.span) {
            (Some(_), Some(_)) => {
                return Err(Error::new("kernel.span", "cannot be given together with kernel.width"));
            }
            (Some(width), None) => Reach::Width(width.to_vec(inputs)),
            (None, Some(span)) => Reach::Span(span),
            (None, None) => Reach::Width(vec![1.0; inputs]),
        };
        Ok(Self::Local { shape, reach, widen })
    }

    pub(crate) fn validate(&self, inputs: usize) -> Result<(), Error> {
        match self {
            Self::None => Ok(()),
            Self::Local { widen: true, .. } if inputs > 1 => {
                Err(Error::new("kernel.widen", format!("takes one input, not {inputs}")))
            }
            Self::Local { reach, .. } => reach.validate(inputs),
        }
    }
}
