//! An even sample of the points in view, for marks that would be too many to draw.

use crate::model::spread_evenly;

/// How many points are looked at first for each that is wanted, and how many times more at each further try.
const OVERSAMPLING: usize = 10;

/// Some of the points, and about how many each stands for.
pub struct Thinned {
    pub indices: Vec<usize>,
    pub stride: usize,
}

impl Thinned {
    /// At most `most` of those among `count` points that are in view. It reads them all only if few are.
    pub fn new(count: usize, most: usize, is_in_view: impl Fn(usize) -> bool) -> Self {
        let mut tried = OVERSAMPLING * most;
        let found = loop {
            let found: Vec<usize> = spread_evenly(count, tried).filter(|&index| is_in_view(index)).collect();
            if found.len() >= most || tried >= count {
                break found;
            }
            tried *= OVERSAMPLING;
        };
        let step = found.len().div_ceil(most).max(1);
        Self {
            indices: spread_evenly(found.len(), found.len().div_ceil(step)).map(|k| found[k]).collect(),
            stride: (step as f64 * (count as f64 / tried as f64).max(1.0)).round() as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_few_points_in_view_are_all_kept() {
        for count in [0, 700, 1_000_000] {
            let Thinned { indices, stride } = Thinned::new(count, 1000, |index| index % 1250 == 3);
            assert_eq!((indices, stride), (Vec::from_iter((3..count).step_by(1250)), 1));
        }
    }

    #[test]
    fn a_sample_of_a_grid_does_not_fall_on_a_few_of_its_lines() {
        for side in [100, 1000] {
            let Thinned { indices, stride } = Thinned::new(side * side, 1000, |_| true);
            let columns: HashSet<usize> = indices.iter().map(|index| index % side).collect();
            assert_eq!(indices.len() * stride, side * side);
            assert!(2 * columns.len() > side, "{} of {side}", columns.len());
        }
    }
}
