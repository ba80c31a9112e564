//! The first rows of a text, cut by the separator that makes the most sense of them.

use super::error::Doubt;
use super::records::{Records, Separator};
use super::{DecimalMark, ReadOptions, TableError};
use crate::data::cell::{Cell, Kind};

pub(super) struct Sample {
    pub separator: Separator,
    pub rows: Vec<Row>,
    /// The usual number of cells in a row of data.
    pub width: usize,
}

pub(super) struct Row {
    pub line: u32,
    pub source: String,
    pub texts: Vec<String>,
    pub cells: Vec<Cell>,
}

impl Sample {
    const ROWS: usize = 1000;
    const BYTES: usize = 1 << 16;

    pub fn of(text: &str, longest_line: usize, options: ReadOptions) -> Result<Self, TableError> {
        let least = text.len().min(Self::BYTES + 3 * longest_line);
        let to_line_end = text.as_bytes()[least..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let start = &text[..to_line_end.map_or(text.len(), |more| least + more)];
        if start.bytes().filter(|&byte| byte == 0).count() > 3 {
            return Err(TableError::new("This is not a text file. Save the table as CSV."));
        }
        if text.trim_start_matches('\u{feff}').trim_start().is_empty() {
            return Err(TableError::new("The table is empty."));
        }
        // Ties go to the earlier separator, and so a single column is cut at tabs, of which it has none.
        let mut best = Self::cut(start, Separator::Tab);
        for separator in [Separator::Semicolon, Separator::Comma, Separator::Bar, Separator::Spaces] {
            let is_worth_trying = match separator {
                Separator::Spaces => !best.is_clean_table(),
                _ => start.contains(separator as u8 as char),
            };
            if is_worth_trying {
                let rival = Self::cut(start, separator);
                if rival.score() > best.score() {
                    best = rival;
                }
            }
        }
        let uncut = Self::cut(start, Separator::Tab);
        if best.separator == Separator::Tab || !uncut.is_one_column_of_values() {
            return Ok(best);
        }
        // Each line is a value by itself, as "1,5" or "3 April 2020" is.
        match (best.separator, options.decimal) {
            _ if best.has_header() => Ok(best),
            (Separator::Comma, _) if best.data().any(|row| row.cells.len() != best.width) => Ok(uncut),
            (Separator::Comma, Some(DecimalMark::Comma)) => Ok(uncut),
            (Separator::Comma, None) if uncut.has_header() => Err(best.comma_doubt().ask(options)),
            (Separator::Comma, _) => Ok(best),
            _ if uncut.has_header() && uncut.rows[0].texts[0].split_whitespace().count() < best.width => {
                Ok(uncut)
            }
            _ => Ok(best),
        }
    }

    fn cut(text: &str, separator: Separator) -> Self {
        let mut records = Records::new(text.into(), separator);
        let mut rows = Vec::new();
        while rows.len() < Self::ROWS && records.advance() {
            let texts: Vec<String> = records.cells().map(String::from).collect();
            let cells = texts.iter().map(|text| Cell::parse(text)).collect();
            rows.push(Row { line: records.line(), source: records.source().into(), texts, cells });
        }
        let mut sample = Self { separator, rows, width: 0 };
        // Wide rows have more votes, so that a few of them outweigh a preamble of names and values.
        let mut votes = vec![0; sample.data().map(|row| row.cells.len() + 1).max().unwrap_or(0)];
        for row in sample.data() {
            votes[row.cells.len()] += row.values().min(2);
        }
        sample.width = (0..votes.len()).max_by_key(|&width| votes[width]).unwrap_or(0);
        sample
    }

    /// The rows that could be data.
    pub fn data(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.values() > 0 && !row.source.starts_with("# "))
    }

    /// How much of the text this cut turns into values.
    fn score(&self) -> usize {
        let of_row = |row: &Row| {
            let values = row.texts.iter().zip(&row.cells).filter(|(_, cell)| cell.is_value());
            let bytes: usize = values.map(|(text, _)| text.len() + 1).sum();
            if row.is_miscut() { bytes } else { 4 * bytes }
        };
        let bytes: usize = self.data().filter(|row| row.cells.len() > 1).map(of_row).sum();
        // Spaces also occur within cells, so they must do clearly better.
        let trust = if self.separator == Separator::Spaces { 3 } else { 4 };
        bytes * trust * if self.has_header() { 2 } else { 1 }
    }

    /// Whether names lie directly above rows of the same width, and no cell needs cutting further.
    fn is_clean_table(&self) -> bool {
        let names = self.rows.iter().take_while(|row| row.values() == 0).last();
        self.width > 1
            && names.is_some_and(|row| row.cells.len() == self.width)
            && !self.rows.iter().any(Row::is_miscut)
    }

    fn has_header(&self) -> bool {
        let is_header = |row: &Row| {
            // A Markdown row ends in a bar, and so in an empty cell.
            let last = row
                .cells
                .iter()
                .rev()
                .nth(usize::from(row.source.ends_with('|') && self.separator == Separator::Bar));
            row.cells.len() == self.width && last == Some(&Cell::Text) && !Cell::parse(&row.source).is_value()
        };
        self.rows
            .iter()
            .take_while(|row| !row.cells.iter().all(|cell| cell.is_value()))
            .any(|row| is_header(row) && row.values() == 0)
    }

    fn is_one_column_of_values(&self) -> bool {
        let is_digit = |mark: char| mark.is_ascii_digit();
        let is_name = |index, row: &Row| index == 0 && !row.source.starts_with(is_digit);
        let fits = |(index, row): (usize, &Row)| {
            row.values() == 1 || is_name(index, row) || !row.source.contains(is_digit)
        };
        self.width == 1 && self.rows.iter().enumerate().all(fits)
    }

    fn comma_doubt(&self) -> Doubt {
        let (line, text) = self.data().next().map_or((1, ""), |row| (row.line, &row.source));
        let meanings = [text.replace(',', " and "), text.replace(',', ".")];
        Doubt { kind: Kind::Number, line, text: text.into(), meanings }
    }
}

impl Row {
    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_value()).count()
    }

    fn is_miscut(&self) -> bool {
        self.texts
            .iter()
            .zip(&self.cells)
            .any(|(text, cell)| *cell == Cell::Text && holds_several_cells(text))
    }

    pub fn repeats_a_cell(&self) -> bool {
        self.texts.windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1])
    }
}

/// Whether text looks like cells that the wrong separator left joined: "5;2", "2,north" or "5 2".
fn holds_several_cells(text: &str) -> bool {
    let is_digit = |mark: char| mark.is_ascii_digit();
    match text.contains(['\t', ';', ',', '|']) {
        true => text.starts_with(is_digit) || text.ends_with(is_digit),
        false => text.split_whitespace().all(|word| Cell::parse(word).is_value()),
    }
}
