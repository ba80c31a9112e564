//! Finds the table within a sample: where its rows begin, and what its columns are.

use super::TableError;
use super::header::{self, Header, Index};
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
    pub index: Index,
}

/// What a column holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Content {
    /// Nothing so far.
    #[default]
    Unknown,
    Text,
    Values(Kind),
}

impl Content {
    /// The cell as such a column sees it: a value of the wrong kind is text.
    pub fn view(self, cell: Cell) -> Cell {
        match (cell, self) {
            (Cell::Value(kind, _), Self::Values(wanted)) if kind != wanted => Cell::Text,
            _ => cell,
        }
    }

    fn has_values(&self) -> bool {
        matches!(self, Self::Values(_))
    }
}

impl Layout {
    pub fn of(sample: &Sample, has_header: Option<bool>) -> Result<Self, TableError> {
        let mut contents = contents(sample);
        let Header { rows, mut names, index } = find_header(sample, &contents, has_header)?;
        let is_filled = |row: &&Row| row.texts.iter().any(|text| !text.is_empty());
        let title_lines = sample.rows[..rows.start].iter().filter(is_filled).map(|row| row.line).collect();
        let width =
            if sample.separator == Separator::Spaces { sample.width } else { sample.width.max(names.len()) };
        names.resize(width, String::new());
        contents.resize(width, Content::Unknown);
        Ok(Self { preamble: rows.end, title_lines, names, contents, index })
    }
}

/// Of the rows above the data, the header has the most words over columns of values.
fn find_header(
    sample: &Sample,
    contents: &[Content],
    has_header: Option<bool>,
) -> Result<Header, TableError> {
    let rows = &sample.rows;
    let count = |row: &Row, test: fn(Cell) -> bool| {
        let cells = row.cells.iter().zip(contents);
        cells.filter(|&(&cell, content)| content.has_values() && test(content.view(cell))).count()
    };
    let words = |row: &Row| count(row, |cell| cell == Cell::Text);
    let enough = contents.iter().filter(|content| content.has_values()).count().clamp(1, 2);
    let is_data =
        |row: &Row| words(row) == 0 && count(row, Cell::is_value) >= enough && !header::is_numbered(row);
    let data =
        rows.iter().position(is_data).or_else(|| rows.iter().position(|row| row.values() > 0)).unwrap_or(0);

    let is_incomplete_data = |row: &&Row| words(row) == 0 && row.cells.len() == sample.width;
    let absent = Header::absent(data - rows[..data].iter().rev().take_while(is_incomplete_data).count());
    let candidates = (0..data).filter(|&index| header::could_name(&rows[index], sample));
    let last_values = contents.iter().rposition(Content::has_values).unwrap_or(0);
    let is_preamble = |index: usize| {
        let row = &rows[index];
        let stops_short = row.texts.get(last_values).is_none_or(String::is_empty);
        index < data && stops_short && (words(row) == 0 || rows[index + 1].line > row.line + 1)
    };
    // A row such as "n.d.,n.d." has as many words as the header above it.
    let is_under_header = |index: usize| {
        let (above, row) = (&rows[index - 1], &rows[index]);
        let is_tied =
            above.line + 1 == row.line && above.cells.len() == row.cells.len() && words(above) == words(row);
        let is_filler = row.repeats_a_cell() && !header::gives_units(row);
        is_tied && is_filler && !above.repeats_a_cell() && header::could_name(above, sample)
    };
    let last = match (candidates.max_by_key(|&index| words(&rows[index])), has_header) {
        (Some(found), Some(true)) if is_preamble(found) => data,
        (Some(found), None | Some(true)) => (1..=found).rfind(|&index| !is_under_header(index)).unwrap_or(0),
        (None, Some(true)) if data < rows.len() => data,
        _ => return Ok(absent),
    };
    let header = Header::read(sample, last);
    if !contents.iter().skip(header.names.len()).any(Content::has_values) {
        return Ok(header);
    }
    if sample.separator == Separator::Spaces {
        return Ok(absent);
    }
    let fix = match is_preamble(last) {
        true => "If it is a title, set the option header to say whether the table's first row is names.",
        false => "Name every column, and put numbers that contain commas in quotes.",
    };
    let (line, names, width) = (rows[last].line, header.names.len(), sample.width);
    Err(TableError::new(format!(
        "Line {line} has {names} names, but the rows below it have {width} cells. {fix}"
    )))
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
