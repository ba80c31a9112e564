//! Cuts text into records of cells with csv-core, and keeps count of the lines.

use std::ops::Range;

use csv_core::ReadFieldResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Separator {
    Tab = b'\t',
    Semicolon = b';',
    Comma = b',',
    Bar = b'|',
    /// Any run of spaces and tabs.
    Spaces = b' ',
}

impl Separator {
    /// There are no empty cells within a run of spaces.
    pub fn keeps(self, cell: &str) -> bool {
        self != Self::Spaces || !cell.is_empty()
    }
}

/// How many bytes of a cell are read at a time.
const ROOM: usize = 32;

/// A cursor over the records of a text. Empty lines are passed over.
pub(super) struct Records {
    text: String,
    reader: csv_core::Reader,
    /// The record's cells end to end, without their quotes, and where each one lies.
    unquoted: String,
    cells: Vec<Range<usize>>,
    separator: Separator,
    span: Range<usize>,
    line: u32,
}

impl Records {
    pub fn new(mut text: String, separator: Separator) -> Self {
        if separator == Separator::Spaces && text.contains('\t') {
            text = text.replace('\t', " ");
        }
        let reader = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
        Self { text, reader, unquoted: String::new(), cells: Vec::new(), separator, span: 0..0, line: 1 }
    }

    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> bool {
        let end = self.read_cells();
        let bytes = self.text.as_bytes();
        // csv-core's own count knows nothing of lone carriage returns, and stops short of empty lines.
        let blank = bytes[self.span.end..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let start = self.span.end + blank;
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        self.line += (self.span.start..start).filter(ends_line).count() as u32;
        self.span = start..start.max(end);
        !self.cells.is_empty()
    }

    /// Reads the next record, and returns its end in the text.
    fn read_cells(&mut self) -> usize {
        let mut bytes = std::mem::take(&mut self.unquoted).into_bytes();
        let (mut read, mut written, mut start) = (self.span.end, 0, 0);
        self.cells.clear();
        loop {
            bytes.resize(written + ROOM, 0);
            let (result, taken, given) =
                self.reader.read_field(&self.text.as_bytes()[read..], &mut bytes[written..]);
            (read, written) = (read + taken, written + given);
            if let ReadFieldResult::Field { .. } = result {
                self.cells.push(std::mem::replace(&mut start, written)..written);
            }
            if let ReadFieldResult::Field { record_end: true } | ReadFieldResult::End = result {
                break;
            }
        }
        bytes.truncate(written);
        self.unquoted = String::from_utf8(bytes).expect("only ASCII marks were taken out");
        read
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The record's cells, without the spaces and stray quotes around them.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| &self.unquoted[cell.clone()])
            .filter(|cell| self.separator.keeps(cell))
            .map(trim)
    }

    /// The record as it is written.
    pub fn source(&self) -> &str {
        self.text[self.span.clone()].trim_start_matches('\u{feff}').trim()
    }

    /// Whether a quote that is never closed has made one record of the rest of the text.
    pub fn is_runaway(&self) -> bool {
        self.span.end == self.text.len()
            && self.source().contains(['\n', '\r'])
            && self.source().bytes().filter(|&byte| byte == b'"').count() % 2 == 1
    }

    /// The lines of a record in which a quoted cell has line ends. Nothing for any other record.
    pub fn joined_lines(&self) -> Option<impl Iterator<Item = &str>> {
        let cells = self.unquoted.as_bytes();
        let line_end = [b'\n', b'\r'].into_iter().find(|end| cells.contains(end))?;
        Some(self.source().split([char::from(line_end)]))
    }

    pub fn bytes_read(&self) -> usize {
        self.span.end
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

pub(super) fn trim(cell: &str) -> &str {
    if let [b'('..=b'z', .., b'('..=b'z'] | [b'('..=b'z'] = cell.as_bytes() {
        return cell;
    }
    let cell =
        cell.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}'));
    let unquoted = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('"').or_else(|| unquoted('\'')).unwrap_or(cell)
}
