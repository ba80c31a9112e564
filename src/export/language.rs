//! How Python and R write numbers and text.

use super::exact;

const LINE_WIDTH: usize = 96;
const LONGEST_STRING: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// With NumPy and SciPy, and Matplotlib for the plot.
    Python,
    /// Base R.
    R,
}

impl Language {
    /// Whichever of the two is in this language.
    pub(super) fn pick<T>(self, python: T, r: T) -> T {
        match self {
            Self::Python => python,
            Self::R => r,
        }
    }

    /// A vector over as many lines as it needs. The first leaves room to assign it to `name`.
    pub(super) fn vector(self, name: &str, values: &[f64]) -> String {
        let (open, close, infinity) = match self {
            Self::Python => ("np.array([", "])", "np.inf"),
            Self::R if values.is_empty() => ("numeric(", ")", ""),
            Self::R => ("c(", ")", "Inf"),
        };
        let (mut text, mut column) = (open.to_owned(), name.len() + open.len() + 4);
        for (index, &value) in values.iter().enumerate() {
            let number = if value.is_finite() { exact(value) } else { infinity.to_owned() };
            column += number.len() + 2;
            if index > 0 && column > LINE_WIDTH {
                text += ",\n    ";
                column = number.len() + 6;
            } else if index > 0 {
                text += ", ";
            }
            text += &number;
        }
        text + close
    }

    /// A number for one input, and a vector for two.
    pub(super) fn per_input(self, name: &str, values: &[f64]) -> String {
        match values {
            [value] => exact(*value),
            _ => self.vector(name, values),
        }
    }
}

/// A string literal that means the same in Python and R, in any locale.
pub(super) fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars().take(LONGEST_STRING) {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            ' '..='~' => literal.push(character),
            _ if character.is_control() => literal.push(' '),
            ..='\u{ffff}' => literal += &format!("\\u{:04x}", u32::from(character)),
            _ => literal += &format!("\\U{:08x}", u32::from(character)),
        }
    }
    literal + "\""
}
