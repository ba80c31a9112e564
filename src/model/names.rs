//! Enums that JSON spells as strings.

use serde::de::{self, Unexpected};
use std::fmt;

/// Declares such an enum. Unlike a derived one, it reports any wrong value along with the names allowed.
macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:tt,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "web", derive(tsify::Tsify))]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let position = deserializer.deserialize_str(super::names::OneOf(&[$($text),*]))?;
                Ok([$(Self::$variant),*][position])
            }
        }
    };
}
pub(super) use names;

/// Reads a string as its position among these.
pub(super) struct OneOf(pub &'static [&'static str]);

impl de::Visitor<'_> for OneOf {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one of")?;
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(i, name)| write!(f, "{} \"{name}\"", if i == 0 { "" } else { "," }))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<usize, E> {
        self.0
            .iter()
            .position(|&name| name == text)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
