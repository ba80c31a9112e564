//! The largest tables that are read. Anything larger is refused before a cell is parsed.

use memchr::memchr2_iter;

use super::TableError;
use crate::data::MAX_ROWS;

/// The largest text that is read as a table: 256 MB.
pub const MAX_BYTES: usize = 256 << 20;
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 5000;
/// As many as the largest text can spell out. Only short rows under a very wide header come to more.
const MAX_CELLS: usize = MAX_BYTES / 2;

/// Refuses a file by its size alone, so that it need not be loaded first.
pub fn check_table_size(bytes: u64) -> Result<(), TableError> {
    if bytes > MAX_BYTES as u64 {
        let megabytes = bytes.div_ceil(1 << 20);
        return Err(TableError::new(format!("The table is {megabytes} MB, and the limit is 256 MB.")));
    }
    Ok(())
}

/// The size of a text, not counting its empty lines.
pub(super) struct Extent {
    pub lines: usize,
    pub longest_line: usize,
}

impl Extent {
    pub fn of(text: &str) -> Result<Self, TableError> {
        check_table_size(text.len() as u64)?;
        let mut extent = Self { lines: 0, longest_line: 0 };
        let mut start = 0;
        for end in memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            extent.lines += usize::from(end > start);
            extent.longest_line = extent.longest_line.max(end - start);
            start = end + 1;
        }
        if extent.longest_line > MAX_LINE_BYTES {
            return Err(TableError::new(
                "A line is longer than the limit of 1 MB. Put each row on its own line.",
            ));
        }
        Ok(extent)
    }
}

pub(super) fn check_shape(rows: usize, columns: usize) -> Result<(), TableError> {
    if rows > MAX_ROWS {
        return Err(TableError::new(format!("The table has {rows} rows, and the limit is 5 million.")));
    }
    if columns > MAX_COLUMNS {
        return Err(TableError::new(format!(
            "The table has {columns} columns, and the limit is {MAX_COLUMNS}."
        )));
    }
    if rows.saturating_mul(columns) > MAX_CELLS {
        let message =
            format!("The table has {rows} rows of {columns} columns, and the limit is 134 million cells.");
        return Err(TableError::new(message));
    }
    Ok(())
}
