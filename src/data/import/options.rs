//! What the user can tell the reader when a file does not speak for itself.

use serde::{Deserialize, Serialize};

use crate::data::cell::{Convention, Kind};

#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    /// Decides the numbers that can be read in two ways, such as 1,234.
    pub decimal: Option<DecimalMark>,
    /// Decides the dates that can be read in two ways, such as 03/04/2020.
    pub date_order: Option<DateOrder>,
    /// Whether the table begins with a row of names. Needed only when the names are numbers.
    pub header: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl ReadOptions {
    pub(super) fn convention(self, kind: Kind) -> Option<Convention> {
        let is_first = match kind {
            Kind::Number => self.decimal? == DecimalMark::Point,
            Kind::Date => self.date_order? == DateOrder::DayFirst,
        };
        Some(if is_first { Convention::First } else { Convention::Second })
    }
}
