//! The points of a Gaussian process, gathered into one banded triangle. It holds no prior, so only a new length scale
//! or an edit makes it stale.

use crate::model::basis::{Lattice, MAX_BUMPS};
use crate::model::error::Improper;
use crate::model::points::Observations;
use crate::model::prior::Conjugate;
use crate::model::settings::Count;
use crate::model::solver::{Banded, Gathered, ProcessSolution, Row};

/// How many points one step takes in.
const RUN: usize = 1024;
/// The work of passing one row through the triangle, in the units of a slice.
pub const WORK_PER_ROW: usize = 750;

#[derive(Clone, Debug, Default)]
pub struct BumpSums {
    gathered: Gathered,
    /// How many points have gone by, and how many of those had weight.
    points: usize,
    counted: usize,
    is_too_fine: bool,
}

impl BumpSums {
    pub fn new(data: &Observations, lattice: Lattice) -> Self {
        let mut sums = Self::default();
        while !sums.is_whole(data) {
            sums.grow(data, lattice);
        }
        sums
    }

    /// Whether there is no point left that could make a difference.
    pub fn is_whole(&self, data: &Observations) -> bool {
        self.points == data.len() || self.is_too_fine
    }

    /// Takes in the next run of the points, and returns the work that it took.
    pub fn grow(&mut self, data: &Observations, lattice: Lattice) -> usize {
        let run = self.points..data.len().min(self.points + RUN);
        let Gathered { triangle, origin } = &mut self.gathered;
        let mut rows: Vec<Row> = triangle.to_rows().collect();
        for i in run.clone().filter(|&i| data.precision(i) > 0.0) {
            if self.counted == 0 {
                *origin = data.points.y(i);
            }
            let (mut bumps, root) = (lattice.at(data.position(i)[0]), data.precision(i).sqrt());
            self.is_too_fine |= bumps.is_out_of_reach();
            bumps.values.iter_mut().for_each(|value| *value *= root);
            rows.push(Row { bumps, tail: [root, root * (data.points.y(i) - *origin)] });
            self.counted += 1;
        }
        // Rows are too large to be moved about in a sort.
        let mut order: Vec<(i64, usize)> = rows.iter().map(|row| row.bumps.first).zip(0..).collect();
        order.sort_unstable();
        *triangle = Banded::of(order.into_iter().map(|(_, i)| rows[i]), 0.0);
        if triangle.rows.len() > MAX_BUMPS {
            (*triangle, self.is_too_fine) = (Banded::default(), true);
        }
        self.points = run.end;
        WORK_PER_ROW * rows.len()
    }

    pub fn solve(
        &self,
        lattice: Lattice,
        prior: &Conjugate,
        count: Count,
    ) -> Result<ProcessSolution, Improper> {
        if self.is_too_fine {
            return Err(Improper::ShortLengthScale);
        }
        ProcessSolution::new(lattice, &self.gathered, prior, count.choose(self.counted as f64, self.points))
    }
}
