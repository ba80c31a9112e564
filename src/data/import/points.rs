//! Points written as in a maths lesson: (1, 2), (2, 4).

use super::{DecimalMark, ReadOptions};
use crate::data::cell::{Cell, Convention, Reading};

/// The points without their brackets, one to a line, if `text` has nothing else below its first line.
pub(super) fn as_rows(text: &str, options: ReadOptions) -> Option<String> {
    let (mut rows, mut has_sure_point) = (String::new(), false);
    for line in text.trim_start_matches('\u{feff}').split('\n') {
        let mut rest = line.trim();
        if rest.is_empty() || (!rest.starts_with('(') && rows.trim().is_empty()) {
            rows.push_str(rest);
            rows.push('\n');
            continue;
        }
        while !rest.is_empty() {
            let (point, later) = rest.split_at(rest.find(')')? + 1);
            let inside =
                point.strip_prefix('(')?.strip_suffix(')').filter(|inside| inside.contains([',', ';']))?;
            // To an accountant, (1,234) is a negative number.
            has_sure_point |= match Cell::parse(point) {
                Cell::Value(_, Reading::Only(Convention::Second, _)) => {
                    options.decimal != Some(DecimalMark::Comma)
                }
                cell => !cell.is_value(),
            };
            rows.push_str(inside);
            rows.push('\n');
            rest = later.strip_prefix(',').map_or(later, str::trim);
        }
    }
    has_sure_point.then_some(rows)
}
