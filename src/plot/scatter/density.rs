use crate::plot::drawing::{Ink, Pen, Raster, Rect};
use crate::scene::Interval;

/// The side of a cell, in pixels.
const CELL: f64 = 2.0;

/// Isolated points are drawn as dots too, unless there are more of them than this.
const MOST_ISOLATED: usize = 400;

/// How many points lie in each cell of a plot, row by row from the top.
pub struct Counts {
    columns: usize,
    rows: usize,
    cells: Vec<u32>,
}

impl Counts {
    pub fn new(area: Rect) -> Self {
        let [columns, rows] =
            [area.width(), area.height()].map(|length| (length / CELL).ceil().max(1.0) as usize);
        Self { columns, rows, cells: vec![0; columns * rows] }
    }

    /// Counts a point that lies these fractions of the way across and up, unless that is outside the plot.
    #[inline(always)]
    pub fn add(&mut self, across: f64, up: f64) {
        if Interval::UNIT.contains(across) && Interval::UNIT.contains(up) {
            let column = cell_at(across, self.columns);
            let row = cell_at(1.0 - up, self.rows);
            self.cells[row * self.columns + column] += 1;
        }
    }
}

#[inline(always)]
fn cell_at(fraction: f64, cells: usize) -> usize {
    // WebAssembly converts to a signed integer more quickly.
    ((fraction * cells as f64) as i32).min(cells as i32 - 1) as usize
}

/// Cells shaded by the logarithm of their counts, so that a single point still shows.
pub struct Density {
    columns: usize,
    opacities: Vec<u8>,
    /// The cells that get a dot.
    isolated: Vec<usize>,
}

impl Density {
    pub fn of(counts: &Counts) -> Self {
        let (columns, counts) = (counts.columns, &counts.cells);
        let isolated: Vec<usize> = (0..counts.len())
            .filter(|&cell| is_isolated(counts, columns, cell))
            .take(MOST_ISOLATED + 1)
            .collect();
        // Dots for only some of them would look like a pattern in the data.
        let isolated = if isolated.len() > MOST_ISOLATED { Vec::new() } else { isolated };
        Self { columns, opacities: shade(counts), isolated }
    }

    /// Stretches it over `area`.
    pub fn draw(&self, pen: &mut Pen, area: Rect) {
        let (columns, rows) = (self.columns, self.opacities.len() / self.columns);
        let [red, green, blue] = pen.theme.rgb(Ink::Data);
        let cells = self.opacities.iter().map(|&alpha| [red, green, blue, alpha]).collect();
        pen.raster(&Raster { columns, cells }, area);
        let centre = |cell: usize| {
            let (column, row) = ((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5);
            [area.left + area.width() * column / columns as f64, area.top + area.height() * row / rows as f64]
        };
        self.isolated.iter().for_each(|&cell| pen.dot(centre(cell), 1.8, Ink::Data.at(0.7)));
    }
}

/// Whether `cell` is the only occupied one within three cells.
fn is_isolated(counts: &[u32], columns: usize, cell: usize) -> bool {
    if counts[cell] == 0 {
        return false;
    }
    let near = |centre: usize, limit: usize| centre.saturating_sub(3)..(centre + 4).min(limit);
    let is_clear = |row: usize| {
        near(cell % columns, columns)
            .map(|column| row * columns + column)
            .all(|i| i == cell || counts[i] == 0)
    };
    near(cell / columns, counts.len() / columns).all(is_clear)
}

fn shade(counts: &[u32]) -> Vec<u8> {
    let doublings = counts.iter().max().map_or(0, |most| most.max(&1).ilog2()).max(2);
    let (lightest, darkest) = if doublings < 4 { (120, 190) } else { (60, 115) };
    let alpha = |count: u32| {
        count.checked_ilog2().map_or(0, |level| lightest + (darkest - lightest) * level / doublings)
    };
    counts.iter().map(|&count| alpha(count) as u8).collect()
}
