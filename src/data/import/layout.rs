//! Finds the table within a sample: where its rows begin, and what its columns are.

use super::header::{self, Header};
use super::records::Separator;
use super::sample::{Row, Sample};
use crate::data::cell::{Cell, Kind};

pub(super) struct Layout {
    /// How many records come before the first row of data.
    pub preamble: usize,
    /// The lines of the preamble that are neither empty nor header.
    pub title_lines: Vec<u32>,
    /// One for each column; empty where it has none.
    pub names: Vec<String>,
    pub contents: Vec<Content>,
    /// Whether the first column is R's row names.
    pub has_row_names: bool,
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// Nothing so far.
    Unknown,
    Text,
    Values(Kind),
}

impl Layout {
    pub fn of(sample: &Sample, has_header: Option<bool>) -> Self {
        let mut contents = contents(sample);
        let rows = &sample.rows;
        let in_value_columns = |row: &Row, test: fn(Cell) -> bool| {
            let cells = row.cells.iter().zip(&contents);
            cells.filter(|&(&cell, content)| matches!(content, Content::Values(_)) && test(cell)).count()
        };
        let words = |row: &Row| in_value_columns(row, |cell| cell == Cell::Text);
        let enough =
            contents.iter().filter(|content| matches!(content, Content::Values(_))).count().clamp(1, 2);
        let is_sound = |row: &Row| {
            words(row) == 0 && in_value_columns(row, Cell::is_value) >= enough && !header::is_numbered(row)
        };
        let first_sound = rows.iter().position(is_sound);
        let first_sound = first_sound.or_else(|| rows.iter().position(|row| row.values() > 0)).unwrap_or(0);

        // Of the rows above the data, the header is the last that has the most words over columns of values.
        let candidates = (0..first_sound).filter(|&index| header::could_name(&rows[index], sample));
        let found = candidates.max_by_key(|&index| words(&rows[index]));
        let header = match has_header {
            Some(false) => None,
            Some(true) => found.or(Some(first_sound)),
            None => found,
        };
        let header = header.filter(|&index| index < rows.len()).map(|index| Header::read(sample, index));

        let is_incomplete_data = |row: &&Row| words(row) == 0 && row.cells.len() == sample.width;
        let without_header =
            || first_sound - rows[..first_sound].iter().rev().take_while(is_incomplete_data).count();
        let Header { rows: header_rows, mut names, has_row_names } =
            header.unwrap_or_else(|| Header::absent(without_header()));
        let titles =
            rows[..header_rows.start].iter().filter(|row| row.texts.iter().any(|text| !text.is_empty()));

        let width = names.len().max(contents.len());
        names.resize(width, String::new());
        contents.resize(width, Content::Unknown);
        if sample.separator == Separator::Spaces {
            names.truncate(sample.width);
            contents.truncate(sample.width);
        }
        Self {
            preamble: header_rows.end,
            title_lines: titles.map(|row| row.line).collect(),
            names,
            contents,
            has_row_names,
        }
    }
}

/// Each column by what most of its cells are. The earliest rows have no vote if there are enough others, as
/// they may be a preamble.
fn contents(sample: &Sample) -> Vec<Content> {
    let rows: Vec<&Row> = sample.data().filter(|row| row.cells.len() == sample.width).collect();
    let content = |column: usize| {
        let (mut texts, mut numbers, mut dates) = (0, 0, 0);
        for row in &rows[rows.len() / 4..] {
            match row.cells[column] {
                Cell::Missing => {}
                Cell::Text => texts += 1,
                Cell::Value(Kind::Number, _) => numbers += 1,
                Cell::Value(Kind::Date, _) => dates += 1,
            }
        }
        match numbers.max(dates) {
            most if texts > most => Content::Text,
            0 => Content::Unknown,
            _ if dates >= numbers => Content::Values(Kind::Date),
            _ => Content::Values(Kind::Number),
        }
    };
    (0..sample.width).map(content).collect()
}
