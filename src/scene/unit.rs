use crate::model::{Error, XTransform};
use crate::text::{significant, to_resolution};

const DAY: f64 = 86_400.0;

/// How a reader sees a number that the model holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Plain,
    /// A length along an axis of dates, which is held in seconds.
    Days,
    /// A length along a logarithmic axis, seen as the factor by which x grows over it.
    Factor,
    /// A position along a logarithmic axis, seen as the x that lies there.
    Place(XTransform),
}

impl Unit {
    /// The size and the suffix of a unit that only rescales.
    pub fn multiple(self) -> (f64, &'static str) {
        if self == Self::Days { (DAY, " d") } else { (1.0, "") }
    }

    pub fn written(self, value: f64, digits: i32) -> String {
        let (size, suffix) = self.multiple();
        match self {
            // A factor near 1 says nothing until its digits leave 1 behind.
            Self::Factor => {
                format!("×{}", to_resolution(value.exp(), value.exp_m1() / 10f64.powi(digits - 2)))
            }
            Self::Place(axis) => significant(axis.value(value), digits),
            Self::Plain | Self::Days => significant(value / size, digits) + suffix,
        }
    }

    /// What a person typed, without any sign of the unit.
    pub fn stripped(self, typed: &str) -> &str {
        let signs: &[char] = match self {
            Self::Days => &['d'],
            Self::Factor => &['×', 'x', 'X', '*'],
            Self::Plain | Self::Place(_) => &[],
        };
        typed.trim_matches(signs).trim()
    }

    /// The model's number for the one that a reader gives.
    pub fn held(self, seen: f64) -> Result<f64, Error> {
        match self {
            Self::Factor if seen > 1.0 => Ok(seen.ln()),
            Self::Factor => Err(Error::new("", "On a logarithmic axis this is a factor above 1, such as ×2")),
            Self::Place(axis) => Ok(axis.position(seen)),
            Self::Plain | Self::Days => Ok(seen * self.multiple().0),
        }
    }
}
