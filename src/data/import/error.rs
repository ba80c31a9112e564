//! Why a table was not read, and the question that would settle it.

use std::fmt;

use serde::Serialize;

use super::{DateOrder, DecimalMark, ReadOptions};
use crate::data::cell::{Kind, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError {
    /// Whole sentences that name the cause and, where there is one, the line and the fix.
    pub message: String,
    /// Present if the file is ambiguous rather than wrong.
    pub question: Option<Question>,
}

/// A choice that only the user can make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Question {
    /// Ready to show: `What does "03/04/2020" on line 2 mean?`
    pub text: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Answer {
    /// Ready to show: "2020-04-03 (day first)".
    pub label: String,
    /// Read the text again with these. They include the answers given before.
    pub options: ReadOptions,
}

/// A cell with two meanings, one under each convention.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    pub kind: Kind,
    pub line: u32,
    pub text: String,
    pub meanings: [String; 2],
}

impl TableError {
    pub(in crate::data) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), question: None }
    }
}

impl Doubt {
    pub fn ask(&self, options: ReadOptions) -> TableError {
        let decimal = |mark| ReadOptions { decimal: Some(mark), ..options };
        let order = |order| ReadOptions { date_order: Some(order), ..options };
        let (conventions, fix) = match self.kind {
            Kind::Number => (
                [
                    ("decimal point", decimal(DecimalMark::Point)),
                    ("decimal comma", decimal(DecimalMark::Comma)),
                ],
                r#"Set the option decimal to "point" or "comma", or save the numbers like 1234.5."#,
            ),
            Kind::Date => (
                [("day first", order(DateOrder::DayFirst)), ("month first", order(DateOrder::MonthFirst))],
                r#"Set the option dateOrder to "day-first" or "month-first", or save the dates like 2024-03-25."#,
            ),
        };
        let answer = |(meaning, (name, options))| Answer { label: format!("{meaning} ({name})"), options };
        let answers: Vec<Answer> = self.meanings.iter().zip(conventions).map(answer).collect();
        let (line, cell) = (self.line, quoted(&self.text));
        let (first, second) = (&answers[0].label, &answers[1].label);
        TableError {
            message: format!("Line {line}: {cell} is ambiguous: it could be {first} or {second}. {fix}"),
            question: Some(Question { text: format!("What does {cell} on line {line} mean?"), answers }),
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for TableError {}
