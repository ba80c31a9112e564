/// Values at evenly spaced nodes of the unit square, row by row from the bottom. NaN is a gap.
#[derive(Clone)]
pub struct Grid {
    side: usize,
    pub values: Vec<f64>,
}

impl Grid {
    /// `values` on `from` nodes a side, at least 2, carried over to `side` nodes by Catmull–Rom splines.
    pub fn resampled(values: &[f64], from: usize, side: usize) -> Self {
        let stretch_and_transpose = |values: &[f64]| {
            let mut stretched = Vec::new();
            for node in 0..side {
                let position = (node * (from - 1)) as f64 / (side - 1) as f64;
                stretched.extend(values.chunks_exact(from).map(|row| spline(row, position)));
            }
            stretched
        };
        Self { side, values: stretch_and_transpose(&stretch_and_transpose(values)) }
    }

    /// Where the value with this index lies.
    pub fn node(&self, index: usize) -> [f64; 2] {
        [index % self.side, index / self.side].map(|steps| steps as f64 / (self.side - 1) as f64)
    }

    /// The closed outlines of the region at or above `level`, by marching squares. Each has that region on its
    /// left, so a hole runs clockwise. They pass half a cell outside the square, and halfway to a gap.
    pub fn contours(&self, level: f64) -> Vec<Vec<[f64; 2]>> {
        let side = self.side as i32;
        let value = |[x, y]: [i32; 2]| {
            let is_inside = (0..side).contains(&x) && (0..side).contains(&y);
            if is_inside { self.values[(y * side + x) as usize] } else { f64::NAN }
        };
        let is_high = |node| value(node) >= level;
        let step = |[x, y]: [i32; 2], [across, up]: [i32; 2]| [x + across, y + up];
        const RIGHT: [i32; 2] = [1, 0];

        let (mut contours, mut is_traced) = (Vec::new(), vec![false; self.values.len()]);
        for index in (0..self.values.len()).filter(|&index| self.values[index] >= level) {
            let start = [index as i32 % side, index as i32 / side];
            if is_traced[index] || is_high(step(start, RIGHT)) {
                continue;
            }
            // The outline crosses the edge from the high `node` to its low neighbour `outward`.
            let (mut contour, mut node, mut outward) = (Vec::new(), start, RIGHT);
            while contour.is_empty() || (node, outward) != (start, RIGHT) {
                is_traced[(node[1] * side + node[0]) as usize] |= outward == RIGHT;
                let share = (value(node) - level) / (value(node) - value(step(node, outward)));
                let share = if share.is_finite() { share } else { 0.5 };
                contour
                    .push([0, 1].map(|i| (node[i] as f64 + share * outward[i] as f64) / (side - 1) as f64));

                let forward = [-outward[1], outward[0]];
                let (ahead, diagonal) = (step(node, forward), step(step(node, forward), outward));
                (node, outward) = match (is_high(ahead), is_high(diagonal)) {
                    (false, _) => (node, forward),
                    (true, false) => (ahead, outward),
                    (true, true) => (diagonal, [-forward[0], -forward[1]]),
                };
            }
            contour.push(contour[0]);
            contours.push(contour);
        }
        contours
    }
}

/// The spline through `row` at a fractional index. Beyond the ends and into gaps, the row goes on straight.
fn spline(row: &[f64], position: f64) -> f64 {
    let (index, t) = (position as usize, position.fract());
    if t == 0.0 {
        return row[index];
    }
    let (from, to) = (row[index], row[index + 1]);
    let known = |index: usize| row.get(index).filter(|value| value.is_finite());
    let rise = to - from;
    let leaving = known(index.wrapping_sub(1)).map_or(rise, |before| (to - before) / 2.0);
    let arriving = known(index + 2).map_or(rise, |after| (after - from) / 2.0);
    from + t * (leaving + t * (3.0 * rise - 2.0 * leaving - arriving + t * (leaving + arriving - 2.0 * rise)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(side: usize, function: fn(f64, f64) -> f64) -> Vec<f64> {
        let at = |steps: usize| steps as f64 / (side - 1) as f64;
        (0..side * side).map(|index| function(at(index % side), at(index / side))).collect()
    }

    #[test]
    fn resampling_keeps_a_twisted_plane() {
        let plane = |x: f64, y: f64| 1.0 + 2.0 * x - 3.0 * y + x * y;
        let fine = Grid::resampled(&sampled(5, plane), 5, 14);
        assert!(fine.values.iter().zip(sampled(14, plane)).all(|(got, exact)| (got - exact).abs() < 1e-14));
    }

    #[test]
    fn a_bowl_has_a_border_and_a_round_clockwise_hole() {
        let bowl = Grid::resampled(&sampled(65, |x, y| (x - 0.4).hypot(y - 0.5)), 65, 65);
        let [border, hole] = &bowl.contours(0.3)[..] else { panic!("expected two contours") };
        assert!(border.iter().all(|corner| corner.iter().any(|value| !(0.0..=1.0).contains(value))));
        assert!(hole.iter().all(|[x, y]| ((x - 0.4).hypot(y - 0.5) - 0.3).abs() < 2e-4));
        let turn = |[a, b]: [f64; 2], [c, d]: [f64; 2]| (a - 0.4) * (d - 0.5) - (b - 0.5) * (c - 0.4);
        assert!(hole.windows(2).all(|pair| turn(pair[0], pair[1]) <= 0.0));
    }
}
