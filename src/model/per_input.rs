//! Values that come one for each input.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use smallvec::SmallVec;

/// One value for each input. With one or two inputs it allocates nothing, which matters once per query.
pub type ByInput<T> = SmallVec<[T; 2]>;

/// An option that is one value for all inputs, or an array with one for each.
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

// A derived untagged enum would not say which value was wrong.
impl<'de, T: DeserializeOwned> Deserialize<'de> for PerInput<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let read = if value.is_array() {
            Vec::deserialize(&value).map(Self::Each)
        } else {
            T::deserialize(&value).map(Self::All)
        };
        read.map_err(D::Error::custom)
    }
}
