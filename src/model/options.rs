//! Settings as they travel: the JSON of `fit`, in which anything may be left out.

use super::basis::{Frame, Scale};
use super::names::names;
use super::prior::Variance;
use super::settings::{Count, Noise};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use std::{fmt, marker::PhantomData};

/// Declares a JSON object whose every key is optional, and which refuses any other key.
macro_rules! optional_fields {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "web", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
        pub struct $name {
            $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
        }
    };
}

optional_fields! {
    /// What is left out is suggested from the data by `fit`, and kept by `update`.
    Options {
        x_scale: PerInput<Scale>,
        basis: BasisOptions,
        kernel: KernelOptions,
        prior: PriorOptions,
        count: Count,
        distance: DistanceKind,
        /// The length of the circle, in x's units, for circular distance.
        period: f64,
        noise: Noise,
    }
}

optional_fields! {
    BasisOptions {
        kind: BasisKind,
        degree: usize,
        size: usize,
        width: f64,
        harmonics: usize,
        intercept: bool,
        frame: Frame,
    }
}

optional_fields! {
    /// A kind with neither width nor span asks for the automatic width.
    KernelOptions {
        kind: KernelKind,
        width: PerInput<f64>,
        span: f64,
    }
}

optional_fields! {
    PriorOptions {
        kind: PriorKind,
        n0: f64,
        sigma0_sq: f64,
        beta0: Vec<f64>,
        #[cfg_attr(feature = "web", tsify(type = "(number | \"flat\")[]"))]
        sigma_beta_sq: Vec<Variance>,
        sigma_sq: f64,
        mean: Vec<f64>,
        covariance: Vec<Vec<f64>>,
    }
}

names!(BasisKind { Polynomial = "polynomial", Gaussian = "gaussian", Sigmoid = "sigmoid", Fourier = "fourier", });
names!(KernelKind {
    None = "none",
    Gaussian = "gaussian",
    Tricube = "tricube",
    Epanechnikov = "epanechnikov",
    Uniform = "uniform",
});
names!(PriorKind { UnknownNoise = "unknown-noise", KnownNoise = "known-noise", });
names!(DistanceKind { Euclidean = "euclidean", Manhattan = "manhattan", Circular = "circular", });

/// One value for all inputs, or an array with one for each.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum PerInput<T> {
    All(T),
    Each(Vec<T>),
}

impl<T: Clone> PerInput<T> {
    pub fn to_vec(&self, inputs: usize) -> Vec<T> {
        match self {
            Self::All(value) => vec![value.clone(); inputs],
            Self::Each(values) => values.clone(),
        }
    }
}

impl<T: Clone> From<&[T]> for PerInput<T> {
    fn from(values: &[T]) -> Self {
        match values {
            [only] => Self::All(only.clone()),
            _ => Self::Each(values.to_vec()),
        }
    }
}

// Written out because a derived untagged enum forgets which value was wrong.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerInput<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PerInputVisitor(PhantomData))
    }
}

struct PerInputVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for PerInputVisitor<T> {
    type Value = PerInput<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one value, or an array with one for each input")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        T::deserialize(value.into_deserializer()).map(PerInput::All)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(PerInput::All)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, values: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(values)).map(PerInput::Each)
    }
}
